//! Discarding expired messages, also those that no get would ever meet, such as late replies.

use std::collections::BTreeSet;

use super::get::{Found, fetch};
use super::queue::QueueId;
use super::reports::EXPIRY;
use super::{Attempt, Engine, Host, Need, Tick, Unfinished, secure_room};

/// How long an expired message may lie unnoticed. A requester may be waiting for its report.
const SWEEP_PERIOD: Tick = 1_000_000;
/// Calls get their turn between steps of this many.
const DISCARDS_A_STEP: usize = 2_000;

#[derive(Default)]
pub struct Sweeper {
    /// Those that may hold a message with an expiry.
    pub queues: BTreeSet<QueueId>,
    pub due: Option<Tick>,
    /// It awaits a body or room, and must go on as soon as the host has that: a body is not kept.
    pub stalled: bool,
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
        let now = host.now().tick;
        if self.sweeper.due.take_if(|due| *due <= now).is_none() && !self.sweeper.stalled {
            return;
        }
        self.sweeper.stalled = false;
        self.sweeper
            .queues
            .retain(|id| self.queues.get(id).is_some_and(|it| it.available.expiring().next().is_some()));
        let mut allowance = DISCARDS_A_STEP;
        for queue in self.sweeper.queues.clone() {
            while allowance > 0 {
                match self.discard_one_expired(queue, host) {
                    Ok(true) => allowance -= 1,
                    Ok(false) => break,
                    Err(_) => {
                        self.sweeper.stalled = true;
                        break;
                    }
                }
            }
        }
        if allowance == 0 {
            self.sweeper.due = Some(now);
        }
    }

    /// An expired message never keeps a new one out.
    pub(super) fn discard_expired_if_full(&mut self, id: QueueId, host: &mut impl Host) -> Attempt<()> {
        while !self.queue(id).has_room_for(1) && self.discard_one_expired(id, host)? {}
        Ok(())
    }

    /// The message goes and its report comes in one unit of work. It may stall, but never fails.
    pub(super) fn discard_expired(&mut self, found: Found, host: &mut impl Host) -> Attempt<()> {
        let (lane, unix_ms) = (self.lane_of(found), host.now().unix_ms);
        let reporting = lane.get(found.place).filter(|message| message.reports_expiry);
        let also_expired =
            || lane.expiring().take_while(|it| it.has_expired(unix_ms)).filter(|it| it.place != found.place);
        let body = match reporting.map(|message| fetch(message, also_expired, host)) {
            Some(Ok(body)) => body,
            Some(Err(Unfinished::Stalled)) => return Err(Unfinished::Stalled),
            // A damaged message cannot say where its report should go.
            Some(Err(_)) | None => return Ok(_ = self.remove(found, host)),
        };
        // The report is no longer than what it replaces.
        secure_room(Need::Reserved, host)?;
        // The report on an uncommitted message shares the fate of its put, but is not that unit's work.
        let unit = found.put_by.unwrap_or_else(|| self.new_unit(0));
        let operations = self.unit_mut(unit).operations;
        self.hold_get(unit, found, host);
        self.report(EXPIRY, &body, 0, unix_ms)
            .into_iter()
            .for_each(|report| self.send_report(report, unit, host));
        self.unit_mut(unit).operations = operations;
        found.put_by.is_none().then(|| self.commit(unit, host));
        Ok(())
    }

    fn discard_one_expired(&mut self, queue: QueueId, host: &mut impl Host) -> Attempt<bool> {
        let next = self.queue(queue).available.expiring().next();
        let Some(place) = next.filter(|it| it.has_expired(host.now().unix_ms)).map(|it| it.place) else {
            return Ok(false);
        };
        self.discard_expired(Found { queue, place, put_by: None }, host).map(|()| true)
    }
}
