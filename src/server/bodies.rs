//! The bodies that are in memory. The rest are in the log or, if not persistent, spilled.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use crate::engine::{Body, Message, Serial};
use crate::mqi::Failure;
use crate::store::spill::Spill;

/// How far one load reads ahead of the message that is wanted.
const READ_AHEAD_BYTES: usize = 1 << 20;
const MAX_LOADED_BYTES: usize = 16 * READ_AHEAD_BYTES;

pub struct Bodies {
    /// The newest bodies, so that a backlog on one queue does not slow the traffic on others.
    recent: BTreeMap<Serial, (Arc<Body>, Kind)>,
    recent_bytes: usize,
    max_recent_bytes: usize,
    loaded: BTreeMap<Serial, Arc<Body>>,
    loaded_bytes: usize,
    /// Oldest first. Some have been forgotten since.
    load_order: VecDeque<Serial>,
    /// With the length that each should have.
    loading: BTreeMap<Serial, u32>,
    /// Loads that failed in this round. The next get tries again, in case the fault has passed.
    unreadable: BTreeMap<Serial, Failure>,
    reported: BTreeSet<Serial>,
    pub spill: Spill,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Logged,
    OnlyCopy,
}

impl Bodies {
    pub fn new(max_recent_bytes: usize, spill: Spill) -> Self {
        Self {
            recent: BTreeMap::new(),
            recent_bytes: 0,
            max_recent_bytes,
            loaded: BTreeMap::new(),
            loaded_bytes: 0,
            load_order: VecDeque::new(),
            loading: BTreeMap::new(),
            unreadable: BTreeMap::new(),
            reported: BTreeSet::new(),
            spill,
        }
    }

    pub fn keep(&mut self, message: &Message, body: Arc<Body>) {
        self.recent_bytes += footprint(body.data.len());
        while self.recent_bytes > self.max_recent_bytes
            && let Some((serial, (oldest, kind))) = self.recent.pop_first()
        {
            self.recent_bytes -= footprint(oldest.data.len());
            if kind == Kind::OnlyCopy {
                self.spill.insert(serial, oldest);
            }
        }
        let kind = if message.persistent { Kind::Logged } else { Kind::OnlyCopy };
        self.recent.insert(message.serial(), (body, kind));
    }

    pub fn forget(&mut self, serial: Serial) {
        if let Some((body, _)) = self.recent.remove(&serial) {
            self.recent_bytes -= footprint(body.data.len());
        } else {
            self.unload(serial);
            self.loading.remove(&serial);
            self.spill.remove(serial);
        }
    }

    pub fn get(&self, serial: Serial) -> Result<Option<&Arc<Body>>, Failure> {
        let recent = self.recent.get(&serial).map(|(body, _)| body);
        match recent.or_else(|| self.loaded.get(&serial)).or_else(|| self.spill.in_memory(serial)) {
            None => self.unreadable.get(&serial).map_or(Ok(None), |failure| Err(failure.clone())),
            body => Ok(body),
        }
    }

    /// Starts loading the first message and those near behind it. The log's go to `from_log`.
    pub fn load<'a>(
        &mut self,
        messages: impl Iterator<Item = &'a Message>,
        mut from_log: impl FnMut(Serial),
    ) {
        let mut bytes = 0;
        for (number, message) in messages.enumerate() {
            let serial = message.serial();
            bytes += footprint(message.length as usize);
            if self.loading.contains_key(&serial) || (number > 0 && bytes > READ_AHEAD_BYTES) {
                break;
            }
            if self.get(serial) == Ok(None) {
                self.loading.insert(serial, message.length);
                if message.persistent { from_log(serial) } else { self.spill.load(serial) }
            }
        }
    }

    /// Returns a failure the first time that this message has one.
    pub fn finish_load(&mut self, serial: Serial, body: Result<Body, String>) -> Option<&Failure> {
        let length = self.loading.remove(&serial)?;
        match body {
            Ok(body) if body.data.len() == length as usize => {
                self.loaded_bytes += footprint(body.data.len());
                self.loaded.insert(serial, Arc::new(body));
                self.load_order.push_back(serial);
                None
            }
            unusable => {
                let cause =
                    unusable.err().unwrap_or_else(|| "part of a message is missing from the log".into());
                self.unreadable
                    .insert(serial, Failure::new(crate::mqi::constants::MQRC_OBJECT_DAMAGED, cause));
                self.unreadable.get(&serial).filter(|_| self.reported.insert(serial))
            }
        }
    }

    /// Call only once the gets that wanted the latest loads have had them.
    pub fn trim_loaded(&mut self) {
        self.unreadable.clear();
        while self.loaded_bytes > MAX_LOADED_BYTES
            && let Some(serial) = self.load_order.pop_front()
        {
            self.unload(serial);
        }
        if self.load_order.len() > 2 * self.loaded.len() {
            self.load_order.retain(|serial| self.loaded.contains_key(serial));
        }
    }

    fn unload(&mut self, serial: Serial) {
        self.loaded_bytes -= self.loaded.remove(&serial).map_or(0, |body| footprint(body.data.len()));
    }
}

fn footprint(data_bytes: usize) -> usize {
    size_of::<Body>() + 64 + data_bytes
}
