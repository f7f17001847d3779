//! The attributes of queues: one table, in which each row says which types of queue have it.

use super::LONGEST_MESSAGE_BYTES;
use super::form::Words;
use super::row::*;
use crate::mqi::constants::*;

pub const LOCAL_ROWS: &[Attribute] = &rows_of::<{ count(LOCAL) }>(LOCAL);
pub const ALIAS_ROWS: &[Attribute] = &rows_of::<{ count(ALIAS) }>(ALIAS);
pub const MODEL_ROWS: &[Attribute] = &rows_of::<{ count(MODEL) }>(MODEL);
pub const REMOTE_ROWS: &[Attribute] = &rows_of::<{ count(REMOTE) }>(REMOTE);

/// A set of queue types.
type Types = u8;

const LOCAL: Types = 1 << 0;
const ALIAS: Types = 1 << 1;
const MODEL: Types = 1 << 2;
const REMOTE: Types = 1 << 3;
const STORING: Types = LOCAL | MODEL;
const READABLE: Types = LOCAL | MODEL | ALIAS;
const ROUTABLE: Types = LOCAL | ALIAS | REMOTE;
const EVERY: Types = LOCAL | ALIAS | MODEL | REMOTE;

#[rustfmt::skip] // A row to a line.
const ROWS: &[(Types, Attribute)] = &[
    (EVERY,    name("QUEUE", MQCA_Q_NAME).read_only()),
    (LOCAL,    choice("TYPE", MQIA_Q_TYPE, QUEUE_TYPES, MQQT_LOCAL).read_only()),
    (ALIAS,    choice("TYPE", MQIA_Q_TYPE, QUEUE_TYPES, MQQT_ALIAS).read_only()),
    (MODEL,    choice("TYPE", MQIA_Q_TYPE, QUEUE_TYPES, MQQT_MODEL).read_only()),
    (REMOTE,   choice("TYPE", MQIA_Q_TYPE, QUEUE_TYPES, MQQT_REMOTE).read_only()),
    (STORING,  choice("ACCTQ", MQIA_ACCOUNTING_Q, INHERITED_SWITCH, MQMON_Q_MGR)),
    (EVERY,    text("ALTDATE", MQCA_ALTERATION_DATE, MQ_DATE_LENGTH).read_only()),
    (EVERY,    text("ALTTIME", MQCA_ALTERATION_TIME, MQ_TIME_LENGTH).read_only()),
    (STORING,  name("BOQNAME", MQCA_BACKOUT_REQ_Q_NAME)),
    (STORING,  number("BOTHRESH", MQIA_BACKOUT_THRESHOLD, [0, NINE_NINES], 0)),
    (EVERY,    number("CAPEXPRY", MQIA_CAP_EXPIRY, [1, NINE_NINES], MQCEX_NOLIMIT)
                   .or(NO_CAP).lacking("capped expiry")),
    (STORING,  text("CLCHNAME", MQCA_CLUS_CHL_NAME, MQ_CHANNEL_NAME_LENGTH).lacking("clusters")),
    (ROUTABLE, name("CLUSNL", MQCA_CLUSTER_NAMELIST).lacking("clusters")),
    (ROUTABLE, name("CLUSTER", MQCA_CLUSTER_NAME).lacking("clusters")),
    (ROUTABLE, number("CLWLPRTY", MQIA_CLWL_Q_PRIORITY, [0, 9], 0)),
    (ROUTABLE, number("CLWLRANK", MQIA_CLWL_Q_RANK, [0, 9], 0)),
    (LOCAL,    choice("CLWLUSEQ", MQIA_CLWL_USEQ, CLUSTER_USES, MQCLWL_USEQ_AS_Q_MGR)),
    (STORING,  text("CRDATE", MQCA_CREATION_DATE, MQ_CREATION_DATE_LENGTH).read_only()),
    (STORING,  text("CRTIME", MQCA_CREATION_TIME, MQ_CREATION_TIME_LENGTH).read_only()),
    (LOCAL,    number("CURDEPTH", MQIA_CURRENT_Q_DEPTH, [0, i32::MAX], 0).read_only()),
    (EVERY,    text("CUSTOM", MQCA_CUSTOM, MQ_CUSTOM_LENGTH).lacking("custom features")),
    (ROUTABLE, choice("DEFBIND", MQIA_DEF_BIND, BINDINGS, MQBND_BIND_ON_OPEN)),
    (EVERY,    choice("DEFPRESP", MQIA_DEF_PUT_RESPONSE_TYPE, PUT_RESPONSES, MQPRT_SYNC_RESPONSE)),
    (EVERY,    number("DEFPRTY", MQIA_DEF_PRIORITY, [0, 9], 0)),
    // IBM's default is NO, which loses a default put at the next restart.
    (ROUTABLE, choice("DEFPSIST", MQIA_DEF_PERSISTENCE, PERSISTENCES, MQPER_PERSISTENT)),
    // A model starts as TEMPDYN, whose queues cannot hold persistent messages.
    (MODEL,    choice("DEFPSIST", MQIA_DEF_PERSISTENCE, PERSISTENCES, MQPER_NOT_PERSISTENT)),
    (READABLE, choice("DEFREADA", MQIA_DEF_READ_AHEAD, READ_AHEADS, MQREADA_NO)),
    (LOCAL,    choice("DEFSOPT", MQIA_DEF_INPUT_OPEN_OPTION, INPUT_OPTIONS, MQOO_INPUT_SHARED)),
    (MODEL,    choice("DEFSOPT", MQIA_DEF_INPUT_OPEN_OPTION, INPUT_OPTIONS, MQOO_INPUT_EXCLUSIVE)),
    (LOCAL,    choice("DEFTYPE", MQIA_DEFINITION_TYPE, DEFINITION_TYPES, MQQDT_PREDEFINED).read_only()),
    (MODEL,    choice("DEFTYPE", MQIA_DEFINITION_TYPE, DYNAMIC_TYPES, MQQDT_TEMPORARY_DYNAMIC)),
    (EVERY,    text("DESCR", MQCA_Q_DESC, MQ_Q_DESC_LENGTH)),
    (STORING,  choice("DISTL", MQIA_DIST_LISTS, DISTRIBUTION_LISTS, MQDL_NOT_SUPPORTED)
                   .mqset(MQRC_SELECTOR_ERROR)),
    (READABLE, choice("GET", MQIA_INHIBIT_GET, GETS, MQQA_GET_ALLOWED).mqset(MQRC_INHIBIT_VALUE_ERROR)),
    (STORING,  flag(HARDENING, MQIA_HARDEN_GET_BACKOUT, MQQA_BACKOUT_HARDENED)),
    (STORING,  choice("IMGRCOVQ", MQIA_MEDIA_IMAGE_RECOVER_Q, IMAGE_RECOVERIES, MQIMGRCOV_AS_Q_MGR)),
    (STORING,  name("INITQ", MQCA_INITIATION_Q_NAME)),
    (LOCAL,    number("IPPROCS", MQIA_OPEN_INPUT_COUNT, [0, i32::MAX], 0).read_only()),
    (STORING,  number("MAXDEPTH", MQIA_MAX_Q_DEPTH, [0, NINE_NINES], 5000)),
    (STORING,  number("MAXFSIZE", MQIA_MAX_Q_FILE_SIZE, [20, 267_386_880], MQQFS_DEFAULT)
                   .or(DEFAULT_FILE_SIZE)),
    (STORING,  number("MAXMSGL", MQIA_MAX_MSG_LENGTH, [0, LONGEST_MESSAGE_BYTES], 4 << 20)),
    (STORING,  choice("MONQ", MQIA_MONITORING_Q, INHERITED_LEVELS, MQMON_Q_MGR)),
    (STORING,  choice("MSGDLVSQ", MQIA_MSG_DELIVERY_SEQUENCE, DELIVERY_SEQUENCES, MQMDS_PRIORITY)),
    (STORING,  choice("NPMCLASS", MQIA_NPM_CLASS, NPM_CLASSES, MQNPM_CLASS_NORMAL)
                   .lacking("keeping non-persistent messages over a restart")),
    (LOCAL,    number("OPPROCS", MQIA_OPEN_OUTPUT_COUNT, [0, i32::MAX], 0).read_only()),
    (EVERY,    choice("OTELPCTL", MQIA_OTEL_PROPAGATION_CONTROL, TRACE_PROPAGATIONS, MQOTEL_PCTL_QMGR)),
    (EVERY,    choice("OTELTRAC", MQIA_OTEL_TRACE, TRACE_SWITCH, MQOTEL_TRACE_QMGR)),
    (STORING,  name("PROCESS", MQCA_PROCESS_NAME)),
    (READABLE, choice("PROPCTL", MQIA_PROPERTY_CONTROL, PROPERTY_CONTROLS, MQPROP_COMPATIBILITY)),
    (EVERY,    choice("PUT", MQIA_INHIBIT_PUT, PUTS, MQQA_PUT_ALLOWED).mqset(MQRC_INHIBIT_VALUE_ERROR)),
    (STORING,  number("QDEPTHHI", MQIA_Q_DEPTH_HIGH_LIMIT, [0, 100], 80)),
    (STORING,  number("QDEPTHLO", MQIA_Q_DEPTH_LOW_LIMIT, [0, 100], 20)),
    (STORING,  choice("QDPHIEV", MQIA_Q_DEPTH_HIGH_EVENT, EVENT_SWITCH, MQEVR_DISABLED)),
    (STORING,  choice("QDPLOEV", MQIA_Q_DEPTH_LOW_EVENT, EVENT_SWITCH, MQEVR_DISABLED)),
    (STORING,  choice("QDPMAXEV", MQIA_Q_DEPTH_MAX_EVENT, EVENT_SWITCH, MQEVR_ENABLED)),
    (STORING,  choice("QSVCIEV", MQIA_Q_SERVICE_INTERVAL_EVENT, SERVICE_EVENTS, MQQSIE_NONE)),
    (STORING,  number("QSVCINT", MQIA_Q_SERVICE_INTERVAL, [0, NINE_NINES], NINE_NINES)),
    (STORING,  number("RETINTVL", MQIA_RETENTION_INTERVAL, [0, NINE_NINES], NINE_NINES)),
    (REMOTE,   name("RNAME", MQCA_REMOTE_Q_NAME)),
    (REMOTE,   name("RQMNAME", MQCA_REMOTE_Q_MGR_NAME)),
    (ROUTABLE, choice("SCOPE", MQIA_SCOPE, SCOPES, MQSCO_Q_MGR).lacking("cell directories")),
    (LOCAL,    flag(SHARING, MQIA_SHAREABILITY, MQQA_SHAREABLE)),
    (MODEL,    flag(SHARING, MQIA_SHAREABILITY, MQQA_NOT_SHAREABLE)),
    (STORING,  choice("STATQ", MQIA_STATISTICS_Q, INHERITED_SWITCH, MQMON_Q_MGR)),
    (STORING,  name("STREAMQ", MQCA_STREAM_QUEUE_NAME).lacking("streaming queues")),
    (STORING,  choice("STRMQOS", MQIA_STREAM_QUEUE_QOS, STREAM_QUALITIES, MQST_BEST_EFFORT)),
    (ALIAS,    name("TARGET", MQCA_BASE_OBJECT_NAME)),
    (ALIAS,    choice("TARGTYPE", MQIA_BASE_TYPE, TARGET_TYPES, MQOT_Q).lacking("topics")),
    (STORING,  text("TRIGDATA", MQCA_TRIGGER_DATA, MQ_TRIGGER_DATA_LENGTH).mqset(MQRC_CHAR_ATTRS_ERROR)),
    (STORING,  number("TRIGDPTH", MQIA_TRIGGER_DEPTH, [1, NINE_NINES], 1).mqset(MQRC_TRIGGER_DEPTH_ERROR)),
    (STORING,  flag(TRIGGERING, MQIA_TRIGGER_CONTROL, MQTC_OFF).mqset(MQRC_TRIGGER_CONTROL_ERROR)),
    (STORING,  number("TRIGMPRI", MQIA_TRIGGER_MSG_PRIORITY, [0, 9], 0).mqset(MQRC_TRIGGER_MSG_PRIORITY_ERR)),
    (STORING,  choice("TRIGTYPE", MQIA_TRIGGER_TYPE, TRIGGER_TYPES, MQTT_FIRST)
                   .mqset(MQRC_TRIGGER_TYPE_ERROR)),
    (STORING,  choice("USAGE", MQIA_USAGE, USAGES, MQUS_NORMAL)),
    (REMOTE,   name("XMITQ", MQCA_XMIT_Q_NAME)),
];

const fn count(queue_type: Types) -> usize {
    let (mut row, mut found) = (0, 0);
    while row < ROWS.len() {
        found += (ROWS[row].0 & queue_type != 0) as usize;
        row += 1;
    }
    found
}

const fn rows_of<const COUNT: usize>(queue_type: Types) -> [Attribute; COUNT] {
    let mut rows = [ROWS[0].1; COUNT];
    let (mut row, mut found) = (0, 0);
    while found < COUNT {
        if ROWS[row].0 & queue_type != 0 {
            rows[found] = ROWS[row].1;
            found += 1;
        }
        row += 1;
    }
    rows
}

pub const QUEUE_TYPES: Words = &[
    ("QLOCAL", MQQT_LOCAL),
    ("QALIAS", MQQT_ALIAS),
    ("QREMOTE", MQQT_REMOTE),
    ("QMODEL", MQQT_MODEL),
    ("QCLUSTER", MQQT_CLUSTER),
];

const HARDENING: &[(&str, i32); 2] =
    &[("HARDENBO", MQQA_BACKOUT_HARDENED), ("NOHARDENBO", MQQA_BACKOUT_NOT_HARDENED)];
const SHARING: &[(&str, i32); 2] = &[("SHARE", MQQA_SHAREABLE), ("NOSHARE", MQQA_NOT_SHAREABLE)];
const TRIGGERING: &[(&str, i32); 2] = &[("TRIGGER", MQTC_ON), ("NOTRIGGER", MQTC_OFF)];

const BINDINGS: Words =
    &[("OPEN", MQBND_BIND_ON_OPEN), ("NOTFIXED", MQBND_BIND_NOT_FIXED), ("GROUP", MQBND_BIND_ON_GROUP)];
const CLUSTER_USES: Words =
    &[("QMGR", MQCLWL_USEQ_AS_Q_MGR), ("LOCAL", MQCLWL_USEQ_LOCAL), ("ANY", MQCLWL_USEQ_ANY)];
const DEFAULT_FILE_SIZE: Words = &[("DEFAULT", MQQFS_DEFAULT)];
const DEFINITION_TYPES: Words = &[
    ("PREDEFINED", MQQDT_PREDEFINED),
    ("PERMDYN", MQQDT_PERMANENT_DYNAMIC),
    ("TEMPDYN", MQQDT_TEMPORARY_DYNAMIC),
];
const DELIVERY_SEQUENCES: Words = &[("PRIORITY", MQMDS_PRIORITY), ("FIFO", MQMDS_FIFO)];
const DYNAMIC_TYPES: Words = &[("PERMDYN", MQQDT_PERMANENT_DYNAMIC), ("TEMPDYN", MQQDT_TEMPORARY_DYNAMIC)];
const GETS: Words = &[("ENABLED", MQQA_GET_ALLOWED), ("DISABLED", MQQA_GET_INHIBITED)];
const IMAGE_RECOVERIES: Words = &[("QMGR", MQIMGRCOV_AS_Q_MGR), ("NO", MQIMGRCOV_NO), ("YES", MQIMGRCOV_YES)];
const INHERITED_SWITCH: Words = &[("QMGR", MQMON_Q_MGR), ("OFF", MQMON_OFF), ("ON", MQMON_ON)];
const INPUT_OPTIONS: Words = &[("SHARED", MQOO_INPUT_SHARED), ("EXCL", MQOO_INPUT_EXCLUSIVE)];
const NO_CAP: Words = &[("NOLIMIT", MQCEX_NOLIMIT)];
const NPM_CLASSES: Words = &[("NORMAL", MQNPM_CLASS_NORMAL), ("HIGH", MQNPM_CLASS_HIGH)];
const PERSISTENCES: Words = &[("YES", MQPER_PERSISTENT), ("NO", MQPER_NOT_PERSISTENT)];
const PROPERTY_CONTROLS: Words = &[
    ("COMPAT", MQPROP_COMPATIBILITY),
    ("NONE", MQPROP_NONE),
    ("ALL", MQPROP_ALL),
    ("FORCE", MQPROP_FORCE_MQRFH2),
    ("V6COMPAT", MQPROP_V6COMPAT),
];
const PUT_RESPONSES: Words = &[("SYNC", MQPRT_SYNC_RESPONSE), ("ASYNC", MQPRT_ASYNC_RESPONSE)];
const PUTS: Words = &[("ENABLED", MQQA_PUT_ALLOWED), ("DISABLED", MQQA_PUT_INHIBITED)];
const READ_AHEADS: Words = &[("NO", MQREADA_NO), ("YES", MQREADA_YES), ("DISABLED", MQREADA_DISABLED)];
const SCOPES: Words = &[("QMGR", MQSCO_Q_MGR), ("CELL", MQSCO_CELL)];
const SERVICE_EVENTS: Words = &[("NONE", MQQSIE_NONE), ("HIGH", MQQSIE_HIGH), ("OK", MQQSIE_OK)];
const STREAM_QUALITIES: Words = &[("BESTEF", MQST_BEST_EFFORT), ("MUSTDUP", MQST_MUST_DUP)];
const TARGET_TYPES: Words = &[("QUEUE", MQOT_Q), ("TOPIC", MQOT_TOPIC)];
const TRACE_PROPAGATIONS: Words =
    &[("QMGR", MQOTEL_PCTL_QMGR), ("MANUAL", MQOTEL_PCTL_MANUAL), ("AUTO", MQOTEL_PCTL_AUTO)];
const TRACE_SWITCH: Words =
    &[("QMGR", MQOTEL_TRACE_QMGR), ("OFF", MQOTEL_TRACE_OFF), ("ON", MQOTEL_TRACE_ON)];
const TRIGGER_TYPES: Words =
    &[("NONE", MQTT_NONE), ("FIRST", MQTT_FIRST), ("EVERY", MQTT_EVERY), ("DEPTH", MQTT_DEPTH)];
const USAGES: Words = &[("NORMAL", MQUS_NORMAL), ("XMITQ", MQUS_TRANSMISSION)];
