//! A queue manager in a process of its own: both sides of starting one.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};

use super::lifecycle::check_may_start;
use super::{LifecycleError, Server, Start};
use crate::home::{DataFolder, Home};
use crate::mqi::Name;
use crate::sys;

const ON_DEMAND: &str = "--on-demand";

/// The one line that a daemon writes to whoever started it.
type Report = Result<(), LifecycleError>;

/// Returns once the queue manager is ready, or has failed.
pub fn spawn_daemon(home: &Home, start: Start) -> Report {
    check_may_start(home)?;
    let executable = executable()?;
    let mut first_process = Command::new(&executable)
        .arg("serve")
        .arg(home.data_folder().path())
        .arg(home.name().to_string())
        .args((start != Start::Explicit).then_some(ON_DEMAND))
        .env_clear()
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .map_err(|error| LifecycleError::Other(format!("cannot run {}: {error}", executable.display())))?;
    let output = first_process.stdout.take();
    // This fails if the program reaps every child itself, which does as well.
    _ = first_process.wait();
    let mut line = String::new();
    BufReader::new(output.expect("it was piped")).read_line(&mut line)?;
    serde_json::from_str(&line).unwrap_or_else(|_| {
        Err(LifecycleError::Other(format!("it died while starting; see {}/errors", home.path().display())))
    })
}

/// `carteiro serve DATA-FOLDER NAME [--on-demand]`. Call it before anything else in the process.
pub fn daemon_main(arguments: Vec<OsString>) -> ExitCode {
    let started = start_detached(&arguments);
    let report = serde_json::to_string(&started.as_ref().map(|_| ())).expect("a report is plain data");
    // Whoever asked may have gone, and the queue manager is wanted all the same.
    _ = writeln!(io::stdout(), "{report}");
    _ = File::create("/dev/null").and_then(|nowhere| Ok(rustix::stdio::dup2_stdout(nowhere)?));
    started.map_or(ExitCode::FAILURE, |server| {
        server.wait();
        ExitCode::SUCCESS
    })
}

fn start_detached(arguments: &[OsString]) -> Result<Server, LifecycleError> {
    let (folder, name, start) = match arguments {
        [folder, name] => (folder, name, Start::Explicit),
        [folder, name, flag] if flag == ON_DEMAND => (folder, name, Start::OnDemand),
        _ => return Err(LifecycleError::Other("start a queue manager with strmqm".into())),
    };
    let name = name.to_str().and_then(Name::parse).ok_or(LifecycleError::Unknown)?;
    let home = DataFolder::at(std::path::absolute(folder)?).home(name);
    sys::detach()?;
    Server::start(&home, start)
}

/// Beside this code in a build folder or in `bin`, or across from `lib64` in an installed tree.
fn executable() -> Result<PathBuf, LifecycleError> {
    let here = sys::own_directory()?;
    let places = [here.join("carteiro"), here.join("../bin/carteiro")];
    places.into_iter().find(|path| path.is_file()).ok_or_else(|| {
        let here = here.display();
        LifecycleError::Other(format!("there is no ../bin/carteiro beside {here}; install the whole tree"))
    })
}
