//! The structures of the MQI, laid out as C callers have them, generated from `abi/`.
//!
//! Pointers are `usize` and padding is spelled out, so every structure is plain bytes.
#![allow(clippy::single_range_in_vec_init)] // A structure may have just one field of a kind.

use std::ops::Range;

use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use super::constants::*;

pub trait Structure: FromBytes + IntoBytes + Immutable + Copy {
    /// The name in C, such as `MQMD`.
    const NAME: &str;

    /// What C's `_DEFAULT` macro gives; all zeros for `MQCBC`, which has none.
    const DEFAULT: Self;

    /// Entry `n - 1` is where the last field of version `n` ends.
    ///
    /// Unlike some `_LENGTH_n` constants it never counts padding, which a COBOL caller may not have.
    const VERSION_LENGTHS: &[usize];

    /// Where the integers lie, in embedded structures too. Arrays are not listed.
    const INTEGERS: &[Range<usize>];

    /// Where the character fields lie, in embedded structures too.
    const TEXTS: &[Range<usize>];

    /// Reverses the bytes of every integer, in embedded structures too. Pointers are always native.
    fn swap_integers(&mut self);
}

/// Fills a field as C does from a shorter string.
const fn nul_filled<const N: usize>(text: &[u8]) -> [u8; N] {
    let mut field = [0; N];
    field.split_at_mut(text.len()).0.copy_from_slice(text);
    field
}

include!(concat!(env!("OUT_DIR"), "/structures.rs"));
