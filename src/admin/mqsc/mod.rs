//! MQSC, the command language of `runmqsc`. A script passes through these stages:
//!
//! | Module | Makes |
//! |---|---|
//! | `lines` | Lines of bounded length, from bytes |
//! | `statement` | The text of each command, less comments and continuations |
//! | `syntax` | Its keywords and their values |
//! | `interpret`, `query` | An `Action`, checked against the attribute table |
//! | `action` | The queue manager's answer, in words |
//! | `transcript` | The echo, the answers and the closing tally |

mod action;
mod error;
mod interpret;
mod lines;
mod query;
mod statement;
mod syntax;
#[cfg(test)]
mod tests;
mod transcript;
mod vocabulary;

pub use action::Execute;
pub use transcript::{Tally, Transcript};

use crate::mqi::constants::MQ_COMMAND_MQSC_LENGTH;

const LONGEST_COMMAND_BYTES: usize = MQ_COMMAND_MQSC_LENGTH as usize;
