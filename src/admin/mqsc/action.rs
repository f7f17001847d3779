//! Carries out a valid command, and puts the answer into words.

use super::query::Query;
use crate::admin::{Printable, messages};
use crate::mqi::attributes::{Attribute, Attributes, Form, ObjectKind};
use crate::mqi::constants::*;
use crate::mqi::{Failure, Name, refuse};
use crate::protocol::{Command, Pattern};

/// The way to a queue manager.
pub type Execute<'a> = &'a mut dyn FnMut(Command) -> Result<Vec<Attributes>, Failure>;

#[derive(Debug)]
pub enum Action {
    Change {
        command: Command,
        may_be_missing: bool,
    },
    Display(Query),
    Ping,
    RefreshSecurity,
    /// Valid MQSC that asks for something we lack.
    Refuse(Failure),
}

impl Action {
    /// Checks the settings here too, so that verifying a script finds what a queue manager would refuse.
    pub fn change(command: Command) -> Self {
        if let Command::Define { kind, settings, .. } | Command::Alter { kind, settings, .. } = &command {
            let refusal = |(selector, value): &_| kind.attribute(*selector)?.check(value).err();
            if let Some(failure) = settings.iter().find_map(refusal) {
                return Self::Refuse(failure);
            }
        }
        Self::Change { command, may_be_missing: false }
    }

    pub fn unsupported(what: &str) -> Self {
        Self::Refuse(Failure::new(MQRC_FUNCTION_NOT_SUPPORTED, format!("Carteiro does not support {what}")))
    }

    /// The answer has no final newline.
    pub fn perform(&self, execute: Execute) -> Result<String, Failure> {
        let ping = Command::Display { kind: ObjectKind::QueueManager, pattern: Pattern::Prefix(Name::BLANK) };
        match self {
            Self::Change { command, may_be_missing } => match execute(command.clone()) {
                Err(failure) if !(*may_be_missing && failure.reason == MQRC_UNKNOWN_OBJECT_NAME) => {
                    Err(failure)
                }
                _ => Ok(confirmation(command).to_owned()),
            },
            Self::Display(query) => display(query, execute),
            Self::Ping => execute(ping).map(|_| messages::PING_COMPLETE.to_owned()),
            // Nothing about security is cached.
            Self::RefreshSecurity => Ok(messages::SECURITY_REFRESHED.to_owned()),
            Self::Refuse(failure) => Err(failure.clone()),
        }
    }

    /// The name that the command needs to exist.
    pub fn required_object(&self) -> String {
        match self {
            Self::Change { command: Command::Define { like: Some(name), .. }, .. }
            | Self::Change { command: Command::Alter { name, .. }, .. }
            | Self::Change { command: Command::Delete { name, .. } | Command::Clear { name }, .. }
            | Self::Display(Query { pattern: Pattern::Exact(name), .. }) => name.to_string(),
            Self::Display(Query { pattern: Pattern::Prefix(prefix), .. }) => format!("{prefix}*"),
            _ => "SYSTEM.DEFAULT.LOCAL.QUEUE".to_owned(),
        }
    }
}

fn confirmation(command: &Command) -> &'static str {
    match command {
        Command::Define { .. } => messages::QUEUE_CREATED,
        Command::Alter { kind: ObjectKind::QueueManager, .. } => messages::QUEUE_MANAGER_CHANGED,
        Command::Alter { .. } => messages::QUEUE_CHANGED,
        Command::Delete { .. } => messages::QUEUE_DELETED,
        Command::Clear { .. } => messages::QUEUE_CLEARED,
        Command::Display { kind: ObjectKind::QueueManager, .. } => messages::QUEUE_MANAGER_DETAILS,
        Command::Display { .. } => messages::QUEUE_DETAILS,
    }
}

fn display(query: &Query, execute: Execute) -> Result<String, Failure> {
    let command = Command::Display { kind: query.kind, pattern: query.pattern };
    let heading = confirmation(&command);
    let mut objects = execute(command)?;
    objects.retain(|object| query.filter.as_ref().is_none_or(|filter| filter.admits(object)));
    if objects.is_empty() {
        refuse!(MQRC_UNKNOWN_OBJECT_NAME, "no object of that name meets the WHERE condition");
    }
    let mut lines = Vec::new();
    for object in &objects {
        lines.push(heading.to_owned());
        lines.extend(two_columns(query.shown().filter_map(|attribute| item(attribute, object))));
    }
    Ok(lines.join("\n"))
}

fn item(attribute: &Attribute, object: &Attributes) -> Option<String> {
    let value = attribute.form.spell(&object.get(attribute.selector)?);
    Some(match attribute.form {
        Form::Flag(_) => value,
        _ if value.is_empty() => format!("{}( )", attribute.keyword),
        _ => format!("{}({})", attribute.keyword, Printable(value)),
    })
}

/// An item too wide for a column has its line to itself.
fn two_columns(items: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    let fits = |item: &String| item.chars().count() <= 37;
    let mut items = items.peekable();
    std::iter::from_fn(move || {
        let left = items.next()?;
        Some(match items.next_if(|right| fits(&left) && fits(right)) {
            Some(right) => format!("   {left:40}{right}"),
            None => format!("   {left}"),
        })
    })
}
