//! Code pages of one byte a character, as tables that iconv fills once.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use crate::mqi::code_pages::{self, CodePage};
use crate::sys::{Iconv, PerProcess};

/// What tables give for EBCDIC's 0x15, which mainframes use as their line feed.
pub const NEXT_LINE: char = '\u{85}';

pub struct Table {
    characters: [Option<char>; 256],
    /// The bytes of U+0000 to U+00FF.
    latin: [Option<u8>; 256],
    others: BTreeMap<char, u8>,
}

impl Table {
    pub fn of(ccsid: i32, page: CodePage) -> io::Result<Arc<Self>> {
        static TABLES: PerProcess<Mutex<BTreeMap<i32, Arc<Table>>>> = PerProcess::new();
        let tables = || TABLES.get().lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(table) = tables().get(&ccsid) {
            return Ok(table.clone());
        }
        let table = Arc::new(Self::learn(ccsid, page)?);
        tables().insert(ccsid, table.clone());
        Ok(table)
    }

    fn learn(ccsid: i32, page: CodePage) -> io::Result<Self> {
        let mut iconv = Iconv::open(page.name, "UTF-8")?;
        let mut characters: [Option<char>; 256] = std::array::from_fn(|byte| {
            String::from_utf8(iconv.convert(&[byte as u8]).ok()?).ok()?.chars().next()
        });
        for &(byte, character) in code_pages::amendments(ccsid) {
            characters[usize::from(byte)] = Some(character);
        }
        let mut table = Self { characters, latin: [None; 256], others: BTreeMap::new() };
        for (byte, character) in (0..=u8::MAX).zip(characters) {
            let Some(character) = character else { continue };
            match table.latin.get_mut(character as usize) {
                Some(entry) => *entry = Some(byte),
                None => drop(table.others.insert(character, byte)),
            }
        }
        Ok(table)
    }

    fn character(&self, byte: u8, next_line: char) -> Option<char> {
        self.characters[usize::from(byte)].map(|found| if found == NEXT_LINE { next_line } else { found })
    }

    pub fn byte(&self, character: char) -> Option<u8> {
        self.latin.get(character as usize).copied().unwrap_or_else(|| self.others.get(&character).copied())
    }

    /// `None` if a byte is no character.
    pub fn decode(&self, text: &[u8], next_line: char) -> Option<String> {
        let ascii =
            Shortcut::new(text, |byte| Some(self.character(byte, next_line).filter(char::is_ascii)? as u8));
        let mut decoded = Vec::with_capacity(text.len() + text.len() / 8);
        for block in text.chunks(BLOCK) {
            if !ascii.append(block, &mut decoded) {
                for &byte in block {
                    match self.character(byte, next_line)? {
                        ascii @ ..'\u{80}' => decoded.push(ascii as u8),
                        other => decoded.extend(other.encode_utf8(&mut [0; 4]).bytes()),
                    }
                }
            }
        }
        String::from_utf8(decoded).ok()
    }

    /// `None` if the code page lacks a character.
    pub fn encode(&self, mut text: &str) -> Option<Vec<u8>> {
        let ascii = Shortcut::new(text.as_bytes(), |byte| self.byte(byte.into()).filter(|_| byte.is_ascii()));
        let mut encoded = Vec::with_capacity(text.len());
        while !text.is_empty() {
            let (block, rest) = text.split_at(text.floor_char_boundary(BLOCK));
            if !ascii.append(block.as_bytes(), &mut encoded) {
                for character in block.chars() {
                    encoded.push(self.byte(character)?);
                }
            }
            text = rest;
        }
        Some(encoded)
    }

    /// `None` if a byte has no equivalent.
    pub fn translate(&self, text: &[u8], to: &Self, next_line: char) -> Option<Vec<u8>> {
        let equivalent = |byte| to.byte(self.character(byte, next_line)?);
        let mut translated = Vec::with_capacity(text.len());
        if Shortcut::new(text, equivalent).append(text, &mut translated) {
            return Some(translated);
        }
        text.iter().map(|&byte| equivalent(byte)).collect()
    }
}

/// Small, so that an accented letter sends few of its neighbours the slow way.
const BLOCK: usize = 32;

/// A mapping of bytes to bytes that takes no branch for each. Short texts do not repay making one.
struct Shortcut(Option<[u16; 256]>);

impl Shortcut {
    const UNMAPPED: u16 = 0x100;

    fn new(text: &[u8], map: impl Fn(u8) -> Option<u8>) -> Self {
        let entry = |byte| map(byte as u8).map_or(Self::UNMAPPED, u16::from);
        Self((text.len() > 256).then(|| std::array::from_fn(entry)))
    }

    /// Appends all of the block, or nothing.
    fn append(&self, block: &[u8], output: &mut Vec<u8>) -> bool {
        let Some(entries) = &self.0 else { return false };
        let (start, mut seen) = (output.len(), 0);
        output.extend(block.iter().map(|&byte| {
            let entry = entries[usize::from(byte)];
            seen |= entry;
            entry as u8
        }));
        let is_mapped = seen < Self::UNMAPPED;
        if !is_mapped {
            output.truncate(start);
        }
        is_mapped
    }
}
