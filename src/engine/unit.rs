//! Units of work: MQBEGIN, MQCMIT and MQBACK.

use std::collections::BTreeMap;

use super::get::Found;
use super::lane::Lane;
use super::queue::QueueId;
use super::session::Session;
use super::{
    Attempt, ConnectionId, Engine, Finished, Host, Message, Need, Place, Position, Record, Serial,
    secure_room,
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
    /// Its fate is in the log, which is not yet durable.
    pub committed: bool,
}

pub struct Taken {
    pub message: Box<Message>,
    /// Put by the same unit, so it goes whichever way the unit ends.
    pub own: bool,
}

impl Engine {
    pub(super) fn begin(&mut self, from: ConnectionId) -> Attempt {
        if self.session(from)?.unit.is_some() {
            refuse!(MQRC_UOW_IN_PROGRESS, "a unit of work is open; commit it or back it out first");
        }
        self.current_unit(from)?;
        let cause = "the unit of work has begun, with the queue manager as its only participant";
        Ok(Answer::Done(Some(Failure::new(MQRC_NO_EXTERNAL_PARTICIPANTS, cause))).into())
    }

    pub(super) fn commit_local(&mut self, from: ConnectionId, host: &mut impl Host) -> Attempt {
        Ok(match self.take_local_unit(from, host)? {
            Some(unit) => {
                Finished { publishes: Some(unit), ..Finished::done().after(self.commit(unit, host)) }
            }
            None => Finished::done(),
        })
    }

    pub(super) fn back_out_local(&mut self, from: ConnectionId, host: &mut impl Host) -> Attempt {
        let unit = self.take_local_unit(from, host)?;
        Ok(Finished::done().after(unit.and_then(|unit| self.back_out(unit, host))))
    }

    fn take_local_unit(&mut self, from: ConnectionId, host: &mut impl Host) -> Attempt<Option<UnitId>> {
        if self.session(from)?.unit.is_some_and(|unit| self.units[&unit].logged) {
            secure_room(Need::Reserved, host)?;
        }
        Ok(self.session_mut(from)?.unit.take())
    }

    /// Decides the unit. Its puts stay hidden until it is published, once the log is durable.
    fn commit(&mut self, id: UnitId, host: &mut impl Host) -> Option<Position> {
        let unit = self.unit_mut(id);
        unit.committed = true;
        let position = unit.logged.then(|| host.append(&Record::Committed { unit: id }, None));
        for ((queue, _), taken) in std::mem::take(&mut unit.gets) {
            self.queue_mut(queue).uncommitted -= 1;
            host.forget(&taken.message);
        }
        position
    }

    pub(super) fn publish(&mut self, id: UnitId) {
        for (queue, lane) in self.end_unit(id).puts {
            for message in lane.into_messages() {
                self.queue_mut(queue).uncommitted -= 1;
                self.make_available(queue, message);
            }
        }
    }

    /// Takes effect at once, since a crash would back the unit out too. The position is returned
    /// when there are backout counts to make durable.
    pub(super) fn back_out(&mut self, id: UnitId, host: &mut impl Host) -> Option<Position> {
        let unit = self.end_unit(id);
        let position = unit.logged.then(|| host.append(&Record::BackedOut { unit: id }, None));
        let counted = unit.gets.values().any(|taken| taken.message.persistent);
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
        position.filter(|_| counted)
    }

    pub(super) fn check_unit_has_room(&self, session: &Session) -> Result<(), Failure> {
        let limit = self.manager.max_uncommitted;
        if session.unit.is_some_and(|unit| self.units[&unit].operations >= limit) {
            refuse!(MQRC_SYNCPOINT_LIMIT_REACHED, "MAXUMSGS is {limit}; commit more often, or raise it");
        }
        Ok(())
    }

    /// The unit that the connection's work under syncpoint joins, begun if need be.
    pub(super) fn current_unit(&mut self, from: ConnectionId) -> Result<UnitId, Failure> {
        if let Some(unit) = self.session(from)?.unit {
            return Ok(unit);
        }
        let unit = self.new_unit(Unit::default());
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
        let unit = self.new_unit(Unit { committed: true, ..Unit::default() });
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

    fn new_unit(&mut self, unit: Unit) -> UnitId {
        let id = self.next_serial();
        self.units.insert(id, unit);
        id
    }

    pub(super) fn unit_mut(&mut self, id: UnitId) -> &mut Unit {
        self.units.get_mut(&id).expect("whoever ends a unit forgets its id")
    }

    fn end_unit(&mut self, id: UnitId) -> Unit {
        self.units.remove(&id).expect("a unit ends once")
    }
}
