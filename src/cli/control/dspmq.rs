use std::io::{self, Write};

use clap::{Parser, ValueEnum};

use super::{ControlCommand, status};
use crate::admin::{Printable, messages};
use crate::cli::fault::{Fault, Outcome};
use crate::cli::installation;
use crate::home::{DataFolder, State};

/// List the queue managers.
#[derive(Parser)]
#[command(name = "dspmq")]
pub struct Dspmq {
    /// Only this queue manager
    #[arg(short = 'm', value_name = "NAME")]
    name: Option<String>,
    /// What to show; may be repeated [default: status]
    #[arg(short = 'o', value_name = "WHAT", ignore_case = true)]
    columns: Vec<Column>,
    /// As -o status
    #[arg(short = 's')]
    status: bool,
    /// Show values in upper case, as scripts match them
    #[arg(short = 'n')]
    untranslated: bool,
    /// Show where each is running
    #[arg(short = 'x')]
    instances: bool,
    /// Only those that are running; exit with 5 if there are any
    #[arg(short = 'a')]
    active: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Column {
    Status,
    Default,
    Standby,
    Installation,
    All,
}

impl ControlCommand for Dspmq {
    const USAGE_STATUS: u8 = status::BAD_ARGUMENTS;
    const REFUSED: &[(&[&str], &str)] =
        &[(&["c"], "carteiro status counts the connections"), (&["g"], "queue managers are not replicated")];

    fn run(self) -> Outcome {
        let data = DataFolder::from_environment()?;
        let names = match &self.name {
            Some(name) => vec![super::parse_name(name)?],
            None => data.names()?,
        };
        if self.name.is_some() && !data.home(names[0]).exists() {
            return Err(Fault::new(status::BAD_NAME, messages::NAME_NOT_VALID));
        }
        let default_name = data.default_name()?;
        let mut output = io::stdout().lock();
        let mut exit_status = 0;
        for name in names {
            let state = data.home(name).state()?;
            match (self.active, state.pid()) {
                (true, None) => continue,
                (true, Some(_)) => exit_status = status::RUNNING,
                (false, _) => {}
            }
            let details = self.details(&state, default_name == Some(name));
            writeln!(output, "{:58}{}", format!("QMNAME({name})"), Printable(details))?;
            if self.instances && state.pid().is_some() {
                let system = rustix::system::uname();
                let host = Printable(system.nodename().to_bytes());
                writeln!(output, "    INSTANCE({host}) {}", self.item("MODE", "Active"))?;
            }
        }
        Ok(exit_status)
    }
}

impl Dspmq {
    fn details(&self, state: &State, is_default: bool) -> String {
        let shows = |column| self.columns.contains(&column) || self.columns.contains(&Column::All);
        let mut items = Vec::new();
        if shows(Column::Status) || self.status || self.columns.is_empty() {
            // IBM has no word for one that never ran.
            let state = if matches!(state, State::New) { &State::EndedImmediately } else { state };
            items.push(self.item("STATUS", crate::cli::status::describe(state)));
        }
        if shows(Column::Default) {
            items.push(self.item("DEFAULT", if is_default { "yes" } else { "no" }));
        }
        if shows(Column::Standby) {
            let standby = if state.pid().is_some() { "Not permitted" } else { "Not applicable" };
            items.push(self.item("STANDBY", standby));
        }
        if shows(Column::Installation) {
            let (name, path, version) = (installation::NAME, installation::path(), installation::MQI_VERSION);
            items.push(format!("INSTNAME({name}) INSTPATH({path}) INSTVER({version})"));
        }
        items.join(" ")
    }

    fn item(&self, keyword: &str, value: &str) -> String {
        let item = format!("{keyword}({value})");
        if self.untranslated { item.to_uppercase() } else { item }
    }
}
