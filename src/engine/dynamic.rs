//! Queues that are made from a model by MQOPEN, and deleted by MQCLOSE.

use super::commands::{DEFINITION_BYTES, altered, created};
use super::queue::QueueId;
use super::{Attempt, Engine, Host, Need, Position, Serial, secure_room};
use crate::mqi::attributes::{Attributes, ObjectKind};
use crate::mqi::constants::*;
use crate::mqi::{Failure, Name, refuse};

/// A `*` becomes this many hex digits.
const UNIQUE_DIGITS: usize = 16;

impl Engine {
    /// A permanent queue comes with the position at which it is durable.
    pub(super) fn create_dynamic(
        &mut self,
        model: Serial,
        pattern: Name,
        host: &mut impl Host,
    ) -> Attempt<(QueueId, Option<Position>)> {
        let name = self.dynamic_name(pattern)?;
        let model = self.attributes(model);
        if model.integer(MQIA_DEFINITION_TYPE) != MQQDT_TEMPORARY_DYNAMIC {
            secure_room(Need::Log(DEFINITION_BYTES), host)?;
        }
        let mut attributes = Attributes::new(ObjectKind::LocalQueue);
        let shared = |selector: &i32| {
            *selector != MQIA_Q_TYPE && ObjectKind::LocalQueue.attribute(*selector).is_some()
        };
        for selector in model.kind().attributes().iter().map(|row| row.selector).filter(shared) {
            model.get(selector).into_iter().for_each(|value| attributes.set(selector, value));
        }
        let (id, unix_ms) = (self.next_serial(), host.now().unix_ms);
        Ok((id, self.store_object(id, altered(created(attributes, name, unix_ms), &[], unix_ms)?, host)))
    }

    /// For any handle but the one that made a temporary queue, whose every close deletes it.
    pub(super) fn delete_on_close(
        &mut self,
        object: Option<Serial>,
        purge: bool,
        host: &mut impl Host,
    ) -> Attempt<Option<Position>> {
        let Some((id, queue)) = object.and_then(|id| Some((id, self.queues.get(&id)?))) else {
            refuse!(MQRC_OPTION_NOT_VALID_FOR_TYPE, "MQCLOSE deletes only dynamic queues");
        };
        let name = queue.name();
        if queue.deleted {
            return Ok(None);
        }
        if queue.definition.attributes.integer(MQIA_DEFINITION_TYPE) != MQQDT_PERMANENT_DYNAMIC {
            refuse!(
                MQRC_OPTION_NOT_VALID_FOR_TYPE,
                "queue {name} is predefined, or another handle's temporary one"
            );
        }
        if queue.uncommitted > 0 {
            refuse!(MQRC_Q_NOT_EMPTY, "queue {name} has uncommitted messages; let that work end first");
        }
        if queue.depth.total() > 0 && !purge {
            refuse!(MQRC_Q_NOT_EMPTY, "queue {name} has messages; MQCO_DELETE_PURGE discards them");
        }
        secure_room(Need::Reserved, host)?;
        Ok(self.remove_object(id, host))
    }

    fn dynamic_name(&mut self, pattern: Name) -> Result<Name, Failure> {
        let text = pattern.to_string();
        let name = match text.strip_suffix('*') {
            Some(prefix) => Name::parse(&format!("{prefix}{:0UNIQUE_DIGITS$X}", self.stamper.unique())),
            None => Name::parse(&text),
        };
        let Some(name) = name else {
            refuse!(
                MQRC_DYNAMIC_Q_NAME_ERROR,
                "DynamicQName '{pattern}' must be a name, or up to 32 characters and *"
            );
        };
        if self.lookup(ObjectKind::LocalQueue, name).is_some() {
            refuse!(
                MQRC_OBJECT_ALREADY_EXISTS,
                "queue {name} exists; end DynamicQName with * for a new name"
            );
        }
        Ok(name)
    }
}
