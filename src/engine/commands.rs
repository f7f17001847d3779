//! Defining, altering, showing and deleting objects.

use super::context::utc;
use super::queue::{Definition, Queue, QueueId};
use super::{
    Attempt, ConnectionId, Engine, Finished, Host, Manager, Need, Position, Record, Serial, secure_room,
};
use crate::mqi::attributes::{Attributes, ObjectKind, Setting, Value};
use crate::mqi::constants::*;
use crate::mqi::{Failure, Name, refuse};
use crate::protocol::{Answer, Command, MAX_MESSAGE_BYTES, Pattern};

pub const MANAGER_ID: Serial = 0;

const DEFAULT_QUEUE: &str = "SYSTEM.DEFAULT.LOCAL.QUEUE";
const DEAD_LETTER_QUEUE: &str = "SYSTEM.DEAD.LETTER.QUEUE";
const SYSTEM_QUEUES: [&str; 4] =
    [DEFAULT_QUEUE, DEAD_LETTER_QUEUE, "SYSTEM.DEFAULT.INITIATION.QUEUE", "SYSTEM.CICS.INITIATION.QUEUE"];

/// More than any object's record takes.
const DEFINITION_BYTES: u64 = 4096;

/// The log of a new queue manager.
pub fn first_records(name: Name, settings: &[Setting], unix_ms: u64) -> Result<Vec<Record>, Failure> {
    let mut manager = created(Attributes::new(ObjectKind::QueueManager), MQCA_Q_MGR_NAME, name, unix_ms);
    let identifier = format!("{name:.28}{}", utc(unix_ms).strftime("_%Y-%m-%d_%H.%M.%S"));
    manager.set(MQCA_Q_MGR_IDENTIFIER, Value::Text(identifier));
    let mut records =
        vec![Record::Object { id: MANAGER_ID, attributes: altered(manager, settings, unix_ms)? }];

    // Whatever any queue can hold may have to go to the dead-letter queue.
    let roomy = [
        (MQIA_MAX_Q_DEPTH, Value::Integer(999_999_999)),
        (MQIA_MAX_MSG_LENGTH, Value::Integer(MAX_MESSAGE_BYTES as i32)),
    ];
    for (id, name) in (MANAGER_ID + 1..).zip(SYSTEM_QUEUES) {
        let settings = if name == DEAD_LETTER_QUEUE { roomy.as_slice() } else { &[] };
        let name = Name::from_field(name.as_bytes());
        let queue = created(Attributes::new(ObjectKind::LocalQueue), MQCA_Q_NAME, name, unix_ms);
        records.push(Record::Object { id, attributes: altered(queue, settings, unix_ms)? });
    }
    Ok(records)
}

impl Engine {
    pub(super) fn command(&mut self, from: ConnectionId, command: &Command, host: &mut impl Host) -> Attempt {
        use ObjectKind::{LocalQueue, QueueManager};
        self.session(from)?;
        let position = match command {
            Command::Display { kind, pattern } => {
                return Ok(Answer::Objects(self.display(*kind, *pattern)?).into());
            }
            Command::Define { kind: LocalQueue, name, like, replace, settings } => {
                self.define(*name, *like, *replace, settings, host)?
            }
            Command::Alter { kind: LocalQueue, name, settings } => {
                self.alter(self.queue_id(*name)?, settings, host)?
            }
            Command::Alter { kind: QueueManager, settings, .. } => self.alter(MANAGER_ID, settings, host)?,
            Command::Delete { kind: LocalQueue, name, purge } => self.delete(*name, *purge, host)?,
            Command::Clear { name } => {
                let queue = self.queue_id(*name)?;
                self.empty(queue, &Record::Cleared { queue }, host)?
            }
            Command::Define { kind: QueueManager, .. } | Command::Delete { kind: QueueManager, .. } => {
                refuse!(MQRC_OBJECT_TYPE_ERROR, "use crtmqm and dltmqm for a queue manager")
            }
            _ => refuse!(MQRC_OBJECT_TYPE_ERROR, "the only objects are local queues"),
        };
        Ok(Finished { answer: Answer::Objects(Vec::new()), ..Finished::done().after(position) })
    }

    fn display(&self, kind: ObjectKind, pattern: Pattern) -> Result<Vec<Attributes>, Failure> {
        let show = |id| self.queue(id).current_attributes();
        match (kind, pattern) {
            (ObjectKind::QueueManager, _) => Ok(vec![self.manager.attributes.clone()]),
            (ObjectKind::LocalQueue, Pattern::Exact(name)) => Ok(vec![show(self.queue_id(name)?)]),
            (ObjectKind::LocalQueue, Pattern::Prefix(prefix)) => {
                let from_prefix = self.queue_ids.range(prefix..);
                let matching = from_prefix.take_while(|(name, _)| name.text().starts_with(prefix.text()));
                let queues: Vec<_> = matching.map(|(_, id)| show(*id)).collect();
                if queues.is_empty() {
                    refuse!(MQRC_UNKNOWN_OBJECT_NAME, "no queue's name begins with {prefix}");
                }
                Ok(queues)
            }
            _ => refuse!(MQRC_UNKNOWN_OBJECT_NAME, "the only objects are local queues"),
        }
    }

    fn define(
        &mut self,
        name: Name,
        like: Option<Name>,
        replace: bool,
        settings: &[Setting],
        host: &mut impl Host,
    ) -> Attempt<Position> {
        if !name.is_valid() {
            refuse!(MQRCCF_OBJECT_NAME_ERROR, "'{name}': {}", Name::RULE);
        }
        let existing = self.queue_ids.get(&name).copied();
        if existing.is_some() && !replace {
            refuse!(MQRCCF_OBJECT_ALREADY_EXISTS, "queue {name} exists; use ALTER, or add REPLACE");
        }
        let model = match like {
            Some(like) => Some(self.queue_id(like)?),
            None => self.queue_ids.get(&Name::from_field(DEFAULT_QUEUE.as_bytes())).copied(),
        };
        let model = model.map_or(Attributes::new(ObjectKind::LocalQueue), |id| self.attributes(id).clone());
        let unix_ms = host.now().unix_ms;
        let mut attributes = altered(created(model, MQCA_Q_NAME, name, unix_ms), settings, unix_ms)?;
        if let Some(id) = existing {
            for selector in [MQCA_CREATION_DATE, MQCA_CREATION_TIME] {
                attributes.set(selector, Value::Text(self.attributes(id).text(selector).into()));
            }
        }
        secure_room(Need::Log(DEFINITION_BYTES), host)?;
        let id = existing.unwrap_or_else(|| self.next_serial());
        Ok(self.store_object(id, attributes, host))
    }

    fn alter(&mut self, id: Serial, settings: &[Setting], host: &mut impl Host) -> Attempt<Position> {
        let attributes = altered(self.attributes(id).clone(), settings, host.now().unix_ms)?;
        secure_room(Need::Reserved, host)?;
        Ok(self.store_object(id, attributes, host))
    }

    fn delete(&mut self, name: Name, purge: bool, host: &mut impl Host) -> Attempt<Position> {
        let id = self.queue_id(name)?;
        self.queue(id).check_unused()?;
        let depth = self.queue(id).depth;
        if depth > 0 && !purge {
            refuse!(
                MQRC_Q_NOT_EMPTY,
                "queue {name} has CURDEPTH({depth}); add PURGE to discard its messages"
            );
        }
        let position = self.empty(id, &Record::Deleted { id }, host)?;
        host.release(id);
        self.queues.remove(&id);
        self.queue_ids.remove(&name);
        Ok(position)
    }

    /// Discards a queue's messages, as `record` says.
    fn empty(&mut self, id: QueueId, record: &Record, host: &mut impl Host) -> Attempt<Position> {
        let queue = self.queue_mut(id);
        queue.check_unused()?;
        secure_room(Need::Reserved, host)?;
        let position = host.append(record, None);
        queue.depth = 0;
        std::mem::take(&mut queue.available).into_messages().for_each(|message| host.forget(&message));
        Ok(position)
    }

    pub(super) fn attributes(&self, id: Serial) -> &Attributes {
        if id == MANAGER_ID { &self.manager.attributes } else { &self.queue(id).definition.attributes }
    }

    pub(super) fn store_object(
        &mut self,
        id: Serial,
        attributes: Attributes,
        host: &mut impl Host,
    ) -> Position {
        let position = host.append(&Record::Object { id, attributes: attributes.clone() }, None);
        if id == MANAGER_ID {
            self.manager = Manager::new(attributes);
        } else if let Some(queue) = self.queues.get_mut(&id) {
            queue.definition = Definition::new(attributes);
            let waiters = queue.waiters.everyone();
            self.retry_waiters(waiters, host);
        } else {
            self.add_queue(id, Queue::new(attributes));
        }
        position
    }

    pub(super) fn add_queue(&mut self, id: QueueId, queue: Queue) {
        self.queue_ids.insert(queue.name(), id);
        self.queues.insert(id, queue);
    }
}

fn created(mut attributes: Attributes, name_selector: i32, name: Name, unix_ms: u64) -> Attributes {
    attributes.set(name_selector, Value::Text(name.to_string()));
    dated(attributes, MQCA_CREATION_DATE, MQCA_CREATION_TIME, unix_ms)
}

fn altered(mut attributes: Attributes, settings: &[Setting], unix_ms: u64) -> Result<Attributes, Failure> {
    for (selector, value) in settings {
        let Some(row) = attributes.kind().attribute(*selector) else {
            refuse!(MQRC_SELECTOR_ERROR, "selector {selector} is not an attribute of this object");
        };
        row.check(value)?;
        attributes.set(*selector, value.clone());
    }
    Ok(dated(attributes, MQCA_ALTERATION_DATE, MQCA_ALTERATION_TIME, unix_ms))
}

fn dated(mut attributes: Attributes, date: i32, time: i32, unix_ms: u64) -> Attributes {
    for (selector, format) in [(date, "%Y-%m-%d"), (time, "%H.%M.%S")] {
        attributes.set(selector, Value::Text(utc(unix_ms).strftime(format).to_string()));
    }
    attributes
}
