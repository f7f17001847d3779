//! Gets that wait for a message.

use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

use super::agenda::Errand;
use super::groups::{IN_WHOLE_GROUP, IN_WHOLE_MESSAGE};
use super::lane::Criteria;
use super::queue::QueueId;
use super::{Call, ConnectionId, Engine, Host, Message, Place, Tick};
use crate::protocol::Identifier;

/// What a waiter is filed under, so that an arrival finds its few candidates at once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Interest {
    browsing: bool,
    key: Key,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    MsgId(Identifier),
    CorrelId(Identifier),
    GroupId(Identifier),
    /// The item that completes something need not have the identifiers of the one that is wanted.
    WholeMessage,
    WholeGroup,
    Any,
}

pub struct Wait {
    queue: QueueId,
    interest: Interest,
    deadline: Option<Tick>,
}

impl Wait {
    pub fn new(queue: QueueId, criteria: &Criteria, browsing: bool, deadline: Option<Tick>) -> Self {
        let whole = [(IN_WHOLE_GROUP, Key::WholeGroup), (IN_WHOLE_MESSAGE, Key::WholeMessage)];
        let whole = whole.into_iter().find(|(fact, _)| criteria.required & fact != 0).map(|(_, key)| key);
        let own = criteria.msg_id.map(Key::MsgId).or(criteria.correl_id.map(Key::CorrelId));
        let key = whole.or(own).or(criteria.group_id.map(Key::GroupId));
        Self { queue, interest: Interest { browsing, key: key.unwrap_or(Key::Any) }, deadline }
    }
}

/// Within one interest, the longest wait comes first.
type Waiter = (Interest, Tick, ConnectionId);

#[derive(Default)]
pub struct Waiters(BTreeSet<Waiter>);

impl Waiters {
    pub fn everyone(&self) -> Vec<ConnectionId> {
        self.0.iter().map(|waiter| waiter.2).collect()
    }

    fn next_after(&self, previous: Waiter) -> Option<Waiter> {
        self.0.range((Excluded(previous), Unbounded)).next().copied().filter(|next| next.0 == previous.0)
    }
}

impl Engine {
    pub(super) fn park(&mut self, id: ConnectionId, call: Call, wait: Wait) {
        self.queue_mut(wait.queue).waiters.0.insert((wait.interest, call.received, id));
        self.deadlines.extend(wait.deadline.map(|deadline| (deadline, id)));
        let session = self.sessions.get_mut(&id).expect("only a session's get can wait");
        session.waiting = Some(Box::new((call, wait)));
    }

    pub(super) fn unpark(&mut self, id: ConnectionId) -> Option<Call> {
        let (call, wait) = *self.sessions.get_mut(&id)?.waiting.take()?;
        self.queue_mut(wait.queue).waiters.0.remove(&(wait.interest, call.received, id));
        if let Some(deadline) = wait.deadline {
            self.deadlines.remove(&(deadline, id));
        }
        Some(call)
    }

    /// A get that is run again sees for itself what changed, and waits on if nothing did.
    pub(super) fn retry_waiters(&mut self, ids: Vec<ConnectionId>, host: &mut impl Host) {
        for id in ids {
            self.retry_waiter(id, host);
        }
    }

    pub(super) fn retry_waiter(&mut self, id: ConnectionId, host: &mut impl Host) {
        if let Some(call) = self.unpark(id) {
            self.run(id, call, host);
        }
    }

    /// A committed message, already counted in the depth, joins its queue if that still exists.
    pub(super) fn make_available(&mut self, id: QueueId, message: Box<Message>, host: &mut impl Host) {
        let queue = self.queue_mut(id);
        if queue.deleted {
            queue.depth.subtract(message.place);
            return host.forget(&message);
        }
        self.show(id, message);
    }

    pub(super) fn show(&mut self, id: QueueId, message: Box<Message>) {
        let place = message.place;
        self.sweeper.queues.extend(message.expires_unix_ms.map(|_| id));
        let queue = self.queue_mut(id);
        queue.marks.note_unmarked(place);
        queue.available.insert(message);
        let reconsider = std::mem::take(&mut queue.trigger_put_off);
        if !queue.waiters.0.is_empty() {
            self.agenda.push_back(Errand::Offer(id, place));
        }
        if reconsider {
            self.question_trigger(id);
        }
    }

    /// Tries getters, those that match on an identifier first, then browsers, until the message goes.
    pub(super) fn offer(&mut self, queue: QueueId, place: Place, host: &mut impl Host) {
        let Some(message) = self.queue(queue).available.get(place) else { return };
        let traits = self.queue(queue).available.traits(message);
        let keys = [
            Some(Key::MsgId(message.msg_id)),
            Some(Key::CorrelId(message.correl_id)),
            message.sequence.as_ref().map(|item| Key::GroupId(item.group_id)),
            (traits & IN_WHOLE_GROUP != 0).then_some(Key::WholeGroup),
            (traits & IN_WHOLE_MESSAGE != 0).then_some(Key::WholeMessage),
            Some(Key::Any),
        ];
        let interests = |browsing| keys.into_iter().flatten().map(move |key| Interest { browsing, key });
        for interest in interests(false).chain(interests(true)) {
            let mut previous = (interest, 0, 0);
            while let Some(waiter) = self.queue(queue).waiters.next_after(previous) {
                self.retry_waiter(waiter.2, host);
                if self.queue(queue).available.get(place).is_none() {
                    return;
                }
                previous = waiter;
            }
        }
    }
}
