//! The values that an attribute can take, and the words that stand for them.

use std::fmt;

use super::Value;
use crate::mqi::Name;

/// MQSC's word for each value.
pub type Words = &'static [(&'static str, i32)];

#[derive(Clone, Copy, Debug)]
pub enum Form {
    /// A number in a range, or a word such as NOLIMIT for a value outside it.
    Number {
        least: i32,
        most: i32,
        words: Words,
    },
    /// One of a few words.
    Choice(Words),
    /// A pair of words that stand alone in MQSC, such as SHARE and NOSHARE.
    Flag(Words),
    Text {
        most_bytes: usize,
    },
    /// The name of an object, which need not exist, or blank.
    Name,
    /// A list of names, which may be empty.
    Names {
        most: usize,
    },
}

impl Form {
    pub fn admits(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Number { least, most, .. }, Value::Integer(number))
                if (least..=most).contains(&number) =>
            {
                true
            }
            (_, Value::Integer(number)) => self.word_for(*number).is_some(),
            (Self::Text { most_bytes }, Value::Text(text)) => text.len() <= *most_bytes,
            (Self::Name, Value::Text(text)) => text.is_empty() || Name::parse(text).is_some(),
            (Self::Names { most }, Value::List(names)) => {
                names.len() <= *most && names.iter().all(|name| Name::parse(name).is_some())
            }
            (_, Value::Text(_) | Value::List(_)) => false,
        }
    }

    pub fn words(&self) -> Words {
        match self {
            Self::Number { words, .. } | Self::Choice(words) | Self::Flag(words) => words,
            Self::Text { .. } | Self::Name | Self::Names { .. } => &[],
        }
    }

    pub fn value_of(&self, word: &str) -> Option<i32> {
        self.words().iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|&(_, number)| number)
    }

    /// The value as MQSC spells it, without quotes.
    pub fn spell(&self, value: &Value) -> String {
        match value {
            Value::Integer(number) => {
                self.word_for(*number).map_or_else(|| number.to_string(), str::to_owned)
            }
            Value::Text(text) => text.clone(),
            Value::List(names) => names.join(","),
        }
    }

    fn word_for(&self, number: i32) -> Option<&'static str> {
        self.words().iter().find(|&&(_, known)| known == number).map(|&(word, _)| word)
    }
}

/// The valid values, worded to follow "MAXDEPTH takes".
impl fmt::Display for Form {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut alternatives: Vec<_> = self.words().iter().map(|&(word, _)| word.to_owned()).collect();
        match self {
            Self::Number { least, most, .. } => alternatives.push(format!("a number from {least} to {most}")),
            Self::Text { most_bytes } => alternatives.push(format!("text of at most {most_bytes} bytes")),
            Self::Name => alternatives.push(format!("a blank or a name ({})", Name::RULE)),
            Self::Names { most } => alternatives.push(format!("at most {most} names ({})", Name::RULE)),
            Self::Choice(_) | Self::Flag(_) => {}
        }
        match alternatives.as_slice() {
            [others @ .., last] if !others.is_empty() => write!(formatter, "{} or {last}", others.join(", ")),
            only => formatter.write_str(&only.concat()),
        }
    }
}
