//! The verbs that concern a whole connection.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::argument::{Argument, Parameter};
use super::call::Outcome;
use super::handles::{self, Hconn, Sharing, Slot};
use super::structure::Borrowed;
use super::trace::Trace;
use crate::client::{self, Binding, ConnectOptions, Connection, Registrar};
use crate::mqi::constants::*;
use crate::mqi::structures::{Mqbo, Mqcno, Structure};
use crate::mqi::{Failure, Name, Options, names, padded, refuse, unpadded};
use crate::protocol::Warning;

const HCONN: Parameter = Parameter("Hconn", MQRC_HCONN_ERROR);
const Q_MGR_NAME: Parameter = Parameter("QMgrName", MQRC_Q_MGR_NAME_ERROR);

const SHARING: i32 = MQCNO_HANDLE_SHARE_NONE | MQCNO_HANDLE_SHARE_BLOCK | MQCNO_HANDLE_SHARE_NO_BLOCK;
const OUT_OF_PROCESS: i32 = MQCNO_SHARED_BINDING | MQCNO_ISOLATED_BINDING;

static UNDER_CICS: AtomicBool = AtomicBool::new(false);

/// From now on, this process's connections put messages as CICS.
pub fn run_under_cics() {
    UNDER_CICS.store(true, Relaxed);
}

pub fn hconn_of(argument: &Argument, trace: &mut Trace) -> Result<Hconn, Failure> {
    argument.value(HCONN).inspect(|hconn| trace.add("Hconn", hconn))
}

pub fn connect([name, hconn]: [Argument; 2], trace: &mut Trace) -> Outcome {
    let output = hconn.output(HCONN)?;
    let connected = establish(&name, &mut { Mqcno::DEFAULT }, trace);
    output.set(connected.as_ref().map_or(MQHC_UNUSABLE_HCONN, |(hconn, _)| *hconn));
    Ok(connected?.1)
}

pub fn connect_extended([name, options, hconn]: [Argument; 3], trace: &mut Trace) -> Outcome {
    let output = hconn.output(HCONN)?;
    let connected = Borrowed::<Mqcno>::new(&options, MQRC_CNO_ERROR).and_then(|mut options| {
        trace.add("Options", names::options(names::MQCNO, options.options));
        establish(&name, &mut options, trace).inspect(|_| options.store())
    });
    output.set(connected.as_ref().map_or(MQHC_UNUSABLE_HCONN, |(hconn, _)| *hconn));
    Ok(connected?.1)
}

pub fn disconnect([hconn]: [Argument; 1], trace: &mut Trace) -> Outcome {
    let value = hconn.read(HCONN)?;
    trace.add("Hconn", value);
    let outcome = handles::disconnect(value);
    let refused =
        outcome.as_ref().is_err_and(|it| matches!(it.reason, MQRC_HCONN_ERROR | MQRC_CALL_IN_PROGRESS));
    // Hconn 0 is often the copybook's constant, and goes on being good.
    if !refused && value != MQHC_DEF_HCONN {
        hconn.set_if_possible(MQHC_UNUSABLE_HCONN);
    }
    outcome
}

pub fn begin([hconn, options]: [Argument; 2], trace: &mut Trace) -> Outcome {
    handles::with(hconn_of(&hconn, trace)?, |connection| {
        if !options.is_null() && Borrowed::<Mqbo>::new(&options, MQRC_BO_ERROR)?.options != MQBO_NONE {
            refuse!(MQRC_OPTIONS_ERROR, "the only option of MQBEGIN is MQBO_NONE");
        }
        connection.begin()
    })
}

pub fn commit([hconn]: [Argument; 1], trace: &mut Trace) -> Outcome {
    handles::with(hconn_of(&hconn, trace)?, Connection::commit)
}

pub fn back_out([hconn]: [Argument; 1], trace: &mut Trace) -> Outcome {
    handles::with(hconn_of(&hconn, trace)?, Connection::back_out)
}

fn establish(name: &Argument, cno: &mut Mqcno, trace: &mut Trace) -> Result<(Hconn, Warning), Failure> {
    let name = name.name(Q_MGR_NAME)?;
    trace.add("QMgrName", format_args!("{name:?}"));
    let options = check_options(cno.options)?;
    let sharing = match cno.options & SHARING {
        MQCNO_HANDLE_SHARE_BLOCK => Sharing::Block,
        MQCNO_HANDLE_SHARE_NO_BLOCK => Sharing::NoBlock,
        _ => Sharing::None,
    };
    let home = client::find_home(name)?;
    let existing = if sharing == Sharing::None { connect_again(home.name())? } else { None };
    let (hconn, warning) = match existing {
        Some(connected) => connected,
        None => {
            let connection = Connection::open(&home, connect_options(cno))?;
            let program = Some(connection.welcome().connection_id);
            (handles::insert(Slot { connection, program }, sharing)?, None)
        }
    };
    trace.add("Hconn", hconn);
    cno.connection_id = handles::with(hconn, |connection| Ok(connection.welcome().connection_id))?;
    if options.any(MQCNO_GENERATE_CONN_TAG) {
        cno.conn_tag = padded(&[b"MQCT".as_slice(), &cno.connection_id].concat());
    }
    Ok((hconn, warning))
}

/// `xa_open` shares the thread's connection with the program, whichever comes first.
pub fn open_for_monitor(name: Name, rmid: i32, registrar: Option<Registrar>) -> Result<(), Failure> {
    let home = client::find_home(name)?;
    if own_connection(home.name())?.is_none() {
        let connection = Connection::open(&home, connect_options(&Mqcno::DEFAULT))?;
        handles::insert(Slot { connection, program: None }, Sharing::None)?;
    }
    let opened = handles::with_own(|slot| slot.connection.xa_open(rmid, registrar));
    handles::let_go_if_unused();
    opened.expect("this thread has a connection")
}

fn connect_again(name: Name) -> Result<Option<(Hconn, Warning)>, Failure> {
    let Some(hconn) = own_connection(name)? else { return Ok(None) };
    let connected = handles::with_own(|slot| {
        let warning = slot
            .is_current()
            .then(|| Failure::new(MQRC_ALREADY_CONNECTED, "this thread has that connection"));
        slot.program = Some(slot.connection.welcome().connection_id);
        Ok((hconn, warning))
    });
    connected.transpose()
}

/// This thread's working connection, which must be to `name`. Programs connect again after 2009
/// without an MQDISC, so a broken one is dropped or, if a monitor holds it, mended.
fn own_connection(name: Name) -> Result<Option<Hconn>, Failure> {
    let Some(hconn) = handles::of_this_thread() else { return Ok(None) };
    let works = handles::with_own(|Slot { connection, .. }| {
        if connection.status().is_err() && !connection.is_monitored() {
            return Ok(false);
        }
        let connected = connection.welcome().queue_manager;
        if connected != name {
            refuse!(MQRC_ANOTHER_Q_MGR_CONNECTED, "this thread is connected to {connected}");
        }
        connection.mend().map(|()| true)
    });
    if works.transpose()? != Some(true) {
        handles::remove(hconn);
        return Ok(None);
    }
    Ok(Some(hconn))
}

fn connect_options(cno: &Mqcno) -> ConnectOptions {
    let binding = binding(Options::new(cno.options, names::MQCNO));
    ConnectOptions { binding, application: application(cno), under_cics: UNDER_CICS.load(Relaxed) }
}

fn check_options(bits: i32) -> Result<Options, Failure> {
    const FOR_CLIENTS: i32 = MQCNO_CLIENT_BINDING | MQCNO_RECONNECT | MQCNO_RECONNECT_Q_MGR;
    // A queue manager lets a program override these only if told to, and by default it is not.
    const MONITORING: i32 = MQCNO_ACCOUNTING_MQI_ENABLED
        | MQCNO_ACCOUNTING_MQI_DISABLED
        | MQCNO_ACCOUNTING_Q_ENABLED
        | MQCNO_ACCOUNTING_Q_DISABLED
        | MQCNO_ACTIVITY_TRACE_ENABLED
        | MQCNO_ACTIVITY_TRACE_DISABLED;
    const CONVERSATIONS: i32 = MQCNO_NO_CONV_SHARING | MQCNO_ALL_CONVS_SHARE;
    const OTHERS: i32 = MQCNO_LOCAL_BINDING | MQCNO_RECONNECT_DISABLED | MQCNO_GENERATE_CONN_TAG;
    const BINDING: i32 = MQCNO_FASTPATH_BINDING | OUT_OF_PROCESS;
    let options = Options::new(bits, names::MQCNO);
    options.only(SHARING | BINDING | FOR_CLIENTS | MONITORING | CONVERSATIONS | OTHERS)?;
    options.at_most_one(SHARING)?;
    options.at_most_one(BINDING | MQCNO_CLIENT_BINDING)?;
    options.at_most_one(MQCNO_LOCAL_BINDING | MQCNO_CLIENT_BINDING)?;
    options.at_most_one(CONVERSATIONS)?;
    if options.any(FOR_CLIENTS) {
        let named = names::options(names::MQCNO, bits & FOR_CLIENTS);
        refuse!(MQRC_ENVIRONMENT_ERROR, "{named} is for network clients, and this library connects locally");
    }
    Ok(options)
}

/// An operator can ask for the fastpath, or forbid it, without touching the program.
fn binding(options: Options) -> Binding {
    let fastpath = match std::env::var("MQ_CONNECT_TYPE").map(|chosen| chosen.to_ascii_uppercase()).as_deref()
    {
        Ok("FASTPATH") => !options.any(OUT_OF_PROCESS),
        Ok("STANDARD") => false,
        _ => options.any(MQCNO_FASTPATH_BINDING),
    };
    if fastpath { Binding::Fastpath } else { Binding::Standard }
}

fn application(cno: &Mqcno) -> String {
    match unpadded(&cno.appl_name) {
        [] => std::env::var("MQAPPLNAME").unwrap_or_default(),
        given => String::from_utf8_lossy(given).into(),
    }
}
