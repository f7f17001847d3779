//! MQXCNVC, which converts text between code pages.

use super::argument::{Argument, Parameter};
use super::call::Outcome;
use super::connecting::hconn_of;
use super::handles;
use super::trace::Trace;
use crate::client;
use crate::mqi::constants::*;

const OPTIONS: Parameter = Parameter("Options", MQRC_OPTIONS_ERROR);
const SOURCE_CCSID: Parameter = Parameter("SourceCCSID", MQRC_SOURCE_CCSID_ERROR);
const SOURCE_LENGTH: Parameter = Parameter("SourceLength", MQRC_SOURCE_LENGTH_ERROR);
const SOURCE_BUFFER: Parameter = Parameter("SourceBuffer", MQRC_SOURCE_BUFFER_ERROR);
const TARGET_CCSID: Parameter = Parameter("TargetCCSID", MQRC_TARGET_CCSID_ERROR);
const TARGET_LENGTH: Parameter = Parameter("TargetLength", MQRC_TARGET_LENGTH_ERROR);
const TARGET_BUFFER: Parameter = Parameter("TargetBuffer", MQRC_TARGET_BUFFER_ERROR);
const DATA_LENGTH: Parameter = Parameter("DataLength", MQRC_DATA_LENGTH_ERROR);

pub fn convert(arguments: [Argument; 9], trace: &mut Trace) -> Outcome {
    let [hconn, options, from, source_length, source, to, target_length, mut target, data_length] = arguments;
    handles::with(hconn_of(&hconn, trace)?, |_| {
        let (from, to) = (from.value(SOURCE_CCSID)?, to.value(TARGET_CCSID)?);
        trace.add("SourceCCSID", from);
        trace.add("TargetCCSID", to);
        let room = target_length.size(TARGET_LENGTH)?;
        target.bytes(room, TARGET_BUFFER, TARGET_LENGTH)?;
        let data_length = data_length.output(DATA_LENGTH)?;
        let source = source.bytes(source_length.size(SOURCE_LENGTH)?, SOURCE_BUFFER, SOURCE_LENGTH)?;
        let (text, warning) = client::convert_characters(options.value(OPTIONS)?, from, source, to, room)?;
        // The two buffers may be one, so the target is borrowed only now.
        target.bytes_mut(text.len(), TARGET_BUFFER, TARGET_LENGTH)?.copy_from_slice(&text);
        trace.add("DataLength", text.len());
        data_length.set(text.len() as i32);
        Ok(warning)
    })
}
