//! Checks on the MQMD of a put.

use super::message::MAX_PRIORITY;
use crate::mqi::constants::*;
use crate::mqi::structures::Mqmd;
use crate::mqi::{Failure, Name, refuse};
use crate::protocol::Warning;

const ASKING_FOR_REPORTS: i32 = MQRO_EXCEPTION | MQRO_EXPIRATION | MQRO_COA | MQRO_COD | MQRO_PAN | MQRO_NAN;
const KNOWN_REPORT_OPTIONS: i32 = MQRO_EXCEPTION_WITH_FULL_DATA
    | MQRO_EXPIRATION_WITH_FULL_DATA
    | MQRO_COA_WITH_FULL_DATA
    | MQRO_COD_WITH_FULL_DATA
    | MQRO_PAN
    | MQRO_NAN
    | MQRO_ACTIVITY
    | MQRO_PASS_MSG_ID
    | MQRO_PASS_CORREL_ID
    | MQRO_DISCARD_MSG
    | MQRO_PASS_DISCARD_AND_EXPIRY;
const KNOWN_FLAGS: i32 =
    MQMF_SEGMENTATION_ALLOWED | MQMF_MSG_IN_GROUP | MQMF_LAST_MSG_IN_GROUP | MQMF_SEGMENT | MQMF_LAST_SEGMENT;

/// Some unknown options pass only if the message is `remote`: its destination may know them.
pub fn check(descriptor: &Mqmd, remote: bool) -> Result<Warning, Failure> {
    let Mqmd { report, msg_type, expiry, feedback, priority, persistence, msg_flags, .. } = *descriptor;
    if !(MQMT_SYSTEM_FIRST..=MQMT_APPL_LAST).contains(&msg_type) {
        refuse!(MQRC_MSG_TYPE_ERROR, "MsgType {msg_type} is outside 1 to {MQMT_APPL_LAST}");
    }
    if expiry <= 0 && expiry != MQEI_UNLIMITED {
        refuse!(MQRC_EXPIRY_ERROR, "Expiry is {expiry}; give tenths of a second, or MQEI_UNLIMITED");
    }
    if !(MQFB_NONE..=MQFB_APPL_LAST).contains(&feedback) {
        refuse!(MQRC_FEEDBACK_ERROR, "Feedback {feedback} is outside 0 to {MQFB_APPL_LAST}");
    }
    if priority < MQPRI_PRIORITY_AS_Q_DEF {
        refuse!(MQRC_PRIORITY_ERROR, "Priority is {priority}; give 0 to 9, or MQPRI_PRIORITY_AS_Q_DEF");
    }
    if !(MQPER_NOT_PERSISTENT..=MQPER_PERSISTENCE_AS_Q_DEF).contains(&persistence) {
        refuse!(MQRC_PERSISTENCE_ERROR, "Persistence {persistence} is not an MQPER_ value");
    }
    if (msg_type == MQMT_REQUEST || report & ASKING_FOR_REPORTS != 0)
        && Name::from_field(&descriptor.reply_to_q).is_blank()
    {
        refuse!(MQRC_MISSING_REPLY_TO_Q, "a request, or a message that asks for reports, needs ReplyToQ");
    }
    let tolerated = |anywhere, if_remote| if remote { anywhere | if_remote } else { anywhere };
    let unknown_reports = report & !KNOWN_REPORT_OPTIONS;
    if unknown_reports & !tolerated(MQRO_ACCEPT_UNSUP_MASK, MQRO_ACCEPT_UNSUP_IF_XMIT_MASK) != 0 {
        refuse!(MQRC_REPORT_OPTIONS_ERROR, "Report has unknown options {unknown_reports:#x}");
    }
    if msg_flags & !KNOWN_FLAGS & !tolerated(MQMF_ACCEPT_UNSUP_MASK, MQMF_ACCEPT_UNSUP_IF_XMIT_MASK) != 0 {
        refuse!(MQRC_MSG_FLAGS_ERROR, "MsgFlags has unknown flags {:#x}", msg_flags & !KNOWN_FLAGS);
    }
    Ok(if priority > MAX_PRIORITY {
        Some(Failure::new(MQRC_PRIORITY_EXCEEDS_MAXIMUM, "the message was queued at priority 9"))
    } else if unknown_reports != 0 {
        Some(Failure::new(MQRC_UNKNOWN_REPORT_OPTION, "Report has an option that is carried but not known"))
    } else {
        None
    })
}
