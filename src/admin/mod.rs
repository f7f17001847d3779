//! Command languages, translated to [`Command`](crate::protocol::Command) and back.
#![forbid(unsafe_code)]

pub mod messages;
pub mod mqsc;
mod printable;

pub use printable::Printable;
