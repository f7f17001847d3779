//! Creating, starting and deleting a queue manager.

use std::io;
use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use rustix::process::Resource;
use serde::{Deserialize, Serialize};

use super::Direct;
use super::bodies::Bodies;
use super::core::{Core, Limits};
use super::shared::Shared;
use super::worker::{self, Doors};
use super::world::{World, unix_ms};
use crate::engine::{self, Engine, Identity, Recovery};
use crate::home::{Home, Phase, Settings, State, Tenure};
use crate::mqi::Failure;
use crate::mqi::attributes::Setting;
use crate::store::StoreError;
use crate::store::disk::{BLOCK_BYTES, Directory};
use crate::store::file::FileStore;
use crate::store::spill::Spill;
use crate::sys;
use crate::transport::Listener;

/// One to poll, one to write, and two to read bodies.
const WORKERS: usize = 4;
const CHORE_THREADS: usize = 2;
/// Kept from connections, for the log and the server's own use.
const RESERVED_DESCRIPTORS: usize = 64;
const DEFAULT_LOG_FILE_PAGES: u32 = 2048;
/// Smaller segments waste space, and larger ones slow every start.
const LOG_FILE_PAGES: (u32, u32) = (256, 16384);

#[derive(Debug, Serialize, Deserialize, thiserror::Error)]
pub enum LifecycleError {
    #[error("the queue manager exists already")]
    Exists,
    #[error("there is no such queue manager; create it with crtmqm")]
    Unknown,
    #[error("the queue manager is running; endmqm ends it")]
    Running,
    #[error("the queue manager was ended with endmqm; start it with strmqm")]
    Stopped,
    #[error("{0}")]
    Log(String),
    #[error("{0}")]
    Other(String),
}

impl From<io::Error> for LifecycleError {
    fn from(error: io::Error) -> Self {
        Self::Other(error.to_string())
    }
}

impl From<StoreError> for LifecycleError {
    fn from(error: StoreError) -> Self {
        Self::Log(error.to_string())
    }
}

#[derive(Default)]
pub struct Creation {
    /// Queue manager attributes.
    pub settings: Vec<Setting>,
    /// The size of a log segment, in pages of 4 KiB. It is brought within the sizes that work well.
    pub log_file_pages: Option<u32>,
}

pub fn create(home: &Home, creation: Creation) -> Result<(), LifecycleError> {
    if home.exists() {
        return Err(LifecycleError::Exists);
    }
    let records = engine::first_records(home.name(), &creation.settings, unix_ms())
        .map_err(|failure| LifecycleError::Other(failure.to_string()))?;
    let pages =
        creation.log_file_pages.unwrap_or(DEFAULT_LOG_FILE_PAGES).clamp(LOG_FILE_PAGES.0, LOG_FILE_PAGES.1);
    let created = home.create(|draft| -> Result<_, LifecycleError> {
        let disk = Arc::new(Directory(draft.log_folder()));
        FileStore::create(disk, u64::from(pages) * BLOCK_BYTES as u64, random()?, &records)?;
        draft.log("The queue manager was created.");
        Ok(())
    });
    created.map_err(|error| if home.exists() { LifecycleError::Exists } else { error })
}

pub fn delete(home: &Home) -> Result<(), LifecycleError> {
    home.remove(&take_tenure(home)?)?;
    if home.data_folder().default_name()? == Some(home.name()) {
        home.data_folder().set_default_name(None)?;
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Start {
    /// By `strmqm`.
    Explicit,
    /// For a connection, which cannot undo `endmqm`.
    OnDemand,
    /// On demand, inside the connecting program.
    Hosted,
}

/// A queue manager running on threads of this process.
pub struct Server {
    shared: Arc<Shared>,
    owner: Identity,
    threads: Vec<JoinHandle<()>>,
}

impl Server {
    /// Of all who race to start one queue manager, one wins, and the rest get `Running`.
    pub fn start(home: &Home, start: Start) -> Result<Self, LifecycleError> {
        check_may_start(home)?;
        let tenure = take_tenure(home)?;
        if start != Start::Explicit && tenure.inherited.is_kept_stopped() {
            return Err(LifecycleError::Stopped);
        }
        Self::launch(home, start, tenure)
            .inspect_err(|error| home.log(&format!("The queue manager cannot start: {error}.")))
    }

    /// `None` if the queue manager has ended.
    pub fn connect(&self) -> Option<Result<Direct, Failure>> {
        Direct::new(self.shared.clone(), self.owner.clone())
    }

    /// Returns once the queue manager has ended.
    pub fn wait(self) {
        self.threads.into_iter().for_each(|thread| _ = thread.join());
    }

    fn launch(home: &Home, start: Start, tenure: Tenure) -> Result<Self, LifecycleError> {
        check_file_size_limit(home)?;
        // Listening first lets callers queue through a long recovery.
        let listener = Listener::bind(&home.socket())?;
        tenure.note(Phase::Starting)?;
        let settings = home.settings()?;
        let (engine, world) = recover(home, &settings)?;
        let after =
            if tenure.inherited == State::EndedUnexpectedly { ", after an unexpected end" } else { "" };
        let within =
            if start == Start::Hosted { format!(" inside {}", sys::program_name()) } else { String::new() };
        tenure.note(Phase::Running)?;

        let descriptors = rustix::process::getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX) as usize;
        let max_connections =
            settings.max_connections.min(descriptors.saturating_sub(RESERVED_DESCRIPTORS).max(1));
        let limits = Limits { max_connections, hosted: start == Start::Hosted };
        let (chores, chore_queue) = channel();
        let shared = Arc::new(Shared::new(
            Core::new(engine, world, home.clone(), tenure, limits, chores),
            home.clone(),
        )?);
        let uid = rustix::process::geteuid().as_raw();
        let owner = Identity { user: sys::user_name(uid), uid, pid: std::process::id() };
        let doors = Arc::new(Doors::new(listener, &shared, owner.clone())?);
        let chore_queue = Arc::new(Mutex::new(chore_queue));

        let workers = (0..WORKERS).map(|_| {
            let (shared, doors) = (shared.clone(), doors.clone());
            sys::spawn_without_signals("carteiro-worker", move || worker::work(&shared, &doors))
        });
        let chore_threads = (0..CHORE_THREADS).map(|_| {
            let (shared, chore_queue) = (shared.clone(), chore_queue.clone());
            sys::spawn_without_signals("carteiro-chores", move || worker::do_chores(&shared, &chore_queue))
        });
        let threads = workers.chain(chore_threads).collect::<io::Result<_>>();
        let threads = threads.inspect_err(|error| shared.fail(format!("cannot start a thread: {error}")))?;
        home.log(&format!("The queue manager has started{within}{after}."));
        Ok(Self { shared, owner, threads })
    }
}

/// Files that root made in another user's queue manager would lock that user out of it.
pub(super) fn check_may_start(home: &Home) -> Result<(), LifecycleError> {
    if !home.exists() {
        return Err(LifecycleError::Unknown);
    }
    let owner = home.owner()?;
    if sys::is_setuid() || owner != rustix::process::geteuid().as_raw() {
        let owner = sys::user_name(owner);
        return Err(LifecycleError::Other(format!(
            "only its owner starts a queue manager; run strmqm as {owner}"
        )));
    }
    Ok(())
}

/// Past that limit a write fails, which would stop the queue manager under everyone else.
fn check_file_size_limit(home: &Home) -> Result<(), LifecycleError> {
    let Some(limit) = rustix::process::getrlimit(Resource::Fsize).current else { return Ok(()) };
    for file in std::fs::read_dir(home.log_folder())? {
        if file?.metadata()?.len() > limit {
            let cause = "this process's file size limit (ulimit -f) is below the size of a log file";
            return Err(LifecycleError::Other(format!("{cause}; run strmqm without that limit")));
        }
    }
    Ok(())
}

fn take_tenure(home: &Home) -> Result<Tenure, LifecycleError> {
    if !home.exists() {
        return Err(LifecycleError::Unknown);
    }
    home.take_tenure()?.ok_or(LifecycleError::Running)
}

fn recover(home: &Home, settings: &Settings) -> Result<(Engine, World), LifecycleError> {
    let mut recovery = Recovery::default();
    let disk = Arc::new(Directory(home.log_folder()));
    let (store, highest_key) = FileStore::open(disk, &mut |record, release| recovery.apply(record, release))?;
    recovery.reserve(highest_key);
    let bodies = Bodies::new(settings.cache_mib << 20, Spill::new(home.path().into()));
    let mut world = World::new(Box::new(store), bodies);
    let branch_timeout =
        Some(settings.branch_timeout_seconds as u64 * 1_000_000).filter(|timeout| *timeout > 0);
    let engine = recovery.finish(random()?, branch_timeout, &mut world).ok_or_else(|| {
        LifecycleError::Log("the log lacks a definition that it relies on; restore it from a backup".into())
    })?;
    Ok((engine, world))
}

fn random() -> io::Result<u64> {
    let mut bytes = [0; 8];
    rustix::io::retry_on_intr(|| rustix::rand::getrandom(&mut bytes, rustix::rand::GetRandomFlags::empty()))?;
    Ok(u64::from_ne_bytes(bytes))
}
