//! Adapts IBM's command lines to clap, which wants two dashes before a flag of several letters.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, Command};

use super::ControlCommand;

pub fn parse<C: ControlCommand>(arguments: &[OsString]) -> Result<C, clap::Error> {
    // Not -h, which is the handle limit to crtmqm.
    let help = Arg::new("help").short('?').long("help").action(ArgAction::Help).help("Print help");
    let mut command = C::command().no_binary_name(true).disable_help_flag(true).arg(help);
    command.build();

    let mut adapted = Vec::new();
    let mut arguments = arguments.iter().cloned();
    while let Some(argument) = arguments.next() {
        let Some(flag) = argument.to_str().and_then(|text| text.strip_prefix('-')) else {
            adapted.push(argument);
            continue;
        };
        if let Some((_, why)) = C::REFUSED.iter().find(|(flags, _)| flags.contains(&flag)) {
            return Err(command.error(ErrorKind::UnknownArgument, format!("-{flag} is not supported: {why}")));
        }
        let value_follows =
            command.get_arguments().any(|known| is_spelled(known, flag) && takes_value(known));
        adapted.push(in_long_form(&command, flag).unwrap_or(argument));
        if value_follows {
            adapted.extend(arguments.next());
        }
    }
    C::from_arg_matches(&command.try_get_matches_from(adapted)?)
}

/// `lf` becomes `--lf`, and `lf4096` becomes `--lf=4096`.
fn in_long_form(command: &Command, flag: &str) -> Option<OsString> {
    command.get_arguments().find_map(|known| {
        let long = known.get_long()?;
        match flag.strip_prefix(long)? {
            "" => Some(format!("--{long}").into()),
            value => takes_value(known).then(|| format!("--{long}={value}").into()),
        }
    })
}

fn is_spelled(known: &Arg, flag: &str) -> bool {
    known.get_long() == Some(flag) || known.get_short().is_some_and(|short| flag.chars().eq([short]))
}

fn takes_value(known: &Arg) -> bool {
    known.get_action().takes_values()
}
