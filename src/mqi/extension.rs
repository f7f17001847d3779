//! MQMDE: the fields that version 2 of the MQMD added, carried in front of the data instead.

use zerocopy::FromBytes;

use super::constants::*;
use super::structures::{Mqmd, Mqmde, Structure};
use super::{Failure, refuse};

/// Whether a version 1 MQMD would lose something of this descriptor.
pub fn is_needed(descriptor: &Mqmd) -> bool {
    let fields = |it: &Mqmd| (it.group_id, it.msg_seq_number, it.offset, it.msg_flags, it.original_length);
    fields(descriptor) != fields(&Mqmd::DEFAULT)
}

/// Moves those fields out, if there is need, and makes the descriptor describe the MQMDE.
pub fn split_off(descriptor: &mut Mqmd, ccsid: i32) -> Option<Mqmde> {
    is_needed(descriptor).then(|| {
        let mut extension = Mqmde { coded_char_set_id: ccsid, format: MQFMT_MD_EXTENSION, ..Mqmde::DEFAULT };
        exchange(descriptor, &mut extension);
        extension
    })
}

/// Moves a leading MQMDE into the descriptor, and returns the data behind it. One that is not in
/// the queue manager's `ccsid` and encoding, or that would overwrite something, is just data.
pub fn absorb<'a>(descriptor: &mut Mqmd, data: &'a [u8], ccsid: i32) -> Result<&'a [u8], Failure> {
    if descriptor.format != MQFMT_MD_EXTENSION
        || is_needed(descriptor)
        || ![MQCCSI_Q_MGR, ccsid].contains(&descriptor.coded_char_set_id)
        || descriptor.encoding & MQENC_INTEGER_MASK != MQENC_NATIVE & MQENC_INTEGER_MASK
    {
        return Ok(data);
    }
    let identity = |it: &Mqmde| (it.struc_id, it.version, it.struc_length);
    match Mqmde::read_from_prefix(data) {
        Ok((mut extension, rest)) if identity(&extension) == identity(&Mqmde::DEFAULT) => {
            exchange(descriptor, &mut extension);
            Ok(rest)
        }
        _ => {
            refuse!(MQRC_MDE_ERROR, "Format is MQFMT_MD_EXTENSION, but the data does not start with an MQMDE")
        }
    }
}

fn exchange(descriptor: &mut Mqmd, extension: &mut Mqmde) {
    use std::mem::swap;
    swap(&mut descriptor.encoding, &mut extension.encoding);
    swap(&mut descriptor.coded_char_set_id, &mut extension.coded_char_set_id);
    swap(&mut descriptor.format, &mut extension.format);
    swap(&mut descriptor.group_id, &mut extension.group_id);
    swap(&mut descriptor.msg_seq_number, &mut extension.msg_seq_number);
    swap(&mut descriptor.offset, &mut extension.offset);
    swap(&mut descriptor.msg_flags, &mut extension.msg_flags);
    swap(&mut descriptor.original_length, &mut extension.original_length);
}
