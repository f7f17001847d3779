//! glibc's iconv. Opening a descriptor may load a module, so each is kept for its next use.

use std::ffi::CString;
use std::io;
use std::ptr::null_mut;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{PerProcess, without_forks};

/// Conversion stopped at this offset in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IconvStop {
    /// At bytes that are no character, or at a character that the target lacks.
    Invalid(usize),
    /// At a last character that is cut short.
    Incomplete(usize),
}

struct Descriptor {
    pair: (&'static str, &'static str),
    raw: libc::iconv_t,
}

// SAFETY: a descriptor is not tied to a thread, and has one owner at a time.
unsafe impl Send for Descriptor {}

fn idle() -> MutexGuard<'static, Vec<Descriptor>> {
    static IDLE: PerProcess<Mutex<Vec<Descriptor>>> = PerProcess::new();
    IDLE.get().lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Iconv(Option<Descriptor>);

impl Iconv {
    pub fn open(from: &'static str, to: &'static str) -> io::Result<Self> {
        let pair = (from, to);
        let mut kept = idle();
        if let Some(index) = kept.iter().position(|descriptor| descriptor.pair == pair) {
            return Ok(Self(Some(kept.swap_remove(index))));
        }
        drop(kept);
        let (from, to) = (CString::new(from)?, CString::new(to)?);
        // glibc opens under a lock that it does not release in a forked child.
        without_forks(|| {
            // SAFETY: both names end in a NUL.
            let raw = unsafe { libc::iconv_open(to.as_ptr(), from.as_ptr()) };
            if raw as isize == -1 {
                Err(io::Error::last_os_error())
            } else {
                Ok(Self(Some(Descriptor { pair, raw })))
            }
        })
    }

    /// Converts a whole text, which starts and ends in the initial shift state.
    pub fn convert(&mut self, input: &[u8]) -> Result<Vec<u8>, IconvStop> {
        /// More than any one character and its shifts take.
        const SLACK: usize = 32;
        let raw = self.0.as_ref().expect("only dropping takes the descriptor").raw;
        let mut output = Vec::<u8>::new();
        let (mut next, mut left) = (input.as_ptr().cast_mut().cast(), input.len());
        // SAFETY: the descriptor is open, and null arguments only reset it.
        unsafe { libc::iconv(raw, null_mut(), null_mut(), null_mut(), null_mut()) };
        loop {
            output.reserve(left + left / 2 + SLACK);
            let (mut end, mut room) =
                (output.spare_capacity_mut().as_mut_ptr().cast(), output.capacity() - output.len());
            // With no input, iconv writes out what it holds back and returns to the initial state.
            let is_flush = left == 0;
            let source = if is_flush { null_mut() } else { &raw mut next };
            // SAFETY: iconv only reads the `left` bytes at `next`, and initialises what it takes off `room`.
            let result = unsafe {
                let result = libc::iconv(raw, source, &mut left, &mut end, &mut room);
                output.set_len(output.capacity() - room);
                result
            };
            match (result == usize::MAX).then(|| io::Error::last_os_error().raw_os_error()).flatten() {
                None if is_flush => return Ok(output),
                None | Some(libc::E2BIG) => {}
                Some(libc::EINVAL) => return Err(IconvStop::Incomplete(input.len() - left)),
                Some(_) => return Err(IconvStop::Invalid(input.len() - left)),
            }
        }
    }
}

impl Drop for Iconv {
    fn drop(&mut self) {
        idle().extend(self.0.take());
    }
}
