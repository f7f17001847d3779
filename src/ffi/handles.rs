//! The process's one table of connection handles.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError, RwLock, TryLockError};

use crate::client::Connection;
use crate::mqi::constants::*;
use crate::mqi::{Failure, refuse};
use crate::protocol::{Identifier, Warning};
use crate::sys::{PerProcess, ThreadExit};

pub type Hconn = i32;

/// Handles are odd numbers of eight digits: they fit any COBOL fullword, and look like no address.
const FIRST: u64 = 90_000_001;
const COUNT: u64 = 5_000_000;

static TABLE: PerProcess<RwLock<BTreeMap<Hconn, Arc<Entry>>>> = PerProcess::new();
/// Carries on across a fork, so that a child's handles differ from those that it inherited.
static ISSUED: AtomicU64 = AtomicU64::new(0);
static THREAD_EXIT: ThreadExit = ThreadExit::new(|| _ = of_this_thread().map(remove));

thread_local! {
    static OF_THIS_THREAD: Cell<Hconn> = const { Cell::new(MQHC_UNUSABLE_HCONN) };
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    /// Only the connecting thread, whose end ends the connection.
    None,
    /// A call waits for the one in progress.
    Block,
    NoBlock,
}

struct Entry {
    sharing: Sharing,
    /// Emptied by MQDISC, under the feet of any call that was waiting its turn.
    slot: Mutex<Option<Slot>>,
}

/// A connection, which the program and a transaction monitor may each hold.
pub struct Slot {
    pub connection: Connection,
    /// From MQCONN to MQDISC, the id of the connection that the program was given. A monitor may
    /// since have made another, in which the program's object handles mean nothing.
    pub program: Option<Identifier>,
}

impl Slot {
    pub fn is_current(&self) -> bool {
        self.program == Some(self.connection.welcome().connection_id)
    }

    /// Hconn 0 stands for the monitor's connection, as it does under CICS.
    fn connection_for(&mut self, hconn: Hconn) -> Result<&mut Connection, Failure> {
        match hconn {
            MQHC_DEF_HCONN if self.connection.is_monitored() => self.connection.refresh()?,
            _ if hconn == MQHC_DEF_HCONN || self.program.is_none() => return Err(unknown(hconn)),
            _ if !self.is_current() => {
                refuse!(MQRC_CONNECTION_BROKEN, "the connection was lost; connect again")
            }
            _ => {}
        }
        Ok(&mut self.connection)
    }
}

/// Whether a first argument is a handle by value, rather than the address of one.
pub fn was_issued(word: usize) -> bool {
    let offset = (word as u64).wrapping_sub(FIRST);
    offset.is_multiple_of(2) && offset / 2 < ISSUED.load(Relaxed).min(COUNT)
}

pub fn of_this_thread() -> Option<Hconn> {
    let hconn = OF_THIS_THREAD.get();
    find(hconn).map(|_| hconn)
}

pub fn insert(slot: Slot, sharing: Sharing) -> Result<Hconn, Failure> {
    if sharing == Sharing::None {
        THREAD_EXIT.arm().map_err(|error| Failure::new(MQRC_RESOURCE_PROBLEM, error.to_string()))?;
    }
    let mut table = TABLE.get().write().unwrap_or_else(PoisonError::into_inner);
    let candidates = std::iter::repeat_with(|| (FIRST + ISSUED.fetch_add(1, Relaxed) % COUNT * 2) as Hconn);
    let Some(hconn) = candidates.take(COUNT as usize).find(|hconn| !table.contains_key(hconn)) else {
        refuse!(MQRC_MAX_CONNS_LIMIT_REACHED, "this process has used every connection handle");
    };
    table.insert(hconn, Arc::new(Entry { sharing, slot: Mutex::new(Some(slot)) }));
    if sharing == Sharing::None {
        OF_THIS_THREAD.set(hconn);
    }
    Ok(hconn)
}

/// Backs out the connection's work, unless it has disconnected.
pub fn remove(hconn: Hconn) {
    let removed = TABLE.get().write().unwrap_or_else(PoisonError::into_inner).remove(&hconn);
    drop(removed);
    if OF_THIS_THREAD.get() == hconn {
        OF_THIS_THREAD.set(MQHC_UNUSABLE_HCONN);
    }
}

pub fn with<T>(hconn: Hconn, call: impl FnOnce(&mut Connection) -> Result<T, Failure>) -> Result<T, Failure> {
    with_slot(hconn, |slot| call(slot.as_mut().ok_or_else(|| unknown(hconn))?.connection_for(hconn)?))
}

/// `None` if this thread has no connection of its own.
pub fn with_own<T>(call: impl FnOnce(&mut Slot) -> Result<T, Failure>) -> Option<Result<T, Failure>> {
    with_slot(of_this_thread()?, |slot| slot.as_mut().map(call).transpose()).transpose()
}

pub fn disconnect(hconn: Hconn) -> Result<Warning, Failure> {
    let mut unused = false;
    let outcome = with_slot(hconn, |held| {
        let slot = held.as_mut().ok_or_else(|| unknown(hconn))?;
        let outcome = slot.connection_for(hconn).and_then(Connection::disconnect);
        if hconn != MQHC_DEF_HCONN {
            slot.program = None;
            unused = held.take_if(|slot| !slot.connection.is_monitored()).is_some();
        }
        outcome
    });
    if unused {
        remove(hconn);
    }
    outcome
}

/// Ends this thread's connection if neither the program nor a monitor holds it.
pub fn let_go_if_unused() {
    if with_own(|slot| Ok(slot.program.is_none() && !slot.connection.is_monitored())) == Some(Ok(true)) {
        remove(OF_THIS_THREAD.get());
    }
}

fn with_slot<T>(
    given: Hconn,
    call: impl FnOnce(&mut Option<Slot>) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let hconn = if given == MQHC_DEF_HCONN { OF_THIS_THREAD.get() } else { given };
    let entry = find(hconn).ok_or_else(|| unknown(given))?;
    if entry.sharing == Sharing::None && OF_THIS_THREAD.get() != hconn {
        refuse!(MQRC_HCONN_ERROR, "handle {hconn} belongs to another thread; see MQCNO_HANDLE_SHARE_BLOCK");
    }
    let mut slot = match entry.slot.try_lock() {
        Ok(slot) => slot,
        Err(TryLockError::WouldBlock) if entry.sharing != Sharing::Block => {
            refuse!(MQRC_CALL_IN_PROGRESS, "another call is in progress on handle {hconn}")
        }
        // After a panic in mid-call the connection's state is unknown, so it is given up.
        Err(_) => entry.slot.lock().unwrap_or_else(|poisoned| {
            let mut slot = poisoned.into_inner();
            *slot = None;
            slot
        }),
    };
    call(&mut slot)
}

fn find(hconn: Hconn) -> Option<Arc<Entry>> {
    TABLE.get().read().unwrap_or_else(PoisonError::into_inner).get(&hconn).cloned()
}

fn unknown(hconn: Hconn) -> Failure {
    let cause = match hconn {
        MQHC_DEF_HCONN => "Hconn is 0, which serves only after a monitor's xa_open; call MQCONN".into(),
        MQHC_UNUSABLE_HCONN => "Hconn is -1: MQCONN failed, or MQDISC has been called".into(),
        _ => format!(
            "{hconn} is not a connection of this process: it has ended, or was inherited through fork"
        ),
    };
    Failure::new(MQRC_HCONN_ERROR, cause)
}
