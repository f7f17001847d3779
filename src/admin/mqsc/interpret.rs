//! Gives the keywords of a command their meaning.

use std::collections::HashSet;

use super::action::Action;
use super::error::SyntaxError;
use super::statement::Statement;
use super::syntax::{self, Parameter, Token};
use super::{query, vocabulary};
use crate::mqi::Name;
use crate::mqi::attributes::ObjectKind::{self, LocalQueue, QueueManager};
use crate::mqi::attributes::{Attribute, Form, Setting, Value};
use crate::protocol::Command;

/// Nothing, if the statement asks to end the script.
pub fn interpret(statement: &Statement) -> Result<Option<Action>, SyntaxError> {
    if let Some(defect) = &statement.defect {
        return Err(defect.clone());
    }
    if let Some(offset) = statement.text.find(char::REPLACEMENT_CHARACTER) {
        return Err(SyntaxError::new(
            offset..offset,
            "this character is not UTF-8; save the script as UTF-8",
        ));
    }
    let parameters = syntax::parse(&statement.text)?;
    let Some((verb, parameters)) = parameters.split_first() else {
        return Err(SyntaxError::new(0..statement.text.len(), "expected a command, found only commas"));
    };
    verb.no_value()?;
    if parameters.is_empty() && matches!(verb.keyword.text.as_str(), "END" | "EXIT" | "QUIT") {
        return Ok(None);
    }
    let command = vocabulary::identify(&verb.keyword, parameters.first().map(|object| &object.keyword))?;
    let (object, parameters) = parameters.split_first().expect("a command has an object type");
    if command.1 == "QMGR" {
        object.no_value()?;
    }
    refuse_repeats(parameters)?;
    Ok(Some(match command {
        ("DEFINE", "QLOCAL") => define(LocalQueue, name(object)?, parameters)?,
        ("ALTER", "QLOCAL") => alter(LocalQueue, name(object)?, parameters)?,
        ("ALTER", "QMGR") => alter(QueueManager, Name::BLANK, parameters)?,
        ("DELETE", "QLOCAL") => delete(LocalQueue, name(object)?, parameters)?,
        ("CLEAR", "QLOCAL") => {
            nothing_more(Action::change(Command::Clear { name: name(object)? }), parameters)?
        }
        ("DISPLAY", "QLOCAL" | "QUEUE") => query::queues(object, parameters)?,
        ("DISPLAY", "QMGR") => query::queue_manager(parameters)?,
        ("PING", "QMGR") => nothing_more(Action::Ping, parameters)?,
        ("REFRESH", "SECURITY") => refresh_security(object, parameters)?,
        (verb, object) => Action::unsupported(&format!("{verb} {object}")),
    }))
}

/// A keyword and its NO form count as the same. In DISPLAY, TYPE may still appear once with a value,
/// to select, and once without, to be shown.
fn refuse_repeats(parameters: &[Parameter]) -> Result<(), SyntaxError> {
    let mut seen = HashSet::new();
    for Parameter { keyword, values } in parameters {
        let positive = keyword.text.strip_prefix("NO").unwrap_or(&keyword.text);
        if !seen.insert((positive, values.is_empty())) {
            return Err(keyword.error(format!("{positive} is given twice")));
        }
    }
    Ok(())
}

fn define(kind: ObjectKind, name: Name, parameters: &[Parameter]) -> Result<Action, SyntaxError> {
    let (mut like, mut replace, mut settings) = (None, false, Vec::new());
    for parameter in parameters {
        match parameter.keyword.text.as_str() {
            "LIKE" => like = Some(self::name(parameter)?),
            word @ ("REPLACE" | "NOREPLACE") => replace = parameter.no_value().map(|()| word == "REPLACE")?,
            _ => settings.push(setting(kind, parameter, &["LIKE", "REPLACE", "NOREPLACE"])?),
        }
    }
    Ok(Action::change(Command::Define { kind, name, like, replace, settings }))
}

fn alter(kind: ObjectKind, name: Name, parameters: &[Parameter]) -> Result<Action, SyntaxError> {
    let mut settings = Vec::new();
    for parameter in parameters {
        match parameter.keyword.text.as_str() {
            // No change is held up by open handles, so there is nothing to force.
            "FORCE" => parameter.no_value()?,
            _ => settings.push(setting(kind, parameter, &["FORCE"])?),
        }
    }
    Ok(Action::change(Command::Alter { kind, name, settings }))
}

fn delete(kind: ObjectKind, name: Name, parameters: &[Parameter]) -> Result<Action, SyntaxError> {
    let (mut purge, mut may_be_missing) = (false, false);
    for parameter in parameters {
        match parameter.keyword.text.as_str() {
            word @ ("PURGE" | "NOPURGE") => purge = parameter.no_value().map(|()| word == "PURGE")?,
            "IGNSTATE" => may_be_missing = parameter.one_of(&["YES", "NO"])? == "YES",
            // There are no authority records to keep or to delete.
            "AUTHREC" => _ = parameter.one_of(&["YES", "NO"])?,
            _ => return Err(unexpected(parameter, &["PURGE", "NOPURGE", "IGNSTATE", "AUTHREC"])),
        }
    }
    Ok(Action::Change { command: Command::Delete { kind, name, purge }, may_be_missing })
}

fn refresh_security(object: &Parameter, parameters: &[Parameter]) -> Result<Action, SyntaxError> {
    if !object.values.is_empty() {
        object.one_of(&["*"])?;
    }
    for parameter in parameters {
        match parameter.keyword.text.as_str() {
            "TYPE" => parameter.one_of(&["AUTHSERV", "CONNAUTH", "SSL"])?,
            _ => return Err(unexpected(parameter, &["TYPE"])),
        };
    }
    Ok(Action::RefreshSecurity)
}

fn nothing_more(action: Action, parameters: &[Parameter]) -> Result<Action, SyntaxError> {
    match parameters.first() {
        Some(Parameter { keyword, .. }) => {
            Err(keyword.error(format!("expected the end of the command, found {}", keyword.text)))
        }
        None => Ok(action),
    }
}

fn unexpected(Parameter { keyword, .. }: &Parameter, known: &[&str]) -> SyntaxError {
    let message = format!("expected {}, found {}", known.join(" or "), keyword.text);
    keyword.error(message).suggest(&keyword.text, known.iter().copied())
}

fn name(parameter: &Parameter) -> Result<Name, SyntaxError> {
    let token = parameter.single_value()?;
    Name::parse(token.text.trim_end_matches(' ')).ok_or_else(|| token.error(Name::RULE))
}

/// `options` are the command's other keywords, for the near match.
fn setting(kind: ObjectKind, parameter: &Parameter, options: &[&str]) -> Result<Setting, SyntaxError> {
    let keyword = &parameter.keyword;
    let attribute = attribute(kind, keyword, options)?;
    if attribute.is_read_only() {
        return Err(keyword.error(format!("{} can be displayed but not set", keyword.text)));
    }
    let token = match attribute.form {
        Form::Flag(_) => parameter.no_value().map(|()| keyword)?,
        _ => parameter.single_value()?,
    };
    Ok((attribute.selector, value(attribute, token)?))
}

pub fn attribute(
    kind: ObjectKind,
    keyword: &Token,
    options: &[&str],
) -> Result<&'static Attribute, SyntaxError> {
    let is_flag = |attribute: &&Attribute| {
        matches!(attribute.form, Form::Flag(_)) && attribute.form.value_of(&keyword.text).is_some()
    };
    let word = keyword.text.to_ascii_uppercase();
    let found = kind.attribute_named(if word == "QTYPE" { "TYPE" } else { &word });
    found.or_else(|| kind.attributes().iter().find(is_flag)).ok_or_else(|| {
        let object = match kind {
            QueueManager => "the queue manager",
            _ => "a local queue",
        };
        let known =
            kind.attributes().iter().map(|attribute| attribute.keyword).chain(options.iter().copied());
        keyword.error(format!("expected an attribute of {object}, found {word}")).suggest(&word, known)
    })
}

pub fn value(attribute: &Attribute, token: &Token) -> Result<Value, SyntaxError> {
    let (form, text) = (&attribute.form, token.text.trim_end_matches(' '));
    let value = match form {
        Form::Text { .. } | Form::Name => Some(Value::Text(text.to_owned())),
        Form::Names { .. } => Some(Value::List(vec![text.to_owned()])),
        Form::Number { least, most, .. } => {
            let number = text.parse().ok().filter(|number| (least..=most).contains(&number));
            number.or_else(|| form.value_of(text)).map(Value::Integer)
        }
        Form::Choice(_) | Form::Flag(_) => form.value_of(text).map(Value::Integer),
    };
    value.filter(|value| form.admits(value)).ok_or_else(|| {
        let words = form.words().iter().map(|&(word, _)| word);
        token.error(format!("{} takes {form}", attribute.keyword)).suggest(text, words)
    })
}
