//! The verbs that move messages: MQPUT, MQPUT1 and MQGET.

use super::argument::{Argument, Parameter};
use super::call::Outcome;
use super::connecting::hconn_of;
use super::handles;
use super::objects::{hobj_of, object_name, store_resolution};
use super::structure::Borrowed;
use super::trace::Trace;
use crate::client::{Connection, Recipient};
use crate::mqi::constants::*;
use crate::mqi::structures::{Mqgmo, Mqmd, Mqpmo};
use crate::mqi::{Failure, headers, names, refuse};
use crate::protocol::{Destination, GetOptions, Put, Resolved, Warning};

const BUFFER: Parameter = Parameter("Buffer", MQRC_BUFFER_ERROR);
const BUFFER_LENGTH: Parameter = Parameter("BufferLength", MQRC_BUFFER_LENGTH_ERROR);
const DATA_LENGTH: Parameter = Parameter("DataLength", MQRC_DATA_LENGTH_ERROR);

pub fn put([hconn, hobj, message @ ..]: [Argument; 6], trace: &mut Trace) -> Outcome {
    handles::with(hconn_of(&hconn, trace)?, |connection| {
        let destination = Destination::Open(hobj_of(&hobj, trace)?);
        Ok(send(connection, destination, &message, trace)?.1)
    })
}

pub fn put_one([hconn, object, message @ ..]: [Argument; 6], trace: &mut Trace) -> Outcome {
    handles::with(hconn_of(&hconn, trace)?, |connection| {
        let object = Borrowed::new(&object, MQRC_OD_ERROR)?;
        let destination = Destination::Named(object_name(&object, trace)?);
        let (resolved, warning) = send(connection, destination, &message, trace)?;
        store_resolution(object, resolved);
        Ok(warning)
    })
}

pub fn get(arguments: [Argument; 7], trace: &mut Trace) -> Outcome {
    let [hconn, hobj, descriptor, options, length, mut buffer, data_length] = arguments;
    handles::with(hconn_of(&hconn, trace)?, |connection| {
        let hobj = hobj_of(&hobj, trace)?;
        let mut descriptor = Borrowed::<Mqmd>::new(&descriptor, MQRC_MD_ERROR)?;
        let mut gmo = Borrowed::<Mqgmo>::new(&options, MQRC_GMO_ERROR)?;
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
        (gmo.group_status, gmo.segment_status) = (MQGS_NOT_IN_GROUP, MQSS_NOT_A_SEGMENT);
        let may_segment = descriptor.msg_flags & MQMF_SEGMENTATION_ALLOWED != 0;
        gmo.segmentation = if may_segment { MQSEG_ALLOWED } else { MQSEG_INHIBITED };
        gmo.returned_length = returned as i32;
        descriptor.store();
        gmo.store();
        data_length.set(receipt.data_length as i32);
        Ok(receipt.warning)
    })
}

fn send(
    connection: &mut Connection,
    destination: Destination,
    [descriptor, options, length, buffer]: &[Argument; 4],
    trace: &mut Trace,
) -> Result<(Resolved, Warning), Failure> {
    let mut descriptor = Borrowed::<Mqmd>::new(descriptor, MQRC_MD_ERROR)?;
    let mut pmo = Borrowed::<Mqpmo>::new(options, MQRC_PMO_ERROR)?;
    trace.add("Options", names::options(names::MQPMO, pmo.options));
    let data = buffer.bytes(length.size(BUFFER_LENGTH)?, BUFFER, BUFFER_LENGTH)?;
    trace.add("BufferLength", data.len());
    if pmo.recs_present != 0 {
        refuse!(MQRC_RECS_PRESENT_ERROR, "distribution lists are not supported; set RecsPresent to 0");
    }
    check_no_message_handle(pmo.original_msg_handle)?;
    check_no_message_handle(pmo.new_msg_handle)?;

    let (options, context, length) = (pmo.options, pmo.context, data.len() as u32);
    let (sent, data) = headers::relabel(*descriptor, data, descriptor.cobol_order());
    let receipt = connection.send(Put { destination, descriptor: sent, options, context, length }, &data)?;
    trace.add_identifier("MsgId", &receipt.descriptor.msg_id);
    *descriptor = Mqmd { encoding: descriptor.encoding, ..receipt.descriptor };
    (pmo.known_dest_count, pmo.unknown_dest_count, pmo.invalid_dest_count) = (1, 0, 0);
    pmo.resolved_q_name = receipt.resolved.queue.field();
    pmo.resolved_q_mgr_name = receipt.resolved.queue_manager.field();
    descriptor.store();
    pmo.store();
    Ok((receipt.resolved, receipt.warning))
}

/// A version 1 MQGMO has the default MatchOptions, which are those that it implies.
fn get_options(
    descriptor: &Mqmd,
    gmo: &Mqgmo,
    room: usize,
    trace: &mut Trace,
) -> Result<GetOptions, Failure> {
    trace.add("Options", names::options(names::MQGMO, gmo.options));
    if gmo.options & MQGMO_WAIT != 0 {
        trace.add("WaitInterval", gmo.wait_interval);
    }
    trace.add("BufferLength", room);
    check_no_message_handle(gmo.msg_handle)?;
    let mut unsupported = gmo.match_options & !(MQMO_MATCH_MSG_ID | MQMO_MATCH_CORREL_ID);
    if descriptor.group_id == MQGI_NONE {
        unsupported &= !MQMO_MATCH_GROUP_ID;
    }
    if unsupported != 0 {
        refuse!(MQRC_MATCH_OPTIONS_ERROR, "{} is not supported", names::options(names::MQMO, unsupported));
    }
    let matching = |option, identifier| if gmo.match_options & option != 0 { identifier } else { MQMI_NONE };
    let msg_id = matching(MQMO_MATCH_MSG_ID, descriptor.msg_id);
    let correl_id = matching(MQMO_MATCH_CORREL_ID, descriptor.correl_id);
    trace.add_identifier("MatchMsgId", &msg_id);
    trace.add_identifier("MatchCorrelId", &correl_id);
    Ok(GetOptions {
        options: gmo.options,
        wait_ms: gmo.wait_interval,
        msg_id,
        correl_id,
        buffer_length: room as u32,
    })
}

fn check_no_message_handle(handle: i64) -> Result<(), Failure> {
    if handle != i64::from(MQHM_NONE) {
        refuse!(MQRC_HMSG_ERROR, "message handles are not supported");
    }
    Ok(())
}
