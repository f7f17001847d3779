//! How a run of bytes is written, as the descriptor or header before it says.

use crate::mqi::code_pages::{self, Family};
use crate::mqi::constants::*;
use crate::mqi::structures::Mqmd;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Representation {
    pub ccsid: i32,
    pub encoding: i32,
}

impl Representation {
    /// A code page that we do not know is taken to extend ASCII.
    pub fn family(self) -> Family {
        code_pages::find(self.ccsid).map_or(Family::Ascii, |page| page.family)
    }

    pub fn order(self) -> Option<ByteOrder> {
        ByteOrder::of(self.encoding)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Description {
    /// In ASCII.
    pub format: [u8; 8],
    pub representation: Representation,
}

impl Description {
    pub fn of(descriptor: &Mqmd) -> Self {
        let representation =
            Representation { ccsid: descriptor.coded_char_set_id, encoding: descriptor.encoding };
        Self { format: descriptor.format, representation }.at_offset(descriptor.offset)
    }

    /// Only a first segment starts where its format does. But any may be text, or be given an MQMDE.
    pub(super) fn at_offset(self, offset: i32) -> Self {
        match (offset, self.format) {
            (..=0, _) | (_, MQFMT_STRING | MQFMT_MD_EXTENSION) => self,
            _ => Self { format: MQFMT_NONE, ..self },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ByteOrder {
    Big,
    Little,
}

impl ByteOrder {
    pub const NATIVE: Self = if cfg!(target_endian = "big") { Self::Big } else { Self::Little };

    pub fn of(encoding: i32) -> Option<Self> {
        match encoding & MQENC_INTEGER_MASK {
            MQENC_INTEGER_NORMAL => Some(Self::Big),
            MQENC_INTEGER_REVERSED => Some(Self::Little),
            _ => None,
        }
    }

    /// The usual Encoding of a machine with this order.
    pub fn encoding(self) -> i32 {
        match self {
            Self::Big => MQENC_NORMAL,
            Self::Little => MQENC_REVERSED,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Big => Self::Little,
            Self::Little => Self::Big,
        }
    }

    pub fn read(self, bytes: &[u8], offset: usize) -> Option<i32> {
        let word = *bytes.get(offset..)?.first_chunk()?;
        Some(match self {
            Self::Big => i32::from_be_bytes(word),
            Self::Little => i32::from_le_bytes(word),
        })
    }

    pub fn read_short(self, bytes: [u8; 2]) -> u16 {
        match self {
            Self::Big => u16::from_be_bytes(bytes),
            Self::Little => u16::from_le_bytes(bytes),
        }
    }

    pub fn short_bytes(self, value: u16) -> [u8; 2] {
        match self {
            Self::Big => value.to_be_bytes(),
            Self::Little => value.to_le_bytes(),
        }
    }

    /// A length, count or offset. `None` if it is negative.
    pub fn read_size(self, bytes: &[u8], offset: usize) -> Option<usize> {
        self.read(bytes, offset)?.try_into().ok()
    }

    /// Writes as much of the integer as `bytes` has room for.
    pub fn write(self, bytes: &mut [u8], offset: usize, value: i32) {
        let word = match self {
            Self::Big => value.to_be_bytes(),
            Self::Little => value.to_le_bytes(),
        };
        bytes.iter_mut().skip(offset).zip(word).for_each(|(byte, new)| *byte = new);
    }
}
