//! Runs a script and writes what `runmqsc` prints about it.

use std::fmt;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;

use super::action::Action;
use super::interpret::interpret;
use super::lines::{Line, lines};
use super::statement::{Assembler, Statement};
use crate::admin::{Execute, Printable, messages};

pub struct Transcript<'a> {
    pub output: &'a mut dyn Write,
    /// Whether the script's own lines are copied to the output.
    pub echo: bool,
    /// Without one, commands are only verified.
    pub execute: Option<Execute<'a>>,
}

impl<'a> Transcript<'a> {
    /// Carries on after a command that fails. An error is one of reading or writing.
    pub fn run(self, script: impl Read) -> io::Result<Tally> {
        let mut reading = self.begin();
        for line in lines(script) {
            if reading.feed(&line?)?.is_break() {
                break;
            }
        }
        reading.finish()
    }

    pub fn begin(self) -> Reading<'a> {
        Reading { transcript: self, assembler: Assembler::default(), tally: Tally::default(), typed_lines: 0 }
    }
}

/// A script that is under way. Feeding it breaks at END.
pub struct Reading<'a> {
    transcript: Transcript<'a>,
    assembler: Assembler,
    tally: Tally,
    /// At a prompt, lines count from the start of the command.
    typed_lines: usize,
}

impl Reading<'_> {
    /// Takes what was entered at a prompt, which is several lines if it was pasted.
    pub fn feed_typed(&mut self, text: &str) -> io::Result<ControlFlow<()>> {
        if self.unfinished().is_empty() {
            self.typed_lines = 0;
        }
        for line in lines(text.as_bytes()) {
            self.typed_lines += 1;
            if self.feed(&Line { number: self.typed_lines, ..line? })?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The start of a command that is to be continued.
    pub fn unfinished(&self) -> &str {
        self.assembler.unfinished()
    }

    pub fn abandon_command(&mut self) {
        self.assembler = Assembler::default();
    }

    pub fn finish(mut self) -> io::Result<Tally> {
        if let Some(unfinished) = std::mem::take(&mut self.assembler).finish() {
            _ = self.answer(&unfinished)?;
        }
        Ok(self.tally)
    }

    fn feed(&mut self, line: &Line) -> io::Result<ControlFlow<()>> {
        if self.transcript.echo {
            let number = self.assembler.starts_command(line).then(|| (self.tally.read + 1).to_string());
            writeln!(
                self.transcript.output,
                "{:>6} : {}",
                number.unwrap_or_default(),
                Printable(&line.text)
            )?;
        }
        for statement in self.assembler.feed(line) {
            if self.answer(&statement)?.is_break() {
                self.abandon_command();
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn answer(&mut self, statement: &Statement) -> io::Result<ControlFlow<()>> {
        let Self { transcript: Transcript { output, execute, .. }, tally, .. } = self;
        let answer = match interpret(statement) {
            Ok(None) => return Ok(ControlFlow::Break(())),
            Ok(Some(action)) => {
                let outcome = match (execute, &action) {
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
            writeln!(output, "{answer}")?;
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
