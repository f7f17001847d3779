//! The rules of MQXCNVC.

use super::text::Transcoder;
use crate::mqi::constants::*;
use crate::mqi::headers::Representation;
use crate::mqi::{Failure, refuse};
use crate::protocol::Warning;

const DEFAULT_CONVERSION: i32 = MQDCC_DEFAULT_CONVERSION | MQDCC_INT_DEFAULT_CONVERSION;
const KNOWN: i32 =
    DEFAULT_CONVERSION | MQDCC_FILL_TARGET_BUFFER | MQDCC_SOURCE_ENC_MASK | MQDCC_TARGET_ENC_MASK;

/// Gives at most `room` bytes.
pub fn convert_characters(
    options: i32,
    source_ccsid: i32,
    source: &[u8],
    target_ccsid: i32,
    room: usize,
) -> Result<(Vec<u8>, Warning), Failure> {
    if options & !KNOWN != 0 {
        refuse!(MQRC_OPTIONS_ERROR, "{:#x} is no MQDCC_ option", options & !KNOWN);
    }
    let source_encoding = (options & MQDCC_SOURCE_ENC_MASK) / MQDCC_SOURCE_ENC_FACTOR;
    let target_encoding = (options & MQDCC_TARGET_ENC_MASK) / MQDCC_TARGET_ENC_FACTOR;
    let mut transcoder = Transcoder::new(
        Representation { ccsid: source_ccsid, encoding: source_encoding },
        Representation { ccsid: target_ccsid, encoding: target_encoding },
    )?;
    transcoder.substitutes = options & DEFAULT_CONVERSION != 0;
    let fills = options & MQDCC_FILL_TARGET_BUFFER != 0;
    if !source.len().is_multiple_of(transcoder.from.blank().len()) {
        refuse!(MQRC_SOURCE_LENGTH_ERROR, "SourceLength is odd, which UTF-16 never is");
    }
    if fills && !room.is_multiple_of(transcoder.to.blank().len()) {
        refuse!(MQRC_TARGET_LENGTH_ERROR, "TargetLength is odd, so UTF-16 cannot fill it");
    }

    let mut converted = if fills { transcoder.fill(source, room) } else { transcoder.convert(source) }?;
    let warning = (converted.len() > room).then(|| {
        let cause = format!("the text needs {} bytes, and TargetLength is {room}", converted.len());
        transcoder.to.cut(&mut converted, room);
        Failure::new(MQRC_CONVERTED_MSG_TOO_BIG, cause)
    });
    Ok((converted, warning))
}
