//! Callers that work at random, and a plain model of what they have been promised.

use std::collections::{BTreeMap, BTreeSet};

use carteiro::engine::ConnectionId;
use carteiro::mqi::constants::*;
use carteiro::protocol::{Answer, Hobj, Reply, Request};
use carteiro::store::StoreError;

use crate::calls::{self, INSPECTOR};
use crate::machine::Machine;

/// The second is seldom read, so that old messages have to be moved.
pub const QUEUES: [&str; 2] = ["BUSY", "SLOW"];

#[derive(Default)]
struct Work {
    puts: BTreeSet<u64>,
    gets: BTreeSet<u64>,
}

#[derive(Clone, Copy, PartialEq, Debug)]
enum Asked {
    Put { number: u64, syncpoint: bool },
    Get { syncpoint: bool },
    Commit,
    BackOut,
}

struct Caller {
    handles: [Hobj; 2],
    work: Work,
    asked: Option<Asked>,
}

pub struct Workload {
    random: fastrand::Rng,
    /// Every message that must exist, with the least backout count that it may have.
    promised: BTreeMap<u64, i32>,
    callers: BTreeMap<ConnectionId, Caller>,
    last_number: u64,
    last_id: ConnectionId,
    pub refused_puts: u64,
}

impl Workload {
    pub fn new(seed: u64) -> Self {
        let (promised, callers) = Default::default();
        let random = fastrand::Rng::with_seed(seed);
        Self { random, promised, callers, last_number: 0, last_id: INSPECTOR, refused_puts: 0 }
    }

    /// Until the power fails.
    pub fn run(&mut self, machine: &mut Machine) -> StoreError {
        let put_percent = self.random.u8(30..75);
        loop {
            while self.callers.len() < 4 {
                self.last_id += 1;
                machine.connect(self.last_id);
                let handles = QUEUES.map(|queue| machine.open(self.last_id, queue));
                self.callers.insert(self.last_id, Caller { handles, work: Work::default(), asked: None });
            }
            let idle: Vec<_> =
                self.callers.iter().filter(|it| it.1.asked.is_none()).map(|it| *it.0).collect();
            match self.random.choice(&idle) {
                Some(&id) if self.random.u8(..4) > 0 => self.act(machine, id, put_percent),
                _ => match machine.step() {
                    Ok(progress) => assert!(progress || !idle.is_empty(), "every caller is stuck"),
                    Err(error) => return error,
                },
            }
            while let Some((id, reply, data)) = machine.host.replies.pop_front() {
                self.hear(id, reply, &data);
            }
        }
    }

    /// Compares a restarted queue manager with the promises, and settles what was in doubt.
    pub fn check(&mut self, machine: &mut Machine) {
        let listed = QUEUES.map(|queue| machine.read_all(queue, MQGMO_BROWSE_NEXT)).concat();
        let found: BTreeMap<_, _> = listed.iter().copied().collect();
        assert_eq!(found.len(), listed.len(), "a message is there twice");

        let mut unanswered_gets = 0;
        for Caller { work, asked, .. } in std::mem::take(&mut self.callers).into_values() {
            match asked {
                Some(Asked::Commit) => {
                    let put = work.puts.difference(&work.gets).any(|number| found.contains_key(number));
                    if put || work.gets.difference(&work.puts).any(|number| !found.contains_key(number)) {
                        self.commit(work);
                    }
                }
                Some(Asked::Put { number, syncpoint: false }) if found.contains_key(&number) => {
                    self.promised.insert(number, 0);
                }
                Some(Asked::Get { syncpoint: false }) => unanswered_gets += 1,
                _ => {}
            }
        }
        let lost: Vec<_> = self.promised.keys().filter(|number| !found.contains_key(number)).collect();
        assert!(lost.len() <= unanswered_gets, "lost {lost:?}");
        for (number, backouts) in &found {
            let promised =
                self.promised.get(number).unwrap_or_else(|| panic!("{number} should not be there"));
            assert!(backouts >= promised, "a backout of {number} was forgotten");
        }
        self.promised = found;
    }

    fn act(&mut self, machine: &mut Machine, id: ConnectionId, put_percent: u8) {
        let caller = self.callers.get_mut(&id).unwrap();
        let syncpoint = self.random.u8(..4) > 0;
        let (asked, request, data) = match self.random.u8(..100) {
            0 => {
                machine.lose(id);
                return drop(self.callers.remove(&id));
            }
            1..5 => (Asked::BackOut, Request::BackOut, Vec::new()),
            5..25 => (Asked::Commit, Request::Commit, Vec::new()),
            _ if self.random.u8(..100) < put_percent => {
                self.last_number += 1;
                let length = if self.random.u8(..50) == 0 { 400_000 } else { 6_000 };
                let data = calls::data(self.last_number, self.random.usize(..length));
                let hobj = caller.handles[usize::from(self.random.u8(..10) == 0)];
                let request = calls::put(hobj, if syncpoint { MQPMO_SYNCPOINT } else { MQPMO_NONE }, &data);
                (Asked::Put { number: self.last_number, syncpoint }, request, data)
            }
            _ => {
                let hobj = caller.handles[usize::from(self.random.u8(..20) == 0)];
                let options = if syncpoint { MQGMO_SYNCPOINT } else { MQGMO_NONE };
                (Asked::Get { syncpoint }, calls::get(hobj, options), Vec::new())
            }
        };
        caller.asked = Some(asked);
        machine.send(id, request, data);
    }

    fn hear(&mut self, id: ConnectionId, reply: Reply, data: &[u8]) {
        let caller = self.callers.get_mut(&id).unwrap();
        match (caller.asked.take().unwrap(), reply) {
            (Asked::Put { number, syncpoint: true }, Ok(_)) => _ = caller.work.puts.insert(number),
            (Asked::Put { number, syncpoint: false }, Ok(_)) => _ = self.promised.insert(number, 0),
            (Asked::Put { .. }, Err(failure)) if failure.reason == MQRC_RESOURCE_PROBLEM => {
                self.refused_puts += 1
            }
            (Asked::Get { .. }, Err(failure)) if failure.reason == MQRC_NO_MSG_AVAILABLE => {}
            (Asked::Get { syncpoint }, Ok(Answer::Got(_))) => {
                let number = calls::number_in(data);
                let known = self.promised.contains_key(&number) || caller.work.puts.contains(&number);
                assert!(known, "got {number}, which is not committed");
                if syncpoint {
                    assert!(caller.work.gets.insert(number), "got {number} twice");
                } else {
                    self.promised.remove(&number);
                }
            }
            (Asked::Commit, Ok(_)) => {
                let work = std::mem::take(&mut caller.work);
                self.commit(work);
            }
            (Asked::BackOut, Ok(_)) => {
                for number in std::mem::take(&mut caller.work).gets {
                    self.promised.entry(number).and_modify(|backouts| *backouts += 1);
                }
            }
            unexpected => panic!("{unexpected:?}"),
        }
    }

    fn commit(&mut self, work: Work) {
        self.promised.extend(work.puts.into_iter().map(|number| (number, 0)));
        for number in work.gets {
            assert!(self.promised.remove(&number).is_some(), "{number} was delivered twice");
        }
    }
}
