//! A local queue.

use super::Serial;
use super::lane::Lane;
use super::waiting::Waiters;
use crate::mqi::attributes::{Attributes, Value};
use crate::mqi::constants::*;
use crate::mqi::{Failure, Name, refuse};

/// Not reused when a queue is deleted and defined again.
pub type QueueId = Serial;

pub struct Queue {
    pub definition: Definition,
    /// Committed, and not taken by any unit of work.
    pub available: Lane,
    pub waiters: Waiters,
    /// Counts uncommitted puts, and not uncommitted gets.
    pub depth: u32,
    /// Messages that units of work have put or taken.
    pub uncommitted: u32,
    pub openers: Openers,
}

/// A queue's attributes, with those that calls consult unpacked.
pub struct Definition {
    pub attributes: Attributes,
    pub name: Name,
    pub max_depth: u32,
    pub max_length: u32,
    pub default_priority: i32,
    pub persistent_by_default: bool,
    pub fifo: bool,
    pub put_inhibited: bool,
    pub get_inhibited: bool,
}

impl Definition {
    pub fn new(attributes: Attributes) -> Self {
        Self {
            name: Name::from_field(attributes.text(MQCA_Q_NAME).as_bytes()),
            max_depth: attributes.integer(MQIA_MAX_Q_DEPTH) as u32,
            max_length: attributes.integer(MQIA_MAX_MSG_LENGTH) as u32,
            default_priority: attributes.integer(MQIA_DEF_PRIORITY),
            persistent_by_default: attributes.integer(MQIA_DEF_PERSISTENCE) == MQPER_PERSISTENT,
            fifo: attributes.integer(MQIA_MSG_DELIVERY_SEQUENCE) == MQMDS_FIFO,
            put_inhibited: attributes.integer(MQIA_INHIBIT_PUT) == MQQA_PUT_INHIBITED,
            get_inhibited: attributes.integer(MQIA_INHIBIT_GET) == MQQA_GET_INHIBITED,
            attributes,
        }
    }
}

#[derive(Default)]
pub struct Openers {
    pub all: u32,
    pub input: u32,
    pub output: u32,
    pub exclusive: bool,
}

impl Queue {
    pub fn new(attributes: Attributes) -> Self {
        Self {
            definition: Definition::new(attributes),
            available: Lane::default(),
            waiters: Waiters::default(),
            depth: 0,
            uncommitted: 0,
            openers: Openers::default(),
        }
    }

    pub fn name(&self) -> Name {
        self.definition.name
    }

    pub fn is_full(&self) -> bool {
        self.depth >= self.definition.max_depth
    }

    /// The definition together with the attributes that describe this moment.
    pub fn current_attributes(&self) -> Attributes {
        let mut attributes = self.definition.attributes.clone();
        for (selector, count) in [
            (MQIA_CURRENT_Q_DEPTH, self.depth),
            (MQIA_OPEN_INPUT_COUNT, self.openers.input),
            (MQIA_OPEN_OUTPUT_COUNT, self.openers.output),
        ] {
            attributes.set(selector, Value::Integer(count.try_into().unwrap_or(i32::MAX)));
        }
        attributes
    }

    pub fn check_unused(&self) -> Result<(), Failure> {
        let name = self.name();
        if self.openers.all > 0 {
            refuse!(MQRC_OBJECT_IN_USE, "queue {name} is open; end the programs that use it first");
        }
        if self.uncommitted > 0 {
            refuse!(MQRC_OBJECT_IN_USE, "queue {name} has uncommitted messages; let that work end first");
        }
        Ok(())
    }
}
