//! What the file store asks of a disk, so that a simulation can stand in for one.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::PathBuf;

use rustix::fs::{Advice, FallocateFlags, OFlags};
use rustix::io::Errno;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use crate::sys::above_stdio;

pub const BLOCK_BYTES: usize = 4096;

/// The unit of writing, aligned as direct I/O requires.
#[derive(Clone, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C, align(4096))]
pub struct Block([u8; BLOCK_BYTES]);

/// One flat directory. A power cut may undo any change to its names since `sync_names`.
pub trait Disk: Send + Sync {
    /// How to name a file to a person.
    fn path(&self, name: &str) -> String;
    fn names(&self) -> io::Result<Vec<String>>;
    /// Makes or replaces a file of zeros, every block of it written and durable.
    fn create(&self, name: &str, length: u64) -> io::Result<()>;
    fn reader(&self, name: &str) -> io::Result<Box<dyn Reader>>;
    fn writer(&self, name: &str) -> io::Result<Box<dyn Writer>>;
    /// Makes durable whatever an earlier process wrote.
    fn sync(&self, name: &str) -> io::Result<()>;
    fn rename(&self, from: &str, to: &str) -> io::Result<()>;
    fn remove(&self, name: &str) -> io::Result<()>;
    fn sync_names(&self) -> io::Result<()>;
}

pub trait Reader: Send {
    /// Fills `buffer`, or fails.
    fn read(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

pub trait Writer: Send {
    /// Returns once the blocks are durable. Until then a power cut may keep any part of them.
    fn write(&self, offset: u64, blocks: &[Block]) -> io::Result<()>;
}

/// A directory on a real file system.
pub struct Directory(pub PathBuf);

impl Directory {
    fn open(&self, name: &str, options: &mut OpenOptions, flags: OFlags) -> io::Result<File> {
        above_stdio(options.mode(0o600).custom_flags(flags.bits() as i32).open(self.0.join(name))?)
    }

    /// Bypasses the page cache, unless the file system does not allow that.
    fn open_direct(&self, name: &str, options: &mut OpenOptions, flags: OFlags) -> io::Result<File> {
        match self.open(name, options, flags | OFlags::DIRECT) {
            Err(error) if Errno::from_io_error(&error) == Some(Errno::INVAL) => {
                self.open(name, options, flags)
            }
            opened => opened,
        }
    }
}

impl Disk for Directory {
    fn path(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }

    fn names(&self) -> io::Result<Vec<String>> {
        fs::read_dir(&self.0)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
    }

    fn create(&self, name: &str, length: u64) -> io::Result<()> {
        let file = self.open_direct(name, File::options().write(true).create(true), OFlags::TRUNC)?;
        // Finds a full disk before any writing. Not every file system can.
        match rustix::fs::fallocate(&file, FallocateFlags::empty(), 0, length) {
            Ok(()) | Err(Errno::OPNOTSUPP) => {}
            Err(error) => return Err(error.into()),
        }
        // Overwriting a written block later changes no metadata, which halves the cost of a sync.
        // Small writes, because a commit may queue behind one.
        let zeros = vec![Block::new_zeroed(); 64];
        let zeros = zeros.as_bytes();
        for offset in (0..length).step_by(zeros.len()) {
            file.write_all_at(&zeros[..zeros.len().min((length - offset) as usize)], offset)?;
        }
        file.sync_all()
    }

    fn reader(&self, name: &str) -> io::Result<Box<dyn Reader>> {
        Ok(Box::new(File::open(self.0.join(name))?))
    }

    fn writer(&self, name: &str) -> io::Result<Box<dyn Writer>> {
        let file = self.open_direct(name, File::options().write(true), OFlags::DSYNC)?;
        // Each direct write would otherwise stop to evict the pages that readers left.
        rustix::fs::fadvise(&file, 0, None, Advice::DontNeed)?;
        Ok(Box::new(file))
    }

    fn sync(&self, name: &str) -> io::Result<()> {
        File::open(self.0.join(name))?.sync_data()
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        fs::rename(self.0.join(from), self.0.join(to))
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        fs::remove_file(self.0.join(name))
    }

    fn sync_names(&self) -> io::Result<()> {
        File::open(&self.0)?.sync_all()
    }
}

impl Reader for File {
    fn read(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.read_exact_at(buffer, offset)
    }
}

impl Writer for File {
    fn write(&self, offset: u64, blocks: &[Block]) -> io::Result<()> {
        self.write_all_at(blocks.as_bytes(), offset)
    }
}
