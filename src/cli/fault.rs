//! How a command ends: its exit status, and what it says if it fails.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::admin::Printable;
use crate::mqi::{Failure, names};

/// The exit status of a command that did its work and has nothing more to say.
pub type Outcome = Result<u8, Fault>;

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// Without one, the command's status for unexpected errors applies.
    status: Option<u8>,
    message: String,
}

impl Fault {
    pub fn new(status: u8, message: impl Display) -> Self {
        Self { status: Some(status), message: message.to_string() }
    }

    pub fn unexpected(message: impl Display) -> Self {
        Self { status: None, message: message.to_string() }
    }

    pub fn unreadable(path: &Path, error: &io::Error) -> Self {
        Self::unexpected(format!("cannot read {}: {error}", path.display()))
    }

    /// Adds a remark after the cause.
    pub fn and(self, remark: impl Display) -> Self {
        Self { message: format!("{}; {remark}", self.message), ..self }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            // The reader has had enough: end quietly, with the status that SIGPIPE would give.
            io::ErrorKind::BrokenPipe => Self::new(141, ""),
            _ => Self::unexpected(error),
        }
    }
}

impl From<Failure> for Fault {
    fn from(Failure { reason, cause }: Failure) -> Self {
        Self::unexpected(format!("{cause} ({reason} {})", names::reason(reason).unwrap_or("unknown reason")))
    }
}

pub fn conclude(command: &str, outcome: Outcome, unexpected_status: u8) -> ExitCode {
    ExitCode::from(outcome.unwrap_or_else(|Fault { status, message }| {
        // Scripts look for a message number at the start of the line.
        let bare = message.is_empty() || message.starts_with("AMQ");
        complain(&if bare { message } else { format!("{command}: {message}") });
        status.unwrap_or(unexpected_status)
    }))
}

/// Prints a usage error, or the help that was asked for.
pub fn usage(error: &clap::Error, status: u8) -> ExitCode {
    let text = error.render().to_string();
    if error.use_stderr() {
        complain(&text);
        return ExitCode::from(status);
    }
    inform(&text);
    ExitCode::SUCCESS
}

/// For remarks on standard output, which nobody need be reading.
pub fn inform(text: &str) {
    _ = write_lines(io::stdout(), text);
}

pub fn complain(text: &str) {
    _ = write_lines(io::stderr(), text);
}

fn write_lines(mut output: impl Write, text: &str) -> io::Result<()> {
    text.lines().try_for_each(|line| output.write_all(format!("{}\n", Printable(line)).as_bytes()))
}
