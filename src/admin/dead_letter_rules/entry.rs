//! One entry of the table: known keywords, once each, in any order.

use super::{Control, Rule, pattern};
use crate::admin::mqsc::error::SyntaxError;
use crate::admin::mqsc::statement::Statement;
use crate::admin::mqsc::syntax::{self, Parameter, Token};

pub struct Entry {
    pub parameters: Vec<Parameter>,
}

impl Entry {
    pub fn parse(statement: &Statement) -> Result<Self, SyntaxError> {
        statement.defect.clone().map_or(Ok(()), Err)?;
        let parameters = syntax::parse(&statement.text)?;
        let known = || pattern::keywords().chain(Rule::KEYWORDS).chain(Control::KEYWORDS);
        for (index, Parameter { keyword, .. }) in parameters.iter().enumerate() {
            let word = &keyword.text;
            if !known().any(|known| known == word) {
                let message = format!("expected a keyword of the rules table, found {word}");
                return Err(keyword.error(message).suggest(word, known()));
            }
            if parameters[..index].iter().any(|earlier| earlier.keyword.text == *word) {
                return Err(keyword.error(format!("{word} is given twice")));
            }
        }
        Ok(Self { parameters })
    }

    pub fn find(&self, keyword: &str) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.keyword.text == keyword)
    }

    pub fn value(&self, keyword: &str) -> Result<Option<&Token>, SyntaxError> {
        self.find(keyword).map(Parameter::single_value).transpose()
    }

    pub fn word(&self, keyword: &str, words: &[&'static str]) -> Result<Option<&'static str>, SyntaxError> {
        self.find(keyword).map(|parameter| parameter.one_of(words)).transpose()
    }
}

pub fn number(value: &Token, least: u32) -> Result<u32, SyntaxError> {
    const MOST: u32 = 999_999_999;
    let number = value.text.parse().ok().filter(|number| (least..=MOST).contains(number));
    number
        .ok_or_else(|| value.error(format!("expected a number from {least} to {MOST}, found {}", value.text)))
}
