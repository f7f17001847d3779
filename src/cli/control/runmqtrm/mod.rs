//! The trigger monitor.

mod program;

use std::convert::Infallible;
use std::process::Child;
use std::thread;

use clap::Parser;

use self::program::Program;
use super::{ControlCommand, status};
use crate::cli::fault::{self, Fault, Outcome};
use crate::cli::letter::{self, Letter};
use crate::cli::queue::parse_name;
use crate::client::{Binding, Connection};
use crate::home::Home;
use crate::mqi::constants::*;
use crate::mqi::{Failure, Name, names};
use crate::protocol::{GetOptions, Hobj, ObjectName, Resolved};

const APPLICATION: &str = "runmqtrm";

/// Start the program that each trigger message calls for, until the queue manager ends.
#[derive(Parser)]
#[command(name = APPLICATION)]
pub struct Runmqtrm {
    /// The queue manager [default: the default one]
    #[arg(short = 'm', value_name = "NAME")]
    name: Option<String>,
    /// The initiation queue
    #[arg(short = 'q', default_value = "SYSTEM.DEFAULT.INITIATION.QUEUE", value_parser = parse_name)]
    queue: Name,
}

impl ControlCommand for Runmqtrm {
    const USAGE_STATUS: u8 = status::NEVER_RAN;
    const UNEXPECTED_STATUS: u8 = status::NEVER_RAN;
    const REFUSED: &[(&[&str], &str)] = &[(&["u"], "only the owner and root may connect, with no password")];

    fn run(self) -> Outcome {
        let home = crate::cli::find_home(self.name.as_deref().unwrap_or_default())?;
        let mut connection = crate::cli::connect(&home, Binding::Standard, APPLICATION)?;
        let options = MQOO_INPUT_AS_Q_DEF | MQOO_RESOLVE_LOCAL_Q | MQOO_FAIL_IF_QUIESCING;
        let opened = connection.open_object(ObjectName::queue(self.queue), options)?;
        if resolved_dead_letter_queue(&mut connection) == Ok(opened.resolved) {
            return Err(Fault::unexpected(format!("{} is the dead-letter queue; name another", self.queue)));
        }
        fault::inform("Carteiro trigger monitor started.");
        let Err(failure) = Monitor { home, queue: opened.resolved }.serve(&mut connection, opened.hobj);
        fault::inform("Carteiro trigger monitor ended.");
        super::interrupted(failure)
    }
}

fn resolved_dead_letter_queue(connection: &mut Connection) -> Result<Resolved, Failure> {
    let object = ObjectName::queue(letter::dead_letter_queue(connection)?);
    let opened = connection.open_object(object, MQOO_OUTPUT | MQOO_RESOLVE_LOCAL_Q)?;
    connection.close(opened.hobj, MQCO_NONE)?;
    Ok(opened.resolved)
}

#[derive(Clone)]
struct Monitor {
    home: Home,
    queue: Resolved,
}

impl Monitor {
    fn serve(&self, connection: &mut Connection, queue: Hobj) -> Result<Infallible, Failure> {
        let next = GetOptions { options: MQGMO_WAIT, wait_ms: MQWI_UNLIMITED, ..GetOptions::default() };
        loop {
            fault::inform("Waiting for a trigger message");
            if let Some(trigger) = Letter::get(connection, queue, next.clone())?
                && let Err(refusal) = self.launch(connection, &trigger)
            {
                self.reject(connection, trigger, &refusal);
            }
        }
    }

    fn launch(&self, connection: &mut Connection, trigger: &Letter) -> Result<(), Failure> {
        let program = Program::called_for(&trigger.data, connection)?;
        fault::inform(&format!("Starting {program}"));
        let child = program.start()?;
        if !program.runs_in_background() {
            return program.wait_for(child);
        }
        let (monitor, trigger) = (self.clone(), trigger.clone());
        if let Err(error) = thread::Builder::new().spawn(move || monitor.reap(&program, child, trigger)) {
            fault::complain(&format!("Cannot watch for the end of the program: {error}."));
        }
        Ok(())
    }

    /// The monitor's own connection is waiting for the next trigger, so a late refusal needs another.
    fn reap(&self, program: &Program, child: Child, trigger: Letter) {
        let Err(refusal) = program.wait_for(child) else { return };
        match crate::cli::connect(&self.home, Binding::OnlyIfRunning, APPLICATION) {
            Ok(mut connection) => self.reject(&mut connection, trigger, &refusal),
            Err(failure) => report(&refusal, Err(failure)),
        }
    }

    fn reject(&self, connection: &mut Connection, trigger: Letter, refusal: &Failure) {
        let dead = trigger.with_header(refusal.reason, self.queue, APPLICATION);
        let resting_place = letter::dead_letter_queue(connection)
            .and_then(|queue| dead.put_copy(connection, letter::local(queue)))
            .and_then(|queue| connection.commit().map(|_| queue));
        report(refusal, resting_place);
    }
}

fn report(refusal: &Failure, resting_place: Result<Name, Failure>) {
    let fate = match resting_place {
        Ok(queue) => format!("is on {queue}"),
        Err(failure) => format!("is discarded: {}", Fault::from(failure)),
    };
    let feedback = names::value(names::MQFB, refusal.reason);
    fault::complain(&format!("{APPLICATION}: {refusal} ({feedback}). The trigger message {fate}."));
}
