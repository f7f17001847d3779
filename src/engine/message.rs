//! A message in two parts: the little that stays in memory, and the body that need not.

use serde::{Deserialize, Serialize};

use super::sequence::Sequence;
use crate::mqi::constants::MQEI_UNLIMITED;
use crate::mqi::raw;
use crate::mqi::structures::Mqmd;
use crate::protocol::Identifier;

/// Numbers everything that the log can mention: objects, messages and units of work.
pub type Serial = u64;

pub const MAX_PRIORITY: i32 = 9;

/// A message's place in delivery order: by falling priority, then by time of put.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place(u64);

impl Place {
    const SERIAL_BITS: u32 = 60;
    /// No message is here, since serials start at 1.
    pub const BEFORE_ALL: Self = Self(0);
    pub const AFTER_ALL: Self = Self(u64::MAX);

    pub fn new(priority: i32, serial: Serial) -> Self {
        let rank = (MAX_PRIORITY - priority.clamp(0, MAX_PRIORITY)) as u64;
        Self(rank << Self::SERIAL_BITS | serial)
    }

    pub fn from_bytes(bytes: [u8; 8]) -> Self {
        Self(u64::from_be_bytes(bytes))
    }

    pub fn to_bytes(self) -> [u8; 8] {
        self.0.to_be_bytes()
    }

    /// The priority at which the message is queued.
    pub fn priority(self) -> usize {
        (MAX_PRIORITY as u64).saturating_sub(self.0 >> Self::SERIAL_BITS) as usize
    }

    pub fn serial(self) -> Serial {
        self.0 & ((1 << Self::SERIAL_BITS) - 1)
    }
}

/// What it takes to choose a message. Stored in the log as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub place: Place,
    #[serde(with = "raw")]
    pub msg_id: Identifier,
    #[serde(with = "raw")]
    pub correl_id: Identifier,
    pub expires_unix_ms: Option<std::num::NonZeroU64>,
    pub length: u32,
    pub backout_count: i32,
    pub persistent: bool,
    pub reports_expiry: bool,
    /// For a member of a group, or a segment.
    pub sequence: Option<Box<Sequence>>,
}

impl Message {
    pub fn serial(&self) -> Serial {
        self.place.serial()
    }

    pub fn has_expired(&self, unix_ms: u64) -> bool {
        self.expires_unix_ms.is_some_and(|expires| expires.get() <= unix_ms)
    }

    /// The descriptor as it stands now, rather than as it was put.
    pub fn descriptor(&self, body: &Body, unix_ms: u64) -> Mqmd {
        let expiry = self.expires_unix_ms.map_or(MQEI_UNLIMITED, |expires| {
            let tenths_left = expires.get().saturating_sub(unix_ms).div_ceil(100).max(1);
            // A clock that was set back must not lengthen what the sender allowed.
            tenths_left.min(body.descriptor.expiry as u64) as i32
        });
        Mqmd { expiry, backout_count: self.backout_count, ..body.descriptor }
    }

    pub fn count_backout(&mut self) {
        self.backout_count = self.backout_count.saturating_add(1);
    }
}

/// A message as it was put. It never changes.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub descriptor: Mqmd,
    pub data: Vec<u8>,
}
