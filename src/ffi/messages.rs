//! The verbs that move messages: MQPUT, MQPUT1 and MQGET.

use super::argument::{Argument, Parameter};
use super::call::Outcome;
use super::connecting::hconn_of;
use super::handles;
use super::lists::{self, Responses};
use super::objects::{destination_counts, hobj_of, object_name, store_resolution};
use super::structure::Borrowed;
use super::trace::Trace;
use crate::client::{Connection, Recipient};
use crate::mqi::constants::*;
use crate::mqi::structures::{Mqgmo, Mqmd, Mqod, Mqpmo};
use crate::mqi::{Failure, headers, names, refuse};
use crate::protocol::{Destination, GetOptions, Put};

const BUFFER: Parameter = Parameter("Buffer", MQRC_BUFFER_ERROR);
const BUFFER_LENGTH: Parameter = Parameter("BufferLength", MQRC_BUFFER_LENGTH_ERROR);
const DATA_LENGTH: Parameter = Parameter("DataLength", MQRC_DATA_LENGTH_ERROR);

enum Addressee {
    One(Destination),
    List(Vec<Option<Destination>>),
}

pub fn put([hconn, hobj, message @ ..]: [Argument; 6], trace: &mut Trace) -> Outcome {
    handles::with(hconn_of(&hconn, trace)?, |connection| {
        let hobj = hobj_of(&hobj, trace)?;
        let addressee =
            connection.list(hobj).map_or(Addressee::One(Destination::Open(hobj)), Addressee::List);
        send(connection, addressee, None, &message, trace)
    })
}

pub fn put_one([hconn, object, message @ ..]: [Argument; 6], trace: &mut Trace) -> Outcome {
    handles::with(hconn_of(&hconn, trace)?, |connection| {
        let od = Borrowed::<Mqod>::new(&object, MQRC_OD_ERROR)?;
        let addressee = match od.recs_present {
            0 => Addressee::One(Destination::Named(object_name(&od, trace)?)),
            _ => Addressee::List(lists::queues(&od)?.into_iter().map(Destination::Named).map(Some).collect()),
        };
        send(connection, addressee, Some(od), &message, trace)
    })
}

pub fn get(arguments: [Argument; 7], trace: &mut Trace) -> Outcome {
    let [hconn, hobj, descriptor, options, length, mut buffer, data_length] = arguments;
    handles::with(hconn_of(&hconn, trace)?, |connection| {
        let hobj = hobj_of(&hobj, trace)?;
        let mut gmo = Borrowed::<Mqgmo>::new(&options, MQRC_GMO_ERROR)?;
        trace.add("Options", names::options(names::MQGMO, gmo.options));
        if gmo.options & MQGMO_UNLOCK != 0 {
            return connection.unlock(hobj, gmo.options);
        }
        let mut descriptor = Borrowed::<Mqmd>::new(&descriptor, MQRC_MD_ERROR)?;
        let buffer = buffer.bytes_mut(length.size(BUFFER_LENGTH)?, BUFFER, BUFFER_LENGTH)?;
        let data_length = data_length.output(DATA_LENGTH)?;
        let options = get_options(&descriptor, &gmo, buffer.len(), trace)?;

        let mut receipt = connection.receive(hobj, options, buffer)?;
        let ccsid = connection.welcome().ccsid;
        let recipient = Recipient::new(&descriptor, gmo.options, ccsid, descriptor.cobol_order());
        let returned = recipient.adapt(&mut receipt, buffer);
        trace.add("DataLength", receipt.data_length);
        trace.add_identifier("MsgId", &receipt.descriptor.msg_id);

        *descriptor = Mqmd { version: descriptor.version, ..receipt.descriptor };
        gmo.resolved_q_name = receipt.resolved.queue.field();
        describe_place(&mut gmo, receipt.descriptor.msg_flags);
        gmo.msg_token = receipt.token;
        gmo.returned_length = returned as i32;
        descriptor.store();
        gmo.store();
        data_length.set(receipt.data_length as i32);
        Ok(receipt.warning)
    })
}

/// `od` is that of an MQPUT1.
fn send(
    connection: &mut Connection,
    addressee: Addressee,
    od: Option<Borrowed<Mqod>>,
    [descriptor, options, length, buffer]: &[Argument; 4],
    trace: &mut Trace,
) -> Outcome {
    let mut descriptor = Borrowed::<Mqmd>::new(descriptor, MQRC_MD_ERROR)?;
    let mut pmo = Borrowed::<Mqpmo>::new(options, MQRC_PMO_ERROR)?;
    trace.add("Options", names::options(names::MQPMO, pmo.options));
    let data = buffer.bytes(length.size(BUFFER_LENGTH)?, BUFFER, BUFFER_LENGTH)?;
    trace.add("BufferLength", data.len());
    check_no_message_handle(pmo.original_msg_handle)?;
    check_no_message_handle(pmo.new_msg_handle)?;

    let (options, context, length) = (pmo.options, pmo.context, data.len() as u32);
    let (sent, data) = headers::relabel(*descriptor, data, descriptor.cobol_order());
    let put = |destination| Put { destination, descriptor: sent, options, context, length };
    let (stamped, counts, outcome) = match addressee {
        Addressee::One(destination) => {
            let receipt = connection.send(put(destination), &data)?;
            trace.add_identifier("MsgId", &receipt.descriptor.msg_id);
            pmo.resolved_q_name = receipt.resolved.queue.field();
            pmo.resolved_q_mgr_name = receipt.resolved.queue_manager.field();
            od.into_iter().for_each(|od| store_resolution(connection, od, receipt.resolved));
            (receipt.descriptor, destination_counts(connection, receipt.resolved), Ok(receipt.warning))
        }
        Addressee::List(destinations) => {
            let records = od.as_ref().map_or_else(|| Responses::of_put(&pmo), Responses::of_open)?;
            let message = (put(Destination::Open(MQHO_NONE)), &*data);
            let (responses, stamped) = lists::put(connection, destinations, message, &pmo)?;
            let counts = lists::tally(connection, &responses);
            if let Some(mut od) = od {
                (od.known_dest_count, od.unknown_dest_count, od.invalid_dest_count) = counts;
                od.store();
            }
            (stamped, counts, records.conclude(responses))
        }
    };
    *descriptor = Mqmd { encoding: descriptor.encoding, ..stamped };
    (pmo.known_dest_count, pmo.unknown_dest_count, pmo.invalid_dest_count) = counts;
    descriptor.store();
    pmo.store();
    outcome
}

/// A version 1 MQGMO has the default MatchOptions, which are those that it implies.
fn get_options(
    descriptor: &Mqmd,
    gmo: &Mqgmo,
    room: usize,
    trace: &mut Trace,
) -> Result<GetOptions, Failure> {
    if gmo.options & MQGMO_WAIT != 0 {
        trace.add("WaitInterval", gmo.wait_interval);
    }
    trace.add("BufferLength", room);
    check_no_message_handle(gmo.msg_handle)?;
    const BY_ID: i32 = MQMO_MATCH_MSG_ID | MQMO_MATCH_CORREL_ID | MQMO_MATCH_GROUP_ID;
    let unknown =
        gmo.match_options & !(BY_ID | MQMO_MATCH_MSG_SEQ_NUMBER | MQMO_MATCH_OFFSET | MQMO_MATCH_MSG_TOKEN);
    if unknown != 0 {
        refuse!(MQRC_MATCH_OPTIONS_ERROR, "MatchOptions has unknown options {unknown:#x}");
    }
    let matches = |option| gmo.match_options & option != 0;
    if matches(MQMO_MATCH_MSG_TOKEN) && gmo.version < MQGMO_VERSION_3 {
        refuse!(MQRC_WRONG_GMO_VERSION, "MQMO_MATCH_MSG_TOKEN needs an MQGMO of version 3 or more");
    }
    let matching = |option, identifier| if matches(option) { identifier } else { MQMI_NONE };
    let msg_id = matching(MQMO_MATCH_MSG_ID, descriptor.msg_id);
    let correl_id = matching(MQMO_MATCH_CORREL_ID, descriptor.correl_id);
    trace.add_identifier("MatchMsgId", &msg_id);
    trace.add_identifier("MatchCorrelId", &correl_id);
    Ok(GetOptions {
        options: gmo.options,
        wait_ms: gmo.wait_interval,
        msg_id,
        correl_id,
        group_id: matching(MQMO_MATCH_GROUP_ID, descriptor.group_id),
        sequence_number: matches(MQMO_MATCH_MSG_SEQ_NUMBER).then_some(descriptor.msg_seq_number),
        offset: matches(MQMO_MATCH_OFFSET).then_some(descriptor.offset),
        token: if matches(MQMO_MATCH_MSG_TOKEN) { gmo.msg_token } else { MQMTOK_NONE },
        buffer_length: room as u32,
        descriptor_version: descriptor.version,
        options_version: gmo.version,
    })
}

fn describe_place(gmo: &mut Mqgmo, flags: i32) {
    let status = |choices: &[(i32, u8)], otherwise| {
        choices.iter().find(|it| flags & it.0 != 0).map_or(otherwise, |it| it.1)
    };
    let in_group = [(MQMF_LAST_MSG_IN_GROUP, MQGS_LAST_MSG_IN_GROUP), (MQMF_MSG_IN_GROUP, MQGS_MSG_IN_GROUP)];
    let segment = [(MQMF_LAST_SEGMENT, MQSS_LAST_SEGMENT), (MQMF_SEGMENT, MQSS_SEGMENT)];
    gmo.group_status = status(&in_group, MQGS_NOT_IN_GROUP);
    gmo.segment_status = status(&segment, MQSS_NOT_A_SEGMENT);
    gmo.segmentation = status(&[(MQMF_SEGMENTATION_ALLOWED, MQSEG_ALLOWED)], MQSEG_INHIBITED);
}

fn check_no_message_handle(handle: i64) -> Result<(), Failure> {
    if handle != i64::from(MQHM_NONE) {
        refuse!(MQRC_HMSG_ERROR, "message handles are not supported");
    }
    Ok(())
}
