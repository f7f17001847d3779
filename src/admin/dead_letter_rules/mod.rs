//! The rules table of `runmqdlq`, which is written like MQSC: control data, then rules.

mod entry;
mod pattern;
mod rule;
#[cfg(test)]
mod tests;

use std::io::{self, Read};
use std::time::Duration;

pub use rule::{Action, Rule};

use self::entry::Entry;
use super::mqsc::error::SyntaxError;
use super::mqsc::lines::lines;
use super::mqsc::statement::{Assembler, Statement};
use super::mqsc::syntax::{Parameter, Token};
use crate::mqi::Name;

#[derive(Default)]
pub struct Table {
    pub control: Control,
    pub rules: Vec<Rule>,
}

#[derive(Debug, PartialEq)]
pub struct Control {
    pub queue: Option<Name>,
    pub queue_manager: Option<Name>,
    pub retry_interval: Duration,
    /// For more work, once there is none. `None` is for ever.
    pub wait: Option<Duration>,
}

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("cannot read the rules table: {0}")]
    Unreadable(#[from] io::Error),
    #[error("the rules table has errors, so no message was handled\n{}", .0.join("\n"))]
    Invalid(Vec<String>),
    #[error("the rules table on standard input needs at least one rule, such as ACTION(RETRY)")]
    Empty,
}

impl Table {
    /// Reports the first error of every entry.
    pub fn read(text: impl Read) -> Result<Self, TableError> {
        let (mut assembler, mut statements) = (Assembler::default(), Vec::new());
        for line in lines(text) {
            statements.extend(assembler.feed(&line?));
        }
        statements.extend(assembler.finish());

        let (mut table, mut errors) = (Self::default(), Vec::new());
        for (index, statement) in statements.iter().enumerate() {
            errors.extend(table.add(statement, index == 0).err().map(|error| error.located(statement)));
        }
        if !errors.is_empty() {
            return Err(TableError::Invalid(errors));
        }
        if table.rules.is_empty() { Err(TableError::Empty) } else { Ok(table) }
    }

    fn add(&mut self, statement: &Statement, is_first: bool) -> Result<(), SyntaxError> {
        let entry = Entry::parse(statement)?;
        let is_control = |parameter: &&Parameter| Control::KEYWORDS.contains(&&*parameter.keyword.text);
        match entry.parameters.iter().find(is_control) {
            None => self.rules.push(Rule::parse(&entry, statement.position(0).line)?),
            Some(_) if is_first && entry.parameters.iter().all(|it| is_control(&it)) => {
                self.control = Control::parse(&entry)?;
            }
            Some(Parameter { keyword, .. }) => {
                let message =
                    format!("{} is control data, which goes in a first entry of its own", keyword.text);
                return Err(keyword.error(message));
            }
        }
        Ok(())
    }
}

impl Default for Control {
    fn default() -> Self {
        Self { queue: None, queue_manager: None, retry_interval: Duration::from_secs(60), wait: None }
    }
}

impl Control {
    const KEYWORDS: [&str; 4] = ["INPUTQ", "INPUTQM", "RETRYINT", "WAIT"];

    fn parse(entry: &Entry) -> Result<Self, SyntaxError> {
        let name = |keyword| {
            entry.value(keyword)?.filter(|it| !it.unpadded().is_empty()).map(Token::name).transpose()
        };
        let seconds = |value| entry::number(value, 0).map(|seconds| Duration::from_secs(seconds.into()));
        let wait = match entry.value("WAIT")?.map(|value| (value, value.text.to_ascii_uppercase())) {
            None => None,
            Some((_, word)) if word == "YES" => None,
            Some((_, word)) if word == "NO" => Some(Duration::ZERO),
            Some((value, _)) => {
                Some(seconds(value).map_err(|_| value.error("WAIT takes YES, NO or a number of seconds"))?)
            }
        };
        Ok(Self {
            queue: name("INPUTQ")?,
            queue_manager: name("INPUTQM")?,
            retry_interval: entry.value("RETRYINT")?.map_or(Ok(Self::default().retry_interval), seconds)?,
            wait,
        })
    }
}
