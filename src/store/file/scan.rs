//! Reading batches back.

use super::batch::{Entry, HEADER_BYTES, Header, Section};
use super::files::{Address, Files, Segment};
use super::index::Extent;
use crate::engine::Record;
use crate::store::StoreError;
use crate::store::disk::Reader;

pub type Entries = Vec<(Entry<Record>, Extent)>;

/// Reads through a window, so that neighbours cost one system call between them.
pub struct Scanner<'a> {
    files: &'a Files,
    read_ahead: u64,
    open: Option<(Segment, Box<dyn Reader>)>,
    window: Vec<u8>,
    window_address: Address,
}

impl<'a> Scanner<'a> {
    pub fn new(files: &'a Files, read_ahead: u64) -> Self {
        Self { files, read_ahead, open: None, window: Vec::new(), window_address: 0 }
    }

    /// Bytes that lie within one segment.
    pub fn bytes(&mut self, address: Address, length: u64) -> Result<&[u8], StoreError> {
        if length == 0 {
            return Ok(&[]);
        }
        let window_end = self.window_address + self.window.len() as u64;
        if address < self.window_address || address + length > window_end {
            self.fill(address, length).inspect_err(|_| self.window.clear())?;
        }
        Ok(&self.window[(address - self.window_address) as usize..][..length as usize])
    }

    pub fn header(&mut self, address: Address) -> Result<Option<Header>, StoreError> {
        let files = self.files;
        Ok(Header::parse(files, address, self.bytes(address, HEADER_BYTES)?))
    }

    pub fn bodies_are_sound(&mut self, header: &Header) -> Result<bool, StoreError> {
        let files = self.files;
        let bytes = self.bytes(header.bodies_address(), header.bodies_length.get().into())?;
        Ok(header.checksum_of(files, Section::Bodies, bytes) == header.bodies_checksum)
    }

    /// `None` if they fail their checksum.
    pub fn entries(&mut self, header: &Header) -> Result<Option<Entries>, StoreError> {
        let files = self.files;
        let mut bytes = self.bytes(header.entries_address(), header.entries_length.get().into())?;
        if header.checksum_of(files, Section::Entries, bytes) != header.entries_checksum {
            return Ok(None);
        }
        let unreadable = || files.damaged(header.address.get(), "a record cannot be decoded");
        let mut entries = Vec::new();
        let mut address = header.bodies_address();
        while !bytes.is_empty() {
            let (entry, rest): (Entry<Record>, _) =
                postcard::take_from_bytes(bytes).map_err(|_| unreadable())?;
            let (piece_length, entry_length) = (entry.piece_length, (bytes.len() - rest.len()) as u32);
            entries.push((entry, Extent { address, piece_length, entry_length }));
            address += u64::from(piece_length);
            bytes = rest;
        }
        if address == header.entries_address() { Ok(Some(entries)) } else { Err(unreadable()) }
    }

    fn fill(&mut self, address: Address, length: u64) -> Result<(), StoreError> {
        let (segment, offset) = (self.files.segment(address), self.files.offset(address));
        let reader = match self.open.take() {
            Some((open, reader)) if open == segment => reader,
            _ => self.files.reader(segment)?,
        };
        self.window.resize((length + self.read_ahead).min(self.files.segment_bytes - offset) as usize, 0);
        self.window_address = address;
        reader.read(offset, &mut self.window).map_err(|error| self.files.failed("read", segment, error))?;
        self.open = Some((segment, reader));
        Ok(())
    }
}
