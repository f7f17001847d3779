//! MQPUT and MQPUT1.

use super::context::Context;
use super::enqueue::Load;
use super::reports::ARRIVAL;
use super::route::Route;
use super::sequence::{self, Manner, Sequence, Standing};
use super::session::Session;
use super::unit::UnitId;
use super::{Attempt, Body, ConnectionId, Engine, Host, Need, descriptor, secure_room};
use crate::mqi::constants::*;
use crate::mqi::structures::Mqmd;
use crate::mqi::{Failure, Name, Options, headers, names, refuse};
use crate::protocol::{Answer, Destination, Hobj, Put, Receipt};

const PASS_CONTEXT: i32 = MQPMO_PASS_IDENTITY_CONTEXT | MQPMO_PASS_ALL_CONTEXT;
const SET_CONTEXT: i32 = MQPMO_SET_IDENTITY_CONTEXT | MQPMO_SET_ALL_CONTEXT;
const CONTEXT: i32 = PASS_CONTEXT | SET_CONTEXT | MQPMO_DEFAULT_CONTEXT | MQPMO_NO_CONTEXT;

/// Each context option, the open options that allow it, and the reason when none was given.
const CONTEXT_RIGHTS: [(i32, i32, i32); 4] = {
    let set_identity = MQOO_SET_ALL_CONTEXT | MQOO_SET_IDENTITY_CONTEXT;
    let pass_all = MQOO_SET_ALL_CONTEXT | MQOO_PASS_ALL_CONTEXT;
    let pass_identity = set_identity | pass_all | MQOO_PASS_IDENTITY_CONTEXT;
    [
        (MQPMO_SET_ALL_CONTEXT, MQOO_SET_ALL_CONTEXT, MQRC_NOT_OPEN_FOR_SET_ALL),
        (MQPMO_SET_IDENTITY_CONTEXT, set_identity, MQRC_NOT_OPEN_FOR_SET_IDENT),
        (MQPMO_PASS_ALL_CONTEXT, pass_all, MQRC_NOT_OPEN_FOR_PASS_ALL),
        (MQPMO_PASS_IDENTITY_CONTEXT, pass_identity, MQRC_NOT_OPEN_FOR_PASS_IDENT),
    ]
};

/// A put that has passed every check.
pub struct Accepted {
    pub route: Route,
    pub hobj: Option<Hobj>,
    pub manner: Manner,
    /// As a getter will see it.
    pub stored: Mqmd,
    pub receipt: Receipt,
}

impl Engine {
    pub(super) fn put(
        &mut self,
        from: ConnectionId,
        put: &Put,
        data: &mut Vec<u8>,
        host: &mut impl Host,
    ) -> Attempt {
        let accepted = self.accept(from, put, data, host)?;
        let Accepted { route, manner, ref stored, .. } = accepted;
        let load = Load::one(&route, stored, put.length as usize);
        self.discard_expired_if_full(route.queue, host)?;
        if let Err(failure) = self.check_takes(&route, load) {
            return self.begin_segmenting(from, accepted, failure, host);
        }
        if put.length as usize != data.len() {
            refuse!(MQRC_BUFFER_LENGTH_ERROR, "{} bytes came of the {} announced", data.len(), put.length);
        }
        secure_room(need_for(stored, load), host)?;

        let unit = manner.syncpoint.then(|| self.current_unit(from, host.now().unix_ms)).transpose()?;
        // A message and its report appear together or not at all.
        let own_unit = (unit.is_none() && ARRIVAL.is_wanted(stored)).then(|| self.new_unit(0));
        self.put_item(
            &route,
            Body { descriptor: *stored, data: std::mem::take(data) },
            unit.or(own_unit),
            host,
        );
        own_unit.map(|unit| self.commit(unit, host));
        self.conclude_put(from, accepted, unit)
    }

    /// One physical message, with the report of its arrival.
    pub(super) fn put_item(&mut self, route: &Route, body: Body, unit: Option<UnitId>, host: &mut impl Host) {
        let has_arrived = !self.queue(route.queue).definition.transmits;
        let report =
            has_arrived.then(|| self.report(ARRIVAL, &body, body.descriptor.expiry, host.now().unix_ms));
        self.enqueue(route, body, unit, host);
        if let Some((report, unit)) = report.flatten().zip(unit) {
            self.send_report(report, unit, host);
        }
    }

    pub(super) fn conclude_put(
        &mut self,
        from: ConnectionId,
        accepted: Accepted,
        unit: Option<UnitId>,
    ) -> Attempt {
        if let Some(hobj) = accepted.hobj {
            let standing = Standing::after(Sequence::of(&accepted.stored).as_ref(), accepted.manner);
            self.advance(from, hobj, unit, |progress| progress.put = standing)?;
        }
        Ok(Answer::Put(accepted.receipt).into())
    }

    fn accept(
        &mut self,
        from: ConnectionId,
        put: &Put,
        data: &[u8],
        host: &mut impl Host,
    ) -> Result<Accepted, Failure> {
        let session = self.session(from)?;
        let options = check_options(put)?;
        let (route, hobj, standing) = self.destination(session, put, options)?;
        self.check_not_quiescing(options.any(MQPMO_FAIL_IF_QUIESCING))?;
        let warning = descriptor::check(&put.descriptor, route.remote.is_some())?;
        if put.descriptor.version >= MQMD_VERSION_2 && put.length as usize == data.len() {
            headers::check(&put.descriptor, data)?;
        }
        let context = chosen_context(session, put, options)?;
        self.check_route(&route, MQIA_INHIBIT_PUT)?;
        let syncpoint = options.any(MQPMO_SYNCPOINT);
        if syncpoint {
            self.check_unit_has_room(session)?;
        }

        let mut given = self.stamped(&put.descriptor, options, context, host.now().unix_ms);
        let mut stored = self.stored_descriptor(&given, &route);
        let persistent = stored.persistence == MQPER_PERSISTENT;
        let manner = Manner { logical: options.any(MQPMO_LOGICAL_ORDER), syncpoint, persistent };
        let warning = sequence::arrange(&mut stored, put.length, standing, manner)?.or(warning);
        if stored.group_id == MQGI_NONE && sequence::needs_group_id(stored.msg_flags) {
            stored.group_id = self.stamper.identifier(b"AMQ ");
        }
        (given.group_id, given.msg_seq_number, given.offset) =
            (stored.group_id, stored.msg_seq_number, stored.offset);
        let resolved = self.resolved(&route, options.any(MQPMO_RESOLVE_LOCAL_Q));
        let receipt =
            Receipt { descriptor: given, data_length: put.length, resolved, token: MQMTOK_NONE, warning };
        Ok(Accepted { route, hobj, manner, stored, receipt })
    }

    fn destination(
        &self,
        session: &Session,
        put: &Put,
        options: Options,
    ) -> Result<(Route, Option<Hobj>, Option<Standing>), Failure> {
        match put.destination {
            Destination::Open(hobj) => {
                let handle = session.handle(hobj)?;
                let route = handle.route_for(MQOO_OUTPUT, MQRC_NOT_OPEN_FOR_OUTPUT)?;
                if let Some(&(_, rights, reason)) = CONTEXT_RIGHTS.iter().find(|row| options.any(row.0)) {
                    handle.require(rights, reason)?;
                }
                Ok((*route, Some(hobj), handle.progress.put))
            }
            Destination::Named(object) if object.object_type == MQOT_Q => {
                Ok((self.route(object.name, object.queue_manager)?, None, None))
            }
            Destination::Named(_) => refuse!(MQRC_OBJECT_TYPE_ERROR, "MQPUT1 needs a queue"),
        }
    }

    /// The descriptor as the caller gets it back.
    fn stamped(&mut self, given: &Mqmd, options: Options, mut context: Context, unix_ms: u64) -> Mqmd {
        let mut descriptor = *given;
        if options.any(MQPMO_NEW_MSG_ID) || given.msg_id == MQMI_NONE {
            descriptor.msg_id = self.stamper.identifier(b"AMQ ");
        }
        if options.any(MQPMO_NEW_CORREL_ID) {
            descriptor.correl_id = self.stamper.identifier(b"AMQ ");
        }
        if !options.any(MQPMO_NO_CONTEXT | MQPMO_PASS_ALL_CONTEXT | MQPMO_SET_ALL_CONTEXT) {
            self.stamper.date(&mut context.origin, unix_ms);
        }
        context.write_to(&mut descriptor);
        descriptor
    }

    /// The descriptor with nothing left to defaults.
    fn stored_descriptor(&self, stamped: &Mqmd, route: &Route) -> Mqmd {
        let defaults = self.put_defaults(route);
        let reply_to = self
            .reply_address(Name::from_field(&stamped.reply_to_q), Name::from_field(&stamped.reply_to_q_mgr));
        let mut stored = Mqmd {
            version: MQMD_VERSION_2,
            coded_char_set_id: match stamped.coded_char_set_id {
                MQCCSI_Q_MGR | MQCCSI_INHERIT => self.manager.ccsid,
                given => given,
            },
            priority: if stamped.priority == MQPRI_PRIORITY_AS_Q_DEF {
                defaults.priority
            } else {
                stamped.priority
            },
            persistence: match stamped.persistence {
                MQPER_PERSISTENCE_AS_Q_DEF if defaults.persistent => MQPER_PERSISTENT,
                MQPER_PERSISTENCE_AS_Q_DEF => MQPER_NOT_PERSISTENT,
                given => given,
            },
            backout_count: 0,
            reply_to_q: reply_to.queue.field(),
            reply_to_q_mgr: reply_to.queue_manager.field(),
            msg_flags: sequence::implied_flags(stamped.msg_flags),
            ..*stamped
        };
        self.settle_persistence(route, &mut stored);
        stored
    }
}

/// The report of an arrival may be as long as the message.
pub fn need_for(stored: &Mqmd, load: Load) -> Need {
    let copies = if ARRIVAL.is_wanted(stored) { 2 } else { 1 };
    if load.persistent { Need::Log(load.length * copies) } else { Need::Memory }
}

fn check_options(put: &Put) -> Result<Options, Failure> {
    const SYNCPOINT: i32 = MQPMO_SYNCPOINT | MQPMO_NO_SYNCPOINT;
    // A local put always has its answer, so asking not to wait for it changes nothing.
    const RESPONSE: i32 = MQPMO_SYNC_RESPONSE | MQPMO_ASYNC_RESPONSE;
    const OTHERS: i32 =
        MQPMO_NEW_MSG_ID | MQPMO_NEW_CORREL_ID | MQPMO_FAIL_IF_QUIESCING | MQPMO_RESOLVE_LOCAL_Q;
    let for_verb = match put.destination {
        Destination::Open(_) => MQPMO_LOGICAL_ORDER,
        Destination::Named(_) => MQPMO_ALTERNATE_USER_AUTHORITY,
    };
    let options = Options::new(put.options, names::MQPMO);
    options.only(SYNCPOINT | CONTEXT | RESPONSE | OTHERS | for_verb)?;
    options.at_most_one(SYNCPOINT)?;
    options.at_most_one(CONTEXT)?;
    options.at_most_one(RESPONSE)?;
    if options.any(MQPMO_LOGICAL_ORDER) && put.descriptor.version < MQMD_VERSION_2 {
        refuse!(MQRC_WRONG_MD_VERSION, "MQPMO_LOGICAL_ORDER needs an MQMD of version 2");
    }
    Ok(options)
}

fn chosen_context(session: &Session, put: &Put, options: Options) -> Result<Context, Failure> {
    let source = if options.any(PASS_CONTEXT) {
        let saving = session.handles.get(&put.context).filter(|it| it.opened_for(MQOO_SAVE_ALL_CONTEXT));
        let Some(handle) = saving else {
            refuse!(MQRC_CONTEXT_HANDLE_ERROR, "Context must be a handle opened with MQOO_SAVE_ALL_CONTEXT");
        };
        let Some(saved) = &handle.saved_context else {
            refuse!(MQRC_CONTEXT_NOT_AVAILABLE, "the Context handle's last call did not get a message");
        };
        **saved
    } else if options.any(SET_CONTEXT) {
        Context::of(&put.descriptor)
    } else if options.any(MQPMO_NO_CONTEXT) {
        Context::NONE
    } else {
        session.default_context
    };
    let identity_only = options.any(MQPMO_PASS_IDENTITY_CONTEXT | MQPMO_SET_IDENTITY_CONTEXT);
    Ok(if identity_only { Context { origin: session.default_context.origin, ..source } } else { source })
}
