//! Installs the release tree once, and gives each test a sandbox in which to use it.

use std::env;
use std::fmt;
use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid};
use tempfile::{NamedTempFile, TempDir};

pub const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

/// Long enough for a busy machine: it is there to turn a hang into a failure.
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// The tree that the tests share, and so must not change.
pub fn tree() -> &'static Path {
    static TREE: OnceLock<Result<PathBuf, String>> = OnceLock::new();
    TREE.get_or_init(install_shared_tree).as_ref().unwrap_or_else(|error| panic!("{error}"))
}

fn install_shared_tree() -> Result<PathBuf, String> {
    let tree = Path::new(SCRATCH).canonicalize().unwrap().join("tree");
    // nextest gives each test a process: the first installs, and leaves the run's id for the others.
    let stamp = tree.with_extension("run");
    let lock = File::options().create(true).append(true).open(&stamp).unwrap();
    lock.lock().unwrap();
    let run = env::var("NEXTEST_RUN_ID").ok();
    if run.is_none() || run != fs::read_to_string(&stamp).ok() {
        make(&["test-tools", "install", &format!("PREFIX={}", tree.display())])?;
        fs::write(&stamp, run.unwrap_or_default()).unwrap();
    }
    Ok(tree)
}

/// Runs `make` in the checkout. A failure carries its standard error.
pub fn make(arguments: &[&str]) -> Result<(), String> {
    let mut make = Command::new("make");
    make.args(arguments).current_dir(CHECKOUT).env("CARGO_TARGET_DIR", Path::new(SCRATCH).parent().unwrap());
    // An outer make passes its own variables down, and cargo's library path leads to the debug build.
    for name in ["MAKEFLAGS", "DESTDIR", "LD_LIBRARY_PATH"] {
        make.env_remove(name);
    }
    let output = make.output().map_err(|error| format!("cannot run make: {error}"))?;
    if output.status.success() {
        return Ok(());
    }
    Err(format!("make {arguments:?} failed:\n{}", String::from_utf8_lossy(&output.stderr)))
}

/// Polls until `condition` holds, and fails the test if it never does.
#[track_caller]
pub fn wait_until(what: &str, condition: impl FnMut() -> bool) {
    assert!(holds_in_time(condition), "waited {TIME_LIMIT:?} in vain until {what}");
}

fn holds_in_time(mut condition: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !condition() {
        if start.elapsed() > TIME_LIMIT {
            return false;
        }
        thread::sleep((start.elapsed() / 10).clamp(Duration::from_millis(1), Duration::from_millis(50)));
    }
    true
}

/// A working folder with its own `CARTEIRO_DATA`. Dropping it kills its queue managers.
pub struct Sandbox {
    folder: TempDir,
    tree: PathBuf,
}

impl Sandbox {
    pub fn new() -> Self {
        let tree = tree().to_owned();
        Self { folder: TempDir::with_prefix_in("sandbox-", tree.parent().unwrap()).unwrap(), tree }
    }

    /// A sandbox whose default queue manager, QM1, is running with the objects that `mqsc` defines.
    #[track_caller]
    pub fn with_queue_manager(mqsc: &str) -> Self {
        let sandbox = Self::new();
        sandbox.create_queue_manager("QM1", mqsc);
        sandbox
    }

    /// From now on, commands come from another installation.
    pub fn use_tree(&mut self, tree: &Path) {
        self.tree = tree.to_owned();
    }

    /// Where `name` is in the working folder. `CARTEIRO_DATA` is `path("data")`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    /// Runs a bash line after `. setmqenv -s`, with `pipefail`, and waits for it.
    #[track_caller]
    pub fn run(&self, line: &str) -> Outcome {
        self.spawn(line).wait()
    }

    #[track_caller]
    pub fn run_with_input(&self, line: &str, input: impl AsRef<[u8]>) -> Outcome {
        let file = NamedTempFile::new_in(self.folder.path()).unwrap();
        fs::write(&file, input).unwrap();
        self.start(line, file.reopen().unwrap().into()).wait()
    }

    /// As `run`, without waiting.
    pub fn spawn(&self, line: &str) -> Job {
        self.start(line, Stdio::null())
    }

    fn start(&self, line: &str, input: Stdio) -> Job {
        // Files, because a pipe would fill up, or be held open by a process left in the background.
        let [stdout, stderr] = [(); 2].map(|()| NamedTempFile::new_in(self.folder.path()).unwrap());
        let child = Command::new("bash")
            .args([
                "-o",
                "pipefail",
                "-c",
                &format!(". \"$1/bin/setmqenv\" -s || exit; shift\n{line}"),
                "bash",
            ])
            .arg(&self.tree)
            .current_dir(self.folder.path())
            .env_clear()
            .env("PATH", env::var_os("PATH").unwrap())
            .env("HOME", self.folder.path())
            .env("CARTEIRO_DATA", self.path("data"))
            .stdin(input)
            .stdout(stdout.as_file().try_clone().unwrap())
            .stderr(stderr.as_file().try_clone().unwrap())
            .process_group(0)
            .spawn()
            .unwrap();
        Job { line: line.to_owned(), child, reaped: false, stdout, stderr }
    }

    /// Creates a queue manager, makes it the default, and starts it by running `mqsc`.
    #[track_caller]
    pub fn create_queue_manager(&self, name: &str, mqsc: &str) {
        self.run_with_input(&format!("crtmqm -q '{name}' && runmqsc '{name}'"), mqsc).succeeds();
    }

    /// The process that runs the queue manager, if one does.
    pub fn queue_manager_pid(&self, name: &str) -> Option<Pid> {
        let status = self.spawn(&format!("carteiro status '{name}' --json")).finish().ok()?;
        let status: serde_json::Value = serde_json::from_str(&status.stdout).ok()?;
        Pid::from_raw(status["pid"].as_i64()?.try_into().ok()?)
    }

    /// Sends SIGKILL, and waits until the process has gone.
    #[track_caller]
    pub fn kill_queue_manager(&self, name: &str) {
        let pid = self.queue_manager_pid(name).unwrap_or_else(|| panic!("{name} is not running"));
        assert!(kill_and_wait(pid), "{name} outlived SIGKILL");
    }

    /// Builds `./NAME` against `libmqm`, with warnings denied.
    #[track_caller]
    pub fn compile_c(&self, name: &str, source: &str, flags: &str) {
        self.write(&format!("{name}.c"), source);
        self.run(&format!("cc -Wall -Werror -o {name} {name}.c {flags} -lmqm")).succeeds();
    }

    /// Builds `./NAME` with `cobc -x` and no flags but those given.
    #[track_caller]
    pub fn compile_cobol(&self, name: &str, source: &str, flags: &str) {
        self.write(&format!("{name}.cbl"), source);
        self.run(&format!("cobc -x {name}.cbl {flags}")).succeeds();
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        let Ok(listing) = self.spawn("dspmq").finish() else { return };
        let names = listing.stdout.lines().filter_map(|line| line.strip_prefix("QMNAME(")?.split(')').next());
        for pid in names.filter_map(|name| self.queue_manager_pid(name)) {
            kill_and_wait(pid);
        }
    }
}

fn kill_and_wait(pid: Pid) -> bool {
    // A zombie counts as gone once its other threads are, for only then are its files closed.
    let has_gone = || match fs::read_to_string(format!("/proc/{}/status", pid.as_raw_nonzero())) {
        Ok(status) => status.contains("State:\tZ") && status.contains("Threads:\t1\n"),
        Err(_) => true,
    };
    kill_process(pid, Signal::KILL).is_err() || holds_in_time(has_gone)
}

/// A running shell line. Dropping it sends SIGKILL to the line's processes, but not to a queue
/// manager that they started.
pub struct Job {
    line: String,
    child: Child,
    reaped: bool,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

impl Job {
    /// What it has printed so far.
    pub fn stdout(&self) -> String {
        read_text(&self.stdout)
    }

    #[track_caller]
    pub fn wait(self) -> Outcome {
        match self.finish() {
            Ok(outcome) => outcome,
            Err(outcome) => panic!("still running after {TIME_LIMIT:?}: {outcome}"),
        }
    }

    /// An error means that it ran out of time and was killed.
    fn finish(mut self) -> Result<Outcome, Outcome> {
        let shell = Pid::from_child(&self.child);
        // Left unreaped, the shell keeps its group's id from being reused before `end` signals it.
        let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let in_time = holds_in_time(|| !matches!(waitid(WaitId::Pid(shell), peek), Ok(None)));
        let code = self.end();
        let outcome =
            Outcome { line: self.line.clone(), code, stdout: self.stdout(), stderr: read_text(&self.stderr) };
        if in_time { Ok(outcome) } else { Err(outcome) }
    }

    fn end(&mut self) -> Option<i32> {
        if !std::mem::replace(&mut self.reaped, true) {
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        self.child.wait().ok()?.code()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.end();
    }
}

fn read_text(file: &NamedTempFile) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned()
}

pub struct Outcome {
    line: String,
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Asserts exit status 0, and returns the standard output.
    #[track_caller]
    pub fn succeeds(self) -> String {
        self.exits_with(0).stdout
    }

    #[track_caller]
    pub fn exits_with(self, code: i32) -> Self {
        assert!(self.code == Some(code), "expected exit status {code}: {self}");
        self
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, code, stdout, stderr } = self;
        write!(formatter, "`{line}` gave {code:?}\n--- stdout\n{stdout:.8000}\n--- stderr\n{stderr:.8000}")
    }
}
