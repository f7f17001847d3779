//! `carteiro run`

use std::ffi::OsString;
use std::fs::{File, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::{env, iter};

use clap::Args;
use rustix::process::{Pid, Signal, kill_process};
use signal_hook::consts::{SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;
use tempfile::TempDir;

use super::fault::{Fault, Outcome, complain};
use super::installation;
use super::queue::parse_name;
use crate::admin::mqsc::Transcript;
use crate::client::{self, Binding};
use crate::home::{DataFolder, Home};
use crate::mqi::Name;
use crate::server::{self, Creation};

// The statuses of `env` and the shells, which the command is unlikely to use itself.
pub const COULD_NOT_PREPARE: u8 = 125;
const NOT_EXECUTABLE: u8 = 126;
const NOT_FOUND: u8 = 127;
const KILLED_BY_SIGNAL: i32 = 128;

type Signals = SignalsInfo<WithRawSiginfo>;

#[derive(Args)]
pub struct Run {
    /// An MQSC script to run first; may be repeated
    #[arg(short = 'f', long = "file", value_name = "SETUP.mqsc")]
    scripts: Vec<PathBuf>,
    /// The queue manager's name
    #[arg(short = 'm', long, default_value = "QM1", value_parser = parse_name)]
    name: Name,
    /// The command and its arguments
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

impl Run {
    pub fn run(self) -> Outcome {
        // From here on a signal cannot skip the cleaning up.
        let mut signals = Signals::new([SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
        let scratch = Scratch::new()?;
        self.prepare(&scratch.data())?;
        if let Some(signal) = signals.pending().find(|signal| signal.si_signo != SIGCHLD) {
            return Ok((KILLED_BY_SIGNAL + signal.si_signo) as u8);
        }
        let child = self.spawn(scratch.0.path())?;
        Ok(supervise(child, &mut signals)?)
    }

    fn prepare(&self, data: &DataFolder) -> Result<(), Fault> {
        let home = data.home(self.name);
        server::create(&home, Creation::default()).map_err(Fault::unexpected)?;
        data.set_default_name(Some(self.name))?;
        client::start(&home).map_err(Fault::unexpected)?;
        self.scripts.iter().try_for_each(|script| set_up(&home, script))
    }

    fn spawn(&self, data: &Path) -> Result<Child, Fault> {
        let (program, arguments) = self.command.split_first().expect("clap requires a command");
        let mut command = Command::new(program);
        command.args(arguments).env("CARTEIRO_DATA", data);
        if let Some(root) = installation::root() {
            for (variable, folders) in [
                ("PATH", &["bin", "samp/bin"][..]),
                ("LD_LIBRARY_PATH", &["lib64"]),
                ("COB_LIBRARY_PATH", &["lib64/cobol"]),
            ] {
                // An empty entry would stand for the current folder.
                let inherited = env::var_os(variable).filter(|path| !path.is_empty());
                let ours = folders.iter().map(|folder| root.join(folder));
                let path = env::join_paths(iter::chain(ours, inherited.iter().flat_map(env::split_paths)));
                command.env(variable, path.map_err(Fault::unexpected)?);
            }
        }
        command.spawn().map_err(|error| {
            let status = if error.kind() == io::ErrorKind::NotFound { NOT_FOUND } else { NOT_EXECUTABLE };
            Fault::new(status, format!("cannot run {}: {error}", program.display()))
        })
    }
}

/// Silent unless it fails, so that the output is the command's alone.
fn set_up(home: &Home, path: &Path) -> Result<(), Fault> {
    let mut connection = super::connect(home, Binding::Standard, "carteiro")?;
    let mut output = Vec::new();
    let mut execute = |request| connection.ask(request);
    let transcript = Transcript { output: &mut output, echo: true, execute: Some(&mut execute) };
    let tally = File::open(path).and_then(|script| transcript.run(script));
    if tally.map_err(|error| Fault::unreadable(path, &error))?.is_clean() {
        return Ok(());
    }
    complain(&String::from_utf8_lossy(&output));
    Err(Fault::unexpected(format!("{} failed, so the command was not run", path.display())))
}

/// Passes signals on to the command until it ends, and returns its status as a shell would.
fn supervise(mut child: Child, signals: &mut Signals) -> io::Result<u8> {
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok(status.code().unwrap_or(KILLED_BY_SIGNAL + status.signal().unwrap_or(0)) as u8);
        }
        for received in signals.wait() {
            let signal = match Signal::from_named_raw(received.si_signo) {
                None | Some(Signal::CHILD) => continue,
                // A key at the terminal has signalled the command already.
                Some(Signal::INT | Signal::QUIT) if received.si_code == libc::SI_KERNEL => continue,
                Some(signal) => signal,
            };
            _ = kill_process(Pid::from_child(&child), signal);
        }
    }
}

/// A temporary data folder. Dropping it ends every queue manager in it, the command's own included.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> io::Result<Self> {
        let private = Permissions::from_mode(0o700);
        tempfile::Builder::new().prefix("carteiro-").permissions(private).tempdir().map(Self)
    }

    fn data(&self) -> DataFolder {
        DataFolder::at(self.0.path().to_owned())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let data = self.data();
        for home in data.names().unwrap_or_default().into_iter().map(|name| data.home(name)) {
            if let Err(fault) = super::control::end_now(&home) {
                complain(&format!("carteiro: cannot end queue manager {}: {fault}", home.name()));
            }
        }
    }
}
