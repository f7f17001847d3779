//! The log in files. `docs/storage.md` gives the format, and why each crash is safe.

mod batch;
mod files;
mod index;
mod reading;
mod replay;
mod scan;
mod space;
mod writer;

use std::sync::Arc;

use super::Urgency::{self, Background, Urgent};
use super::disk::Disk;
use super::job::Outcomes;
use super::{Job, Progress, Replayer, Store, StoreError, Usage};
use crate::engine::{Body, Need, Position, Record, Room, Serial, Tick};
use batch::{Entry, MAX_BATCH_BYTES, Piece, Slot};
use files::{Address, Files};
use index::Index;
use reading::{Load, Pieces, Survey};
use space::{ChoreOutcome, Fill, MIN_SEGMENTS, Space};
use writer::{Head, Written};

/// Puts wait when this much is ahead of the disk.
const MAX_BACKLOG_BYTES: u64 = 16 << 20;
/// What a message costs beyond its data, generously.
const MESSAGE_OVERHEAD_BYTES: u64 = 512;
const MAX_LOADS_IN_FLIGHT: u32 = 2;

pub struct FileStore {
    files: Arc<Files>,
    head: Head,
    index: Index,
    space: Space,
    wanted_bodies: Vec<Serial>,
    loads_in_flight: u32,
    /// Compaction has dealt with everything before this.
    compacted: Address,
    surveying: bool,
    closing: bool,
    outcomes: Outcomes<Result<Outcome, StoreError>>,
}

enum Outcome {
    Written(Written),
    Chore(ChoreOutcome),
    Loaded(Vec<(Serial, Result<Body, StoreError>)>),
    Surveyed(Survey),
}

impl FileStore {
    /// Makes a log that holds `records`. `segment_bytes` is a whole number of blocks.
    pub fn create(
        disk: Arc<dyn Disk>,
        segment_bytes: u64,
        salt: u64,
        records: &[Record],
    ) -> Result<(), StoreError> {
        let files = Files::create(disk, segment_bytes, salt)?;
        for segment in 1..=MIN_SEGMENTS {
            files.prepare_new()?;
            files.add(segment, None)?;
        }
        let (head, space) = (Head::new(files.start(1), 0), Space::new(segment_bytes, 1, 1, MIN_SEGMENTS));
        let mut store = Self::new(files, head, Index::new(segment_bytes), space);
        records.iter().for_each(|record| _ = store.append(record, None));
        store.write_now()?;
        store.write_now()
    }

    /// Replays the log. Also returns its highest key, which no record may mention.
    pub fn open(disk: Arc<dyn Disk>, replayer: &mut Replayer) -> Result<(Self, Serial), StoreError> {
        let files = Files::open(disk)?;
        let log = replay::replay(&files, replayer)?;
        let head = Head::new(log.head, log.last.end());
        let space = Space::new(files.segment_bytes, log.first, log.last.oldest.get(), log.newest);
        let mut store = Self::new(files, head, log.index, space);
        // An empty batch fits anywhere, so this is sure to overwrite the header of a torn one.
        store.write_now()?;
        Ok((store, log.highest_key))
    }

    fn new(files: Files, head: Head, index: Index, space: Space) -> Self {
        Self {
            files: Arc::new(files),
            head,
            index,
            space,
            wanted_bodies: Vec::new(),
            loads_in_flight: 0,
            compacted: 0,
            surveying: false,
            closing: false,
            outcomes: Outcomes::new(),
        }
    }

    fn write_now(&mut self) -> Result<(), StoreError> {
        self.head.sync(self.head.position());
        while let Some(write) = self.head.next_write(&self.files, self.bounds(), 0) {
            self.head.complete(write.run(&self.files)?, 0);
        }
        Ok(())
    }

    fn bounds(&self) -> writer::Bounds {
        (self.space.tail, self.space.newest)
    }

    fn fill(&self) -> Fill {
        Fill { head: self.head.end(), live_bytes: self.index.live_bytes() }
    }

    fn push(&mut self, slot: Option<Slot>, piece: Option<Piece>, record: Option<&Record>) {
        let piece_length = piece.as_ref().map_or(0, Piece::length) as u32;
        let extent = self.head.push(&self.files, self.bounds(), &Entry { slot, piece_length, record }, piece);
        if let Some(slot) = slot {
            self.index.insert(slot, extent);
        }
    }

    fn job(
        &self,
        urgency: Urgency,
        work: impl FnOnce(&Files) -> Result<Outcome, StoreError> + Send + 'static,
    ) -> Job {
        let files = self.files.clone();
        self.outcomes.job(urgency, move || work(&files))
    }

    /// Segments go oldest first, which is why a removal outlives every copy of what it removed.
    fn advance_tail(&mut self) {
        while self.files.start(self.space.tail + 1) <= self.head.open_address()
            && !self.index.holds_live(self.space.tail)
        {
            self.space.tail += 1;
            self.head.write_promptly();
        }
    }

    fn next_load(&mut self) -> Option<Job> {
        if self.wanted_bodies.is_empty() || self.loads_in_flight == MAX_LOADS_IN_FLIGHT {
            return None;
        }
        let located = self.wanted_bodies.iter().map(|&key| (key, self.index.pieces(key).collect::<Pieces>()));
        let wanted: Vec<_> = located.filter(|(_, pieces)| !pieces.is_empty()).collect();
        let addresses = || wanted.iter().flat_map(|(_, pieces)| pieces).map(|(_, extent)| extent.address);
        if let Some(unwritten) = addresses().max().filter(|last| *last >= self.head.durable()) {
            self.head.sync(Position(unwritten));
            return None;
        }
        let pins = addresses().map(|address| self.index.pin(self.files.segment(address))).collect();
        self.wanted_bodies.clear();
        self.loads_in_flight += 1;
        Some(self.job(Urgent, |files| Ok(Outcome::Loaded(Load { wanted, pins }.run(files)))))
    }

    fn next_survey(&mut self) -> Option<Job> {
        if self.surveying || !self.space.wants_compaction(self.fill()) {
            return None;
        }
        let tail_is_written = self.files.start(self.space.tail + 1) <= self.head.durable();
        if !tail_is_written || self.head.backlog() > 2 * MAX_BATCH_BYTES {
            self.head.write_promptly();
            return None;
        }
        let start = self.compacted.max(self.files.start(self.space.tail));
        let pin = self.index.pin(self.space.tail);
        self.surveying = true;
        Some(self.job(Background, move |files| {
            let _pin = pin;
            reading::survey(files, start).map(Outcome::Surveyed)
        }))
    }

    fn copy_forward(&mut self, survey: Survey, restate: &dyn Fn(&Record) -> Record) {
        for (entry, extent, piece) in survey.candidates {
            if entry.slot.is_some_and(|slot| self.index.get(slot) == Some(extent)) {
                self.push(
                    entry.slot,
                    Some(Piece::Copied(piece)),
                    entry.record.as_ref().map(restate).as_ref(),
                );
            }
        }
        (self.compacted, self.surveying) = (survey.end, false);
    }
}

impl Store for FileStore {
    fn append(&mut self, record: &Record, body: Option<&Arc<Body>>) -> Position {
        match (record.key(), body) {
            (Some(key), Some(body)) => {
                // Small pieces bound the work of one compaction step, and the waste at a segment's end.
                let piece_bytes = (self.files.segment_bytes as usize / 128).min(64 << 10);
                let count = body.data.len().div_ceil(piece_bytes).max(1);
                for number in 0..count {
                    let slot = Slot { key, piece: number as u32 };
                    let data = number * piece_bytes..body.data.len().min((number + 1) * piece_bytes);
                    let piece = Piece::Fresh { slot, body: body.clone(), data };
                    self.push(Some(slot), Some(piece), (number + 1 == count).then_some(record));
                }
            }
            (key, _) => self.push(key.map(|key| Slot { key, piece: 0 }), None, Some(record)),
        }
        if record.is_prompt() {
            self.head.write_promptly();
        }
        self.head.position()
    }

    fn release(&mut self, key: Serial) {
        self.index.release(key);
    }

    fn room(&mut self, need: Need, now: Tick) -> Room {
        match need {
            Need::Log(_) if self.head.backlog() > MAX_BACKLOG_BYTES => Room::Later,
            Need::Log(bytes) => self.space.room(Need::Log(bytes + MESSAGE_OVERHEAD_BYTES), self.fill(), now),
            Need::Reserved | Need::Memory => self.space.room(need, self.fill(), now),
        }
    }

    fn sync(&mut self, position: Position) {
        self.head.sync(position);
    }

    fn load(&mut self, key: Serial) {
        self.wanted_bodies.push(key);
    }

    fn schedule(&mut self, now: Tick, jobs: &mut Vec<Job>) {
        if !self.closing {
            self.advance_tail();
            jobs.extend(self.next_survey());
        }
        jobs.extend(self.next_load());
        if let Some(write) = self.head.next_write(&self.files, self.bounds(), now) {
            jobs.push(self.job(Urgent, |files| write.run(files).map(Outcome::Written)));
        }
        if let Some(chore) = self.space.next_chore(self.fill(), &mut self.index) {
            jobs.push(self.job(Background, move |files| chore.run(files).map(Outcome::Chore)));
        }
    }

    fn next_deadline(&self) -> Option<Tick> {
        self.head.deadline()
    }

    fn collect(&mut self, now: Tick, restate: &dyn Fn(&Record) -> Record) -> Result<Progress, StoreError> {
        let mut progress = Progress::default();
        self.space.forget_demands();
        while let Some(outcome) = self.outcomes.next() {
            match outcome? {
                Outcome::Written(written) => {
                    self.space.durable_tail = written.header.oldest.get();
                    self.head.complete(written, now);
                }
                Outcome::Chore(outcome) => progress.notices.extend(self.space.complete(outcome, now)),
                Outcome::Loaded(bodies) => {
                    self.loads_in_flight -= 1;
                    progress.loaded.extend(bodies);
                }
                Outcome::Surveyed(survey) => self.copy_forward(survey, restate),
            }
        }
        Ok(Progress { durable: Position(self.head.durable()), ..progress })
    }

    fn close(&mut self) -> bool {
        self.closing = true;
        if self.head.is_idle() && !self.head.is_sealed() {
            self.head.sync(self.head.position());
        }
        self.head.is_sealed()
    }

    fn usage(&self) -> Usage {
        Usage {
            disk_bytes: self.space.disk_bytes(),
            live_bytes: self.index.live_bytes(),
            syncs: self.head.syncs,
        }
    }
}
