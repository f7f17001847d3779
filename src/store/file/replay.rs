//! Finding the end of the log, and telling a torn write from damage.
//!
//! One batch is written at a time, so only the last can be torn. A bad batch with a sound header
//! anywhere behind it had been durable, and is damaged.

use std::collections::BTreeSet;
use std::ops::Range;

use super::batch::{Header, MAX_BATCH_BYTES};
use super::files::{Address, Files, Segment};
use super::index::Index;
use super::scan::Scanner;
use crate::engine::Serial;
use crate::store::disk::BLOCK_BYTES;
use crate::store::{Replayer, StoreError};

pub struct Replayed {
    pub index: Index,
    pub first: Segment,
    pub newest: Segment,
    /// The last sound batch.
    pub last: Header,
    /// Where the next batch goes: over the torn one, if there is one.
    pub head: Address,
    pub highest_key: Serial,
}

pub fn replay(files: &Files, replayer: &mut Replayer) -> Result<Replayed, StoreError> {
    let (first, newest) = files.range()?;
    let mut scanner = Scanner::new(files, 16 << 10);
    let mut index = Index::new(files.segment_bytes);
    let mut highest_key = 0;
    // A crash can leave the first pieces of a body without the record that follows them.
    let mut without_record = BTreeSet::new();
    let mut head = files.start(first);
    let mut last = None;
    let mut next = scanner.header(head)?;

    while let Some(header) = next {
        head = header.address.get();
        let entries = scanner.entries(&header)?;
        next = following(files, &mut scanner, &header, newest)?;
        if next.is_none() {
            // What a killed process wrote may be only in the page cache.
            files.sync(files.segment(head))?;
        }
        let Some(entries) = entries else { break };
        if next.is_none() && !scanner.bodies_are_sound(&header)? {
            break;
        }
        for (entry, extent) in entries {
            if let Some(slot) = entry.slot {
                highest_key = highest_key.max(slot.key);
                if entry.record.is_some() {
                    without_record.remove(&slot.key);
                } else if index.pieces(slot.key).next().is_none() {
                    without_record.insert(slot.key);
                }
                index.insert(slot, extent);
            }
            if let Some(record) = entry.record {
                replayer(record, &mut |key| index.release(key));
            }
        }
        head = header.end();
        last = Some(header);
    }

    let damaged = || files.damaged(head, "a batch that had been made durable fails its checksum");
    let last = last.ok_or_else(damaged)?;
    if last.oldest.get() < first {
        return Err(files.missing(first - 1));
    }
    if last.newest.get() > newest {
        return Err(files.missing(newest + 1));
    }
    if let Some(later) = batch_after(files, head, newest)? {
        let skipped = files.segment(later.durable.get().saturating_sub(1)) > files.segment(head);
        let lost = if skipped && near_segment_end(files, head) { files.segment(head) + 1 } else { 0 };
        return Err(files.damaged(head.max(files.start(lost)), "a batch that was durable fails its checksum"));
    }
    without_record.into_iter().for_each(|key| index.release(key));
    Ok(Replayed { index, first, newest, last, head, highest_key })
}

/// A batch follows the one before at once or, if it did not fit there, starts the next segment.
fn following(
    files: &Files,
    scanner: &mut Scanner,
    header: &Header,
    newest: Segment,
) -> Result<Option<Header>, StoreError> {
    let next_segment = files.start(files.segment(header.address.get()) + 1);
    for address in [header.end(), next_segment] {
        if files.segment(address) <= newest
            && let Some(next) = scanner.header(address)?.filter(|next| next.durable == header.end())
        {
            return Ok(Some(next));
        }
    }
    Ok(None)
}

/// Searches all that the writer could have reached next, and the start of every later segment.
fn batch_after(files: &Files, head: Address, newest: Segment) -> Result<Option<Header>, StoreError> {
    let searched = files.segment(head) + u64::from(near_segment_end(files, head));
    let block = BLOCK_BYTES as u64;
    let thoroughly = head + block..files.start(searched.min(newest) + 1);
    if let Some(header) = first_header(Scanner::new(files, 256 << 10), thoroughly, block)? {
        return Ok(Some(header));
    }
    first_header(
        Scanner::new(files, 0),
        files.start(searched + 1)..files.start(newest + 1),
        files.segment_bytes,
    )
}

fn first_header(
    mut scanner: Scanner,
    within: Range<Address>,
    step: u64,
) -> Result<Option<Header>, StoreError> {
    within.step_by(step as usize).find_map(|address| scanner.header(address).transpose()).transpose()
}

fn near_segment_end(files: &Files, address: Address) -> bool {
    files.segment_bytes - files.offset(address) <= MAX_BATCH_BYTES
}
