//! Numbers back into the names of their constants, for traces and `mqrc`.
//!
//! Where two names share a value, the one that `abi/` lists first is shown.

use std::fmt::{self, Display};

include!(concat!(env!("OUT_DIR"), "/names.rs"));

/// The `MQRC_` or `MQRCCF_` name of a reason code.
pub fn reason(code: i32) -> Option<&'static str> {
    let (name, value) = *REASONS.get(REASONS.partition_point(|&(_, value)| value < code))?;
    (value == code).then_some(name)
}

pub fn reason_by_name(name: &str) -> Option<i32> {
    reasons().find_map(|(candidate, value)| (candidate == name).then_some(value))
}

/// What an MQDLH's Reason and an MQMD's Feedback can hold: reason codes and feedback codes.
pub fn reasons_and_feedback() -> impl Iterator<Item = (&'static str, i32)> {
    REASONS.iter().chain(MQFB).copied()
}

/// Every reason code in order of value, aliases included.
pub fn reasons() -> impl Iterator<Item = (&'static str, i32)> {
    REASONS.iter().copied()
}

/// Shows a set of options as `MQOO_OUTPUT|MQOO_FAIL_IF_QUIESCING`, with unknown bits last, in hex.
pub fn options(table: &[(&str, i32)], bits: i32) -> impl Display {
    fmt::from_fn(move |f| {
        if bits == 0 {
            let none = table.iter().find(|(name, value)| *value == 0 && name.ends_with("_NONE"));
            return f.write_str(none.map_or("0", |(name, _)| name));
        }
        let mut unknown = 0;
        let mut separator = "";
        for bit in (0..i32::BITS).map(|place| 1 << place).filter(|bit| bits & bit != 0) {
            match name_of(table, bit) {
                Some(name) => write!(f, "{}{name}", std::mem::replace(&mut separator, "|"))?,
                None => unknown |= bit,
            }
        }
        if unknown == 0 { Ok(()) } else { write!(f, "{separator}{unknown:#x}") }
    })
}

/// Shows a value by its name, or as a number if it has none.
pub fn value(table: &[(&str, i32)], value: i32) -> impl Display {
    fmt::from_fn(move |f| match name_of(table, value) {
        Some(name) => name.fmt(f),
        None => value.fmt(f),
    })
}

fn name_of<'a>(table: &[(&'a str, i32)], wanted: i32) -> Option<&'a str> {
    table.iter().find_map(|&(name, value)| (value == wanted).then_some(name))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mqi::constants::*;

    #[test]
    fn reasons_are_found_by_value_and_by_name() {
        assert_eq!(reason(2033), Some("MQRC_NO_MSG_AVAILABLE"));
        assert_eq!(reason(3008), Some("MQRCCF_COMMAND_FAILED"));
        assert_eq!([reason(-1), reason(1), reason(i32::MAX)], [None; 3]);
        assert_eq!(reason_by_name("MQRC_Q_FULL"), Some(2053));
        assert_eq!(reason_by_name("MQCC_OK"), None);
        assert!(reasons().is_sorted_by_key(|(_, value)| value));
    }

    #[test]
    fn options_name_each_bit_once() {
        let shown = |table, bits| options(table, bits).to_string();
        assert_eq!(shown(MQOO, MQOO_FAIL_IF_QUIESCING | MQOO_OUTPUT), "MQOO_OUTPUT|MQOO_FAIL_IF_QUIESCING");
        assert_eq!(shown(MQOO, MQOO_RESOLVE_LOCAL_TOPIC), "MQOO_RESOLVE_LOCAL_Q");
        assert_eq!(shown(MQPMO, MQPMO_SYNCPOINT | i32::MIN | 1), "MQPMO_SYNCPOINT|0x80000001");
        assert_eq!(shown(MQPMO, 1), "0x1");
        assert_eq!(shown(MQCNO, 0), "MQCNO_NONE");
        assert_eq!(shown(MQOO, 0), "0");
    }

    #[test]
    fn a_value_without_a_name_is_a_number() {
        assert_eq!(value(MQCC, MQCC_FAILED).to_string(), "MQCC_FAILED");
        assert_eq!(value(SELECTORS, 1).to_string(), "MQIA_APPL_TYPE");
        assert_eq!(value(SELECTORS, -7).to_string(), "-7");
    }
}
