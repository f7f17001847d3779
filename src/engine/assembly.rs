//! MQGMO_COMPLETE_MSG. The segments are locked and sent one at a time, so memory holds one however
//! long the message is. They are taken only when the last has been read.

use std::collections::BTreeSet;

use super::get::{Pick, fetch};
use super::{Attempt, ConnectionId, Engine, Excerpt, Finished, Host, Message, Place, Transfer, Unfinished};
use crate::mqi::constants::*;
use crate::mqi::{Failure, refuse};
use crate::protocol::Answer;

pub struct Assembly {
    pick: Pick,
    places: Vec<Place>,
    sent: usize,
    bytes_wanted: u32,
}

impl Engine {
    /// Widens a first segment to its logical message, or to the leading run that agrees with it.
    pub(super) fn gather_segments(&self, pick: &mut Pick) -> Result<(), Failure> {
        let Some(whole) = pick.message.sequence.as_deref_mut() else { return Ok(()) };
        let (lane, mut last) = (self.lane_of(pick.found), *whole);
        let mut previous = lane.get(pick.found.place);
        while let Some(spot) = last.next().filter(|_| !last.ends_message()) {
            previous =
                previous.filter(|_| spot > last.spot).and_then(|previous| lane.continuation(previous, spot));
            let Some((segment, item)) = previous.and_then(|it| Some((it, **it.sequence.as_ref()?))) else {
                refuse!(
                    MQRC_INCOMPLETE_MSG,
                    "the first message lacks a segment, and shares its GroupId with a whole one"
                );
            };
            if (item.ccsid, item.encoding) != (whole.ccsid, whole.encoding) {
                let reason = if item.ccsid != whole.ccsid {
                    MQRC_INCONSISTENT_CCSIDS
                } else {
                    MQRC_INCONSISTENT_ENCODINGS
                };
                pick.warning =
                    Some(Failure::new(reason, "only the segments that are represented alike were returned"));
                break;
            }
            let Some(length) =
                pick.message.length.checked_add(segment.length).filter(|it| *it <= i32::MAX as u32)
            else {
                break;
            };
            pick.further_segments.push(segment.place);
            pick.message.length = length;
            pick.message.persistent |= segment.persistent;
            whole.span = whole.span.saturating_add(item.span);
            whole.flags |= item.flags & (MQMF_LAST_SEGMENT | MQMF_LAST_MSG_IN_GROUP);
            last = item;
        }
        (pick.descriptor.msg_flags, pick.descriptor.original_length) = (whole.flags, whole.span);
        Ok(())
    }

    pub(super) fn begin_assembly(&mut self, from: ConnectionId, pick: Pick) -> Attempt {
        let mut places: Vec<_> = pick.places().collect();
        // What the caller's own unit has put is hidden from others as it is.
        if pick.found.put_by.is_none() {
            places = self.lock(pick.found.queue, places);
        }
        let bytes_wanted = pick.message.length.min(pick.room);
        self.transfers
            .insert(from, Transfer::Assembly(Box::new(Assembly { pick, places, sent: 0, bytes_wanted })));
        Ok(Answer::Part(0).into())
    }

    pub(super) fn continue_assembly(
        &mut self,
        from: ConnectionId,
        mut assembly: Box<Assembly>,
        host: &mut impl Host,
    ) -> Attempt {
        let outcome = match self.next_part(from, &mut assembly, host) {
            Ok(Some(part)) => {
                let answer = Answer::Part(part.length as u32);
                Ok(Finished { data: Some(part), ..answer.into() })
            }
            Ok(None) => {
                return self.with_lock_lifted(from, assembly.pick.hobj, assembly.pick.options, |engine| {
                    engine.abandon_assembly(from, &assembly);
                    engine.conclude_get(from, assembly.pick, host)
                });
            }
            Err(refused @ Unfinished::Refused(_)) => {
                self.abandon_assembly(from, &assembly);
                return Err(refused);
            }
            Err(stalled) => Err(stalled),
        };
        self.transfers.insert(from, Transfer::Assembly(assembly));
        outcome
    }

    /// Unlocks the segments, but for any that the handle's browse had locked before.
    pub(super) fn abandon_assembly(&mut self, from: ConnectionId, assembly: &Assembly) {
        let Assembly { pick, places, .. } = assembly;
        let handle = self.session(from).and_then(|session| session.handle(pick.hobj));
        let kept: BTreeSet<_> = handle.iter().flat_map(|handle| &handle.cursor.locked).collect();
        let freed: Vec<_> = places.iter().filter(|place| !kept.contains(place)).copied().collect();
        self.unlock(pick.found.queue, &freed);
    }

    /// `None` once all has been sent, and the get can be concluded.
    fn next_part(
        &mut self,
        from: ConnectionId,
        assembly: &mut Assembly,
        host: &mut impl Host,
    ) -> Attempt<Option<Excerpt>> {
        let Assembly { pick, places, sent, bytes_wanted } = assembly;
        if self.queue(pick.found.queue).deleted {
            refuse!(MQRC_Q_DELETED, "the dynamic queue has been deleted");
        }
        if pick.found.put_by.is_some_and(|unit| !self.units.contains_key(&unit)) {
            refuse!(MQRC_BACKED_OUT, "the transaction's work here was backed out");
        }
        // Each segment's delivery is reported, also of those that the buffer has no room for.
        let reporting = pick.is_removing() && pick.descriptor.report & MQRO_COD != 0;
        let mut remaining = places[*sent..].iter().filter_map(|&place| self.segment(pick, place));
        let Some(segment) = remaining.next().filter(|_| *bytes_wanted > 0 || reporting) else {
            return self.check_may_take(from, pick, host).map(|()| None);
        };
        let body = fetch(segment, || remaining, host)?;
        self.note_delivery(pick, &body, host);
        let length = body.data.len().min(*bytes_wanted as usize);
        *sent += 1;
        *bytes_wanted -= length as u32;
        Ok(Some(Excerpt { body, length }))
    }

    fn segment(&self, pick: &Pick, place: Place) -> Option<&Message> {
        self.queue(pick.found.queue).committed(place).or_else(|| self.lane_of(pick.found).get(place))
    }
}
