//! Every named object: finding one, and storing its definition.

use super::agenda::Errand;
use super::lane::Messages;
use super::queue::{Definition, Queue};
use super::{Engine, Host, Manager, Position, Record, Serial};
use crate::mqi::attributes::{Attributes, ObjectKind};
use crate::mqi::constants::*;
use crate::mqi::{Failure, Name, refuse};

pub const MANAGER_ID: Serial = 0;

/// Where a definition sends its messages. Changing one of these breaks the handles that rely on it.
const ROUTING: [i32; 5] =
    [MQCA_BASE_OBJECT_NAME, MQIA_BASE_TYPE, MQCA_REMOTE_Q_NAME, MQCA_REMOTE_Q_MGR_NAME, MQCA_XMIT_Q_NAME];

/// An object that holds no messages.
pub struct Object {
    pub attributes: Attributes,
    pub openers: u32,
    /// Counts the changes to where it leads.
    pub reroutings: u32,
    /// Counts the commands that changed it in any way.
    pub alterations: u32,
}

/// Queues of all types share their names.
pub fn namespace(kind: ObjectKind) -> ObjectKind {
    if kind.is_queue() { ObjectKind::LocalQueue } else { kind }
}

pub fn name_of(attributes: &Attributes) -> Name {
    name_in(attributes, attributes.kind().name_selector())
}

pub fn name_in(attributes: &Attributes, selector: i32) -> Name {
    Name::from_field(attributes.text(selector).as_bytes())
}

pub fn noun(kind: ObjectKind) -> &'static str {
    match kind {
        ObjectKind::QueueManager => "queue manager",
        ObjectKind::LocalQueue => "local queue",
        ObjectKind::AliasQueue => "alias",
        ObjectKind::ModelQueue => "model queue",
        ObjectKind::RemoteQueue => "remote definition",
        ObjectKind::Process => "process",
        ObjectKind::Namelist => "namelist",
    }
}

impl Engine {
    /// For a queue kind, finds a queue of any type.
    pub(super) fn lookup(&self, kind: ObjectKind, name: Name) -> Option<Serial> {
        self.names.get(&(namespace(kind), name)).copied()
    }

    pub(super) fn find_object(&self, kind: ObjectKind, name: Name) -> Result<Serial, Failure> {
        if let Some(id) = self.lookup(kind, name) {
            return Ok(id);
        }
        let capitals = Name::from_field(&name.field().to_ascii_uppercase());
        let advice = if !name.is_valid() {
            Name::RULE.into()
        } else if self.lookup(kind, capitals).is_some() {
            format!("case matters, and there is {capitals}")
        } else if kind == ObjectKind::LocalQueue {
            format!("check its name, or DEFINE QLOCAL('{name}')")
        } else {
            "check its name, or define it".into()
        };
        let noun = if kind.is_queue() { "queue" } else { noun(kind) };
        refuse!(MQRC_UNKNOWN_OBJECT_NAME, "{} has no {noun} {name}; {advice}", self.manager.name)
    }

    pub(super) fn attributes(&self, id: Serial) -> &Attributes {
        match self.objects.get(&id) {
            Some(object) => &object.attributes,
            None if id == MANAGER_ID => &self.manager.attributes,
            None => &self.queue(id).definition.attributes,
        }
    }

    pub(super) fn current_attributes(&self, id: Serial) -> Attributes {
        self.queues.get(&id).map_or_else(|| self.attributes(id).clone(), Queue::current_attributes)
    }

    /// Creates or changes an object. The log never hears of a temporary queue.
    pub(super) fn store_object(
        &mut self,
        id: Serial,
        attributes: Attributes,
        host: &mut impl Host,
    ) -> Option<Position> {
        let temporary = attributes.kind() == ObjectKind::LocalQueue
            && attributes.integer(MQIA_DEFINITION_TYPE) == MQQDT_TEMPORARY_DYNAMIC;
        let position =
            (!temporary).then(|| host.append(&Record::Object { id, attributes: attributes.clone() }, None));
        if id == MANAGER_ID {
            self.manager = Manager::new(attributes);
        } else if let Some(queue) = self.queues.get_mut(&id) {
            let before = std::mem::replace(&mut queue.definition, Definition::new(attributes));
            self.agenda.push_back(Errand::RetryWaiters(id));
            self.note_redefinition(id, &before);
        } else if let Some(object) = self.objects.get_mut(&id) {
            let rerouted =
                ROUTING.iter().any(|&selector| object.attributes.get(selector) != attributes.get(selector));
            object.reroutings = object.reroutings.wrapping_add(rerouted.into());
            let target =
                name_in(&std::mem::replace(&mut object.attributes, attributes), MQCA_BASE_OBJECT_NAME);
            self.agenda.extend(self.lookup(ObjectKind::LocalQueue, target).map(Errand::RetryWaiters));
        } else {
            self.add_object(id, attributes, Messages::new());
        }
        position
    }

    pub(super) fn add_object(&mut self, id: Serial, attributes: Attributes, messages: Messages) {
        self.names.insert((namespace(attributes.kind()), name_of(&attributes)), id);
        if attributes.kind() == ObjectKind::LocalQueue {
            let queue = Queue::new(attributes, messages);
            self.triggered.extend(queue.definition.trigger.map(|trigger| (trigger.initiation_queue, id)));
            self.queues.insert(id, queue);
        } else {
            self.objects.insert(id, Object { attributes, openers: 0, reroutings: 0, alterations: 0 });
        }
    }

    /// A queue's messages go with it. Only a temporary one may still have uncommitted ones.
    pub(super) fn remove_object(&mut self, id: Serial, host: &mut impl Host) -> Option<Position> {
        let attributes = self.attributes(id);
        let key = (namespace(attributes.kind()), name_of(attributes));
        self.names.remove(&key);
        self.objects.remove(&id);
        let logged = self.queues.get(&id).is_none_or(|queue| !queue.definition.temporary);
        let position = logged.then(|| host.append(&Record::Deleted { id }, None));
        host.release(id);
        if let Some(queue) = self.queues.get_mut(&id) {
            queue.deleted = true;
            queue.purge().for_each(|message| host.forget(&message));
            queue
                .definition
                .trigger
                .take()
                .map(|trigger| self.triggered.remove(&(trigger.initiation_queue, id)));
            self.agenda.extend([Errand::RetryWaiters(id), Errand::Reap(id)]);
        }
        position
    }
}
