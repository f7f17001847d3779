//! Reads one header where it lies.

use std::mem::offset_of;
use std::ops::Range;

use super::layout::{Extent, Layout, STRUC_LENGTH, VERSION};
use super::{ByteOrder, Description, Parameter, Representation};
use crate::mqi::Failure;
use crate::mqi::code_pages::Family;
use crate::mqi::constants::*;
use crate::mqi::structures::{Mqdh, Mqmde, Mqor, Mqrmh};

/// A header whose fixed part is all there, and whose lengths and offsets stay within it.
#[derive(Clone, Copy, Debug)]
pub struct Header<'a> {
    pub layout: &'static Layout,
    pub bytes: &'a [u8],
    pub fixed_length: usize,
    pub representation: Representation,
    pub order: ByteOrder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("extends beyond the end of the message")]
    Truncated,
    #[error("is described by Encoding {0}, which gives no byte order")]
    Encoding(i32),
    #[error("does not start with its StrucId in CCSID {0}")]
    StrucId(i32),
    #[error("has Version {0}; check it and the Encoding that describes the header")]
    Version(i32),
    #[error("has StrucLength {0}, which does not fit its contents")]
    StrucLength(i32),
    #[error("has CodedCharSetId {0}; give the CCSID of what follows, or MQCCSI_INHERIT")]
    Ccsid(i32),
    #[error("has {0} where the Type of a PCF parameter belongs")]
    ParameterType(i32),
}

impl Flaw {
    pub fn in_a(self, layout: &Layout) -> Failure {
        Failure::new(layout.reason, format!("the {} in the message data {self}", layout.name))
    }
}

impl<'a> Header<'a> {
    pub fn read(layout: &'static Layout, written: Representation, data: &'a [u8]) -> Result<Self, Flaw> {
        let order = match written.encoding & MQENC_INTEGER_MASK {
            MQENC_INTEGER_UNDEFINED => ByteOrder::NATIVE,
            _ => written.order().ok_or(Flaw::Encoding(written.encoding))?,
        };
        let integer = |offset| order.read(data, offset).ok_or(Flaw::Truncated);
        if ascii(data, 0, written.family()).ok_or(Flaw::Truncated)? != layout.struc_id {
            return Err(Flaw::StrucId(written.ccsid));
        }
        let version = integer(VERSION)?;
        let known = layout.versions.iter().find(|&&(known, _)| known == version);
        let &(_, fixed_length) = known.ok_or(Flaw::Version(version))?;

        let stated = match layout.extent {
            Extent::Implied => fixed_length as i32,
            _ => integer(STRUC_LENGTH)?,
        };
        let length = usize::try_from(stated).unwrap_or(0);
        if length < fixed_length || (layout.extent == Extent::Fixed && length > fixed_length) {
            return Err(Flaw::StrucLength(stated));
        }
        let bytes = data.get(..length).ok_or(Flaw::Truncated)?;
        let header = Self { layout, bytes, fixed_length, representation: written, order };
        let holds_its_contents = match layout.extent {
            Extent::Folders => header.folders().all(|folder| folder.end <= length),
            Extent::DistributionRecords => header.distribution_records().is_some(),
            Extent::ReferenceStrings => header.reference_strings().is_some(),
            Extent::Parameters => header.parameters().all(|parameter| parameter.is_ok()),
            Extent::Implied | Extent::Fixed | Extent::NameValueString => true,
        };
        if holds_its_contents { Ok(header) } else { Err(Flaw::StrucLength(stated)) }
    }

    /// An integer of the fixed part.
    pub fn integer(&self, offset: usize) -> i32 {
        self.order.read(self.bytes, offset).unwrap_or_default()
    }

    /// What follows. A CCSID or Encoding that is left undefined is the header's own.
    pub fn next(&self) -> Description {
        let mut representation = self.representation;
        let Some(link) = self.layout.link else {
            return Description { format: MQFMT_NONE, representation };
        };
        match link.ccsid.map(|offset| self.integer(offset)) {
            None | Some(MQCCSI_INHERIT | MQCCSI_UNDEFINED) => {}
            Some(ccsid) => representation.ccsid = ccsid,
        }
        match self.integer(link.encoding) {
            0 => {}
            reserved if link.ccsid.is_none() && ByteOrder::of(reserved).is_none() => {}
            encoding => representation.encoding = encoding,
        }
        let format = ascii(self.bytes, link.format, self.representation.family()).unwrap_or(MQFMT_NONE);
        let is_extension = self.layout.format == MQFMT_MD_EXTENSION;
        let offset = if is_extension { self.integer(offset_of!(Mqmde, offset)) } else { 0 };
        Description { format, representation }.at_offset(offset)
    }

    /// The text of each of an MQRFH2's folders. Its length is the integer before it.
    pub fn folders(&self) -> impl Iterator<Item = Range<usize>> {
        let mut position = self.fixed_length;
        std::iter::from_fn(move || {
            let length = self.order.read(self.bytes, position)? as u32 as usize;
            let start = position + 4;
            position = start + length;
            Some(start..position)
        })
    }

    /// Those of an MQEPH.
    pub fn parameters(&self) -> impl Iterator<Item = Result<Parameter<'a>, Flaw>> + use<'a> {
        Parameter::all(&self.bytes[self.fixed_length..], self.order)
    }

    pub fn distribution_records(&self) -> Option<DistributionRecords> {
        let count = self.order.read_size(self.bytes, offset_of!(Mqdh, recs_present))?;
        let fields = self.integer(offset_of!(Mqdh, put_msg_rec_fields));
        let length_of = |field, length| if fields & field != 0 { length as usize } else { 0 };
        let identifiers = length_of(MQPMRF_MSG_ID, MQ_MSG_ID_LENGTH)
            + length_of(MQPMRF_CORREL_ID, MQ_CORREL_ID_LENGTH)
            + length_of(MQPMRF_GROUP_ID, MQ_GROUP_ID_LENGTH);
        let put_length = identifiers
            + length_of(MQPMRF_FEEDBACK, 4)
            + length_of(MQPMRF_ACCOUNTING_TOKEN, MQ_ACCOUNTING_TOKEN_LENGTH);
        Some(DistributionRecords {
            objects: self.span(offset_of!(Mqdh, object_rec_offset), count * size_of::<Mqor>())?,
            puts: self.span(offset_of!(Mqdh, put_msg_rec_offset), count * put_length)?,
            put_length,
            feedback: (fields & MQPMRF_FEEDBACK != 0).then_some(identifiers),
        })
    }

    /// An MQRMH's strings, in the order of [`REFERENCE_STRINGS`].
    pub fn reference_strings(&self) -> Option<Vec<Range<usize>>> {
        let string = |&(length, offset)| self.span(offset, self.order.read_size(self.bytes, length)?);
        REFERENCE_STRINGS.iter().map(string).collect()
    }

    /// The `length` bytes that an offset field points to, if they are in the variable part.
    fn span(&self, offset_field: usize, length: usize) -> Option<Range<usize>> {
        if length == 0 {
            return Some(0..0);
        }
        let start = self.order.read_size(self.bytes, offset_field)?;
        (start >= self.fixed_length && start + length <= self.bytes.len()).then(|| start..start + length)
    }
}

/// The arrays of an MQDH.
pub struct DistributionRecords {
    pub objects: Range<usize>,
    pub puts: Range<usize>,
    pub put_length: usize,
    /// Where a put record has its only integer.
    pub feedback: Option<usize>,
}

/// Where an MQRMH keeps the length and the offset of each of its strings.
pub const REFERENCE_STRINGS: [(usize, usize); 4] = [
    (offset_of!(Mqrmh, src_env_length), offset_of!(Mqrmh, src_env_offset)),
    (offset_of!(Mqrmh, src_name_length), offset_of!(Mqrmh, src_name_offset)),
    (offset_of!(Mqrmh, dest_env_length), offset_of!(Mqrmh, dest_env_offset)),
    (offset_of!(Mqrmh, dest_name_length), offset_of!(Mqrmh, dest_name_offset)),
];

fn ascii<const N: usize>(bytes: &[u8], offset: usize, family: Family) -> Option<[u8; N]> {
    let mut field = *bytes.get(offset..)?.first_chunk()?;
    family.to_ascii(&mut field);
    Some(field)
}
