//! From the log to an engine, and from an engine back to the log.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::branch::{BranchState, Branches, Origin};
use super::context::Stamper;
use super::expiry::Sweeper;
use super::get::Found;
use super::lane::Messages;
use super::objects::MANAGER_ID;
use super::queue::QueueId;
use super::unit::{Taken, UnitId};
use super::{Engine, Host, Manager, Message, Place, Record, Serial, Tick};
use crate::mqi::attributes::Attributes;
use crate::protocol::Heuristic;

/// The state that the records so far add up to.
///
/// The log may begin anywhere, so an event can concern something unknown (it is dead, or will be
/// restated), and a message can come before its queue.
#[derive(Default)]
pub struct Recovery {
    objects: BTreeMap<Serial, Attributes>,
    messages: BTreeMap<QueueId, Messages>,
    units: BTreeMap<UnitId, OpenUnit>,
    branches: BTreeMap<UnitId, (Origin, Option<Heuristic>)>,
    last_serial: Serial,
}

#[derive(Default)]
struct OpenUnit {
    puts: BTreeSet<(QueueId, Place)>,
    gets: BTreeSet<(QueueId, Place)>,
}

impl Recovery {
    /// Applies the next record, and passes each key that it ends to `release`.
    pub fn apply(&mut self, record: Record, release: &mut dyn FnMut(Serial)) {
        match record {
            Record::Object { id, attributes } => {
                self.reserve(id);
                self.objects.insert(id, attributes);
            }
            Record::Deleted { id } => {
                self.clear(id, release);
                self.objects.remove(&id);
                release(id);
            }
            Record::Cleared { queue } => self.clear(queue, release),
            Record::Message { queue, message, put_by, taken_by } => {
                let place = message.place;
                self.reserve(place.serial());
                self.messages.entry(queue).or_default().insert(place, Box::new(message));
                if let Some(unit) = put_by {
                    self.unit(unit).puts.insert((queue, place));
                }
                if let Some(unit) = taken_by {
                    self.unit(unit).gets.insert((queue, place));
                }
            }
            Record::Removed { queue, place } => self.remove([(queue, place)], release),
            Record::Taken { queue, place, unit } => _ = self.unit(unit).gets.insert((queue, place)),
            Record::Branch { unit, origin, heuristic } => {
                self.reserve(unit);
                self.branches.insert(unit, (*origin, heuristic));
            }
            Record::Forgotten { unit } => {
                self.branches.remove(&unit);
                release(unit);
            }
            Record::Committed { unit } => {
                let unit = self.end_unit(unit, release);
                self.remove(unit.gets, release);
            }
            Record::BackedOut { unit } => {
                let unit = self.end_unit(unit, release);
                self.remove(unit.puts, release);
                for (queue, place) in unit.gets {
                    if let Some(message) = self.messages.get_mut(&queue).and_then(|it| it.get_mut(&place)) {
                        message.count_backout();
                    }
                }
            }
        }
    }

    /// Keeps a serial that the log has used from being given out again.
    pub fn reserve(&mut self, serial: Serial) {
        self.last_serial = self.last_serial.max(serial);
    }

    /// Backs out unprepared work. `None` if the log lacks an object that it relies on.
    pub fn finish(mut self, seed: u64, branch_timeout: Option<Tick>, host: &mut impl Host) -> Option<Engine> {
        let manager = Manager::new(self.objects.remove(&MANAGER_ID)?);
        let mut engine = Engine {
            stamper: Stamper::new(manager.name, seed),
            manager,
            queues: BTreeMap::new(),
            objects: BTreeMap::new(),
            names: BTreeMap::new(),
            triggered: BTreeSet::new(),
            sessions: BTreeMap::new(),
            units: BTreeMap::new(),
            branches: Branches::new(branch_timeout),
            awaiting_sync: VecDeque::new(),
            sweeper: Sweeper { queues: self.objects.keys().copied().collect(), due: Some(0), stalled: false },
            stalled: Vec::new(),
            transfers: BTreeMap::new(),
            moves: VecDeque::new(),
            deadlines: BTreeSet::new(),
            lapsing_marks: BTreeSet::new(),
            agenda: VecDeque::new(),
            last_serial: self.last_serial,
            // At random, so that a handle from before a restart is not taken for a new one.
            last_hobj: (seed % 1_000_000) as i32,
            sending_trigger: false,
            quiescing: false,
        };
        for (id, attributes) in self.objects {
            engine.add_object(id, attributes, self.messages.remove(&id).unwrap_or_default());
        }
        if self.messages.values().any(|homeless| !homeless.is_empty()) {
            return None;
        }
        for (id, (origin, heuristic)) in self.branches {
            let unit = self.units.remove(&id);
            match (heuristic, unit) {
                (None, unit) => {
                    engine.reopen(id, &unit.unwrap_or_default());
                    let unit = engine.unit_mut(id);
                    (unit.prepared, unit.recovered, unit.leaves_poison) = (true, true, false);
                }
                // The crash came between the decision's record and the outcome's.
                (Some(decided), Some(unit)) => {
                    engine.reopen(id, &unit);
                    engine.carry_out(id, decided, host);
                }
                (Some(_), None) => {}
            }
            engine.branches.insert(
                id,
                origin,
                heuristic.map_or(BranchState::Prepared, BranchState::Heuristic),
            );
        }
        for (id, unit) in self.units {
            engine.reopen(id, &unit);
            engine.back_out(id, host);
        }
        Some(engine)
    }

    fn unit(&mut self, id: UnitId) -> &mut OpenUnit {
        self.reserve(id);
        self.units.entry(id).or_default()
    }

    fn end_unit(&mut self, id: UnitId, release: &mut dyn FnMut(Serial)) -> OpenUnit {
        if self.branches.get(&id).is_some_and(|(_, heuristic)| heuristic.is_none()) {
            self.branches.remove(&id);
            release(id);
        }
        self.units.remove(&id).unwrap_or_default()
    }

    fn remove(&mut self, gone: impl IntoIterator<Item = (QueueId, Place)>, release: &mut dyn FnMut(Serial)) {
        for (queue, place) in gone {
            self.messages.get_mut(&queue).map(|messages| messages.remove(&place));
            release(place.serial());
        }
    }

    fn clear(&mut self, queue: QueueId, release: &mut dyn FnMut(Serial)) {
        self.messages.remove(&queue).unwrap_or_default().keys().for_each(|place| release(place.serial()));
    }
}

impl Engine {
    /// Gives a unit of work its messages back, from among those available.
    fn reopen(&mut self, id: UnitId, open: &OpenUnit) {
        let unit = self.units.entry(id).or_default();
        (unit.logged, unit.leaves_poison) = (true, true);
        for key @ &(queue, place) in open.puts.union(&open.gets) {
            if self.queues.get(&queue).and_then(|queue| queue.available.get(place)).is_none() {
                continue;
            }
            let message = self.detach(Found { queue, place, put_by: None });
            if open.gets.contains(key) {
                self.hold_taken(id, queue, Taken { message, own: open.puts.contains(key) });
            } else {
                self.queue_mut(queue).depth.add(place);
                self.hold_put(id, queue, message);
            }
        }
    }

    /// A keyed record that has not been released, brought up to date.
    pub fn restate(&self, record: &Record) -> Record {
        match *record {
            Record::Object { id, .. } => Record::Object { id, attributes: self.attributes(id).clone() },
            Record::Message { queue, ref message, .. } => self.restate_message(queue, message.place),
            Record::Branch { unit, .. } => self.branch(unit).record(unit),
            _ => unreachable!("events have no key"),
        }
    }

    fn restate_message(&self, queue: QueueId, place: Place) -> Record {
        let record = |message: &Message, put_by, taken_by| Record::Message {
            queue,
            message: message.clone(),
            put_by,
            taken_by,
        };
        let held = || {
            self.units.iter().find_map(|(&id, unit)| match unit.gets.get(&(queue, place)) {
                Some(taken) => Some(record(&taken.message, taken.own.then_some(id), Some(id))),
                None => {
                    Some(record(unit.puts.get(&queue)?.get(place)?, (!unit.committed).then_some(id), None))
                }
            })
        };
        let available = self.queue(queue).committed(place).map(|message| record(message, None, None));
        available.or_else(held).expect("a message is on its queue or in a unit until it is forgotten")
    }
}
