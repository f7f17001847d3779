//! Open-file-description locks. Unlike `flock`, one can be tested for without taking it; unlike
//! a classic record lock, it survives another part of the process closing the same file.

use std::io;
use std::os::fd::{AsFd, AsRawFd};

use libc::{F_OFD_GETLK, F_OFD_SETLK, F_UNLCK, F_WRLCK, c_int};

/// Takes the lock until the descriptor is closed. False if another has it.
pub fn try_lock(file: impl AsFd) -> io::Result<bool> {
    match control(file, F_OFD_SETLK) {
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(false),
        result => result.map(|_| true),
    }
}

pub fn is_locked(file: impl AsFd) -> io::Result<bool> {
    Ok(c_int::from(control(file, F_OFD_GETLK)?.l_type) != F_UNLCK)
}

fn control(file: impl AsFd, command: c_int) -> io::Result<libc::flock> {
    let mut whole_file = libc::flock { l_type: F_WRLCK as _, l_whence: 0, l_start: 0, l_len: 0, l_pid: 0 };
    // SAFETY: both commands take a pointer to a `flock`, which outlives the call.
    match unsafe { libc::fcntl(file.as_fd().as_raw_fd(), command, &raw mut whole_file) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(whole_file),
    }
}
