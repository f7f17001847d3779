//! Object attributes. Each has one row, from which MQSC, MQINQ and MQSET follow.

use serde::{Deserialize, Serialize};

/// Stored in the log: add new kinds at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ObjectKind {
    QueueManager,
    LocalQueue,
}

/// Stored in the log: add new forms at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Value {
    Integer(i32),
    /// Without padding.
    Text(String),
}

/// An attribute's selector (`MQIA_*` or `MQCA_*`) and a value for it.
pub type Setting = (i32, Value);
