//! A connection, from MQCONN to its end.

use std::collections::BTreeMap;

use super::context::Context;
use super::open::Handle;
use super::unit::UnitId;
use super::waiting::Wait;
use super::{Attempt, Call, ConnectionId, Engine, Host};
use crate::mqi::constants::*;
use crate::mqi::{Failure, refuse};
use crate::protocol::{Hello, Hobj, Welcome};

/// Who is calling, as the operating system vouches.
#[derive(Clone, Debug)]
pub struct Identity {
    pub user: String,
    pub uid: u32,
}

pub struct Session {
    pub handles: BTreeMap<Hobj, Handle>,
    /// The unit of work that MQCMIT would commit.
    pub unit: Option<UnitId>,
    pub default_context: Context,
    pub waiting: Option<Box<(Call, Wait)>>,
}

impl Session {
    pub fn handle(&self, hobj: Hobj) -> Result<&Handle, Failure> {
        self.handles.get(&hobj).ok_or_else(|| {
            Failure::new(MQRC_HOBJ_ERROR, format!("object handle {hobj} is not open on this connection"))
        })
    }
}

impl Engine {
    pub fn connect(&mut self, id: ConnectionId, who: &Identity, hello: &Hello) -> Result<Welcome, Failure> {
        self.check_not_quiescing(!hello.controlling)?;
        if self.sessions.contains_key(&id) {
            refuse!(MQRC_UNEXPECTED_ERROR, "this connection has connected already");
        }
        let default_context = Context::default_for(who, hello.application);
        let session = Session { handles: BTreeMap::new(), unit: None, default_context, waiting: None };
        self.sessions.insert(id, session);
        Ok(Welcome {
            queue_manager: self.manager.name,
            connection_id: self.stamper.identifier(b"AMQC"),
            ccsid: self.manager.ccsid,
        })
    }

    /// The program has gone without MQDISC: backs out its work.
    pub fn handle_lost(&mut self, id: ConnectionId, host: &mut impl Host) {
        self.unpark(id);
        self.stalled.retain(|(from, _)| *from != id);
        if let Some(unit) = self.end_session(id) {
            self.back_out(unit, host);
        }
        self.offer_arrivals(host);
    }

    /// Ends every connection as lost. Calls that only await the log still get their answers.
    pub fn end_all(&mut self, host: &mut impl Host) {
        let everyone: Vec<_> = self.sessions.keys().copied().collect();
        // Waiters go first, or one could be handed a message that another gives back.
        for &id in &everyone {
            self.unpark(id);
        }
        for id in everyone {
            self.handle_lost(id, host);
        }
    }

    pub(super) fn disconnect(&mut self, id: ConnectionId, host: &mut impl Host) -> Attempt {
        let committed = self.commit_local(id, host)?;
        self.end_session(id);
        Ok(committed)
    }

    fn end_session(&mut self, id: ConnectionId) -> Option<UnitId> {
        let session = self.sessions.remove(&id)?;
        for handle in session.handles.values() {
            self.release_handle(handle);
        }
        session.unit
    }

    pub(super) fn session(&self, id: ConnectionId) -> Result<&Session, Failure> {
        self.sessions.get(&id).ok_or_else(ended)
    }

    pub(super) fn session_mut(&mut self, id: ConnectionId) -> Result<&mut Session, Failure> {
        self.sessions.get_mut(&id).ok_or_else(ended)
    }
}

fn ended() -> Failure {
    Failure::new(MQRC_CONNECTION_BROKEN, "the queue manager has ended this connection")
}
