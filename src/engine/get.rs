//! MQGET.

use std::iter::once;
use std::sync::Arc;

use super::context::Context;
use super::lane::Lane;
use super::queue::QueueId;
use super::reports::{DELIVERY, Report};
use super::route::Route;
use super::search::Search;
use super::sequence::{Manner, Standing};
use super::unit::UnitId;
use super::{
    Attempt, Body, ConnectionId, Engine, Excerpt, Finished, Host, Message, Need, Place, Position, Record,
    Tick, Unfinished, get_options, secure_room,
};
use crate::mqi::constants::*;
use crate::mqi::structures::{Mqmd, Mqmde};
use crate::mqi::{Failure, Options, extension};
use crate::protocol::{Answer, GetOptions, Hobj, Receipt, Warning};

pub const BROWSE: i32 = MQGMO_BROWSE_FIRST | MQGMO_BROWSE_NEXT | MQGMO_BROWSE_MSG_UNDER_CURSOR;

/// Where a message is: on its queue, or still with the unit of work that put it.
#[derive(Clone, Copy)]
pub struct Found {
    pub queue: QueueId,
    pub place: Place,
    pub put_by: Option<UnitId>,
}

/// What a get has chosen: a message, or the segments of one described as if they were one.
pub struct Pick {
    pub hobj: Hobj,
    pub options: Options,
    pub found: Found,
    pub further_segments: Vec<Place>,
    pub message: Message,
    pub descriptor: Mqmd,
    /// How much of the data the caller's buffer takes.
    pub room: u32,
    pub standing: Option<Standing>,
    pub reports: Vec<Report>,
    pub warning: Warning,
}

impl Pick {
    pub fn is_removing(&self) -> bool {
        is_accepted(&self.warning) && !self.options.any(BROWSE)
    }

    fn manner(&self) -> Manner {
        let persistent = self.message.persistent;
        let syncpoint = self.options.any(MQGMO_SYNCPOINT)
            || (self.options.any(MQGMO_SYNCPOINT_IF_PERSISTENT) && persistent);
        Manner { logical: self.options.any(MQGMO_LOGICAL_ORDER), syncpoint, persistent }
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        once(self.found.place).chain(self.further_segments.iter().copied())
    }

    /// Settles how much fits. A caller with a version 1 MQMD must find room for an MQMDE too.
    fn fit(&mut self, get: &GetOptions) {
        let extended = get.descriptor_version < MQMD_VERSION_2 && extension::is_needed(&self.descriptor);
        let extra = if extended { size_of::<Mqmde>() as u32 } else { 0 };
        let (length, buffer) = (self.message.length + extra, get.buffer_length);
        self.room = buffer.saturating_sub(extra);
        if length > buffer {
            let accepted = self.options.any(MQGMO_ACCEPT_TRUNCATED_MSG);
            let reason = if accepted { MQRC_TRUNCATED_MSG_ACCEPTED } else { MQRC_TRUNCATED_MSG_FAILED };
            self.warning =
                Some(Failure::new(reason, format!("the message has {length} bytes and the buffer {buffer}")));
        }
    }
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
        let options = get_options::check(get)?;
        if options.any(MQGMO_UNLOCK) {
            return self.unlock_only(from, hobj);
        }
        self.with_lock_lifted(from, hobj, options, |engine| {
            engine.get_unlocked(from, hobj, get, options, received, host)
        })
    }

    fn get_unlocked(
        &mut self,
        from: ConnectionId,
        hobj: Hobj,
        get: &GetOptions,
        options: Options,
        received: Tick,
        host: &mut impl Host,
    ) -> Attempt {
        let mut search = self.search_for(from, hobj, get, options)?;
        if options.any(MQGMO_BROWSE_FIRST) {
            self.handle_mut(from, hobj)?.cursor.rewind(options.any(MQGMO_LOGICAL_ORDER));
        }
        let found = self.find(&mut search, host)?;
        if let Some(passed) = search.passed_marks(options) {
            self.note_marks_passed(from, hobj, search.queue, passed)?;
        }
        let Some((found, message)) = found else {
            return Err(search.nothing_found(get, received, host.now().tick));
        };
        // Nothing is removed until its body has been read and checked.
        let body = self.fetch_found(&search, &message, host);
        if options.any(BROWSE) && matches!(body, Err(Unfinished::Refused(_))) {
            // A browser can step past a damaged message, and take those behind it.
            let cursor = &mut self.handle_mut(from, hobj)?.cursor;
            (cursor.place, cursor.scanned_to) = (found.place, found.place);
        }
        let body = body?;

        let mut pick = Pick {
            hobj,
            options,
            found,
            further_segments: Vec::new(),
            descriptor: message.descriptor(&body, host.now().unix_ms),
            message,
            room: 0,
            standing: search.standing,
            reports: Vec::new(),
            warning: None,
        };
        if options.any(MQGMO_COMPLETE_MSG) {
            self.gather_segments(&mut pick)?;
        }
        pick.fit(get);
        self.check_may_take(from, &pick, host)?;
        if !pick.further_segments.is_empty() {
            return self.begin_assembly(from, pick);
        }
        self.note_delivery(&mut pick, &body, host);
        let length = pick.message.length.min(pick.room) as usize;
        Ok(Finished { data: Some(Excerpt { body, length }), ..self.conclude_get(from, pick, host)? })
    }

    pub(super) fn check_may_take(
        &self,
        from: ConnectionId,
        pick: &Pick,
        host: &mut impl Host,
    ) -> Attempt<()> {
        if !pick.is_removing() {
            return Ok(());
        }
        let manner = pick.manner();
        if let Some(standing) = pick.standing.filter(|_| manner.logical) {
            standing.check_same_unit(manner.syncpoint)?;
        }
        if manner.syncpoint {
            self.check_unit_has_room(self.session(from)?)?;
        } else if !pick.further_segments.is_empty() {
            self.check_may_use_own_unit(from, manner.persistent)?;
        }
        if manner.persistent { secure_room(Need::Reserved, host) } else { Ok(()) }
    }

    pub(super) fn note_delivery(&mut self, pick: &mut Pick, body: &Body, host: &impl Host) {
        if pick.is_removing() && !self.queue(pick.found.queue).definition.transmits {
            pick.reports.extend(self.report(DELIVERY, body, pick.descriptor.expiry, host.now().unix_ms));
        }
    }

    /// Every check has been made, and all the data read.
    pub(super) fn conclude_get(
        &mut self,
        from: ConnectionId,
        mut pick: Pick,
        host: &mut impl Host,
    ) -> Attempt {
        let Pick { hobj, options, found, .. } = pick;
        let removing = pick.is_removing();
        let handle = self.handle_mut(from, hobj)?;
        if handle.opened_for(MQOO_SAVE_ALL_CONTEXT) {
            handle.saved_context = removing.then(|| Box::new(Context::of(&pick.descriptor)));
        }
        let mut after = None;
        if removing {
            let dropped_order =
                pick.standing.filter(|_| !options.any(MQGMO_LOGICAL_ORDER)).and_then(|standing| {
                    let unfinished = standing.warning_if_logical()?;
                    Some(standing.check_same_unit(pick.manner().syncpoint).err().unwrap_or(unfinished))
                });
            after = self.take(from, &mut pick, host)?;
            pick.warning = pick.warning.or(dropped_order);
        } else if is_accepted(&pick.warning) {
            let marked = self.leave_browsed(from, &pick, host)?;
            pick.warning = pick.warning.or(marked);
        }
        let receipt = Receipt {
            descriptor: pick.descriptor,
            data_length: pick.message.length,
            resolved: self.resolved(&Route::to(found.queue), true),
            token: self.token(found.queue, found.place),
            warning: pick.warning,
        };
        Ok(Finished::from(Answer::Got(receipt)).after(after))
    }

    fn take(
        &mut self,
        from: ConnectionId,
        pick: &mut Pick,
        host: &mut impl Host,
    ) -> Result<Option<Position>, Failure> {
        let manner = pick.manner();
        let callers_unit =
            manner.syncpoint.then(|| self.current_unit(from, host.now().unix_ms)).transpose()?;
        let standing = Standing::after(pick.message.sequence.as_deref(), manner);
        if standing != pick.standing {
            self.advance(from, pick.hobj, callers_unit, |progress| progress.get = standing)?;
        }
        self.queue_mut(pick.found.queue).last_get_unix_ms = Some(host.now().unix_ms);
        if callers_unit.is_none() && pick.further_segments.is_empty() && pick.reports.is_empty() {
            return Ok(self.remove(pick.found, host));
        }
        let unit = callers_unit.unwrap_or_else(|| self.new_unit(0));
        pick.places().for_each(|place| self.hold_get(unit, Found { place, ..pick.found }, host));
        // However many segments, it is one get.
        self.unit_mut(unit).operations -= pick.further_segments.len();
        pick.reports.drain(..).for_each(|report| self.send_report(report, unit, host));
        callers_unit.is_none().then(|| self.commit(unit, host));
        Ok(None)
    }

    fn leave_browsed(
        &mut self,
        from: ConnectionId,
        pick: &Pick,
        host: &impl Host,
    ) -> Result<Warning, Failure> {
        let Pick { hobj, options, found, .. } = *pick;
        let manner = pick.manner();
        let cursor = &mut self.handle_mut(from, hobj)?.cursor;
        cursor.has_marked |= options.any(MQGMO_MARK_BROWSE_HANDLE);
        if !options.any(MQGMO_BROWSE_MSG_UNDER_CURSOR) {
            (cursor.place, cursor.logical) = (found.place, Some(manner.logical));
            if cursor.standing.is_none() {
                cursor.scanned_to = found.place;
            }
        }
        if cursor.logical == Some(true) {
            cursor.standing = Standing::after(pick.message.sequence.as_deref(), manner);
        }
        if options.any(MQGMO_LOCK) {
            self.lock_cursor(from, hobj, pick.places().collect())?;
        }
        Ok(self.mark(found.queue, found.place, hobj, options, host))
    }

    fn fetch_found(&self, search: &Search, message: &Message, host: &mut impl Host) -> Attempt<Arc<Body>> {
        let likely_next = || {
            let read_ahead = if search.is_sequential() { usize::MAX } else { 0 };
            self.queue(search.queue).available.following(message).take(read_ahead)
        };
        fetch(message, likely_next, host)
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
        queue.depth.subtract(found.place);
        queue.marks.clear(found.place);
        let message = match found.put_by {
            None => queue.available.remove(found.place),
            Some(unit) => {
                self.uncount(found.queue);
                self.unit_mut(unit).take_back(found)
            }
        };
        message.expect("it was found there within this call")
    }

    pub(super) fn lane_of(&self, found: Found) -> &Lane {
        found
            .put_by
            .map_or_else(|| &self.queue(found.queue).available, |unit| &self.units[&unit].puts[&found.queue])
    }
}

/// Whether a get with this warning has its effect, rather than leaving all as it was.
pub fn is_accepted(warning: &Warning) -> bool {
    warning.as_ref().is_none_or(|warning| warning.reason != MQRC_TRUNCATED_MSG_FAILED)
}

/// A message's body, or else a stall while it is loaded along with those `likely_next`.
pub fn fetch<'a, I: Iterator<Item = &'a Message>>(
    message: &'a Message,
    likely_next: impl FnOnce() -> I,
    host: &mut impl Host,
) -> Attempt<Arc<Body>> {
    host.body(message)?.ok_or_else(|| {
        host.load(once(message).chain(likely_next()));
        Unfinished::Stalled
    })
}
