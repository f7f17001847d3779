//! Every constant of the MQI under its C name, generated from `abi/`.
//!
//! Integers are `i32`, characters `u8`, and strings `[u8; N]` without a terminator.

include!(concat!(env!("OUT_DIR"), "/constants.rs"));
