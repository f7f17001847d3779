//! Memory shared with another process, which may change any byte of it at any time.
//!
//! So no reference to plain bytes is ever made: data is copied in or out, and checked afterwards.

use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::ptr::{NonNull, null_mut};
use std::sync::atomic::AtomicU32;

use rustix::fs::{MemfdFlags, SealFlags};
use rustix::mm::{Advice, MapFlags, ProtFlags};

pub struct SharedMemory {
    start: NonNull<u8>,
    length: usize,
}

// SAFETY: it is only reached through atomics and raw copies, which already tolerate other writers.
unsafe impl Send for SharedMemory {}
// SAFETY: as for `Send`.
unsafe impl Sync for SharedMemory {}

impl SharedMemory {
    /// Returns the descriptor to hand over. Its size is sealed, or the peer could shrink it and
    /// make our next access fault.
    pub fn create(length: usize) -> io::Result<(Self, OwnedFd)> {
        let file = rustix::fs::memfd_create("carteiro", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?;
        rustix::fs::ftruncate(&file, length as u64)?;
        rustix::fs::fcntl_add_seals(&file, SealFlags::SHRINK | SealFlags::GROW | SealFlags::SEAL)?;
        Ok((Self::map(&file, length)?, file))
    }

    pub fn map(file: impl AsFd, length: usize) -> io::Result<Self> {
        let sealed = rustix::fs::fcntl_get_seals(&file)?.contains(SealFlags::SHRINK);
        if !sealed || rustix::fs::fstat(&file)?.st_size as usize != length {
            return Err(io::Error::other("the shared memory is not of the agreed size"));
        }
        let access = ProtFlags::READ | ProtFlags::WRITE;
        // SAFETY: a new mapping at an address of the kernel's choice disturbs nothing.
        let start = unsafe { rustix::mm::mmap(null_mut(), length, access, MapFlags::SHARED, file, 0)? };
        let memory = Self { start: NonNull::new(start.cast()).ok_or(io::ErrorKind::OutOfMemory)?, length };
        // SAFETY: this is our own mapping, and a forked child never uses its parent's connections.
        unsafe { rustix::mm::madvise(start, length, Advice::LinuxDontFork)? };
        Ok(memory)
    }

    pub fn word(&self, offset: usize) -> &AtomicU32 {
        assert!(offset.is_multiple_of(size_of::<u32>()));
        // SAFETY: aligned, within the mapping, and alive as long as `self`.
        unsafe { AtomicU32::from_ptr(self.at(offset, size_of::<u32>()).cast()) }
    }

    pub fn write(&self, offset: usize, bytes: &[u8]) {
        // SAFETY: the target is within the mapping, which no slice can overlap.
        unsafe { self.at(offset, bytes.len()).copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) }
    }

    pub fn read(&self, offset: usize, into: &mut [u8]) {
        // SAFETY: the source is within the mapping, which no slice can overlap.
        unsafe { self.at(offset, into.len()).copy_to_nonoverlapping(into.as_mut_ptr(), into.len()) }
    }

    pub fn read_appending(&self, offset: usize, length: usize, to: &mut Vec<u8>) {
        let source = self.at(offset, length);
        to.reserve(length);
        // SAFETY: the source is within the mapping, and the copy fills the room just reserved.
        unsafe {
            source.copy_to_nonoverlapping(to.as_mut_ptr().add(to.len()), length);
            to.set_len(to.len() + length);
        }
    }

    fn at(&self, offset: usize, length: usize) -> *mut u8 {
        assert!(offset <= self.length && length <= self.length - offset, "outside the shared memory");
        self.start.as_ptr().wrapping_add(offset)
    }
}

impl Drop for SharedMemory {
    fn drop(&mut self) {
        // SAFETY: this is our own mapping, and nothing borrows from it any more.
        _ = unsafe { rustix::mm::munmap(self.start.as_ptr().cast(), self.length) };
    }
}
