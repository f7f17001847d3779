//! Distribution lists: the arrays of records that hang from an MQOD and an MQPMO.

use zerocopy::{FromBytes, IntoBytes};

use super::argument::{Argument, Parameter, swap_if};
use super::call::{self, Outcome};
use super::objects::destination_counts;
use super::structure::Borrowed;
use crate::client::Connection;
use crate::mqi::constants::*;
use crate::mqi::structures::{Mqmd, Mqod, Mqor, Mqpmo, Mqrr};
use crate::mqi::{Failure, Name, refuse};
use crate::protocol::{Destination, Hobj, ObjectName, Put, Resolved, Warning};

const OBJECT_RECORDS: Parameter = Parameter("The MQOR array", MQRC_OBJECT_RECORDS_ERROR);
const RESPONSE_RECORDS: Parameter = Parameter("The MQRR array", MQRC_RESPONSE_RECORDS_ERROR);
const PUT_RECORDS: Parameter = Parameter("The MQPMR array", MQRC_PUT_MSG_RECORDS_ERROR);

/// The fields that a put message record may have, in their order, and where each is in an MQMD.
const PUT_RECORD_FIELDS: [(i32, usize, usize); 5] = [
    (MQPMRF_MSG_ID, std::mem::offset_of!(Mqmd, msg_id), 24),
    (MQPMRF_CORREL_ID, std::mem::offset_of!(Mqmd, correl_id), 24),
    (MQPMRF_GROUP_ID, std::mem::offset_of!(Mqmd, group_id), 24),
    (MQPMRF_FEEDBACK, std::mem::offset_of!(Mqmd, feedback), 4),
    (MQPMRF_ACCOUNTING_TOKEN, std::mem::offset_of!(Mqmd, accounting_token), 32),
];

/// One destination's outcome.
type Response = Result<(Resolved, Warning), Failure>;

/// Where each destination's completion code and reason go, if the caller wants them.
pub struct Responses {
    array: Option<Argument>,
    count: usize,
    swapped: bool,
}

impl Responses {
    pub fn of_open(od: &Borrowed<Mqod>) -> Result<Self, Failure> {
        let array = od.array(od.response_rec_offset, od.response_rec_ptr, RESPONSE_RECORDS)?;
        Ok(Self { array, count: count(od.recs_present)?, swapped: od.is_swapped() })
    }

    pub fn of_put(pmo: &Borrowed<Mqpmo>) -> Result<Self, Failure> {
        let array = pmo.array(pmo.response_rec_offset, pmo.response_rec_ptr, RESPONSE_RECORDS)?;
        Ok(Self { array, count: count(pmo.recs_present)?, swapped: pmo.is_swapped() })
    }

    /// Returns the call's own outcome: the one that all have, or else `MQRC_MULTIPLE_REASONS`.
    pub fn conclude(self, mut responses: Vec<Response>) -> Outcome {
        let codes: Vec<_> =
            responses.iter().map(|it| call::codes(it.as_ref().map(|(_, warning)| warning))).collect();
        let record = |&(comp_code, reason): &(i32, i32)| Mqrr {
            comp_code: swap_if(self.swapped, comp_code),
            reason: swap_if(self.swapped, reason),
        };
        self.array.inspect(|array| {
            array.write(codes.iter().take(self.count).map(record).collect::<Vec<_>>().as_bytes())
        });
        if codes.iter().all(|each| *each == codes[0]) {
            return responses.swap_remove(0).map(|(_, warning)| warning);
        }
        let failed = responses.iter().filter(|response| response.is_err()).count();
        let cause = format!("{failed} of {} destinations failed; see the response records", responses.len());
        let multiple = Failure::new(MQRC_MULTIPLE_REASONS, cause);
        if failed == responses.len() { Err(multiple) } else { Ok(Some(multiple)) }
    }
}

pub fn queues(od: &Borrowed<Mqod>) -> Result<Vec<ObjectName>, Failure> {
    let count = count(od.recs_present)?;
    if od.object_type != MQOT_Q {
        refuse!(MQRC_OBJECT_TYPE_ERROR, "a distribution list has only queues");
    }
    for (field, reason) in
        [(&od.object_name, MQRC_OBJECT_NAME_ERROR), (&od.object_q_mgr_name, MQRC_OBJECT_Q_MGR_NAME_ERROR)]
    {
        if !Name::from_field(field).is_blank() {
            refuse!(
                reason,
                "a distribution list has its names in its object records; leave the MQOD's blank"
            );
        }
    }
    let array = od.array(od.object_rec_offset, od.object_rec_ptr, OBJECT_RECORDS)?;
    let array = array.ok_or_else(|| OBJECT_RECORDS.failure("is missing"))?;
    let records = array.bytes(count * size_of::<Mqor>(), OBJECT_RECORDS, OBJECT_RECORDS)?;
    let queue = |record: &Mqor| ObjectName {
        queue_manager: Name::from_field(&record.object_q_mgr_name),
        ..ObjectName::queue(Name::from_field(&record.object_name))
    };
    Ok(<[Mqor]>::ref_from_bytes(records)
        .expect("records of text need no alignment")
        .iter()
        .map(queue)
        .collect())
}

pub fn open(
    connection: &mut Connection,
    mut od: Borrowed<Mqod>,
    options: i32,
) -> Result<(Hobj, Warning), Failure> {
    let (queues, records) = (queues(&od)?, Responses::of_open(&od)?);
    let opened = connection.open_list(&queues, options)?;
    let hobj = opened.iter().flatten().next().map_or(MQHO_UNUSABLE_HOBJ, |first| first.hobj);
    let responses: Vec<_> = opened.into_iter().map(|outcome| outcome.map(|it| (it.resolved, None))).collect();
    (od.known_dest_count, od.unknown_dest_count, od.invalid_dest_count) = tally(connection, &responses);
    od.store();
    Ok((hobj, records.conclude(responses)?))
}

/// Puts one message to each destination, with that destination's record laid over `put`'s descriptor.
/// Also returns a descriptor that has the context which the messages were given.
pub fn put(
    connection: &mut Connection,
    destinations: Vec<Option<Destination>>,
    (put, data): (Put, &[u8]),
    pmo: &Borrowed<Mqpmo>,
) -> Result<(Vec<Response>, Mqmd), Failure> {
    let all_fields = PUT_RECORD_FIELDS.iter().map(|field| field.0).sum::<i32>();
    let sets_context = pmo.options & (MQPMO_SET_IDENTITY_CONTEXT | MQPMO_SET_ALL_CONTEXT) != 0;
    let present = pmo.put_msg_rec_fields;
    if present & !all_fields != 0 || (present & MQPMRF_ACCOUNTING_TOKEN != 0 && !sets_context) {
        refuse!(
            MQRC_PMO_RECORD_FLAGS_ERROR,
            "PutMsgRecFields {present:#x} is unknown, or needs an option to set context"
        );
    }
    let fields = || PUT_RECORD_FIELDS.into_iter().filter(|field| present & field.0 != 0);
    let (record_bytes, count) = (fields().map(|field| field.2).sum::<usize>(), count(pmo.recs_present)?);
    let array = pmo.array(pmo.put_msg_rec_offset, pmo.put_msg_rec_ptr, PUT_RECORDS)?;
    let original = match &array {
        Some(array) => array.bytes(count.min(destinations.len()) * record_bytes, PUT_RECORDS, PUT_RECORDS)?,
        None if count * record_bytes > 0 => return Err(PUT_RECORDS.failure("is missing")),
        None => &[],
    };
    let mut records = original.to_vec();

    let mut unused_records = records.chunks_mut(record_bytes.max(1));
    let mut stamped = put.descriptor;
    let mut send = |destination: Option<Destination>| {
        let record = unused_records.next().unwrap_or_default();
        let Some(destination) = destination else {
            refuse!(MQRC_OPEN_FAILED, "this destination did not open")
        };
        let mut descriptor = put.descriptor;
        exchange(&mut descriptor, record, fields(), pmo.is_swapped());
        let outcome = connection.send(Put { destination, descriptor, ..put }, data);
        descriptor = outcome.as_ref().map_or(descriptor, |receipt| receipt.descriptor);
        exchange(&mut descriptor, record, fields(), pmo.is_swapped());
        stamped = if outcome.is_ok() { descriptor } else { stamped };
        outcome.map(|receipt| (receipt.resolved, receipt.warning))
    };
    let responses = destinations.into_iter().map(&mut send).collect();
    if records != original {
        array.inspect(|array| array.write(&records));
    }
    // Each message has its own identifiers, so the descriptor keeps those that it had.
    let Mqmd { msg_id, correl_id, group_id, feedback, .. } = put.descriptor;
    Ok((responses, Mqmd { msg_id, correl_id, group_id, feedback, ..stamped }))
}

/// The counts of local, remote and failed destinations.
pub fn tally(connection: &Connection, responses: &[Response]) -> (i32, i32, i32) {
    let counts = responses
        .iter()
        .map(|it| it.as_ref().map_or((0, 0, 1), |(to, _)| destination_counts(connection, *to)));
    counts.fold((0, 0, 0), |sum, each| (sum.0 + each.0, sum.1 + each.1, sum.2 + each.2))
}

/// Swaps a record's fields with the descriptor's. An empty record swaps nothing.
fn exchange(
    descriptor: &mut Mqmd,
    mut record: &mut [u8],
    fields: impl Iterator<Item = (i32, usize, usize)>,
    swapped: bool,
) {
    for (flag, offset, length) in fields {
        let Some(field) = record.split_off_mut(..length) else { return };
        let own = &mut descriptor.as_mut_bytes()[offset..][..length];
        field.swap_with_slice(own);
        if swapped && flag == MQPMRF_FEEDBACK {
            field.reverse();
            own.reverse();
        }
    }
}

fn count(recs_present: i32) -> Result<usize, Failure> {
    recs_present.try_into().map_err(|_| Failure::new(MQRC_RECS_PRESENT_ERROR, "RecsPresent is negative"))
}
