//! Changes the byte order of headers, and keeps the fields that describe them true.
//!
//! A COBOL program can only overlay a copybook, so its headers must be in its own byte order. And
//! its `MQENC-NATIVE` is 273 however it was compiled, so what it says of them may be false.

use std::borrow::Cow;
use std::mem::offset_of;

use super::layout::VERSION;
use super::{
    ByteOrder, Description, Extent, Flaw, Header, Layout, Link, PCF_FORMATS, Parameter, Representation,
    reverse_each,
};
use crate::mqi::code_pages::{self, Family};
use crate::mqi::constants::*;
use crate::mqi::structures::{Mqmd, Mqrfh2};

impl Header<'_> {
    /// A copy with its integers in `order`. What its link says is not adjusted.
    pub fn in_order(&self, order: ByteOrder) -> Vec<u8> {
        let mut bytes = self.bytes.to_vec();
        if order == self.order {
            return bytes;
        }
        for integer in self.layout.integers.iter().filter(|integer| integer.end <= self.fixed_length) {
            bytes[integer.clone()].reverse();
        }
        match self.layout.extent {
            Extent::Folders => {
                // Folders in UTF-16 have the byte order of their header.
                let page = code_pages::find(self.integer(offset_of!(Mqrfh2, name_value_ccsid)));
                for folder in self.folders() {
                    bytes[folder.start - 4..folder.start].reverse();
                    if page.is_some_and(|page| page.family == Family::Utf16) {
                        reverse_each(&mut bytes[folder], 2);
                    }
                }
            }
            Extent::DistributionRecords => {
                if let Some(records) = self.distribution_records()
                    && let Some(feedback) = records.feedback
                {
                    for record in bytes[records.puts].chunks_exact_mut(records.put_length) {
                        record[feedback..][..4].reverse();
                    }
                }
            }
            Extent::Parameters => {
                bytes.truncate(self.fixed_length);
                self.parameters().flatten().for_each(|parameter| parameter.append_reversed(&mut bytes));
            }
            Extent::Implied | Extent::Fixed | Extent::NameValueString | Extent::ReferenceStrings => {}
        }
        bytes
    }
}

impl Link {
    /// Makes a header that is written in `order` say how the next part is written.
    pub fn describe(self, header: &mut [u8], order: ByteOrder, next: Representation) {
        order.write(header, self.encoding, next.encoding);
        if let Some(ccsid) = self.ccsid {
            order.write(header, ccsid, next.ccsid);
        }
    }
}

/// The start of a message, with zeros for the `missing` bytes that the buffer did not take, so
/// that a structure which straddles the cut can be read. Untouched zeros take no memory.
pub fn completed(data: &[u8], missing: usize) -> Vec<u8> {
    let mut whole = vec![0; data.len() + missing];
    let integers = data.len() / 4 * 4;
    whole[..integers].copy_from_slice(&data[..integers]);
    whole
}

/// Puts the headers of a message that was got, or its MQTM, into the getter's byte order.
pub fn reorder(descriptor: &mut Mqmd, data: &mut [u8], missing: usize, order: ByteOrder) {
    let mut part = Description::of(descriptor);
    let (mut start, mut label) = (0, Label::Descriptor);
    while let Some(layout) = Layout::of(part.format) {
        let whole;
        let header = match Header::read(layout, part.representation, &data[start..]) {
            Err(Flaw::Truncated) if missing > 0 => {
                whole = completed(&data[start..], missing);
                Header::read(layout, part.representation, &whole)
            }
            header => header,
        };
        let Ok(header) = header else { return };
        let (next, end) = (header.next(), data.len().min(start + header.bytes.len()));
        if header.order != order {
            let mut bytes = header.in_order(order);
            if let Some(link) = layout.link {
                order.write(&mut bytes, link.encoding, next.representation.encoding);
            }
            data[start..end].copy_from_slice(&bytes[..end - start]);
            label.set(descriptor, data, order.encoding());
        }
        let Some(link) = layout.link else { return };
        (part, start, label) = (next, end, Label::Header { offset: start + link.encoding, order });
    }
}

/// Corrects what a COBOL program says of the byte order of the structures that it puts, and makes
/// a leading MQMDE native, as the queue manager requires. The data is copied only to change it.
/// With no `cobol` order the caller is C, which is taken at its word.
pub fn relabel(mut descriptor: Mqmd, data: &[u8], cobol: Option<ByteOrder>) -> (Mqmd, Cow<'_, [u8]>) {
    let data = cobol.map_or(Cow::Borrowed(data), |order| relabel_for(order, &mut descriptor, data));
    (descriptor, data)
}

fn relabel_for<'a>(caller: ByteOrder, descriptor: &mut Mqmd, data: &'a [u8]) -> Cow<'a, [u8]> {
    let mut relabelled = Cow::Borrowed(data);
    let mut part = Description::of(descriptor);
    let (mut start, mut label) = (0, Label::Descriptor);
    // Once 273 has been seen to describe a little-endian header, it is known to mean "native".
    let mut miscalls_native = false;
    loop {
        let evident = evident_order(part.format, &data[start..]);
        let said = part.representation.order();
        miscalls_native |= (said, evident, caller) == (Some(ByteOrder::Big), Some(caller), ByteOrder::Little);
        let is_miscalled = miscalls_native && part.representation.encoding == MQENC_NORMAL;
        if let Some(actual) = evident.or(is_miscalled.then_some(caller))
            && said != Some(actual)
        {
            part.representation.encoding = actual.encoding();
            match label {
                Label::Descriptor => descriptor.encoding = actual.encoding(),
                Label::Header { .. } => label.set(descriptor, relabelled.to_mut(), actual.encoding()),
            }
        }
        let Some(layout @ &Layout { link: Some(link), .. }) = Layout::of(part.format) else { break };
        let Ok(header) = Header::read(layout, part.representation, &data[start..]) else { break };
        let (next, mut order) = (header.next(), header.order);
        if start == 0 && layout.format == MQFMT_MD_EXTENSION {
            (order, descriptor.encoding) = (ByteOrder::NATIVE, MQENC_NATIVE);
            if order != header.order {
                relabelled.to_mut()[..header.bytes.len()].copy_from_slice(&header.in_order(order));
            }
        }
        label = Label::Header { offset: start + link.encoding, order };
        if link.ccsid.is_some() && header.integer(link.encoding) == 0 {
            label.set(descriptor, relabelled.to_mut(), next.representation.encoding);
        }
        // What follows an MQDLH is another program's, and its Encoding was copied from that one's MQMD.
        miscalls_native &= layout.format != MQFMT_DEAD_LETTER_HEADER;
        (part, start) = (next, start + header.bytes.len());
    }
    relabelled
}

/// A header's Version and an MQCFH's StrucLength are small numbers, so they show the byte order.
fn evident_order(format: [u8; 8], data: &[u8]) -> Option<ByteOrder> {
    let offset = match Layout::of(format) {
        Some(_) => VERSION,
        None if PCF_FORMATS.contains(&format) => Parameter::STRUC_LENGTH,
        None => return None,
    };
    [ByteOrder::Big, ByteOrder::Little]
        .into_iter()
        .find(|order| matches!(order.read(data, offset), Some(1..=255)))
}

/// The Encoding field that describes a part of the data.
#[derive(Clone, Copy)]
enum Label {
    Descriptor,
    Header { offset: usize, order: ByteOrder },
}

impl Label {
    fn set(self, descriptor: &mut Mqmd, data: &mut [u8], encoding: i32) {
        match self {
            Self::Descriptor => descriptor.encoding = encoding,
            Self::Header { offset, order } => order.write(data, offset, encoding),
        }
    }
}
