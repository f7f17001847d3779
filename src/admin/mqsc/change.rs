//! DEFINE, ALTER and DELETE, for any kind of object.

use super::action::Action;
use super::error::SyntaxError;
use super::field::{self, Field};
use super::syntax::Parameter;
use super::vocabulary::{a_noun, object_type};
use crate::mqi::Name;
use crate::mqi::attributes::{ObjectKind, Setting};
use crate::protocol::Command;

pub const DEFINE_OPTIONS: &[&str] = &["LIKE", "REPLACE", "NOREPLACE"];
pub const ALTER_OPTIONS: &[&str] = &["FORCE"];

pub fn delete_options(kind: ObjectKind) -> &'static [&'static str] {
    match kind {
        ObjectKind::LocalQueue => &["PURGE", "NOPURGE", "IGNSTATE", "AUTHREC"],
        _ => &["IGNSTATE", "AUTHREC"],
    }
}

pub fn define(kind: ObjectKind, name: Name, parameters: &[Parameter]) -> Result<Action, SyntaxError> {
    let (mut like, mut replace, mut settings) = (None, false, Vec::new());
    for parameter in parameters {
        match parameter.keyword.text.as_str() {
            "LIKE" => like = Some(parameter.single_value()?.name()?),
            word @ ("REPLACE" | "NOREPLACE") => replace = parameter.no_value().map(|()| word == "REPLACE")?,
            _ => settings.push(setting(kind, parameter, DEFINE_OPTIONS)?),
        }
    }
    Ok(Action::change(Command::Define { kind, name, like, replace, settings }))
}

pub fn alter(kind: ObjectKind, name: Name, parameters: &[Parameter]) -> Result<Action, SyntaxError> {
    let mut settings = Vec::new();
    for parameter in parameters {
        match parameter.keyword.text.as_str() {
            // No change is held up by open handles, so there is nothing to force.
            "FORCE" => parameter.no_value()?,
            _ => settings.push(setting(kind, parameter, ALTER_OPTIONS)?),
        }
    }
    Ok(Action::change(Command::Alter { kind, name, settings }))
}

pub fn delete(kind: ObjectKind, name: Name, parameters: &[Parameter]) -> Result<Action, SyntaxError> {
    let (mut purge, mut may_be_missing) = (false, false);
    for parameter in parameters {
        match parameter.keyword.text.as_str() {
            word @ ("PURGE" | "NOPURGE") if kind == ObjectKind::LocalQueue => {
                purge = parameter.no_value().map(|()| word == "PURGE")?;
            }
            "IGNSTATE" => may_be_missing = parameter.one_of(&["YES", "NO"])? == "YES",
            // There are no authority records to keep or to delete.
            "AUTHREC" => _ = parameter.one_of(&["YES", "NO"])?,
            _ => return Err(parameter.unexpected(delete_options(kind))),
        }
    }
    Ok(Action::Change { command: Command::Delete { kind, name, purge }, may_be_missing })
}

/// `options` are the command's other keywords, for the near match.
fn setting(kind: ObjectKind, parameter: &Parameter, options: &[&str]) -> Result<Setting, SyntaxError> {
    let keyword = &parameter.keyword;
    let named =
        |kind: ObjectKind| kind.attributes().iter().find(|&row| Field::from(row).answers_to(&keyword.text));
    match named(kind) {
        Some(row) if row.is_read_only() => {
            Err(keyword.error(format!("{} can be displayed but not set", keyword.text)))
        }
        Some(row) => Ok((row.selector, Field::from(row).setting(parameter)?)),
        None => {
            Err(match ObjectKind::ALL.into_iter().find(|&other| other.is_queue() && named(other).is_some()) {
                Some(other) if kind.is_queue() => keyword.error(format!(
                    "expected an attribute of {}, found {}, which belongs to a {}",
                    a_noun(kind),
                    keyword.text,
                    object_type(other),
                )),
                _ => field::unknown(&field::of_kinds(&[kind]), keyword, &a_noun(kind), options),
            })
        }
    }
}
