use clap::{Parser, value_parser};

use super::{ControlCommand, Progress, status};
use crate::admin::messages;
use crate::cli::fault::{Fault, Outcome, complain};
use crate::home::DataFolder;
use crate::mqi::attributes::{ObjectKind, Setting, Value};
use crate::mqi::constants::*;
use crate::server::{self, Creation};

const NOT_MADE_DEFAULT: u8 = 111;

/// Create a queue manager.
#[derive(Parser)]
#[command(name = "crtmqm", after_help = "A flag of several letters also takes one dash, as in -lf 4096.")]
pub struct Crtmqm {
    /// Make it the default queue manager
    #[arg(short = 'q')]
    make_default: bool,
    /// DESCR
    #[arg(short = 'c', value_name = "TEXT", allow_hyphen_values = true)]
    description: Option<String>,
    /// DEFXMITQ
    #[arg(short = 'd', value_name = "QUEUE")]
    transmission_queue: Option<String>,
    /// MAXHANDS
    #[arg(short = 'h', value_name = "COUNT")]
    handles: Option<i32>,
    /// TRIGINT
    #[arg(short = 't', value_name = "MILLISECONDS")]
    trigger_interval: Option<i32>,
    /// DEADQ
    #[arg(short = 'u', value_name = "QUEUE")]
    dead_letter_queue: Option<String>,
    /// MAXUMSGS
    #[arg(short = 'x', value_name = "COUNT")]
    uncommitted_messages: Option<i32>,
    /// The size of a log file, in pages of 4 KiB
    #[arg(long = "lf", value_name = "PAGES", value_parser = value_parser!(u32).range(64..=65_535))]
    log_file_pages: Option<u32>,
    /// Accepted; the log takes as many files as it needs
    #[arg(long = "lp", value_name = "FILES")]
    _primary_files: Option<u16>,
    /// Accepted, as -lp
    #[arg(long = "ls", value_name = "FILES")]
    _secondary_files: Option<u16>,
    /// Accepted; log space is always reused
    #[arg(long = "lc", conflicts_with = "linear")]
    _circular: bool,
    /// Accepted with a warning; log space is always reused
    #[arg(long = "ll")]
    linear: bool,
    #[command(flatten)]
    progress: Progress,
    /// The queue manager
    name: String,
}

impl ControlCommand for Crtmqm {
    const USAGE_STATUS: u8 = status::BAD_PARAMETER;
    const REFUSED: &[(&[&str], &str)] = &[
        (&["ld", "md"], "a queue manager and its log live under CARTEIRO_DATA"),
        (&["lla", "lln"], "no log files are kept for archiving"),
        (&["lr", "sx", "sxs", "rr", "fs"], "queue managers are not replicated"),
        (&["g", "oa"], "only the owner and root may connect"),
        (&["p"], "there is no listener"),
        (&["ic", "ii", "iv"], "configure the queue manager with runmqsc"),
    ];

    fn run(self) -> Outcome {
        let name = super::parse_name(&self.name)?;
        let data = DataFolder::from_environment()?;
        let home = data.home(name);
        server::create(&home, Creation { settings: self.settings()?, log_file_pages: self.log_file_pages })?;
        self.progress.announce(&home, "created");
        self.progress.say(&format!("Directory '{}' created.", home.path().display()));
        if self.linear {
            complain("crtmqm: despite -ll, log space is reused and there is no media recovery");
        }
        if self.make_default {
            data.set_default_name(Some(name)).map_err(|error| {
                Fault::new(NOT_MADE_DEFAULT, format!("{name} exists, but is not the default: {error}"))
            })?;
        }
        self.progress.say("Setup completed.");
        Ok(0)
    }
}

impl Crtmqm {
    fn settings(&self) -> Result<Vec<Setting>, Fault> {
        let text = |flag: &Option<String>| flag.as_ref().map(|text| Value::Text(text.trim_end().to_owned()));
        // Each flag has its own exit status for a bad value.
        let flags = [
            (MQIA_TRIGGER_INTERVAL, self.trigger_interval.map(Value::Integer), 18),
            (MQCA_DEAD_LETTER_Q_NAME, text(&self.dead_letter_queue), 19),
            (MQCA_DEF_XMIT_Q_NAME, text(&self.transmission_queue), 20),
            (MQIA_MAX_HANDLES, self.handles.map(Value::Integer), 21),
            (MQIA_MAX_UNCOMMITTED_MSGS, self.uncommitted_messages.map(Value::Integer), 22),
            (MQCA_Q_MGR_DESC, text(&self.description), 37),
        ];
        let mut settings = Vec::new();
        for (selector, value, status) in flags {
            let Some(value) = value else { continue };
            let attribute = ObjectKind::QueueManager.attribute(selector).expect("the table has this row");
            attribute.check(&value).map_err(|failure| Fault::new(status, messages::explain(&failure, "")))?;
            settings.push((selector, value));
        }
        Ok(settings)
    }
}
