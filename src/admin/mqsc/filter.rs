//! `WHERE(keyword operator value)`

use std::cmp::Ordering;
use std::ops::Range;

use super::error::SyntaxError;
use super::field::{self, Field};
use super::layout::Item;
use super::syntax::{Parameter, Token};
use crate::mqi::attributes::{Form, Value};

#[derive(Debug)]
pub struct Filter {
    pub keyword: &'static str,
    /// Of the keyword, in the command.
    span: Range<usize>,
    test: Test,
    /// Half of the operators are the opposite of another: NE of EQ, GE of LT, NL of LK, EX of CT.
    negated: bool,
}

/// A list passes if any of its entries does.
#[derive(Debug)]
enum Test {
    Number(Ordering, i32),
    Text(Ordering, String),
    StartsWith(String),
}

pub fn operators(form: Form) -> &'static [&'static str] {
    match form {
        Form::Choice(_) | Form::Flag(_) => &["EQ", "NE"],
        Form::Number { .. } => &["EQ", "NE", "LT", "LE", "GT", "GE"],
        Form::Text { .. } | Form::Name => &["EQ", "NE", "LT", "LE", "GT", "GE", "LK", "NL"],
        Form::Names { .. } => &["CT", "EX", "CTG", "EXG"],
    }
}

impl Filter {
    pub fn parse(fields: &[Field], owner: &str, parameter: &Parameter) -> Result<Self, SyntaxError> {
        let [keyword, operator, operand] = parameter.values.as_slice() else {
            let message = "WHERE takes an attribute, an operator and a value, as in WHERE(CURDEPTH GT 0)";
            return Err(parameter.values.get(3).unwrap_or(&parameter.keyword).error(message));
        };
        let field = field::find(fields, keyword, owner, &[])?;
        if let Form::Choice([]) = field.form {
            return Err(keyword
                .error(format!("Carteiro does not record {}, so it cannot be compared", field.keyword)));
        }
        let operators = operators(field.form);
        if !operators.contains(&operator.text.as_str()) {
            let message = format!("{} is compared with one of {}", field.keyword, operators.join(", "));
            return Err(operator.error(message));
        }
        let test = match operator.text.as_str() {
            "EQ" | "NE" | "CT" | "EX" => comparison(field, Ordering::Equal, operand)?,
            "LT" | "GE" => comparison(field, Ordering::Less, operand)?,
            "GT" | "LE" => comparison(field, Ordering::Greater, operand)?,
            generic => match operand.text.strip_suffix('*') {
                Some(prefix) => Test::StartsWith(prefix.to_owned()),
                None => {
                    return Err(operand.error(format!("{generic} takes a generic value, which ends in *")));
                }
            },
        };
        let negated = matches!(operator.text.as_str(), "NE" | "GE" | "LE" | "NL" | "EX" | "EXG");
        Ok(Self { keyword: field.keyword, span: keyword.span.clone(), test, negated })
    }

    pub fn error(&self, message: String) -> SyntaxError {
        SyntaxError::new(self.span.clone(), message)
    }

    /// Whatever lacks the attribute is left out, under a negated operator too.
    pub fn admits(&self, items: &[Item]) -> bool {
        let item = items.iter().find(|item| item.field.keyword == self.keyword);
        item.is_some_and(|item| self.test.passes(&item.value) != self.negated)
    }
}

fn comparison(field: Field, order: Ordering, operand: &Token) -> Result<Test, SyntaxError> {
    if let (Form::Number { .. }, Ok(bound)) = (field.form, operand.text.parse()) {
        // A bound need not be a value that the attribute can have.
        return Ok(Test::Number(order, bound));
    }
    if (field.keyword, order, operand.text.as_str()) == ("UNCOM", Ordering::Equal, "YES") {
        // It is shown as NO or a count, and asked about as NO or YES.
        return Ok(Test::Number(Ordering::Greater, 0));
    }
    Ok(match field.value(operand)? {
        Value::Integer(number) => Test::Number(order, number),
        Value::Text(_) | Value::List(_) => Test::Text(order, operand.unpadded().to_owned()),
    })
}

impl Test {
    fn passes(&self, value: &Value) -> bool {
        let passes_text = |text: &String| match self {
            Self::Text(order, other) => text.cmp(other) == *order,
            Self::StartsWith(prefix) => text.starts_with(prefix),
            Self::Number(..) => false,
        };
        match value {
            Value::Integer(number) => {
                matches!(self, Self::Number(order, bound) if number.cmp(bound) == *order)
            }
            Value::Text(text) => passes_text(text),
            Value::List(entries) => entries.iter().any(passes_text),
        }
    }
}
