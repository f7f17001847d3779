//! Report messages: confirmation of arrival and of delivery, and expiry.

use super::context::Context;
use super::enqueue::unwrap_transmission;
use super::unit::UnitId;
use super::{Body, Engine, Host};
use crate::mqi::constants::*;
use crate::mqi::structures::Mqmd;
use crate::mqi::{Name, headers};
use crate::protocol::Resolved;

/// How much of the program's data a report "with data" has, after any MQ headers.
const EXCERPT_BYTES: usize = 100;
/// An expiry report has no time left to inherit, so it gets a minute.
const INHERITED_EXPIRY_TENTHS: i32 = 600;

/// An event that can be reported: its feedback code, and the options that ask for it.
#[derive(Clone, Copy, PartialEq)]
pub struct Event {
    feedback: i32,
    plain: i32,
    with_data: i32,
    with_full_data: i32,
}

pub const ARRIVAL: Event = Event {
    feedback: MQFB_COA,
    plain: MQRO_COA,
    with_data: MQRO_COA_WITH_DATA,
    with_full_data: MQRO_COA_WITH_FULL_DATA,
};
pub const DELIVERY: Event = Event {
    feedback: MQFB_COD,
    plain: MQRO_COD,
    with_data: MQRO_COD_WITH_DATA,
    with_full_data: MQRO_COD_WITH_FULL_DATA,
};
pub const EXPIRY: Event = Event {
    feedback: MQFB_EXPIRATION,
    plain: MQRO_EXPIRATION,
    with_data: MQRO_EXPIRATION_WITH_DATA,
    with_full_data: MQRO_EXPIRATION_WITH_FULL_DATA,
};

impl Event {
    pub fn is_wanted(self, descriptor: &Mqmd) -> bool {
        descriptor.report & self.plain != 0
    }
}

pub struct Report {
    to: Resolved,
    body: Body,
}

impl Engine {
    /// `expiry` is what the original has left.
    pub(super) fn report(&mut self, event: Event, body: &Body, expiry: i32, unix_ms: u64) -> Option<Report> {
        if !event.is_wanted(&body.descriptor) {
            return None;
        }
        let unwrapped = (event == EXPIRY).then(|| unwrap_transmission(body)).flatten();
        let (original, data) = unwrapped.unwrap_or((body.descriptor, &body.data));
        let asks = |options: i32| original.report & options == options;
        let length = if asks(event.with_full_data) {
            data.len()
        } else if asks(event.with_data) {
            data.len().min(headers::length(&original, data) + EXCERPT_BYTES)
        } else {
            0
        };
        let own = self.own_descriptor(unix_ms);
        let inherits = asks(MQRO_PASS_DISCARD_AND_EXPIRY);
        let mut descriptor = Mqmd {
            version: MQMD_VERSION_2,
            report: if inherits { original.report & MQRO_DISCARD_MSG } else { MQRO_NONE },
            msg_type: MQMT_REPORT,
            expiry: match (inherits, event) {
                (false, _) => MQEI_UNLIMITED,
                (true, EXPIRY) => INHERITED_EXPIRY_TENTHS,
                (true, _) => expiry,
            },
            feedback: event.feedback,
            msg_id: if asks(MQRO_PASS_MSG_ID) { original.msg_id } else { own.msg_id },
            correl_id: if asks(MQRO_PASS_CORREL_ID) { original.correl_id } else { original.msg_id },
            reply_to_q: own.reply_to_q,
            reply_to_q_mgr: own.reply_to_q_mgr,
            // It means something only for a segment, and would cost a version 1 reader an MQMDE.
            original_length: match original.original_length {
                MQOL_UNDEFINED if original.msg_flags & MQMF_SEGMENT != 0 => data.len() as i32,
                known => known,
            },
            ..original
        };
        Context { identity: Context::of(&original).identity, ..Context::of(&own) }.write_to(&mut descriptor);
        let [queue, queue_manager] =
            [&original.reply_to_q, &original.reply_to_q_mgr].map(|it| Name::from_field(it));
        let body = Body { descriptor, data: data[..length].to_vec() };
        Some(Report { to: Resolved { queue, queue_manager }, body })
    }

    /// In the unit of the put, get or discard that it reports.
    pub(super) fn send_report(&mut self, report: Report, unit: UnitId, host: &mut impl Host) {
        self.send("report", report.to, report.body, Some(unit), host);
    }
}
