//! The log's directory: a control file, and numbered segments of equal size.

use std::io;
use std::sync::Arc;

use zerocopy::little_endian::{U32, U64};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use crate::store::StoreError;
use crate::store::disk::{BLOCK_BYTES, Block, Disk, Reader, Writer};

pub const FORMAT: u32 = 1;

const CONTROL: &str = "control";
/// A segment being filled with zeros. It gets a number only when it is whole.
const UNFINISHED: &str = "unfinished";
const MAGIC: [u8; 8] = *b"CARTEIRO";

/// A byte of the log: its segment's number times the segment size, plus its offset there.
pub type Address = u64;
pub type Segment = u64;

/// Written once. The magic and the format keep their places in every format.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Control {
    magic: [u8; 8],
    format: U32,
    segment_bytes: U64,
    salt: U64,
    checksum: U32,
}

impl Control {
    fn expected_checksum(&self) -> u32 {
        crc32fast::hash(&self.as_bytes()[..size_of::<Self>() - size_of::<U32>()])
    }
}

#[derive(Clone)]
pub struct Files {
    disk: Arc<dyn Disk>,
    pub segment_bytes: u64,
    /// Random and unknown to callers, so that no message body can pass for a batch.
    salt: u64,
}

impl Files {
    pub fn create(disk: Arc<dyn Disk>, segment_bytes: u64, salt: u64) -> Result<Self, StoreError> {
        let files = Self { disk, segment_bytes, salt };
        let (segment_bytes, salt) = (segment_bytes.into(), salt.into());
        let mut control =
            Control { magic: MAGIC, format: FORMAT.into(), segment_bytes, salt, checksum: 0.into() };
        control.checksum = control.expected_checksum().into();
        let mut block = Block::new_zeroed();
        block.as_mut_bytes()[..size_of::<Control>()].copy_from_slice(control.as_bytes());
        files.attempt("create", CONTROL, |disk| {
            disk.create(CONTROL, BLOCK_BYTES as u64)?;
            disk.writer(CONTROL)?.write(0, &[block])
        })?;
        Ok(files)
    }

    pub fn open(disk: Arc<dyn Disk>) -> Result<Self, StoreError> {
        let files = Self { disk, segment_bytes: 0, salt: 0 };
        let mut control = Control::new_zeroed();
        files.attempt("read", CONTROL, |disk| disk.reader(CONTROL)?.read(0, control.as_mut_bytes()))?;
        if control.magic == MAGIC && control.format != FORMAT {
            return Err(StoreError::Format { found: control.format.get(), supported: FORMAT });
        }
        let segment_bytes = control.segment_bytes.get();
        let whole_blocks = segment_bytes > 0 && segment_bytes % BLOCK_BYTES as u64 == 0;
        if control.checksum != control.expected_checksum() || !whole_blocks {
            let file = files.disk.path(CONTROL);
            return Err(StoreError::Damaged { file, offset: 0, what: "its checksum is wrong" });
        }
        Ok(Self { segment_bytes, salt: control.salt.get(), ..files })
    }

    pub fn segment(&self, address: Address) -> Segment {
        address / self.segment_bytes
    }

    pub fn offset(&self, address: Address) -> u64 {
        address % self.segment_bytes
    }

    pub fn start(&self, segment: Segment) -> Address {
        segment * self.segment_bytes
    }

    /// `context` says where the bytes belong, so that good bytes in the wrong place fail too.
    pub fn checksum(&self, context: [u64; 2], bytes: &[u8]) -> u32 {
        let salted = [self.salt, context[0], context[1]].map(u64::to_le_bytes);
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(salted.as_flattened());
        hasher.update(bytes);
        hasher.finalize()
    }

    /// The first and last segments, once it is certain that none between is missing.
    pub fn range(&self) -> Result<(Segment, Segment), StoreError> {
        self.sync_names()?;
        let names = self.attempt("list", "", |disk| disk.names())?;
        let number = |found: &String| {
            let segment = found.strip_suffix(".log")?.parse::<u32>().ok()?.into();
            (name(segment) == *found).then_some(segment)
        };
        let mut segments: Vec<Segment> = names.iter().filter_map(number).collect();
        segments.sort_unstable();
        if let Some(pair) = segments.windows(2).find(|pair| pair[0] + 1 != pair[1]) {
            return Err(self.missing(pair[0] + 1));
        }
        let ends = segments.first().copied().zip(segments.last().copied());
        ends.ok_or_else(|| StoreError::Missing { file: self.disk.path("*.log") })
    }

    pub fn reader(&self, segment: Segment) -> Result<Box<dyn Reader>, StoreError> {
        self.on_segment("open", segment, |disk, name| disk.reader(name))
    }

    pub fn writer(&self, segment: Segment) -> Result<Box<dyn Writer>, StoreError> {
        self.on_segment("open", segment, |disk, name| disk.writer(name))
    }

    pub fn sync(&self, segment: Segment) -> Result<(), StoreError> {
        self.on_segment("sync", segment, |disk, name| disk.sync(name))
    }

    /// The first half of adding a segment. Its failure harms nothing.
    pub fn prepare_new(&self) -> Result<(), StoreError> {
        self.attempt("create", UNFINISHED, |disk| {
            disk.create(UNFINISHED, self.segment_bytes).inspect_err(|_| _ = disk.remove(UNFINISHED))
        })
    }

    /// Gives a number to the file just prepared, or to an old segment. The old one's batches are
    /// then inert, since their checksums name its old place.
    pub fn add(&self, segment: Segment, reusing: Option<Segment>) -> Result<(), StoreError> {
        let from = reusing.map_or(UNFINISHED.into(), name);
        self.attempt("rename", &from, |disk| disk.rename(&from, &name(segment)))?;
        self.sync_names()
    }

    pub fn remove(&self, segment: Segment) -> Result<(), StoreError> {
        self.on_segment("remove", segment, |disk, name| disk.remove(name))?;
        self.sync_names()
    }

    pub fn failed(&self, action: &'static str, segment: Segment, source: io::Error) -> StoreError {
        StoreError::Io { action, file: self.disk.path(&name(segment)), source }
    }

    pub fn damaged(&self, address: Address, what: &'static str) -> StoreError {
        let file = self.disk.path(&name(self.segment(address)));
        StoreError::Damaged { file, offset: self.offset(address), what }
    }

    pub fn missing(&self, segment: Segment) -> StoreError {
        StoreError::Missing { file: self.disk.path(&name(segment)) }
    }

    fn sync_names(&self) -> Result<(), StoreError> {
        self.attempt("sync", "", |disk| disk.sync_names())
    }

    fn on_segment<T>(
        &self,
        action: &'static str,
        segment: Segment,
        operation: impl FnOnce(&dyn Disk, &str) -> io::Result<T>,
    ) -> Result<T, StoreError> {
        operation(&*self.disk, &name(segment)).map_err(|source| self.failed(action, segment, source))
    }

    fn attempt<T>(
        &self,
        action: &'static str,
        name: &str,
        operation: impl FnOnce(&dyn Disk) -> io::Result<T>,
    ) -> Result<T, StoreError> {
        operation(&*self.disk).map_err(|source| StoreError::Io { action, file: self.disk.path(name), source })
    }
}

fn name(segment: Segment) -> String {
    format!("{segment:010}.log")
}
