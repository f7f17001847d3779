//! Which options of an MQGET go together.

use super::get::BROWSE;
use crate::mqi::constants::*;
use crate::mqi::{Failure, Options, names, refuse};
use crate::protocol::GetOptions;

pub fn check(get: &GetOptions) -> Result<Options, Failure> {
    const IN_UNIT: i32 = MQGMO_SYNCPOINT | MQGMO_SYNCPOINT_IF_PERSISTENT;
    const ORDER: i32 =
        MQGMO_LOGICAL_ORDER | MQGMO_COMPLETE_MSG | MQGMO_ALL_MSGS_AVAILABLE | MQGMO_ALL_SEGMENTS_AVAILABLE;
    const MARKING: i32 = MQGMO_MARK_BROWSE_HANDLE
        | MQGMO_MARK_BROWSE_CO_OP
        | MQGMO_UNMARK_BROWSE_HANDLE
        | MQGMO_UNMARK_BROWSE_CO_OP;
    const OTHERS: i32 = MQGMO_WAIT | MQGMO_FAIL_IF_QUIESCING | MQGMO_ACCEPT_TRUNCATED_MSG | MQGMO_CONVERT;
    const CURSOR: i32 = BROWSE | MQGMO_MSG_UNDER_CURSOR;
    const BROWSERS: i32 = MARKING | MQGMO_UNMARKED_BROWSE_MSG | MQGMO_LOCK;
    // A message has no properties apart from its data, so each of these returns it as it was put.
    const PROPERTIES: i32 =
        MQGMO_NO_PROPERTIES | MQGMO_PROPERTIES_FORCE_MQRFH2 | MQGMO_PROPERTIES_COMPATIBILITY;

    let options = Options::new(get.options, names::MQGMO);
    if options.any(MQGMO_PROPERTIES_IN_HANDLE) {
        refuse!(MQRC_HMSG_ERROR, "message handles are not supported");
    }
    options.only(
        IN_UNIT | MQGMO_NO_SYNCPOINT | CURSOR | BROWSERS | MQGMO_UNLOCK | ORDER | PROPERTIES | OTHERS,
    )?;
    options.at_most_one(IN_UNIT | MQGMO_NO_SYNCPOINT)?;
    options.at_most_one(CURSOR)?;
    options.at_most_one(MARKING)?;
    options.at_most_one(PROPERTIES)?;
    options.apart(IN_UNIT, BROWSE)?;
    options.apart(MQGMO_SYNCPOINT_IF_PERSISTENT, MQGMO_COMPLETE_MSG)?;
    options.apart(MQGMO_UNLOCK, !(MQGMO_UNLOCK | MQGMO_NO_SYNCPOINT))?;
    options.apart(MARKING | MQGMO_UNMARKED_BROWSE_MSG, ORDER | MQGMO_LOCK)?;
    options.needs(BROWSERS, BROWSE)?;
    options.needs(MQGMO_UNMARKED_BROWSE_MSG, MQGMO_BROWSE_FIRST | MQGMO_BROWSE_NEXT)?;
    if options.any(MQGMO_WAIT) && get.wait_ms < MQWI_UNLIMITED {
        refuse!(MQRC_WAIT_INTERVAL_ERROR, "WaitInterval is {}; give milliseconds, or -1", get.wait_ms);
    }
    if options.any(MQGMO_LOGICAL_ORDER) && get.options_version < MQGMO_VERSION_2 {
        refuse!(MQRC_WRONG_GMO_VERSION, "MQGMO_LOGICAL_ORDER needs an MQGMO of version 2 or more");
    }
    if options.any(MQGMO_LOGICAL_ORDER) && get.descriptor_version < MQMD_VERSION_2 {
        refuse!(MQRC_WRONG_MD_VERSION, "MQGMO_LOGICAL_ORDER needs an MQMD of version 2");
    }
    if get.token != MQMTOK_NONE && options.any(MQGMO_UNMARKED_BROWSE_MSG) {
        refuse!(MQRC_MATCH_OPTIONS_ERROR, "a token names one message, marked or not");
    }
    Ok(options)
}
