//! The links that are polled. Only those in recent use are, so idle ones cost nothing.

use std::sync::Arc;

use super::core::Core;
use crate::engine::{ConnectionId, Tick};
use crate::transport::Link;

/// A link that has been quiet this long must ring again.
const QUIET_LIMIT: Tick = 2_000;

pub struct Watched {
    id: ConnectionId,
    link: Arc<Link>,
    last_heard: Tick,
}

impl Watched {
    pub fn unless_already(id: ConnectionId, link: &Arc<Link>, now: Tick) -> Option<Self> {
        link.watch().then(|| Self { id, link: link.clone(), last_heard: now })
    }
}

/// Whichever worker holds this is the one that polls.
#[derive(Default)]
pub struct Watch(Vec<Watched>);

impl Watch {
    /// Takes in the newcomers, and says whether there is now anyone to poll.
    pub fn adopt(&mut self, newcomers: &mut Vec<Watched>) -> bool {
        self.0.append(newcomers);
        !self.0.is_empty()
    }

    pub fn has_news(&self) -> bool {
        self.0.iter().any(|watched| watched.link.has_news())
    }

    /// Serves the links that have news, and lets go of the quiet ones: of all, if `retiring`.
    pub fn serve(&mut self, core: &mut Core, retiring: bool) {
        let now = core.now();
        self.0.retain_mut(|watched| {
            if watched.link.has_news() {
                watched.last_heard = now;
                return core.serve(watched.id);
            }
            let quiet = retiring || now - watched.last_heard > QUIET_LIMIT;
            if quiet {
                watched.link.unwatch();
                if watched.link.has_news() {
                    core.serve(watched.id);
                }
            }
            !quiet
        });
    }
}
