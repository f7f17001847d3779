//! MQOPEN and MQCLOSE.

use super::context::Context;
use super::queue::{Queue, QueueId};
use super::{Attempt, ConnectionId, Engine, Finished, Place};
use crate::mqi::constants::*;
use crate::mqi::{Failure, Name, Options, names, refuse};
use crate::protocol::{Answer, Hobj, ObjectName, Resolved};

pub const INPUT: i32 = MQOO_INPUT_AS_Q_DEF | MQOO_INPUT_SHARED | MQOO_INPUT_EXCLUSIVE;
const ACCESS: i32 = INPUT | MQOO_BROWSE | MQOO_OUTPUT | MQOO_INQUIRE | MQOO_SET;
const OUTPUT_CONTEXT: i32 =
    MQOO_PASS_IDENTITY_CONTEXT | MQOO_PASS_ALL_CONTEXT | MQOO_SET_IDENTITY_CONTEXT | MQOO_SET_ALL_CONTEXT;
const BINDING: i32 = MQOO_BIND_ON_OPEN | MQOO_BIND_NOT_FIXED | MQOO_BIND_ON_GROUP;
const READ_AHEAD: i32 = MQOO_READ_AHEAD | MQOO_NO_READ_AHEAD;
const ANY_OBJECT: i32 = MQOO_INQUIRE | MQOO_FAIL_IF_QUIESCING | MQOO_ALTERNATE_USER_AUTHORITY;

/// COBOL keeps handles in `PIC S9(9)` items, or in CICS's habit `PIC S9(8)`.
const MAX_HOBJ: Hobj = 99_999_999;

pub struct Handle {
    pub target: Target,
    options: i32,
    exclusive: bool,
    /// The message last browsed.
    pub cursor: Place,
    /// Of the message last got, under MQOO_SAVE_ALL_CONTEXT.
    pub saved_context: Option<Box<Context>>,
}

#[derive(Clone, Copy)]
pub enum Target {
    Manager,
    Queue(QueueId),
}

impl Handle {
    pub fn opened_for(&self, any_of: i32) -> bool {
        self.options & any_of != 0
    }

    pub fn require(&self, any_of: i32, reason: i32) -> Result<(), Failure> {
        if !self.opened_for(any_of) {
            refuse!(reason, "the object was not opened with {}", names::options(names::MQOO, any_of));
        }
        Ok(())
    }

    /// The queue, if the handle was opened for something that only queues allow.
    pub fn queue_for(&self, any_of: i32, reason: i32) -> Result<QueueId, Failure> {
        self.require(any_of, reason)?;
        match self.target {
            Target::Queue(id) => Ok(id),
            Target::Manager => refuse!(reason, "the object is not a queue"),
        }
    }
}

impl Engine {
    pub(super) fn open(&mut self, from: ConnectionId, object: &ObjectName, bits: i32) -> Attempt {
        let options = check_options(bits)?;
        self.check_not_quiescing(options.any(MQOO_FAIL_IF_QUIESCING))?;
        let max_handles = self.manager.max_handles;
        if self.session(from)?.handles.len() >= max_handles {
            refuse!(MQRC_HANDLE_NOT_AVAILABLE, "MAXHANDS is {max_handles}; close a handle or raise it");
        }
        let target = self.resolve(object)?;
        let (name, exclusive) = match target {
            Target::Queue(id) => (self.queue(id).name(), admit(self.queue_mut(id), options)?),
            Target::Manager if options.any(!ANY_OBJECT) => {
                refuse!(MQRC_OPTION_NOT_VALID_FOR_TYPE, "a queue manager can be opened only to inquire")
            }
            Target::Manager => (Name::BLANK, false),
        };
        let hobj = self.free_hobj(from)?;
        let handle =
            Handle { target, options: bits, exclusive, cursor: Place::BEFORE_ALL, saved_context: None };
        self.session_mut(from)?.handles.insert(hobj, handle);
        Ok(Answer::Opened(hobj, self.resolved(name)).into())
    }

    pub(super) fn close(&mut self, from: ConnectionId, hobj: Hobj, bits: i32) -> Attempt {
        self.session(from)?.handle(hobj)?;
        let options = Options::new(bits, names::MQCO);
        let removing = MQCO_DELETE | MQCO_DELETE_PURGE | MQCO_KEEP_SUB | MQCO_REMOVE_SUB;
        options.only(removing | MQCO_QUIESCE)?;
        options.at_most_one(removing)?;
        if options.any(removing) {
            refuse!(MQRC_OPTION_NOT_VALID_FOR_TYPE, "MQCLOSE cannot delete a predefined object");
        }
        if let Some(handle) = self.session_mut(from)?.handles.remove(&hobj) {
            self.release_handle(&handle);
        }
        Ok(Finished::done())
    }

    pub(super) fn release_handle(&mut self, handle: &Handle) {
        if let Target::Queue(id) = handle.target {
            let openers = &mut self.queue_mut(id).openers;
            openers.all -= 1;
            openers.input -= u32::from(handle.opened_for(INPUT));
            openers.output -= u32::from(handle.opened_for(MQOO_OUTPUT));
            openers.exclusive &= !handle.exclusive;
        }
    }

    pub(super) fn resolve(&self, object: &ObjectName) -> Result<Target, Failure> {
        let ObjectName { object_type, name, queue_manager } = *object;
        let here = self.manager.name;
        let is_here = |name: Name| name.is_blank() || name == here;
        match object_type {
            MQOT_Q if is_here(queue_manager) => self.queue_id(name).map(Target::Queue),
            MQOT_Q => refuse!(MQRC_UNKNOWN_REMOTE_Q_MGR, "{here} has no route to {queue_manager}"),
            MQOT_Q_MGR | MQOT_PROCESS | MQOT_NAMELIST | MQOT_TOPIC if !is_here(queue_manager) => {
                refuse!(MQRC_UNKNOWN_OBJECT_Q_MGR, "this is queue manager {here}, not {queue_manager}")
            }
            MQOT_Q_MGR if is_here(name) => Ok(Target::Manager),
            MQOT_Q_MGR | MQOT_PROCESS | MQOT_NAMELIST | MQOT_TOPIC => {
                refuse!(MQRC_UNKNOWN_OBJECT_NAME, "{here} has no object '{name}' of that type")
            }
            _ => refuse!(MQRC_OBJECT_TYPE_ERROR, "ObjectType {object_type} cannot be opened"),
        }
    }

    pub(super) fn queue_id(&self, name: Name) -> Result<QueueId, Failure> {
        if let Some(id) = self.queue_ids.get(&name) {
            return Ok(*id);
        }
        let (here, capitals) = (self.manager.name, Name::from_field(&name.field().to_ascii_uppercase()));
        let advice = if !name.is_valid() {
            Name::RULE.into()
        } else if self.queue_ids.contains_key(&capitals) {
            format!("case matters, and there is {capitals}")
        } else {
            format!("check its name, or DEFINE QLOCAL('{name}')")
        };
        refuse!(MQRC_UNKNOWN_OBJECT_NAME, "{here} has no queue {name}; {advice}")
    }

    pub(super) fn resolved(&self, queue: Name) -> Resolved {
        Resolved { queue, queue_manager: self.manager.name }
    }

    /// One series serves all connections, so that a stale or borrowed handle is caught.
    fn free_hobj(&mut self, from: ConnectionId) -> Result<Hobj, Failure> {
        loop {
            self.last_hobj = self.last_hobj % MAX_HOBJ + 1;
            if !self.session(from)?.handles.contains_key(&self.last_hobj) {
                return Ok(self.last_hobj);
            }
        }
    }
}

fn check_options(bits: i32) -> Result<Options, Failure> {
    // These concern clusters, clients and topics; on a local queue they have no effect.
    let without_effect = BINDING | READ_AHEAD | MQOO_NO_MULTICAST | MQOO_RESOLVE_LOCAL_Q | MQOO_RESOLVE_NAMES;
    let options = Options::new(bits, names::MQOO);
    options.only(ACCESS | ANY_OBJECT | OUTPUT_CONTEXT | MQOO_SAVE_ALL_CONTEXT | without_effect)?;
    if !options.any(ACCESS) {
        refuse!(MQRC_OPTIONS_ERROR, "give at least one of {}", names::options(names::MQOO, ACCESS));
    }
    options.at_most_one(INPUT)?;
    options.at_most_one(BINDING)?;
    options.at_most_one(READ_AHEAD)?;
    options.needs(MQOO_SAVE_ALL_CONTEXT, INPUT)?;
    options.needs(OUTPUT_CONTEXT, MQOO_OUTPUT)?;
    Ok(options)
}

/// Counts a new opener in, and says whether it has the queue's input to itself.
fn admit(queue: &mut Queue, options: Options) -> Result<bool, Failure> {
    let (name, attributes, openers) = (queue.name(), &queue.definition.attributes, &mut queue.openers);
    let input = options.any(INPUT);
    let exclusive_by_default = attributes.integer(MQIA_DEF_INPUT_OPEN_OPTION) == MQOO_INPUT_EXCLUSIVE;
    let exclusive = options.any(MQOO_INPUT_EXCLUSIVE)
        || (options.any(MQOO_INPUT_AS_Q_DEF) && exclusive_by_default)
        || (input && attributes.integer(MQIA_SHAREABILITY) == MQQA_NOT_SHAREABLE);
    if input && openers.exclusive {
        refuse!(MQRC_OBJECT_IN_USE, "another handle has queue {name} open for exclusive input");
    }
    if exclusive && openers.input > 0 {
        refuse!(MQRC_OBJECT_IN_USE, "queue {name} is open for input, so it cannot be had exclusively");
    }
    openers.all += 1;
    openers.input += u32::from(input);
    openers.output += u32::from(options.any(MQOO_OUTPUT));
    openers.exclusive |= exclusive;
    Ok(exclusive)
}
