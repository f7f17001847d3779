//! What queues and connections are doing at this moment.

use serde::{Deserialize, Serialize};

use super::Identifier;
use crate::mqi::Name;
use crate::mqi::attributes::ObjectKind;
use crate::mqi::xa::Xid;

/// Of a local queue.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct QueueStatus {
    pub name: Name,
    pub depth: u32,
    pub input_handles: u32,
    pub output_handles: u32,
    /// Puts and gets that units of work hold.
    pub uncommitted: u32,
    /// Since the queue manager started.
    pub last_put_unix_ms: Option<u64>,
    pub last_get_unix_ms: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConnectionStatus {
    pub id: Identifier,
    pub program: String,
    pub user: String,
    /// Zero if the queue manager's container cannot see the process.
    pub pid: u32,
    /// Whether a transaction monitor ends its units of work.
    pub monitored: bool,
    pub unit: Option<UnitStatus>,
    pub handles: Vec<HandleStatus>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnitStatus {
    /// As `dspmqtrn` shows it.
    pub number: u64,
    pub began_unix_ms: u64,
    pub xid: Option<Xid>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HandleStatus {
    /// Of the object that was opened.
    pub kind: ObjectKind,
    pub name: Name,
    /// The local queue that it has open, by that name or through others.
    pub queue: Option<Name>,
    pub options: i32,
    pub exclusive: bool,
    /// An MQGET is waiting on it.
    pub waiting: bool,
}
