//! The attributes of a process definition, which says what a trigger starts.

use super::form::Words;
use super::row::*;
use crate::mqi::constants::*;

pub const ROWS: &[Attribute] = &[
    name("PROCESS", MQCA_PROCESS_NAME).read_only(),
    text("ALTDATE", MQCA_ALTERATION_DATE, MQ_DATE_LENGTH).read_only(),
    text("ALTTIME", MQCA_ALTERATION_TIME, MQ_TIME_LENGTH).read_only(),
    text("APPLICID", MQCA_APPL_ID, MQ_PROCESS_APPL_ID_LENGTH),
    number("APPLTYPE", MQIA_APPL_TYPE, [0, MQAT_USER_LAST], MQAT_UNIX).or(APPLICATION_TYPES),
    text("DESCR", MQCA_PROCESS_DESC, MQ_PROCESS_DESC_LENGTH),
    text("ENVRDATA", MQCA_ENV_DATA, MQ_PROCESS_ENV_DATA_LENGTH),
    text("USERDATA", MQCA_USER_DATA, MQ_PROCESS_USER_DATA_LENGTH),
];

/// DEF comes after UNIX, so that their one value is shown as UNIX.
const APPLICATION_TYPES: Words = &[
    ("CICS", MQAT_CICS),
    ("DOS", MQAT_DOS),
    ("IMS", MQAT_IMS),
    ("MVS", MQAT_MVS),
    ("NOTESAGENT", MQAT_NOTES_AGENT),
    ("NSK", MQAT_NSK),
    ("OS2", MQAT_OS2),
    ("OS400", MQAT_OS400),
    ("UNIX", MQAT_UNIX),
    ("VMS", MQAT_VMS),
    ("VOS", MQAT_VOS),
    ("WINDOWS", MQAT_WINDOWS),
    ("WINDOWSNT", MQAT_WINDOWS_NT),
    ("WLM", MQAT_WLM),
    ("DEF", MQAT_DEFAULT),
];
