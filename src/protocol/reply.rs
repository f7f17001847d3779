//! The answers to requests.

use serde::{Deserialize, Serialize};

use super::{AttributeValues, ConnectionStatus, Hobj, Identifier, QueueStatus, Status, Token, Transaction};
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
    Opened(Opened),
    Put(Receipt),
    /// A put goes on with this many bytes of its data.
    Wanted(u32),
    Got(Receipt),
    /// A get goes on after this many bytes of its data.
    Part(u32),
    Inquired(AttributeValues, Warning),
    /// `XA_OK` is `Done`.
    Xa(XaCode),
    Xids(Vec<Xid>),
    Transactions(Vec<Transaction>),
    Objects(Vec<Attributes>),
    Status(Status),
    Queues(Vec<QueueStatus>),
    Connections(Vec<ConnectionStatus>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    pub queue_manager: Name,
    pub connection_id: Identifier,
    pub ccsid: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opened {
    pub hobj: Hobj,
    pub resolved: Resolved,
    /// The dynamic queue that was made, if a model was named.
    pub created: Option<Name>,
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
    #[serde(with = "raw")]
    pub token: Token,
    pub warning: Warning,
}
