//! The log, behind one trait.
//!
//! A store never blocks its caller. It hands out [`Job`]s, which do the I/O on whichever thread
//! runs them, and learns how they went in [`Store::collect`].
#![forbid(unsafe_code)]

pub mod disk;
pub mod file;
mod job;
pub mod spill;

use std::io;
use std::sync::Arc;

pub use job::{Job, Urgency};

use crate::engine::{Body, Need, Position, Record, Room, Serial, Tick};

pub trait Store: Send {
    /// A keyed record, with its body, stays readable until the key is released or used again.
    fn append(&mut self, record: &Record, body: Option<&Arc<Body>>) -> Position;

    fn release(&mut self, key: Serial);

    fn room(&mut self, need: Need, now: Tick) -> Room;

    /// Asks for the log to be durable up to `position` as soon as can be.
    fn sync(&mut self, position: Position);

    /// Asks for a body, which a later [`Progress`] brings unless the key is released first.
    fn load(&mut self, key: Serial);

    /// Adds the jobs that should start now.
    fn schedule(&mut self, now: Tick, jobs: &mut Vec<Job>);

    /// When [`Self::schedule`] next has a job, if nothing else happens.
    fn next_deadline(&self) -> Option<Tick>;

    /// Takes in the jobs that have ended. After an error the fate of what was appended is
    /// unknown, and the store must not be used again.
    fn collect(&mut self, now: Tick, restate: &dyn Fn(&Record) -> Record) -> Result<Progress, StoreError>;

    /// Winds the log down, and says whether it is now durable to its end and sealed.
    fn close(&mut self) -> bool;

    fn usage(&self) -> Usage;
}

#[derive(Default)]
pub struct Progress {
    pub durable: Position,
    pub loaded: Vec<(Serial, Result<Body, StoreError>)>,
    /// For the error log.
    pub notices: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub disk_bytes: u64,
    pub live_bytes: u64,
    pub syncs: u64,
}

/// Receives a log's records in order, and passes the keys that each one ends to the second argument.
pub type Replayer<'a> = dyn FnMut(Record, &mut dyn FnMut(Serial)) + 'a;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("cannot {action} {file}: {source}")]
    Io { action: &'static str, file: String, source: io::Error },
    #[error("{file} is damaged at offset {offset}: {what}; restore the queue manager from a backup")]
    Damaged { file: String, offset: u64, what: &'static str },
    #[error("{file} is missing; put it back, or restore the queue manager from a backup")]
    Missing { file: String },
    #[error("the log has format {found} and this release reads format {supported}; use a newer release")]
    Format { found: u32, supported: u32 },
}
