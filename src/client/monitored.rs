//! A connection whose work a transaction monitor commits, from `xa_open` to `xa_close`.
//!
//! It outlives an outage of the queue manager: a call that the outage interrupts or prevents gets
//! `XAER_RMFAIL`, and a later one connects again.

use std::collections::BTreeMap;

use super::Connection;
use crate::mqi::constants::*;
use crate::mqi::xa::*;
use crate::mqi::{Failure, refuse};
use crate::protocol::{Answer, Reply, Request, Starting, XaCall};

/// Asks the monitor which branch this thread is working in: `ax_reg`. `None` if it is in none.
pub type Registrar = Box<dyn Fn() -> Result<Option<(Xid, Starting)>, Failure> + Send>;

#[derive(Default)]
pub(super) struct Monitor {
    /// Those opened with the dynamic switch, which hears of a branch only by asking, have a registrar.
    rmids: BTreeMap<i32, Option<Registrar>>,
    association: Association,
    scan: Option<std::vec::IntoIter<Xid>>,
}

/// The branch that the monitor has this thread working in.
#[derive(Default)]
enum Association {
    #[default]
    None,
    Live(Xid),
    /// The queue manager does not have it. Further work must fail, or half of it could be committed.
    Lost(Xid),
}

impl Connection {
    pub fn is_monitored(&self) -> bool {
        self.monitor.is_some()
    }

    pub fn is_open_for(&self, rmid: i32) -> bool {
        self.monitor.as_ref().is_some_and(|monitor| monitor.rmids.contains_key(&rmid))
    }

    pub fn xa_open(&mut self, rmid: i32, registrar: Option<Registrar>) -> Result<(), Failure> {
        self.ask_afresh(XaCall::Open)?;
        self.monitor.get_or_insert_default().rmids.insert(rmid, registrar);
        Ok(())
    }

    pub fn xa_close(&mut self, rmid: i32) -> XaResult {
        if self.monitor().rmids.len() > 1 {
            self.monitor().rmids.remove(&rmid);
            return Ok(());
        }
        // A connection that is broken is as closed as can be.
        if let Ok(Answer::Xa(refusal)) = self.ask(Request::Xa(XaCall::Close)) {
            return Err(refusal);
        }
        self.monitor = None;
        Ok(())
    }

    /// Any call that concerns one branch.
    pub fn xa(&mut self, call: XaCall) -> XaResult {
        if let XaCall::Start { xid, .. } = &call {
            verdict(self.ask_afresh(call.clone()))?;
            self.monitor().association = Association::Live(xid.clone());
            return Ok(());
        }
        // Each idle thread of a monitor would otherwise fail one transaction after a restart.
        self.notice_hang_up();
        // Never sent twice: "no such branch" would then hide what the first try did.
        let answer = verdict(self.mend().and_then(|()| self.ask(Request::Xa(call.clone())))).map(drop);
        self.monitor().association.follow(&call, answer)
    }

    /// The next `count` branches of a scan, which shows them as they were when it began.
    pub fn xa_recover(&mut self, begin: bool, end: bool, count: usize) -> XaResult<Vec<Xid>> {
        if begin {
            let Answer::Xids(xids) = verdict(self.ask_afresh(XaCall::Recover))? else {
                answer!(XAER_RMFAIL, "the queue manager answered another question");
            };
            self.monitor().scan = Some(xids.into_iter());
        }
        let Some(scan) = &mut self.monitor().scan else {
            answer!(XAER_INVAL, "no scan is open; pass TMSTARTRSCAN");
        };
        let batch = scan.take(count).collect();
        self.monitor().scan.take_if(|_| end);
        Ok(batch)
    }

    /// For a program on the monitor's own handle, which has no MQCONN to make after a restart.
    pub fn refresh(&mut self) -> Result<(), Failure> {
        if matches!(self.monitor().association, Association::None) {
            self.notice_hang_up();
        }
        self.mend()
    }

    /// Connects again, if the connection is known to be broken.
    pub fn mend(&mut self) -> Result<(), Failure> {
        if !self.is_broken() {
            return Ok(());
        }
        self.reconnect()?;
        if let Some(monitor) = &mut self.monitor {
            if let Association::Live(xid) = &monitor.association {
                monitor.association = Association::Lost(xid.clone());
            }
            self.ask(Request::Xa(XaCall::Open))?;
        }
        Ok(())
    }

    /// Comes before each put or get under syncpoint.
    pub(super) fn enlist(&mut self) -> Result<(), Failure> {
        let Some(monitor) = &mut self.monitor else { return Ok(()) };
        let lost = match &monitor.association {
            Association::None => None,
            Association::Live(_) => return Ok(()),
            Association::Lost(xid) => Some(xid),
        };
        // Asked even after a loss, for a monitor that has met an outage may move on without xa_end.
        let registration = monitor.rmids.values().flatten().next().map_or(Ok(None), |register| register())?;
        let Some((xid, manner)) = registration.filter(|(xid, _)| Some(xid) != lost) else {
            if lost.is_some() {
                refuse!(MQRC_BACKED_OUT, "the transaction's work here was backed out");
            }
            return Ok(());
        };
        // The monitor now counts us in, and will call xa_end whatever comes of this.
        monitor.association = Association::Lost(xid.clone());
        // A branch that the monitor calls new is never joined: after a crash, the part of the work that
        // made it again would be committed alone.
        match self.ask(Request::Xa(XaCall::Start { xid: xid.clone(), manner, wait: true }))? {
            Answer::Xa(XaCode { code: XAER_NOTA | XA_RBBASE..=XA_RBEND, cause }) => {
                refuse!(MQRC_BACKED_OUT, "the transaction's work here was backed out: {cause}")
            }
            Answer::Xa(XaCode { cause, .. }) => refuse!(MQRC_UOW_ENLISTMENT_ERROR, "{cause}"),
            _ => self.monitor().association = Association::Live(xid),
        }
        Ok(())
    }

    /// For calls that can be repeated harmlessly, so that a restart between transactions goes unnoticed.
    fn ask_afresh(&mut self, call: XaCall) -> Reply {
        match self.ask(Request::Xa(call.clone())) {
            Err(_) if self.is_broken() => self.mend().and_then(|()| self.ask(Request::Xa(call))),
            reply => reply,
        }
    }

    fn monitor(&mut self) -> &mut Monitor {
        self.monitor.as_mut().expect("XA calls are made only on a connection that is open for them")
    }
}

impl Association {
    /// Takes note of a call's answer, and returns the one for the monitor. A thread may end, prepare
    /// or decide other branches while it works in this one.
    fn follow(&mut self, call: &XaCall, answer: XaResult) -> XaResult {
        let (Self::Live(own) | Self::Lost(own)) = &*self else { return answer };
        let (is_lost, is_end) = (matches!(self, Self::Lost(_)), matches!(call, XaCall::End { .. }));
        let code = answer.as_ref().err().map(|otherwise| otherwise.code);
        if call.xid() == Some(own) && code != Some(XAER_RMFAIL) && (is_end || is_lost) {
            *self = Self::None;
            if is_end && matches!(code, Some(XAER_NOTA | XAER_PROTO)) {
                answer!(XA_RBCOMMFAIL, "this thread's work in the branch was backed out");
            }
        }
        answer
    }
}

/// Whatever kept the queue manager from answering is an outage, never a verdict on the branch.
fn verdict(reply: Reply) -> XaResult<Answer> {
    match reply {
        Ok(Answer::Xa(code)) => Err(code),
        Ok(answer) => Ok(answer),
        Err(failure) => Err(XaCode::new(XAER_RMFAIL, failure)),
    }
}
