//! The verbs that concern an object: MQOPEN, MQCLOSE, MQINQ and MQSET.

use super::argument::{Argument, Parameter, swap_if};
use super::call::Outcome;
use super::connecting::hconn_of;
use super::structure::Borrowed;
use super::trace::Trace;
use super::{handles, lists};
use crate::client::Connection;
use crate::mqi::constants::*;
use crate::mqi::structures::Mqod;
use crate::mqi::{Failure, Name, names, refuse};
use crate::protocol::{
    AttributeValues, Hobj, Inquiry, MAX_SELECTORS, ObjectName, Opened, Resolved, check_selector_count,
};

const HOBJ: Parameter = Parameter("Hobj", MQRC_HOBJ_ERROR);
const OPTIONS: Parameter = Parameter("Options", MQRC_OPTIONS_ERROR);
const SELECTOR_COUNT: Parameter = Parameter("SelectorCount", MQRC_SELECTOR_COUNT_ERROR);
const SELECTORS: Parameter = Parameter("Selectors", MQRC_SELECTOR_ERROR);
const INT_ATTR_COUNT: Parameter = Parameter("IntAttrCount", MQRC_INT_ATTR_COUNT_ERROR);
const INT_ATTRS: Parameter = Parameter("IntAttrs", MQRC_INT_ATTRS_ARRAY_ERROR);
const CHAR_ATTR_LENGTH: Parameter = Parameter("CharAttrLength", MQRC_CHAR_ATTR_LENGTH_ERROR);
const CHAR_ATTRS: Parameter = Parameter("CharAttrs", MQRC_CHAR_ATTRS_ERROR);

/// More than any selector's value takes.
const MAX_ATTRIBUTE_BYTES: usize = 1024;

pub fn hobj_of(argument: &Argument, trace: &mut Trace) -> Result<Hobj, Failure> {
    argument.value(HOBJ).inspect(|hobj| trace.add("Hobj", hobj))
}

pub fn open([hconn, object, options, hobj]: [Argument; 4], trace: &mut Trace) -> Outcome {
    let opened = handles::with(hconn_of(&hconn, trace)?, |connection| {
        hobj.output(HOBJ)?;
        let mut descriptor = Borrowed::<Mqod>::new(&object, MQRC_OD_ERROR)?;
        let (name, options) = (object_name(&descriptor, trace)?, options.value(OPTIONS)?);
        trace.add("Options", names::options(names::MQOO, options));
        if descriptor.recs_present != 0 {
            return lists::open(connection, descriptor, options);
        }
        let Opened { hobj, resolved, created } = connection.open_object(name, options)?;
        if let Some(created) = created {
            trace.add("Created", created);
            (descriptor.object_name, descriptor.object_q_mgr_name) =
                (created.field(), resolved.queue_manager.field());
        }
        trace.add("Hobj", hobj);
        store_resolution(connection, descriptor, resolved);
        Ok((hobj, None))
    });
    hobj.set_if_possible(opened.as_ref().map_or(MQHO_UNUSABLE_HOBJ, |(hobj, _)| *hobj));
    opened.map(|(_, warning)| warning)
}

pub fn close([hconn, hobj, options]: [Argument; 3], trace: &mut Trace) -> Outcome {
    handles::with(hconn_of(&hconn, trace)?, |connection| {
        let (value, options) = (hobj.read(HOBJ)?, options.value(OPTIONS)?);
        trace.add("Hobj", value);
        trace.add("Options", names::options(names::MQCO, options));
        connection.close(value, options).inspect(|_| hobj.set_if_possible(MQHO_UNUSABLE_HOBJ))
    })
}

pub fn inquire(arguments: [Argument; 8], trace: &mut Trace) -> Outcome {
    let [hconn, hobj, count, selectors, int_count, mut ints, length, mut chars] = arguments;
    handles::with(hconn_of(&hconn, trace)?, |connection| {
        let hobj = hobj_of(&hobj, trace)?;
        let (selectors, swapped) = read_selectors(&count, &selectors, trace)?;
        let swapped = ints.fullword_is_swapped().unwrap_or(swapped);
        let ints = ints.bytes_mut(int_count.size(INT_ATTR_COUNT)? * 4, INT_ATTRS, INT_ATTR_COUNT)?;
        let chars = chars.bytes_mut(length.size(CHAR_ATTR_LENGTH)?, CHAR_ATTRS, CHAR_ATTR_LENGTH)?;
        let (integer_room, character_room) = ((ints.len() / 4) as u32, chars.len() as u32);
        let (values, warning) =
            connection.inquire(Inquiry { hobj, selectors, integer_room, character_room })?;
        for (to, value) in ints.as_chunks_mut().0.iter_mut().zip(values.integers) {
            *to = swap_if(swapped, value).to_ne_bytes();
        }
        chars[..values.characters.len()].copy_from_slice(&values.characters);
        Ok(warning)
    })
}

pub fn set(arguments: [Argument; 8], trace: &mut Trace) -> Outcome {
    let [hconn, hobj, count, selectors, int_count, ints, length, chars] = arguments;
    handles::with(hconn_of(&hconn, trace)?, |connection| {
        let hobj = hobj_of(&hobj, trace)?;
        let (selectors, swapped) = read_selectors(&count, &selectors, trace)?;
        let swapped = ints.fullword_is_swapped().unwrap_or(swapped);
        let ints = ints.bytes(int_count.size(INT_ATTR_COUNT)? * 4, INT_ATTRS, INT_ATTR_COUNT)?;
        let chars = chars.bytes(length.size(CHAR_ATTR_LENGTH)?, CHAR_ATTRS, CHAR_ATTR_LENGTH)?;
        let integer_selectors = selectors.iter().filter(|selector| **selector < MQCA_FIRST).count();
        let values = AttributeValues {
            integers: integers(ints, swapped).take(integer_selectors).collect(),
            characters: chars[..chars.len().min(MAX_SELECTORS * MAX_ATTRIBUTE_BYTES)].to_vec(),
        };
        connection.set(hobj, selectors, values)
    })
}

pub fn object_name(descriptor: &Mqod, trace: &mut Trace) -> Result<ObjectName, Failure> {
    let [name, queue_manager, dynamic_name] =
        [&descriptor.object_name, &descriptor.object_q_mgr_name, &descriptor.dynamic_q_name]
            .map(|it| Name::from_field(it));
    trace.add("ObjectName", format_args!("{name:?}"));
    if descriptor.selection_string.vs_length != 0 {
        refuse!(MQRC_SELECTION_NOT_AVAILABLE, "selection strings are not supported");
    }
    Ok(ObjectName { object_type: descriptor.object_type, name, queue_manager, dynamic_name })
}

/// The counts of local, remote and failed destinations.
pub fn destination_counts(connection: &Connection, resolved: Resolved) -> (i32, i32, i32) {
    if resolved.queue_manager == connection.welcome().queue_manager { (1, 0, 0) } else { (0, 1, 0) }
}

pub fn store_resolution(connection: &Connection, mut descriptor: Borrowed<Mqod>, resolved: Resolved) {
    if descriptor.object_type == MQOT_Q {
        (descriptor.known_dest_count, descriptor.unknown_dest_count, descriptor.invalid_dest_count) =
            destination_counts(connection, resolved);
        descriptor.resolved_q_name = resolved.queue.field();
        descriptor.resolved_q_mgr_name = resolved.queue_manager.field();
    }
    descriptor.resolved_type = descriptor.object_type;
    descriptor.store();
}

/// Also says whether they were byte-swapped. A COBOL table has no usage of its own to go by,
/// but a selector is a small number, and the table of values is taken to be like it.
fn read_selectors(
    count: &Argument,
    table: &Argument,
    trace: &mut Trace,
) -> Result<(Vec<i32>, bool), Failure> {
    let count = count.size(SELECTOR_COUNT)?;
    check_selector_count(count)?;
    let bytes = table.bytes(count * 4, SELECTORS, SELECTOR_COUNT)?;
    let swapped = table.is_cobol() && integers(bytes, false).any(|selector| selector as u32 > 0xFFFF);
    let selectors: Vec<_> = integers(bytes, swapped).collect();
    selectors.iter().for_each(|selector| trace.add("Selector", names::value(names::SELECTORS, *selector)));
    Ok((selectors, swapped))
}

fn integers(bytes: &[u8], swapped: bool) -> impl Iterator<Item = i32> {
    bytes.as_chunks().0.iter().map(move |bytes| swap_if(swapped, i32::from_ne_bytes(*bytes)))
}
