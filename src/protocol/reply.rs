//! The answers to requests.

use serde::{Deserialize, Serialize};

use super::{AttributeValues, Hobj, Identifier, Status, Transaction};
use crate::mqi::attributes::Attributes;
use crate::mqi::structures::Mqmd;
use crate::mqi::xa::{XaCode, Xid};
use crate::mqi::{Failure, Name, raw};

pub type Reply = Result<Answer, Failure>;

/// A call that did its work, but with MQCC_WARNING.
pub type Warning = Option<Failure>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Done(Warning),
    Connected(Welcome),
    Opened(Hobj, Resolved),
    Put(Receipt),
    Got(Receipt),
    Inquired(AttributeValues, Warning),
    /// `XA_OK` is `Done`.
    Xa(XaCode),
    Xids(Vec<Xid>),
    Transactions(Vec<Transaction>),
    Objects(Vec<Attributes>),
    Status(Status),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    pub queue_manager: Name,
    pub connection_id: Identifier,
    pub ccsid: i32,
}

/// Where a name led.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resolved {
    pub queue: Name,
    pub queue_manager: Name,
}

/// What a put or a get writes back to its caller.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    #[serde(with = "raw")]
    pub descriptor: Mqmd,
    /// Of the whole message, even if the buffer took less.
    pub data_length: u32,
    pub resolved: Resolved,
    pub warning: Warning,
}
