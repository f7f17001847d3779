//! What a connection asks of a queue manager, and what it answers.
//!
//! Message data is not part of these types: it travels beside them, so that it is never encoded.
#![forbid(unsafe_code)]

mod branch;
mod command;
mod reply;
mod request;
mod status;

pub use branch::*;
pub use command::*;
pub use reply::*;
pub use request::*;
pub use status::*;

/// Changes whenever the encoding of a [`Request`] or a [`Reply`] does.
pub const VERSION: u32 = 1;

/// The longest message that any queue can be set to take.
pub const MAX_MESSAGE_BYTES: usize = crate::mqi::attributes::LONGEST_MESSAGE_BYTES as usize;

/// Encodes a request or a reply, reusing `buffer`.
pub fn encode(value: &impl serde::Serialize, buffer: &mut Vec<u8>) {
    buffer.clear();
    postcard::to_io(value, buffer).expect("these types always serialize, and a Vec takes any write");
}

pub fn decode<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}
