//! What the engine writes to the log.

use serde::{Deserialize, Serialize};

use super::branch::Origin;
use super::queue::QueueId;
use super::unit::UnitId;
use super::{Message, Place, Serial};
use crate::mqi::attributes::Attributes;
use crate::protocol::Heuristic;

/// This is the stored format: add variants at the end, and change none.
///
/// A record with a key states everything about one live thing. The others are events, which matter
/// only until the keyed records before them have been stated again. So a store can drop the oldest
/// part of the log once it has asked the engine to restate what is live there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Record {
    Object {
        id: Serial,
        attributes: Attributes,
    },
    /// Its messages go with it.
    Deleted {
        id: Serial,
    },
    Cleared {
        queue: QueueId,
    },
    /// `put_by` and `taken_by` name a unit of work that has not ended.
    Message {
        queue: QueueId,
        message: Message,
        put_by: Option<UnitId>,
        taken_by: Option<UnitId>,
    },
    /// Got outside syncpoint, or expired.
    Removed {
        queue: QueueId,
        place: Place,
    },
    /// Got under syncpoint.
    Taken {
        queue: QueueId,
        place: Place,
        unit: UnitId,
    },
    Committed {
        unit: UnitId,
    },
    BackedOut {
        unit: UnitId,
    },
    /// A prepared XA branch, which ends with its unit. Once decided by an operator it outlives its unit.
    Branch {
        unit: UnitId,
        origin: Box<Origin>,
        heuristic: Option<Heuristic>,
    },
    /// Ends a branch that an operator decided.
    Forgotten {
        unit: UnitId,
    },
}

impl Record {
    /// A later record with the same key replaces this one.
    pub fn key(&self) -> Option<Serial> {
        match self {
            Self::Object { id, .. } | Self::Branch { unit: id, .. } => Some(*id),
            Self::Message { message, .. } => Some(message.serial()),
            _ => None,
        }
    }

    /// Whether to write this soon even if nobody waits for it. A get that a crash interrupts
    /// counts towards BackoutCount only if the log has heard of it.
    pub fn is_prompt(&self) -> bool {
        matches!(self, Self::Taken { .. } | Self::BackedOut { .. })
    }
}
