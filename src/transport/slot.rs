//! The layout of a connection's shared memory.

use std::ops::Range;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::sys::SharedMemory;

pub const SLOT_BYTES: usize = 256 << 10;

// Words that different sides write have cache lines to themselves, in pairs as processors fetch them.
const ASKED: usize = 0;
const ANSWERED: usize = 128;
const WATCHED: usize = 256;
const SLEEP: usize = 384;
const HEAD_LENGTH: usize = 512;
const DATA_LENGTH: usize = 516;
const WINDOW: usize = 520;
const WINDOW_BYTES: usize = SLOT_BYTES - WINDOW;

/// How the caller is waiting, and so how to wake it.
pub const AWAKE: u32 = 0;
pub const ON_FUTEX: u32 = 1;
pub const ON_SOCKET: u32 = 2;

pub struct Slot(pub SharedMemory);

/// A frame is a head (an encoded request or reply) and then message data. A long one crosses the
/// window in parts, a turn each.
#[derive(Clone, Copy, Default)]
pub struct Crossing {
    pub head_length: usize,
    pub data_length: usize,
    crossed: usize,
}

impl Crossing {
    pub fn new(head: &[u8], data: &[u8]) -> Self {
        Self { head_length: head.len(), data_length: data.len(), crossed: 0 }
    }

    pub fn is_complete(&self) -> bool {
        self.crossed == self.head_length + self.data_length
    }

    /// The bytes of the head and of the data that cross next.
    fn advance(&mut self) -> (Range<usize>, Range<usize>) {
        let (start, head) = (self.crossed, self.head_length);
        self.crossed = (start + WINDOW_BYTES).min(head + self.data_length);
        let end = self.crossed;
        (start.min(head)..end.min(head), start.saturating_sub(head)..end.saturating_sub(head))
    }
}

impl Slot {
    /// Counts the caller's turns.
    pub fn asked(&self) -> &AtomicU32 {
        self.0.word(ASKED)
    }

    /// The last turn that the server has answered.
    pub fn answered(&self) -> &AtomicU32 {
        self.0.word(ANSWERED)
    }

    /// Nonzero while the server polls this slot. Otherwise the caller must ring, on the socket.
    pub fn watched(&self) -> &AtomicU32 {
        self.0.word(WATCHED)
    }

    pub fn sleep(&self) -> &AtomicU32 {
        self.0.word(SLEEP)
    }

    pub fn write_part(&self, crossing: &mut Crossing, head: &[u8], data: &[u8]) {
        let (head_part, data_part) = crossing.advance();
        self.0.word(HEAD_LENGTH).store(head.len() as u32, Relaxed);
        self.0.word(DATA_LENGTH).store(data.len() as u32, Relaxed);
        self.0.write(WINDOW + head_part.len(), &data[data_part]);
        self.0.write(WINDOW, &head[head_part]);
    }

    /// The frame whose first part is in the window. Its lengths are whatever the peer wrote.
    pub fn announced(&self) -> Crossing {
        let length = |at| self.0.word(at).load(Relaxed) as usize;
        Crossing { head_length: length(HEAD_LENGTH), data_length: length(DATA_LENGTH), crossed: 0 }
    }

    pub fn read_part_appending(&self, crossing: &mut Crossing, head: &mut Vec<u8>, data: &mut Vec<u8>) {
        let (at, data_part) = self.read_head_part(crossing, head);
        self.0.read_appending(at, data_part.len(), data);
    }

    /// `data` has room for all the frame's data.
    pub fn read_part(&self, crossing: &mut Crossing, head: &mut Vec<u8>, data: &mut [u8]) {
        let (at, data_part) = self.read_head_part(crossing, head);
        self.0.read(at, &mut data[data_part]);
    }

    fn read_head_part(&self, crossing: &mut Crossing, head: &mut Vec<u8>) -> (usize, Range<usize>) {
        let (head_part, data_part) = crossing.advance();
        self.0.read_appending(WINDOW, head_part.len(), head);
        (WINDOW + head_part.len(), data_part)
    }
}
