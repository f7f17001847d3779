//! The one executable. IBM's command names are links to it.
#![forbid(unsafe_code)]

mod control;
mod fault;
mod get;
mod installation;
mod letter;
mod put;
mod queue;
mod requeue;
mod run;
mod status;

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::client::{self, Binding, ConnectOptions, Connection};
use crate::home::Home;
use crate::mqi::constants::MQRC_Q_MGR_NAME_ERROR;
use crate::mqi::{Failure, Name, refuse};
use crate::server;

/// Message queues for programs written to the MQI.
#[derive(Parser)]
#[command(name = "carteiro", version)]
enum Carteiro {
    /// Put each line of standard input, or a whole file, on a queue
    Put(put::Put),
    /// Remove messages from a queue and print them
    Get(get::Get),
    /// Print the messages on a queue and leave them there
    Browse(get::Browse),
    /// Move messages to another queue, or dead letters back to their destinations
    Move(requeue::Move),
    /// Show a queue manager's state and queues, without starting it
    Status(status::Report),
    /// Run a command with a throwaway default queue manager
    Run(run::Run),
}

pub fn main(arguments: Vec<OsString>) -> ExitCode {
    let word = |index: usize| arguments.get(index).map_or(OsStr::new(""), OsString::as_os_str);
    if let Some(command) = Path::new(word(0)).file_name().and_then(control::find) {
        command(&arguments[1..])
    } else if word(1) == "serve" {
        server::daemon_main(arguments[2..].to_vec())
    } else if let Some(command) = control::find(word(1)) {
        command(&arguments[2..])
    } else {
        carteiro(arguments)
    }
}

fn carteiro(arguments: Vec<OsString>) -> ExitCode {
    let epilogue = format!("These work as subcommands or by their own names:\n  {}", control::names());
    let matches = Carteiro::command().after_help(epilogue).try_get_matches_from(arguments);
    let (outcome, failed) = match matches.and_then(|matches| Carteiro::from_arg_matches(&matches)) {
        Ok(Carteiro::Put(put)) => (put.run(), 1),
        Ok(Carteiro::Get(get)) => (get.run(), 1),
        Ok(Carteiro::Browse(browse)) => (browse.run(), 1),
        Ok(Carteiro::Move(requeue)) => (requeue.run(), 1),
        Ok(Carteiro::Status(report)) => (report.run(), 1),
        Ok(Carteiro::Run(run)) => (run.run(), run::COULD_NOT_PREPARE),
        Err(error) => return fault::usage(&error, 2),
    };
    fault::conclude("carteiro", outcome, failed)
}

/// An existing queue manager: the default one if `name` is empty.
fn find_home(name: &str) -> Result<Home, Failure> {
    match Name::parse(name) {
        Some(name) => client::find_home(name),
        None if name.is_empty() => client::find_home(Name::BLANK),
        None => refuse!(MQRC_Q_MGR_NAME_ERROR, "{name:?} cannot name a queue manager: {}", Name::RULE),
    }
}

fn connect(home: &Home, binding: Binding, application: &str) -> Result<Connection, Failure> {
    Connection::open(home, ConnectOptions { binding, application: application.to_owned(), under_cics: false })
}
