//! Defining, altering, showing and deleting objects.

use super::context::utc;
use super::objects::{MANAGER_ID, name_of, namespace, noun};
use super::{Attempt, ConnectionId, Engine, Finished, Host, Need, Position, Record, Serial, secure_room};
use crate::mqi::attributes::ObjectKind::{self, *};
use crate::mqi::attributes::{Attributes, Setting, Value};
use crate::mqi::constants::*;
use crate::mqi::{Failure, Name, refuse};
use crate::protocol::{Answer, Command, MAX_MESSAGE_BYTES, Pattern};

const DEAD_LETTER_QUEUE: &str = "SYSTEM.DEAD.LETTER.QUEUE";
const OTHER_QUEUES: [&str; 3] =
    [DEAD_LETTER_QUEUE, "SYSTEM.DEFAULT.INITIATION.QUEUE", "SYSTEM.CICS.INITIATION.QUEUE"];

/// More than any object's record takes.
pub const DEFINITION_BYTES: u64 = 16 << 10;

/// The log of a new queue manager.
pub fn first_records(name: Name, settings: &[Setting], unix_ms: u64) -> Result<Vec<Record>, Failure> {
    let mut manager = created(Attributes::new(QueueManager), name, unix_ms);
    let identifier = format!("{name:.28}{}", utc(unix_ms).strftime("_%Y-%m-%d_%H.%M.%S"));
    manager.set(MQCA_Q_MGR_IDENTIFIER, Value::Text(identifier));
    let mut records =
        vec![Record::Object { id: MANAGER_ID, attributes: altered(manager, settings, unix_ms)? }];

    // Whatever any queue can hold may have to go to the dead-letter queue.
    let roomy = [
        (MQIA_MAX_Q_DEPTH, Value::Integer(999_999_999)),
        (MQIA_MAX_MSG_LENGTH, Value::Integer(MAX_MESSAGE_BYTES as i32)),
    ];
    let defaults = ObjectKind::ALL.into_iter().filter_map(|kind| Some((kind, kind.default_object()?)));
    let objects = defaults.chain(OTHER_QUEUES.map(|name| (LocalQueue, name)));
    for (id, (kind, name)) in (MANAGER_ID + 1..).zip(objects) {
        let settings = if name == DEAD_LETTER_QUEUE { roomy.as_slice() } else { &[] };
        let object = created(Attributes::new(kind), Name::from_field(name.as_bytes()), unix_ms);
        records.push(Record::Object { id, attributes: altered(object, settings, unix_ms)? });
    }
    Ok(records)
}

impl Engine {
    pub(super) fn command(&mut self, from: ConnectionId, command: &Command, host: &mut impl Host) -> Attempt {
        self.session(from)?;
        let position = match *command {
            Command::Display { kind, pattern } => {
                let ids = self.matching(kind, pattern)?;
                return Ok(
                    Answer::Objects(ids.into_iter().map(|id| self.current_attributes(id)).collect()).into()
                );
            }
            Command::Define { kind: QueueManager, .. } | Command::Delete { kind: QueueManager, .. } => {
                refuse!(MQRC_OBJECT_TYPE_ERROR, "use crtmqm and dltmqm for a queue manager")
            }
            Command::Define { kind, name, like, replace, ref settings } => {
                self.define(kind, name, like, replace, settings, host)?
            }
            Command::Alter { kind, name, ref settings } => {
                let id = self.find_of_kind(kind, name, MQRCCF_OBJECT_WRONG_TYPE)?;
                let attributes = altered(self.attributes(id).clone(), settings, host.now().unix_ms)?;
                secure_room(Need::Reserved, host)?;
                self.redefine(id, attributes, host)
            }
            Command::Delete { kind, name, purge } => self.delete(kind, name, purge, host)?,
            Command::Clear { name } => self.clear(name, host)?,
        };
        Ok(Finished::from(Answer::Objects(Vec::new())).after(position))
    }

    /// In name order, and never none.
    pub(super) fn matching(&self, kind: ObjectKind, pattern: Pattern) -> Result<Vec<Serial>, Failure> {
        let prefix = match pattern {
            _ if kind == QueueManager => return Ok(vec![MANAGER_ID]),
            Pattern::Exact(name) => {
                return Ok(vec![self.find_of_kind(kind, name, MQRC_UNKNOWN_OBJECT_NAME)?]);
            }
            Pattern::Prefix(prefix) => prefix,
        };
        let from_prefix = self.names.range((namespace(kind), prefix)..);
        let named = from_prefix.take_while(|((space, name), _)| {
            *space == namespace(kind) && name.text().starts_with(prefix.text())
        });
        let ids: Vec<_> = named.map(|(_, id)| *id).filter(|id| self.attributes(*id).kind() == kind).collect();
        if ids.is_empty() {
            refuse!(MQRC_UNKNOWN_OBJECT_NAME, "no {}'s name begins with {prefix}", noun(kind));
        }
        Ok(ids)
    }

    fn find_of_kind(&self, kind: ObjectKind, name: Name, if_another: i32) -> Result<Serial, Failure> {
        let id = if kind == QueueManager { MANAGER_ID } else { self.find_object(kind, name)? };
        match self.attributes(id).kind() {
            found if found == kind => Ok(id),
            found => refuse!(if_another, "{name} is of type {}, not {}", noun(found), noun(kind)),
        }
    }

    fn define(
        &mut self,
        kind: ObjectKind,
        name: Name,
        like: Option<Name>,
        replace: bool,
        settings: &[Setting],
        host: &mut impl Host,
    ) -> Attempt<Option<Position>> {
        if !name.is_valid() {
            refuse!(MQRCCF_OBJECT_NAME_ERROR, "'{name}': {}", Name::RULE);
        }
        let existing = self
            .lookup(kind, name)
            .map(|_| self.find_of_kind(kind, name, MQRCCF_OBJECT_WRONG_TYPE))
            .transpose()?;
        if existing.is_some() && !replace {
            refuse!(MQRCCF_OBJECT_ALREADY_EXISTS, "{} {name} exists; use ALTER, or add REPLACE", noun(kind));
        }
        let example = match like {
            Some(like) => Some(self.find_of_kind(kind, like, MQRCCF_LIKE_OBJECT_WRONG_TYPE)?),
            None => {
                kind.default_object().and_then(|name| self.find_of_kind(kind, Name::parse(name)?, 0).ok())
            }
        };
        let example = example.map_or(Attributes::new(kind), |id| self.attributes(id).clone());
        let unix_ms = host.now().unix_ms;
        let mut attributes = altered(created(example, name, unix_ms), settings, unix_ms)?;
        if kind == LocalQueue {
            attributes.set(MQIA_DEFINITION_TYPE, Value::Integer(MQQDT_PREDEFINED));
        }
        // REPLACE does not change how or when the object came to be.
        let born = [MQCA_CREATION_DATE, MQCA_CREATION_TIME]
            .into_iter()
            .chain((kind == LocalQueue).then_some(MQIA_DEFINITION_TYPE));
        for selector in born {
            existing
                .and_then(|id| self.attributes(id).get(selector))
                .into_iter()
                .for_each(|was| attributes.set(selector, was));
        }
        secure_room(Need::Log(DEFINITION_BYTES), host)?;
        let id = existing.unwrap_or_else(|| self.next_serial());
        Ok(self.redefine(id, attributes, host))
    }

    fn redefine(&mut self, id: Serial, attributes: Attributes, host: &mut impl Host) -> Option<Position> {
        self.objects.entry(id).and_modify(|object| object.alterations = object.alterations.wrapping_add(1));
        self.store_object(id, attributes, host)
    }

    fn delete(
        &mut self,
        kind: ObjectKind,
        name: Name,
        purge: bool,
        host: &mut impl Host,
    ) -> Attempt<Option<Position>> {
        let id = self.find_of_kind(kind, name, MQRCCF_OBJECT_WRONG_TYPE)?;
        if self.objects.get(&id).is_some_and(|object| object.openers > 0) {
            refuse!(MQRC_OBJECT_IN_USE, "{} {name} is open; end the programs that use it first", noun(kind));
        }
        if let Some(queue) = self.queues.get(&id) {
            queue.check_unused()?;
            let depth = queue.depth.total();
            if depth > 0 && !purge {
                refuse!(
                    MQRC_Q_NOT_EMPTY,
                    "queue {name} has CURDEPTH({depth}); add PURGE to discard its messages"
                );
            }
        }
        secure_room(Need::Reserved, host)?;
        Ok(self.remove_object(id, host))
    }

    fn clear(&mut self, name: Name, host: &mut impl Host) -> Attempt<Option<Position>> {
        let id = self.find_of_kind(LocalQueue, name, MQRCCF_OBJECT_WRONG_TYPE)?;
        let queue = self.queue_mut(id);
        queue.check_unused()?;
        secure_room(Need::Reserved, host)?;
        let position = host.append(&Record::Cleared { queue: id }, None);
        queue.purge().for_each(|message| host.forget(&message));
        Ok(Some(position))
    }
}

pub fn created(mut attributes: Attributes, name: Name, unix_ms: u64) -> Attributes {
    attributes.set(attributes.kind().name_selector(), Value::Text(name.to_string()));
    dated(attributes, MQCA_CREATION_DATE, MQCA_CREATION_TIME, unix_ms)
}

pub fn altered(
    mut attributes: Attributes,
    settings: &[Setting],
    unix_ms: u64,
) -> Result<Attributes, Failure> {
    let definition_type = attributes.integer(MQIA_DEFINITION_TYPE);
    for (selector, value) in settings {
        let Some(row) = attributes.kind().attribute(*selector) else {
            refuse!(
                MQRC_SELECTOR_ERROR,
                "selector {selector} is not an attribute of {}",
                name_of(&attributes)
            );
        };
        row.check(value)?;
        attributes.set(*selector, value.clone());
    }
    // Messages are persistent by default wherever they can be.
    let now = attributes.integer(MQIA_DEFINITION_TYPE);
    if now != definition_type && !settings.iter().any(|(selector, _)| *selector == MQIA_DEF_PERSISTENCE) {
        let persistence =
            if now == MQQDT_TEMPORARY_DYNAMIC { MQPER_NOT_PERSISTENT } else { MQPER_PERSISTENT };
        attributes.set(MQIA_DEF_PERSISTENCE, Value::Integer(persistence));
    }
    Ok(dated(attributes, MQCA_ALTERATION_DATE, MQCA_ALTERATION_TIME, unix_ms))
}

fn dated(mut attributes: Attributes, date: i32, time: i32, unix_ms: u64) -> Attributes {
    for (selector, format) in [(date, "%Y-%m-%d"), (time, "%H.%M.%S")] {
        if attributes.kind().attribute(selector).is_some() {
            attributes.set(selector, Value::Text(utc(unix_ms).strftime(format).to_string()));
        }
    }
    attributes
}
