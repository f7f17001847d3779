//! A batch: what one durable write holds.
//!
//! ```text
//! | header | pieces of bodies | entries | zeros to the next block |
//! ```
//! Bodies come first so that each has its address as soon as it is appended. They stand apart
//! from the entries so that a restart can step over them.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zerocopy::little_endian::{U32, U64};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use super::files::{Address, Files, Segment};
use crate::engine::{Body, Serial};
use crate::mqi::structures::{Mqmd, Structure};
use crate::store::disk::{BLOCK_BYTES, Block};

pub const MAX_BATCH_BYTES: u64 = 1 << 20;
pub const HEADER_BYTES: u64 = size_of::<Header>() as u64;
const CHECKSUM_BYTES: usize = size_of::<u32>();

/// The second word of a checksum's context, after the batch's address.
#[derive(Clone, Copy)]
pub enum Section {
    Header,
    Bodies,
    Entries,
}

#[derive(Clone, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub struct Header {
    /// Of the rest of the header.
    checksum: U32,
    pub bodies_checksum: U32,
    pub entries_checksum: U32,
    pub bodies_length: U32,
    pub entries_length: U32,
    pub address: U64,
    /// The end of the batch before, which was durable when this one was begun.
    pub durable: U64,
    /// Segments before this one hold nothing that is needed.
    pub oldest: U64,
    /// Segments exist at least up to this one.
    pub newest: U64,
}

impl Header {
    /// The header at `address`, if these bytes are one that was written there.
    pub fn parse(files: &Files, address: Address, bytes: &[u8]) -> Option<Self> {
        let (header, _) = Self::read_from_prefix(bytes).ok()?;
        let sound = header.address == address
            && header.checksum == header.expected_checksum(files)
            && header.end() <= files.start(files.segment(address) + 1);
        sound.then_some(header)
    }

    pub fn bodies_address(&self) -> Address {
        self.address.get() + HEADER_BYTES
    }

    pub fn entries_address(&self) -> Address {
        self.bodies_address() + u64::from(self.bodies_length.get())
    }

    pub fn end(&self) -> Address {
        (self.entries_address() + u64::from(self.entries_length.get())).next_multiple_of(BLOCK_BYTES as u64)
    }

    pub fn checksum_of(&self, files: &Files, section: Section, bytes: &[u8]) -> U32 {
        files.checksum([self.address.get(), section as u64], bytes).into()
    }

    fn expected_checksum(&self, files: &Files) -> U32 {
        self.checksum_of(files, Section::Header, &self.as_bytes()[CHECKSUM_BYTES..])
    }
}

/// One of the things that a key keeps alive: the pieces of its body, the last with its record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Slot {
    pub key: Serial,
    pub piece: u32,
}

impl Slot {
    fn checksum(self, files: &Files, payload: &[u8]) -> [u8; CHECKSUM_BYTES] {
        files.checksum([self.key, self.piece.into()], payload).to_le_bytes()
    }

    /// What a stored piece holds, if it is sound.
    pub fn payload<'a>(self, files: &Files, stored: &'a [u8]) -> Option<&'a [u8]> {
        let (checksum, payload) = stored.split_first_chunk()?;
        (*checksum == self.checksum(files, payload)).then_some(payload)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Entry<R> {
    pub slot: Option<Slot>,
    /// The bytes that it owns among the batch's bodies, following those of the entry before.
    pub piece_length: u32,
    pub record: Option<R>,
}

/// Stored as a checksum and a payload. A body's payloads add up to its MQMD and then its data.
pub enum Piece {
    Fresh {
        slot: Slot,
        body: Arc<Body>,
        data: Range<usize>,
    },
    /// Moved with the checksum that it had, so that compaction never makes damage look sound.
    Copied(Vec<u8>),
}

impl Piece {
    pub fn length(&self) -> usize {
        match self {
            Self::Fresh { slot, data, .. } => {
                CHECKSUM_BYTES + usize::from(slot.piece == 0) * size_of::<Mqmd>() + data.len()
            }
            Self::Copied(bytes) => bytes.len(),
        }
    }

    fn write(&self, files: &Files, to: &mut [u8]) {
        match self {
            Self::Fresh { slot, body, data } => {
                let (checksum, payload) = to.split_at_mut(CHECKSUM_BYTES);
                let (descriptor, rest) = payload.split_at_mut(payload.len() - data.len());
                if slot.piece == 0 {
                    descriptor.copy_from_slice(little_endian(body.descriptor).as_bytes());
                }
                rest.copy_from_slice(&body.data[data.clone()]);
                checksum.copy_from_slice(&slot.checksum(files, payload));
            }
            Self::Copied(bytes) => to.copy_from_slice(bytes),
        }
    }
}

/// Converts between this machine's byte order and the stored one, either way.
pub fn little_endian(mut descriptor: Mqmd) -> Mqmd {
    if cfg!(target_endian = "big") {
        descriptor.swap_integers();
    }
    descriptor
}

/// A batch being gathered. Copying and checksums wait for [`Self::assemble`], off the engine's lock.
pub struct Batch {
    pub header: Header,
    pieces: Vec<Piece>,
    entries: Vec<u8>,
}

impl Batch {
    pub fn new(address: Address, durable: Address) -> Self {
        let header = Header { address: address.into(), durable: durable.into(), ..Header::new_zeroed() };
        Self { header, pieces: Vec::new(), entries: Vec::new() }
    }

    pub fn address(&self) -> Address {
        self.header.address.get()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn has_room(&self, files: &Files, bytes: usize) -> bool {
        let used = self.header.entries_address() - self.address() + self.entries.len() as u64;
        used + bytes as u64 <= MAX_BATCH_BYTES.min(files.segment_bytes - files.offset(self.address()))
    }

    /// Adds an encoded entry, and returns the address of its piece.
    pub fn push(&mut self, entry: &[u8], piece: Option<Piece>) -> Address {
        let address = self.header.entries_address();
        self.entries.extend_from_slice(entry);
        self.header.entries_length += entry.len() as u32;
        self.header.bodies_length += piece.as_ref().map_or(0, Piece::length) as u32;
        self.pieces.extend(piece);
        address
    }

    pub fn close(&mut self, oldest: Segment, newest: Segment) {
        (self.header.oldest, self.header.newest) = (oldest.into(), newest.into());
    }

    pub fn assemble<'a>(&self, files: &Files, buffer: &'a mut Vec<Block>) -> &'a [Block] {
        let mut header = self.header.clone();
        let block_count = (header.end() - self.address()) as usize / BLOCK_BYTES;
        buffer.resize_with(block_count.max(buffer.len()), Block::new_zeroed);
        let blocks = &mut buffer[..block_count];
        let (header_bytes, rest) = blocks.as_mut_bytes().split_at_mut(size_of::<Header>());
        let (bodies, rest) = rest.split_at_mut(header.bodies_length.get() as usize);
        let (entries, padding) = rest.split_at_mut(self.entries.len());

        let mut written = 0;
        for piece in &self.pieces {
            piece.write(files, &mut bodies[written..][..piece.length()]);
            written += piece.length();
        }
        entries.copy_from_slice(&self.entries);
        padding.fill(0);
        header.bodies_checksum = header.checksum_of(files, Section::Bodies, bodies);
        header.entries_checksum = header.checksum_of(files, Section::Entries, entries);
        header.checksum = header.expected_checksum(files);
        header_bytes.copy_from_slice(header.as_bytes());
        blocks
    }
}
