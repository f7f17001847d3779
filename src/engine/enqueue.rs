//! Getting a finished message onto a queue, whether a program or the queue manager made it.

use std::num::NonZeroU64;
use std::sync::Arc;

use zerocopy::{FromBytes, IntoBytes};

use super::context::Context;
use super::objects::name_in;
use super::route::Route;
use super::sequence::{self, Manner, Sequence};
use super::unit::UnitId;
use super::{Body, Engine, Host, Message, Place, Record, descriptor};
use crate::mqi::constants::*;
use crate::mqi::structures::{Mqdlh, Mqmd, Mqmd1, Mqmde, Mqxqh, Structure};
use crate::mqi::{Failure, extension, refuse};
use crate::protocol::Resolved;

/// What a route is asked to take.
#[derive(Clone, Copy)]
pub struct Load {
    pub count: u32,
    /// Of the longest message, with any headers that the route adds.
    pub length: u64,
    pub persistent: bool,
}

impl Load {
    pub fn one(route: &Route, descriptor: &Mqmd, length: usize) -> Self {
        let length = (length + overhead(route, extension::is_needed(descriptor))) as u64;
        Self { count: 1, length, persistent: descriptor.persistence == MQPER_PERSISTENT }
    }
}

/// The headers that a message gains on a route.
pub fn overhead(route: &Route, extended: bool) -> usize {
    route.remote.map_or(0, |_| size_of::<Mqxqh>() + if extended { size_of::<Mqmde>() } else { 0 })
}

impl Engine {
    pub(super) fn check_takes(&self, route: &Route, load: Load) -> Result<(), Failure> {
        let queue = self.queue(route.queue);
        let (name, limits, length) = (queue.name(), &queue.definition, load.length);
        if load.persistent && limits.temporary {
            refuse!(MQRC_PERSISTENT_NOT_ALLOWED, "temporary queue {name} cannot keep a persistent message");
        }
        if length > limits.max_length.into() {
            let limit = limits.max_length;
            refuse!(MQRC_MSG_TOO_BIG_FOR_Q, "{length} bytes exceed MAXMSGL({limit}) of queue {name}");
        }
        if length > self.manager.max_length.into() {
            let limit = self.manager.max_length;
            refuse!(MQRC_MSG_TOO_BIG_FOR_Q_MGR, "{length} bytes exceed the queue manager's MAXMSGL({limit})");
        }
        if !queue.has_room_for(load.count) {
            let limit = limits.max_depth;
            refuse!(MQRC_Q_FULL, "queue {name} has reached MAXDEPTH({limit}); get messages or raise it");
        }
        Ok(())
    }

    /// A temporary queue takes an answer as non-persistent: whoever asked goes with the queue.
    pub(super) fn settle_persistence(&self, route: &Route, descriptor: &mut Mqmd) {
        let is_answer =
            matches!(descriptor.msg_type, MQMT_REPLY | MQMT_REPORT) || descriptor.correl_id != MQCI_NONE;
        if is_answer && self.queue(route.queue).definition.temporary {
            descriptor.persistence = MQPER_NOT_PERSISTENT;
        }
    }

    /// Every check has been made. Without a unit the message is committed by itself.
    pub(super) fn enqueue(
        &mut self,
        route: &Route,
        body: Body,
        unit: Option<UnitId>,
        host: &mut impl Host,
    ) -> Place {
        let (queue, unix_ms) = (route.queue, host.now().unix_ms);
        let body = Arc::new(match route.remote {
            Some(destination) => self.for_transmission(&body, destination, unix_ms),
            None => body,
        });
        let (stored, definition) = (&body.descriptor, &self.queue(queue).definition);
        let priority = if definition.fifo { definition.defaults.priority } else { stored.priority };
        let lifetime_tenths = u64::try_from(stored.expiry).ok();
        let message = Box::new(Message {
            place: Place::new(priority, self.next_serial()),
            msg_id: stored.msg_id,
            correl_id: stored.correl_id,
            expires_unix_ms: lifetime_tenths.and_then(|tenths| NonZeroU64::new(unix_ms + tenths * 100)),
            length: body.data.len() as u32,
            backout_count: 0,
            persistent: stored.persistence == MQPER_PERSISTENT,
            reports_expiry: stored.report & MQRO_EXPIRATION != 0,
            sequence: Sequence::of(stored).map(Box::new),
        });
        let logged = message.persistent.then(|| {
            let message = Message::clone(&message);
            host.append(&Record::Message { queue, message, put_by: unit, taken_by: None }, Some(&body))
        });
        host.keep(&message, body);

        let place = message.place;
        let target = self.queue_mut(queue);
        target.depth.add(place);
        target.last_put_unix_ms = Some(unix_ms);
        // A getter must not see a message that a power cut could still take back.
        let unit = unit.or_else(|| logged.map(|position| self.unit_committed_at(position, host)));
        match unit {
            Some(unit) => self.hold_put(unit, queue, message),
            None => self.make_available(queue, message, host),
        }
        self.note_arrival(queue, place, unit, host);
        place
    }

    /// Puts a message that the queue manager has made, unless the route refuses it.
    pub(super) fn deliver(
        &mut self,
        route: &Route,
        mut body: Body,
        unit: Option<UnitId>,
        host: &mut impl Host,
    ) -> Result<(), Box<(Body, Failure)>> {
        let taken = self.check_route(route, MQIA_INHIBIT_PUT).and_then(|()| {
            self.settle_persistence(route, &mut body.descriptor);
            self.check_takes(route, Load::one(route, &body.descriptor, body.data.len()))
        });
        match taken {
            Ok(()) => Ok(_ = self.enqueue(route, body, unit, host)),
            Err(failure) => Err(Box::new((body, failure))),
        }
    }

    /// Delivers it, or else dead-letters or discards it as it asks, or else tells the operator. `what` names it for that.
    pub(super) fn send(
        &mut self,
        what: &str,
        to: Resolved,
        body: Body,
        unit: Option<UnitId>,
        host: &mut impl Host,
    ) {
        let refused = match self.route(to.queue, to.queue_manager) {
            Ok(route) => self.deliver(&route, body, unit, host),
            Err(failure) => Err(Box::new((body, failure))),
        };
        let Err((body, failure)) = refused.map_err(|refused| *refused) else { return };
        if body.descriptor.report & MQRO_DISCARD_MSG != 0 {
            return;
        }
        let letter = self.dead_letter(&body, failure.reason, to, host.now().unix_ms);
        let kept = self
            .dead_letter_route()
            .and_then(|route| self.deliver(&route, letter, unit, host).map_err(|it| it.1));
        if let Err(second) = kept {
            host.notice(format!("A {what} for queue {} was dropped: {failure}; and {second}.", to.queue));
        }
    }

    pub(super) fn dead_letter_route(&self) -> Result<Route, Failure> {
        match name_in(&self.manager.attributes, MQCA_DEAD_LETTER_Q_NAME) {
            name if name.is_blank() => refuse!(MQRC_UNKNOWN_OBJECT_NAME, "the queue manager has no DEADQ"),
            name => self.route(name, self.manager.name),
        }
    }

    pub(super) fn dead_letter(&mut self, body: &Body, reason: i32, to: Resolved, unix_ms: u64) -> Body {
        let (original, stamped) = (&body.descriptor, self.own_descriptor(unix_ms));
        let header = Mqdlh {
            reason,
            dest_q_name: to.queue.field(),
            dest_q_mgr_name: to.queue_manager.field(),
            encoding: original.encoding,
            coded_char_set_id: original.coded_char_set_id,
            format: original.format,
            put_appl_type: stamped.put_appl_type,
            put_appl_name: stamped.put_appl_name,
            put_date: stamped.put_date,
            put_time: stamped.put_time,
            ..Mqdlh::DEFAULT
        };
        let descriptor = self.describing(MQFMT_DEAD_LETTER_HEADER, original);
        Body { descriptor, data: [header.as_bytes(), &body.data].concat() }
    }

    /// The start of a message of the queue manager's own: non-persistent, with a new MsgId.
    pub(super) fn own_descriptor(&mut self, unix_ms: u64) -> Mqmd {
        let mut descriptor = Mqmd {
            version: MQMD_VERSION_2,
            coded_char_set_id: self.manager.ccsid,
            priority: 0,
            persistence: MQPER_NOT_PERSISTENT,
            msg_id: self.stamper.identifier(b"AMQ "),
            reply_to_q: [b' '; 48],
            reply_to_q_mgr: self.manager.name.field(),
            ..Mqmd::DEFAULT
        };
        let mut context = Context::of_queue_manager(self.manager.name);
        self.stamper.date(&mut context.origin, unix_ms);
        context.write_to(&mut descriptor);
        descriptor
    }

    /// `original`, but for a header of the queue manager's in front of its data.
    fn describing(&self, format: [u8; 8], original: &Mqmd) -> Mqmd {
        Mqmd { format, encoding: MQENC_NATIVE, coded_char_set_id: self.manager.ccsid, ..*original }
    }

    /// The message's own descriptor goes into an MQXQH, and it travels under a new one.
    fn for_transmission(&mut self, body: &Body, to: Resolved, unix_ms: u64) -> Body {
        let mut inner = body.descriptor;
        let extension = extension::split_off(&mut inner, self.manager.ccsid);
        inner.version = MQMD_VERSION_1;
        let header = Mqxqh {
            remote_q_name: to.queue.field(),
            remote_q_mgr_name: to.queue_manager.field(),
            msg_desc: Mqmd1::read_from_prefix(inner.as_bytes())
                .expect("version 1 is a prefix of version 2")
                .0,
            ..Mqxqh::DEFAULT
        };
        let own = self.own_descriptor(unix_ms);
        let mut outer = Mqmd {
            version: MQMD_VERSION_2,
            // Arrival and delivery are reported at the destination, not on the way.
            report: inner.report & !MQRO_ACCEPT_UNSUP_IF_XMIT_MASK,
            msg_id: own.msg_id,
            correl_id: inner.msg_id,
            ..self.describing(MQFMT_XMIT_Q_HEADER, &inner)
        };
        Context { identity: Context::of(&inner).identity, ..Context::of(&own) }.write_to(&mut outer);
        let extension = extension.as_ref().map_or(&[][..], IntoBytes::as_bytes);
        Body { descriptor: outer, data: [header.as_bytes(), extension, &body.data].concat() }
    }
}

/// The message within one that [`Engine::for_transmission`] made.
pub fn unwrap_transmission(body: &Body) -> Option<(Mqmd, &[u8])> {
    let is_ours = (body.descriptor.format, body.descriptor.encoding) == (MQFMT_XMIT_Q_HEADER, MQENC_NATIVE);
    let (header, data) = Mqxqh::read_from_prefix(&body.data).ok().filter(|_| is_ours)?;
    let mut inner = Mqmd::DEFAULT;
    header.msg_desc.write_to_prefix(inner.as_mut_bytes()).ok()?;
    let data = extension::absorb(&mut inner, data, body.descriptor.coded_char_set_id).ok()?;
    // A program can put anything under that format, so it gets the checks of a put.
    descriptor::check(&inner, true).ok()?;
    inner.msg_flags = sequence::implied_flags(inner.msg_flags);
    let manner = Manner { logical: false, syncpoint: false, persistent: false };
    sequence::arrange(&mut inner, data.len() as u32, None, manner).ok()?;
    Some((inner, data))
}
