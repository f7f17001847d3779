//! Carteiro: a queue manager behind the MQI. `docs/architecture.md` is the map.

pub mod admin;
pub mod cli;
pub mod client;
pub mod engine;
mod ffi;
pub mod home;
pub mod mqi;
pub mod protocol;
pub mod server;
pub mod store;
pub mod sys;
pub mod transport;
