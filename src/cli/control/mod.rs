//! The commands that carry IBM's names, flags and exit statuses.

mod crtmqm;
mod dltmqm;
mod dmpmqcfg;
mod dspmq;
mod dspmqtrn;
mod dspmqver;
mod endmqm;
mod flags;
mod mqrc;
mod rsvmqtrn;
mod runmqdlq;
mod runmqsc;
mod runmqtrm;
mod strmqm;

use std::ffi::{OsStr, OsString};
use std::process::ExitCode;

use clap::{Args, Parser};

pub use endmqm::end_now;

use super::fault::{self, Fault, Outcome};
use crate::admin::messages;
use crate::client::{Binding, Connection};
use crate::home::{Home, State};
use crate::mqi::constants::*;
use crate::mqi::{Failure, Name};
use crate::server::LifecycleError;

/// The exit statuses that several commands share.
mod status {
    pub const RUNNING: u8 = 5;
    pub const EXISTS: u8 = 8;
    pub const INTERRUPTED: u8 = 10;
    pub const UNKNOWN: u8 = 16;
    pub const NEVER_RAN: u8 = 20;
    pub const LOG_UNAVAILABLE: u8 = 23;
    pub const BAD_ARGUMENTS: u8 = 36;
    pub const BAD_PARAMETER: u8 = 39;
    pub const UNAVAILABLE: u8 = 40;
    pub const STOPPING: u8 = 49;
    pub const UNEXPECTED: u8 = 71;
    pub const BAD_NAME: u8 = 72;
    pub const UNKNOWN_TRANSACTION: u8 = 85;
}

trait ControlCommand: Parser {
    const USAGE_STATUS: u8;
    const UNEXPECTED_STATUS: u8 = status::UNEXPECTED;
    /// IBM's flags that we cannot honour, without their dash, and why not.
    const REFUSED: &[(&[&str], &str)] = &[];

    fn run(self) -> Outcome;
}

/// Takes the arguments that follow the command's name.
type Entry = fn(&[OsString]) -> ExitCode;

const COMMANDS: [(&str, Entry); 13] = [
    ("crtmqm", enter::<crtmqm::Crtmqm>),
    ("strmqm", enter::<strmqm::Strmqm>),
    ("endmqm", enter::<endmqm::Endmqm>),
    ("dltmqm", enter::<dltmqm::Dltmqm>),
    ("dspmq", enter::<dspmq::Dspmq>),
    ("dspmqver", enter::<dspmqver::Dspmqver>),
    ("runmqsc", enter::<runmqsc::Runmqsc>),
    ("dmpmqcfg", enter::<dmpmqcfg::Dmpmqcfg>),
    ("runmqtrm", enter::<runmqtrm::Runmqtrm>),
    ("runmqdlq", enter::<runmqdlq::Runmqdlq>),
    ("dspmqtrn", enter::<dspmqtrn::Dspmqtrn>),
    ("rsvmqtrn", enter::<rsvmqtrn::Rsvmqtrn>),
    ("mqrc", enter::<mqrc::Mqrc>),
];

pub fn find(name: &OsStr) -> Option<Entry> {
    COMMANDS.into_iter().find_map(|(known, entry)| (name == known).then_some(entry))
}

pub fn names() -> String {
    COMMANDS.map(|(name, _)| name).join(" ")
}

fn enter<C: ControlCommand>(arguments: &[OsString]) -> ExitCode {
    match flags::parse::<C>(arguments) {
        Ok(command) => fault::conclude(C::command().get_name(), command.run(), C::UNEXPECTED_STATUS),
        Err(error) => fault::usage(&error, C::USAGE_STATUS),
    }
}

#[derive(Args)]
struct Progress {
    /// Say nothing unless something fails
    #[arg(short = 'z')]
    quiet: bool,
}

impl Progress {
    fn say(&self, text: &str) {
        if !self.quiet {
            fault::inform(text);
        }
    }

    fn announce(&self, home: &Home, event: &str) {
        self.say(&format!("Carteiro queue manager '{}' {event}.", home.name()));
    }
}

fn parse_name(name: &str) -> Result<Name, Fault> {
    let fault = || Fault::new(status::BAD_NAME, format!("{}\n{}", messages::NAME_NOT_VALID, Name::RULE));
    Name::parse(name).ok_or_else(fault)
}

/// The named queue manager, or else the default one.
fn existing_home(name: Option<&str>) -> Result<Home, Fault> {
    let name = name.map_or(Ok(Name::BLANK), parse_name)?;
    crate::client::find_home(name).map_err(|failure| match failure.reason {
        MQRC_Q_MGR_NAME_ERROR => Fault::new(status::UNKNOWN, messages::explain(&failure, "")),
        _ => failure.into(),
    })
}

/// For dspmqtrn and rsvmqtrn, which are most needed after a crash and while a quiesce drags on.
fn connect_for_transactions(name: Option<&str>, application: &str) -> Result<Connection, Fault> {
    let home =
        crate::client::find_home(name.map_or(Ok(Name::BLANK), parse_name)?).map_err(transaction_fault)?;
    let quiescing = matches!(home.state()?, State::Quiescing { .. });
    let binding = if quiescing { Binding::OnlyIfRunning } else { Binding::Standard };
    super::connect(&home, binding, application).map_err(transaction_fault)
}

fn transaction_fault(failure: Failure) -> Fault {
    let status = match failure.reason {
        MQRC_UNKNOWN_OBJECT_NAME | MQRC_UOW_IN_PROGRESS => {
            return Fault::new(status::UNKNOWN_TRANSACTION, failure);
        }
        MQRC_Q_MGR_NAME_ERROR => status::BAD_NAME,
        MQRC_Q_MGR_NOT_AVAILABLE | MQRC_CONNECTION_BROKEN => status::UNAVAILABLE,
        MQRC_Q_MGR_QUIESCING | MQRC_Q_MGR_STOPPING => status::STOPPING,
        _ => status::UNEXPECTED,
    };
    Fault::new(status, messages::explain(&failure, ""))
}

/// How runmqtrm and runmqdlq end on a failure. Following the queue manager out is no fault.
fn interrupted(failure: Failure) -> Outcome {
    if matches!(failure.reason, MQRC_Q_MGR_QUIESCING | MQRC_Q_MGR_STOPPING) {
        fault::inform("The queue manager is ending.");
        return Ok(0);
    }
    Err(Fault::new(status::INTERRUPTED, Fault::from(failure)))
}

impl From<LifecycleError> for Fault {
    fn from(error: LifecycleError) -> Self {
        let (status, headline) = match error {
            LifecycleError::Exists => (status::EXISTS, messages::QUEUE_MANAGER_EXISTS),
            LifecycleError::Unknown => (status::UNKNOWN, messages::QUEUE_MANAGER_UNKNOWN),
            LifecycleError::Running => (status::RUNNING, messages::QUEUE_MANAGER_RUNNING),
            LifecycleError::Stopped => (status::UNAVAILABLE, messages::QUEUE_MANAGER_UNAVAILABLE),
            LifecycleError::Log(_) => (status::LOG_UNAVAILABLE, messages::LOG_UNAVAILABLE),
            LifecycleError::Other(_) => return Self::unexpected(error),
        };
        Self::new(status, format!("{headline}\n{error}"))
    }
}
