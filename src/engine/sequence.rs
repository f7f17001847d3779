//! The rules of groups and segments: where an item stands, and what must come next.

use serde::{Deserialize, Serialize};

use crate::mqi::constants::*;
use crate::mqi::structures::Mqmd;
use crate::mqi::{Failure, raw, refuse};
use crate::protocol::{Identifier, Warning};

const MAX_NUMBER: i32 = 999_999_999;

/// An item's place within its group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Spot {
    pub number: i32,
    pub offset: i32,
}

impl Spot {
    pub const FIRST: Self = Self::start_of(1);

    pub const fn start_of(number: i32) -> Self {
        Self { number, offset: 0 }
    }
}

/// What it takes to order and reassemble an item without its body. Stored in the log as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sequence {
    #[serde(with = "raw")]
    pub group_id: Identifier,
    pub spot: Spot,
    pub flags: i32,
    /// The bytes of its logical message that it stands for: a report has fewer itself.
    pub span: i32,
    pub ccsid: i32,
    pub encoding: i32,
}

impl Sequence {
    /// `stored` has been through [`arrange`].
    pub fn of(stored: &Mqmd) -> Option<Self> {
        (stored.group_id != MQGI_NONE).then_some(Self {
            group_id: stored.group_id,
            spot: Spot { number: stored.msg_seq_number, offset: stored.offset },
            flags: stored.msg_flags,
            span: stored.original_length,
            ccsid: stored.coded_char_set_id,
            encoding: stored.encoding,
        })
    }

    pub fn ends_message(&self) -> bool {
        self.flags & (MQMF_SEGMENT | MQMF_LAST_SEGMENT) != MQMF_SEGMENT
    }

    /// `None` for the last item of a group, or of a logical message that is in none.
    pub fn next(&self) -> Option<Spot> {
        if !self.ends_message() {
            Some(Spot { offset: self.spot.offset.saturating_add(self.span), ..self.spot })
        } else if self.flags & (MQMF_MSG_IN_GROUP | MQMF_LAST_MSG_IN_GROUP) == MQMF_MSG_IN_GROUP {
            Some(Spot::start_of(self.spot.number + 1))
        } else {
            None
        }
    }
}

/// How a call that puts or gets an item was made.
#[derive(Clone, Copy, PartialEq)]
pub struct Manner {
    pub logical: bool,
    pub syncpoint: bool,
    pub persistent: bool,
}

/// A handle's position within a group or logical message that it has not finished.
#[derive(Clone, Copy, PartialEq)]
pub struct Standing {
    pub group_id: Identifier,
    pub next: Spot,
    flags: i32,
    manner: Manner,
}

impl Standing {
    pub fn after(item: Option<&Sequence>, manner: Manner) -> Option<Self> {
        let item = item?;
        Some(Self { group_id: item.group_id, next: item.next()?, flags: item.flags, manner })
    }

    pub fn is_within_message(&self) -> bool {
        self.next.offset != 0
    }

    pub fn unfinished(&self) -> Failure {
        if self.is_within_message() {
            Failure::new(MQRC_INCOMPLETE_MSG, "this handle's logical message lacks its last segment")
        } else {
            Failure::new(MQRC_INCOMPLETE_GROUP, "this handle's group lacks its last message")
        }
    }

    /// For MQCLOSE, and for a call that drops logical order: a program that never asked for it
    /// keeps its own count.
    pub fn warning_if_logical(&self) -> Warning {
        self.manner.logical.then(|| self.unfinished())
    }

    pub fn check_same_unit(&self, syncpoint: bool) -> Result<(), Failure> {
        if syncpoint != self.manner.syncpoint {
            refuse!(
                MQRC_INCONSISTENT_UOW,
                "the items of a group or message are all under syncpoint, or none"
            );
        }
        Ok(())
    }

    fn check_continued_by(&self, flags: i32, manner: Manner) -> Result<(), Failure> {
        let group_flags = MQMF_MSG_IN_GROUP | MQMF_LAST_MSG_IN_GROUP;
        let continues = match self.is_within_message() {
            true => flags & MQMF_SEGMENT != 0 && flags & group_flags == self.flags & group_flags,
            false => flags & MQMF_MSG_IN_GROUP != 0,
        };
        if !continues {
            return Err(self.unfinished());
        }
        self.check_same_unit(manner.syncpoint)?;
        if manner.persistent != self.manner.persistent {
            refuse!(
                MQRC_INCONSISTENT_PERSISTENCE,
                "the items of a group or message are all persistent, or none"
            );
        }
        Ok(())
    }
}

/// Settles the group fields of a message that is being put. If it needs a new GroupId, that is
/// left as `MQGI_NONE` with MsgFlags set.
pub fn arrange(
    descriptor: &mut Mqmd,
    length: u32,
    standing: Option<Standing>,
    manner: Manner,
) -> Result<Warning, Failure> {
    let flags = implied_flags(descriptor.msg_flags);
    let (in_group, segment) = (flags & MQMF_MSG_IN_GROUP != 0, flags & MQMF_SEGMENT != 0);
    let given = Spot {
        number: if in_group { descriptor.msg_seq_number } else { 1 },
        offset: if segment { descriptor.offset } else { 0 },
    };
    let mut warning = None;
    let (group_id, spot) = match standing {
        Some(standing) if manner.logical => {
            standing.check_continued_by(flags, manner)?;
            (standing.group_id, standing.next)
        }
        None if manner.logical => (MQGI_NONE, Spot::FIRST),
        _ => {
            if let Some(standing) = standing.filter(|standing| standing.manner.logical) {
                let is_next = (descriptor.group_id, given) == (standing.group_id, standing.next);
                warning = standing.check_continued_by(flags, manner).err();
                warning = warning.or_else(|| (!is_next).then(|| standing.unfinished()));
            }
            (if needs_group_id(flags) { descriptor.group_id } else { MQGI_NONE }, given)
        }
    };
    if !(1..=MAX_NUMBER).contains(&spot.number) {
        refuse!(MQRC_MSG_SEQ_NUMBER_ERROR, "MsgSeqNumber {} is outside 1 to {MAX_NUMBER}", spot.number);
    }
    if spot.offset < 0 || spot.offset.checked_add_unsigned(length).is_none() {
        refuse!(MQRC_OFFSET_ERROR, "Offset {} is negative, or takes the message past 2 GiB", spot.offset);
    }
    let is_report = descriptor.msg_type == MQMT_REPORT;
    let original_length = match (is_report, segment) {
        (true, _) => descriptor.original_length,
        (false, true) => length as i32,
        (false, false) => MQOL_UNDEFINED,
    };
    if segment && original_length < i32::from(flags & MQMF_LAST_SEGMENT == 0) {
        let reason = if is_report { MQRC_ORIGINAL_LENGTH_ERROR } else { MQRC_SEGMENT_LENGTH_ZERO };
        refuse!(reason, "only the last segment of a message may stand for no data");
    }
    (descriptor.group_id, descriptor.original_length) = (group_id, original_length);
    (descriptor.msg_seq_number, descriptor.offset) = (spot.number, spot.offset);
    Ok(warning)
}

/// The last of a kind is of that kind.
pub fn implied_flags(flags: i32) -> i32 {
    let implies = |last, kind| if flags & last != 0 { kind } else { 0 };
    flags | implies(MQMF_LAST_MSG_IN_GROUP, MQMF_MSG_IN_GROUP) | implies(MQMF_LAST_SEGMENT, MQMF_SEGMENT)
}

pub fn needs_group_id(flags: i32) -> bool {
    implied_flags(flags) & (MQMF_MSG_IN_GROUP | MQMF_SEGMENT | MQMF_SEGMENTATION_ALLOWED) != 0
}
