//! Carries requests and replies between processes on one machine.
//!
//! Each connection has a slot of shared memory, through which the two sides take turns, and a Unix
//! socket, which hands the slot over, wakes a side that sleeps, and tells each of the other's death.
#![forbid(unsafe_code)]

mod caller;
mod link;
mod pacer;
mod slot;
mod socket;

pub use caller::Caller;
pub use link::{Exchange, Link, Received, Violation};
pub use pacer::Pacer;
pub use socket::{DialError, Listener, Visitor, dial};
