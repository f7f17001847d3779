//! The numbered messages that scripts look for. Their wording is part of the interface, so it stays
//! IBM's; what Carteiro has to add goes on the line below.

use super::Printable;
use crate::mqi::Failure;
use crate::mqi::constants::*;

pub const QUEUE_MANAGER_CHANGED: &str = "AMQ8005I: IBM MQ queue manager changed.";
pub const QUEUE_CREATED: &str = "AMQ8006I: IBM MQ queue created.";
pub const QUEUE_DELETED: &str = "AMQ8007I: IBM MQ queue deleted.";
pub const QUEUE_CHANGED: &str = "AMQ8008I: IBM MQ queue changed.";
pub const QUEUE_CLEARED: &str = "AMQ8022I: IBM MQ queue cleared.";
pub const SYNTAX_ERROR: &str = "AMQ8405I: Syntax error detected at or near end of command segment below:-";
pub const QUEUE_MANAGER_DETAILS: &str = "AMQ8408I: Display Queue Manager details.";
pub const QUEUE_DETAILS: &str = "AMQ8409I: Display Queue details.";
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

/// The message for a failure that concerns `object`, and below it the cause. No final newline.
pub fn explain(failure: &Failure, object: &str) -> String {
    let headline = match failure.reason {
        MQRC_UNKNOWN_OBJECT_NAME => &format!("AMQ8147E: IBM MQ object {object} not found."),
        MQRCCF_OBJECT_ALREADY_EXISTS => "AMQ8150E: IBM MQ object already exists.",
        MQRC_Q_NOT_EMPTY => "AMQ8143E: IBM MQ queue not empty.",
        MQRC_OBJECT_IN_USE | MQRCCF_OBJECT_OPEN => "AMQ8148E: IBM MQ object in use.",
        MQRCCF_ATTR_VALUE_ERROR | MQRCCF_ATTR_VALUE_FIXED => "AMQ8425E: Attribute value error.",
        MQRC_NOT_AUTHORIZED => "AMQ8135E: Not authorized.",
        MQRC_CONNECTION_BROKEN => "AMQ8145E: Connection broken.",
        MQRC_Q_MGR_NAME_ERROR => QUEUE_MANAGER_UNKNOWN,
        MQRC_Q_MGR_NOT_AVAILABLE | MQRC_Q_MGR_STOPPING => QUEUE_MANAGER_UNAVAILABLE,
        MQRC_Q_MGR_QUIESCING => QUEUE_MANAGER_QUIESCING,
        other => &format!("AMQ8101S: IBM MQ error ({other:X}) has occurred."),
    };
    format!("{headline}\n{}", Printable(&*failure.cause))
}
