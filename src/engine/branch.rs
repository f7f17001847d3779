//! XA branches: units of work that belong to a monitor rather than to a connection.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::agenda::Errand;
use super::session::Author;
use super::unit::UnitId;
use super::{ConnectionId, Engine, Finished, Host, Position, Record, Tick};
use crate::mqi::xa::*;
use crate::protocol::Heuristic;

/// How long a branch that was rolled back is remembered, so that its monitor can be told why.
const REMEMBERED: Tick = 24 * 3600 * 1_000_000;

/// What does not change about a branch. Stored in the log as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub xid: Xid,
    pub author: Author,
    pub began_unix_ms: u64,
}

/// Known by its unit's id. The unit itself exists only while the branch is working or prepared.
pub struct Branch {
    pub origin: Origin,
    pub state: BranchState,
    /// The one connection whose calls join it.
    pub active: Option<ConnectionId>,
    pub suspended: BTreeSet<ConnectionId>,
    /// Its monitor has asked for a rollback already, and so need not be told of one.
    pub given_up: bool,
    deadline: Option<Tick>,
}

#[derive(Clone, PartialEq)]
pub enum BranchState {
    Working,
    /// Its work is undone already, so that no message stays locked for a monitor that has gone.
    RollbackOnly(XaCode),
    Prepared,
    Heuristic(Heuristic),
}

impl Branch {
    pub fn is_associated(&self) -> bool {
        self.active.is_some() || !self.suspended.is_empty()
    }

    pub fn is_durable(&self) -> bool {
        matches!(self.state, BranchState::Prepared | BranchState::Heuristic(_))
    }

    pub fn record(&self, unit: UnitId) -> Record {
        let heuristic = if let BranchState::Heuristic(decided) = self.state { Some(decided) } else { None };
        Record::Branch { unit, origin: Box::new(self.origin.clone()), heuristic }
    }
}

pub struct Branches {
    by_unit: BTreeMap<UnitId, Branch>,
    by_xid: BTreeMap<Xid, UnitId>,
    deadlines: BTreeSet<(Tick, UnitId)>,
    /// How long an unprepared branch may go without an association. `None` for ever.
    timeout: Option<Tick>,
}

impl Branches {
    pub fn new(timeout: Option<Tick>) -> Self {
        Self { by_unit: BTreeMap::new(), by_xid: BTreeMap::new(), deadlines: BTreeSet::new(), timeout }
    }

    pub fn insert(&mut self, id: UnitId, origin: Origin, state: BranchState) {
        self.by_xid.insert(origin.xid.clone(), id);
        self.by_unit.insert(
            id,
            Branch {
                origin,
                state,
                active: None,
                suspended: BTreeSet::new(),
                given_up: false,
                deadline: None,
            },
        );
    }

    pub fn get(&self, id: UnitId) -> Option<&Branch> {
        self.by_unit.get(&id)
    }

    pub fn find(&self, xid: &Xid) -> XaResult<(UnitId, &Branch)> {
        match self.by_xid.get(xid) {
            Some(id) => Ok((*id, &self.by_unit[id])),
            None => answer!(XAER_NOTA, "the queue manager knows no such branch"),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (UnitId, &Branch)> {
        self.by_unit.iter().map(|(id, branch)| (*id, branch))
    }

    /// Changes a branch, and starts its clock afresh if that leaves it unattended.
    pub fn update(&mut self, id: UnitId, now: Tick, change: impl FnOnce(&mut Branch)) {
        let branch = self.by_unit.get_mut(&id).expect("it was found within this call");
        change(branch);
        let lifetime = match branch.state {
            _ if branch.is_associated() => None,
            BranchState::Working => self.timeout,
            BranchState::RollbackOnly(_) if branch.given_up => self.timeout.or(Some(REMEMBERED)),
            BranchState::RollbackOnly(_) => Some(REMEMBERED),
            BranchState::Prepared | BranchState::Heuristic(_) => None,
        };
        if let Some(old) = std::mem::replace(&mut branch.deadline, lifetime.map(|lifetime| now + lifetime)) {
            self.deadlines.remove(&(old, id));
        }
        self.deadlines.extend(branch.deadline.map(|deadline| (deadline, id)));
    }

    pub fn next_deadline(&self) -> Option<Tick> {
        self.deadlines.first().map(|(deadline, _)| *deadline)
    }

    fn remove(&mut self, id: UnitId) -> Branch {
        let branch = self.by_unit.remove(&id).expect("it was found within this call");
        self.by_xid.remove(&branch.origin.xid);
        branch.deadline.map(|deadline| self.deadlines.remove(&(deadline, id)));
        branch
    }
}

impl Engine {
    pub(super) fn branch(&self, id: UnitId) -> &Branch {
        self.branches.get(id).expect("it was found within this call")
    }

    /// Makes a branch rollback-only, if it was still working.
    pub(super) fn doom(&mut self, id: UnitId, why: XaCode, host: &mut impl Host) {
        if self.branch(id).state == BranchState::Working {
            self.back_out(id, host);
            // A get that waits in it, and a join that waits for it, wait in vain.
            self.agenda.extend(
                self.branch(id).active.map(Errand::RetryWaiter).into_iter().chain([Errand::RetryStalled]),
            );
            self.branches.update(id, host.now().tick, |branch| branch.state = BranchState::RollbackOnly(why));
        }
    }

    /// The connection will never finish its part in the branches that it is associated with.
    pub(super) fn abandon_branches(&mut self, connection: ConnectionId, host: &mut impl Host) {
        let involved =
            |branch: &Branch| branch.active == Some(connection) || branch.suspended.contains(&connection);
        let ids: Vec<_> =
            self.branches.iter().filter(|(_, branch)| involved(branch)).map(|(id, _)| id).collect();
        for id in ids {
            self.dissociate(id, connection, host);
            self.doom(
                id,
                XaCode::new(XA_RBCOMMFAIL, "a program went away while it worked in the branch"),
                host,
            );
        }
    }

    pub(super) fn dissociate(&mut self, id: UnitId, connection: ConnectionId, host: &mut impl Host) {
        self.branches.update(id, host.now().tick, |branch| {
            branch.active.take_if(|active| *active == connection);
            branch.suspended.remove(&connection);
        });
        if let Some(session) = self.sessions.get_mut(&connection) {
            session.branch.take_if(|branch| *branch == id);
        }
        self.agenda.extend((!self.stalled.is_empty()).then_some(Errand::RetryStalled));
    }

    pub(super) fn expire_branches(&mut self, host: &mut impl Host) {
        while let Some(&(_, id)) = self.branches.deadlines.first().filter(|(due, _)| *due <= host.now().tick)
        {
            if self.branch(id).state == BranchState::Working {
                let Origin { xid, author, .. } = &self.branch(id).origin;
                let (program, setting) = (&author.program, "XABranchTimeoutSeconds in qm.ini");
                host.notice(format!(
                    "XA branch {xid} of {program} was abandoned, and is rolled back; see {setting}."
                ));
                self.doom(
                    id,
                    XaCode::new(XA_RBTIMEOUT, format_args!("it was idle longer than {setting}")),
                    host,
                );
            } else {
                self.branches.remove(id);
            }
        }
    }

    /// Logs a state that must survive a crash.
    pub(super) fn harden(&mut self, id: UnitId, state: BranchState, host: &mut impl Host) -> Position {
        let unit = self.unit_mut(id);
        (unit.logged, unit.prepared) = (true, true);
        self.branches.update(id, host.now().tick, |branch| branch.state = state);
        host.append(&self.branch(id).record(id), None)
    }

    pub(super) fn commit_branch(&mut self, id: UnitId, host: &mut impl Host) -> Finished {
        let finished = self.commit(id, host);
        self.drop_branch(id, host);
        finished
    }

    pub(super) fn roll_back_branch(&mut self, id: UnitId, host: &mut impl Host) -> Finished {
        let undone = matches!(self.branch(id).state, BranchState::RollbackOnly(_));
        let finished = if undone { Finished::done() } else { self.back_out(id, host) };
        self.drop_branch(id, host);
        finished
    }

    pub(super) fn forget_branch(&mut self, id: UnitId, host: &mut impl Host) -> Finished {
        let position = host.append(&Record::Forgotten { unit: id }, None);
        self.drop_branch(id, host);
        Finished::done().after(position)
    }

    /// The record that ends the branch, if it needs one, has been appended.
    fn drop_branch(&mut self, id: UnitId, host: &mut impl Host) {
        if self.branches.remove(id).is_durable() {
            host.release(id);
        }
    }
}
