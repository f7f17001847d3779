//! Getting through to a queue manager: the one place where the client knows of the server.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::home::{DataFolder, Home, State};
use crate::mqi::constants::*;
use crate::mqi::{Failure, Name, padded, refuse};
use crate::protocol::{Answer, Hello, Reply, Request, Welcome};
use crate::server::{self, Direct, LifecycleError, Server, Start};
use crate::sys::{self, PerProcess};
use crate::transport::{self, Caller, DialError};

/// How long to keep trying a queue manager that is neither answering nor plainly stopped.
const PATIENCE: Duration = Duration::from_secs(30);
const RETRY_PAUSE: Duration = Duration::from_millis(1);
/// A queue manager that dies this often during one connect will not be cured by another start.
const MAX_STARTS: u32 = 5;

/// Each runs until `endmqm` or the end of the process, since other processes may have connected.
static HOSTED: PerProcess<Mutex<BTreeMap<PathBuf, Server>>> = PerProcess::new();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Binding {
    /// Starts the queue manager's process if it is new or has crashed.
    #[default]
    Standard,
    /// Hosts the queue manager in this process, unless it is running elsewhere.
    Fastpath,
    /// For control commands: starts nothing, and is admitted while the queue manager quiesces.
    OnlyIfRunning,
}

#[derive(Clone, Debug, Default)]
pub struct ConnectOptions {
    pub binding: Binding,
    /// For PutApplName. If empty, the program's name.
    pub application: String,
    pub under_cics: bool,
}

pub(super) enum Channel {
    Linked(Caller),
    Direct(Direct),
}

impl Channel {
    /// `None` if the queue manager has gone.
    pub fn call(&mut self, request: Request, data: &[u8], buffer: &mut [u8]) -> Option<Reply> {
        match self {
            Self::Linked(caller) => caller.call(&request, data, buffer).ok(),
            Self::Direct(direct) => direct.call(request, data, buffer),
        }
    }
}

/// The queue manager of that name, or for a blank name the default one.
pub fn find_home(name: Name) -> Result<Home, Failure> {
    let unknown =
        |error: std::io::Error| Failure::new(reason_for(&error, MQRC_Q_MGR_NAME_ERROR), error.to_string());
    let folder = DataFolder::from_environment().map_err(unknown)?;
    let within = folder.path().display();
    let name = match name.is_blank().then(|| folder.default_name()).transpose().map_err(unknown)? {
        None if name.is_valid() => name,
        None => refuse!(MQRC_Q_MGR_NAME_ERROR, "'{name}': {}", Name::RULE),
        Some(Some(default)) => default,
        Some(None) => refuse!(MQRC_Q_MGR_NAME_ERROR, "{within} has no default queue manager; see crtmqm -q"),
    };
    let home = folder.home(name);
    match home.owner() {
        Ok(_) => Ok(home),
        Err(error) if error.kind() == ErrorKind::PermissionDenied => Err(unreachable(&home, &error)),
        Err(_) => refuse!(
            MQRC_Q_MGR_NAME_ERROR,
            "{within} has no queue manager {name}; check its case and CARTEIRO_DATA, or run crtmqm {name}"
        ),
    }
}

/// Starts the queue manager's process even if it was ended on purpose. Returns when it is ready.
pub fn start(home: &Home) -> Result<(), LifecycleError> {
    server::spawn_daemon(home, Start::Explicit)
}

pub(super) fn connect(home: &Home, options: &ConnectOptions) -> Result<(Channel, Welcome), Failure> {
    let name = home.name();
    let application = Some(options.application.clone()).filter(|name| !name.is_empty());
    let hello = Hello {
        application: padded(application.unwrap_or_else(sys::program_name).as_bytes()),
        application_type: if options.under_cics { MQAT_CICS } else { MQAT_UNIX },
        controlling: options.binding == Binding::OnlyIfRunning,
    };
    let (began, mut starts) = (Instant::now(), 0);
    loop {
        if let Some(mut channel) = open_channel(home, options.binding)? {
            match channel.call(Request::Connect(hello.clone()), &[], &mut []).transpose()? {
                Some(Answer::Connected(welcome)) => return Ok((channel, welcome)),
                _ => log::debug!("queue manager {name} went while we connected"),
            }
        }
        match home.state().map_err(|error| unreachable(home, &error))? {
            State::New | State::EndedUnexpectedly if hello.controlling => {
                refuse!(MQRC_Q_MGR_NOT_AVAILABLE, "queue manager {name} is not running")
            }
            State::New | State::EndedUnexpectedly if starts < MAX_STARTS => {
                starts += 1;
                bring_up(home, options.binding)?;
            }
            state if state.is_kept_stopped() => return Err(not_started(home, &LifecycleError::Stopped)),
            state if state.pid().is_some() && began.elapsed() < PATIENCE => std::thread::sleep(RETRY_PAUSE),
            _ => {
                let errors = home.path().display();
                refuse!(MQRC_Q_MGR_NOT_AVAILABLE, "queue manager {name} does not answer; see {errors}/errors")
            }
        }
    }
}

fn open_channel(home: &Home, binding: Binding) -> Result<Option<Channel>, Failure> {
    if binding == Binding::Fastpath {
        let hosted = HOSTED.get().lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(direct) = hosted.get(home.path()).and_then(Server::connect) {
            return direct.map(Channel::Direct).map(Some);
        }
    }
    match transport::dial(&home.socket()) {
        Ok(caller) => Ok(Some(Channel::Linked(caller))),
        Err(DialError::NoAnswer) => Ok(None),
        Err(DialError::Refused(failure)) => Err(failure),
        Err(DialError::Io(error)) => Err(unreachable(home, &error)),
    }
}

fn bring_up(home: &Home, binding: Binding) -> Result<(), Failure> {
    let started = if binding == Binding::Fastpath {
        // Held throughout, so that this program's other threads find the server and call it directly.
        let mut hosted = HOSTED.get().lock().unwrap_or_else(PoisonError::into_inner);
        Server::start(home, Start::Hosted).map(|server| _ = hosted.insert(home.path().into(), server))
    } else {
        server::spawn_daemon(home, Start::OnDemand)
    };
    match started {
        // Losing the race to start it is as good as winning.
        Ok(()) | Err(LifecycleError::Running) => Ok(()),
        Err(error) => Err(not_started(home, &error)),
    }
}

fn not_started(home: &Home, error: &LifecycleError) -> Failure {
    Failure::new(MQRC_Q_MGR_NOT_AVAILABLE, format!("{} is not running: {error}", home.name()))
}

fn unreachable(home: &Home, error: &std::io::Error) -> Failure {
    let reason = reason_for(error, MQRC_Q_MGR_NOT_AVAILABLE);
    let advice = if reason == MQRC_NOT_AUTHORIZED { "; only its owner and root may connect" } else { "" };
    Failure::new(
        reason,
        format!("cannot reach the queue manager in {}: {error}{advice}", home.path().display()),
    )
}

fn reason_for(error: &std::io::Error, otherwise: i32) -> i32 {
    if error.kind() == ErrorKind::PermissionDenied { MQRC_NOT_AUTHORIZED } else { otherwise }
}
