//! Splits a script into lines, however it was saved and however long they are.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::LONGEST_COMMAND_BYTES;

pub struct Line {
    pub number: usize,
    pub text: String,
    /// If so, `text` is only the start of the line and its last non-blank, which may continue it.
    pub too_long: bool,
}

/// Yields each line as soon as it ends, so that a person can type a script.
pub fn lines(script: impl Read) -> impl Iterator<Item = io::Result<Line>> {
    let utf8 = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(script);
    let mut reader = LineReader { script: BufReader::new(utf8), number: 0, previous: 0 };
    std::iter::from_fn(move || reader.read().transpose())
}

struct LineReader<R> {
    script: R,
    number: usize,
    previous: u8,
}

impl<R: BufRead> LineReader<R> {
    fn read(&mut self) -> io::Result<Option<Line>> {
        let mut bytes = Vec::new();
        let mut too_long = false;
        let mut script = self.script.by_ref().bytes();
        loop {
            let byte = match script.next().transpose()? {
                Some(byte) => byte,
                None if bytes.is_empty() => return Ok(None),
                None => break,
            };
            match (std::mem::replace(&mut self.previous, byte), byte) {
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') => break,
                _ if bytes.len() < LONGEST_COMMAND_BYTES => bytes.push(byte),
                _ if byte.is_ascii_whitespace() => {}
                _ => (too_long, bytes[LONGEST_COMMAND_BYTES - 1]) = (true, byte),
            }
        }
        self.number += 1;
        // What is not UTF-8 comes from an older editor or an IBM dump, and this page includes Latin-1.
        let text = str::from_utf8(&bytes)
            .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(&bytes).0, Cow::from);
        // Joining files leaves a byte-order mark at the start of any line.
        let text = text.trim_start_matches('\u{feff}').to_owned();
        Ok(Some(Line { number: self.number, text, too_long }))
    }
}
