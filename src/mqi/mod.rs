//! The vocabulary of the MQI: structures, constants, reason codes, names and attributes.
#![forbid(unsafe_code)]

pub mod attributes;
pub mod code_pages;
pub mod constants;
pub mod extension;
mod failure;
pub mod headers;
mod name;
pub mod names;
mod options;
pub mod raw;
pub mod structures;
pub mod xa;

pub use failure::Failure;
pub(crate) use failure::refuse;
pub use name::{Name, padded, unpadded};
pub use options::{INPUT, Options};
