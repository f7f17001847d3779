//! The grammar that every command shares: keywords, each with or without values in parentheses.

use std::ops::Range;

use winnow::combinator::{alt, cut_err, delimited, eof, opt, preceded, repeat, terminated};
use winnow::error::StrContext::Label;
use winnow::prelude::*;
use winnow::stream::LocatingSlice;
use winnow::token::{take_till, take_while};

use super::error::SyntaxError;
use crate::mqi::Name;
use crate::protocol::Pattern;

/// A keyword or value: folded to upper case, unless it was quoted.
#[derive(Debug)]
pub struct Token {
    pub text: String,
    pub span: Range<usize>,
}

#[derive(Debug)]
pub struct Parameter {
    pub keyword: Token,
    /// Empty if there are no parentheses, since `KEY()` is not valid.
    pub values: Vec<Token>,
}

impl Token {
    pub fn error(&self, message: impl Into<String>) -> SyntaxError {
        SyntaxError::new(self.span.clone(), message)
    }

    pub fn unpadded(&self) -> &str {
        self.text.trim_end_matches(' ')
    }

    pub fn name(&self) -> Result<Name, SyntaxError> {
        Name::parse(self.unpadded()).ok_or_else(|| self.error(Name::RULE))
    }

    pub fn pattern(&self) -> Result<Pattern, SyntaxError> {
        Pattern::parse(self.unpadded())
            .ok_or_else(|| self.error(format!("{}, and a generic name has one * at its end", Name::RULE)))
    }
}

impl Parameter {
    pub fn unexpected(&self, known: &[&str]) -> SyntaxError {
        let found = &self.keyword.text;
        let message = format!("expected {}, found {found}", known.join(" or "));
        self.keyword.error(message).suggest(found, known.iter().copied())
    }

    pub fn single_value(&self) -> Result<&Token, SyntaxError> {
        let keyword = &self.keyword.text;
        match self.values.as_slice() {
            [value] => Ok(value),
            [] => Err(self.keyword.error(format!("{keyword} needs a value in parentheses"))),
            [_, extra, ..] => Err(extra.error(format!(
                "{keyword} takes one value; text with blanks or commas goes between single quotes"
            ))),
        }
    }

    pub fn no_value(&self) -> Result<(), SyntaxError> {
        match self.values.first() {
            Some(value) => Err(value.error(format!("{} takes no value here", self.keyword.text))),
            None => Ok(()),
        }
    }

    /// Its single value, which must be among `words`.
    pub fn one_of(&self, words: &[&'static str]) -> Result<&'static str, SyntaxError> {
        let value = self.single_value()?;
        words.iter().copied().find(|word| word.eq_ignore_ascii_case(&value.text)).ok_or_else(|| {
            let message = format!("{} takes one of {}", self.keyword.text, words.join(", "));
            value.error(message).suggest(&value.text, words.iter().copied())
        })
    }
}

pub fn parse(text: &str) -> Result<Vec<Parameter>, SyntaxError> {
    command.parse(LocatingSlice::new(text)).map_err(|error| {
        let expected = match error.inner().context().next() {
            Some(Label(expected)) => expected,
            _ => "a keyword",
        };
        let span = error.char_span();
        let found = match &text[span.clone()] {
            "" => "the end of the command".to_owned(),
            mark @ ("\"" | "‘" | "’" | "“" | "”") => format!("{mark} (MQSC quotes with ')"),
            other if other.is_ascii() => other.to_owned(),
            other => format!("{other} (it is valid only between single quotes)"),
        };
        SyntaxError::new(span, format!("expected {expected}, found {found}"))
    })
}

type Input<'a> = LocatingSlice<&'a str>;

fn command(input: &mut Input) -> ModalResult<Vec<Parameter>> {
    delimited(separators, repeat(0.., terminated(parameter, separators)), eof).parse_next(input)
}

fn parameter(input: &mut Input) -> ModalResult<Parameter> {
    let keyword = word.parse_next(input)?;
    // The one keyword whose parentheses may be empty.
    if keyword.text == "NAMES"
        && let Some(span) = opt((separators, '(', separators, ')').span()).parse_next(input)?
    {
        return Ok(Parameter { keyword, values: vec![Token { text: String::new(), span }] });
    }
    let values = opt(preceded((separators, '(', separators), cut_err(values))).parse_next(input)?;
    Ok(Parameter { keyword, values: values.unwrap_or_default() })
}

fn values(input: &mut Input) -> ModalResult<Vec<Token>> {
    terminated(
        repeat(1.., terminated(alt((string, word)), separators))
            .context(Label("a value (a blank one is ' ')")),
        ')'.context(Label("a closing parenthesis")),
    )
    .parse_next(input)
}

fn word(input: &mut Input) -> ModalResult<Token> {
    take_while(1.., |character: char| character.is_ascii_graphic() && !"(),'\"".contains(character))
        .with_span()
        .map(|(text, span): (&str, _)| Token { text: text.to_ascii_uppercase(), span })
        .parse_next(input)
}

fn string(input: &mut Input) -> ModalResult<Token> {
    let contents = repeat(0.., alt((take_till(1.., '\''), "''".value("'"))));
    delimited('\'', contents, cut_err('\'').context(Label("a closing quote")))
        .with_span()
        .map(|(text, span)| Token { text, span })
        .parse_next(input)
}

fn separators(input: &mut Input) -> ModalResult<()> {
    take_while(0.., |character: char| character.is_whitespace() || character == ',').void().parse_next(input)
}
