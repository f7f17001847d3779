//! Data conversion: MQGMO_CONVERT and MQXCNVC. It runs in the caller, so it never delays others.

mod characters;
mod charset;
mod message;
mod single_byte;
mod structures;
#[cfg(test)]
mod tests;
mod text;

pub use characters::convert_characters;

use crate::mqi::Failure;
use crate::mqi::constants::*;
use crate::mqi::headers::{self, ByteOrder, Description, Layout, PCF_FORMATS, Representation};
use crate::mqi::structures::Mqmd;
use crate::protocol::Receipt;

/// A message's data from some header, or from its body, to the end of the buffer.
#[derive(Clone, Copy)]
struct Part<'a> {
    description: Description,
    data: &'a [u8],
    /// How many more bytes the message has than the buffer took.
    missing: usize,
}

/// How the caller of a get wants its data.
#[derive(Clone, Copy)]
pub struct Recipient {
    wanted: Representation,
    options: i32,
    cobol: Option<ByteOrder>,
}

impl Recipient {
    /// `descriptor` is the caller's, as it came in. `cobol` is the byte order of a COBOL program.
    pub fn new(descriptor: &Mqmd, options: i32, default_ccsid: i32, cobol: Option<ByteOrder>) -> Self {
        let ccsid = match descriptor.coded_char_set_id {
            MQCCSI_Q_MGR | MQCCSI_APPL => default_ccsid,
            given => given,
        };
        Self { wanted: Representation { ccsid, encoding: descriptor.encoding }, options, cobol }
    }

    /// Adapts the message that a get left in `buffer`, and keeps every descriptor true to the data.
    /// Returns how many bytes of the buffer are in use.
    pub fn adapt(&self, receipt: &mut Receipt, buffer: &mut [u8]) -> usize {
        let mut returned = buffer.len().min(receipt.data_length as usize);
        if self.options & MQGMO_CONVERT != 0 && returned > 0 {
            returned = self.convert(receipt, buffer, returned);
        }
        if let Some(order) = self.cobol {
            let missing = (receipt.data_length as usize).saturating_sub(returned);
            headers::reorder(&mut receipt.descriptor, &mut buffer[..returned], missing, order);
        }
        returned
    }

    fn convert(&self, receipt: &mut Receipt, buffer: &mut [u8], received: usize) -> usize {
        let (description, data) = (Description::of(&receipt.descriptor), &buffer[..received]);
        let wanted = self.wanted_for(description);
        let missing = receipt.data_length as usize - received;
        let accepts_truncation = self.options & MQGMO_ACCEPT_TRUNCATED_MSG != 0;
        // An MQMDE is the queue manager's, so it says nothing of how the sender wrote the message.
        let is_as_wanted = description.representation == wanted && description.format != MQFMT_MD_EXTENSION;
        if is_as_wanted || (missing > 0 && !accepts_truncation) {
            return received;
        }

        let converted = message::convert(Part { description, data, missing }, wanted, buffer.len());
        let replacement: usize = converted.pieces.iter().map(Vec::len).sum();
        let length = replacement + received - converted.replaced;
        if converted.is_cut || length > buffer.len() {
            let cause =
                format!("once converted, the message does not fit a buffer of {} bytes", buffer.len());
            if !accepts_truncation {
                receipt.warning = Some(Failure::new(MQRC_CONVERTED_MSG_TOO_BIG, cause));
                return received;
            }
            receipt.warning = Some(Failure::new(MQRC_TRUNCATED_MSG_ACCEPTED, cause));
        }
        let returned = length.min(buffer.len());
        if replacement < returned && replacement != converted.replaced {
            buffer.copy_within(converted.replaced..converted.replaced + returned - replacement, replacement);
        }
        let mut unwritten = &mut buffer[..];
        for piece in &converted.pieces {
            let (target, rest) = unwritten.split_at_mut(piece.len().min(unwritten.len()));
            target.copy_from_slice(&piece[..target.len()]);
            unwritten = rest;
        }
        // A truncated message keeps its unconverted length, so only NULs show where its data ends.
        if missing > 0 || converted.is_cut || length > returned {
            buffer[returned..].fill(0);
        } else {
            receipt.data_length = length as u32;
        }
        receipt.descriptor.coded_char_set_id = converted.representation.ccsid;
        receipt.descriptor.encoding = converted.representation.encoding;
        receipt.warning = converted.warning.or(receipt.warning.take());
        returned
    }

    /// A little-endian COBOL program that says 273 means `MQENC-NATIVE`. It is taken at its word
    /// only for text, and for data that programs like it have labelled the same way.
    fn wanted_for(&self, message: Description) -> Representation {
        let is_structured = Layout::of(message.format).is_some() || PCF_FORMATS.contains(&message.format);
        let is_native = message.representation.encoding == MQENC_REVERSED && message.format != MQFMT_STRING;
        match (self.cobol, self.wanted.encoding) {
            (Some(ByteOrder::Little), MQENC_NORMAL) if is_structured || is_native => {
                Representation { encoding: MQENC_REVERSED, ..self.wanted }
            }
            _ => self.wanted,
        }
    }
}
