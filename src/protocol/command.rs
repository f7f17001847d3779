//! Administration: the one form that every command language is translated to.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::mqi::Name;
use crate::mqi::attributes::{ObjectKind, Setting};

/// Commands on the queue manager itself ignore `name` and `pattern`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Define {
        kind: ObjectKind,
        name: Name,
        like: Option<Name>,
        replace: bool,
        settings: Vec<Setting>,
    },
    Alter {
        kind: ObjectKind,
        name: Name,
        settings: Vec<Setting>,
    },
    Delete {
        kind: ObjectKind,
        name: Name,
        purge: bool,
    },
    Clear {
        name: Name,
    },
    /// Answers with every attribute of each match, in name order. No match is a failure.
    Display {
        kind: ObjectKind,
        pattern: Pattern,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pattern {
    Exact(Name),
    /// A generic name without its `*`. Blank matches everything.
    Prefix(Name),
}

impl Pattern {
    pub const EVERYTHING: Self = Self::Prefix(Name::BLANK);

    /// A name, or the start of one followed by `*`.
    pub fn parse(text: &str) -> Option<Self> {
        match text.strip_suffix('*') {
            Some("") => Some(Self::EVERYTHING),
            Some(prefix) => Name::parse(prefix).map(Self::Prefix),
            None => Name::parse(text).map(Self::Exact),
        }
    }

    pub fn is_generic(&self) -> bool {
        matches!(self, Self::Prefix(_))
    }

    pub fn matches(&self, name: &[u8]) -> bool {
        match self {
            Self::Exact(exact) => name == exact.text(),
            Self::Prefix(prefix) => name.starts_with(prefix.text()),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(name) => write!(formatter, "{name}"),
            Self::Prefix(prefix) => write!(formatter, "{prefix}*"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    /// Refuse new connections, and end when the last one has gone.
    Quiesce,
    /// Break every connection and back out its unit of work.
    Immediate,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub pid: u32,
    /// Whether an application hosts the queue manager through the fastpath binding.
    pub hosted: bool,
    pub quiescing: bool,
    pub started_unix_seconds: i64,
    /// Not counting the one that asks.
    pub connections: u32,
    pub log_disk_bytes: u64,
    pub log_live_bytes: u64,
    pub log_syncs: u64,
}
