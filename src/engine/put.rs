//! MQPUT and MQPUT1.

use std::num::NonZeroU64;
use std::sync::Arc;

use super::context::Context;
use super::message::MAX_PRIORITY;
use super::open::Target;
use super::queue::{Queue, QueueId};
use super::session::Session;
use super::{Attempt, Body, ConnectionId, Engine, Finished, Host, Message, Need, Place, Record, secure_room};
use crate::mqi::constants::*;
use crate::mqi::structures::{Mqmd, Structure};
use crate::mqi::{Failure, Name, Options, names, refuse};
use crate::protocol::{Answer, Destination, Put, Receipt, Warning};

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

impl Engine {
    pub(super) fn put(
        &mut self,
        from: ConnectionId,
        put: &Put,
        data: &mut Vec<u8>,
        host: &mut impl Host,
    ) -> Attempt {
        let session = self.session(from)?;
        let options = check_options(put)?;
        let queue_id = self.destination(session, put, options)?;
        self.check_not_quiescing(options.any(MQPMO_FAIL_IF_QUIESCING))?;
        let warning = check_descriptor(&put.descriptor)?;
        let context = chosen_context(session, put, options)?;
        self.discard_expired_if_full(queue_id, host);
        let queue = self.queue(queue_id);
        self.check_fit(queue, put.length, data)?;
        let syncpoint = options.any(MQPMO_SYNCPOINT);
        if syncpoint {
            self.check_unit_has_room(self.session(from)?)?;
        }
        let persistent = match put.descriptor.persistence {
            MQPER_PERSISTENCE_AS_Q_DEF => queue.definition.persistent_by_default,
            given => given == MQPER_PERSISTENT,
        };
        secure_room(if persistent { Need::Log(put.length.into()) } else { Need::Memory }, host)?;

        let resolved = self.resolved(queue.name());
        let descriptor = self.stamped(&put.descriptor, options, context, host.now().unix_ms);
        let stored = self.stored_descriptor(&descriptor, queue_id, persistent);
        let message = self.new_message(&stored, queue_id, put.length, host.now().unix_ms);
        let body = Arc::new(Body { descriptor: stored, data: std::mem::take(data) });
        let put_by = if syncpoint { Some(self.current_unit(from, host.now().unix_ms)?) } else { None };
        let logged = persistent.then(|| {
            let message = Message::clone(&message);
            host.append(&Record::Message { queue: queue_id, message, put_by, taken_by: None }, Some(&body))
        });
        host.keep(&message, body);
        self.queue_mut(queue_id).depth += 1;

        let receipt = Receipt { descriptor, data_length: put.length, resolved, warning };
        let mut finished = Finished::from(Answer::Put(receipt));
        match put_by {
            Some(unit) => self.hold_put(unit, queue_id, message),
            // A getter must not see a message that a power cut could still take back.
            None if persistent => {
                finished.publishes = Some(self.hold_until_durable(queue_id, message));
                finished.after = logged;
            }
            None => self.make_available(queue_id, message),
        }
        Ok(finished)
    }

    fn destination(&self, session: &Session, put: &Put, options: Options) -> Result<QueueId, Failure> {
        match &put.destination {
            Destination::Open(hobj) => {
                let handle = session.handle(*hobj)?;
                let queue = handle.queue_for(MQOO_OUTPUT, MQRC_NOT_OPEN_FOR_OUTPUT)?;
                if let Some(&(_, rights, reason)) = CONTEXT_RIGHTS.iter().find(|row| options.any(row.0)) {
                    handle.require(rights, reason)?;
                }
                Ok(queue)
            }
            Destination::Named(object) => match self.resolve(object)? {
                Target::Queue(id) => Ok(id),
                Target::Manager => refuse!(MQRC_OBJECT_TYPE_ERROR, "MQPUT1 needs a queue"),
            },
        }
    }

    fn check_fit(&self, queue: &Queue, length: u32, data: &[u8]) -> Result<(), Failure> {
        let (name, limits) = (queue.name(), &queue.definition);
        if limits.put_inhibited {
            refuse!(MQRC_PUT_INHIBITED, "queue {name} is PUT(DISABLED)");
        }
        if length > limits.max_length {
            let limit = limits.max_length;
            refuse!(MQRC_MSG_TOO_BIG_FOR_Q, "{length} bytes exceed MAXMSGL({limit}) of queue {name}");
        }
        if length > self.manager.max_length {
            let limit = self.manager.max_length;
            refuse!(MQRC_MSG_TOO_BIG_FOR_Q_MGR, "{length} bytes exceed the queue manager's MAXMSGL({limit})");
        }
        if length as usize != data.len() {
            refuse!(MQRC_BUFFER_LENGTH_ERROR, "{} bytes came of the {length} announced", data.len());
        }
        if queue.is_full() {
            let limit = limits.max_depth;
            refuse!(MQRC_Q_FULL, "queue {name} has reached MAXDEPTH({limit}); get messages or raise it");
        }
        Ok(())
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

    /// The descriptor as a getter sees it, with nothing left to defaults.
    fn stored_descriptor(&self, stamped: &Mqmd, queue: QueueId, persistent: bool) -> Mqmd {
        let reply_to_manager = Name::from_field(&stamped.reply_to_q_mgr);
        Mqmd {
            version: MQMD_VERSION_2,
            coded_char_set_id: match stamped.coded_char_set_id {
                MQCCSI_Q_MGR | MQCCSI_INHERIT => self.manager.ccsid,
                given => given,
            },
            priority: match stamped.priority {
                MQPRI_PRIORITY_AS_Q_DEF => self.queue(queue).definition.default_priority,
                given => given,
            },
            persistence: if persistent { MQPER_PERSISTENT } else { MQPER_NOT_PERSISTENT },
            reply_to_q: Name::from_field(&stamped.reply_to_q).field(),
            reply_to_q_mgr: if reply_to_manager.is_blank() { self.manager.name } else { reply_to_manager }
                .field(),
            group_id: MQGI_NONE,
            msg_seq_number: Mqmd::DEFAULT.msg_seq_number,
            offset: Mqmd::DEFAULT.offset,
            original_length: MQOL_UNDEFINED,
            ..*stamped
        }
    }

    fn new_message(&mut self, stored: &Mqmd, queue: QueueId, length: u32, unix_ms: u64) -> Box<Message> {
        let definition = &self.queue(queue).definition;
        let priority = if definition.fifo { definition.default_priority } else { stored.priority };
        let lifetime_tenths = u64::try_from(stored.expiry).ok();
        Box::new(Message {
            place: Place::new(priority, self.next_serial()),
            msg_id: stored.msg_id,
            correl_id: stored.correl_id,
            expires_unix_ms: lifetime_tenths.and_then(|tenths| NonZeroU64::new(unix_ms + tenths * 100)),
            length,
            backout_count: 0,
            persistent: stored.persistence == MQPER_PERSISTENT,
        })
    }
}

fn check_options(put: &Put) -> Result<Options, Failure> {
    const SYNCPOINT: i32 = MQPMO_SYNCPOINT | MQPMO_NO_SYNCPOINT;
    // A local put always has its answer, so asking not to wait for it changes nothing.
    const RESPONSE: i32 = MQPMO_SYNC_RESPONSE | MQPMO_ASYNC_RESPONSE;
    const OTHERS: i32 =
        MQPMO_NEW_MSG_ID | MQPMO_NEW_CORREL_ID | MQPMO_FAIL_IF_QUIESCING | MQPMO_RESOLVE_LOCAL_Q;
    let for_verb = match put.destination {
        Destination::Open(_) => MQPMO_NONE,
        Destination::Named(_) => MQPMO_ALTERNATE_USER_AUTHORITY,
    };
    let options = Options::new(put.options, names::MQPMO);
    options.only(SYNCPOINT | CONTEXT | RESPONSE | OTHERS | for_verb)?;
    options.at_most_one(SYNCPOINT)?;
    options.at_most_one(CONTEXT)?;
    options.at_most_one(RESPONSE)?;
    Ok(options)
}

fn check_descriptor(descriptor: &Mqmd) -> Result<Warning, Failure> {
    const FROM_QUEUE_MANAGER: i32 = MQRO_COA | MQRO_COD | MQRO_EXPIRATION;
    const ASKING: i32 = MQRO_EXCEPTION | MQRO_PAN | MQRO_NAN;
    const HONOURED: i32 = MQRO_EXCEPTION_WITH_FULL_DATA
        | ASKING
        | MQRO_PASS_MSG_ID
        | MQRO_PASS_CORREL_ID
        | MQRO_DISCARD_MSG
        | MQRO_PASS_DISCARD_AND_EXPIRY;
    let Mqmd { report, msg_type, expiry, feedback, priority, persistence, msg_flags, .. } = *descriptor;

    if !(MQMT_SYSTEM_FIRST..=MQMT_APPL_LAST).contains(&msg_type) {
        refuse!(MQRC_MSG_TYPE_ERROR, "MsgType {msg_type} is outside 1 to {MQMT_APPL_LAST}");
    }
    if expiry <= 0 && expiry != MQEI_UNLIMITED {
        refuse!(MQRC_EXPIRY_ERROR, "Expiry is {expiry}; give tenths of a second, or MQEI_UNLIMITED");
    }
    if !(MQFB_NONE..=MQFB_APPL_LAST).contains(&feedback) {
        refuse!(MQRC_FEEDBACK_ERROR, "Feedback {feedback} is outside 0 to {MQFB_APPL_LAST}");
    }
    if priority < MQPRI_PRIORITY_AS_Q_DEF {
        refuse!(MQRC_PRIORITY_ERROR, "Priority is {priority}; give 0 to 9, or MQPRI_PRIORITY_AS_Q_DEF");
    }
    if !(MQPER_NOT_PERSISTENT..=MQPER_PERSISTENCE_AS_Q_DEF).contains(&persistence) {
        refuse!(MQRC_PERSISTENCE_ERROR, "Persistence {persistence} is not an MQPER_ value");
    }
    if (msg_type == MQMT_REQUEST || report & (ASKING | FROM_QUEUE_MANAGER) != 0)
        && Name::from_field(&descriptor.reply_to_q).is_blank()
    {
        refuse!(MQRC_MISSING_REPLY_TO_Q, "a request, or a message that asks for reports, needs ReplyToQ");
    }
    let unknown_reports = report & !HONOURED;
    if unknown_reports & (!MQRO_ACCEPT_UNSUP_MASK | FROM_QUEUE_MANAGER) != 0 {
        refuse!(MQRC_REPORT_OPTIONS_ERROR, "Report options {unknown_reports:#x} are not supported");
    }
    if msg_flags & !(MQMF_SEGMENTATION_ALLOWED | MQMF_ACCEPT_UNSUP_MASK) != 0 {
        refuse!(MQRC_MSG_FLAGS_ERROR, "MsgFlags {msg_flags:#x}: groups and segments are not supported");
    }
    Ok(if priority > MAX_PRIORITY {
        Some(Failure::new(MQRC_PRIORITY_EXCEEDS_MAXIMUM, "the message was queued at priority 9"))
    } else if unknown_reports != 0 {
        Some(Failure::new(MQRC_UNKNOWN_REPORT_OPTION, "Report has an option that is carried but not known"))
    } else {
        None
    })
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
