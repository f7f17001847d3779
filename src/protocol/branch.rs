//! What a transaction monitor asks about its branches, and what an operator does.

use serde::{Deserialize, Serialize};

use crate::mqi::Name;
use crate::mqi::xa::Xid;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum XaCall {
    /// From now on a monitor commits this connection's work, and MQDISC only closes its objects.
    Open,
    Close,
    Start {
        xid: Xid,
        manner: Starting,
        wait: bool,
    },
    End {
        xid: Xid,
        manner: Ending,
    },
    Prepare(Xid),
    Commit {
        xid: Xid,
        one_phase: bool,
    },
    Rollback(Xid),
    Forget(Xid),
    Recover,
}

impl XaCall {
    pub fn xid(&self) -> Option<&Xid> {
        match self {
            Self::Start { xid, .. } | Self::End { xid, .. } | Self::Commit { xid, .. } => Some(xid),
            Self::Prepare(xid) | Self::Rollback(xid) | Self::Forget(xid) => Some(xid),
            Self::Open | Self::Close | Self::Recover => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Starting {
    New,
    Join,
    Resume,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Success,
    Fail,
    Suspend,
}

/// An operator's decision, taken in the monitor's stead. Stored in the log: change no variant.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Heuristic {
    Committed,
    RolledBack,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Resolution {
    Decide(Heuristic),
    Forget,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TransactionState {
    Active,
    Idle,
    RollbackOnly,
    Prepared,
    Heuristic(Heuristic),
}

/// A unit of work, as `dspmqtrn` shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transaction {
    pub number: u64,
    /// `None` for a connection's own unit of work.
    pub xid: Option<Xid>,
    pub state: TransactionState,
    pub age_ms: u64,
    pub program: String,
    pub user: String,
    pub holdings: Vec<Holding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Holding {
    pub queue: Name,
    pub puts: u32,
    pub gets: u32,
}
