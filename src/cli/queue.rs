//! What `put`, `get`, `browse` and `move` share: naming a queue and a message.

use clap::Args;

use crate::client::{Binding, Connection};
use crate::mqi::constants::*;
use crate::mqi::{Failure, Name};
use crate::protocol::{Hobj, Identifier};

#[derive(Args)]
pub struct Queue {
    /// The queue manager; '' for the default one
    #[arg(value_name = "QM")]
    queue_manager: String,
    /// The queue; case matters
    #[arg(value_parser = parse_name)]
    queue: Name,
}

impl Queue {
    pub fn open(&self, options: i32) -> Result<(Connection, Hobj), Failure> {
        open(&self.queue_manager, self.queue, options)
    }
}

pub fn open(queue_manager: &str, queue: Name, options: i32) -> Result<(Connection, Hobj), Failure> {
    let home = super::find_home(queue_manager)?;
    let mut connection = super::connect(&home, Binding::Standard, "carteiro")?;
    let queue = connection.open_queue(queue, options | MQOO_FAIL_IF_QUIESCING)?;
    Ok((connection, queue))
}

pub fn parse_name(text: &str) -> Result<Name, &'static str> {
    Name::parse(text).ok_or(Name::RULE)
}

pub fn parse_id(digits: &str) -> Result<Identifier, &'static str> {
    let mut id = Identifier::default();
    id.get_mut(..digits.len() / 2)
        .and_then(|start| hex::decode_to_slice(digits, start).ok())
        .ok_or("an id is up to 24 bytes, each as two hexadecimal digits; zeros fill the rest")?;
    Ok(id)
}
