//! Command languages, translated to [`Command`](crate::protocol::Command) and back.
#![forbid(unsafe_code)]

pub mod ask;
pub mod dead_letter_rules;
pub mod messages;
pub mod mqsc;
mod printable;

pub use ask::Execute;
pub use printable::Printable;
