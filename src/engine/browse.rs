//! What a browse leaves behind: a cursor, a lock, a mark.

use std::collections::{BTreeMap, BTreeSet};

use super::agenda::Errand;
use super::get::{BROWSE, is_accepted};
use super::handle::Handle;
use super::queue::QueueId;
use super::sequence::Standing;
use super::{Attempt, ConnectionId, Engine, Finished, Host, Place, Tick, Unfinished};
use crate::mqi::constants::*;
use crate::mqi::{Failure, Options};
use crate::protocol::{Answer, Hobj, Warning};

#[derive(Default)]
pub struct Cursor {
    /// The message last browsed.
    pub place: Place,
    /// Where the search for the next message or group goes on. Logical order leaves it at a
    /// group's first item while `place` visits the others.
    pub scanned_to: Place,
    /// Whether this sweep is in logical order, once it has begun.
    pub logical: Option<bool>,
    pub standing: Option<Standing>,
    /// One message, or all the segments of one.
    pub locked: Vec<Place>,
    pub has_marked: bool,
    /// Every message up to here was marked, as of this count of disturbances.
    marked_up_to: (Place, u64),
}

impl Cursor {
    pub fn rewind(&mut self, logical: bool) {
        (self.place, self.scanned_to) = (Place::BEFORE_ALL, Place::BEFORE_ALL);
        (self.logical, self.standing) = (Some(logical), None);
    }
}

/// A queue's marks. A message loses them when it is taken, even if it comes back.
#[derive(Default)]
pub struct Marks {
    by_handle: BTreeSet<(Place, Hobj)>,
    /// With the time at which each lapses.
    cooperative: BTreeMap<Place, Option<Tick>>,
    /// Spares a browser that asks for the first unmarked message from stepping over the same ones
    /// each time, until an unmarked one turns up among them.
    frontier: Place,
    disturbances: u64,
}

impl Marks {
    pub fn has(&self, place: Place, hobj: Hobj, cooperating: bool) -> bool {
        self.by_handle.contains(&(place, hobj)) || (cooperating && self.cooperative.contains_key(&place))
    }

    pub fn all_marked_up_to(&self, cursor: &Cursor) -> Place {
        let (place, disturbances) = cursor.marked_up_to;
        if disturbances == self.disturbances { place } else { Place::BEFORE_ALL }
    }

    pub fn note_unmarked(&mut self, place: Place) {
        if place <= self.frontier {
            (self.frontier, self.disturbances) = (Place::BEFORE_ALL, self.disturbances + 1);
        }
    }

    pub fn clear(&mut self, place: Place) {
        if !self.by_handle.is_empty() {
            self.by_handle.extract_if((place, Hobj::MIN)..=(place, Hobj::MAX), |_| true).for_each(drop);
        }
        self.cooperative.remove(&place);
    }
}

impl Engine {
    /// MQGMO_UNLOCK
    pub(super) fn unlock_only(&mut self, from: ConnectionId, hobj: Hobj) -> Attempt {
        self.session(from)?.handle(hobj)?.require(MQOO_BROWSE, MQRC_NOT_OPEN_FOR_BROWSE)?;
        let nothing = self.unlock_cursor(from, hobj)?.is_empty();
        Ok(Answer::Done(
            nothing.then(|| Failure::new(MQRC_NO_MSG_LOCKED, "this handle has no message locked")),
        )
        .into())
    }

    /// A lock hides a message only from others, so it is lifted for a step of its owner's get.
    pub(super) fn with_lock_lifted(
        &mut self,
        from: ConnectionId,
        hobj: Hobj,
        options: Options,
        step: impl FnOnce(&mut Self) -> Attempt,
    ) -> Attempt {
        let locked = self.unlock_cursor(from, hobj)?;
        let outcome = step(self);
        if !locked.is_empty() && !ends_lock(options, &outcome) {
            self.lock_cursor(from, hobj, locked)?;
        }
        outcome
    }

    pub(super) fn lock_cursor(
        &mut self,
        from: ConnectionId,
        hobj: Hobj,
        places: Vec<Place>,
    ) -> Result<(), Failure> {
        let queue = self.session(from)?.handle(hobj)?.route_for(MQOO_BROWSE, MQRC_NOT_OPEN_FOR_BROWSE)?.queue;
        self.handle_mut(from, hobj)?.cursor.locked = self.lock(queue, places);
        Ok(())
    }

    /// Returns what was locked.
    fn unlock_cursor(&mut self, from: ConnectionId, hobj: Hobj) -> Result<Vec<Place>, Failure> {
        let handle = self.handle_mut(from, hobj)?;
        let places = std::mem::take(&mut handle.cursor.locked);
        handle.route.map(|route| route.queue).inspect(|queue| self.unlock(*queue, &places));
        Ok(places)
    }

    /// Locks those that are still on the queue, and returns them. The same call may have some already.
    pub(super) fn lock(&mut self, queue: QueueId, mut places: Vec<Place>) -> Vec<Place> {
        let queue = self.queue_mut(queue);
        places.retain(|&place| {
            queue.locked.extend(queue.available.remove(place).map(|message| (place, message)));
            queue.locked.contains_key(&place)
        });
        places
    }

    pub(super) fn unlock(&mut self, queue: QueueId, places: &[Place]) {
        for place in places {
            if let Some(message) = self.queue_mut(queue).locked.remove(place) {
                self.show(queue, message);
            }
        }
    }

    /// Applies a browse's mark options to the message that it found.
    pub(super) fn mark(
        &mut self,
        queue: QueueId,
        place: Place,
        hobj: Hobj,
        options: Options,
        host: &impl Host,
    ) -> Warning {
        let lapses = || {
            let interval_ms = self.manager.attributes.integer(MQIA_MSG_MARK_BROWSE_INTERVAL);
            Tick::try_from(interval_ms).ok().map(|interval_ms| host.now().tick + interval_ms * 1000)
        };
        if options.any(MQGMO_MARK_BROWSE_CO_OP) {
            let lapses = lapses();
            self.lapsing_marks.extend(lapses.map(|tick| (tick, queue, place)));
            let earlier = self.queue_mut(queue).marks.cooperative.insert(place, lapses);
            return earlier
                .map(|_| Failure::new(MQRC_MSG_MARKED_BROWSE_CO_OP, "the message was marked already"));
        }
        let marks = &mut self.queue_mut(queue).marks;
        if options.any(MQGMO_MARK_BROWSE_HANDLE) {
            marks.by_handle.insert((place, hobj));
        } else if (options.any(MQGMO_UNMARK_BROWSE_HANDLE) && marks.by_handle.remove(&(place, hobj)))
            || (options.any(MQGMO_UNMARK_BROWSE_CO_OP) && marks.cooperative.remove(&place).is_some())
        {
            self.note_unmarked(queue, place);
        }
        None
    }

    pub(super) fn note_marks_passed(
        &mut self,
        from: ConnectionId,
        hobj: Hobj,
        queue: QueueId,
        up_to: Place,
    ) -> Result<(), Failure> {
        let marks = &mut self.queue_mut(queue).marks;
        marks.frontier = marks.frontier.max(up_to);
        let disturbances = marks.disturbances;
        self.handle_mut(from, hobj)?.cursor.marked_up_to = (up_to, disturbances);
        Ok(())
    }

    /// A dispatcher's mark lapses, in case the consumer that it chose never takes the message.
    pub(super) fn lapse_marks(&mut self, now: Tick) {
        while let Some(&(tick, queue, place)) = self.lapsing_marks.first().filter(|(tick, ..)| *tick <= now) {
            self.lapsing_marks.pop_first();
            let marks = self.queues.get_mut(&queue).map(|queue| &mut queue.marks.cooperative);
            if let Some(marks) = marks.filter(|marks| marks.get(&place) == Some(&Some(tick))) {
                marks.remove(&place);
                self.note_unmarked(queue, place);
            }
        }
    }

    /// The handle is closing, and no longer counts among the queue's openers.
    pub(super) fn end_browse(&mut self, id: QueueId, hobj: Hobj, handle: &Handle) {
        self.unlock(id, &handle.cursor.locked);
        let queue = self.queue_mut(id);
        if handle.cursor.has_marked {
            queue.marks.by_handle.retain(|(_, marker)| *marker != hobj);
        }
        if queue.openers.cooperating == 0 {
            queue.marks.cooperative.clear();
        }
    }

    fn note_unmarked(&mut self, queue: QueueId, place: Place) {
        self.queue_mut(queue).marks.note_unmarked(place);
        self.agenda.push_back(Errand::Offer(queue, place));
    }
}

/// A browse gives up its lock when it returns a message, or looks for another and finds none.
fn ends_lock(options: Options, outcome: &Attempt) -> bool {
    let moving = options.any(MQGMO_BROWSE_FIRST | MQGMO_BROWSE_NEXT);
    match outcome {
        Ok(Finished { answer: Answer::Got(receipt), .. }) => {
            options.any(BROWSE) && is_accepted(&receipt.warning)
        }
        Err(Unfinished::Refused(failure)) => moving && failure.reason == MQRC_NO_MSG_AVAILABLE,
        Err(Unfinished::Waiting(_)) => moving,
        Ok(_) | Err(Unfinished::Stalled) => false,
    }
}
