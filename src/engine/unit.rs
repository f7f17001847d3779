//! Units of work: MQBEGIN, MQCMIT and MQBACK.

use std::collections::{BTreeMap, BTreeSet};

use super::agenda::Errand;
use super::branch::BranchState;
use super::get::Found;
use super::handle::Progress;
use super::lane::Lane;
use super::poison::is_poison;
use super::queue::QueueId;
use super::session::Session;
use super::triggers::Pending;
use super::{
    Attempt, ConnectionId, Deferred, Engine, Finished, Host, Message, Need, Place, Position, Record, Serial,
    secure_room,
};
use crate::mqi::constants::*;
use crate::mqi::{Failure, refuse};
use crate::protocol::{Answer, Hobj};

pub type UnitId = Serial;

/// Owns the messages that it has put or got, which is why nobody else can see them.
#[derive(Default)]
pub struct Unit {
    pub puts: BTreeMap<QueueId, Lane>,
    pub gets: BTreeMap<(QueueId, Place), Taken>,
    pub triggers: Vec<Pending>,
    /// The handles that it has moved on within their groups.
    moved_handles: BTreeSet<(ConnectionId, Hobj)>,
    /// It was prepared before a restart, which has forgotten its triggers.
    pub recovered: bool,
    /// Its backout is no program's doing, and moves no message to a backout queue.
    pub leaves_poison: bool,
    /// Puts and gets, for MAXUMSGS.
    pub operations: usize,
    /// Whether the log mentions it.
    pub logged: bool,
    /// Its monitor has been promised that it can commit.
    pub prepared: bool,
    pub began_unix_ms: u64,
    /// Its fate is in the log, which is not yet durable.
    pub committed: bool,
}

impl Unit {
    /// No lane is left empty, since only a message keeps its queue from being deleted.
    pub fn take_back(&mut self, Found { queue, place, .. }: Found) -> Option<Box<Message>> {
        let lane = self.puts.get_mut(&queue)?;
        let message = lane.remove(place);
        if lane.count() == 0 {
            self.puts.remove(&queue);
        }
        message
    }
}

pub struct Taken {
    pub message: Box<Message>,
    /// Put by the same unit, so it goes whichever way the unit ends.
    pub own: bool,
}

impl Engine {
    pub(super) fn begin(&mut self, from: ConnectionId, host: &mut impl Host) -> Attempt {
        if self.check_unmonitored(from)?.unit.is_some() {
            refuse!(MQRC_UOW_IN_PROGRESS, "a unit of work is open; commit it or back it out first");
        }
        self.current_unit(from, host.now().unix_ms)?;
        let cause = "the unit of work has begun, with the queue manager as its only participant";
        Ok(Answer::Done(Some(Failure::new(MQRC_NO_EXTERNAL_PARTICIPANTS, cause))).into())
    }

    pub(super) fn commit_local(&mut self, from: ConnectionId, host: &mut impl Host) -> Attempt {
        self.check_unmonitored(from)?;
        Ok(self.take_local_unit(from, host)?.map_or_else(Finished::done, |unit| self.commit(unit, host)))
    }

    pub(super) fn back_out_local(&mut self, from: ConnectionId, host: &mut impl Host) -> Attempt {
        self.check_unmonitored(from)?;
        Ok(self.take_local_unit(from, host)?.map_or_else(Finished::done, |unit| self.back_out(unit, host)))
    }

    /// A unit of work that was begun before `xa_open` is still the program's to end.
    fn check_unmonitored(&self, from: ConnectionId) -> Result<&Session, Failure> {
        let session = self.session(from)?;
        if session.monitored && session.unit.is_none() {
            refuse!(
                MQRC_ENVIRONMENT_ERROR,
                "a transaction monitor begins and ends this thread's units of work"
            );
        }
        Ok(session)
    }

    pub(super) fn take_local_unit(
        &mut self,
        from: ConnectionId,
        host: &mut impl Host,
    ) -> Attempt<Option<UnitId>> {
        if let Some(unit) = self.session(from)?.unit {
            self.secure_room_to_end(unit, host)?;
        }
        Ok(self.session_mut(from)?.unit.take())
    }

    pub(super) fn secure_room_to_end(&self, id: UnitId, host: &mut impl Host) -> Attempt<()> {
        if self.units.get(&id).is_some_and(|unit| unit.logged) {
            secure_room(Need::Reserved, host)
        } else {
            Ok(())
        }
    }

    /// Decides the unit. Its puts stay hidden until it is published, once the log is durable.
    pub(super) fn commit(&mut self, id: UnitId, host: &mut impl Host) -> Finished {
        let unit = self.unit_mut(id);
        unit.committed = true;
        let position = unit.logged.then(|| host.append(&Record::Committed { unit: id }, None));
        for ((queue, _), taken) in std::mem::take(&mut unit.gets) {
            self.uncount(queue);
            host.forget(&taken.message);
        }
        match position {
            Some(position) => self.defer(position, Deferred::Publish(id), host),
            None => self.publish(id, host),
        }
        Finished::done()
    }

    pub(super) fn publish(&mut self, id: UnitId, host: &mut impl Host) {
        let unit = self.end_unit(id);
        for (queue, lane) in unit.puts {
            self.queue_mut(queue).trigger_put_off |= unit.recovered;
            for message in lane.into_messages() {
                self.uncount(queue);
                self.make_available(queue, message, host);
            }
        }
        self.agenda.extend(unit.triggers.iter().map(|pending| Errand::Trigger(pending.queue)));
    }

    /// Takes effect at once: whatever a getter then does is later in the log. The answer waits for
    /// the log only if a crash would come out differently, in backout counts or as a branch in doubt.
    pub(super) fn back_out(&mut self, id: UnitId, host: &mut impl Host) -> Finished {
        let unit = self.end_unit(id);
        let position = unit.logged.then(|| host.append(&Record::BackedOut { unit: id }, None));
        let matters = unit.prepared || unit.gets.values().any(|taken| taken.message.persistent);
        for (queue, lane) in unit.puts {
            for message in lane.into_messages() {
                self.uncount(queue);
                self.queue_mut(queue).depth.subtract(message.place);
                host.forget(&message);
            }
        }
        let mut poison = Vec::new();
        for ((queue, place), Taken { mut message, own }) in unit.gets {
            self.uncount(queue);
            if own {
                host.forget(&message);
                continue;
            }
            if !unit.leaves_poison && is_poison(self.queue(queue), &message) {
                poison.push((queue, place));
            }
            self.queue_mut(queue).depth.add(place);
            self.note_return(queue, place);
            message.count_backout();
            self.make_available(queue, message, host);
        }
        for (connection, hobj) in unit.moved_handles {
            _ = self.handle_mut(connection, hobj).map(|handle| handle.rewind(id));
        }
        self.agenda
            .extend(unit.triggers.iter().filter(|it| it.even_on_backout).map(|it| Errand::Trigger(it.queue)));
        self.begin_moves(poison, host);
        Finished::done().after(position.filter(|_| matters))
    }

    /// Moves a handle on within its groups, in a way that a backout of `unit` undoes.
    pub(super) fn advance(
        &mut self,
        from: ConnectionId,
        hobj: Hobj,
        unit: Option<UnitId>,
        change: impl FnOnce(&mut Progress),
    ) -> Result<(), Failure> {
        let moved = self.handle_mut(from, hobj)?.advance(unit, change);
        if let Some(unit) = unit.filter(|_| moved) {
            self.unit_mut(unit).moved_handles.insert((from, hobj));
        }
        Ok(())
    }

    /// Persistent segments that are put or got outside syncpoint need a unit of the queue manager's own.
    pub(super) fn check_may_use_own_unit(&self, from: ConnectionId, persistent: bool) -> Result<(), Failure> {
        let session = self.session(from)?;
        if persistent && session.unit.or(session.branch).is_some() {
            refuse!(
                MQRC_UOW_NOT_AVAILABLE,
                "a unit of work is open, so segments must be put and got within it"
            );
        }
        Ok(())
    }

    /// A message of the queue is no longer any unit's.
    pub(super) fn uncount(&mut self, id: QueueId) {
        let queue = self.queue_mut(id);
        queue.uncommitted -= 1;
        if queue.deleted && queue.uncommitted == 0 {
            self.agenda.push_back(Errand::Reap(id));
        }
    }

    /// The unit that the connection's work under syncpoint joins. `None` if that would begin one.
    pub(super) fn unit_to_join(&self, session: &Session) -> Result<Option<UnitId>, Failure> {
        match session.branch.map(|id| &self.branch(id).state) {
            Some(BranchState::RollbackOnly(why)) => {
                refuse!(MQRC_BACKED_OUT, "the transaction's work here was backed out: {}", why.cause)
            }
            None if session.monitored && session.unit.is_none() => {
                refuse!(MQRC_SYNCPOINT_NOT_AVAILABLE, "the transaction monitor has not begun a transaction")
            }
            _ => Ok(session.branch.or(session.unit)),
        }
    }

    pub(super) fn check_unit_has_room(&self, session: &Session) -> Result<(), Failure> {
        let limit = self.manager.max_uncommitted;
        if self.unit_to_join(session)?.is_some_and(|unit| self.units[&unit].operations >= limit) {
            refuse!(MQRC_SYNCPOINT_LIMIT_REACHED, "MAXUMSGS is {limit}; commit more often, or raise it");
        }
        Ok(())
    }

    /// [`Self::unit_to_join`], begun if need be.
    pub(super) fn current_unit(&mut self, from: ConnectionId, unix_ms: u64) -> Result<UnitId, Failure> {
        if let Some(unit) = self.unit_to_join(self.session(from)?)? {
            return Ok(unit);
        }
        let unit = self.new_unit(unix_ms);
        self.session_mut(from)?.unit = Some(unit);
        Ok(unit)
    }

    pub(super) fn hold_put(&mut self, id: UnitId, queue: QueueId, message: Box<Message>) {
        self.queue_mut(queue).uncommitted += 1;
        let unit = self.unit_mut(id);
        unit.operations += 1;
        unit.logged |= message.persistent;
        unit.puts.entry(queue).or_default().insert(message);
    }

    /// A persistent put outside syncpoint is a unit of its own, committed from the start.
    pub(super) fn unit_committed_at(&mut self, position: Position, host: &mut impl Host) -> UnitId {
        let unit = self.new_unit(0);
        self.unit_mut(unit).committed = true;
        self.defer(position, Deferred::Publish(unit), host);
        unit
    }

    pub(super) fn hold_get(&mut self, id: UnitId, found: Found, host: &mut impl Host) {
        let Found { queue, place, put_by } = found;
        let message = self.detach(found);
        if message.persistent {
            host.append(&Record::Taken { queue, place, unit: id }, None);
        }
        self.hold_taken(id, queue, Taken { message, own: put_by.is_some() });
    }

    pub(super) fn hold_taken(&mut self, id: UnitId, queue: QueueId, taken: Taken) {
        self.queue_mut(queue).uncommitted += 1;
        let unit = self.unit_mut(id);
        unit.operations += 1;
        unit.logged |= taken.message.persistent;
        unit.gets.insert((queue, taken.message.place), taken);
    }

    pub(super) fn new_unit(&mut self, began_unix_ms: u64) -> UnitId {
        let id = self.next_serial();
        self.units.insert(id, Unit { began_unix_ms, ..Unit::default() });
        id
    }

    pub(super) fn unit_mut(&mut self, id: UnitId) -> &mut Unit {
        self.units.get_mut(&id).expect("whoever ends a unit forgets its id")
    }

    fn end_unit(&mut self, id: UnitId) -> Unit {
        self.units.remove(&id).expect("a unit ends once")
    }
}
