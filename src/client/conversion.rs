//! MQGMO_CONVERT. Data that would have to change is returned as it is, with a warning.

use crate::mqi::Failure;
use crate::mqi::constants::*;
use crate::protocol::Receipt;

/// The only code pages whose text depends on the integer encoding.
const UTF_16: [i32; 3] = [1200, 13488, 17584];

/// How the caller wants its data.
#[derive(Clone, Copy)]
pub struct Representation {
    pub ccsid: i32,
    pub encoding: i32,
}

/// Leaves the descriptor true to the data.
pub fn convert(receipt: &mut Receipt, data: &[u8], wanted: Representation) {
    let descriptor = &mut receipt.descriptor;
    let (ccsid, encoding) = (descriptor.coded_char_set_id, descriptor.encoding);
    if data.is_empty() || (ccsid, encoding) == (wanted.ccsid, wanted.encoding) {
        return;
    }
    let is_text = descriptor.format == MQFMT_STRING;
    if is_text && ccsid == wanted.ccsid && !UTF_16.contains(&ccsid) {
        descriptor.encoding = wanted.encoding;
        return;
    }
    let reason = if is_text { MQRC_NOT_CONVERTED } else { MQRC_FORMAT_ERROR };
    let cause = format!(
        "format '{}' cannot be converted from CCSID {ccsid} and encoding {encoding} to {} and {}",
        descriptor.format.escape_ascii(),
        wanted.ccsid,
        wanted.encoding
    );
    receipt.warning.get_or_insert(Failure::new(reason, cause));
}
