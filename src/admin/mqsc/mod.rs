//! MQSC, the command language of `runmqsc`. A script passes through these stages:
//!
//! | Module | Makes |
//! |---|---|
//! | `lines` | Lines of bounded length, from bytes |
//! | `statement` | The text of each command, less comments and continuations |
//! | `syntax` | Its keywords and their values |
//! | `interpret`, `change`, `query`, `status` | An `Action`, checked against the attribute table |
//! | `action` | The queue manager's answer, in words |
//! | `transcript` | The echo, the answers and the closing tally |
//!
//! `dump` goes the other way, from objects to a script.

mod action;
mod change;
mod completion;
mod dump;
pub(super) mod error;
mod field;
mod filter;
mod interpret;
mod layout;
pub(super) mod lines;
mod query;
mod selection;
pub(super) mod statement;
mod status;
pub(super) mod syntax;
#[cfg(test)]
mod tests;
mod transcript;
mod vocabulary;

pub use completion::complete;
pub use dump::{Dump, Style};
pub use transcript::{Reading, Tally, Transcript};

use crate::mqi::constants::MQ_COMMAND_MQSC_LENGTH;

const LONGEST_COMMAND_BYTES: usize = MQ_COMMAND_MQSC_LENGTH as usize;
