//! Which message an MQGET is after, and what happens when there is none.

use std::iter::once;

use super::get::{BROWSE, Found};
use super::groups::{IN_FIRST_MESSAGE, IN_WHOLE_GROUP, IN_WHOLE_MESSAGE, STARTS_MESSAGE};
use super::handle::Handle;
use super::lane::{self, Criteria, Lane};
use super::queue::QueueId;
use super::sequence::Standing;
use super::unit::UnitId;
use super::waiting::Wait;
use super::{Attempt, ConnectionId, Engine, Host, Message, Place, Tick, Unfinished};
use crate::mqi::constants::*;
use crate::mqi::{Failure, INPUT, Options, refuse};
use crate::protocol::{GetOptions, Hobj, Token};

pub struct Search {
    pub queue: QueueId,
    pub criteria: Criteria,
    scope: Scope,
    /// A unit of work may get what it has put itself.
    own_unit: Option<UnitId>,
    /// Passes over the messages that this handle sees as marked, and says whether it cooperates.
    unmarked_for: Option<(Hobj, bool)>,
    /// The group or logical message that the handle is in the middle of.
    pub standing: Option<Standing>,
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Behind(Place),
    UnderCursor(Place),
    Token(Place),
}

impl Engine {
    pub(super) fn search_for(
        &self,
        from: ConnectionId,
        hobj: Hobj,
        get: &GetOptions,
        options: Options,
    ) -> Result<Search, Failure> {
        let session = self.session(from)?;
        let handle = session.handle(hobj)?;
        let browsing = options.any(BROWSE);
        if browsing || options.any(MQGMO_MSG_UNDER_CURSOR) {
            handle.require(MQOO_BROWSE, MQRC_NOT_OPEN_FOR_BROWSE)?;
        }
        let route = handle.route_for(if browsing { MQOO_BROWSE } else { INPUT }, MQRC_NOT_OPEN_FOR_INPUT)?;
        if options.any(MQGMO_MARK_BROWSE_CO_OP | MQGMO_UNMARK_BROWSE_CO_OP) {
            handle.require(MQOO_CO_OP, MQRC_OPTIONS_ERROR)?;
        }
        self.check_not_quiescing(options.any(MQGMO_FAIL_IF_QUIESCING))?;
        self.check_route(route, MQIA_INHIBIT_GET)?;

        let standing = match browsing {
            true => handle.cursor.standing.filter(|_| options.any(MQGMO_BROWSE_NEXT)),
            false => handle.progress.get,
        };
        let (criteria, scope) = self.aim(route.queue, handle, get, options, standing)?;
        let cooperates = handle.opened_for(MQOO_CO_OP);
        Ok(Search {
            queue: route.queue,
            criteria,
            scope,
            own_unit: if options.any(MQGMO_SYNCPOINT) { self.unit_to_join(session)? } else { None },
            unmarked_for: options.any(MQGMO_UNMARKED_BROWSE_MSG).then_some((hobj, cooperates)),
            standing,
        })
    }

    /// Discards the expired messages that it meets.
    pub(super) fn find(
        &mut self,
        search: &mut Search,
        host: &mut impl Host,
    ) -> Attempt<Option<(Found, Message)>> {
        loop {
            let queue = self.queue(search.queue);
            let own = search.own_unit.and_then(|unit| self.units.get(&unit)?.puts.get(&search.queue));
            let lanes = once((&queue.available, None)).chain(own.map(|lane| (lane, search.own_unit)));
            let candidates = lanes.filter_map(|(lane, put_by)| Some((search.first_in(lane)?, put_by)));
            let Some((message, put_by)) = candidates.min_by_key(|(message, _)| message.place) else {
                return Ok(None);
            };
            let found = Found { queue: search.queue, place: message.place, put_by };
            if message.has_expired(host.now().unix_ms) {
                self.discard_expired(found, host)?;
            } else if search
                .unmarked_for
                .is_some_and(|(hobj, co_op)| queue.marks.has(found.place, hobj, co_op))
            {
                search.scope = Scope::Behind(found.place);
            } else {
                return Ok(Some((found, message.clone())));
            }
        }
    }

    /// Valid until the queue manager restarts.
    pub(super) fn token(&self, queue: QueueId, place: Place) -> Token {
        let halves = [(self.stamper.seed() ^ queue).to_be_bytes(), place.to_bytes()];
        zerocopy::transmute!(halves)
    }

    fn aim(
        &self,
        queue: QueueId,
        handle: &Handle,
        get: &GetOptions,
        options: Options,
        standing: Option<Standing>,
    ) -> Result<(Criteria, Scope), Failure> {
        let logical = options.any(MQGMO_LOGICAL_ORDER);
        let requires = |option, traits| if options.any(option) { traits } else { 0 };
        let whole_message = requires(MQGMO_COMPLETE_MSG, STARTS_MESSAGE | IN_WHOLE_MESSAGE)
            | requires(MQGMO_ALL_SEGMENTS_AVAILABLE, IN_WHOLE_MESSAGE);
        let required = whole_message | requires(MQGMO_ALL_MSGS_AVAILABLE, IN_WHOLE_GROUP);
        if options.any(MQGMO_MSG_UNDER_CURSOR | MQGMO_BROWSE_MSG_UNDER_CURSOR) {
            let message = self.queue(queue).available.get(handle.cursor.place);
            let offset = message.and_then(|message| Some(message.sequence.as_ref()?.spot.offset));
            if options.any(MQGMO_COMPLETE_MSG) && offset.is_some_and(|offset| offset != 0) {
                refuse!(
                    MQRC_INVALID_MSG_UNDER_CURSOR,
                    "the cursor is not on the first segment of its message"
                );
            }
            let required = if options.any(MQGMO_COMPLETE_MSG) { whole_message } else { 0 };
            return Ok((
                Criteria { required, ..Criteria::default() },
                Scope::UnderCursor(handle.cursor.place),
            ));
        }
        if options.any(MQGMO_BROWSE_NEXT) && handle.cursor.logical.is_some_and(|began| began != logical) {
            refuse!(MQRC_INCONSISTENT_BROWSE, "only MQGMO_BROWSE_FIRST can switch logical order on or off");
        }

        let [msg_id, correl_id, group_id] = [get.msg_id, get.correl_id, get.group_id].map(lane::wanted);
        let asked = Criteria {
            msg_id,
            correl_id,
            group_id,
            number: get.sequence_number,
            offset: get.offset,
            required,
        };
        if let Some(standing) = standing.filter(|_| logical) {
            let next = self.next_item(queue, standing, &asked, get.token, options)?;
            let required = if standing.is_within_message() { 0 } else { whole_message };
            return Ok((Criteria { msg_id, correl_id, required, ..next }, Scope::Behind(Place::BEFORE_ALL)));
        }
        let criteria = Criteria {
            required: required | requires(MQGMO_LOGICAL_ORDER, STARTS_MESSAGE | IN_FIRST_MESSAGE),
            ..asked
        };
        let scope = if get.token != MQMTOK_NONE {
            let place = Place::from_bytes(get.token.as_chunks().0[1]);
            Scope::Token(if self.token(queue, place) == get.token { place } else { Place::BEFORE_ALL })
        } else if options.any(MQGMO_BROWSE_NEXT) {
            Scope::Behind(handle.cursor.scanned_to)
        } else if options.any(MQGMO_UNMARKED_BROWSE_MSG) {
            Scope::Behind(self.queue(queue).marks.all_marked_up_to(&handle.cursor))
        } else {
            Scope::Behind(Place::BEFORE_ALL)
        };
        Ok((criteria, scope))
    }

    /// Within a group only one item will do, and the caller must not ask for another.
    fn next_item(
        &self,
        queue: QueueId,
        standing: Standing,
        asked: &Criteria,
        token: Token,
        options: Options,
    ) -> Result<Criteria, Failure> {
        let next = Criteria::item(standing.group_id, standing.next);
        let lane = &self.queue(queue).available;
        let differs = |asked: Option<i32>, next| asked.is_some() && asked != next;
        let is_asked_for = |item: &Message| {
            asked.describes(item) && (token == MQMTOK_NONE || token == self.token(queue, item.place))
        };
        let has_other_ids = || lane.find(&next, Place::BEFORE_ALL).is_some_and(|item| !is_asked_for(item));
        if asked.group_id.is_some_and(|id| id != standing.group_id)
            || differs(asked.number, next.number)
            || differs(asked.offset, next.offset)
            || has_other_ids()
        {
            refuse!(MQRC_MATCH_OPTIONS_ERROR, "the match options contradict the next item in logical order");
        }
        if options.any(MQGMO_COMPLETE_MSG) && standing.is_within_message() {
            return Err(standing.unfinished());
        }
        Ok(next)
    }
}

impl Search {
    /// Whether the getter is likely to want the messages behind this one next.
    pub fn is_sequential(&self) -> bool {
        matches!(self.scope, Scope::Behind(_))
            && self.criteria.msg_id.is_none()
            && self.criteria.correl_id.is_none()
    }

    /// The marked messages that a browse of the whole queue from its start has stepped over.
    pub fn passed_marks(&self, options: Options) -> Option<Place> {
        let whole_queue = self.criteria == Criteria::default() && options.any(MQGMO_BROWSE_FIRST);
        match self.scope {
            Scope::Behind(place) if whole_queue && self.unmarked_for.is_some() => Some(place),
            _ => None,
        }
    }

    pub fn nothing_found(&self, get: &GetOptions, received: Tick, now: Tick) -> Unfinished {
        let deadline = u64::try_from(get.wait_ms).ok().map(|wait_ms| received + wait_ms * 1000);
        let (reason, cause) = match self.scope {
            Scope::UnderCursor(_) => (MQRC_NO_MSG_UNDER_CURSOR, "nothing was browsed, or it has gone since"),
            Scope::Token(_) => (MQRC_NO_MSG_AVAILABLE, "the message with that token has gone"),
            Scope::Behind(_)
                if get.options & MQGMO_WAIT != 0 && deadline.is_none_or(|deadline| deadline > now) =>
            {
                let only_looking = get.options & BROWSE != 0 && get.options & MQGMO_LOCK == 0;
                return Unfinished::Waiting(Wait::new(self.queue, &self.criteria, only_looking, deadline));
            }
            _ if self.criteria.msg_id.or(self.criteria.correl_id).is_some() => (
                MQRC_NO_MSG_AVAILABLE,
                "no message matches the MsgId and CorrelId given; clear them to get any message",
            ),
            _ => (MQRC_NO_MSG_AVAILABLE, "no message is available"),
        };
        Failure::new(reason, cause).into()
    }

    fn first_in<'a>(&self, lane: &'a Lane) -> Option<&'a Message> {
        match self.scope {
            Scope::Behind(place) => lane.find(&self.criteria, place),
            Scope::UnderCursor(place) | Scope::Token(place) => {
                lane.get(place).filter(|it| lane.qualifies(it, &self.criteria))
            }
        }
    }
}
