//! A put that the queue manager cuts into segments. It asks the caller for one at a time, so
//! memory holds one however long the message is.

use std::collections::BTreeSet;

use super::enqueue::{Load, overhead};
use super::get::Found;
use super::put::{Accepted, need_for};
use super::unit::UnitId;
use super::{Attempt, Body, ConnectionId, Engine, Host, Serial, Transfer, Unfinished, secure_room};
use crate::mqi::constants::*;
use crate::mqi::structures::Mqmd;
use crate::mqi::{Failure, refuse};
use crate::protocol::Answer;

/// All segments but the last are multiples of this, so that no character or number is cut in two.
const GRANULE_BYTES: u32 = 16;

pub struct Segmenting {
    accepted: Accepted,
    unit: UnitId,
    segment_bytes: u32,
    sent_bytes: u32,
    /// Of the segments so far and the reports of their arrival.
    serials: BTreeSet<Serial>,
}

impl Segmenting {
    fn next_length(&self) -> u32 {
        self.segment_bytes.min(self.accepted.receipt.data_length - self.sent_bytes)
    }

    fn next_descriptor(&self) -> Mqmd {
        let (whole, length) = (&self.accepted.stored, self.next_length());
        let ends_data = self.sent_bytes + length == self.accepted.receipt.data_length;
        let ends_message = whole.msg_flags & (MQMF_SEGMENT | MQMF_LAST_SEGMENT) != MQMF_SEGMENT;
        let last = if ends_data && ends_message { MQMF_LAST_SEGMENT } else { MQMF_NONE };
        Mqmd {
            offset: whole.offset + self.sent_bytes as i32,
            msg_flags: whole.msg_flags & !MQMF_LAST_SEGMENT | MQMF_SEGMENT | last,
            original_length: length as i32,
            ..*whole
        }
    }
}

impl Engine {
    /// The route has refused the message whole. That stands, unless it is only too long and may be cut.
    pub(super) fn begin_segmenting(
        &mut self,
        from: ConnectionId,
        accepted: Accepted,
        refusal: Failure,
        host: &mut impl Host,
    ) -> Attempt {
        let Accepted { route, manner, ref stored, .. } = accepted;
        let capacity = self.queue(route.queue).definition.max_length.min(self.manager.max_length);
        let segment_bytes =
            capacity.saturating_sub(overhead(&route, true) as u32) / GRANULE_BYTES * GRANULE_BYTES;
        let too_long = matches!(refusal.reason, MQRC_MSG_TOO_BIG_FOR_Q | MQRC_MSG_TOO_BIG_FOR_Q_MGR);
        if !too_long || stored.msg_flags & MQMF_SEGMENTATION_ALLOWED == 0 || segment_bytes == 0 {
            return Err(refusal.into());
        }
        // If the first segment has room, so have all, even beyond MAXDEPTH.
        self.check_takes(&route, Load::one(&route, stored, segment_bytes as usize))?;
        let unit = if manner.syncpoint {
            self.current_unit(from, host.now().unix_ms)?
        } else {
            self.check_may_use_own_unit(from, manner.persistent)?;
            self.new_unit(0)
        };
        let segmenting =
            Segmenting { accepted, unit, segment_bytes, sent_bytes: 0, serials: BTreeSet::new() };
        let wanted = segmenting.next_length();
        self.transfers.insert(from, Transfer::Segmenting(Box::new(segmenting)));
        Ok(Answer::Wanted(wanted).into())
    }

    pub(super) fn continue_segmenting(
        &mut self,
        from: ConnectionId,
        mut segmenting: Box<Segmenting>,
        data: &mut Vec<u8>,
        host: &mut impl Host,
    ) -> Attempt {
        let outcome = match self.put_segment(&mut segmenting, data, host) {
            Ok(()) if segmenting.next_length() == 0 => {
                let Segmenting { accepted, unit, .. } = *segmenting;
                let callers_unit = accepted.manner.syncpoint.then_some(unit);
                callers_unit.is_none().then(|| self.commit(unit, host));
                return self.conclude_put(from, accepted, callers_unit);
            }
            Ok(()) => Ok(Answer::Wanted(segmenting.next_length()).into()),
            Err(refused @ Unfinished::Refused(_)) => {
                self.abandon_segmenting(&segmenting, host);
                return Err(refused);
            }
            Err(stalled) => Err(stalled),
        };
        self.transfers.insert(from, Transfer::Segmenting(segmenting));
        outcome
    }

    /// Takes back the segments so far and their reports, and leaves the rest of the caller's unit as it was.
    pub(super) fn abandon_segmenting(&mut self, segmenting: &Segmenting, host: &mut impl Host) {
        let Segmenting { unit: id, ref serials, .. } = *segmenting;
        if !segmenting.accepted.manner.syncpoint {
            self.back_out(id, host);
        } else if let Some(unit) = self.units.get_mut(&id) {
            unit.operations -= usize::from(!serials.is_empty());
            let puts = unit.puts.iter().flat_map(|(&queue, lane)| {
                lane.places().map(move |place| Found { queue, place, put_by: Some(id) })
            });
            let own: Vec<_> = puts.filter(|found| serials.contains(&found.place.serial())).collect();
            own.into_iter().for_each(|found| _ = self.remove(found, host));
        }
    }

    fn put_segment(
        &mut self,
        segmenting: &mut Segmenting,
        data: &mut Vec<u8>,
        host: &mut impl Host,
    ) -> Attempt<()> {
        let (route, length, descriptor) =
            (segmenting.accepted.route, segmenting.next_length(), segmenting.next_descriptor());
        if data.len() != length as usize {
            refuse!(MQRC_BUFFER_LENGTH_ERROR, "{} bytes came of the {length} asked for", data.len());
        }
        let Some(operations) = self.units.get(&segmenting.unit).map(|unit| unit.operations) else {
            refuse!(MQRC_BACKED_OUT, "the transaction's work here was backed out");
        };
        self.check_route(&route, MQIA_INHIBIT_PUT)?;
        secure_room(need_for(&descriptor, Load::one(&route, &descriptor, data.len())), host)?;
        let first_serial = self.last_serial + 1;
        self.put_item(&route, Body { descriptor, data: std::mem::take(data) }, Some(segmenting.unit), host);
        // However many segments, it is one put.
        self.unit_mut(segmenting.unit).operations = operations + usize::from(segmenting.serials.is_empty());
        segmenting.serials.extend(first_serial..=self.last_serial);
        segmenting.sent_bytes += length;
        Ok(())
    }
}
