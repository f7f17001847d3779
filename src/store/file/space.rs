//! Keeping segments ready ahead of the head, and deciding who may use them.
//!
//! A full disk can always be drained, because puts stop well short of the last free byte:
//!
//! 1. Compaction needs a segment and a little to move the oldest segment's live records.
//! 2. Gets and commits wait while less than that is free. They only make garbage, which
//!    compaction then turns back into room.
//! 3. Puts need a segment more, so that there is garbage worth a segment before gets must wait.

use super::files::{Address, Files, Segment};
use super::index::Index;
use crate::engine::{Need, Room, Tick};
use crate::store::StoreError;

/// The fewest with which the rules above leave room for a put.
pub const MIN_SEGMENTS: u64 = 4;
/// Reclaimed segments are kept for reuse up to this many beyond what is wanted.
const MAX_SURPLUS_SEGMENTS: u64 = 8;
/// Garbage that is tolerated however little is live.
const FREE_GARBAGE_SEGMENTS: u64 = 8;
/// How long a full disk is believed before it is tried again.
const GROWTH_RETRY: Tick = 100_000;

pub struct Space {
    segment_bytes: u64,
    /// The oldest file.
    pub first: Segment,
    /// The oldest segment that the durable log needs.
    pub durable_tail: Segment,
    /// The oldest segment that will be needed once all that is appended is durable.
    pub tail: Segment,
    pub newest: Segment,
    busy: bool,
    growth_failed: Option<Tick>,
    full: bool,
    /// What stalled calls are waiting for. They ask again after each job.
    demand: u64,
    squeezing: bool,
}

/// How much of the log is in use at this moment.
#[derive(Clone, Copy)]
pub struct Fill {
    pub head: Address,
    pub live_bytes: u64,
}

#[derive(Clone, Copy)]
pub enum Chore {
    Add(Segment),
    Reuse { old: Segment, new: Segment },
    Remove(Segment),
}

pub enum ChoreOutcome {
    Done(Chore),
    NoRoom(StoreError),
}

impl Space {
    pub fn new(segment_bytes: u64, first: Segment, tail: Segment, newest: Segment) -> Self {
        let (busy, full, squeezing) = (false, false, false);
        Self {
            segment_bytes,
            first,
            durable_tail: tail,
            tail,
            newest,
            busy,
            growth_failed: None,
            full,
            demand: 0,
            squeezing,
        }
    }

    pub fn disk_bytes(&self) -> u64 {
        (self.newest + 1 - self.first) * self.segment_bytes
    }

    pub fn room(&mut self, need: Need, fill: Fill, now: Tick) -> Room {
        // Compacting a whole log for a sliver of room is for those who cannot do without it.
        let (required, garbage_worth_moving, last_resort) = match need {
            Need::Log(bytes) => (self.put_floor(fill) + bytes + bytes / 8, fill.live_bytes / 8, Room::Full),
            Need::Reserved | Need::Memory => (self.drain_floor(fill), 0, Room::Ready),
        };
        if self.free(fill) >= required {
            return Room::Ready;
        }
        self.growth_failed.take_if(|failed| now - *failed >= GROWTH_RETRY);
        if self.growth_failed.is_none() || self.first < self.tail {
            self.demand = self.demand.max(required);
        } else if self.garbage(fill) >= garbage_worth_moving.max(self.segment_bytes) {
            self.squeezing = true;
        } else {
            return last_resort;
        }
        Room::Later
    }

    pub fn wants_compaction(&self, fill: Fill) -> bool {
        self.squeezing
            || self.garbage(fill) > fill.live_bytes / 4 * 3 + FREE_GARBAGE_SEGMENTS * self.segment_bytes
    }

    pub fn forget_demands(&mut self) {
        (self.demand, self.squeezing) = (0, false);
    }

    /// One at a time and oldest first, so that the files never have a gap.
    pub fn next_chore(&mut self, fill: Fill, index: &mut Index) -> Option<Chore> {
        if self.busy {
            return None;
        }
        let wanted = self.demand.max(self.put_floor(fill) + self.segment_bytes / 4 * 3);
        let chore = if self.first < self.durable_tail && index.try_retire(self.first) {
            if self.free(fill) > wanted + MAX_SURPLUS_SEGMENTS * self.segment_bytes {
                Chore::Remove(self.first)
            } else {
                Chore::Reuse { old: self.first, new: self.newest + 1 }
            }
        } else if self.free(fill) < wanted && self.growth_failed.is_none() {
            Chore::Add(self.newest + 1)
        } else {
            return None;
        };
        self.busy = true;
        Some(chore)
    }

    /// Returns what an operator should hear.
    pub fn complete(&mut self, outcome: ChoreOutcome, now: Tick) -> Option<String> {
        self.busy = false;
        match outcome {
            ChoreOutcome::Done(Chore::Add(new)) => {
                self.newest = new;
                return std::mem::take(&mut self.full).then(|| "The log can grow again.".into());
            }
            ChoreOutcome::Done(Chore::Reuse { old, new }) => (self.first, self.newest) = (old + 1, new),
            ChoreOutcome::Done(Chore::Remove(old)) => self.first = old + 1,
            ChoreOutcome::NoRoom(error) => {
                self.growth_failed = Some(now);
                let news = !std::mem::replace(&mut self.full, true);
                return news.then(|| format!("The log cannot grow, so puts may fail with 2102: {error}."));
            }
        }
        None
    }

    fn free(&self, fill: Fill) -> u64 {
        ((self.newest + 1) * self.segment_bytes).saturating_sub(fill.head)
    }

    /// The share of the live bytes pays for their removal records, and for padding when they move.
    fn drain_floor(&self, fill: Fill) -> u64 {
        self.segment_bytes / 4 * 5 + fill.live_bytes / 16
    }

    fn put_floor(&self, fill: Fill) -> u64 {
        self.drain_floor(fill) + self.segment_bytes
    }

    /// Less the padding that even a freshly compacted log has.
    fn garbage(&self, fill: Fill) -> u64 {
        (fill.head - self.tail * self.segment_bytes).saturating_sub(fill.live_bytes + fill.live_bytes / 32)
    }
}

impl Chore {
    pub fn run(self, files: &Files) -> Result<ChoreOutcome, StoreError> {
        match self {
            Self::Add(new) => match files.prepare_new() {
                Ok(()) => files.add(new, None)?,
                Err(error) => return Ok(ChoreOutcome::NoRoom(error)),
            },
            Self::Reuse { old, new } => files.add(new, Some(old))?,
            Self::Remove(old) => files.remove(old)?,
        }
        Ok(ChoreOutcome::Done(self))
    }
}
