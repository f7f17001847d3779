//! The numbered messages that scripts look for. Their wording is part of the interface, so it stays
//! IBM's; what Carteiro has to add goes on the line below.

use super::Printable;
use crate::mqi::Failure;
use crate::mqi::attributes::ObjectKind;
use crate::mqi::constants::*;

pub const QUEUE_CLEARED: &str = "AMQ8022I: IBM MQ queue cleared.";
pub const SYNTAX_ERROR: &str = "AMQ8405I: Syntax error detected at or near end of command segment below:-";
pub const QUEUE_STATUS_DETAILS: &str = "AMQ8450I: Display queue status details.";
pub const CONNECTION_DETAILS: &str = "AMQ8276I: Display Connection details.";
pub const CONNECTION_STOPPED: &str = "AMQ8457I: IBM MQ connection stopped.";
pub const PING_COMPLETE: &str = "AMQ8415I: Ping IBM MQ Queue Manager command complete.";
pub const SECURITY_REFRESHED: &str = "AMQ8560I: IBM MQ security cache refreshed.";

pub const NO_TRANSACTIONS: &str = "There are no matching prepared or heuristically completed transactions.";

pub const LOG_UNAVAILABLE: &str = "AMQ7017S: Log not available.";
pub const NAME_NOT_VALID: &str = "AMQ7048E: The queue manager name is either not valid or not known.";
pub const QUEUE_MANAGER_RUNNING: &str = "AMQ8041E: IBM MQ queue manager running.";
pub const QUEUE_MANAGER_EXISTS: &str = "AMQ8110E: IBM MQ queue manager already exists.";
pub const QUEUE_MANAGER_UNKNOWN: &str = "AMQ8118E: IBM MQ queue manager does not exist.";
pub const QUEUE_MANAGER_UNAVAILABLE: &str = "AMQ8146E: IBM MQ queue manager not available.";
pub const QUEUE_MANAGER_QUIESCING: &str = "AMQ8156E: IBM MQ queue manager quiescing.";

/// What is said of one kind of object.
pub struct Confirmations {
    pub created: &'static str,
    pub changed: &'static str,
    pub deleted: &'static str,
    pub details: &'static str,
}

pub fn about(kind: ObjectKind) -> Confirmations {
    use ObjectKind::*;
    match kind {
        QueueManager => Confirmations {
            created: "AMQ8001I: IBM MQ queue manager created.",
            changed: "AMQ8005I: IBM MQ queue manager changed.",
            deleted: "AMQ8002I: IBM MQ queue manager deleted.",
            details: "AMQ8408I: Display Queue Manager details.",
        },
        LocalQueue | AliasQueue | ModelQueue | RemoteQueue => Confirmations {
            created: "AMQ8006I: IBM MQ queue created.",
            changed: "AMQ8008I: IBM MQ queue changed.",
            deleted: "AMQ8007I: IBM MQ queue deleted.",
            details: "AMQ8409I: Display Queue details.",
        },
        Process => Confirmations {
            created: "AMQ8010I: IBM MQ process created.",
            changed: "AMQ8012I: IBM MQ process changed.",
            deleted: "AMQ8011I: IBM MQ process deleted.",
            details: "AMQ8407I: Display Process details.",
        },
        Namelist => Confirmations {
            created: "AMQ8552I: IBM MQ namelist created.",
            changed: "AMQ8551I: IBM MQ namelist changed.",
            deleted: "AMQ8553I: IBM MQ namelist deleted.",
            details: "AMQ8550I: Display namelist details.",
        },
    }
}

/// The message for a failure that concerns `object`, and below it the cause. No final newline.
pub fn explain(failure: &Failure, object: &str) -> String {
    let headline = match failure.reason {
        MQRC_UNKNOWN_OBJECT_NAME => &format!("AMQ8147E: IBM MQ object {object} not found."),
        MQRCCF_OBJECT_ALREADY_EXISTS => "AMQ8150E: IBM MQ object already exists.",
        MQRCCF_OBJECT_WRONG_TYPE => "AMQ8151E: IBM MQ object has wrong type.",
        MQRCCF_LIKE_OBJECT_WRONG_TYPE => "AMQ8152E: Source IBM MQ object has wrong type.",
        MQRC_Q_NOT_EMPTY => "AMQ8143E: IBM MQ queue not empty.",
        MQRC_OBJECT_IN_USE | MQRCCF_OBJECT_OPEN => "AMQ8148E: IBM MQ object in use.",
        MQRCCF_ATTR_VALUE_ERROR | MQRCCF_ATTR_VALUE_FIXED => "AMQ8425E: Attribute value error.",
        MQRCCF_Q_STATUS_NOT_FOUND => "AMQ8565E: Queue Status not found.",
        MQRCCF_CONNECTION_ID_ERROR => "AMQ8461E: Connection identifier not found.",
        MQRCCF_CONN_NOT_STOPPED => "AMQ8458E: IBM MQ connection not stopped.",
        MQRC_NOT_AUTHORIZED => "AMQ8135E: Not authorized.",
        MQRC_CONNECTION_BROKEN => "AMQ8145E: Connection broken.",
        MQRC_Q_MGR_NAME_ERROR => QUEUE_MANAGER_UNKNOWN,
        MQRC_Q_MGR_NOT_AVAILABLE | MQRC_Q_MGR_STOPPING => QUEUE_MANAGER_UNAVAILABLE,
        MQRC_Q_MGR_QUIESCING => QUEUE_MANAGER_QUIESCING,
        other => &format!("AMQ8101S: IBM MQ error ({other:X}) has occurred."),
    };
    format!("{headline}\n{}", Printable(&*failure.cause))
}
