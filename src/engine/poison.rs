//! Moving a message that keeps being backed out to its backout queue, or else to the dead-letter queue.

use std::collections::{BTreeSet, VecDeque};

use super::agenda::Errand;
use super::enqueue::{Load, overhead};
use super::get::{Found, fetch};
use super::lane::Lane;
use super::objects::name_in;
use super::queue::{Queue, QueueId};
use super::route::Route;
use super::sequence::Spot;
use super::unit::UnitId;
use super::{Attempt, Body, Engine, Host, Message, Need, Place, Unfinished, secure_room};
use crate::mqi::constants::*;
use crate::mqi::structures::{Mqdlh, Mqmd};
use crate::protocol::{Identifier, Resolved};

/// A unit of the queue manager's own that has taken some messages, and has yet to put them all.
pub struct Move {
    unit: UnitId,
    source: QueueId,
    remaining: VecDeque<Place>,
    target: Route,
    as_dead_letters: bool,
    group_id: Option<Identifier>,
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

/// The message with the rest of its group, or of its logical message.
fn with_companions<'a>(lane: &'a Lane, message: &'a Message) -> Vec<&'a Message> {
    let kind = message.sequence.as_ref().map_or(0, |item| item.flags & (MQMF_MSG_IN_GROUP | MQMF_SEGMENT));
    let Some(item) = message.sequence.as_ref().filter(|_| kind != 0) else { return vec![message] };
    let mut all: Vec<_> = lane.group(item.group_id).collect();
    // Two first items are two messages that share a GroupId, as when a program reuses its MQMD.
    let is_first = |it: &&&Message| it.sequence.as_ref().is_some_and(|item| item.spot == Spot::FIRST);
    if kind == MQMF_SEGMENT && all.iter().filter(is_first).count() > 1 {
        all.retain(|segment| segment.msg_id == message.msg_id);
    }
    all
}

impl Engine {
    pub(super) fn begin_moves(&mut self, poison: Vec<(QueueId, Place)>, host: &mut impl Host) {
        let mut tried = BTreeSet::new();
        for (source, place) in poison {
            if !tried.contains(&(source, place)) {
                self.begin_move(source, place, &mut tried, host);
            }
        }
    }

    /// Takes the message and its companions, unless no target would have them.
    fn begin_move(
        &mut self,
        source: QueueId,
        place: Place,
        tried: &mut BTreeSet<(QueueId, Place)>,
        host: &mut impl Host,
    ) {
        let queue = self.queue(source);
        let Some(message) = queue.available.get(place) else { return };
        let (messages, group_id) =
            (with_companions(&queue.available, message), message.sequence.as_ref().map(|it| it.group_id));
        tried.extend(messages.iter().map(|message| (source, message.place)));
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
        self.moves.push_back(Move {
            unit,
            source,
            remaining,
            target,
            as_dead_letters: backout.is_none(),
            group_id,
        });
        self.advance_moves(host);
    }

    /// In turn, until one has to wait for a body or for room.
    pub(super) fn advance_moves(&mut self, host: &mut impl Host) {
        while let Some(mut pending) = self.moves.pop_front() {
            match self.advance_move(&mut pending, host) {
                Ok(()) => {
                    self.commit(pending.unit, host);
                    pending.group_id.inspect(|group_id| self.release_getters(pending.source, group_id));
                }
                Err(Unfinished::Refused(failure)) => {
                    let name = self.queue(pending.source).name();
                    host.notice(format!(
                        "A message that keeps being backed out stays on queue {name}: {failure}."
                    ));
                    self.back_out(pending.unit, host);
                }
                Err(_) => return self.moves.push_front(pending),
            }
        }
    }

    /// A handle that is partway through the group would wait for its next item for ever.
    fn release_getters(&mut self, source: QueueId, group_id: &Identifier) {
        for handle in self.sessions.values_mut().flat_map(|session| session.handles.values_mut()) {
            if handle.route.is_some_and(|route| route.queue == source) {
                handle.progress.get.take_if(|standing| standing.group_id == *group_id);
            }
        }
        self.agenda.push_back(Errand::RetryWaiters(source));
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
