//! DISPLAY: which objects to show, and which of their attributes.

use std::cmp::Ordering;

use super::action::Action;
use super::error::SyntaxError;
use super::interpret::{attribute, value};
use super::syntax::Parameter;
use crate::mqi::Name;
use crate::mqi::attributes::{Attribute, Attributes, Form, ObjectKind, QUEUE_TYPES, Value};
use crate::mqi::constants::*;
use crate::protocol::Pattern;

#[derive(Debug)]
pub struct Query {
    pub kind: ObjectKind,
    pub pattern: Pattern,
    pub filter: Option<Filter>,
    /// Selectors, or nothing for all.
    shown: Option<Vec<i32>>,
}

impl Query {
    /// In the table's order, whatever order they were asked for in.
    pub fn shown(&self) -> impl Iterator<Item = &'static Attribute> {
        self.kind.attributes().iter().filter(|Attribute { selector, .. }| {
            matches!(*selector, MQCA_Q_NAME | MQIA_Q_TYPE | MQCA_Q_MGR_NAME)
                || self.filter.as_ref().is_some_and(|filter| filter.attribute.selector == *selector)
                || self.shown.as_ref().is_none_or(|shown| shown.contains(selector))
        })
    }
}

pub fn queues(object: &Parameter, parameters: &[Parameter]) -> Result<Action, SyntaxError> {
    let kind = ObjectKind::LocalQueue;
    let pattern = pattern(object)?;
    let (mut all, mut shown, mut filter, mut queue_type) = (false, Vec::new(), None, "ALL");
    for parameter in parameters {
        match parameter.keyword.text.as_str() {
            "ALL" => all = parameter.no_value().map(|()| true)?,
            "WHERE" => filter = Some(Filter::parse(kind, parameter)?),
            "TYPE" | "QTYPE" if !parameter.values.is_empty() => {
                let types: Vec<_> = QUEUE_TYPES.iter().map(|&(word, _)| word).chain(["ALL"]).collect();
                queue_type = parameter.one_of(&types)?;
            }
            _ => shown.push(requested(kind, parameter, &["ALL", "WHERE"])?),
        }
    }
    if !matches!(queue_type, "ALL" | "QLOCAL") {
        return Ok(Action::unsupported(&format!("queues of TYPE({queue_type})")));
    }
    // Asked for nothing in particular, one queue shows everything and a generic name only a list.
    all |= shown.is_empty() && matches!(pattern, Pattern::Exact(_));
    Ok(Action::Display(Query { kind, pattern, filter, shown: (!all).then_some(shown) }))
}

pub fn queue_manager(parameters: &[Parameter]) -> Result<Action, SyntaxError> {
    let kind = ObjectKind::QueueManager;
    let (mut all, mut shown) = (parameters.is_empty(), Vec::new());
    for parameter in parameters {
        match parameter.keyword.text.as_str() {
            "ALL" => all = parameter.no_value().map(|()| true)?,
            "EVENT" => {
                parameter.no_value()?;
                let switches = kind.attributes().iter().filter(|attribute| attribute.keyword.ends_with("EV"));
                shown.extend(switches.map(|attribute| attribute.selector));
            }
            group @ ("CHINIT" | "CLUSTER" | "PUBSUB" | "SYSTEM") => {
                return Ok(Action::unsupported(&format!("the attribute group {group}; ask for ALL")));
            }
            _ => shown.push(requested(kind, parameter, &["ALL", "EVENT"])?),
        }
    }
    let pattern = Pattern::Prefix(Name::BLANK);
    Ok(Action::Display(Query { kind, pattern, filter: None, shown: (!all).then_some(shown) }))
}

fn requested(kind: ObjectKind, parameter: &Parameter, options: &[&str]) -> Result<i32, SyntaxError> {
    let attribute = attribute(kind, &parameter.keyword, options)?;
    parameter.no_value().map(|()| attribute.selector)
}

fn pattern(object: &Parameter) -> Result<Pattern, SyntaxError> {
    let token = object.single_value()?;
    let text = token.text.trim_end_matches(' ');
    let pattern = match text.strip_suffix('*') {
        Some("") => Some(Pattern::Prefix(Name::BLANK)),
        Some(prefix) => Name::parse(prefix).map(Pattern::Prefix),
        None => Name::parse(text).map(Pattern::Exact),
    };
    pattern.ok_or_else(|| token.error(format!("{}, and a generic name has one * at its end", Name::RULE)))
}

/// `WHERE(keyword operator value)`
#[derive(Debug)]
pub struct Filter {
    attribute: &'static Attribute,
    test: Test,
    /// Half of the operators are the opposite of another: NE of EQ, GE of LT, LE of GT, NL of LK.
    negated: bool,
}

#[derive(Debug)]
enum Test {
    Compares(Ordering, Value),
    StartsWith(String),
}

impl Filter {
    fn parse(kind: ObjectKind, parameter: &Parameter) -> Result<Self, SyntaxError> {
        let [keyword, operator, operand] = parameter.values.as_slice() else {
            let message = "WHERE takes an attribute, an operator and a value, as in WHERE(CURDEPTH GT 0)";
            return Err(parameter.values.get(3).unwrap_or(&parameter.keyword).error(message));
        };
        let attribute = attribute(kind, keyword, &[])?;
        let operators: &[&str] = match attribute.form {
            Form::Choice(_) | Form::Flag(_) | Form::Names { .. } => &["EQ", "NE"],
            Form::Number { .. } => &["EQ", "NE", "LT", "LE", "GT", "GE"],
            Form::Text { .. } | Form::Name => &["EQ", "NE", "LT", "LE", "GT", "GE", "LK", "NL"],
        };
        if !operators.contains(&operator.text.as_str()) {
            let message = format!("{} is compared with one of {}", attribute.keyword, operators.join(", "));
            return Err(operator.error(message));
        }
        let comparand = || match (attribute.form, operand.text.parse()) {
            // A bound need not be a value that the attribute can have.
            (Form::Number { .. }, Ok(number)) => Ok(Value::Integer(number)),
            _ => value(attribute, operand),
        };
        let test = match operator.text.as_str() {
            "EQ" | "NE" => Test::Compares(Ordering::Equal, comparand()?),
            "LT" | "GE" => Test::Compares(Ordering::Less, comparand()?),
            "GT" | "LE" => Test::Compares(Ordering::Greater, comparand()?),
            _ => match operand.text.strip_suffix('*') {
                Some(prefix) => Test::StartsWith(prefix.to_owned()),
                None => return Err(operand.error("LK and NL take a generic value, which ends in *")),
            },
        };
        Ok(Self { attribute, test, negated: matches!(operator.text.as_str(), "NE" | "GE" | "LE" | "NL") })
    }

    pub fn admits(&self, object: &Attributes) -> bool {
        let selector = self.attribute.selector;
        let holds = match &self.test {
            Test::Compares(order, Value::Integer(number)) => object.integer(selector).cmp(number) == *order,
            Test::Compares(order, Value::Text(text)) => object.text(selector).cmp(text) == *order,
            Test::Compares(order, Value::List(names)) => object.list(selector).cmp(names) == *order,
            Test::StartsWith(prefix) => object.text(selector).starts_with(prefix),
        };
        holds != self.negated
    }
}
