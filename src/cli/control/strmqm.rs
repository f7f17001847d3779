use clap::Parser;

use super::{ControlCommand, Progress, status};
use crate::admin::messages;
use crate::cli::fault::{Fault, Outcome};
use crate::client;
use crate::home::State;

/// Start a queue manager, and wait until it is ready.
#[derive(Parser)]
#[command(name = "strmqm")]
pub struct Strmqm {
    /// Accepted, also as -ns; there are no services to hold back
    #[arg(long = "ns")]
    _no_services: bool,
    /// Accepted; it chooses how much IBM's command says
    #[arg(short = 'd', value_name = "LEVEL", value_parser = ["all", "minimal", "none"])]
    _information: Option<String>,
    #[command(flatten)]
    progress: Progress,
    /// The queue manager [default: the default one]
    name: Option<String>,
}

impl ControlCommand for Strmqm {
    const USAGE_STATUS: u8 = status::BAD_PARAMETER;
    const REFUSED: &[(&[&str], &str)] = &[
        (&["x", "a", "r"], "there are no standby or backup instances"),
        (&["c"], "reset a default object with DEFINE and REPLACE"),
        (&["e", "f"], "the log is the only data, and every start recovers from it"),
        (&["ic", "ii"], "configure the queue manager with runmqsc"),
    ];

    fn run(self) -> Outcome {
        let home = super::existing_home(self.name.as_deref())?;
        match home.state()? {
            State::Quiescing { .. } => {
                return Err(Fault::new(status::STOPPING, messages::QUEUE_MANAGER_QUIESCING));
            }
            State::Starting { .. } | State::Running { .. } => {}
            _ => self.progress.announce(&home, "starting"),
        }
        client::start(&home)?;
        self.progress.announce(&home, "started");
        Ok(0)
    }
}
