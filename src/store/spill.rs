//! Non-persistent bodies that do not fit in memory, in an unsynced file with no name.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::sync::Arc;

use zerocopy::{FromBytes, IntoBytes};

use super::Urgency::{Background, Urgent};
use super::job::Outcomes;
use super::{Job, Progress, StoreError};
use crate::engine::{Body, Room, Serial, Tick};
use crate::mqi::structures::Mqmd;
use crate::sys::above_stdio;

/// The file is given out, and taken back, in pages of this size.
const PAGE_BYTES: usize = 1 << 20;
/// Puts wait when this much is ahead of the file.
const MAX_WAITING_BYTES: usize = 8 * PAGE_BYTES;
/// How long a failed write is believed before it is tried again.
const RETRY: Tick = 100_000;

/// The pages of one write: many small bodies in one page, or one large body in several.
struct Run {
    file: Arc<File>,
    pages: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Span {
    offset: u32,
    length: u32,
    checksum: u32,
}

type Stored = (Arc<Run>, Span);

enum Outcome {
    Written(Arc<Run>, io::Result<Vec<(Serial, Span)>>),
    Read(Vec<(Serial, Arc<Run>, io::Result<Body>)>),
}

pub struct Spill {
    directory: PathBuf,
    /// Open only while some page is in use.
    file: Option<Arc<File>>,
    page_count: u64,
    free_pages: BTreeSet<u64>,
    /// Still readable from memory until they are written.
    waiting: BTreeMap<Serial, Arc<Body>>,
    waiting_bytes: usize,
    stored: BTreeMap<Serial, Stored>,
    wanted: Vec<Serial>,
    writing: bool,
    failed: Option<Tick>,
    outcomes: Outcomes<Outcome>,
}

impl Spill {
    pub fn new(directory: PathBuf) -> Self {
        Self {
            directory,
            file: None,
            page_count: 0,
            free_pages: BTreeSet::new(),
            waiting: BTreeMap::new(),
            waiting_bytes: 0,
            stored: BTreeMap::new(),
            wanted: Vec::new(),
            writing: false,
            failed: None,
            outcomes: Outcomes::new(),
        }
    }

    pub fn room(&mut self, now: Tick) -> Room {
        if self.waiting_bytes <= MAX_WAITING_BYTES {
            return Room::Ready;
        }
        self.failed.take_if(|failed| now - *failed >= RETRY);
        if self.failed.is_some() { Room::Full } else { Room::Later }
    }

    pub fn insert(&mut self, serial: Serial, body: Arc<Body>) {
        self.waiting_bytes += length(&body);
        self.waiting.insert(serial, body);
    }

    pub fn in_memory(&self, serial: Serial) -> Option<&Arc<Body>> {
        self.waiting.get(&serial)
    }

    pub fn load(&mut self, serial: Serial) {
        self.wanted.push(serial);
    }

    pub fn remove(&mut self, serial: Serial) {
        self.stop_waiting(serial);
        if let Some((run, _)) = self.stored.remove(&serial) {
            self.give_back(run);
        }
    }

    pub fn schedule(&mut self, now: Tick, jobs: &mut Vec<Job>) {
        if self.waiting_bytes >= PAGE_BYTES && !self.writing && self.failed.is_none() {
            match self.write_job() {
                Ok(job) => jobs.push(job),
                Err(_) => {
                    self.failed = Some(now);
                    // Those who wait for room hear the news when a job ends.
                    jobs.push(Job { urgency: Background, run: Box::new(|| {}) });
                }
            }
        }
        if !self.wanted.is_empty() {
            jobs.push(self.read_job());
        }
        if self.file.is_some() && self.free_pages.len() as u64 == self.page_count {
            let file = self.file.take();
            (self.page_count, self.free_pages) = (0, BTreeSet::new());
            jobs.push(Job { urgency: Background, run: Box::new(|| drop(file)) });
        }
    }

    pub fn collect(&mut self, now: Tick, progress: &mut Progress) {
        while let Some(outcome) = self.outcomes.next() {
            match outcome {
                Outcome::Written(run, result) => {
                    self.writing = false;
                    self.failed = result.is_err().then_some(now);
                    for (serial, span) in result.unwrap_or_default() {
                        if self.stop_waiting(serial) {
                            self.stored.insert(serial, (run.clone(), span));
                        }
                    }
                    self.give_back(run);
                }
                Outcome::Read(bodies) => {
                    for (serial, run, result) in bodies {
                        self.give_back(run);
                        progress.loaded.push((serial, result.map_err(|source| self.unreadable(source))));
                    }
                }
            }
        }
    }

    fn write_job(&mut self) -> io::Result<Job> {
        let file = match &self.file {
            Some(file) => file,
            None => self.file.insert(Arc::new(above_stdio(tempfile::tempfile_in(&self.directory)?)?)),
        };
        let (mut bodies, mut bytes) = (Vec::new(), 0);
        for (serial, body) in &self.waiting {
            if bytes > 0 && bytes + length(body) > PAGE_BYTES {
                break;
            }
            bytes += length(body);
            bodies.push((*serial, body.clone()));
        }
        let file = file.clone();
        let run = Arc::new(Run {
            file,
            pages: (0..bytes.div_ceil(PAGE_BYTES)).map(|_| self.take_page()).collect(),
        });
        self.writing = true;
        Ok(self.outcomes.job(Background, move || {
            let result = run.write(&bodies, bytes);
            Outcome::Written(run, result)
        }))
    }

    fn read_job(&mut self) -> Job {
        let locate = |serial| Some((serial, self.stored.get(&serial)?.clone()));
        let located: Vec<_> = self.wanted.drain(..).filter_map(locate).collect();
        let read = |(serial, (run, span)): (Serial, Stored)| {
            let result = run.read(span);
            (serial, run, result)
        };
        self.outcomes.job(Urgent, move || Outcome::Read(located.into_iter().map(read).collect()))
    }

    fn stop_waiting(&mut self, serial: Serial) -> bool {
        self.waiting.remove(&serial).map(|body| self.waiting_bytes -= length(&body)).is_some()
    }

    fn take_page(&mut self) -> u64 {
        self.free_pages.pop_first().unwrap_or_else(|| {
            self.page_count += 1;
            self.page_count - 1
        })
    }

    fn give_back(&mut self, run: Arc<Run>) {
        self.free_pages.extend(Arc::into_inner(run).into_iter().flat_map(|run| run.pages));
    }

    fn unreadable(&self, source: io::Error) -> StoreError {
        StoreError::Io {
            action: "read a spilled message in",
            file: self.directory.display().to_string(),
            source,
        }
    }
}

impl Run {
    fn write(&self, bodies: &[(Serial, Arc<Body>)], total_bytes: usize) -> io::Result<Vec<(Serial, Span)>> {
        let mut bytes = Vec::with_capacity(total_bytes);
        let mut spans = Vec::with_capacity(bodies.len());
        for (serial, body) in bodies {
            let offset = bytes.len();
            // The descriptor goes last, so that a reader can cut it off without moving the data.
            bytes.extend_from_slice(&body.data);
            bytes.extend_from_slice(body.descriptor.as_bytes());
            let checksum = crc32fast::hash(&bytes[offset..]);
            spans.push((*serial, Span { offset: offset as u32, length: length(body) as u32, checksum }));
        }
        for (page, part) in self.pages.iter().zip(bytes.chunks(PAGE_BYTES)) {
            self.file.write_all_at(part, page * PAGE_BYTES as u64)?;
        }
        Ok(spans)
    }

    fn read(&self, span: Span) -> io::Result<Body> {
        let mut data = vec![0; span.length as usize];
        for (page, part) in self.pages.iter().zip(data.chunks_mut(PAGE_BYTES)) {
            self.file.read_exact_at(part, page * PAGE_BYTES as u64 + u64::from(span.offset))?;
        }
        match Mqmd::read_from_suffix(&data) {
            Ok((rest, descriptor)) if crc32fast::hash(&data) == span.checksum => {
                data.truncate(rest.len());
                Ok(Body { descriptor, data })
            }
            _ => Err(io::Error::other("it fails its checksum")),
        }
    }
}

fn length(body: &Body) -> usize {
    size_of::<Mqmd>() + body.data.len()
}
