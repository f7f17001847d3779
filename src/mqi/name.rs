//! Object names and the blank-padded text fields that carry them.

use std::fmt;

use serde::{Deserialize, Serialize};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

/// The meaningful part of a text field: up to the first NUL, less trailing blanks.
pub fn unpadded(field: &[u8]) -> &[u8] {
    let text = field.iter().position(|&byte| byte == 0).map_or(field, |nul| &field[..nul]);
    let length = text.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1);
    &text[..length]
}

/// A text field holding `text`, cut or filled with blanks to fit.
pub fn padded<const N: usize>(text: &[u8]) -> [u8; N] {
    let mut field = [b' '; N];
    let length = text.len().min(N);
    field[..length].copy_from_slice(&text[..length]);
    field
}

/// The name of a queue or queue manager, blank-padded. It may be invalid: callers supply it.
#[derive(
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    FromBytes,
    IntoBytes,
    Immutable,
    KnownLayout,
    Serialize,
    Deserialize,
)]
#[repr(transparent)]
pub struct Name(#[serde(with = "super::raw")] [u8; Name::LENGTH]);

impl Name {
    pub const LENGTH: usize = 48;
    pub const BLANK: Self = Self([b' '; Self::LENGTH]);
    /// The rule that `parse` enforces, for error messages.
    pub const RULE: &str = "a name has 1 to 48 characters from A-Z a-z 0-9 . / _ %";

    /// Reads a caller's field, where a NUL ends the name.
    pub fn from_field(field: &[u8]) -> Self {
        Self(padded(unpadded(field)))
    }

    /// Accepts only a valid name.
    pub fn parse(text: &str) -> Option<Self> {
        is_valid(text.as_bytes()).then(|| Self(padded(text.as_bytes())))
    }

    pub fn is_blank(&self) -> bool {
        *self == Self::BLANK
    }

    pub fn is_valid(&self) -> bool {
        is_valid(self.text())
    }

    pub fn text(&self) -> &[u8] {
        unpadded(&self.0)
    }

    pub fn field(&self) -> [u8; Self::LENGTH] {
        self.0
    }
}

fn is_valid(text: &[u8]) -> bool {
    (1..=Name::LENGTH).contains(&text.len())
        && text.iter().all(|byte| byte.is_ascii_alphanumeric() || b"./_%".contains(byte))
}

/// Escaped, so that an invalid name cannot disturb a terminal or a log.
impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.text().escape_ascii().to_string())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "'{self}'")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_nul_ends_a_name() {
        assert_eq!(Name::from_field(b"Q1\0junk"), Name::from_field(b"Q1    "));
        assert!(Name::from_field(b"\0QM1").is_blank());
    }

    #[test]
    fn only_the_documented_characters_make_a_name() {
        assert!(Name::parse("a/B_9.%").is_some());
        for bad in ["", " Q", "Q 1", "Q-1", "Qé", &"Q".repeat(49)] {
            assert_eq!(Name::parse(bad), None, "{bad}");
        }
    }
}
