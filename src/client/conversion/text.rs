//! Text from one code page to another.

use std::borrow::Cow;

use super::charset::{Charset, Codec, SUBSTITUTE, Side};
use super::single_byte::NEXT_LINE;
use crate::mqi::constants::*;
use crate::mqi::headers::Representation;
use crate::mqi::{Failure, refuse};

pub struct Transcoder {
    pub from: Charset,
    pub to: Charset,
    /// Whether a character that the target lacks becomes its substitute character, or is a failure.
    pub substitutes: bool,
}

impl Transcoder {
    pub fn new(from: Representation, to: Representation) -> Result<Self, Failure> {
        Ok(Self {
            from: Charset::new(from, Side::SOURCE)?,
            to: Charset::new(to, Side::TARGET)?,
            substitutes: false,
        })
    }

    pub fn convert(&self, text: &[u8]) -> Result<Vec<u8>, Failure> {
        let Self { from, to, .. } = self;
        let next_line = if from.family.is_ebcdic() && !to.family.is_ebcdic() { '\n' } else { NEXT_LINE };
        let direct = match (&from.codec, &to.codec) {
            (Codec::Utf16(source), Codec::Utf16(target)) => (source == target).then(|| text.to_vec()),
            _ if from.ccsid == to.ccsid => Some(text.to_vec()),
            (Codec::SingleByte(source), Codec::SingleByte(target)) => {
                source.translate(text, target, next_line)
            }
            _ => None,
        };
        if let Some(converted) = direct {
            return Ok(converted);
        }
        let mut converted = to.encode(from.decode(text, next_line)?);
        if converted.is_none() && self.substitutes {
            let is_known =
                |character: char| to.encode(Cow::Borrowed(character.encode_utf8(&mut [0; 4]))).is_some();
            let decoded = from.decode(text, next_line)?;
            converted =
                to.encode(decoded.chars().map(|c| if is_known(c) { c } else { SUBSTITUTE }).collect());
        }
        converted.ok_or_else(|| {
            let cause =
                format!("the text, in CCSID {}, has a character that CCSID {} lacks", from.ccsid, to.ccsid);
            Failure::new(MQRC_NOT_CONVERTED, cause)
        })
    }

    /// Pads to `width`. To get within it, gives up trailing blanks and whatever follows a NUL; if
    /// that is not enough, the result is longer.
    pub fn fill(&self, text: &[u8], width: usize) -> Result<Vec<u8>, Failure> {
        let mut converted = match self.convert(text) {
            Ok(whole) if whole.len() <= width => whole,
            _ => self.convert(self.from.significant(text))?,
        };
        self.to.pad(&mut converted, width);
        Ok(converted)
    }

    pub fn convert_field(&self, field: &mut [u8]) -> Result<(), Failure> {
        let converted = self.fill(field, field.len())?;
        if converted.len() > field.len() {
            let (width, needed, ccsid) = (field.len(), converted.len(), self.to.ccsid);
            refuse!(
                MQRC_CONVERTED_STRING_TOO_BIG,
                "a field of {width} bytes needs {needed} in CCSID {ccsid}"
            );
        }
        field.copy_from_slice(&converted);
        Ok(())
    }
}
