//! The queue manager as a state machine. Every rule of the MQI lives here, once.
//!
//! The engine has no I/O, clock or thread. It is told the time, and acts through a [`Host`].
#![forbid(unsafe_code)]

mod agenda;
mod assembly;
mod branch;
mod browse;
mod commands;
mod context;
mod descriptor;
mod dynamic;
mod enqueue;
mod expiry;
mod get;
mod get_options;
mod groups;
mod handle;
mod host;
mod inquire;
mod lane;
mod message;
mod objects;
mod open;
mod poison;
mod put;
mod queue;
mod record;
mod recovery;
mod reports;
mod route;
mod search;
mod segmenting;
mod sequence;
mod session;
mod status;
mod transactions;
mod triggers;
mod unit;
mod waiting;
mod xa;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

pub use commands::first_records;
pub use host::*;
pub use message::{Body, Message, Place, Serial};
pub use record::Record;
pub use recovery::Recovery;
pub use session::Identity;

use crate::mqi::attributes::{Attributes, ObjectKind};
use crate::mqi::constants::*;
use crate::mqi::{Failure, Name, refuse};
use crate::protocol::{Answer, Hobj, Reply, Request};
use agenda::Errand;
use branch::Branches;
use context::Stamper;
use expiry::Sweeper;
use objects::Object;
use poison::Move;
use queue::{Queue, QueueId};
use session::Session;
use unit::{Unit, UnitId};

pub struct Engine {
    manager: Manager,
    queues: BTreeMap<QueueId, Queue>,
    objects: BTreeMap<Serial, Object>,
    names: BTreeMap<(ObjectKind, Name), Serial>,
    /// The queues whose triggers are armed, by initiation queue.
    triggered: BTreeSet<(Name, QueueId)>,
    sessions: BTreeMap<ConnectionId, Session>,
    units: BTreeMap<UnitId, Unit>,
    branches: Branches,
    /// In log order.
    awaiting_sync: VecDeque<(Position, Deferred)>,
    /// Calls that need room, a body, or their turn in a branch.
    stalled: Vec<(ConnectionId, Call)>,
    transfers: BTreeMap<ConnectionId, Transfer>,
    moves: VecDeque<Move>,
    /// When each timed MQGET gives up.
    deadlines: BTreeSet<(Tick, ConnectionId)>,
    lapsing_marks: BTreeSet<(Tick, QueueId, Place)>,
    agenda: VecDeque<Errand>,
    sweeper: Sweeper,
    stamper: Stamper,
    last_serial: Serial,
    last_hobj: Hobj,
    sending_trigger: bool,
    quiescing: bool,
}

/// The queue manager's attributes, with those that calls consult unpacked.
struct Manager {
    attributes: Attributes,
    name: Name,
    ccsid: i32,
    max_length: u32,
    max_handles: usize,
    max_uncommitted: usize,
}

impl Manager {
    fn new(attributes: Attributes) -> Self {
        Self {
            name: Name::from_field(attributes.text(MQCA_Q_MGR_NAME).as_bytes()),
            ccsid: attributes.integer(MQIA_CODED_CHAR_SET_ID),
            max_length: attributes.integer(MQIA_MAX_MSG_LENGTH) as u32,
            max_handles: attributes.integer(MQIA_MAX_HANDLES) as usize,
            max_uncommitted: attributes.integer(MQIA_MAX_UNCOMMITTED_MSGS) as usize,
            attributes,
        }
    }
}

/// A request, kept whole so that it can be tried again.
struct Call {
    request: Request,
    data: Vec<u8>,
    received: Tick,
}

/// A call that has done its work.
struct Finished {
    answer: Answer,
    data: Option<Excerpt>,
    /// The answer is true only once the log is durable this far.
    after: Option<Position>,
}

impl Finished {
    fn after(self, position: impl Into<Option<Position>>) -> Self {
        Self { after: position.into(), ..self }
    }

    fn done() -> Self {
        Answer::Done(None).into()
    }
}

impl From<Answer> for Finished {
    fn from(answer: Answer) -> Self {
        Self { answer, data: None, after: None }
    }
}

/// What waits for the log.
enum Deferred {
    /// A committed unit's messages.
    Publish(UnitId),
    Reply(ConnectionId, Box<Reply>, Option<Excerpt>),
}

/// A call that takes several requests, because its message crosses a segment at a time.
enum Transfer {
    Segmenting(Box<segmenting::Segmenting>),
    Assembly(Box<assembly::Assembly>),
}

/// Why a call did not finish. It has changed nothing that a second try would repeat.
enum Unfinished {
    Refused(Failure),
    Stalled,
    Waiting(waiting::Wait),
}

impl From<Failure> for Unfinished {
    fn from(failure: Failure) -> Self {
        Self::Refused(failure)
    }
}

type Attempt<T = Finished> = Result<T, Unfinished>;

impl Engine {
    /// Starts a call. Its one reply goes to the host, now or later; until then the connection asks nothing.
    pub fn handle(&mut self, from: ConnectionId, request: Request, data: Vec<u8>, host: &mut impl Host) {
        self.run(from, Call { request, data, received: host.now().tick }, host);
        self.follow_up(host);
    }

    /// The log is durable up to `durable`: finishes the calls that waited for it.
    pub fn handle_durable(&mut self, durable: Position, host: &mut impl Host) {
        while let Some((_, deferred)) = self.awaiting_sync.pop_front_if(|(at, _)| *at <= durable) {
            match deferred {
                Deferred::Publish(unit) => self.publish(unit, host),
                Deferred::Reply(to, reply, data) => host.reply(to, *reply, data),
            }
        }
        self.follow_up(host);
    }

    /// The host has made room or loaded bodies: tries the stalled calls again.
    pub fn handle_progress(&mut self, host: &mut impl Host) {
        self.agenda.push_back(Errand::RetryStalled);
        self.follow_up(host);
    }

    /// When [`Self::handle_time`] next has something to do.
    pub fn next_deadline(&self) -> Option<Tick> {
        let wait = self.deadlines.first().map(|(deadline, _)| *deadline);
        let mark = self.lapsing_marks.first().map(|(lapses, ..)| *lapses);
        [wait, mark, self.branches.next_deadline(), self.sweeper.due].into_iter().flatten().min()
    }

    pub fn handle_time(&mut self, host: &mut impl Host) {
        self.sweep(host);
        self.expire_branches(host);
        self.lapse_marks(host.now().tick);
        self.follow_up(host);
        let due = self.deadlines.range(..=(host.now().tick, ConnectionId::MAX));
        self.retry_waiters(due.map(|(_, id)| *id).collect(), host);
        self.follow_up(host);
    }

    /// Refuses new connections, and calls that asked to fail if quiescing.
    pub fn quiesce(&mut self, host: &mut impl Host) {
        self.quiescing = true;
        let everyone = self.sessions.keys().copied().collect();
        self.retry_waiters(everyone, host);
        self.follow_up(host);
    }

    /// Connections that have connected and not yet disconnected.
    pub fn connections(&self) -> usize {
        self.sessions.len()
    }

    fn run(&mut self, from: ConnectionId, mut call: Call, host: &mut impl Host) {
        let deferred_before = self.awaiting_sync.len();
        let (reply, data, after) = match self.attempt(from, &mut call, host) {
            Ok(Finished { answer, data, after }) => (Ok(answer), data, after),
            Err(Unfinished::Refused(failure)) => (Err(failure), None, None),
            Err(Unfinished::Stalled) => return self.stalled.push((from, call)),
            Err(Unfinished::Waiting(wait)) => return self.park(from, call, wait),
        };
        // Whatever the call has committed, reports included, is there to be seen when it returns.
        let committed =
            self.awaiting_sync.range(deferred_before..).next_back().map(|(position, _)| *position);
        match after.max(committed) {
            Some(position) => self.defer(position, Deferred::Reply(from, Box::new(reply), data), host),
            None => host.reply(from, reply, data),
        }
    }

    fn defer(&mut self, until: Position, deferred: Deferred, host: &mut impl Host) {
        host.sync(until);
        self.awaiting_sync.push_back((until, deferred));
    }

    fn attempt(&mut self, from: ConnectionId, call: &mut Call, host: &mut impl Host) -> Attempt {
        if !matches!(call.request, Request::Continue) {
            self.abandon_transfer(from, host);
        }
        match &call.request {
            Request::Put(put) => self.put(from, put, &mut call.data, host),
            Request::Get { hobj, options } => self.get(from, *hobj, options, call.received, host),
            Request::Continue => match self.transfers.remove(&from) {
                Some(Transfer::Segmenting(put)) => self.continue_segmenting(from, put, &mut call.data, host),
                Some(Transfer::Assembly(get)) => self.continue_assembly(from, get, host),
                None => refuse!(MQRC_CONNECTION_BROKEN, "the queue manager has given up this call"),
            },
            Request::Commit => self.commit_local(from, host),
            Request::BackOut => self.back_out_local(from, host),
            Request::Begin => self.begin(from, host),
            Request::Xa(call) => self.xa(from, call, host),
            Request::Transactions => Ok(self.transactions(host.now().unix_ms)),
            Request::Resolve { number, resolution } => self.resolve_branch(*number, *resolution, host),
            Request::Open { object, options } => self.open(from, object, *options, host),
            Request::Close { hobj, options } => self.close(from, *hobj, *options, host),
            Request::Inquire(inquiry) => self.inquire(from, inquiry),
            Request::Set { hobj, selectors, values } => self.set(from, *hobj, selectors, values, host),
            Request::Command(command) => self.command(from, command, host),
            Request::Queues(pattern) => self.queue_statuses(from, *pattern),
            Request::Connections => self.connection_statuses(from),
            Request::StopConnection(which) => self.stop_connection(from, *which, host),
            Request::Disconnect => self.disconnect(from, host),
            Request::Connect(_) | Request::Status | Request::Stop(_) => {
                refuse!(MQRC_UNEXPECTED_ERROR, "that request is for the server, not the engine")
            }
        }
    }

    fn abandon_transfer(&mut self, from: ConnectionId, host: &mut impl Host) {
        match self.transfers.remove(&from) {
            Some(Transfer::Segmenting(put)) => self.abandon_segmenting(&put, host),
            Some(Transfer::Assembly(get)) => self.abandon_assembly(from, &get),
            None => {}
        }
    }

    fn next_serial(&mut self) -> Serial {
        self.last_serial += 1;
        self.last_serial
    }

    fn check_not_quiescing(&self, fail_if_quiescing: bool) -> Result<(), Failure> {
        if self.quiescing && fail_if_quiescing {
            refuse!(MQRC_Q_MGR_QUIESCING, "queue manager {} is ending; disconnect", self.manager.name);
        }
        Ok(())
    }

    fn queue(&self, id: QueueId) -> &Queue {
        self.queues.get(&id).expect("a queue outlives its handles and its uncommitted messages")
    }

    fn queue_mut(&mut self, id: QueueId) -> &mut Queue {
        self.queues.get_mut(&id).expect("a queue outlives its handles and its uncommitted messages")
    }
}

fn secure_room(need: Need, host: &mut impl Host) -> Attempt<()> {
    match host.room(need) {
        Room::Ready => Ok(()),
        Room::Later => Err(Unfinished::Stalled),
        Room::Full => refuse!(
            MQRC_RESOURCE_PROBLEM,
            "the queue manager's disk is full; get some messages or free some space, then try again"
        ),
    }
}
