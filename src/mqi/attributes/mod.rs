//! Object attributes. Each has one row, from which MQSC, MQINQ and MQSET follow.

mod form;
mod namelist;
mod process;
mod queue;
mod queue_manager;
mod row;
mod values;

use serde::{Deserialize, Serialize};

pub use form::Form;
pub use queue::QUEUE_TYPES;
pub use row::Attribute;
pub use values::{Attributes, Inquired};

use super::constants::*;

/// The most that MAXMSGL can be, on a queue or a queue manager.
pub const LONGEST_MESSAGE_BYTES: i32 = 100 << 20;

/// Stored in the log: add new kinds at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ObjectKind {
    QueueManager,
    LocalQueue,
    AliasQueue,
    ModelQueue,
    RemoteQueue,
    Process,
    Namelist,
}

/// Stored in the log: add new forms at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Value {
    Integer(i32),
    /// Without padding.
    Text(String),
    List(Vec<String>),
}

/// An attribute's selector (`MQIA_*` or `MQCA_*`) and a value for it.
pub type Setting = (i32, Value);

impl ObjectKind {
    pub const ALL: [Self; 7] = [
        Self::QueueManager,
        Self::LocalQueue,
        Self::AliasQueue,
        Self::ModelQueue,
        Self::RemoteQueue,
        Self::Process,
        Self::Namelist,
    ];

    /// The kinds that share the queues' namespace.
    pub const QUEUES: [Self; 4] = [Self::LocalQueue, Self::AliasQueue, Self::ModelQueue, Self::RemoteQueue];

    pub fn is_queue(self) -> bool {
        Self::QUEUES.contains(&self)
    }

    /// The attribute that holds the object's own name.
    pub fn name_selector(self) -> i32 {
        self.attributes()[0].selector
    }

    /// The object from which a new one copies what its definition does not name.
    pub fn default_object(self) -> Option<&'static str> {
        match self {
            Self::QueueManager => None,
            Self::LocalQueue => Some("SYSTEM.DEFAULT.LOCAL.QUEUE"),
            Self::AliasQueue => Some("SYSTEM.DEFAULT.ALIAS.QUEUE"),
            Self::ModelQueue => Some("SYSTEM.DEFAULT.MODEL.QUEUE"),
            Self::RemoteQueue => Some("SYSTEM.DEFAULT.REMOTE.QUEUE"),
            Self::Process => Some("SYSTEM.DEFAULT.PROCESS"),
            Self::Namelist => Some("SYSTEM.DEFAULT.NAMELIST"),
        }
    }

    /// In the order that DISPLAY shows them: what identifies the object, then the rest by keyword.
    pub fn attributes(self) -> &'static [Attribute] {
        self.table().rows
    }

    pub fn attribute(self, selector: i32) -> Option<&'static Attribute> {
        let table = self.table();
        let row = table.row_by_selector.get(usize::try_from(selector).ok()?)?;
        row.map(|row| &table.rows[usize::from(row)])
    }

    /// Finds an attribute by its MQSC keyword, in upper case.
    pub fn attribute_named(self, keyword: &str) -> Option<&'static Attribute> {
        self.attributes().iter().find(|attribute| attribute.keyword == keyword)
    }

    fn table(self) -> &'static Table {
        static QUEUE_MANAGER: Table = Table::new(queue_manager::ROWS);
        static LOCAL_QUEUE: Table = Table::new(queue::LOCAL_ROWS);
        static ALIAS_QUEUE: Table = Table::new(queue::ALIAS_ROWS);
        static MODEL_QUEUE: Table = Table::new(queue::MODEL_ROWS);
        static REMOTE_QUEUE: Table = Table::new(queue::REMOTE_ROWS);
        static PROCESS: Table = Table::new(process::ROWS);
        static NAMELIST: Table = Table::new(namelist::ROWS);
        match self {
            Self::QueueManager => &QUEUE_MANAGER,
            Self::LocalQueue => &LOCAL_QUEUE,
            Self::AliasQueue => &ALIAS_QUEUE,
            Self::ModelQueue => &MODEL_QUEUE,
            Self::RemoteQueue => &REMOTE_QUEUE,
            Self::Process => &PROCESS,
            Self::Namelist => &NAMELIST,
        }
    }
}

/// Indexed while compiling, because puts and gets look up attributes.
struct Table {
    rows: &'static [Attribute],
    row_by_selector: [Option<u8>; Self::SELECTORS],
}

impl Table {
    const SELECTORS: usize = MQCA_LAST_USED as usize + 1;

    const fn new(rows: &'static [Attribute]) -> Self {
        assert!(rows.len() <= u8::MAX as usize);
        let mut row_by_selector = [None; Self::SELECTORS];
        let mut row = 0;
        while row < rows.len() {
            let earlier = row_by_selector[rows[row].selector as usize].replace(row as u8);
            assert!(earlier.is_none(), "two rows have one selector");
            row += 1;
        }
        Self { rows, row_by_selector }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(keyword: &str, value: Value) -> Result<(), crate::mqi::Failure> {
        ObjectKind::LocalQueue.attribute_named(keyword).unwrap().check(&value)
    }

    #[test]
    fn every_row_agrees_with_its_selector_and_accepts_its_own_default() {
        for kind in ObjectKind::ALL {
            for attribute in kind.attributes() {
                let keyword = attribute.keyword;
                assert_eq!(kind.attribute(attribute.selector).unwrap().keyword, keyword);
                assert_eq!(kind.attribute_named(keyword).unwrap().selector, attribute.selector);
                assert_eq!(attribute.width().is_some(), attribute.selector >= MQCA_FIRST, "{keyword}");
                let default = attribute.default_value();
                assert!(attribute.form.admits(&default), "{keyword}");
                assert_eq!(attribute.check(&default).is_err(), attribute.is_read_only(), "{keyword}");
            }
        }
    }

    #[test]
    fn foreign_selectors_find_nothing() {
        for selector in [i32::MIN, -1, 0, MQIA_MAX_HANDLES, MQCA_BASE_OBJECT_NAME, i32::MAX] {
            assert!(ObjectKind::LocalQueue.attribute(selector).is_none());
        }
    }

    #[test]
    fn a_refusal_names_the_attribute_and_what_it_takes() {
        let cause = |keyword, value| check(keyword, value).unwrap_err().cause;
        assert_eq!(cause("DEFPRTY", Value::Integer(10)), "DEFPRTY takes a number from 0 to 9");
        assert_eq!(cause("MSGDLVSQ", Value::Integer(7)), "MSGDLVSQ takes PRIORITY or FIFO");
        assert_eq!(cause("DESCR", Value::Text("é".repeat(33))), "DESCR takes text of at most 64 bytes");
        assert_eq!(cause("DESCR", Value::Integer(1)), "DESCR takes text of at most 64 bytes");
    }

    #[test]
    fn a_feature_that_we_lack_can_only_be_left_off() {
        assert_eq!(check("CLUSTER", Value::Text(String::new())), Ok(()));
        let cause = check("CLUSTER", Value::Text("WEST".into())).unwrap_err().cause;
        assert_eq!(cause, "CLUSTER can only be blank, because Carteiro does not support clusters");
        assert!(check("CAPEXPRY", Value::Integer(600)).unwrap_err().cause.contains("only be NOLIMIT"));
    }

    #[test]
    fn mqset_has_a_reason_code_for_each_attribute() {
        let reason = |selector, value| {
            let attribute = ObjectKind::LocalQueue.attribute(selector).unwrap();
            attribute.check_mqset(&Value::Integer(value)).err().map(|failure| failure.reason)
        };
        assert_eq!(reason(MQIA_INHIBIT_PUT, MQQA_PUT_INHIBITED), None);
        assert_eq!(reason(MQIA_INHIBIT_GET, 2), Some(MQRC_INHIBIT_VALUE_ERROR));
        assert_eq!(reason(MQIA_TRIGGER_CONTROL, 2), Some(MQRC_TRIGGER_CONTROL_ERROR));
        assert_eq!(reason(MQIA_TRIGGER_DEPTH, 0), Some(MQRC_TRIGGER_DEPTH_ERROR));
        assert_eq!(reason(MQIA_MAX_Q_DEPTH, 10), Some(MQRC_SELECTOR_ERROR));
    }
}
