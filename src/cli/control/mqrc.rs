use std::io::{self, Write};

use clap::{ArgGroup, Parser};

use super::ControlCommand;
use crate::cli::fault::{Fault, Outcome};
use crate::mqi::names;

const NO_MATCH: u8 = 1;

/// Look up a reason code by number or by name.
#[derive(Parser)]
#[command(name = "mqrc", group = ArgGroup::new("question").required(true).multiple(true))]
pub struct Mqrc {
    /// Such as 2033, 0x7f1 or MQRC_NO_MSG_AVAILABLE
    #[arg(value_name = "CODE", group = "question")]
    codes: Vec<String>,
    /// The same, with a flag; -s is the same too
    #[arg(short = 'r', short_alias = 's', value_name = "CODE", group = "question")]
    flagged_codes: Vec<String>,
    /// List every reason code
    #[arg(short = 'R', group = "question", conflicts_with_all = ["codes", "flagged_codes"])]
    all: bool,
    /// List from this code
    #[arg(short = 'f', value_name = "FIRST", conflicts_with_all = ["codes", "flagged_codes"])]
    first: Option<i32>,
    /// List up to this code
    #[arg(short = 'l', value_name = "LAST", conflicts_with_all = ["codes", "flagged_codes"])]
    last: Option<i32>,
    /// Accepted; there are no long explanations to leave out
    #[arg(short = 'b')]
    _brief: bool,
}

impl ControlCommand for Mqrc {
    const USAGE_STATUS: u8 = NO_MATCH;
    const REFUSED: &[(&[&str], &str)] = &[(&["m", "M", "a", "S"], "only reason codes can be looked up")];

    fn run(self) -> Outcome {
        let reasons = if self.all {
            let range = self.first.unwrap_or(i32::MIN)..=self.last.unwrap_or(i32::MAX);
            names::reasons().filter(|(_, code)| range.contains(code)).collect()
        } else {
            self.codes
                .iter()
                .chain(&self.flagged_codes)
                .map(|code| look_up(code))
                .collect::<Result<Vec<_>, _>>()?
        };
        let mut output = io::stdout().lock();
        writeln!(output)?;
        for (name, code) in reasons {
            writeln!(output, "{code:10}  {code:#010x}  {name}")?;
        }
        writeln!(output)?;
        Ok(0)
    }
}

fn look_up(text: &str) -> Result<(&'static str, i32), Fault> {
    let upper = text.to_ascii_uppercase();
    let number = upper.strip_prefix("0X").map_or_else(|| upper.parse(), |hex| i32::from_str_radix(hex, 16));
    names::reasons()
        .find(|&(name, code)| name == upper || number == Ok(code))
        .ok_or_else(|| Fault::new(NO_MATCH, format!("no reason code matches {text}")))
}
