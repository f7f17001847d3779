//! One code page: to Unicode and back, and where its characters end.

use std::borrow::Cow;
use std::sync::Arc;

use super::single_byte::{NEXT_LINE, Table};
use crate::mqi::code_pages::{self, Family};
use crate::mqi::constants::*;
use crate::mqi::headers::{ByteOrder, Representation};
use crate::mqi::{Failure, refuse};
use crate::sys::{Iconv, IconvStop};

pub const SUBSTITUTE: char = '\x1A';
const SHIFT_OUT: u8 = 0x0E;
const SHIFT_IN: u8 = 0x0F;
const UTF_8: &str = "UTF-8";

/// The source or the target of a conversion, with the reasons for not knowing how it is written.
#[derive(Clone, Copy)]
pub struct Side {
    name: &'static str,
    ccsid: i32,
    integer: i32,
    decimal: i32,
    float: i32,
}

impl Side {
    pub const SOURCE: Self = Self {
        name: "source",
        ccsid: MQRC_SOURCE_CCSID_ERROR,
        integer: MQRC_SOURCE_INTEGER_ENC_ERROR,
        decimal: MQRC_SOURCE_DECIMAL_ENC_ERROR,
        float: MQRC_SOURCE_FLOAT_ENC_ERROR,
    };
    pub const TARGET: Self = Self {
        name: "target",
        ccsid: MQRC_TARGET_CCSID_ERROR,
        integer: MQRC_TARGET_INTEGER_ENC_ERROR,
        decimal: MQRC_TARGET_DECIMAL_ENC_ERROR,
        float: MQRC_TARGET_FLOAT_ENC_ERROR,
    };

    pub fn order(self, encoding: i32) -> Result<ByteOrder, Failure> {
        let (reason, numbers) = match ByteOrder::of(encoding) {
            None => (self.integer, "integers"),
            _ if encoding & MQENC_DECIMAL_MASK > MQENC_DECIMAL_REVERSED => (self.decimal, "decimals"),
            _ if encoding & MQENC_FLOAT_MASK > MQENC_FLOAT_TNS => (self.float, "floats"),
            Some(order) => return Ok(order),
        };
        refuse!(reason, "the {} Encoding, {encoding}, does not say how {numbers} are written", self.name)
    }

    pub fn unusable(self, ccsid: i32, problem: &str) -> Failure {
        Failure::new(self.ccsid, format!("the {} CCSID, {ccsid}, {problem}", self.name))
    }
}

pub struct Charset {
    pub ccsid: i32,
    pub family: Family,
    pub codec: Codec,
}

pub enum Codec {
    Utf8,
    Utf16(ByteOrder),
    SingleByte(Arc<Table>),
    MultiByte(&'static str),
}

impl Charset {
    pub fn new(Representation { ccsid, encoding }: Representation, side: Side) -> Result<Self, Failure> {
        let page = code_pages::find(ccsid).ok_or_else(|| side.unusable(ccsid, "is not supported"))?;
        let not_installed = |error| {
            let cause = format!(
                "iconv cannot load {} for CCSID {ccsid} ({error}); install glibc's gconv modules",
                page.name
            );
            Failure::new(MQRC_NOT_CONVERTED, cause)
        };
        let codec = match page.name {
            UTF_8 => Codec::Utf8,
            _ if page.family == Family::Utf16 => Codec::Utf16(side.order(encoding)?),
            _ if page.is_single_byte => Codec::SingleByte(Table::of(ccsid, page).map_err(not_installed)?),
            name => Iconv::open(name, UTF_8).map(|_| Codec::MultiByte(name)).map_err(not_installed)?,
        };
        Ok(Self { ccsid, family: page.family, codec })
    }

    /// `next_line` stands for U+0085.
    pub fn decode<'a>(&self, text: &'a [u8], next_line: char) -> Result<Cow<'a, str>, Failure> {
        let (decoded, reason) = match &self.codec {
            Codec::Utf8 => (str::from_utf8(text).ok().map(Cow::Borrowed), MQRC_NOT_CONVERTED),
            Codec::SingleByte(table) => (table.decode(text, next_line).map(Cow::Owned), MQRC_NOT_CONVERTED),
            Codec::Utf16(order) => (decode_utf16(text, *order).map(Cow::Owned), MQRC_DBCS_ERROR),
            Codec::MultiByte(name) => {
                let decoded = iconv(name, UTF_8, text).ok().and_then(|bytes| String::from_utf8(bytes).ok());
                let with_line_feeds = |text: String| match next_line != NEXT_LINE && text.contains(NEXT_LINE)
                {
                    true => text.replace(NEXT_LINE, next_line.encode_utf8(&mut [0; 4])),
                    false => text,
                };
                (decoded.map(with_line_feeds).map(Cow::Owned), MQRC_DBCS_ERROR)
            }
        };
        decoded.ok_or_else(|| Failure::new(reason, format!("the text is not valid in CCSID {}", self.ccsid)))
    }

    /// `None` if the code page lacks one of the characters.
    pub fn encode(&self, text: Cow<str>) -> Option<Vec<u8>> {
        match &self.codec {
            Codec::Utf8 => Some(text.into_owned().into_bytes()),
            Codec::Utf16(order) => Some(encode_utf16(&text, *order)),
            Codec::SingleByte(table) => table.encode(&text),
            Codec::MultiByte(name) => encode_multi_byte(&text, name),
        }
    }

    pub fn blank(&self) -> &'static [u8] {
        match self.codec {
            Codec::Utf16(ByteOrder::Big) => b"\0 ",
            Codec::Utf16(ByteOrder::Little) => b" \0",
            _ if self.family.is_ebcdic() => b"\x40",
            _ => b" ",
        }
    }

    /// Adds blanks until the text has `length` bytes.
    pub fn pad(&self, text: &mut Vec<u8>, length: usize) {
        text.extend(self.blank().iter().cycle().take(length.saturating_sub(text.len())));
    }

    /// Up to the first NUL, less trailing blanks.
    pub fn significant<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        let blank = self.blank();
        let nul = text.chunks(blank.len()).position(|unit| unit.iter().all(|&byte| byte == 0));
        let mut text = nul.map_or(text, |index| &text[..index * blank.len()]);
        // Between shifts, two of EBCDIC's blanks are one wide blank, but then a shift-in follows them.
        while let Some(shorter) = text.strip_suffix(blank) {
            text = shorter;
        }
        text
    }

    /// Without a last character that is cut short.
    pub fn whole_characters<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        let length = match self.codec {
            Codec::SingleByte(_) => text.len(),
            Codec::Utf8 => match str::from_utf8(text) {
                Err(error) if error.error_len().is_none() => error.valid_up_to(),
                _ => text.len(),
            },
            Codec::Utf16(order) => {
                let units = text.as_chunks().0;
                let is_half_a_pair =
                    units.last().is_some_and(|&last| order.read_short(last) & 0xFC00 == 0xD800);
                2 * (units.len() - usize::from(is_half_a_pair))
            }
            Codec::MultiByte(name) => match iconv(name, UTF_8, text) {
                Err(IconvStop::Incomplete(offset)) => offset,
                _ => text.len(),
            },
        };
        &text[..length]
    }

    /// Shortens valid text to at most `limit` bytes, and leaves it valid.
    pub fn cut(&self, text: &mut Vec<u8>, limit: usize) {
        let cut_at = |text: &mut Vec<u8>, limit| {
            text.truncate(limit);
            text.truncate(self.whole_characters(text).len());
        };
        let is_shifted = |text: &[u8]| {
            let last_shift = text.iter().rfind(|byte| [SHIFT_OUT, SHIFT_IN].contains(byte));
            self.family.is_ebcdic()
                && matches!(self.codec, Codec::MultiByte(_))
                && last_shift == Some(&SHIFT_OUT)
        };
        cut_at(text, limit);
        if is_shifted(text) {
            cut_at(text, limit - 1);
            if text.pop_if(|last| *last == SHIFT_OUT).is_none() && is_shifted(text) {
                text.push(SHIFT_IN);
            }
        }
    }
}

fn iconv(from: &'static str, to: &'static str, text: &[u8]) -> Result<Vec<u8>, IconvStop> {
    Iconv::open(from, to).map_err(|_| IconvStop::Invalid(0))?.convert(text)
}

/// Without a word, iconv drops some characters that the target lacks and substitutes for others.
/// Only converting back shows it.
fn encode_multi_byte(text: &str, name: &'static str) -> Option<Vec<u8>> {
    let census = |text: &str| (text.chars().count(), text.matches(SUBSTITUTE).count());
    let encoded = iconv(UTF_8, name, text.as_bytes()).ok()?;
    let back = iconv(name, UTF_8, &encoded).ok()?;
    (back == text.as_bytes() || census(str::from_utf8(&back).ok()?) == census(text)).then_some(encoded)
}

fn decode_utf16(text: &[u8], order: ByteOrder) -> Option<String> {
    let (units, []) = text.as_chunks() else { return None };
    let mut decoded = String::with_capacity(text.len());
    for character in char::decode_utf16(units.iter().map(|&bytes| order.read_short(bytes))) {
        decoded.push(character.ok()?);
    }
    Some(decoded)
}

fn encode_utf16(text: &str, order: ByteOrder) -> Vec<u8> {
    let mut units = Vec::with_capacity(text.len());
    units.extend(text.encode_utf16().map(|unit| order.short_bytes(unit)));
    units.into_flattened()
}
