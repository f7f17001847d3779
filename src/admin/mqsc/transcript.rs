//! Runs a script and writes what `runmqsc` prints about it.

use std::fmt;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;

use super::action::{Action, Execute};
use super::interpret::interpret;
use super::lines::lines;
use super::statement::{Assembler, Statement};
use crate::admin::{Printable, messages};

pub struct Transcript<'a> {
    pub output: &'a mut dyn Write,
    /// Whether the script's own lines are copied to the output.
    pub echo: bool,
    /// Without one, commands are only verified.
    pub execute: Option<Execute<'a>>,
}

impl Transcript<'_> {
    /// Carries on after a command that fails. An error is one of reading or writing.
    pub fn run(mut self, script: impl Read) -> io::Result<Tally> {
        let mut tally = Tally::default();
        let mut assembler = Assembler::default();
        for line in lines(script) {
            let line = line?;
            if self.echo {
                let number = assembler.starts_command(&line).then(|| (tally.read + 1).to_string());
                writeln!(self.output, "{:>6} : {}", number.unwrap_or_default(), Printable(&line.text))?;
            }
            for statement in assembler.feed(&line) {
                if self.answer(&statement, &mut tally)?.is_break() {
                    return Ok(tally);
                }
            }
        }
        if let Some(unfinished) = assembler.finish() {
            _ = self.answer(&unfinished, &mut tally)?;
        }
        Ok(tally)
    }

    fn answer(&mut self, statement: &Statement, tally: &mut Tally) -> io::Result<ControlFlow<()>> {
        let answer = match interpret(statement) {
            Ok(None) => return Ok(ControlFlow::Break(())),
            Ok(Some(action)) => {
                let outcome = match (&mut self.execute, &action) {
                    (Some(execute), _) => action.perform(execute).map(Some),
                    (None, Action::Refuse(failure)) => Err(failure.clone()),
                    (None, _) => Ok(None),
                };
                outcome.unwrap_or_else(|failure| {
                    tally.failed += 1;
                    Some(messages::explain(&failure, &action.required_object()))
                })
            }
            Err(error) => {
                tally.syntax_errors += 1;
                Some(error.report(statement))
            }
        };
        tally.read += 1;
        if let Some(answer) = answer {
            writeln!(self.output, "{answer}")?;
        }
        Ok(ControlFlow::Continue(()))
    }
}

#[derive(Debug, Default)]
pub struct Tally {
    read: u64,
    syntax_errors: u64,
    failed: u64,
}

impl Tally {
    pub fn is_clean(&self) -> bool {
        self.syntax_errors == 0 && self.failed == 0
    }
}

/// The three lines that close a transcript, without a final newline.
impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.read {
            0 => writeln!(formatter, "No MQSC commands read."),
            1 => writeln!(formatter, "One MQSC command read."),
            count => writeln!(formatter, "{count} MQSC commands read."),
        }?;
        match self.syntax_errors {
            0 => writeln!(formatter, "No commands have a syntax error."),
            1 => writeln!(formatter, "One command has a syntax error."),
            count => writeln!(formatter, "{count} commands have a syntax error."),
        }?;
        match self.failed {
            0 => write!(formatter, "All valid MQSC commands were processed."),
            1 => write!(formatter, "One valid MQSC command could not be processed."),
            count => write!(formatter, "{count} valid MQSC commands could not be processed."),
        }
    }
}
