//! `carteiro status`

use std::io::{self, Write};

use clap::Args;
use jiff::Timestamp;
use serde::Serialize;

use super::fault::{Fault, Outcome};
use crate::admin::ask::objects;
use crate::client::Binding;
use crate::home::{Home, State};
use crate::mqi::Failure;
use crate::mqi::attributes::{Attributes, ObjectKind};
use crate::mqi::constants::*;
use crate::protocol::Pattern;

#[derive(Args)]
pub struct Report {
    /// The queue manager [default: the default one]
    #[arg(value_name = "QM")]
    queue_manager: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Summary {
    name: String,
    state: String,
    pid: Option<u32>,
    path: String,
    #[serde(flatten)]
    activity: Option<Activity>,
    /// Only a running queue manager knows its queues.
    queues: Option<Vec<Queue>>,
}

#[derive(Serialize)]
struct Activity {
    hosted: bool,
    started: String,
    connections: u32,
    log_disk_bytes: u64,
    log_live_bytes: u64,
    log_syncs: u64,
}

#[derive(Serialize)]
struct Queue {
    name: String,
    depth: i32,
    max_depth: i32,
    open_for_input: i32,
    open_for_output: i32,
}

impl Report {
    pub fn run(self) -> Outcome {
        let summary = summarize(&super::find_home(&self.queue_manager.unwrap_or_default())?)?;
        let mut output = io::stdout().lock();
        if self.json {
            writeln!(output, "{}", serde_json::to_string_pretty(&summary).map_err(io::Error::from)?)?;
        } else {
            summary.write_table(&mut output)?;
        }
        Ok(0)
    }
}

fn summarize(home: &Home) -> Result<Summary, Fault> {
    let answer = matches!(home.state()?, State::Running { .. } | State::Quiescing { .. }).then(|| ask(home));
    // Read again, since it may have ended while we asked.
    let state = home.state()?;
    let (activity, queues) = answer.filter(|_| state.pid().is_some()).transpose()?.unzip();
    Ok(Summary {
        name: home.name().to_string(),
        state: describe(&state).to_lowercase(),
        pid: state.pid(),
        path: home.path().display().to_string(),
        activity,
        queues,
    })
}

pub fn describe(state: &State) -> &'static str {
    match state {
        State::New => "New",
        State::Starting { .. } => "Starting",
        State::Running { .. } => "Running",
        State::Quiescing { .. } => "Quiescing",
        State::EndedNormally => "Ended normally",
        State::EndedImmediately => "Ended immediately",
        State::EndedUnexpectedly => "Ended unexpectedly",
    }
}

fn ask(home: &Home) -> Result<(Activity, Vec<Queue>), Failure> {
    let mut connection = super::connect(home, Binding::OnlyIfRunning, "carteiro")?;
    let status = connection.status()?;
    let queues =
        objects(&mut |request| connection.ask(request), &[ObjectKind::LocalQueue], Pattern::EVERYTHING)?;
    let activity = Activity {
        hosted: status.hosted,
        started: Timestamp::from_second(status.started_unix_seconds).unwrap_or_default().to_string(),
        connections: status.connections,
        log_disk_bytes: status.log_disk_bytes,
        log_live_bytes: status.log_live_bytes,
        log_syncs: status.log_syncs,
    };
    Ok((activity, queues.iter().map(Queue::from).collect()))
}

impl From<&Attributes> for Queue {
    fn from(queue: &Attributes) -> Self {
        Self {
            name: queue.text(MQCA_Q_NAME).to_owned(),
            depth: queue.integer(MQIA_CURRENT_Q_DEPTH),
            max_depth: queue.integer(MQIA_MAX_Q_DEPTH),
            open_for_input: queue.integer(MQIA_OPEN_INPUT_COUNT),
            open_for_output: queue.integer(MQIA_OPEN_OUTPUT_COUNT),
        }
    }
}

impl Summary {
    fn write_table(&self, output: &mut impl Write) -> io::Result<()> {
        writeln!(output, "Name:        {}", self.name)?;
        writeln!(output, "State:       {}", self.state)?;
        writeln!(output, "Path:        {}", crate::admin::Printable(&self.path))?;
        let (Some(pid), Some(activity), Some(queues)) = (self.pid, &self.activity, &self.queues) else {
            return Ok(());
        };
        let host = if activity.hosted { ", an application that hosts it" } else { "" };
        writeln!(output, "Process:     {pid}{host}")?;
        writeln!(output, "Started:     {}", activity.started)?;
        writeln!(output, "Connections: {}", activity.connections)?;
        let (live_kib, disk_kib) = (activity.log_live_bytes >> 10, activity.log_disk_bytes >> 10);
        writeln!(output, "Log:         {live_kib} KiB live, {disk_kib} KiB on disk")?;
        let width = queues.iter().map(|queue| queue.name.len()).max().unwrap_or(0).max("QUEUE".len());
        writeln!(output, "\n{:width$}     DEPTH  MAXDEPTH  GETTERS  PUTTERS", "QUEUE")?;
        for Queue { name, depth, max_depth, open_for_input, open_for_output } in queues {
            writeln!(output, "{name:width$} {depth:9} {max_depth:9} {open_for_input:8} {open_for_output:8}")?;
        }
        Ok(())
    }
}
