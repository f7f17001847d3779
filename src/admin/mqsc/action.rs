//! Carries out a valid command, and puts the answer into words.

use super::query::Query;
use super::status::{connections, queues};
use crate::admin::{Execute, ask, messages};
use crate::mqi::Failure;
use crate::mqi::attributes::ObjectKind;
use crate::mqi::constants::*;
use crate::protocol::{Command, Pattern, Request};

#[derive(Debug)]
pub enum Action {
    Change {
        command: Command,
        may_be_missing: bool,
    },
    Display(Query),
    DisplayQueueStatus(queues::Query),
    DisplayConnections(connections::Query),
    StopConnection(connections::Which),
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
        match self {
            Self::Change { command, may_be_missing } => match execute(Request::Command(command.clone())) {
                Err(failure) if !(*may_be_missing && ask::is_absence(&failure)) => Err(failure),
                _ => Ok(confirmation(command).to_owned()),
            },
            Self::Display(query) => query.perform(execute),
            Self::DisplayQueueStatus(query) => query.perform(execute),
            Self::DisplayConnections(query) => query.perform(execute),
            Self::StopConnection(which) => which.stop(execute),
            Self::Ping => ask::objects(execute, &[ObjectKind::QueueManager], Pattern::EVERYTHING)
                .map(|_| messages::PING_COMPLETE.to_owned()),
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
            | Self::Change { command: Command::Delete { name, .. } | Command::Clear { name }, .. } => {
                name.to_string()
            }
            Self::Change { command: Command::Define { kind, .. }, .. } => {
                kind.default_object().unwrap_or_default().to_owned()
            }
            Self::Display(query) => query.pattern.to_string(),
            Self::DisplayQueueStatus(query) => query.pattern.to_string(),
            _ => String::new(),
        }
    }
}

fn confirmation(command: &Command) -> &'static str {
    match *command {
        Command::Define { kind, .. } => messages::about(kind).created,
        Command::Alter { kind, .. } => messages::about(kind).changed,
        Command::Delete { kind, .. } => messages::about(kind).deleted,
        Command::Display { kind, .. } => messages::about(kind).details,
        Command::Clear { .. } => messages::QUEUE_CLEARED,
    }
}
