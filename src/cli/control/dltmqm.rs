use clap::Parser;

use super::{ControlCommand, Progress, status};
use crate::cli::fault::Outcome;
use crate::server;

/// Delete a queue manager that has ended, with all its messages.
#[derive(Parser)]
#[command(name = "dltmqm")]
pub struct Dltmqm {
    #[command(flatten)]
    progress: Progress,
    /// The queue manager
    name: String,
}

impl ControlCommand for Dltmqm {
    const USAGE_STATUS: u8 = status::BAD_PARAMETER;

    fn run(self) -> Outcome {
        let home = super::existing_home(Some(&self.name))?;
        server::delete(&home)?;
        self.progress.announce(&home, "deleted");
        Ok(0)
    }
}
