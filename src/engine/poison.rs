//! Moving a message that keeps being backed out to its backout queue, or else to the dead-letter queue.

use std::collections::VecDeque;

use super::enqueue::{Load, overhead};
use super::get::{Found, fetch};
use super::objects::name_in;
use super::queue::{Queue, QueueId};
use super::route::Route;
use super::unit::UnitId;
use super::{Attempt, Body, Engine, Host, Message, Need, Place, Unfinished, secure_room};
use crate::mqi::constants::*;
use crate::mqi::structures::{Mqdlh, Mqmd};
use crate::protocol::Resolved;

/// A unit of the queue manager's own that has taken some messages, and has yet to put them all.
pub struct Move {
    unit: UnitId,
    source: QueueId,
    remaining: VecDeque<Place>,
    target: Route,
    as_dead_letters: bool,
}

/// Whether backing this message out once more moves it. A program that requeues for itself sees
/// it with a count that has reached the threshold, and then once above it, before that.
pub fn is_poison(queue: &Queue, message: &Message) -> bool {
    let attributes = &queue.definition.attributes;
    message.backout_count > 0
        && !queue.definition.transmits
        && (1..message.backout_count).contains(&attributes.integer(MQIA_BACKOUT_THRESHOLD))
        && !attributes.text(MQCA_BACKOUT_REQ_Q_NAME).is_empty()
}

impl Engine {
    /// Takes the message, with the rest of its group, unless no target would have them.
    pub(super) fn begin_move(&mut self, source: QueueId, place: Place, host: &mut impl Host) {
        let queue = self.queue(source);
        let Some(message) = queue.available.get(place) else { return };
        let messages = message
            .sequence
            .as_ref()
            .map_or(vec![message], |item| queue.available.group(item.group_id).collect());
        let longest = messages.iter().map(|message| message.length).max().unwrap_or(0) as usize;
        let (count, persistent) = (messages.len() as u32, messages.iter().any(|message| message.persistent));
        let takes = |route: &Route, header_bytes: usize| {
            let load =
                Load { count, length: (longest + header_bytes + overhead(route, true)) as u64, persistent };
            route.queue != source
                && self
                    .check_route(route, MQIA_INHIBIT_PUT)
                    .and_then(|()| self.check_takes(route, load))
                    .is_ok()
        };
        let requeue = name_in(&queue.definition.attributes, MQCA_BACKOUT_REQ_Q_NAME);
        let backout = self.route(requeue, self.manager.name).ok().filter(|route| takes(route, 0));
        let dead = || self.dead_letter_route().ok().filter(|route| takes(route, size_of::<Mqdlh>()));
        let Some(target) = backout.or_else(dead) else { return };

        let remaining: VecDeque<_> = messages.iter().map(|message| message.place).collect();
        let unit = self.new_unit(0);
        self.unit_mut(unit).leaves_poison = true;
        remaining
            .iter()
            .for_each(|&place| self.hold_get(unit, Found { queue: source, place, put_by: None }, host));
        self.moves.push(Move { unit, source, remaining, target, as_dead_letters: backout.is_none() });
        self.advance_moves(host);
    }

    /// Each goes as far as it can without waiting for a body or for room.
    pub(super) fn advance_moves(&mut self, host: &mut impl Host) {
        for mut pending in std::mem::take(&mut self.moves) {
            match self.advance_move(&mut pending, host) {
                Ok(()) => _ = self.commit(pending.unit, host),
                Err(Unfinished::Refused(failure)) => {
                    let name = self.queue(pending.source).name();
                    host.notice(format!(
                        "A message that keeps being backed out stays on queue {name}: {failure}."
                    ));
                    self.back_out(pending.unit, host);
                }
                Err(_) => self.moves.push(pending),
            }
        }
    }

    fn advance_move(&mut self, pending: &mut Move, host: &mut impl Host) -> Attempt<()> {
        let unix_ms = host.now().unix_ms;
        while let Some(&place) = pending.remaining.front() {
            let held = |place: &Place| &*self.units[&pending.unit].gets[&(pending.source, *place)].message;
            let message = held(&place);
            let body = fetch(message, || pending.remaining.iter().skip(1).map(held), host)?;
            secure_room(
                if message.persistent { Need::Log(message.length.into()) } else { Need::Memory },
                host,
            )?;
            let descriptor = Mqmd { backout_count: 0, ..message.descriptor(&body, unix_ms) };
            let mut copy = Body { descriptor, data: body.data.clone() };
            if pending.as_dead_letters {
                let source =
                    Resolved { queue: self.queue(pending.source).name(), queue_manager: self.manager.name };
                copy = self.dead_letter(&copy, MQRC_BACKOUT_THRESHOLD_REACHED, source, unix_ms);
            }
            self.deliver(&pending.target, copy, Some(pending.unit), host).map_err(|refused| refused.1)?;
            pending.remaining.pop_front();
        }
        Ok(())
    }
}
