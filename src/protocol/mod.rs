//! What a connection asks of a queue manager, and what it answers.
#![forbid(unsafe_code)]

mod command;

pub use command::*;
