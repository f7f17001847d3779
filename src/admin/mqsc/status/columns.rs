//! Each keyword of DISPLAY QSTATUS and DISPLAY CONN, and where its value comes from.

use jiff::Timestamp;

use crate::admin::mqsc::field::{Field, UNRECORDED};
use crate::admin::mqsc::layout::Item;
use crate::mqi::attributes::{Form, ObjectKind, Value};
use crate::mqi::constants::*;
use crate::mqi::{INPUT, names};
use crate::protocol::{ConnectionStatus, HandleStatus, QueueStatus};

pub struct Column<T> {
    field: Field,
    read: fn(&T) -> Value,
}

pub fn fields<T>(columns: &[Column<T>]) -> impl Iterator<Item = Field> {
    columns.iter().map(|column| column.field)
}

pub fn items<T>(columns: &[Column<T>], of: &T) -> impl Iterator<Item = Item> {
    columns.iter().map(|column| Item { field: column.field, value: (column.read)(of) })
}

/// For what identifies a thing, which is always shown.
pub fn label(keyword: &'static str, value: impl ToString) -> Item {
    Item { field: Field { keyword, form: TEXT }, value: text(value) }
}

pub const QUEUE: &[Column<QueueStatus>] = &[
    column("CURDEPTH", COUNT, |queue| count(queue.depth)),
    unrecorded("CURFSIZE"),
    unrecorded("CURMAXFS"),
    column("IPPROCS", COUNT, |queue| count(queue.input_handles)),
    column("LGETDATE", TEXT, |queue| moment(queue.last_get_unix_ms, DATE)),
    column("LGETTIME", TEXT, |queue| moment(queue.last_get_unix_ms, TIME)),
    column("LPUTDATE", TEXT, |queue| moment(queue.last_put_unix_ms, DATE)),
    column("LPUTTIME", TEXT, |queue| moment(queue.last_put_unix_ms, TIME)),
    unrecorded("MEDIALOG"),
    column("MONQ", TEXT, |_| text("OFF")),
    unrecorded("MSGAGE"),
    column("OPPROCS", COUNT, |queue| count(queue.output_handles)),
    column("QTIME", UNRECORDED, |_| text(" , ")),
    column("UNCOM", COUNT_OR_NO, |queue| count(queue.uncommitted)),
];

/// What both commands say of a connection.
pub const APPLICATION: &[Column<ConnectionStatus>] = &[
    unrecorded("APPLDESC"),
    column("APPLTAG", TEXT, |connection| text(&connection.program)),
    column("APPLTYPE", TEXT, |_| text("USER")),
    column("ASTATE", TEXT, |_| text("NONE")),
    column("CHANNEL", TEXT, |_| text("")),
    column("CONNAME", TEXT, |_| text("")),
    column("PID", COUNT, |connection| count(connection.pid)),
    column("QMURID", TEXT, |connection| {
        text(format!("0.{}", connection.unit.as_ref().map_or(0, |unit| unit.number)))
    }),
    unrecorded("TID"),
    column("URTYPE", Form::Choice(&[("QMGR", 0), ("XA", 1)]), |connection| truth(connection.monitored)),
    column("USERID", TEXT, |connection| text(&connection.user)),
];

/// The rest of DISPLAY CONN TYPE(CONN).
pub const CONNECTION: &[Column<ConnectionStatus>] = &[
    unrecorded("CLIENTID"),
    unrecorded("CONNOPTS"),
    unrecorded("CONNTAG"),
    column("EXTURID", TEXT, external_unit),
    unrecorded("UOWLOG"),
    unrecorded("UOWLOGDA"),
    unrecorded("UOWLOGTI"),
    column("UOWSTATE", UNIT_STATES, |connection| truth(connection.unit.is_some())),
    column("UOWSTDA", TEXT, |connection| moment(began(connection), DATE)),
    column("UOWSTTI", TEXT, |connection| moment(began(connection), TIME)),
];

/// DISPLAY CONN TYPE(HANDLE). The first two identify the handle.
pub const CONNECTION_HANDLE: &[Column<HandleStatus>] = &[
    column("OBJNAME", Form::Name, |handle| text(handle.name)),
    column("OBJTYPE", TEXT, |handle| text(object_type(handle.kind))),
    HANDLE_STATE,
    column("OPENOPTS", Form::Names { most: i32::BITS as usize }, |handle| {
        let options = names::options(names::MQOO, handle.options).to_string();
        Value::List(options.split('|').map(str::to_owned).collect())
    }),
    column("READA", YES_OR_NO, |_| truth(false)),
];

/// The rest of DISPLAY QSTATUS TYPE(HANDLE).
pub const QUEUE_CONNECTION: &[Column<ConnectionStatus>] = &[column("URID", TEXT, external_unit)];
pub const QUEUE_HANDLE: &[Column<HandleStatus>] = &[
    column("BROWSE", YES_OR_NO, |handle| truth(handle.options & MQOO_BROWSE != 0)),
    HANDLE_STATE,
    column("INPUT", Form::Choice(&[("NO", 0), ("SHARED", 1), ("EXCL", 2)]), |handle| {
        Value::Integer(if handle.exclusive { 2 } else { (handle.options & INPUT != 0).into() })
    }),
    column("INQUIRE", YES_OR_NO, |handle| truth(handle.options & MQOO_INQUIRE != 0)),
    column("OUTPUT", YES_OR_NO, |handle| truth(handle.options & MQOO_OUTPUT != 0)),
    column("SET", YES_OR_NO, |handle| truth(handle.options & MQOO_SET != 0)),
];

const HANDLE_STATE: Column<HandleStatus> =
    column("HSTATE", Form::Choice(&[("INACTIVE", 0), ("ACTIVE", 1)]), |handle| truth(handle.waiting));

const TEXT: Form = Form::Text { most_bytes: 512 };
const COUNT: Form = Form::Number { least: 0, most: i32::MAX, words: &[] };
const COUNT_OR_NO: Form = Form::Number { least: 1, most: i32::MAX, words: &[("NO", 0)] };
const YES_OR_NO: Form = Form::Choice(&[("NO", 0), ("YES", 1)]);
/// A prepared branch belongs to no connection, so the last two are never shown; scripts ask for them.
const UNIT_STATES: Form = Form::Choice(&[("NONE", 0), ("ACTIVE", 1), ("PREPARED", 2), ("UNRESOLVED", 3)]);

const DATE: &str = "%Y-%m-%d";
const TIME: &str = "%H.%M.%S";

const fn column<T>(keyword: &'static str, form: Form, read: fn(&T) -> Value) -> Column<T> {
    Column { field: Field { keyword, form }, read }
}

const fn unrecorded<T>(keyword: &'static str) -> Column<T> {
    column(keyword, UNRECORDED, |_| text(""))
}

fn text(value: impl ToString) -> Value {
    Value::Text(value.to_string())
}

fn count(number: u32) -> Value {
    Value::Integer(number.try_into().unwrap_or(i32::MAX))
}

fn truth(holds: bool) -> Value {
    Value::Integer(holds.into())
}

fn moment(unix_ms: Option<u64>, format: &str) -> Value {
    let moment = unix_ms.and_then(|unix_ms| Timestamp::from_millisecond(unix_ms.try_into().ok()?).ok());
    moment.map_or_else(|| text(""), |moment| text(moment.strftime(format)))
}

fn began(connection: &ConnectionStatus) -> Option<u64> {
    connection.unit.as_ref().map(|unit| unit.began_unix_ms)
}

fn external_unit(connection: &ConnectionStatus) -> Value {
    let xid = connection.unit.as_ref().and_then(|unit| unit.xid.as_ref());
    let [format, gtrid, bqual] = xid.map_or_else(Default::default, |xid| {
        [format!("{:08X}", xid.format_id), hex::encode_upper(&xid.gtrid), hex::encode_upper(&xid.bqual)]
    });
    text(format!("XA_FORMATID[{format}] XA_GTRID[{gtrid}] XA_BQUAL[{bqual}]"))
}

fn object_type(kind: ObjectKind) -> &'static str {
    match kind {
        ObjectKind::LocalQueue | ObjectKind::ModelQueue => "QUEUE",
        other => crate::admin::mqsc::vocabulary::object_type(other),
    }
}
