//! A running queue manager's whole state, and the steps that change it.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::peers::{End, Peer};
use super::watch::Watch;
use super::world::World;
use crate::engine::{ConnectionId, Engine, Host, Identity, Tick};
use crate::home::{Home, Phase, Tenure};
use crate::mqi::constants::*;
use crate::mqi::{Failure, refuse};
use crate::protocol::{Answer, Hello, Reply, Request, Status, Stop};
use crate::store::{Job, Urgency};

/// How long an ending queue manager lets its last replies reach their callers.
const CLOSING_GRACE: Tick = 5_000_000;

const SPARE_CONNECTIONS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Life {
    Running,
    Quiescing,
    Closing { outcome: Phase, give_up: Tick },
}

/// A job, and the right to the files for as long as it runs.
pub struct Task(Job, Arc<Tenure>);

impl Task {
    pub fn run(self) {
        let Self(job, _tenure) = self;
        (job.run)();
    }
}

pub struct Limits {
    pub max_connections: usize,
    pub hosted: bool,
}

pub struct Core {
    engine: Engine,
    pub world: World,
    /// Absent while a worker polls.
    pub watch: Option<Watch>,
    /// Set when the queue manager is to go: how it ended, or why it failed.
    pub end: Option<Result<Phase, String>>,
    pub tenure: Arc<Tenure>,
    urgent: Vec<Job>,
    chores: Sender<Task>,
    life: Life,
    limits: Limits,
    home: Home,
    started_unix_ms: u64,
}

impl Core {
    pub fn new(
        engine: Engine,
        world: World,
        home: Home,
        tenure: Tenure,
        limits: Limits,
        chores: Sender<Task>,
    ) -> Self {
        Self {
            engine,
            started_unix_ms: world.now.unix_ms,
            world,
            watch: Some(Watch::default()),
            end: None,
            tenure: Arc::new(tenure),
            urgent: Vec::new(),
            chores,
            life: Life::Running,
            limits,
            home,
        }
    }

    pub fn now(&self) -> Tick {
        self.world.now.tick
    }

    /// A few more are let in than may stay, so that an operator's command always gets through.
    pub fn check_room_for_peer(&self) -> Result<(), Failure> {
        self.check_below_limit(self.world.peers.count().saturating_sub(SPARE_CONNECTIONS))
    }

    fn check_below_limit(&self, connections: usize) -> Result<(), Failure> {
        let limit = self.limits.max_connections;
        if connections >= limit {
            refuse!(
                MQRC_MAX_CONNS_LIMIT_REACHED,
                "the queue manager has its limit of {limit} connections; raise MaxConnections in qm.ini, \
                 and the limit on open files"
            );
        }
        Ok(())
    }

    pub fn add_peer(&mut self, identity: Identity, end: End) -> ConnectionId {
        self.world.peers.add(Peer { identity, end })
    }

    pub fn lose_peer(&mut self, id: ConnectionId) {
        self.world.peers.remove(id);
        self.engine.handle_lost(id, &mut self.world);
    }

    /// Takes up whatever is in a link's slot. False if the peer is no more.
    pub fn serve(&mut self, id: ConnectionId) -> bool {
        match self.world.peers.receive(id, self.now()) {
            Ok(Some((request, data))) => self.dispatch(id, request, data),
            Ok(None) => return self.world.peers.get(id).is_some(),
            Err(violation) => {
                self.world
                    .notices
                    .push(format!("Connection {id} was ended and backed out because {violation}."));
                self.lose_peer(id);
                return false;
            }
        }
        true
    }

    pub fn dispatch(&mut self, id: ConnectionId, request: Request, data: Vec<u8>) {
        let reply = match request {
            Request::Connect(hello) => self.connect(id, &hello),
            Request::Status => Ok(Answer::Status(self.status())),
            Request::Stop(how) => self.stop(how),
            request => return self.engine.handle(id, request, data, &mut self.world),
        };
        self.world.reply(id, reply, None);
    }

    /// Takes in what finished jobs have done.
    pub fn collect(&mut self) {
        let now = self.now();
        let mut progress = match self.world.store.collect(now, &|record| self.engine.restate(record)) {
            Ok(progress) => progress,
            Err(error) => return self.end = Some(Err(error.to_string())),
        };
        self.world.bodies.spill.collect(now, &mut progress);
        self.world.notices.append(&mut progress.notices);
        for (serial, body) in progress.loaded {
            let failure = self.world.bodies.finish_load(serial, body.map_err(|error| error.to_string()));
            self.world.notices.extend(failure.map(|failure| format!("A message cannot be read: {failure}.")));
        }
        self.engine.handle_durable(progress.durable, &mut self.world);
        self.engine.handle_progress(&mut self.world);
        self.world.bodies.trim_loaded();
    }

    /// Does what is due and starts the jobs that are. Every step ends with this.
    pub fn advance(&mut self) {
        if self.end.is_some() {
            return;
        }
        let now = self.now();
        if self.engine.next_deadline().is_some_and(|deadline| deadline <= now) {
            self.engine.handle_time(&mut self.world);
        }
        if self.life != Life::Running {
            self.wind_down();
        }
        self.world.store.schedule(now, &mut self.urgent);
        self.world.bodies.spill.schedule(now, &mut self.urgent);
        for chore in self.urgent.extract_if(.., |job| job.urgency == Urgency::Background) {
            _ = self.chores.send(Task(chore, self.tenure.clone()));
        }
    }

    /// The thread that made a job necessary runs it, which saves waking another.
    pub fn take_urgent(&mut self) -> Option<Task> {
        self.urgent.pop().map(|job| Task(job, self.tenure.clone()))
    }

    /// Whether there is work that no thread has taken on. Polling counts even while every caller
    /// awaits a write: a core that goes idle is slow to hear that the write has ended.
    pub fn needs_worker(&mut self) -> bool {
        let unpolled = self.watch.as_mut().is_some_and(|watch| watch.adopt(&mut self.world.peers.newcomers));
        unpolled || !self.urgent.is_empty()
    }

    pub fn next_deadline(&self) -> Option<Tick> {
        let give_up = match self.life {
            Life::Closing { give_up, .. } => Some(give_up).filter(|at| *at > self.now()),
            Life::Running | Life::Quiescing => None,
        };
        [self.engine.next_deadline(), self.world.store.next_deadline(), give_up].into_iter().flatten().min()
    }

    fn connect(&mut self, id: ConnectionId, hello: &Hello) -> Reply {
        match (self.life, self.world.peers.get(id)) {
            (Life::Running | Life::Quiescing, Some(peer)) => {
                if !hello.controlling {
                    self.check_below_limit(self.engine.connections())?;
                }
                self.engine.connect(id, &peer.identity, hello).map(Answer::Connected)
            }
            _ => refuse!(MQRC_Q_MGR_STOPPING, "queue manager {} is ending", self.home.name()),
        }
    }

    fn status(&self) -> Status {
        let usage = self.world.store.usage();
        Status {
            pid: std::process::id(),
            hosted: self.limits.hosted,
            quiescing: self.life != Life::Running,
            started_unix_seconds: (self.started_unix_ms / 1000) as i64,
            connections: self.engine.connections().saturating_sub(1) as u32,
            log_disk_bytes: usage.disk_bytes,
            log_live_bytes: usage.live_bytes,
            log_syncs: usage.syncs,
        }
    }

    fn stop(&mut self, how: Stop) -> Reply {
        if self.life == Life::Running {
            // Noted before anyone is turned away, or their next connect would start it again.
            if let Err(error) = self.tenure.note(Phase::Quiescing) {
                refuse!(MQRC_RESOURCE_PROBLEM, "cannot note that the queue manager is ending: {error}");
            }
            self.life = Life::Quiescing;
            self.engine.quiesce(&mut self.world);
        }
        if how == Stop::Immediate && self.life == Life::Quiescing {
            self.begin_closing(Phase::EndedImmediately);
        }
        Ok(Answer::Done(None))
    }

    fn begin_closing(&mut self, outcome: Phase) {
        self.life = Life::Closing { outcome, give_up: self.now() + CLOSING_GRACE };
        self.engine.end_all(&mut self.world);
    }

    fn wind_down(&mut self) {
        if self.life == Life::Quiescing && !self.engine.is_in_use() {
            self.begin_closing(Phase::EndedNormally);
        }
        if let Life::Closing { outcome, give_up } = self.life
            && self.world.store.close()
            && (self.now() >= give_up || !self.world.peers.any_is_replying())
        {
            self.end = Some(Ok(outcome));
        }
    }
}
