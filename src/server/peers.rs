//! Who is connected, and how a reply reaches each.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::direct::Bell;
use super::watch::Watched;
use crate::engine::{ConnectionId, Excerpt, Identity, Tick};
use crate::protocol::{Reply, Request};
use crate::transport::{Exchange, Link, Received, Violation};

pub type Response = (Reply, Option<Excerpt>);

pub struct Peer {
    pub identity: Identity,
    pub end: End,
}

pub enum End {
    Linked(Exchange<Excerpt>),
    Direct(Box<Mailbox>),
}

/// Where a thread of the hosting program collects its reply.
#[derive(Default)]
pub struct Mailbox {
    pub response: Option<Response>,
    /// Set while the thread waits.
    pub bell: Option<Arc<Bell>>,
}

impl Drop for Mailbox {
    fn drop(&mut self) {
        self.bell.take().inspect(|bell| bell.ring());
    }
}

/// A wake-up is a system call, so it is put off until the lock is released.
pub enum Sleeper {
    Linked(Arc<Link>),
    Direct(Arc<Bell>),
}

impl Sleeper {
    pub fn wake(self) {
        match self {
            Self::Linked(link) => link.wake(),
            Self::Direct(bell) => bell.ring(),
        }
    }
}

#[derive(Default)]
pub struct Peers {
    peers: BTreeMap<ConnectionId, Peer>,
    last_id: ConnectionId,
    pub sleepers: Vec<Sleeper>,
    /// Links that were promised polling, and have yet to join the watch.
    pub newcomers: Vec<Watched>,
}

impl Peers {
    pub fn add(&mut self, peer: Peer) -> ConnectionId {
        self.last_id += 1;
        self.peers.insert(self.last_id, peer);
        self.last_id
    }

    pub fn remove(&mut self, id: ConnectionId) -> Option<Peer> {
        self.peers.remove(&id)
    }

    pub fn get(&self, id: ConnectionId) -> Option<&Peer> {
        self.peers.get(&id)
    }

    pub fn count(&self) -> usize {
        self.peers.len()
    }

    /// Whether ending now would lose a reply, and with it a message that has been removed.
    pub fn any_is_replying(&self) -> bool {
        self.peers.values().any(|peer| match &peer.end {
            End::Linked(exchange) => exchange.is_replying(),
            End::Direct(mailbox) => mailbox.response.is_some(),
        })
    }

    pub fn link(&self, id: ConnectionId) -> Option<&Arc<Link>> {
        match &self.get(id)?.end {
            End::Linked(exchange) => Some(exchange.link()),
            End::Direct(_) => None,
        }
    }

    pub fn mailbox(&mut self, id: ConnectionId) -> Option<&mut Mailbox> {
        match &mut self.peers.get_mut(&id)?.end {
            End::Direct(mailbox) => Some(mailbox),
            End::Linked(_) => None,
        }
    }

    pub fn receive(&mut self, id: ConnectionId, now: Tick) -> Result<Option<(Request, Vec<u8>)>, Violation> {
        let Some(Peer { end: End::Linked(exchange), .. }) = self.peers.get_mut(&id) else { return Ok(None) };
        match exchange.receive()? {
            Received::Request(request, data) => return Ok(Some((request, data))),
            Received::Part => {
                self.newcomers.extend(Watched::unless_already(id, exchange.link(), now));
                self.sleepers.extend(sleeper(exchange.link()));
            }
            Received::Nothing => {}
        }
        Ok(None)
    }

    /// A reply to a peer that has gone is dropped.
    pub fn reply(&mut self, id: ConnectionId, (reply, data): Response, now: Tick) {
        match self.peers.get_mut(&id).map(|peer| &mut peer.end) {
            Some(End::Linked(exchange)) => {
                // A caller that has just had an answer is likely to call again.
                self.newcomers.extend(Watched::unless_already(id, exchange.link(), now));
                exchange.reply(&reply, data);
                self.sleepers.extend(sleeper(exchange.link()));
            }
            Some(End::Direct(mailbox)) => {
                mailbox.response = Some((reply, data));
                self.sleepers.extend(mailbox.bell.take().map(Sleeper::Direct));
            }
            None => {}
        }
    }
}

fn sleeper(link: &Arc<Link>) -> Option<Sleeper> {
    link.is_asleep().then(|| Sleeper::Linked(link.clone()))
}
