//! MQOPEN and MQCLOSE.

use super::agenda::Errand;
use super::handle::Handle;
use super::objects::{MANAGER_ID, noun};
use super::queue::Queue;
use super::route::Route;
use super::{Attempt, ConnectionId, Engine, Finished, Host, Serial};
use crate::mqi::attributes::ObjectKind;
use crate::mqi::constants::*;
use crate::mqi::{Failure, INPUT, Options, names, refuse};
use crate::protocol::{Answer, Hobj, ObjectName, Opened, Resolved};

const MESSAGES: i32 = INPUT | MQOO_BROWSE | MQOO_OUTPUT;
const ACCESS: i32 = MESSAGES | MQOO_INQUIRE | MQOO_SET;
const OUTPUT_CONTEXT: i32 =
    MQOO_PASS_IDENTITY_CONTEXT | MQOO_PASS_ALL_CONTEXT | MQOO_SET_IDENTITY_CONTEXT | MQOO_SET_ALL_CONTEXT;
const BINDING: i32 = MQOO_BIND_ON_OPEN | MQOO_BIND_NOT_FIXED | MQOO_BIND_ON_GROUP;
const READ_AHEAD: i32 = MQOO_READ_AHEAD | MQOO_NO_READ_AHEAD;
const ANY_OBJECT: i32 = MQOO_INQUIRE | MQOO_FAIL_IF_QUIESCING | MQOO_ALTERNATE_USER_AUTHORITY;

/// COBOL keeps handles in `PIC S9(9)` items, or in CICS's habit `PIC S9(8)`.
const MAX_HOBJ: Hobj = 99_999_999;

impl Engine {
    pub(super) fn open(
        &mut self,
        from: ConnectionId,
        object: &ObjectName,
        bits: i32,
        host: &mut impl Host,
    ) -> Attempt {
        let options = check_options(bits)?;
        self.check_not_quiescing(options.any(MQOO_FAIL_IF_QUIESCING))?;
        let max_handles = self.manager.max_handles;
        if self.session(from)?.handles.len() >= max_handles {
            refuse!(MQRC_HANDLE_NOT_AVAILABLE, "MAXHANDS is {max_handles}; close a handle or raise it");
        }
        let mut named = self.named_object(object, options)?;
        let (mut created, mut logged) = (None, None);
        if let Some(model) = named.filter(|id| self.attributes(*id).kind() == ObjectKind::ModelQueue) {
            let (id, position) = self.create_dynamic(model, object.dynamic_name, host)?;
            (named, created, logged) = (Some(id), Some(self.queue(id).name()), position);
        }
        let route = match named {
            Some(id) if self.queues.contains_key(&id) => Some(Route::to(id)),
            Some(_) if !options.any(MESSAGES) => None,
            _ => Some(self.route(object.name, object.queue_manager)?),
        };
        let remote = route.is_some_and(|route| route.remote.is_some());
        if (remote && options.any(INPUT | MQOO_BROWSE))
            || (named.is_none() && options.any(MQOO_INQUIRE | MQOO_SET))
        {
            refuse!(MQRC_OPTION_NOT_VALID_FOR_TYPE, "queue {} is on another queue manager", object.name);
        }
        let exclusive = route.map(|route| is_exclusive(self.queue(route.queue), options)).transpose()?;

        let handle = Handle {
            object: named,
            alterations: named.and_then(|id| self.objects.get(&id)).map_or(0, |object| object.alterations),
            route,
            options: bits,
            exclusive: exclusive.unwrap_or(false),
            creator: created.is_some() && logged.is_none(),
            cursor: Default::default(),
            progress: Default::default(),
            rewinds: Default::default(),
            saved_context: None,
        };
        self.count_in(&handle);
        let hobj = self.free_hobj(from)?;
        self.session_mut(from)?.handles.insert(hobj, Box::new(handle));
        let unresolved = Resolved { queue: object.name, queue_manager: self.manager.name };
        let resolved =
            route.map_or(unresolved, |route| self.resolved(&route, options.any(MQOO_RESOLVE_LOCAL_Q)));
        Ok(Finished::from(Answer::Opened(Opened { hobj, resolved, created })).after(logged))
    }

    pub(super) fn close(
        &mut self,
        from: ConnectionId,
        hobj: Hobj,
        bits: i32,
        host: &mut impl Host,
    ) -> Attempt {
        let handle = self.session(from)?.handle(hobj)?;
        let options = Options::new(bits, names::MQCO);
        let (deleting, for_subscriptions) =
            (MQCO_DELETE | MQCO_DELETE_PURGE, MQCO_KEEP_SUB | MQCO_REMOVE_SUB);
        options.only(deleting | for_subscriptions | MQCO_QUIESCE)?;
        options.at_most_one(deleting | for_subscriptions)?;
        if options.any(for_subscriptions) {
            refuse!(MQRC_OPTION_NOT_VALID_FOR_TYPE, "the object is not a subscription");
        }
        let unfinished = [handle.progress.put, handle.progress.get].into_iter().flatten();
        let warning =
            unfinished.filter_map(|standing| standing.warning_if_logical()).max_by_key(|it| it.reason);
        let deleted = match handle.object {
            _ if !options.any(deleting) || handle.creator => None,
            object => self.delete_on_close(object, options.any(MQCO_DELETE_PURGE), host)?,
        };
        if let Some(handle) = self.session_mut(from)?.handles.remove(&hobj) {
            self.release_handle(hobj, &handle, host);
        }
        Ok(Finished::from(Answer::Done(warning)).after(deleted))
    }

    pub(super) fn release_handle(&mut self, hobj: Hobj, handle: &Handle, host: &mut impl Host) {
        for id in handle.objects() {
            self.objects.entry(id).and_modify(|object| object.openers -= 1);
        }
        let Some(Route { queue: id, .. }) = handle.route else { return };
        let openers = &mut self.queue_mut(id).openers;
        openers.all -= 1;
        openers.input -= u32::from(handle.opened_for(INPUT));
        openers.output -= u32::from(handle.opened_for(MQOO_OUTPUT));
        openers.cooperating -= u32::from(handle.opened_for(MQOO_CO_OP));
        openers.exclusive &= !handle.exclusive;
        self.end_browse(id, hobj, handle);
        if self.queue(id).deleted {
            self.agenda.push_back(Errand::Reap(id));
        } else if handle.creator {
            self.remove_object(id, host);
        } else if handle.opened_for(INPUT) {
            self.note_unserved(id);
        }
    }

    /// `None` for a queue on another queue manager.
    fn named_object(&self, object: &ObjectName, options: Options) -> Result<Option<Serial>, Failure> {
        let ObjectName { object_type, name, queue_manager, .. } = *object;
        let here = self.manager.name;
        let kind = match object_type {
            MQOT_Q if self.is_here(queue_manager) => {
                return self.find_object(ObjectKind::LocalQueue, name).map(Some);
            }
            MQOT_Q => return Ok(None),
            MQOT_Q_MGR => ObjectKind::QueueManager,
            MQOT_PROCESS => ObjectKind::Process,
            MQOT_NAMELIST => ObjectKind::Namelist,
            MQOT_TOPIC => refuse!(MQRC_UNKNOWN_OBJECT_NAME, "topics are not supported"),
            _ => refuse!(MQRC_OBJECT_TYPE_ERROR, "ObjectType {object_type} cannot be opened"),
        };
        if !self.is_here(queue_manager) {
            refuse!(MQRC_UNKNOWN_OBJECT_Q_MGR, "this is queue manager {here}, not {queue_manager}");
        }
        let id = match kind {
            ObjectKind::QueueManager if self.is_here(name) => MANAGER_ID,
            _ => self.find_object(kind, name)?,
        };
        if options.any(!ANY_OBJECT) {
            refuse!(MQRC_OPTION_NOT_VALID_FOR_TYPE, "a {} can be opened only to inquire", noun(kind));
        }
        Ok(Some(id))
    }

    fn count_in(&mut self, handle: &Handle) {
        for id in handle.objects() {
            self.objects.entry(id).and_modify(|object| object.openers += 1);
        }
        let Some(Route { queue: id, .. }) = handle.route else { return };
        let openers = &mut self.queue_mut(id).openers;
        openers.all += 1;
        openers.input += u32::from(handle.opened_for(INPUT));
        openers.output += u32::from(handle.opened_for(MQOO_OUTPUT));
        openers.cooperating += u32::from(handle.opened_for(MQOO_CO_OP));
        openers.exclusive |= handle.exclusive;
        if handle.opened_for(INPUT) && openers.input == 1 {
            self.note_monitor_ready(id);
        }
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
    // These concern clusters, clients and topics; here they have no effect.
    let without_effect = BINDING | READ_AHEAD | MQOO_NO_MULTICAST | MQOO_RESOLVE_NAMES;
    let others = MQOO_SAVE_ALL_CONTEXT | MQOO_CO_OP | MQOO_RESOLVE_LOCAL_Q;
    let options = Options::new(bits, names::MQOO);
    options.only(ACCESS | ANY_OBJECT | OUTPUT_CONTEXT | others | without_effect)?;
    if !options.any(ACCESS) {
        refuse!(MQRC_OPTIONS_ERROR, "give at least one of {}", names::options(names::MQOO, ACCESS));
    }
    options.at_most_one(INPUT)?;
    options.at_most_one(BINDING)?;
    options.at_most_one(READ_AHEAD)?;
    options.needs(MQOO_SAVE_ALL_CONTEXT, INPUT)?;
    options.needs(OUTPUT_CONTEXT, MQOO_OUTPUT)?;
    options.needs(MQOO_CO_OP, MQOO_BROWSE)?;
    Ok(options)
}

/// Whether a new opener would have the queue's input to itself, if it can be let in at all.
fn is_exclusive(queue: &Queue, options: Options) -> Result<bool, Failure> {
    let (name, attributes) = (queue.name(), &queue.definition.attributes);
    let input = options.any(INPUT);
    let exclusive_by_default = attributes.integer(MQIA_DEF_INPUT_OPEN_OPTION) == MQOO_INPUT_EXCLUSIVE;
    let exclusive = options.any(MQOO_INPUT_EXCLUSIVE)
        || (options.any(MQOO_INPUT_AS_Q_DEF) && exclusive_by_default)
        || (input && attributes.integer(MQIA_SHAREABILITY) == MQQA_NOT_SHAREABLE);
    if input && queue.openers.exclusive {
        refuse!(MQRC_OBJECT_IN_USE, "another handle has queue {name} open for exclusive input");
    }
    if exclusive && queue.openers.input > 0 {
        refuse!(MQRC_OBJECT_IN_USE, "queue {name} is open for input, so it cannot be had exclusively");
    }
    Ok(exclusive)
}
