use std::thread;
use std::time::{Duration, Instant};

use clap::{ArgGroup, Parser};

use super::{ControlCommand, Progress, status};
use crate::admin::messages;
use crate::cli::fault::{Fault, Outcome};
use crate::client::Binding;
use crate::home::{Home, State};
use crate::protocol::Stop;

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// End a queue manager. Only strmqm starts it again.
#[derive(Parser)]
#[command(name = "endmqm", group = ArgGroup::new("manner"))]
pub struct Endmqm {
    /// End when the last program disconnects, and return at once (the default)
    #[arg(short = 'c', group = "manner")]
    _quiesce: bool,
    /// As -c, but wait
    #[arg(short = 'w', group = "manner")]
    wait: bool,
    /// Break every connection, backing out its work, and wait; -p is the same
    #[arg(short = 'i', short_alias = 'p', group = "manner")]
    immediate: bool,
    /// As -w, and then as -i when this time is up; also spelled -tp
    #[arg(short = 't', long = "tp", value_name = "SECONDS")]
    time_limit: Option<u32>,
    /// Accepted; there are no clients to reconnect
    #[arg(short = 'r')]
    _reconnect: bool,
    #[command(flatten)]
    progress: Progress,
    /// The queue manager
    name: String,
}

impl ControlCommand for Endmqm {
    const USAGE_STATUS: u8 = status::BAD_PARAMETER;
    const REFUSED: &[(&[&str], &str)] = &[(&["s", "x"], "there are no standby instances")];

    fn run(self) -> Outcome {
        let home = super::existing_home(Some(&self.name))?;
        let waits = self.wait || self.immediate || self.time_limit.is_some();
        if !waits && matches!(home.state()?, State::Quiescing { .. }) {
            return Err(Fault::new(status::STOPPING, messages::QUEUE_MANAGER_QUIESCING));
        }
        if !ask_to_end(&home, if self.immediate { Stop::Immediate } else { Stop::Quiesce })? {
            return Err(Fault::new(status::UNAVAILABLE, messages::QUEUE_MANAGER_UNAVAILABLE));
        }
        if !waits {
            self.progress.say(
                "Quiesce request accepted. The queue manager will stop when all outstanding work is complete.",
            );
            return Ok(0);
        }
        self.progress.announce(&home, "ending");
        if let Some(seconds) = self.time_limit {
            let deadline = Instant::now() + Duration::from_secs(seconds.into());
            while home.state()?.pid().is_some() && Instant::now() < deadline {
                thread::sleep(POLL_INTERVAL);
            }
            ask_to_end(&home, Stop::Immediate)?;
        }
        home.wait_until_ended()?;
        self.progress.announce(&home, "ended");
        Ok(0)
    }
}

/// Ends a queue manager at once if it is running, and waits until it has gone.
pub fn end_now(home: &Home) -> Result<(), Fault> {
    ask_to_end(home, Stop::Immediate)?;
    Ok(home.wait_until_ended()?)
}

/// Returns whether it was running. Either way, no connection will start it again.
fn ask_to_end(home: &Home, stop: Stop) -> Result<bool, Fault> {
    // One that is just starting or ending cannot be reached, but soon changes its state.
    let deadline = Instant::now() + Duration::from_secs(5);
    loop {
        let state = home.state()?;
        if state.pid().is_none() {
            home.keep_stopped()?;
            return Ok(false);
        }
        let connection = crate::cli::connect(home, Binding::OnlyIfRunning, "endmqm");
        match connection.and_then(|mut connection| connection.stop(stop)) {
            Ok(()) => return Ok(true),
            Err(_) if matches!(state, State::Starting { .. }) || Instant::now() < deadline => {
                thread::sleep(POLL_INTERVAL);
            }
            Err(failure) => return Err(failure.into()),
        }
    }
}
