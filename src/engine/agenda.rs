//! What one call makes necessary for others. It is done once that call has its answer, so no
//! rule ever runs in the middle of another.

use super::queue::QueueId;
use super::{ConnectionId, Engine, Host, Place};

pub enum Errand {
    /// A message has become available on a queue with waiters.
    Offer(QueueId, Place),
    RetryWaiters(QueueId),
    RetryWaiter(ConnectionId),
    RetryStalled,
    /// The conditions for a trigger message were met.
    Trigger(QueueId),
    /// They may be met now.
    ConsiderTrigger(QueueId),
    /// Drops a deleted queue, if nothing refers to it any more.
    Reap(QueueId),
}

impl Engine {
    pub(super) fn follow_up(&mut self, host: &mut impl Host) {
        while let Some(errand) = self.agenda.pop_front() {
            match errand {
                Errand::RetryStalled => {
                    self.advance_moves(host);
                    self.sweep(host);
                    for (from, call) in std::mem::take(&mut self.stalled) {
                        self.run(from, call, host);
                    }
                }
                Errand::RetryWaiter(connection) => self.retry_waiter(connection, host),
                Errand::Offer(id, _)
                | Errand::RetryWaiters(id)
                | Errand::Trigger(id)
                | Errand::ConsiderTrigger(id)
                | Errand::Reap(id)
                    if !self.queues.contains_key(&id) => {}
                Errand::Offer(id, place) => self.offer(id, place, host),
                Errand::RetryWaiters(id) => self.retry_waiters(self.queue(id).waiters.everyone(), host),
                Errand::Trigger(id) => self.trigger(id, host),
                Errand::ConsiderTrigger(id) => self.consider_trigger(id, host),
                Errand::Reap(id) => {
                    if self.queue(id).check_unused().is_ok() {
                        self.queues.remove(&id);
                    }
                }
            }
        }
        self.sweeper.plan(host.now().tick);
    }
}
