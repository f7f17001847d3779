//! The engine's host: the log, the bodies and the peers, as one.

use std::sync::Arc;
use std::time::{Instant, SystemTime};

use super::bodies::Bodies;
use super::peers::Peers;
use crate::engine::{
    Body, ConnectionId, Excerpt, Host, Message, Need, Now, Position, Record, Room, Serial, Tick,
};
use crate::mqi::Failure;
use crate::protocol::Reply;
use crate::store::Store;

/// How stale the time of day may be. It is kept in milliseconds, and reading it is not free.
const WALL_CLOCK_PERIOD: Tick = 250;

pub struct World {
    pub store: Box<dyn Store>,
    pub bodies: Bodies,
    pub peers: Peers,
    /// For the error log, once the lock is released.
    pub notices: Vec<String>,
    pub now: Now,
    began: Instant,
    wall_clock_read: Tick,
}

impl World {
    pub fn new(store: Box<dyn Store>, bodies: Bodies) -> Self {
        let now = Now { tick: 0, unix_ms: unix_ms() };
        Self {
            store,
            bodies,
            peers: Peers::default(),
            notices: Vec::new(),
            now,
            began: Instant::now(),
            wall_clock_read: 0,
        }
    }

    pub fn read_clocks(&mut self) {
        let elapsed = self.began.elapsed();
        self.now.tick = elapsed.as_secs() * 1_000_000 + Tick::from(elapsed.subsec_micros());
        if self.now.tick - self.wall_clock_read >= WALL_CLOCK_PERIOD {
            (self.now.unix_ms, self.wall_clock_read) = (unix_ms(), self.now.tick);
        }
    }
}

pub fn unix_ms() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64
}

impl Host for World {
    fn now(&self) -> Now {
        self.now
    }

    fn reply(&mut self, to: ConnectionId, reply: Reply, data: Option<Excerpt>) {
        self.peers.reply(to, (reply, data), self.now.tick);
    }

    fn notice(&mut self, event: String) {
        self.notices.push(event);
    }

    fn room(&mut self, need: Need) -> Room {
        match need {
            Need::Memory => self.bodies.spill.room(self.now.tick),
            Need::Log(_) | Need::Reserved => self.store.room(need, self.now.tick),
        }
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
        self.bodies.keep(message, body);
    }

    fn forget(&mut self, message: &Message) {
        self.bodies.forget(message.serial());
        if message.persistent {
            self.store.release(message.serial());
        }
    }

    fn body(&mut self, message: &Message) -> Result<Option<Arc<Body>>, Failure> {
        Ok(self.bodies.get(message.serial())?.cloned())
    }

    fn load<'a>(&mut self, messages: impl Iterator<Item = &'a Message>) {
        self.bodies.load(messages, |serial| self.store.load(serial));
    }
}
