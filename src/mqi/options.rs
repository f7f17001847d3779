//! Checks on the option words of the verbs.

use super::constants::*;
use super::{Failure, names, refuse};

/// The ways of opening a queue for input.
pub const INPUT: i32 = MQOO_INPUT_AS_Q_DEF | MQOO_INPUT_SHARED | MQOO_INPUT_EXCLUSIVE;

/// One verb's options, and their names for saying what is wrong with them.
#[derive(Clone, Copy)]
pub struct Options {
    bits: i32,
    names: &'static [(&'static str, i32)],
}

impl Options {
    pub fn new(bits: i32, names: &'static [(&'static str, i32)]) -> Self {
        Self { bits, names }
    }

    pub fn any(self, mask: i32) -> bool {
        self.bits & mask != 0
    }

    pub fn only(self, allowed: i32) -> Result<(), Failure> {
        if self.any(!allowed) {
            refuse!(MQRC_OPTIONS_ERROR, "{} is not supported on this call", self.named(!allowed));
        }
        Ok(())
    }

    pub fn at_most_one(self, of: i32) -> Result<(), Failure> {
        if (self.bits & of).count_ones() > 1 {
            refuse!(MQRC_OPTIONS_ERROR, "{} contradict each other; give one", self.named(of));
        }
        Ok(())
    }

    pub fn apart(self, these: i32, those: i32) -> Result<(), Failure> {
        if self.any(these) && self.any(those) {
            refuse!(MQRC_OPTIONS_ERROR, "{} cannot go with {}", self.named(these), self.named(those));
        }
        Ok(())
    }

    pub fn needs(self, these: i32, one_of: i32) -> Result<(), Failure> {
        if self.any(these) && !self.any(one_of) {
            let wanted = names::options(self.names, one_of);
            refuse!(MQRC_OPTIONS_ERROR, "{} needs one of {wanted}", self.named(these));
        }
        Ok(())
    }

    fn named(self, mask: i32) -> impl std::fmt::Display {
        names::options(self.names, self.bits & mask)
    }
}
