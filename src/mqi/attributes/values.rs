//! The attribute values of one object.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Attribute, ObjectKind, Value};
use crate::mqi::constants::*;

/// Stored in the log as its differences from the table. A new row therefore needs no migration,
/// but a changed default would change existing objects.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attributes {
    kind: ObjectKind,
    differences: BTreeMap<i32, Value>,
}

/// What MQINQ returns for one selector.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inquired {
    Integer(i32),
    /// Padded to the attribute's width. A list is 48 bytes a name.
    Characters(Vec<u8>),
    /// An attribute of another type of queue. An integer has no width.
    NotApplicable {
        width: Option<usize>,
    },
}

impl Attributes {
    pub fn new(kind: ObjectKind) -> Self {
        Self { kind, differences: BTreeMap::new() }
    }

    pub fn kind(&self) -> ObjectKind {
        self.kind
    }

    pub fn name(&self) -> &str {
        self.text(self.kind.name_selector())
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

    /// Empty if the object has no such list.
    pub fn list(&self, selector: i32) -> &[String] {
        match self.differences.get(&selector) {
            Some(Value::List(names)) => names,
            _ => &[],
        }
    }

    /// Nothing, if no object of this type (any queue, for a queue) has the attribute.
    pub fn inquire(&self, selector: i32) -> Option<Inquired> {
        let Some(attribute) = self.kind.attribute(selector) else {
            let foreign = ObjectKind::QUEUES.iter().find_map(|kind| kind.attribute(selector))?;
            return self.kind.is_queue().then(|| Inquired::NotApplicable { width: foreign.width() });
        };
        let width = attribute.width().unwrap_or_default();
        let field = |text: String| text.into_bytes().into_iter().chain(std::iter::repeat(b' ')).take(width);
        Some(match self.get(selector)? {
            Value::Integer(number) => Inquired::Integer(number),
            Value::Text(text) => Inquired::Characters(field(text).collect()),
            Value::List(names) => Inquired::Characters(names.into_iter().flat_map(field).collect()),
        })
    }

    /// Unchecked: a value from outside goes through [`Attribute::check`] first.
    pub fn set(&mut self, selector: i32, value: Value) {
        if let (MQCA_NAMES, Value::List(names)) = (selector, &value) {
            self.set(MQIA_NAME_COUNT, Value::Integer(names.len().try_into().unwrap_or(i32::MAX)));
        }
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

    #[test]
    fn a_namelist_counts_and_pads_its_names() {
        let mut namelist = Attributes::new(ObjectKind::Namelist);
        namelist.set(MQCA_NAMES, Value::List(vec!["A".into(), "b".into()]));
        assert_eq!(namelist.inquire(MQIA_NAME_COUNT), Some(Inquired::Integer(2)));
        let fields = format!("{:48}{:48}", "A", "b");
        assert_eq!(namelist.inquire(MQCA_NAMES), Some(Inquired::Characters(fields.into())));
        namelist.set(MQCA_NAMES, Value::List(Vec::new()));
        assert_eq!(namelist, Attributes::new(ObjectKind::Namelist));
    }

    #[test]
    fn only_a_queue_answers_for_the_attributes_of_other_queue_types() {
        let alias = Attributes::new(ObjectKind::AliasQueue);
        assert_eq!(alias.inquire(MQIA_CURRENT_Q_DEPTH), Some(Inquired::NotApplicable { width: None }));
        assert_eq!(alias.inquire(MQCA_TRIGGER_DATA), Some(Inquired::NotApplicable { width: Some(64) }));
        assert_eq!(alias.inquire(MQCA_APPL_ID), None);
        assert_eq!(Attributes::new(ObjectKind::Process).inquire(MQIA_CURRENT_Q_DEPTH), None);
    }
}
