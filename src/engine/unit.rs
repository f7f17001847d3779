//! Units of work: MQBEGIN, MQCMIT and MQBACK.

use std::collections::BTreeMap;

use super::branch::BranchState;
use super::get::Found;
use super::lane::Lane;
use super::queue::QueueId;
use super::session::Session;
use super::{
    Attempt, ConnectionId, Engine, Finished, Host, Message, Need, Place, Record, Serial, secure_room,
};
use crate::mqi::constants::*;
use crate::mqi::{Failure, refuse};
use crate::protocol::Answer;

pub type UnitId = Serial;

/// Owns the messages that it has put or got, which is why nobody else can see them.
#[derive(Default)]
pub struct Unit {
    pub puts: BTreeMap<QueueId, Lane>,
    pub gets: BTreeMap<(QueueId, Place), Taken>,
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
            self.queue_mut(queue).uncommitted -= 1;
            host.forget(&taken.message);
        }
        Finished { publishes: Some(id), ..Finished::done().after(position) }
    }

    pub(super) fn publish(&mut self, id: UnitId) {
        for (queue, lane) in self.end_unit(id).puts {
            for message in lane.into_messages() {
                self.queue_mut(queue).uncommitted -= 1;
                self.make_available(queue, message);
            }
        }
    }

    /// Takes effect at once: whatever a getter then does is later in the log. The answer waits for
    /// the log only if a crash would come out differently, in backout counts or as a branch in doubt.
    pub(super) fn back_out(&mut self, id: UnitId, host: &mut impl Host) -> Finished {
        let unit = self.end_unit(id);
        let position = unit.logged.then(|| host.append(&Record::BackedOut { unit: id }, None));
        let matters = unit.prepared || unit.gets.values().any(|taken| taken.message.persistent);
        for (queue_id, lane) in unit.puts {
            for message in lane.into_messages() {
                let queue = self.queue_mut(queue_id);
                queue.uncommitted -= 1;
                queue.depth -= 1;
                host.forget(&message);
            }
        }
        for ((queue_id, _), Taken { mut message, own }) in unit.gets {
            let queue = self.queue_mut(queue_id);
            queue.uncommitted -= 1;
            if own {
                host.forget(&message);
            } else {
                queue.depth += 1;
                message.count_backout();
                self.make_available(queue_id, message);
            }
        }
        Finished::done().after(position.filter(|_| matters))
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
    pub(super) fn hold_until_durable(&mut self, queue: QueueId, message: Box<Message>) -> UnitId {
        let unit = self.new_unit(0);
        self.unit_mut(unit).committed = true;
        self.hold_put(unit, queue, message);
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
