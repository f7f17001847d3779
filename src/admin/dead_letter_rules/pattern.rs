//! The keywords that test a field of a dead letter.

use super::entry::Entry;
use crate::admin::mqsc::error::SyntaxError;
use crate::admin::mqsc::syntax::Token;
use crate::mqi::structures::{Mqdlh, Mqmd, Structure};
use crate::mqi::{names, unpadded};

type TextField = for<'a> fn(&'a Mqmd, &'a Mqdlh) -> &'a [u8];
type IntegerField = fn(&Mqmd, &Mqdlh) -> i32;
type Symbols = fn() -> Vec<(&'static str, i32)>;

const TEXTS: [(&str, TextField); 8] = [
    ("APPLIDAT", |descriptor, _| &descriptor.appl_identity_data),
    ("APPLNAME", |descriptor, _| &descriptor.put_appl_name),
    ("DESTQ", |_, header| &header.dest_q_name),
    ("DESTQM", |_, header| &header.dest_q_mgr_name),
    ("FORMAT", |_, header| &header.format),
    ("REPLYQ", |descriptor, _| &descriptor.reply_to_q),
    ("REPLYQM", |descriptor, _| &descriptor.reply_to_q_mgr),
    ("USERID", |descriptor, _| &descriptor.user_identifier),
];

const INTEGERS: [(&str, IntegerField, Symbols); 5] = [
    ("APPLTYPE", |descriptor, _| descriptor.put_appl_type, || names::MQAT.into()),
    ("FEEDBACK", |descriptor, _| descriptor.feedback, || names::reasons_and_feedback().collect()),
    ("MSGTYPE", |descriptor, _| descriptor.msg_type, || names::MQMT.into()),
    ("PERSIST", |descriptor, _| descriptor.persistence, || names::MQPER.into()),
    ("REASON", |_, header| header.reason, || names::reasons_and_feedback().collect()),
];

pub enum Pattern {
    Text(TextField, String),
    Integer(IntegerField, i32),
}

pub fn keywords() -> impl Iterator<Item = &'static str> {
    TEXTS.iter().map(|row| row.0).chain(INTEGERS.iter().map(|row| row.0))
}

pub fn all_in(entry: &Entry) -> Result<Vec<Pattern>, SyntaxError> {
    let mut patterns = Vec::new();
    for (keyword, field) in TEXTS {
        let Some(value) = entry.value(keyword)? else { continue };
        let width = field(&Mqmd::DEFAULT, &Mqdlh::DEFAULT).len();
        if value.unpadded().replace('*', "").len() > width {
            return Err(
                value.error(format!("{keyword} has at most {width} bytes, so this would never match"))
            );
        }
        patterns.push(Pattern::Text(field, value.unpadded().to_owned()));
    }
    for (keyword, field, symbols) in INTEGERS {
        if let Some(value) = entry.value(keyword)?.filter(|value| value.text != "*") {
            patterns.push(Pattern::Integer(field, integer(keyword, value, &symbols())?));
        }
    }
    Ok(patterns)
}

fn integer(keyword: &str, value: &Token, symbols: &[(&str, i32)]) -> Result<i32, SyntaxError> {
    let text = value.unpadded();
    let named = || symbols.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    text.parse().ok().or_else(|| Some(named()?.1)).ok_or_else(|| {
        let message =
            format!("{keyword} takes a number, the name of one of its constants, or *; found {text}");
        value.error(message).suggest(text, symbols.iter().map(|&(name, _)| name))
    })
}

impl Pattern {
    pub fn matches(&self, descriptor: &Mqmd, header: &Mqdlh) -> bool {
        match self {
            Self::Integer(field, wanted) => field(descriptor, header) == *wanted,
            Self::Text(field, wildcard) => {
                fits(wildcard, &String::from_utf8_lossy(unpadded(field(descriptor, header))))
            }
        }
    }
}

/// `*` stands for any characters and `?` for one. There is no backtracking, so no pattern is slow.
fn fits(wildcard: &str, text: &str) -> bool {
    let text: Vec<char> = text.chars().collect();
    // Whether the wildcard so far accounts for the first `n` characters.
    let mut covers = vec![false; text.len() + 1];
    covers[0] = true;
    for symbol in wildcard.chars() {
        if symbol == '*' {
            covers.iter_mut().skip_while(|covered| !**covered).for_each(|covered| *covered = true);
            continue;
        }
        for (index, &character) in text.iter().enumerate().rev() {
            covers[index + 1] = covers[index] && (symbol == '?' || symbol == character);
        }
        covers[0] = false;
    }
    covers[text.len()]
}
