//! The head of the log: gathers entries into batches, and writes one batch at a time.

use std::collections::VecDeque;

use super::batch::{Batch, Entry, Header, Piece};
use super::files::{Address, Files, Segment};
use super::index::Extent;
use crate::engine::{Position, Record, Tick};
use crate::store::StoreError;
use crate::store::disk::{Block, Writer};

/// How long a prompt record waits for a commit to carry it.
const PROMPT_DELAY: Tick = 2_000;
/// How long the log is quiet before an empty batch vouches for the last real one.
const SEAL_DELAY: Tick = 100_000;

/// The segments to name in a header: the oldest needed, and the newest that exists.
pub type Bounds = (Segment, Segment);

pub struct Head {
    open: Batch,
    closed: VecDeque<Batch>,
    /// Away while a write is in flight.
    pen: Option<Pen>,
    encoded: Vec<u8>,
    durable: Address,
    sync_wanted: Address,
    prompt_wanted: bool,
    /// When the open batch is written even though nobody waits for it.
    deadline: Option<Tick>,
    sealed: bool,
    pub syncs: u64,
}

/// What it takes to write, kept from one write to the next.
#[derive(Default)]
pub struct Pen {
    file: Option<(Segment, Box<dyn Writer>)>,
    buffer: Vec<Block>,
}

pub struct Write {
    pen: Pen,
    batch: Batch,
}

pub struct Written {
    pen: Pen,
    pub header: Header,
}

impl Head {
    pub fn new(address: Address, durable: Address) -> Self {
        Self {
            open: Batch::new(address, durable),
            closed: VecDeque::new(),
            pen: Some(Pen::default()),
            encoded: Vec::new(),
            durable,
            sync_wanted: 0,
            prompt_wanted: false,
            deadline: None,
            sealed: false,
            syncs: 0,
        }
    }

    pub fn push(
        &mut self,
        files: &Files,
        bounds: Bounds,
        entry: &Entry<&Record>,
        piece: Option<Piece>,
    ) -> Extent {
        self.encoded.clear();
        postcard::to_io(entry, &mut self.encoded)
            .expect("records always serialize, and a Vec takes any write");
        let bytes = self.encoded.len() + entry.piece_length as usize;
        if !self.open.has_room(files, bytes) && !self.open.is_empty() {
            self.close_open(bounds);
        }
        if !self.open.has_room(files, bytes) {
            let next_segment = files.start(files.segment(self.open.address()) + 1);
            self.open = Batch::new(next_segment, self.open.header.durable.get());
        }
        assert!(self.open.has_room(files, bytes), "pieces and records are far smaller than a segment");
        let address = self.open.push(&self.encoded, piece);
        Extent { address, piece_length: entry.piece_length, entry_length: self.encoded.len() as u32 }
    }

    /// Everything pushed so far is durable once this is.
    pub fn position(&self) -> Position {
        Position(self.open.address() + 1)
    }

    pub fn open_address(&self) -> Address {
        self.open.address()
    }

    pub fn end(&self) -> Address {
        self.open.header.end()
    }

    pub fn durable(&self) -> Address {
        self.durable
    }

    /// Bytes that wait in memory for the disk.
    pub fn backlog(&self) -> u64 {
        self.end() - self.durable
    }

    pub fn sync(&mut self, position: Position) {
        self.sync_wanted = self.sync_wanted.max(position.0);
    }

    pub fn write_promptly(&mut self) {
        self.prompt_wanted = true;
    }

    pub fn deadline(&self) -> Option<Tick> {
        self.deadline.filter(|_| self.pen.is_some() && self.closed.is_empty())
    }

    pub fn is_idle(&self) -> bool {
        self.pen.is_some() && self.closed.is_empty()
    }

    pub fn is_sealed(&self) -> bool {
        self.is_idle() && self.open.is_empty() && self.sealed
    }

    /// Whatever has gathered while the last write was in flight goes together: the group commit.
    pub fn next_write(&mut self, files: &Files, bounds: Bounds, now: Tick) -> Option<Write> {
        if std::mem::take(&mut self.prompt_wanted) {
            self.write_by(now + PROMPT_DELAY);
        }
        let due = self.sync_wanted > self.open.address() || self.deadline.is_some_and(|at| at <= now);
        if due && self.is_idle() {
            self.close_open(bounds);
        }
        self.pen.as_ref()?;
        let batch = self.closed.pop_front_if(|batch| files.segment(batch.address()) <= bounds.1)?;
        Some(Write { pen: self.pen.take()?, batch })
    }

    pub fn complete(&mut self, written: Written, now: Tick) {
        self.pen = Some(written.pen);
        self.durable = written.header.end();
        self.syncs += 1;
        self.sealed = written.header.entries_length == 0;
        if !self.sealed {
            self.write_by(now + SEAL_DELAY);
        }
    }

    fn write_by(&mut self, deadline: Tick) {
        self.deadline = Some(self.deadline.map_or(deadline, |earlier| earlier.min(deadline)));
    }

    fn close_open(&mut self, (oldest, newest): Bounds) {
        self.open.close(oldest, newest);
        let next = Batch::new(self.end(), self.end());
        self.closed.push_back(std::mem::replace(&mut self.open, next));
        self.deadline = None;
    }
}

impl Write {
    pub fn run(self, files: &Files) -> Result<Written, StoreError> {
        let Self { mut pen, batch } = self;
        let segment = files.segment(batch.address());
        let file = match pen.file.take() {
            Some((open, file)) if open == segment => file,
            _ => files.writer(segment)?,
        };
        file.write(files.offset(batch.address()), batch.assemble(files, &mut pen.buffer))
            .map_err(|error| files.failed("write", segment, error))?;
        pen.file = Some((segment, file));
        Ok(Written { pen, header: batch.header })
    }
}
