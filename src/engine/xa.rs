//! The XA state table.

use super::branch::{Branch, BranchState, Origin};
use super::unit::UnitId;
use super::{Attempt, ConnectionId, Engine, Finished, Host, Need, Unfinished, secure_room};
use crate::mqi::Failure;
use crate::mqi::xa::*;
use crate::protocol::{Answer, Ending, Heuristic, Starting, XaCall};

/// Why a call does not end in `XA_OK`.
enum Otherwise {
    Code(XaCode),
    Unfinished(Unfinished),
}

impl From<XaCode> for Otherwise {
    fn from(code: XaCode) -> Self {
        Self::Code(code)
    }
}

impl From<Unfinished> for Otherwise {
    fn from(unfinished: Unfinished) -> Self {
        Self::Unfinished(unfinished)
    }
}

impl From<Failure> for Otherwise {
    fn from(failure: Failure) -> Self {
        Self::Unfinished(failure.into())
    }
}

type Step = Result<Finished, Otherwise>;

impl Engine {
    pub(super) fn xa(&mut self, from: ConnectionId, call: &XaCall, host: &mut impl Host) -> Attempt {
        self.session(from)?;
        let step = match call {
            XaCall::Open => self.xa_open(from),
            XaCall::Close => self.xa_close(from, host),
            XaCall::Start { xid, manner, wait } => self.xa_start(from, xid, *manner, *wait, host),
            XaCall::End { xid, manner } => self.xa_end(from, xid, *manner, host),
            XaCall::Prepare(xid) => self.xa_prepare(xid, host),
            XaCall::Commit { xid, one_phase } => self.xa_commit(xid, *one_phase, host),
            XaCall::Rollback(xid) => self.xa_rollback(xid, host),
            XaCall::Forget(xid) => self.xa_forget(xid, host),
            XaCall::Recover => {
                let in_doubt = self.branches.iter().filter(|(_, branch)| branch.is_durable());
                Ok(self.when_settled(Answer::Xids(in_doubt.map(|(_, it)| it.origin.xid.clone()).collect())))
            }
        };
        match step {
            Ok(finished) => Ok(finished),
            // That depends on nothing in the log, and should not cost a wait.
            Err(Otherwise::Code(code)) if code.code == XA_RDONLY => Ok(Answer::Xa(code).into()),
            Err(Otherwise::Code(code)) => Ok(self.when_settled(Answer::Xa(code))),
            Err(Otherwise::Unfinished(unfinished)) => Err(unfinished),
        }
    }

    /// A monitor that hears "no such branch" forgets it. It must not hear that while the commit
    /// that ended the branch, asked for by another thread, could still be lost.
    pub(super) fn when_settled(&self, answer: Answer) -> Finished {
        Finished::from(answer).after(self.awaiting_sync.back().map(|(position, ..)| *position))
    }

    /// Whether a quiescing queue manager has anyone to wait for. A monitor never leaves of its own
    /// accord, so it counts only while it has something open or a branch to finish.
    pub fn is_in_use(&self) -> bool {
        let unfinished =
            |(_, branch): (_, &Branch)| matches!(branch.state, BranchState::Working | BranchState::Prepared);
        self.sessions
            .values()
            .any(|session| !session.monitored || !session.handles.is_empty() || session.unit.is_some())
            || (!self.sessions.is_empty() && self.branches.iter().any(unfinished))
    }

    fn xa_open(&mut self, from: ConnectionId) -> Step {
        self.session_mut(from)?.monitored = true;
        Ok(Finished::done())
    }

    fn xa_close(&mut self, from: ConnectionId, host: &mut impl Host) -> Step {
        let session = self.session_mut(from)?;
        if session.branch.is_some() {
            answer!(XAER_PROTO, "this thread is still associated with a branch; call xa_end first");
        }
        session.monitored = false;
        self.abandon_branches(from, host);
        Ok(Finished::done())
    }

    fn xa_start(
        &mut self,
        from: ConnectionId,
        xid: &Xid,
        manner: Starting,
        wait: bool,
        host: &mut impl Host,
    ) -> Step {
        let session = self.session(from)?;
        if session.branch.is_some() || !session.monitored {
            answer!(XAER_PROTO, "this thread is associated with a branch already; call xa_end first");
        }
        if session.unit.is_some() {
            answer!(XAER_OUTSIDE, "this thread has a unit of work of its own; call MQCMIT or MQBACK first");
        }
        let id = match manner {
            Starting::New if !xid.is_valid() => answer!(XAER_INVAL, "the XID is null or has a bad length"),
            Starting::New if self.branches.find(xid).is_ok() => answer!(XAER_DUPID, "that branch exists"),
            Starting::New => {
                self.check_not_quiescing(true)?;
                let began_unix_ms = host.now().unix_ms;
                let origin = Origin { xid: xid.clone(), author: session.author.clone(), began_unix_ms };
                let id = self.new_unit(began_unix_ms);
                self.branches.insert(id, origin, BranchState::Working);
                id
            }
            Starting::Join | Starting::Resume => self.reenter(from, xid, manner, wait, host)?,
        };
        self.branches.update(id, host.now().tick, |branch| {
            branch.suspended.remove(&from);
            branch.active = Some(from);
        });
        self.session_mut(from)?.branch = Some(id);
        Ok(Finished::done())
    }

    fn reenter(
        &mut self,
        from: ConnectionId,
        xid: &Xid,
        manner: Starting,
        wait: bool,
        host: &mut impl Host,
    ) -> Result<UnitId, Otherwise> {
        let (id, branch) = self.branches.find(xid)?;
        match (manner, branch.suspended.contains(&from)) {
            (Starting::Resume, false) => answer!(XAER_PROTO, "this thread has not suspended that branch"),
            (Starting::Join, true) => {
                answer!(XAER_PROTO, "this thread has suspended that branch; use TMRESUME")
            }
            _ => {}
        }
        match branch.state.clone() {
            BranchState::Working if branch.active.is_none() => Ok(id),
            BranchState::Working if wait => Err(Unfinished::Stalled.into()),
            BranchState::Working => answer!(XA_RETRY, "another thread is working in that branch"),
            BranchState::RollbackOnly(why) => {
                self.dissociate(id, from, host);
                Err(why.into())
            }
            BranchState::Prepared | BranchState::Heuristic(_) => {
                answer!(XAER_PROTO, "that branch is prepared")
            }
        }
    }

    fn xa_end(&mut self, from: ConnectionId, xid: &Xid, manner: Ending, host: &mut impl Host) -> Step {
        let (id, branch) = self.branches.find(xid)?;
        if branch.active != Some(from) && (manner == Ending::Suspend || !branch.suspended.contains(&from)) {
            answer!(XAER_PROTO, "this thread is not associated with that branch");
        }
        self.dissociate(id, from, host);
        if let BranchState::RollbackOnly(why) = &self.branch(id).state {
            return Err(why.clone().into());
        }
        match manner {
            Ending::Success => {}
            Ending::Suspend => self.branches.update(id, host.now().tick, |it| _ = it.suspended.insert(from)),
            Ending::Fail => {
                self.doom(id, XaCode::new(XA_RBROLLBACK, "the branch was ended with TMFAIL"), host)
            }
        }
        Ok(Finished::done())
    }

    fn xa_prepare(&mut self, xid: &Xid, host: &mut impl Host) -> Step {
        let id = self.ready_to_vote(xid, host)?;
        if self.units[&id].operations == 0 {
            self.roll_back_branch(id, host);
            answer!(XA_RDONLY, "the branch put and got nothing");
        }
        secure_room(Need::Reserved, host)?;
        Ok(Finished::done().after(self.harden(id, BranchState::Prepared, host)))
    }

    fn xa_commit(&mut self, xid: &Xid, one_phase: bool, host: &mut impl Host) -> Step {
        let (id, branch) = self.undecided(xid)?;
        if one_phase {
            self.ready_to_vote(xid, host)?;
        } else if branch.state != BranchState::Prepared {
            answer!(XAER_PROTO, "that branch is not prepared; call xa_prepare first, or pass TMONEPHASE");
        }
        self.secure_room_to_end(id, host)?;
        Ok(self.commit_branch(id, host))
    }

    fn xa_rollback(&mut self, xid: &Xid, host: &mut impl Host) -> Step {
        let (id, branch) = self.undecided(xid)?;
        if branch.active.is_some() {
            // A monitor does this when a transaction times out, and may never ask again.
            self.doom(id, XaCode::new(XA_RBROLLBACK, "the monitor has asked for a rollback"), host);
            self.branches.update(id, host.now().tick, |branch| branch.given_up = true);
            answer!(XAER_PROTO, "a thread is still working in that branch, which is now rollback-only");
        }
        self.secure_room_to_end(id, host)?;
        Ok(self.roll_back_branch(id, host))
    }

    fn xa_forget(&mut self, xid: &Xid, host: &mut impl Host) -> Step {
        let (id, branch) = self.branches.find(xid)?;
        if !matches!(branch.state, BranchState::Heuristic(_)) {
            answer!(XAER_PROTO, "that branch was not completed heuristically");
        }
        secure_room(Need::Reserved, host)?;
        Ok(self.forget_branch(id, host))
    }

    /// A branch whose work is finished and can be committed. One that cannot is gone afterwards.
    fn ready_to_vote(&mut self, xid: &Xid, host: &mut impl Host) -> XaResult<UnitId> {
        let (id, branch) = self.branches.find(xid)?;
        match branch.state.clone() {
            BranchState::Working if !branch.is_associated() => Ok(id),
            BranchState::RollbackOnly(why) if branch.active.is_none() => {
                self.roll_back_branch(id, host);
                Err(why)
            }
            _ if branch.is_durable() => answer!(XAER_PROTO, "that branch is prepared already"),
            _ => answer!(XAER_PROTO, "a thread is still associated with that branch"),
        }
    }

    /// A branch that no operator has decided.
    fn undecided(&self, xid: &Xid) -> XaResult<(UnitId, &Branch)> {
        let (id, branch) = self.branches.find(xid)?;
        match branch.state {
            BranchState::Heuristic(Heuristic::Committed) => answer!(XA_HEURCOM, "rsvmqtrn has committed it"),
            BranchState::Heuristic(Heuristic::RolledBack) => answer!(XA_HEURRB, "rsvmqtrn has backed it out"),
            _ => Ok((id, branch)),
        }
    }
}
