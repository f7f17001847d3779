mod prompt;

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;

use clap::Parser;

use super::ControlCommand;
use crate::admin::mqsc::{Tally, Transcript};
use crate::admin::{Execute, messages};
use crate::cli::fault::{Fault, Outcome};
use crate::client::Binding;

const A_COMMAND_FAILED: u8 = 10;
const NOTHING_RAN: u8 = 20;

/// Run MQSC commands from standard input, or at a prompt if that is a terminal.
#[derive(Parser)]
#[command(name = "runmqsc")]
pub struct Runmqsc {
    /// Do not echo the commands
    #[arg(short = 'e')]
    no_echo: bool,
    /// Only check the commands; this needs no queue manager
    #[arg(short = 'v')]
    verify: bool,
    /// Read the commands from this file
    #[arg(short = 'f')]
    file: Option<PathBuf>,
    /// The queue manager [default: the default one]
    name: Option<String>,
}

impl ControlCommand for Runmqsc {
    const USAGE_STATUS: u8 = NOTHING_RAN;
    const UNEXPECTED_STATUS: u8 = NOTHING_RAN;
    const REFUSED: &[(&[&str], &str)] = &[
        (&["c", "n"], "there are no client connections"),
        (&["u"], "only the owner and root may connect, with no password"),
        (&["w", "x", "m"], "commands cannot be relayed to another queue manager"),
    ];

    fn run(self) -> Outcome {
        let script: Box<dyn Read> = match &self.file {
            Some(path) => Box::new(File::open(path).map_err(|error| Fault::unreadable(path, &error))?),
            None => Box::new(io::stdin()),
        };
        let mut output = io::stdout().lock();
        writeln!(output, "Carteiro {}", env!("CARGO_PKG_VERSION"))?;
        let connection = if self.verify {
            writeln!(output, "Starting MQSC to verify commands.\n\n")?;
            Ok(None)
        } else {
            let home = crate::cli::find_home(self.name.as_deref().unwrap_or_default());
            if let Ok(home) = &home {
                writeln!(output, "Starting MQSC for queue manager {}.\n\n", home.name())?;
            }
            home.and_then(|home| crate::cli::connect(&home, Binding::Standard, "runmqsc")).map(Some)
        };
        let connection = match connection {
            Ok(connection) => connection.map(RefCell::new),
            Err(failure) => {
                writeln!(output, "{}\n\n{}", messages::explain(&failure, ""), Tally::default())?;
                return Ok(NOTHING_RAN);
            }
        };
        let connection = connection.as_ref();
        let mut execute = connection.map(|connection| |request| connection.borrow_mut().ask(request));
        let execute = execute.as_mut().map(|execute| execute as Execute);
        let at_terminal = self.file.is_none() && io::stdin().is_terminal() && output.is_terminal();
        let transcript = Transcript { output: &mut output, echo: !self.no_echo && !at_terminal, execute };
        let tally = if at_terminal {
            prompt::converse(transcript, connection).map_err(Fault::unexpected)?
        } else {
            transcript.run(script)?
        };
        writeln!(output, "{tally}")?;
        Ok(if tally.is_clean() { 0 } else { A_COMMAND_FAILED })
    }
}
