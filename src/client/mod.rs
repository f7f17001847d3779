//! A safe connection to a queue manager, which it finds, starts or hosts.
#![forbid(unsafe_code)]

mod connection;
mod conversion;
mod lists;
mod messages;
mod monitored;
mod reach;

pub use connection::Connection;
pub use conversion::{Recipient, convert_characters};
pub use messages::Delivery;
pub use monitored::Registrar;
pub use reach::{Binding, ConnectOptions, find_home, start};

pub use crate::protocol::GetOptions;
