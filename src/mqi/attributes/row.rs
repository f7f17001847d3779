//! One row of the attribute table, and the constructors in which the tables are written.

use super::Value;
use super::form::{Form, Words};
use crate::mqi::constants::*;
use crate::mqi::{Failure, Name, refuse};

#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    pub keyword: &'static str,
    pub selector: i32,
    pub form: Form,
    /// Of the two defaults, the one that does not suit the form is zero or empty.
    pub(super) default_integer: i32,
    pub(super) default_text: &'static str,
    access: Access,
}

/// Who may change an attribute.
#[derive(Clone, Copy, Debug)]
enum Access {
    ReadOnly,
    /// Any value but the default would promise a feature that we lack.
    DefaultOnly {
        feature: &'static str,
    },
    Commands,
    CommandsAndMqset {
        bad_value_reason: i32,
    },
}

impl Attribute {
    /// The size of its field in MQINQ and MQSET, or of each field of a list. Integers have none.
    pub fn width(&self) -> Option<usize> {
        match self.form {
            Form::Text { most_bytes } => Some(most_bytes),
            Form::Name | Form::Names { .. } => Some(Name::LENGTH),
            Form::Number { .. } | Form::Choice(_) | Form::Flag(_) => None,
        }
    }

    pub fn default_value(&self) -> Value {
        match self.form {
            Form::Number { .. } | Form::Choice(_) | Form::Flag(_) => Value::Integer(self.default_integer),
            Form::Text { .. } | Form::Name => Value::Text(self.default_text.to_owned()),
            Form::Names { .. } => Value::List(Vec::new()),
        }
    }

    pub fn is_read_only(&self) -> bool {
        matches!(self.access, Access::ReadOnly)
    }

    /// May a command give it this value?
    pub fn check(&self, value: &Value) -> Result<(), Failure> {
        let keyword = self.keyword;
        match self.access {
            Access::ReadOnly => {
                refuse!(MQRCCF_ATTR_VALUE_FIXED, "{keyword} is set by the queue manager alone")
            }
            Access::DefaultOnly { feature } if *value != self.default_value() => {
                let default = self.form.spell(&self.default_value());
                refuse!(
                    MQRCCF_ATTR_VALUE_ERROR,
                    "{keyword} can only be {}, because Carteiro does not support {feature}",
                    if default.is_empty() { "blank" } else { &default },
                )
            }
            _ => self.check_form(value, MQRCCF_ATTR_VALUE_ERROR),
        }
    }

    /// May MQSET give it this value?
    pub fn check_mqset(&self, value: &Value) -> Result<(), Failure> {
        let Access::CommandsAndMqset { bad_value_reason } = self.access else {
            refuse!(MQRC_SELECTOR_ERROR, "MQSET cannot change {} (selector {})", self.keyword, self.selector)
        };
        self.check_form(value, bad_value_reason)
    }

    fn check_form(&self, value: &Value, reason: i32) -> Result<(), Failure> {
        if !self.form.admits(value) {
            refuse!(reason, "{} takes {}", self.keyword, self.form);
        }
        Ok(())
    }

    pub(super) const fn read_only(self) -> Self {
        Self { access: Access::ReadOnly, ..self }
    }

    /// Allows only the default. `feature` completes "Carteiro does not support".
    pub(super) const fn lacking(self, feature: &'static str) -> Self {
        Self { access: Access::DefaultOnly { feature }, ..self }
    }

    pub(super) const fn mqset(self, bad_value_reason: i32) -> Self {
        Self { access: Access::CommandsAndMqset { bad_value_reason }, ..self }
    }

    pub(super) const fn initially(self, default_text: &'static str) -> Self {
        Self { default_text, ..self }
    }

    /// Lets a number also be one of these words.
    pub(super) const fn or(self, words: Words) -> Self {
        let Form::Number { least, most, .. } = self.form else { panic!("only a number has other words") };
        Self { form: Form::Number { least, most, words }, ..self }
    }
}

/// The largest number that fits the nine digits of a COBOL field.
pub const NINE_NINES: i32 = 999_999_999;

pub const EVENT_SWITCH: Words = &[("DISABLED", MQEVR_DISABLED), ("ENABLED", MQEVR_ENABLED)];
pub const DISTRIBUTION_LISTS: Words = &[("NO", MQDL_NOT_SUPPORTED), ("YES", MQDL_SUPPORTED)];
pub const INHERITED_LEVELS: Words = &[
    ("QMGR", MQMON_Q_MGR),
    ("OFF", MQMON_OFF),
    ("LOW", MQMON_LOW),
    ("MEDIUM", MQMON_MEDIUM),
    ("HIGH", MQMON_HIGH),
];

const fn row(keyword: &'static str, selector: i32, form: Form, default_integer: i32) -> Attribute {
    Attribute { keyword, selector, form, default_integer, default_text: "", access: Access::Commands }
}

pub const fn number(
    keyword: &'static str,
    selector: i32,
    [least, most]: [i32; 2],
    default: i32,
) -> Attribute {
    row(keyword, selector, Form::Number { least, most, words: &[] }, default)
}

pub const fn choice(keyword: &'static str, selector: i32, words: Words, default: i32) -> Attribute {
    row(keyword, selector, Form::Choice(words), default)
}

/// The first of the two words is the keyword.
pub const fn flag(words: &'static [(&'static str, i32); 2], selector: i32, default: i32) -> Attribute {
    row(words[0].0, selector, Form::Flag(words), default)
}

pub const fn text(keyword: &'static str, selector: i32, most_bytes: i32) -> Attribute {
    row(keyword, selector, Form::Text { most_bytes: most_bytes as usize }, 0)
}

pub const fn name(keyword: &'static str, selector: i32) -> Attribute {
    row(keyword, selector, Form::Name, 0)
}

pub const fn names(keyword: &'static str, selector: i32, most: i32) -> Attribute {
    row(keyword, selector, Form::Names { most: most as usize }, 0)
}
