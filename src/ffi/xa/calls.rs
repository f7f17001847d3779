//! XA's entry points, once their arguments have left C.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ffi::c_int;
use std::mem::ManuallyDrop;

use super::open_string::OpenString;
use crate::client::{Connection, Registrar};
use crate::ffi::trace::Trace;
use crate::ffi::{connecting, handles};
use crate::mqi::names;
use crate::mqi::xa::*;
use crate::protocol::{Ending, Starting, XaCall};
use crate::sys::shielded;

thread_local! {
    /// The rmids whose last `xa_open` failed. A monitor that carries on must hear of an outage, not of its own
    /// misuse: some take `XAER_PROTO` from `xa_commit` to mean that the branch was committed.
    /// Never dropped, since a monitor may call from its exit handlers.
    static OPEN_FAILED: RefCell<ManuallyDrop<BTreeSet<c_int>>> = const { RefCell::new(ManuallyDrop::new(BTreeSet::new())) };
}

pub enum Switch {
    Static,
    Dynamic(fn(Option<&str>, c_int) -> XaResult<Registrar>),
}

/// An entry point that takes an XID. `request` refuses a combination of flags with `None`.
pub struct BranchCall {
    name: &'static str,
    flags: i32,
    request: fn(Xid, i32) -> Option<XaCall>,
}

pub const START: BranchCall = BranchCall {
    name: "xa_start",
    flags: TMJOIN | TMRESUME | TMNOWAIT,
    request: |xid, flags| {
        let manner = match flags & !TMNOWAIT {
            TMNOFLAGS => Starting::New,
            TMJOIN => Starting::Join,
            TMRESUME => Starting::Resume,
            _ => return None,
        };
        Some(XaCall::Start { xid, manner, wait: flags & TMNOWAIT == 0 })
    },
};

pub const END: BranchCall = BranchCall {
    name: "xa_end",
    flags: TMSUCCESS | TMFAIL | TMSUSPEND | TMMIGRATE,
    request: |xid, flags| {
        let manner = match flags {
            TMSUCCESS => Ending::Success,
            TMFAIL => Ending::Fail,
            _ if flags & !TMMIGRATE == TMSUSPEND => Ending::Suspend,
            _ => return None,
        };
        Some(XaCall::End { xid, manner })
    },
};

pub const COMMIT: BranchCall = BranchCall {
    name: "xa_commit",
    flags: TMONEPHASE | TMNOWAIT,
    request: |xid, flags| Some(XaCall::Commit { xid, one_phase: flags & TMONEPHASE != 0 }),
};

pub const PREPARE: BranchCall =
    BranchCall { name: "xa_prepare", flags: TMNOFLAGS, request: |xid, _| Some(XaCall::Prepare(xid)) };
pub const ROLLBACK: BranchCall =
    BranchCall { name: "xa_rollback", flags: TMNOFLAGS, request: |xid, _| Some(XaCall::Rollback(xid)) };
pub const FORGET: BranchCall =
    BranchCall { name: "xa_forget", flags: TMNOFLAGS, request: |xid, _| Some(XaCall::Forget(xid)) };

/// The guard around every entry point. `call` gets flags that are among those `allowed`.
pub fn enter(
    name: &'static str,
    rmid: c_int,
    flags: i64,
    allowed: i32,
    call: impl FnOnce(i32, &mut Trace) -> XaResult<c_int>,
) -> c_int {
    let guarded = shielded(|| {
        let mut trace = Trace::begin(name);
        trace.add("rmid", rmid);
        trace.add("flags", names::options(FLAGS, flags as i32));
        let result = check_flags(flags, allowed).and_then(|flags| call(flags, &mut trace));
        trace.end_xa(&result);
        result.unwrap_or_else(|otherwise| otherwise.code)
    });
    guarded.unwrap_or(XAER_RMFAIL)
}

pub fn open(info: &OpenString, rmid: c_int, switch: Switch, trace: &mut Trace) -> XaResult<c_int> {
    trace.add("QMgrName", format_args!("{:?}", info.queue_manager));
    let registrar = match switch {
        Switch::Static => Ok(None),
        Switch::Dynamic(bind) => bind(info.ax_library.as_deref(), rmid).map(Some),
    };
    let opened = registrar.and_then(|registrar| {
        connecting::open_for_monitor(info.queue_manager, rmid, registrar)
            .map_err(|failure| XaCode::new(XAER_RMERR, failure))
    });
    OPEN_FAILED
        .with_borrow_mut(|failed| if opened.is_err() { failed.insert(rmid) } else { failed.remove(&rmid) });
    opened.map(|()| XA_OK)
}

pub fn close(rmid: c_int) -> XaResult<c_int> {
    if let Some(closed) = with_open(rmid, |connection| connection.xa_close(rmid)) {
        closed?;
        handles::let_go_if_unused();
    }
    Ok(XA_OK)
}

pub fn on_branch(call: &BranchCall, xid: Option<Xid>, rmid: c_int, flags: i64) -> c_int {
    enter(call.name, rmid, flags, call.flags, |flags, trace| {
        let Some(xid) = xid else { answer!(XAER_INVAL, "the XID is null, or a length is outside 1 to 64") };
        trace.add("xid", &xid);
        let Some(request) = (call.request)(xid, flags) else {
            answer!(XAER_INVAL, "those flags do not go together")
        };
        with_open(rmid, |connection| connection.xa(request)).unwrap_or_else(|| not_open(rmid))?;
        if flags & TMMIGRATE != 0 {
            answer!(XA_NOMIGRATE, "the branch is suspended, and only this thread can resume it");
        }
        Ok(XA_OK)
    })
}

/// `room` is `None` if the array is unusable.
pub fn recover(rmid: c_int, flags: i32, room: Option<usize>) -> XaResult<Vec<Xid>> {
    let Some(room) = room else { answer!(XAER_INVAL, "the count is negative, or the array is null") };
    let (begin, end) = (flags & TMSTARTRSCAN != 0, flags & TMENDRSCAN != 0);
    with_open(rmid, |connection| connection.xa_recover(begin, end, room)).unwrap_or_else(|| not_open(rmid))
}

fn check_flags(flags: i64, allowed: i32) -> XaResult<i32> {
    if flags as i32 & TMASYNC != 0 {
        answer!(XAER_ASYNC, "this switch does not have TMUSEASYNC");
    }
    if flags & !i64::from(allowed) != 0 {
        answer!(XAER_INVAL, "this call takes only {}", names::options(FLAGS, allowed));
    }
    Ok(flags as i32)
}

/// `None` if this thread has not opened `rmid`.
fn with_open<T>(rmid: c_int, call: impl FnOnce(&mut Connection) -> XaResult<T>) -> Option<XaResult<T>> {
    let called =
        handles::with_own(|slot| Ok(slot.connection.is_open_for(rmid).then(|| call(&mut slot.connection))));
    called?.unwrap_or_else(|failure| Some(Err(XaCode::new(XAER_RMFAIL, failure))))
}

fn not_open<T>(rmid: c_int) -> XaResult<T> {
    if OPEN_FAILED.with_borrow(|failed| failed.contains(&rmid)) {
        answer!(XAER_RMFAIL, "the last xa_open of that rmid on this thread failed; call it again");
    }
    answer!(XAER_PROTO, "this thread has not called xa_open for that rmid")
}
