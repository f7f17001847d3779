//! The system-call rim: what the standard library and rustix leave unsafe, made safe.

mod fork;
mod iconv;
mod library;
mod lock;
mod memory;
mod process;
mod thread;

use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};

pub use fork::{PerProcess, PrivateFd, without_forks};
pub use iconv::{Iconv, IconvStop};
pub use library::Library;
pub use lock::{is_locked, try_lock};
pub use memory::SharedMemory;
pub use process::{detach, is_setuid, own_directory, peer_ids, program_name, user_name};
pub use thread::{ThreadExit, shielded, spawn_without_signals};

/// Moves a descriptor off 0, 1 and 2. A program that closed its standard output and prints
/// anyway must not print into our files.
pub fn above_stdio<T: AsFd + From<OwnedFd>>(file: T) -> io::Result<T> {
    match file.as_fd().as_raw_fd() {
        3.. => Ok(file),
        _ => Ok(rustix::io::fcntl_dupfd_cloexec(&file, 3)?.into()),
    }
}
