use std::io::{self, BufWriter, Write};

use clap::{Parser, ValueEnum};

use super::{ControlCommand, existing_home, status};
use crate::admin::mqsc::{Dump, Style};
use crate::admin::{ask, messages};
use crate::cli::fault::{Fault, Outcome, complain};
use crate::client::Binding;
use crate::engine::{self, Record};
use crate::home::Home;
use crate::mqi::attributes::{Attributes, ObjectKind};
use crate::mqi::{Failure, Name};
use crate::protocol::Pattern;

/// Write the MQSC script that rebuilds a queue manager's configuration.
#[derive(Parser)]
#[command(name = "dmpmqcfg")]
pub struct Dmpmqcfg {
    /// The queue manager [default: the default one]
    #[arg(short = 'm')]
    name: Option<String>,
    /// Only objects of this name, which may end in *
    #[arg(short = 'n', value_name = "NAME", default_value = "*", value_parser = parse_pattern)]
    pattern: Pattern,
    /// Only objects of this type
    #[arg(short = 't', value_name = "TYPE", default_value = "all", ignore_case = true)]
    object_type: ObjectType,
    /// Only this part of the configuration
    #[arg(short = 'x', default_value = "all", ignore_case = true)]
    part: Part,
    /// Name every attribute, and not only those that differ from their default
    #[arg(short = 'a')]
    all_attributes: bool,
    /// How to lay out each command
    #[arg(short = 'o', default_value = "mqsc", ignore_case = true)]
    format: Format,
    /// Give no warnings
    #[arg(short = 'z')]
    quiet: bool,
}

/// All of IBM's, so that a backup script that goes through them works. Of some there are never any.
#[derive(Clone, Copy, ValueEnum)]
enum ObjectType {
    All,
    Qmgr,
    #[value(alias = "q")]
    Queue,
    #[value(alias = "prcs")]
    Process,
    #[value(alias = "nl")]
    Namelist,
    #[value(
        name = "channel",
        hide = true,
        aliases = ["chl", "authinfo", "comminfo", "listener", "lstr", "service", "srvc", "topic", "top"]
    )]
    Absent,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    All,
    Object,
    #[value(name = "authrec", hide = true, aliases = ["chlauth", "policy", "sub"])]
    Absent,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Mqsc,
    #[value(name = "1line")]
    OneLine,
    #[value(name = "2line")]
    TwoLines,
}

impl ControlCommand for Dmpmqcfg {
    const USAGE_STATUS: u8 = status::BAD_ARGUMENTS;
    const REFUSED: &[(&[&str], &str)] = &[
        (&["c"], "there are no client connections"),
        (&["u"], "only the owner and root may connect, with no password"),
        (&["r", "q", "s", "w"], "commands are not relayed through queues"),
    ];

    fn run(self) -> Outcome {
        let home = existing_home(self.name.as_deref())?;
        let objects = configuration(&home)
            .map_err(|failure| Fault::new(status::UNAVAILABLE, messages::explain(&failure, "")))?;
        let dump = Dump {
            objects: &objects,
            initial: &initial_configuration(home.name())?,
            wanted: &|object| self.wants(object),
            all_attributes: self.all_attributes,
            style: match self.format {
                Format::Mqsc => Style::Continued,
                Format::OneLine => Style::OneLine,
                Format::TwoLines => Style::TwoLines,
            },
        };
        let mut output = BufWriter::new(io::stdout().lock());
        writeln!(output, "* Queue manager name: {}", home.name())?;
        let mut warnings = dump.write(&mut output)?;
        output.flush()?;
        if !objects.iter().any(dump.wanted) {
            warnings.push("no object is of that name and type".to_owned());
        }
        if !self.quiet {
            warnings.iter().for_each(|warning| complain(&format!("dmpmqcfg: {warning}")));
        }
        Ok(0)
    }
}

impl Dmpmqcfg {
    fn wants(&self, object: &Attributes) -> bool {
        let kind = object.kind();
        let of_type = match self.object_type {
            ObjectType::All => true,
            ObjectType::Qmgr => kind == ObjectKind::QueueManager,
            ObjectType::Queue => kind.is_queue(),
            ObjectType::Process => kind == ObjectKind::Process,
            ObjectType::Namelist => kind == ObjectKind::Namelist,
            ObjectType::Absent => false,
        };
        of_type && self.part != Part::Absent && self.pattern.matches(object.name().as_bytes())
    }
}

fn parse_pattern(text: &str) -> Result<Pattern, &'static str> {
    Pattern::parse(text).ok_or(Name::RULE)
}

fn configuration(home: &Home) -> Result<Vec<Attributes>, Failure> {
    let mut connection = crate::cli::connect(home, Binding::Standard, "dmpmqcfg")?;
    ask::objects(&mut |request| connection.ask(request), &ObjectKind::ALL, Pattern::EVERYTHING)
}

/// What `crtmqm` makes.
fn initial_configuration(name: Name) -> Result<Vec<Attributes>, Failure> {
    let object =
        |record| if let Record::Object { attributes, .. } = record { Some(attributes) } else { None };
    Ok(engine::first_records(name, &[], 0)?.into_iter().filter_map(object).collect())
}
