//! What queues and connections are doing, for an operator, who may also stop a connection.

use super::handle::Handle;
use super::objects::name_of;
use super::session::{Session, ended};
use super::{Attempt, ConnectionId, Engine, Finished, Host};
use crate::mqi::attributes::ObjectKind;
use crate::mqi::constants::*;
use crate::mqi::{Name, refuse};
use crate::protocol::{
    Answer, ConnectionStatus, HandleStatus, Identifier, Pattern, QueueStatus, Request, UnitStatus,
};

impl Engine {
    pub(super) fn queue_statuses(&self, from: ConnectionId, pattern: Pattern) -> Attempt {
        self.session(from)?;
        let queues = self.matching(ObjectKind::LocalQueue, pattern)?.into_iter().map(|id| self.queue(id));
        let statuses = queues.map(|queue| QueueStatus {
            name: queue.name(),
            depth: queue.depth.total(),
            input_handles: queue.openers.input,
            output_handles: queue.openers.output,
            uncommitted: queue.uncommitted,
            last_put_unix_ms: queue.last_put_unix_ms,
            last_get_unix_ms: queue.last_get_unix_ms,
        });
        Ok(Answer::Queues(statuses.collect()).into())
    }

    pub(super) fn connection_statuses(&self, from: ConnectionId) -> Attempt {
        self.session(from)?;
        Ok(Answer::Connections(
            self.sessions.values().map(|session| self.connection_status(session)).collect(),
        )
        .into())
    }

    /// As if its program had died, except that a call which only awaits the log still gets its answer:
    /// that may carry a message which has left its queue.
    pub(super) fn stop_connection(
        &mut self,
        from: ConnectionId,
        which: Identifier,
        host: &mut impl Host,
    ) -> Attempt {
        let operator = &self.session(from)?.author.user;
        let Some((&id, session)) = self.sessions.iter().find(|(_, session)| session.identifier == which)
        else {
            refuse!(MQRCCF_CONNECTION_ID_ERROR, "that connection has ended");
        };
        if id == from {
            refuse!(MQRCCF_CONN_NOT_STOPPED, "that is the connection which carries this command");
        }
        let (program, pid) = (&session.author.program, session.pid);
        host.notice(format!("User {operator} stopped a connection of {program}, process {pid}."));
        if session.waiting.is_some() || self.stalled.iter().any(|(caller, _)| *caller == id) {
            host.reply(id, Err(ended()), None);
        }
        self.handle_lost(id, host);
        Ok(Finished::done())
    }

    fn connection_status(&self, session: &Session) -> ConnectionStatus {
        let in_branch = session.branch.and_then(|number| {
            let origin = &self.branches.get(number)?.origin;
            Some(UnitStatus { number, began_unix_ms: origin.began_unix_ms, xid: Some(origin.xid.clone()) })
        });
        let own = session.unit.map(|number| UnitStatus {
            number,
            began_unix_ms: self.units[&number].began_unix_ms,
            xid: None,
        });
        let waits_on = |handle| {
            let call = session.waiting.as_deref().map(|(call, _)| &call.request);
            matches!(call, Some(Request::Get { hobj, .. }) if hobj == handle)
        };
        ConnectionStatus {
            id: session.identifier,
            program: session.author.program.clone(),
            user: session.author.user.clone(),
            pid: session.pid,
            monitored: session.monitored,
            unit: in_branch.or(own),
            handles: session
                .handles
                .iter()
                .map(|(hobj, handle)| self.handle_status(handle, waits_on(hobj)))
                .collect(),
        }
    }

    fn handle_status(&self, handle: &Handle, waiting: bool) -> HandleStatus {
        let (kind, name) = match handle.object.map(|id| self.attributes(id)) {
            Some(attributes) => (attributes.kind(), name_of(attributes)),
            None => (
                ObjectKind::RemoteQueue,
                handle.route.and_then(|route| route.remote).map_or(Name::BLANK, |to| to.queue),
            ),
        };
        let queue = handle.route.map(|route| self.queue(route.queue)).filter(|queue| !queue.deleted);
        HandleStatus {
            kind,
            name,
            queue: queue.map(|queue| queue.name()),
            options: handle.options,
            exclusive: handle.exclusive,
            waiting,
        }
    }
}
