//! The attribute values of one object.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Attribute, ObjectKind, Value};

/// Stored in the log as its differences from the table. A new row therefore needs no migration,
/// but a changed default would change existing objects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attributes {
    kind: ObjectKind,
    differences: BTreeMap<i32, Value>,
}

impl Attributes {
    pub fn new(kind: ObjectKind) -> Self {
        Self { kind, differences: BTreeMap::new() }
    }

    pub fn kind(&self) -> ObjectKind {
        self.kind
    }

    pub fn get(&self, selector: i32) -> Option<Value> {
        self.differences.get(&selector).cloned().or_else(|| self.default_value(selector))
    }

    /// Zero if the object has no such integer.
    pub fn integer(&self, selector: i32) -> i32 {
        match self.differences.get(&selector) {
            Some(Value::Integer(number)) => *number,
            _ => self.kind.attribute(selector).map_or(0, |attribute| attribute.default_integer),
        }
    }

    /// Empty if the object has no such text.
    pub fn text(&self, selector: i32) -> &str {
        match self.differences.get(&selector) {
            Some(Value::Text(text)) => text,
            _ => self.kind.attribute(selector).map_or("", |attribute| attribute.default_text),
        }
    }

    /// Unchecked: a value from outside goes through [`Attribute::check`] first.
    pub fn set(&mut self, selector: i32, value: Value) {
        if self.default_value(selector).as_ref() == Some(&value) {
            self.differences.remove(&selector);
        } else {
            self.differences.insert(selector, value);
        }
    }

    fn default_value(&self, selector: i32) -> Option<Value> {
        self.kind.attribute(selector).map(Attribute::default_value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mqi::constants::*;

    #[test]
    fn the_defaults_lose_no_messages() {
        assert_eq!(Attributes::new(ObjectKind::LocalQueue).integer(MQIA_DEF_PERSISTENCE), MQPER_PERSISTENT);
        let manager = Attributes::new(ObjectKind::QueueManager);
        assert_eq!(manager.text(MQCA_DEAD_LETTER_Q_NAME), "SYSTEM.DEAD.LETTER.QUEUE");
    }

    #[test]
    fn a_value_set_back_to_its_default_leaves_no_trace() {
        let mut queue = Attributes::new(ObjectKind::LocalQueue);
        queue.set(MQIA_MAX_Q_DEPTH, Value::Integer(7));
        assert_eq!(queue.integer(MQIA_MAX_Q_DEPTH), 7);
        queue.set(MQIA_MAX_Q_DEPTH, Value::Integer(5000));
        assert_eq!(queue, Attributes::new(ObjectKind::LocalQueue));
    }
}
