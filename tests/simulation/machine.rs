//! The real engine and the real store, with jobs run in an order that the seed decides.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use carteiro::engine::*;
use carteiro::mqi::{Failure, Name};
use carteiro::protocol::{Answer, Hello, Reply, Request};
use carteiro::store::file::FileStore;
use carteiro::store::{Job, Store, StoreError};

use crate::disk::SimulatedDisk;

pub const SEGMENT_BYTES: u64 = 256 << 10;

pub struct Machine {
    engine: Engine,
    pub host: SimulatedHost,
    jobs: Vec<Job>,
    random: fastrand::Rng,
}

/// Caches no persistent body, so that every get reads the log.
pub struct SimulatedHost {
    pub store: FileStore,
    now: Now,
    bodies: BTreeMap<Serial, Result<Arc<Body>, Failure>>,
    loading: BTreeSet<Serial>,
    pub replies: VecDeque<(ConnectionId, Reply, Vec<u8>)>,
}

pub fn create(disk: &SimulatedDisk, salt: u64) {
    let records = first_records(Name::parse("QM1").unwrap(), &[], 0).unwrap();
    FileStore::create(Arc::new(disk.clone()), SEGMENT_BYTES, salt, &records).unwrap();
}

impl Machine {
    pub fn boot(disk: &SimulatedDisk, seed: u64) -> Result<Self, StoreError> {
        let mut recovery = Recovery::default();
        let (store, highest_key) =
            FileStore::open(Arc::new(disk.clone()), &mut |record, release| recovery.apply(record, release))?;
        recovery.reserve(highest_key);
        let (bodies, loading, replies) = Default::default();
        let mut host = SimulatedHost { store, now: Now::default(), bodies, loading, replies };
        let engine = recovery.finish(seed, None, &mut host).expect("the log has every definition");
        Ok(Self { engine, host, jobs: Vec::new(), random: fastrand::Rng::with_seed(seed) })
    }

    pub fn connect(&mut self, id: ConnectionId) {
        let hello = Hello { application: [b' '; 28], application_type: 0, controlling: false };
        self.engine.connect(id, &Identity { user: "test".into(), uid: 1, pid: 1 }, &hello).unwrap();
    }

    pub fn lose(&mut self, id: ConnectionId) {
        self.engine.handle_lost(id, &mut self.host);
    }

    pub fn send(&mut self, from: ConnectionId, request: Request, data: Vec<u8>) {
        self.engine.handle(from, request, data, &mut self.host);
    }

    /// Runs a job or else lets time pass. False if there is nothing to wait for.
    pub fn step(&mut self) -> Result<bool, StoreError> {
        self.host.now.tick += 50;
        self.host.store.schedule(self.host.now.tick, &mut self.jobs);
        if self.jobs.is_empty() {
            let deadline = self.host.store.next_deadline();
            self.host.now.tick = deadline.unwrap_or(0).max(self.host.now.tick);
            return Ok(deadline.is_some());
        }
        (self.jobs.swap_remove(self.random.usize(..self.jobs.len())).run)();
        let progress = self.host.store.collect(self.host.now.tick, &|record| self.engine.restate(record))?;
        for (key, body) in progress.loaded {
            self.host.loading.remove(&key);
            self.host
                .bodies
                .insert(key, body.map(Arc::new).map_err(|error| Failure::new(0, error.to_string())));
        }
        self.engine.handle_durable(progress.durable, &mut self.host);
        self.engine.handle_progress(&mut self.host);
        Ok(true)
    }

    /// One call, when no other is in progress.
    pub fn call(
        &mut self,
        from: ConnectionId,
        request: Request,
        data: Vec<u8>,
    ) -> Result<(Answer, Vec<u8>), Failure> {
        self.send(from, request, data);
        loop {
            if let Some((_, reply, data)) = self.host.replies.pop_front() {
                return reply.map(|answer| (answer, data));
            }
            assert!(self.step().unwrap(), "a call is stuck");
        }
    }
}

impl Host for SimulatedHost {
    fn now(&self) -> Now {
        self.now
    }

    fn reply(&mut self, to: ConnectionId, reply: Reply, data: Option<Excerpt>) {
        self.replies.push_back((to, reply, data.map_or(Vec::new(), |data| data.as_ref().to_vec())));
    }

    fn notice(&mut self, _: String) {}

    fn room(&mut self, need: Need) -> Room {
        if matches!(need, Need::Memory) { Room::Ready } else { self.store.room(need, self.now.tick) }
    }

    fn append(&mut self, record: &Record, body: Option<&Arc<Body>>) -> Position {
        self.store.append(record, body)
    }

    fn sync(&mut self, position: Position) {
        self.store.sync(position);
    }

    fn release(&mut self, key: Serial) {
        self.store.release(key);
    }

    fn keep(&mut self, message: &Message, body: Arc<Body>) {
        if !message.persistent {
            self.bodies.insert(message.serial(), Ok(body));
        }
    }

    fn forget(&mut self, message: &Message) {
        self.bodies.remove(&message.serial());
        self.store.release(message.serial());
    }

    fn body(&mut self, message: &Message) -> Result<Option<Arc<Body>>, Failure> {
        self.bodies.get(&message.serial()).cloned().transpose()
    }

    fn load<'a>(&mut self, messages: impl Iterator<Item = &'a Message>) {
        for message in messages.take(3).filter(|message| message.persistent) {
            if self.loading.insert(message.serial()) {
                self.store.load(message.serial());
            }
        }
    }
}
