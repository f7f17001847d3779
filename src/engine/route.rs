//! Name resolution: from what a program opens, through aliases and remote definitions, to the
//! local queue that takes its messages.

use super::objects::{name_in, name_of, noun};
use super::queue::{PutDefaults, QueueId};
use super::{Engine, Serial};
use crate::mqi::attributes::ObjectKind::{AliasQueue, LocalQueue, RemoteQueue};
use crate::mqi::constants::*;
use crate::mqi::{Failure, Name, refuse};
use crate::protocol::Resolved;

/// A queue manager alias, then an alias, then a remote definition and its queue manager's alias.
const MAX_HOPS: usize = 4;

#[derive(Clone, Copy)]
pub struct Route {
    pub queue: QueueId,
    /// The destination, if `queue` is a transmission queue on the way to it.
    pub remote: Option<Resolved>,
    hops: Hops,
}

/// The definitions passed on the way, each with its count of reroutings at the time.
#[derive(Clone, Copy, Default)]
struct Hops([Option<(Serial, u32)>; MAX_HOPS]);

impl Route {
    pub fn to(queue: QueueId) -> Self {
        Self { queue, remote: None, hops: Hops::default() }
    }

    pub fn hops(&self) -> impl Iterator<Item = Serial> {
        self.hops.0.into_iter().flatten().map(|(id, _)| id)
    }
}

/// The reasons for a transmission queue that is missing, not local, or not for transmission.
type TransmissionReasons = [i32; 3];
const NAMED: TransmissionReasons = [MQRC_UNKNOWN_XMIT_Q, MQRC_XMIT_Q_TYPE_ERROR, MQRC_XMIT_Q_USAGE_ERROR];
const DEFAULT: TransmissionReasons =
    [MQRC_UNKNOWN_DEF_XMIT_Q, MQRC_DEF_XMIT_Q_TYPE_ERROR, MQRC_DEF_XMIT_Q_USAGE_ERROR];

impl Engine {
    pub(super) fn is_here(&self, queue_manager: Name) -> bool {
        queue_manager.is_blank() || queue_manager == self.manager.name
    }

    pub(super) fn route(&self, queue: Name, queue_manager: Name) -> Result<Route, Failure> {
        let mut hops = Hops::default();
        if self.is_here(queue_manager) {
            return self.route_here(queue, hops);
        }
        let (queue_manager, transmission) = self.through_manager_alias(queue_manager, &mut hops);
        if self.is_here(queue_manager) {
            return self.route_here(queue, hops);
        }
        self.route_away(Resolved { queue, queue_manager }, transmission, hops)
    }

    /// Fails unless the route still exists and every object on it allows the call.
    pub(super) fn check_route(&self, route: &Route, inhibit: i32) -> Result<(), Failure> {
        let (reason, keyword) = if inhibit == MQIA_INHIBIT_PUT {
            (MQRC_PUT_INHIBITED, "PUT")
        } else {
            (MQRC_GET_INHIBITED, "GET")
        };
        for (id, reroutings) in route.hops.0.into_iter().flatten() {
            let Some(hop) = self.objects.get(&id).filter(|hop| hop.reroutings == reroutings) else {
                refuse!(MQRC_OBJECT_CHANGED, "the queue's name now leads elsewhere; open it again");
            };
            if hop.attributes.integer(inhibit) != 0 {
                refuse!(reason, "queue {} is {keyword}(DISABLED)", name_of(&hop.attributes));
            }
        }
        let Some(queue) = self.queues.get(&route.queue).filter(|queue| !queue.deleted) else {
            refuse!(MQRC_Q_DELETED, "the dynamic queue has been deleted");
        };
        if if inhibit == MQIA_INHIBIT_PUT {
            queue.definition.put_inhibited
        } else {
            queue.definition.get_inhibited
        } {
            refuse!(reason, "queue {} is {keyword}(DISABLED)", queue.name());
        }
        Ok(())
    }

    /// They come from the first object on the route.
    pub(super) fn put_defaults(&self, route: &Route) -> PutDefaults {
        let first = route.hops().next().map(|id| PutDefaults::of(self.attributes(id)));
        first.unwrap_or_else(|| self.queue(route.queue).definition.defaults)
    }

    /// With `local`, a remote destination resolves to its transmission queue.
    pub(super) fn resolved(&self, route: &Route, local: bool) -> Resolved {
        let here = || Resolved { queue: self.queue(route.queue).name(), queue_manager: self.manager.name };
        route.remote.filter(|_| !local).unwrap_or_else(here)
    }

    /// A reply-to queue that names a remote definition stands for what that names.
    pub(super) fn reply_address(&self, queue: Name, queue_manager: Name) -> Resolved {
        if !queue_manager.is_blank() {
            return Resolved { queue, queue_manager };
        }
        let named = (!queue.is_blank()).then(|| self.lookup(RemoteQueue, queue)).flatten();
        let remote = named.map(|id| self.attributes(id)).filter(|it| !it.text(MQCA_REMOTE_Q_NAME).is_empty());
        let queue_manager =
            remote.map(|it| name_in(it, MQCA_REMOTE_Q_MGR_NAME)).filter(|name| !name.is_blank());
        Resolved {
            queue: remote.map_or(queue, |it| name_in(it, MQCA_REMOTE_Q_NAME)),
            queue_manager: queue_manager.unwrap_or(self.manager.name),
        }
    }

    fn route_here(&self, name: Name, mut hops: Hops) -> Result<Route, Failure> {
        let mut id = self.find_object(LocalQueue, name)?;
        if self.attributes(id).kind() == AliasQueue {
            self.pass(id, &mut hops);
            id = self.alias_target(id)?;
        }
        let attributes = self.attributes(id);
        match attributes.kind() {
            LocalQueue => Ok(Route { queue: id, remote: None, hops }),
            RemoteQueue => {
                self.pass(id, &mut hops);
                let [queue, queue_manager, transmission] =
                    [MQCA_REMOTE_Q_NAME, MQCA_REMOTE_Q_MGR_NAME, MQCA_XMIT_Q_NAME]
                        .map(|selector| name_in(attributes, selector));
                if queue.is_blank() {
                    refuse!(
                        MQRC_REMOTE_Q_NAME_ERROR,
                        "remote definition {} has no RNAME",
                        name_of(attributes)
                    );
                }
                let (queue_manager, transmission) = if transmission.is_blank() {
                    self.through_manager_alias(queue_manager, &mut hops)
                } else {
                    (queue_manager, transmission)
                };
                if self.is_here(queue_manager) {
                    refuse!(
                        MQRC_UNKNOWN_REMOTE_Q_MGR,
                        "RQMNAME of {} must name another queue manager",
                        name_of(attributes)
                    );
                }
                self.route_away(Resolved { queue, queue_manager }, transmission, hops)
            }
            _ => refuse!(MQRC_Q_TYPE_ERROR, "{name} is a model queue; open it to make a queue from it"),
        }
    }

    /// The queue manager that a name stands for, and the transmission queue if its alias names one.
    fn through_manager_alias(&self, queue_manager: Name, hops: &mut Hops) -> (Name, Name) {
        let is_manager_alias = |id: &Serial| {
            let attributes = self.attributes(*id);
            attributes.kind() == RemoteQueue && attributes.text(MQCA_REMOTE_Q_NAME).is_empty()
        };
        let Some(alias) = self.lookup(RemoteQueue, queue_manager).filter(is_manager_alias) else {
            return (queue_manager, Name::BLANK);
        };
        self.pass(alias, hops);
        let attributes = self.attributes(alias);
        (name_in(attributes, MQCA_REMOTE_Q_MGR_NAME), name_in(attributes, MQCA_XMIT_Q_NAME))
    }

    fn alias_target(&self, alias: Serial) -> Result<Serial, Failure> {
        let attributes = self.attributes(alias);
        let (name, target) = (name_of(attributes), name_in(attributes, MQCA_BASE_OBJECT_NAME));
        let Some(id) =
            self.lookup(LocalQueue, target).filter(|_| attributes.integer(MQIA_BASE_TYPE) == MQOT_Q)
        else {
            refuse!(MQRC_UNKNOWN_ALIAS_BASE_Q, "TARGET('{target}') of alias {name} does not exist");
        };
        match self.attributes(id).kind() {
            LocalQueue | RemoteQueue => Ok(id),
            kind => {
                refuse!(MQRC_ALIAS_BASE_Q_TYPE_ERROR, "alias {name} cannot lead to {} {target}", noun(kind))
            }
        }
    }

    fn route_away(&self, destination: Resolved, transmission: Name, hops: Hops) -> Result<Route, Failure> {
        let Resolved { queue, queue_manager } = destination;
        if !queue.is_valid() {
            refuse!(MQRC_OBJECT_NAME_ERROR, "'{queue}': {}", Name::RULE);
        }
        let default = name_in(&self.manager.attributes, MQCA_DEF_XMIT_Q_NAME);
        let (name, [missing, not_local, not_for_transmission]) = if !transmission.is_blank() {
            (transmission, NAMED)
        } else if self.lookup(LocalQueue, queue_manager).is_some() {
            (queue_manager, NAMED)
        } else if !default.is_blank() && queue_manager.is_valid() {
            (default, DEFAULT)
        } else {
            refuse!(
                MQRC_UNKNOWN_REMOTE_Q_MGR,
                "{} has no route to {queue_manager}; define a transmission queue of that name, or DEFXMITQ",
                self.manager.name
            );
        };
        match self.lookup(LocalQueue, name).map(|id| (id, self.queues.get(&id))) {
            Some((id, Some(queue))) if queue.definition.transmits => {
                Ok(Route { queue: id, remote: Some(destination), hops })
            }
            Some((_, Some(_))) => refuse!(not_for_transmission, "queue {name} is not USAGE(XMITQ)"),
            Some((_, None)) => refuse!(not_local, "transmission queue {name} is not a local queue"),
            None => refuse!(missing, "transmission queue {name} does not exist"),
        }
    }

    fn pass(&self, id: Serial, hops: &mut Hops) {
        let free = hops.0.iter_mut().find(|hop| hop.is_none()).expect("no route has more hops");
        *free = Some((id, self.objects[&id].reroutings));
    }
}
