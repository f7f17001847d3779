use clap::{ArgGroup, Parser};

use super::{ControlCommand, status};
use crate::cli::fault::{self, Fault, Outcome};
use crate::protocol::{Heuristic, Resolution};

const UNKNOWN_RESOURCE_MANAGER: u8 = 34;

/// Decide a transaction in its monitor's stead. The monitor is told when it next asks.
#[derive(Parser)]
#[command(name = "rsvmqtrn", group = ArgGroup::new("action").required(true))]
pub struct Rsvmqtrn {
    /// Commit it
    #[arg(short = 'c', group = "action", requires = "number")]
    commit: bool,
    /// Back it out
    #[arg(short = 'b', group = "action", requires = "number")]
    back_out: bool,
    /// Forget one that was decided with -c or -b, if its monitor never will
    #[arg(short = 'f', group = "action", requires = "number")]
    forget: bool,
    /// Retry all in doubt that the queue manager coordinates
    #[arg(short = 'a', group = "action", conflicts_with = "number")]
    all: bool,
    /// Give up on this participant of one that the queue manager coordinates
    #[arg(short = 'r', value_name = "RMID", group = "action", requires = "number")]
    participant: Option<u32>,
    /// The queue manager
    #[arg(short = 'm', value_name = "NAME")]
    name: String,
    /// The transaction's number, as dspmqtrn shows it: 0,12
    #[arg(value_parser = parse_number)]
    number: Option<u64>,
}

impl ControlCommand for Rsvmqtrn {
    const USAGE_STATUS: u8 = status::BAD_ARGUMENTS;

    fn run(self) -> Outcome {
        let mut connection = super::connect_for_transactions(Some(&self.name), "rsvmqtrn")?;
        let Some(number) = self.number else {
            fault::inform("The queue manager coordinates no transaction that is in doubt.");
            return Ok(0);
        };
        if let Some(participant) = self.participant {
            let message = format!("the queue manager coordinates no resource manager {participant}");
            return Err(Fault::new(UNKNOWN_RESOURCE_MANAGER, message));
        }
        let (resolution, deed) = match (self.commit, self.back_out) {
            (true, _) => (Resolution::Decide(Heuristic::Committed), "committed"),
            (_, true) => (Resolution::Decide(Heuristic::RolledBack), "backed out"),
            _ => (Resolution::Forget, "forgotten"),
        };
        connection.resolve(number, resolution).map_err(super::transaction_fault)?;
        fault::inform(&format!("Transaction 0,{number} has been {deed}."));
        Ok(0)
    }
}

fn parse_number(text: &str) -> Result<u64, &'static str> {
    text.strip_prefix("0,").unwrap_or(text).parse().map_err(|_| "give it as dspmqtrn shows it, such as 0,12")
}
