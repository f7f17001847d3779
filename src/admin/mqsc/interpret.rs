//! Gives the keywords of a command their meaning.

use std::collections::HashSet;

use super::action::Action;
use super::error::SyntaxError;
use super::statement::Statement;
use super::status::{connections, queues};
use super::syntax::{self, Parameter};
use super::{change, query, vocabulary};
use crate::mqi::Name;
use crate::protocol::Command;

/// Nothing, if the statement asks to end the script.
pub fn interpret(statement: &Statement) -> Result<Option<Action>, SyntaxError> {
    if let Some(defect) = &statement.defect {
        return Err(defect.clone());
    }
    let parameters = syntax::parse(&statement.text)?;
    let Some((verb, parameters)) = parameters.split_first() else {
        return Err(SyntaxError::new(0..statement.text.len(), "expected a command, found only commas"));
    };
    verb.no_value()?;
    if parameters.is_empty() && matches!(verb.keyword.text.as_str(), "END" | "EXIT" | "QUIT") {
        return Ok(None);
    }
    let (verb, object_type) =
        vocabulary::identify(&verb.keyword, parameters.first().map(|object| &object.keyword))?;
    let (object, parameters) = parameters.split_first().expect("a command has an object type");
    if object_type == "QMGR" {
        object.no_value()?;
    }
    refuse_repeats(parameters)?;
    let name = || object.single_value()?.name();
    Ok(Some(match (verb, object_type, vocabulary::kinds(object_type)) {
        ("ALTER", "QMGR", &[kind]) => change::alter(kind, Name::BLANK, parameters)?,
        ("DISPLAY", "QMGR", _) => query::queue_manager(parameters)?,
        ("PING", "QMGR", _) => nothing_more(Action::Ping, parameters)?,
        ("DEFINE", _, &[kind]) => change::define(kind, name()?, parameters)?,
        ("ALTER", _, &[kind]) => change::alter(kind, name()?, parameters)?,
        ("DELETE", _, &[kind]) => change::delete(kind, name()?, parameters)?,
        ("DISPLAY", _, kinds @ [_, ..]) => query::objects(kinds, object, parameters)?,
        ("DISPLAY", "QSTATUS", _) => queues::display(object, parameters)?,
        ("DISPLAY", "CONN", _) => connections::display(object, parameters)?,
        ("STOP", "CONN", _) => connections::stop(object, parameters)?,
        ("CLEAR", "QLOCAL", _) => nothing_more(Action::change(Command::Clear { name: name()? }), parameters)?,
        ("REFRESH", "SECURITY", _) => refresh_security(object, parameters)?,
        _ => Action::unsupported(&format!("{verb} {object_type}")),
    }))
}

/// A keyword and its NO form count as the same. In DISPLAY, TYPE may still appear once with a value,
/// to select, and once without, to be shown.
fn refuse_repeats(parameters: &[Parameter]) -> Result<(), SyntaxError> {
    let mut seen = HashSet::new();
    for Parameter { keyword, values } in parameters {
        let word = vocabulary::attribute_in_full(&keyword.text);
        let positive = word.strip_prefix("NO").unwrap_or(word);
        if !seen.insert((positive, values.is_empty())) {
            return Err(keyword.error(format!("{positive} is given twice")));
        }
    }
    Ok(())
}

fn refresh_security(object: &Parameter, parameters: &[Parameter]) -> Result<Action, SyntaxError> {
    if !object.values.is_empty() {
        object.one_of(&["*"])?;
    }
    for parameter in parameters {
        match parameter.keyword.text.as_str() {
            "TYPE" => parameter.one_of(&["AUTHSERV", "CONNAUTH", "SSL"])?,
            _ => return Err(parameter.unexpected(&["TYPE"])),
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
