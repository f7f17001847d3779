//! All that the engine needs from the world.

use std::sync::Arc;

use super::{Body, Message, Record, Serial};
use crate::mqi::Failure;
use crate::protocol::Reply;

/// Never reused while the queue manager runs.
pub type ConnectionId = u64;
/// Microseconds on a clock that never steps.
pub type Tick = u64;

/// A place in the log. Only its order has meaning outside the store.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position(pub u64);

#[derive(Clone, Copy, Debug, Default)]
pub struct Now {
    /// For waits.
    pub tick: Tick,
    /// For what outlives a restart: expiry and put times.
    pub unix_ms: u64,
}

/// What a call is about to use.
#[derive(Clone, Copy, Debug)]
pub enum Need {
    /// Log space for this many more bytes, and for removing them later.
    Log(u64),
    /// Log space for records that only change or remove what is there. Never [`Room::Full`].
    Reserved,
    /// Space for a non-persistent body.
    Memory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Room {
    Ready,
    /// The host is making room, and will report progress.
    Later,
    Full,
}

/// The first `length` bytes of a message's data.
pub struct Excerpt {
    pub body: Arc<Body>,
    pub length: usize,
}

impl AsRef<[u8]> for Excerpt {
    fn as_ref(&self) -> &[u8] {
        &self.body.data[..self.length]
    }
}

/// No method blocks: each only notes what is wanted.
pub trait Host {
    fn now(&self) -> Now;

    fn reply(&mut self, to: ConnectionId, reply: Reply, data: Option<Excerpt>);

    /// For the operator.
    fn notice(&mut self, event: String);

    fn room(&mut self, need: Need) -> Room;

    /// Adds a record to the log. One with a [`Record::key`] is kept until that key is released.
    fn append(&mut self, record: &Record, body: Option<&Arc<Body>>) -> Position;

    /// Asks for the log to be durable up to `position` as soon as can be.
    fn sync(&mut self, position: Position);

    /// Call only after appending the record that ends the key's life.
    fn release(&mut self, key: Serial);

    /// Takes charge of a message's body until it is forgotten.
    fn keep(&mut self, message: &Message, body: Arc<Body>);

    /// Drops a message's body, and releases its record if it has one.
    fn forget(&mut self, message: &Message);

    /// A body, if it is in memory; a failure, if loading it failed.
    fn body(&mut self, message: &Message) -> Result<Option<Arc<Body>>, Failure>;

    /// Asks for the first message's body, and as many of the others as is worthwhile.
    fn load<'a>(&mut self, messages: impl Iterator<Item = &'a Message>);
}
