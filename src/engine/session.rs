//! A connection, from MQCONN to its end.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::context::Context;
use super::handle::Handle;
use super::unit::UnitId;
use super::waiting::Wait;
use super::{Attempt, Call, ConnectionId, Engine, Finished, Host};
use crate::mqi::constants::*;
use crate::mqi::{Failure, refuse, unpadded};
use crate::protocol::{Hello, Hobj, Identifier, Welcome};

/// Who is calling, as the operating system vouches.
#[derive(Clone, Debug)]
pub struct Identity {
    pub user: String,
    pub uid: u32,
    pub pid: u32,
}

/// Who did some work, for an operator. Stored in the log as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Author {
    pub program: String,
    pub user: String,
}

pub struct Session {
    /// As the program and an operator know it.
    pub identifier: Identifier,
    pub pid: u32,
    pub handles: BTreeMap<Hobj, Box<Handle>>,
    /// The unit of work that MQCMIT would commit.
    pub unit: Option<UnitId>,
    /// Between `xa_open` and `xa_close`, when only a monitor begins units of work.
    pub monitored: bool,
    /// The branch that its work under syncpoint joins instead.
    pub branch: Option<UnitId>,
    pub author: Author,
    pub default_context: Context,
    pub waiting: Option<Box<(Call, Wait)>>,
}

impl Session {
    pub fn handle(&self, hobj: Hobj) -> Result<&Handle, Failure> {
        self.handles.get(&hobj).map(Box::as_ref).ok_or_else(|| not_open(hobj))
    }
}

impl Engine {
    pub fn connect(&mut self, id: ConnectionId, who: &Identity, hello: &Hello) -> Result<Welcome, Failure> {
        self.check_not_quiescing(!hello.controlling)?;
        if self.sessions.contains_key(&id) {
            refuse!(MQRC_UNEXPECTED_ERROR, "this connection has connected already");
        }
        let program = String::from_utf8_lossy(unpadded(&hello.application)).into();
        let identifier = self.stamper.identifier(b"AMQC");
        let session = Session {
            identifier,
            pid: who.pid,
            handles: BTreeMap::new(),
            unit: None,
            monitored: false,
            branch: None,
            author: Author { program, user: who.user.clone() },
            default_context: Context::default_for(who, hello),
            waiting: None,
        };
        self.sessions.insert(id, session);
        Ok(Welcome { queue_manager: self.manager.name, connection_id: identifier, ccsid: self.manager.ccsid })
    }

    /// The program has gone without MQDISC: backs out its work.
    pub fn handle_lost(&mut self, id: ConnectionId, host: &mut impl Host) {
        self.unpark(id);
        self.stalled.retain(|(from, _)| *from != id);
        self.abandon_transfer(id, host);
        self.close_all(id, host);
        if let Some(session) = self.sessions.remove(&id) {
            if let Some(unit) = session.unit {
                self.back_out(unit, host);
            }
            if session.monitored {
                self.abandon_branches(id, host);
            }
        }
        self.follow_up(host);
    }

    /// Ends every connection as lost. Calls that only await the log still get their answers.
    pub fn end_all(&mut self, host: &mut impl Host) {
        let everyone: Vec<_> = self.sessions.keys().copied().collect();
        // Waiters go first, or one could be handed a message that another gives back.
        self.stalled.clear();
        for &id in &everyone {
            self.unpark(id);
        }
        // No message is to blame for these backouts.
        self.units.values_mut().for_each(|unit| unit.leaves_poison = true);
        for id in everyone {
            self.handle_lost(id, host);
        }
    }

    /// A monitor keeps the connection, and any branch is left to it.
    pub(super) fn disconnect(&mut self, id: ConnectionId, host: &mut impl Host) -> Attempt {
        let committed = self.take_local_unit(id, host)?.map(|unit| self.commit(unit, host));
        self.close_all(id, host);
        if !self.session(id)?.monitored {
            self.sessions.remove(&id);
        }
        Ok(committed.unwrap_or_else(Finished::done))
    }

    fn close_all(&mut self, id: ConnectionId, host: &mut impl Host) {
        let handles = self.sessions.get_mut(&id).map(|session| std::mem::take(&mut session.handles));
        handles
            .unwrap_or_default()
            .iter()
            .for_each(|(hobj, handle)| self.release_handle(*hobj, handle, host));
    }

    pub(super) fn handle_mut(&mut self, from: ConnectionId, hobj: Hobj) -> Result<&mut Handle, Failure> {
        self.session_mut(from)?.handles.get_mut(&hobj).map(Box::as_mut).ok_or_else(|| not_open(hobj))
    }

    pub(super) fn session(&self, id: ConnectionId) -> Result<&Session, Failure> {
        self.sessions.get(&id).ok_or_else(ended)
    }

    pub(super) fn session_mut(&mut self, id: ConnectionId) -> Result<&mut Session, Failure> {
        self.sessions.get_mut(&id).ok_or_else(ended)
    }
}

fn not_open(hobj: Hobj) -> Failure {
    Failure::new(MQRC_HOBJ_ERROR, format!("object handle {hobj} is not open on this connection"))
}

pub fn ended() -> Failure {
    Failure::new(MQRC_CONNECTION_BROKEN, "the queue manager has ended this connection")
}
