//! The two jobs that read a running log: loading bodies, and surveying for compaction.

use zerocopy::FromBytes;

use super::batch::{Entry, MAX_BATCH_BYTES, Slot, little_endian};
use super::files::{Address, Files};
use super::index::{Extent, Pin};
use super::scan::Scanner;
use crate::engine::{Body, Record, Serial};
use crate::mqi::structures::Mqmd;
use crate::store::StoreError;

pub type Pieces = Vec<(Slot, Extent)>;

pub struct Load {
    pub wanted: Vec<(Serial, Pieces)>,
    pub pins: Vec<Pin>,
}

impl Load {
    pub fn run(self, files: &Files) -> Vec<(Serial, Result<Body, StoreError>)> {
        let mut scanner = Scanner::new(files, self.read_ahead());
        let loaded = self.wanted.iter().map(|(key, pieces)| (*key, read_body(files, &mut scanner, pieces)));
        let loaded = loaded.collect();
        drop(self.pins);
        loaded
    }

    /// Bodies that lie close together are read at a stroke, scattered ones each alone.
    fn read_ahead(&self) -> u64 {
        let extents = || self.wanted.iter().flat_map(|(_, pieces)| pieces).map(|(_, extent)| extent);
        let addresses = || extents().map(|extent| extent.address);
        let span = addresses().max().unwrap_or(0) - addresses().min().unwrap_or(0);
        let worth_reading = extents().map(|extent| u64::from(extent.piece_length) + (16 << 10)).sum();
        if span <= worth_reading { span.min(MAX_BATCH_BYTES) } else { 0 }
    }
}

fn read_body(files: &Files, scanner: &mut Scanner, pieces: &Pieces) -> Result<Body, StoreError> {
    let mut descriptor = None;
    let mut data = Vec::with_capacity(pieces.iter().map(|(_, extent)| extent.piece_length as usize).sum());
    for (number, (slot, extent)) in (0..).zip(pieces) {
        let damaged = || files.damaged(extent.address, "a message fails its checksum");
        let stored = scanner.bytes(extent.address, extent.piece_length.into())?;
        let mut payload = slot.payload(files, stored).filter(|_| slot.piece == number).ok_or_else(damaged)?;
        if number == 0 {
            let (first, rest) = Mqmd::read_from_prefix(payload).map_err(|_| damaged())?;
            (descriptor, payload) = (Some(little_endian(first)), rest);
        }
        data.extend_from_slice(payload);
    }
    Ok(Body { descriptor: descriptor.expect("a key is loaded only if it has pieces"), data })
}

/// The keyed entries in a stretch of the oldest segment. Some may be dead.
pub struct Survey {
    pub candidates: Vec<(Entry<Record>, Extent, Vec<u8>)>,
    pub end: Address,
}

/// Starts at a batch, which must exist: the segment still holds something live.
pub fn survey(files: &Files, start: Address) -> Result<Survey, StoreError> {
    let mut scanner = Scanner::new(files, MAX_BATCH_BYTES);
    let mut survey = Survey { candidates: Vec::new(), end: start };
    let limit = (start + MAX_BATCH_BYTES).min(files.start(files.segment(start) + 1));
    let damaged = |address| files.damaged(address, "a batch that was durable fails its checksum");
    while survey.end < limit {
        let Some(header) = scanner.header(survey.end)? else { break };
        for (entry, extent) in scanner.entries(&header)?.ok_or_else(|| damaged(survey.end))? {
            if entry.slot.is_some() {
                let piece = scanner.bytes(extent.address, extent.piece_length.into())?.to_vec();
                survey.candidates.push((entry, extent, piece));
            }
        }
        survey.end = header.end();
    }
    if survey.end == start { Err(damaged(start)) } else { Ok(survey) }
}
