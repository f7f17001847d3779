//! Discarding expired messages that no get would ever meet, such as replies that came too late.

use std::collections::BTreeSet;

use super::get::Found;
use super::queue::QueueId;
use super::{Engine, Host, Tick};

const SWEEP_PERIOD: Tick = 10_000_000;
/// Calls get their turn between steps of this many.
const DISCARDS_A_STEP: usize = 2_000;

#[derive(Default)]
pub struct Sweeper {
    /// Those that may hold a message with an expiry.
    pub queues: BTreeSet<QueueId>,
    pub due: Option<Tick>,
}

impl Sweeper {
    pub fn plan(&mut self, now: Tick) {
        if self.due.is_none() && !self.queues.is_empty() {
            self.due = Some(now + SWEEP_PERIOD);
        }
    }
}

impl Engine {
    pub(super) fn sweep(&mut self, host: &mut impl Host) {
        if self.sweeper.due.is_none_or(|due| due > host.now().tick) {
            return;
        }
        self.sweeper
            .queues
            .retain(|id| self.queues.get(id).is_some_and(|it| it.available.next_to_expire().is_some()));
        let mut allowance = DISCARDS_A_STEP;
        for queue in self.sweeper.queues.clone() {
            while allowance > 0 && self.discard_one_expired(queue, host) {
                allowance -= 1;
            }
        }
        self.sweeper.due.take_if(|_| allowance > 0);
    }

    /// An expired message never keeps a new one out.
    pub(super) fn discard_expired_if_full(&mut self, id: QueueId, host: &mut impl Host) {
        while self.queue(id).is_full() && self.discard_one_expired(id, host) {}
    }

    fn discard_one_expired(&mut self, queue: QueueId, host: &mut impl Host) -> bool {
        let next = self.queue(queue).available.next_to_expire();
        let expired =
            next.filter(|message| message.has_expired(host.now().unix_ms)).map(|message| message.place);
        expired.map(|place| self.remove(Found { queue, place, put_by: None }, host)).is_some()
    }
}
