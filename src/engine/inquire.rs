//! MQINQ and MQSET.

use super::{Attempt, ConnectionId, Engine, Finished, Host, Need, Serial, secure_room};
use crate::mqi::attributes::{Attribute, Inquired, ObjectKind, Value};
use crate::mqi::constants::*;
use crate::mqi::{Failure, names, refuse, unpadded};
use crate::protocol::{Answer, AttributeValues, Hobj, Inquiry, check_selector_count};

impl Engine {
    pub(super) fn inquire(&self, from: ConnectionId, inquiry: &Inquiry) -> Attempt {
        let id = self.subject(from, inquiry.hobj, MQOO_INQUIRE, MQRC_NOT_OPEN_FOR_INQUIRE)?;
        check_selector_count(inquiry.selectors.len())?;
        let attributes = self.current_attributes(id);

        let mut values = AttributeValues::default();
        let mut warning = None;
        for &selector in &inquiry.selectors {
            match attributes.inquire(selector) {
                Some(Inquired::Integer(integer)) => values.integers.push(integer),
                Some(Inquired::Characters(field)) => values.characters.extend(field),
                Some(Inquired::NotApplicable { width }) => {
                    let name = names::value(names::SELECTORS, selector);
                    let cause = format!("{name} does not apply to this type of queue");
                    warning.get_or_insert(Failure::new(MQRC_SELECTOR_NOT_FOR_TYPE, cause));
                    match width {
                        Some(width) => values.characters.extend(std::iter::repeat_n(b'*', width)),
                        None => values.integers.push(MQIAV_NOT_APPLICABLE),
                    }
                }
                None => _ = row(attributes.kind(), selector)?,
            }
        }

        let (integers, characters) = (values.integers.len(), values.characters.len());
        if integers > inquiry.integer_room as usize {
            let cause = format!("IntAttrCount must be {integers} to take every value");
            warning.get_or_insert(Failure::new(MQRC_INT_ATTR_COUNT_TOO_SMALL, cause));
        }
        if characters > inquiry.character_room as usize {
            let cause = format!("CharAttrLength must be {characters} to take every value");
            warning.get_or_insert(Failure::new(MQRC_CHAR_ATTRS_TOO_SHORT, cause));
        }
        values.integers.truncate(inquiry.integer_room as usize);
        values.characters.truncate(inquiry.character_room as usize);
        Ok(Answer::Inquired(values, warning).into())
    }

    pub(super) fn set(
        &mut self,
        from: ConnectionId,
        hobj: Hobj,
        selectors: &[i32],
        values: &AttributeValues,
        host: &mut impl Host,
    ) -> Attempt {
        let id = self.subject(from, hobj, MQOO_SET, MQRC_NOT_OPEN_FOR_SET)?;
        check_selector_count(selectors.len())?;
        let mut attributes = self.attributes(id).clone();
        let (mut integers, mut characters) = (values.integers.iter(), values.characters.as_slice());
        for &selector in selectors {
            let row = row(attributes.kind(), selector)?;
            let value = match row.width() {
                None => match integers.next() {
                    Some(integer) => Value::Integer(*integer),
                    None => refuse!(MQRC_INT_ATTR_COUNT_ERROR, "IntAttrs has no value for {}", row.keyword),
                },
                Some(width) => {
                    match characters.split_off(..width).map(|field| str::from_utf8(unpadded(field))) {
                        Some(Ok(text)) => Value::Text(text.into()),
                        Some(Err(_)) => refuse!(MQRC_CHAR_ATTRS_ERROR, "{} is not UTF-8 text", row.keyword),
                        None => refuse!(MQRC_CHAR_ATTR_LENGTH_ERROR, "{} takes {width} bytes", row.keyword),
                    }
                }
            };
            row.check_mqset(&value)?;
            attributes.set(selector, value);
        }
        secure_room(Need::Reserved, host)?;
        Ok(Finished::done().after(self.store_object(id, attributes, host)))
    }

    /// The object that the handle named, never one that it resolved to.
    fn subject(&self, from: ConnectionId, hobj: Hobj, option: i32, reason: i32) -> Result<Serial, Failure> {
        let handle = self.session(from)?.handle(hobj)?;
        handle.require(option, reason)?;
        let id = handle.object.expect("only an object of this queue manager opens for that");
        if self.queues.get(&id).is_some_and(|queue| queue.deleted) {
            refuse!(MQRC_Q_DELETED, "the dynamic queue has been deleted");
        }
        let alias = self.objects.get(&id).filter(|object| object.attributes.kind() == ObjectKind::AliasQueue);
        if option == MQOO_INQUIRE && alias.is_some_and(|alias| alias.alterations != handle.alterations) {
            refuse!(MQRC_OBJECT_CHANGED, "the alias has been altered; open it again");
        }
        Ok(id)
    }
}

fn row(kind: ObjectKind, selector: i32) -> Result<&'static Attribute, Failure> {
    kind.attribute(selector).ok_or_else(|| {
        let name = names::value(names::SELECTORS, selector);
        Failure::new(MQRC_SELECTOR_ERROR, format!("selector {name} is not an attribute of this object"))
    })
}
