//! The vocabulary of the MQI: structures, constants, reason codes, names and attributes.
#![forbid(unsafe_code)]

pub mod attributes;
mod failure;
mod name;
pub mod raw;

pub use failure::Failure;
pub(crate) use failure::refuse;
pub use name::{Name, padded, unpadded};
