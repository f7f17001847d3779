//! The attributes of a namelist.

use super::row::*;
use crate::mqi::constants::*;

pub const ROWS: &[Attribute] = &[
    name("NAMELIST", MQCA_NAMELIST_NAME).read_only(),
    text("ALTDATE", MQCA_ALTERATION_DATE, MQ_DATE_LENGTH).read_only(),
    text("ALTTIME", MQCA_ALTERATION_TIME, MQ_TIME_LENGTH).read_only(),
    text("DESCR", MQCA_NAMELIST_DESC, MQ_NAMELIST_DESC_LENGTH),
    number("NAMCOUNT", MQIA_NAME_COUNT, [0, MQNC_MAX_NAMELIST_NAME_COUNT], 0).read_only(),
    names("NAMES", MQCA_NAMES, MQNC_MAX_NAMELIST_NAME_COUNT),
];
