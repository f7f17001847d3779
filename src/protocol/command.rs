//! Administration: the one form that every command language is translated to.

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
