//! Units of work as an operator sees and settles them: `dspmqtrn` and `rsvmqtrn`.

use std::collections::BTreeMap;

use super::branch::BranchState;
use super::session::Author;
use super::unit::UnitId;
use super::{Attempt, Engine, Finished, Host, Need, secure_room};
use crate::mqi::constants::*;
use crate::mqi::refuse;
use crate::mqi::xa::{XA_RBOTHER, XaCode};
use crate::protocol::{Answer, Heuristic, Holding, Resolution, Transaction, TransactionState};

impl Engine {
    pub(super) fn transactions(&self, unix_ms: u64) -> Finished {
        let describe = |id, xid, state, author: &Author, began_unix_ms| Transaction {
            number: id,
            xid,
            state,
            age_ms: unix_ms.saturating_sub(began_unix_ms),
            program: author.program.clone(),
            user: author.user.clone(),
            holdings: self.holdings(id),
        };
        let branches = self.branches.iter().map(|(id, branch)| {
            let state = match branch.state {
                BranchState::Working if branch.active.is_some() => TransactionState::Active,
                BranchState::Working => TransactionState::Idle,
                BranchState::RollbackOnly(_) => TransactionState::RollbackOnly,
                BranchState::Prepared => TransactionState::Prepared,
                BranchState::Heuristic(decided) => TransactionState::Heuristic(decided),
            };
            describe(
                id,
                Some(branch.origin.xid.clone()),
                state,
                &branch.origin.author,
                branch.origin.began_unix_ms,
            )
        });
        let local = self.sessions.values().filter_map(|session| {
            let id = session.unit?;
            Some(describe(id, None, TransactionState::Active, &session.author, self.units[&id].began_unix_ms))
        });
        self.when_settled(Answer::Transactions(branches.chain(local).collect()))
    }

    pub(super) fn resolve_branch(
        &mut self,
        id: UnitId,
        resolution: Resolution,
        host: &mut impl Host,
    ) -> Attempt {
        let Some(branch) = self.branches.get(id) else {
            refuse!(MQRC_UNKNOWN_OBJECT_NAME, "no XA branch has number 0,{id}; see dspmqtrn -a");
        };
        secure_room(Need::Reserved, host)?;
        let xid = branch.origin.xid.clone();
        let (finished, deed) = match (&branch.state, resolution) {
            (BranchState::Prepared, Resolution::Decide(decided)) => {
                self.harden(id, BranchState::Heuristic(decided), host);
                let deed = if decided == Heuristic::Committed { "committed" } else { "backed out" };
                (self.carry_out(id, decided, host), deed)
            }
            (BranchState::Heuristic(_), Resolution::Forget) => (self.forget_branch(id, host), "forgotten"),
            // Before its vote a branch may be rolled back with no risk of a mixed outcome.
            (BranchState::Working, Resolution::Decide(Heuristic::RolledBack)) if branch.active.is_none() => {
                self.doom(id, XaCode::new(XA_RBOTHER, "rsvmqtrn has backed it out"), host);
                (Finished::done(), "backed out")
            }
            (_, Resolution::Forget) => {
                refuse!(MQRC_UOW_IN_PROGRESS, "0,{id} was not completed heuristically")
            }
            (_, Resolution::Decide(_)) => {
                refuse!(MQRC_UOW_IN_PROGRESS, "0,{id} is not in doubt; see dspmqtrn -a")
            }
        };
        host.notice(format!("XA branch {xid} was {deed} with rsvmqtrn."));
        Ok(finished)
    }

    pub(super) fn carry_out(&mut self, id: UnitId, decided: Heuristic, host: &mut impl Host) -> Finished {
        match decided {
            Heuristic::Committed => self.commit(id, host),
            Heuristic::RolledBack => self.back_out(id, host),
        }
    }

    fn holdings(&self, id: UnitId) -> Vec<Holding> {
        let mut counts = BTreeMap::<_, (u32, u32)>::new();
        for unit in self.units.get(&id).iter() {
            unit.puts
                .iter()
                .for_each(|(queue, lane)| counts.entry(*queue).or_default().0 += lane.count() as u32);
            unit.gets.keys().for_each(|(queue, _)| counts.entry(*queue).or_default().1 += 1);
        }
        counts
            .into_iter()
            .map(|(id, (puts, gets))| Holding { queue: self.queue(id).name(), puts, gets })
            .collect()
    }
}
