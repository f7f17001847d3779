//! The parameters that follow an MQCFH, in a PCF message or an MQEPH.

use std::mem::offset_of;

use super::{ByteOrder, Flaw};
use crate::mqi::constants::*;
use crate::mqi::structures::{Mqcfsf, Mqcfsl, Mqcfst};

/// The formats whose data is an MQCFH and its parameters.
pub const PCF_FORMATS: [[u8; 8]; 3] = [MQFMT_ADMIN, MQFMT_EVENT, MQFMT_PCF];

#[derive(Clone, Copy, Debug)]
pub struct Parameter<'a> {
    pub bytes: &'a [u8],
    /// Up to here there are only four-byte integers.
    pub fixed_length: usize,
    pub values: Values,
}

/// What follows a parameter's fixed part.
#[derive(Clone, Copy, Debug)]
pub enum Values {
    Bytes,
    Integers {
        width: usize,
    },
    /// With the offsets of the fields that describe them. Only a list has a count.
    Strings {
        ccsid: usize,
        length: usize,
        count: Option<usize>,
    },
}

impl<'a> Parameter<'a> {
    /// The same in an MQCFH.
    pub const STRUC_LENGTH: usize = offset_of!(Mqcfst, struc_length);

    pub fn read(data: &'a [u8], order: ByteOrder) -> Result<Self, Flaw> {
        let integer = |offset| order.read(data, offset).ok_or(Flaw::Truncated);
        let (kind, stated) = (integer(0)?, integer(Self::STRUC_LENGTH)?);
        let (fixed_length, values) = shape(kind).ok_or(Flaw::ParameterType(kind))?;
        if stated < fixed_length {
            return Err(Flaw::StrucLength(stated));
        }
        let bytes = data.get(..stated as usize).ok_or(Flaw::Truncated)?;
        Ok(Self { bytes, fixed_length: fixed_length as usize, values })
    }

    /// Each parameter in turn, those within groups too, ending with the first that is flawed.
    pub fn all(mut data: &'a [u8], order: ByteOrder) -> impl Iterator<Item = Result<Self, Flaw>> {
        std::iter::from_fn(move || {
            let parameter = (!data.is_empty()).then(|| Self::read(data, order))?;
            data = parameter.map_or(&[], |parameter| &data[parameter.bytes.len()..]);
            Some(parameter)
        })
    }

    /// Appends the parameter in the other byte order.
    pub fn append_reversed(&self, output: &mut Vec<u8>) {
        let start = output.len();
        output.extend(self.bytes);
        let (fixed, values) = output[start..].split_at_mut(self.fixed_length);
        reverse_each(fixed, 4);
        if let Values::Integers { width } = self.values {
            reverse_each(values, width);
        }
    }
}

pub fn reverse_each(integers: &mut [u8], width: usize) {
    integers.chunks_exact_mut(width).for_each(<[u8]>::reverse);
}

fn shape(kind: i32) -> Option<(i32, Values)> {
    macro_rules! strings {
        ($parameter:ty, $length:ident, $count:expr) => {
            Values::Strings {
                ccsid: offset_of!($parameter, coded_char_set_id),
                length: offset_of!($parameter, $length),
                count: $count,
            }
        };
    }
    Some(match kind {
        MQCFT_INTEGER => (MQCFIN_STRUC_LENGTH, Values::Bytes),
        MQCFT_INTEGER_FILTER => (MQCFIF_STRUC_LENGTH, Values::Bytes),
        MQCFT_GROUP => (MQCFGR_STRUC_LENGTH, Values::Bytes),
        MQCFT_BYTE_STRING => (MQCFBS_STRUC_LENGTH_FIXED, Values::Bytes),
        MQCFT_BYTE_STRING_FILTER => (MQCFBF_STRUC_LENGTH_FIXED, Values::Bytes),
        MQCFT_INTEGER_LIST => (MQCFIL_STRUC_LENGTH_FIXED, Values::Integers { width: 4 }),
        MQCFT_INTEGER64 | MQCFT_INTEGER64_LIST => {
            (MQCFIL64_STRUC_LENGTH_FIXED, Values::Integers { width: 8 })
        }
        MQCFT_STRING => (MQCFST_STRUC_LENGTH_FIXED, strings!(Mqcfst, string_length, None)),
        MQCFT_STRING_FILTER => (MQCFSF_STRUC_LENGTH_FIXED, strings!(Mqcfsf, filter_value_length, None)),
        MQCFT_STRING_LIST => {
            (MQCFSL_STRUC_LENGTH_FIXED, strings!(Mqcfsl, string_length, Some(offset_of!(Mqcfsl, count))))
        }
        _ => return None,
    })
}
