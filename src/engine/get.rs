//! MQGET.

use std::iter::once;
use std::sync::Arc;

use super::context::Context;
use super::lane::{Criteria, Lane};
use super::open::{Handle, INPUT};
use super::queue::QueueId;
use super::unit::UnitId;
use super::waiting::Wait;
use super::{
    Attempt, Body, ConnectionId, Engine, Excerpt, Finished, Host, Message, Need, Place, Position, Record,
    Tick, Unfinished, secure_room,
};
use crate::mqi::constants::*;
use crate::mqi::structures::Mqmd;
use crate::mqi::{Failure, Options, names, refuse};
use crate::protocol::{Answer, GetOptions, Hobj, Receipt};

const BROWSE: i32 = MQGMO_BROWSE_FIRST | MQGMO_BROWSE_NEXT | MQGMO_BROWSE_MSG_UNDER_CURSOR;
const UNDER_CURSOR: i32 = MQGMO_MSG_UNDER_CURSOR | MQGMO_BROWSE_MSG_UNDER_CURSOR;

/// Which message a get is after.
struct Search {
    queue: QueueId,
    criteria: Criteria,
    /// Only messages behind this place, or with `exact` only the one at it.
    from: Place,
    exact: bool,
    /// A unit of work may get what it has put itself.
    own_unit: Option<UnitId>,
}

/// Where a message is: on its queue, or still with the unit of work that put it.
#[derive(Clone, Copy)]
pub struct Found {
    pub queue: QueueId,
    pub place: Place,
    pub put_by: Option<UnitId>,
}

impl Engine {
    pub(super) fn get(
        &mut self,
        from: ConnectionId,
        hobj: Hobj,
        get: &GetOptions,
        received: Tick,
        host: &mut impl Host,
    ) -> Attempt {
        let options = check_options(get)?;
        let search = self.search_for(from, hobj, get, options)?;
        let browsing = options.any(BROWSE);
        if options.any(MQGMO_BROWSE_FIRST) {
            self.handle_mut(from, hobj)?.cursor = Place::BEFORE_ALL;
        }
        let Some((found, message)) = self.find_unexpired(&search, host) else {
            return Err(nothing_found(&search, get, received, host.now().tick));
        };

        let truncated = message.length > get.buffer_length;
        let accepted = !truncated || options.any(MQGMO_ACCEPT_TRUNCATED_MSG);
        let removing = accepted && !browsing;
        let syncpoint = options.any(MQGMO_SYNCPOINT)
            || (options.any(MQGMO_SYNCPOINT_IF_PERSISTENT) && message.persistent);
        if removing && syncpoint {
            self.check_unit_has_room(self.session(from)?)?;
        }
        if removing && message.persistent {
            secure_room(Need::Reserved, host)?;
        }
        // Nothing is removed until its body has been read and checked.
        let body = self.fetch(&search, &message, host);
        if browsing && matches!(body, Err(Unfinished::Refused(_))) {
            // A browser can step past a damaged message, and take those behind it.
            self.handle_mut(from, hobj)?.cursor = found.place;
        }
        let body = body?;

        let handle = self.handle_mut(from, hobj)?;
        if accepted && browsing {
            handle.cursor = found.place;
        }
        if handle.opened_for(MQOO_SAVE_ALL_CONTEXT) {
            handle.saved_context = removing.then(|| Box::new(Context::of(&body.descriptor)));
        }
        let after = match (removing, syncpoint) {
            (false, _) => None,
            (true, false) => self.remove(found, host),
            (true, true) => {
                let unit = self.current_unit(from, host.now().unix_ms)?;
                self.hold_get(unit, found, host);
                None
            }
        };
        let receipt = Receipt {
            descriptor: delivered_descriptor(&message, &body, host.now().unix_ms),
            data_length: message.length,
            resolved: self.resolved(self.queue(found.queue).name()),
            warning: truncated.then(|| truncation(message.length, get.buffer_length, accepted)),
        };
        let data = Some(Excerpt { body, length: message.length.min(get.buffer_length) as usize });
        Ok(Finished { answer: Answer::Got(receipt), data, after, publishes: None })
    }

    fn search_for(
        &self,
        from: ConnectionId,
        hobj: Hobj,
        get: &GetOptions,
        options: Options,
    ) -> Result<Search, Failure> {
        let session = self.session(from)?;
        let handle = session.handle(hobj)?;
        if options.any(MQGMO_MSG_UNDER_CURSOR) {
            handle.require(MQOO_BROWSE, MQRC_NOT_OPEN_FOR_BROWSE)?;
        }
        let queue = if options.any(BROWSE) {
            handle.queue_for(MQOO_BROWSE, MQRC_NOT_OPEN_FOR_BROWSE)?
        } else {
            handle.queue_for(INPUT, MQRC_NOT_OPEN_FOR_INPUT)?
        };
        self.check_not_quiescing(options.any(MQGMO_FAIL_IF_QUIESCING))?;
        if self.queue(queue).definition.get_inhibited {
            refuse!(MQRC_GET_INHIBITED, "queue {} is GET(DISABLED)", self.queue(queue).name());
        }
        let exact = options.any(UNDER_CURSOR);
        Ok(Search {
            queue,
            criteria: Criteria::new(get.msg_id, get.correl_id),
            from: if exact || options.any(MQGMO_BROWSE_NEXT) { handle.cursor } else { Place::BEFORE_ALL },
            exact,
            own_unit: if options.any(MQGMO_SYNCPOINT) { self.unit_to_join(session)? } else { None },
        })
    }

    /// Discards the expired messages that it meets on the queue.
    fn find_unexpired(&mut self, search: &Search, host: &mut impl Host) -> Option<(Found, Message)> {
        let unix_ms = host.now().unix_ms;
        loop {
            let own = search.own_unit.and_then(|unit| self.units.get(&unit)?.puts.get(&search.queue));
            let lanes = once((&self.queue(search.queue).available, None));
            let (message, put_by) = lanes
                .chain(own.map(|lane| (lane, search.own_unit)))
                .filter_map(|(lane, put_by)| Some((search.first_in(lane)?, put_by)))
                .min_by_key(|(message, _)| message.place)?;
            let found = Found { queue: search.queue, place: message.place, put_by };
            if !message.has_expired(unix_ms) {
                return Some((found, message.clone()));
            }
            self.remove(found, host);
        }
    }

    fn fetch(&self, search: &Search, message: &Message, host: &mut impl Host) -> Attempt<Arc<Body>> {
        if let Some(body) = host.body(message)? {
            return Ok(body);
        }
        // A getter that takes whatever is first will want the next ones too.
        let read_ahead = if search.criteria.matches_all() && !search.exact { usize::MAX } else { 0 };
        let following = self.queue(search.queue).available.following(message.place);
        host.load(once(message).chain(following.take(read_ahead)));
        Err(Unfinished::Stalled)
    }

    /// Takes a message off its queue for good, and says where the log has that.
    pub(super) fn remove(&mut self, found: Found, host: &mut impl Host) -> Option<Position> {
        let message = self.detach(found);
        let record = Record::Removed { queue: found.queue, place: found.place };
        let position = message.persistent.then(|| host.append(&record, None));
        host.forget(&message);
        position
    }

    pub(super) fn detach(&mut self, found: Found) -> Box<Message> {
        let queue = self.queue_mut(found.queue);
        queue.depth -= 1;
        let message = match found.put_by {
            None => queue.available.remove(found.place),
            Some(unit) => {
                queue.uncommitted -= 1;
                self.unit_mut(unit).puts.get_mut(&found.queue).and_then(|lane| lane.remove(found.place))
            }
        };
        message.expect("it was found there within this call")
    }

    fn handle_mut(&mut self, from: ConnectionId, hobj: Hobj) -> Result<&mut Handle, Failure> {
        Ok(self.session_mut(from)?.handles.get_mut(&hobj).expect("the search began with this handle"))
    }
}

impl Search {
    fn first_in<'a>(&self, lane: &'a Lane) -> Option<&'a Message> {
        if self.exact { lane.get(self.from) } else { lane.find(&self.criteria, self.from) }
    }
}

fn check_options(get: &GetOptions) -> Result<Options, Failure> {
    const IN_UNIT: i32 = MQGMO_SYNCPOINT | MQGMO_SYNCPOINT_IF_PERSISTENT;
    const OTHERS: i32 = MQGMO_WAIT | MQGMO_FAIL_IF_QUIESCING | MQGMO_ACCEPT_TRUNCATED_MSG | MQGMO_CONVERT;
    // A message has no properties apart from its data, so each of these returns it as it was put.
    const PROPERTIES: i32 =
        MQGMO_NO_PROPERTIES | MQGMO_PROPERTIES_FORCE_MQRFH2 | MQGMO_PROPERTIES_COMPATIBILITY;
    let options = Options::new(get.options, names::MQGMO);
    options.only(IN_UNIT | MQGMO_NO_SYNCPOINT | BROWSE | UNDER_CURSOR | PROPERTIES | OTHERS)?;
    options.at_most_one(IN_UNIT | MQGMO_NO_SYNCPOINT)?;
    options.at_most_one(BROWSE | UNDER_CURSOR)?;
    options.at_most_one(PROPERTIES)?;
    options.apart(IN_UNIT, BROWSE)?;
    if options.any(MQGMO_WAIT) && get.wait_ms < MQWI_UNLIMITED {
        refuse!(MQRC_WAIT_INTERVAL_ERROR, "WaitInterval is {}; give milliseconds, or -1", get.wait_ms);
    }
    Ok(options)
}

fn nothing_found(search: &Search, get: &GetOptions, received: Tick, now: Tick) -> Unfinished {
    if search.exact {
        return Failure::new(MQRC_NO_MSG_UNDER_CURSOR, "nothing was browsed, or it has gone since").into();
    }
    let deadline = u64::try_from(get.wait_ms).ok().map(|wait_ms| received + wait_ms * 1000);
    if get.options & MQGMO_WAIT != 0 && deadline.is_none_or(|deadline| deadline > now) {
        let browsing = get.options & BROWSE != 0;
        return Unfinished::Waiting(Wait::new(search.queue, &search.criteria, browsing, deadline));
    }
    let cause = if search.criteria.matches_all() {
        "no message is available"
    } else {
        "no message matches the MsgId and CorrelId given; clear them to get any message"
    };
    Failure::new(MQRC_NO_MSG_AVAILABLE, cause).into()
}

fn delivered_descriptor(message: &Message, body: &Body, unix_ms: u64) -> Mqmd {
    let expiry = message.expires_unix_ms.map_or(MQEI_UNLIMITED, |expires| {
        let tenths_left = (expires.get() - unix_ms).div_ceil(100);
        // A clock that was set back must not lengthen what the sender allowed.
        tenths_left.min(body.descriptor.expiry as u64) as i32
    });
    Mqmd { expiry, backout_count: message.backout_count, ..body.descriptor }
}

fn truncation(length: u32, buffer_length: u32, accepted: bool) -> Failure {
    let reason = if accepted { MQRC_TRUNCATED_MSG_ACCEPTED } else { MQRC_TRUNCATED_MSG_FAILED };
    Failure::new(reason, format!("the message has {length} bytes and the buffer {buffer_length}"))
}
