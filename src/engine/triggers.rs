//! Triggering: telling a monitor, through an initiation queue, that a queue needs serving.

use zerocopy::IntoBytes;

use super::agenda::Errand;
use super::objects::name_in;
use super::queue::{Definition, QueueId};
use super::unit::UnitId;
use super::{Body, Engine, Host, Place, Tick};
use crate::mqi::attributes::{Attributes, ObjectKind, Value};
use crate::mqi::constants::*;
use crate::mqi::structures::{Mqmd, Mqtm, Structure};
use crate::mqi::{Name, padded};
use crate::protocol::Resolved;

/// A queue's trigger, when its own attributes have it armed.
#[derive(Clone, Copy, PartialEq)]
pub struct Trigger {
    pub initiation_queue: Name,
    kind: i32,
    /// How many messages are enough.
    depth: u32,
    lowest_priority: usize,
}

impl Trigger {
    pub fn of(attributes: &Attributes) -> Option<Self> {
        let kind = attributes.integer(MQIA_TRIGGER_TYPE);
        let armed = attributes.integer(MQIA_TRIGGER_CONTROL) == MQTC_ON
            && attributes.integer(MQIA_INHIBIT_GET) == MQQA_GET_ALLOWED
            && kind != MQTT_NONE
            && !attributes.text(MQCA_INITIATION_Q_NAME).is_empty();
        armed.then(|| Self {
            initiation_queue: name_in(attributes, MQCA_INITIATION_Q_NAME),
            kind,
            depth: if kind == MQTT_DEPTH { attributes.integer(MQIA_TRIGGER_DEPTH) as u32 } else { 1 },
            lowest_priority: attributes.integer(MQIA_TRIGGER_MSG_PRIORITY) as usize,
        })
    }
}

/// A trigger message that waits for the end of the unit that caused it.
pub struct Pending {
    pub queue: QueueId,
    /// A put that is backed out may have kept a later one from triggering.
    pub even_on_backout: bool,
}

impl Engine {
    /// A message has been counted into the queue's depth.
    pub(super) fn note_arrival(
        &mut self,
        id: QueueId,
        place: Place,
        unit: Option<UnitId>,
        host: &mut impl Host,
    ) {
        let queue = self.queue(id);
        let Some(trigger) = queue.definition.trigger.filter(|it| place.priority() >= it.lowest_priority)
        else {
            return;
        };
        let count = queue.depth.at_or_above(trigger.lowest_priority);
        let interval = self.manager.attributes.integer(MQIA_TRIGGER_INTERVAL) as Tick * 1000;
        let due = match trigger.kind {
            // An undeliverable trigger message must not go round through a triggered dead-letter queue.
            _ if self.sending_trigger && count != trigger.depth => false,
            MQTT_EVERY => true,
            _ if queue.openers.input > 0 => false,
            MQTT_FIRST => count == 1 || host.now().tick - queue.last_triggered >= interval,
            _ => count >= trigger.depth,
        };
        if !due || !self.can_trigger(id, &trigger) {
            return;
        }
        self.note_triggered(id, &trigger, host);
        match unit.map(|unit| self.unit_mut(unit)) {
            Some(unit) => {
                unit.operations += 1;
                unit.triggers.push(Pending { queue: id, even_on_backout: trigger.kind != MQTT_EVERY });
            }
            None => self.agenda.push_back(Errand::Trigger(id)),
        }
    }

    /// A backout has counted a message into the depth again, perhaps after its server closed the queue.
    pub(super) fn note_return(&mut self, id: QueueId, place: Place) {
        let queue = self.queue(id);
        let makes_enough = |trigger: Trigger| {
            place.priority() >= trigger.lowest_priority
                && queue.depth.at_or_above(trigger.lowest_priority) == trigger.depth
        };
        if queue.definition.trigger.is_some_and(makes_enough) {
            self.note_unserved(id);
        }
    }

    /// A server has left it, perhaps with work undone.
    pub(super) fn note_unserved(&mut self, id: QueueId) {
        if self.queue(id).definition.trigger.is_some_and(|trigger| trigger.kind != MQTT_EVERY) {
            self.question_trigger(id);
        }
    }

    /// The queue can now take trigger messages, if it is anyone's initiation queue.
    pub(super) fn note_monitor_ready(&mut self, id: QueueId) {
        let name = self.queue(id).name();
        let served: Vec<_> =
            self.triggered.range((name, 0)..=(name, QueueId::MAX)).map(|(_, id)| *id).collect();
        served.into_iter().for_each(|id| self.question_trigger(id));
    }

    pub(super) fn note_redefinition(&mut self, id: QueueId, before: &Definition) {
        let now = &self.queue(id).definition;
        let usable = |definition: &Definition| !definition.put_inhibited && !definition.get_inhibited;
        let (trigger, became_usable) = (now.trigger, usable(now) && !usable(before));
        if trigger != before.trigger {
            before.trigger.map(|trigger| self.triggered.remove(&(trigger.initiation_queue, id)));
            self.triggered.extend(trigger.map(|trigger| (trigger.initiation_queue, id)));
            self.question_trigger(id);
        }
        if became_usable {
            self.note_monitor_ready(id);
        }
    }

    /// Triggers a queue that already has enough messages. Only EVERY does so while it is being served.
    pub(super) fn consider_trigger(&mut self, id: QueueId, host: &mut impl Host) {
        let queue = self.queue_mut(id);
        queue.trigger_in_question = false;
        let needed = |trigger: &Trigger| trigger.kind == MQTT_EVERY || queue.openers.input == 0;
        let Some(trigger) = queue.definition.trigger.filter(needed) else { return };
        let enough = queue.depth.at_or_above(trigger.lowest_priority) >= trigger.depth;
        // A program started for uncommitted messages alone would find nothing, and be started again.
        queue.trigger_put_off = enough && queue.available.count() == 0;
        if enough && !queue.trigger_put_off && self.can_trigger(id, &trigger) {
            self.note_triggered(id, &trigger, host);
            self.trigger(id, host);
        }
    }

    /// Sends the trigger message.
    pub(super) fn trigger(&mut self, id: QueueId, host: &mut impl Host) {
        let attributes = &self.queue(id).definition.attributes;
        let (process_name, to) =
            (name_in(attributes, MQCA_PROCESS_NAME), name_in(attributes, MQCA_INITIATION_Q_NAME));
        let process = self.lookup(ObjectKind::Process, process_name).map(|id| self.attributes(id));
        let text = |selector| process.map_or(&[][..], |process| process.text(selector).as_bytes());
        let message = Mqtm {
            q_name: self.queue(id).name().field(),
            process_name: process_name.field(),
            trigger_data: padded(attributes.text(MQCA_TRIGGER_DATA).as_bytes()),
            appl_type: process.map_or(MQAT_UNKNOWN, |process| process.integer(MQIA_APPL_TYPE)),
            appl_id: padded(text(MQCA_APPL_ID)),
            env_data: padded(text(MQCA_ENV_DATA)),
            user_data: padded(text(MQCA_USER_DATA)),
            ..Mqtm::DEFAULT
        };
        let priority = self
            .lookup(ObjectKind::LocalQueue, to)
            .map_or(0, |id| self.attributes(id).integer(MQIA_DEF_PRIORITY));
        let descriptor = Mqmd { format: MQFMT_TRIGGER, priority, ..self.own_descriptor(host.now().unix_ms) };
        let to = Resolved { queue: to, queue_manager: self.manager.name };
        self.sending_trigger = true;
        self.send("trigger message", to, Body { descriptor, data: message.as_bytes().into() }, None, host);
        self.sending_trigger = false;
    }

    pub(super) fn question_trigger(&mut self, id: QueueId) {
        if !std::mem::replace(&mut self.queue_mut(id).trigger_in_question, true) {
            self.agenda.push_back(Errand::ConsiderTrigger(id));
        }
    }

    /// Whether there is something to start, and a monitor to start it.
    fn can_trigger(&self, id: QueueId, trigger: &Trigger) -> bool {
        let definition = &self.queue(id).definition;
        let process = name_in(&definition.attributes, MQCA_PROCESS_NAME);
        let startable = self.lookup(ObjectKind::Process, process).is_some()
            || (definition.transmits && process.is_blank());
        let initiation =
            self.lookup(ObjectKind::LocalQueue, trigger.initiation_queue).and_then(|id| self.queues.get(&id));
        startable
            && initiation.is_some_and(|queue| {
                let Definition { put_inhibited, get_inhibited, transmits, .. } = &queue.definition;
                queue.openers.input > 0 && !put_inhibited && !get_inhibited && !transmits
            })
    }

    fn note_triggered(&mut self, id: QueueId, trigger: &Trigger, host: &mut impl Host) {
        self.queue_mut(id).last_triggered = host.now().tick;
        if trigger.kind == MQTT_DEPTH {
            let mut attributes = self.attributes(id).clone();
            attributes.set(MQIA_TRIGGER_CONTROL, Value::Integer(MQTC_OFF));
            self.store_object(id, attributes, host);
        }
    }
}
