//! A local queue.

use super::browse::Marks;
use super::lane::{Lane, Messages};
use super::message::MAX_PRIORITY;
use super::triggers::Trigger;
use super::waiting::Waiters;
use super::{Message, Place, Serial, Tick};
use crate::mqi::attributes::{Attributes, Value};
use crate::mqi::constants::*;
use crate::mqi::{Failure, Name, refuse};

/// Not reused when a queue is deleted and defined again.
pub type QueueId = Serial;

pub struct Queue {
    pub definition: Definition,
    /// Committed, and neither taken by a unit of work nor locked.
    pub available: Lane,
    /// Each belongs to one handle's browse, or to one get that is reassembling it.
    pub locked: Messages,
    pub marks: Marks,
    pub waiters: Waiters,
    pub depth: Depth,
    /// Messages that units of work have put or taken.
    pub uncommitted: u32,
    pub openers: Openers,
    pub last_put_unix_ms: Option<u64>,
    pub last_get_unix_ms: Option<u64>,
    /// A dynamic queue lingers, nameless and empty, until nothing refers to it.
    pub deleted: bool,
    pub last_triggered: Tick,
    /// Whether the agenda already has an errand to consider triggering it.
    pub trigger_in_question: bool,
    /// Whether to consider that when a message next becomes available.
    pub trigger_put_off: bool,
}

/// Counts uncommitted puts, and not uncommitted gets.
#[derive(Default)]
pub struct Depth {
    total: u32,
    by_priority: [u32; MAX_PRIORITY as usize + 1],
}

impl Depth {
    pub fn add(&mut self, place: Place) {
        self.total += 1;
        self.by_priority[place.priority()] += 1;
    }

    pub fn subtract(&mut self, place: Place) {
        self.total -= 1;
        self.by_priority[place.priority()] -= 1;
    }

    pub fn total(&self) -> u32 {
        self.total
    }

    pub fn at_or_above(&self, lowest: usize) -> u32 {
        self.by_priority.iter().skip(lowest).sum()
    }
}

/// What a put takes from the object that it names.
#[derive(Clone, Copy)]
pub struct PutDefaults {
    pub priority: i32,
    pub persistent: bool,
}

impl PutDefaults {
    pub fn of(attributes: &Attributes) -> Self {
        let persistent = attributes.integer(MQIA_DEF_PERSISTENCE) == MQPER_PERSISTENT;
        Self { priority: attributes.integer(MQIA_DEF_PRIORITY), persistent }
    }
}

/// A queue's attributes, with those that calls consult unpacked.
pub struct Definition {
    pub attributes: Attributes,
    pub name: Name,
    pub max_depth: u32,
    pub max_length: u32,
    pub defaults: PutDefaults,
    pub fifo: bool,
    pub put_inhibited: bool,
    pub get_inhibited: bool,
    pub temporary: bool,
    pub transmits: bool,
    pub trigger: Option<Trigger>,
}

impl Definition {
    pub fn new(attributes: Attributes) -> Self {
        Self {
            name: super::objects::name_of(&attributes),
            max_depth: attributes.integer(MQIA_MAX_Q_DEPTH) as u32,
            max_length: attributes.integer(MQIA_MAX_MSG_LENGTH) as u32,
            defaults: PutDefaults::of(&attributes),
            fifo: attributes.integer(MQIA_MSG_DELIVERY_SEQUENCE) == MQMDS_FIFO,
            put_inhibited: attributes.integer(MQIA_INHIBIT_PUT) == MQQA_PUT_INHIBITED,
            get_inhibited: attributes.integer(MQIA_INHIBIT_GET) == MQQA_GET_INHIBITED,
            temporary: attributes.integer(MQIA_DEFINITION_TYPE) == MQQDT_TEMPORARY_DYNAMIC,
            transmits: attributes.integer(MQIA_USAGE) == MQUS_TRANSMISSION,
            trigger: Trigger::of(&attributes),
            attributes,
        }
    }
}

#[derive(Default)]
pub struct Openers {
    pub all: u32,
    pub input: u32,
    pub output: u32,
    pub cooperating: u32,
    pub exclusive: bool,
}

impl Queue {
    pub fn new(attributes: Attributes, messages: Messages) -> Self {
        let mut depth = Depth::default();
        messages.keys().for_each(|place| depth.add(*place));
        Self {
            definition: Definition::new(attributes),
            available: messages.into(),
            locked: Messages::new(),
            marks: Marks::default(),
            waiters: Waiters::default(),
            depth,
            uncommitted: 0,
            openers: Openers::default(),
            last_put_unix_ms: None,
            last_get_unix_ms: None,
            deleted: false,
            last_triggered: 0,
            trigger_in_question: false,
            trigger_put_off: false,
        }
    }

    pub fn name(&self) -> Name {
        self.definition.name
    }

    pub fn has_room_for(&self, count: u32) -> bool {
        self.depth.total() + count <= self.definition.max_depth
    }

    /// Any message that no unit of work holds.
    pub fn committed(&self, place: Place) -> Option<&Message> {
        self.available.get(place).or_else(|| self.locked.get(&place).map(Box::as_ref))
    }

    /// Takes away every message that no unit of work holds.
    pub fn purge(&mut self) -> impl Iterator<Item = Box<Message>> {
        self.marks = Marks::default();
        let all = std::mem::take(&mut self.available)
            .into_messages()
            .chain(std::mem::take(&mut self.locked).into_values());
        all.inspect(|message| self.depth.subtract(message.place))
    }

    /// The definition together with the attributes that describe this moment.
    pub fn current_attributes(&self) -> Attributes {
        let mut attributes = self.definition.attributes.clone();
        for (selector, count) in [
            (MQIA_CURRENT_Q_DEPTH, self.depth.total()),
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
