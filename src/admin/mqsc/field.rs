//! A keyword that has a value, be it an object's attribute or a piece of status.

use super::error::SyntaxError;
use super::syntax::{Parameter, Token};
use super::vocabulary;
use crate::mqi::attributes::{Attribute, Form, ObjectKind, Value};

/// Of a piece of IBM's status that we do not keep. It shows as blank, and no condition can test it.
pub const UNRECORDED: Form = Form::Choice(&[]);

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub keyword: &'static str,
    pub form: Form,
}

impl From<&Attribute> for Field {
    fn from(&Attribute { keyword, form, .. }: &Attribute) -> Self {
        Self { keyword, form }
    }
}

/// A keyword that several kinds have comes once for each.
pub fn of_kinds(kinds: &[ObjectKind]) -> Vec<Field> {
    kinds.iter().flat_map(|kind| kind.attributes()).map(Field::from).collect()
}

/// `owner` completes "an attribute of". `options` are the command's other keywords, for the near match.
pub fn find(fields: &[Field], keyword: &Token, owner: &str, options: &[&str]) -> Result<Field, SyntaxError> {
    let word = keyword.text.to_ascii_uppercase();
    let found = fields.iter().find(|field| field.answers_to(&word));
    found.copied().ok_or_else(|| unknown(fields, keyword, owner, options))
}

pub fn unknown(fields: &[Field], keyword: &Token, owner: &str, options: &[&str]) -> SyntaxError {
    let mut known = options.to_vec();
    fields.iter().flat_map(Field::spellings).for_each(|word| known.push(word));
    let message = format!("expected an attribute of {owner}, found {}", keyword.text);
    keyword.error(message).suggest(&keyword.text, known)
}

impl Field {
    pub fn answers_to(&self, word: &str) -> bool {
        let word = vocabulary::attribute_in_full(word);
        self.spellings().any(|spelling| spelling == word)
    }

    /// Its keyword, or both words of a flag.
    pub fn spellings(&self) -> impl Iterator<Item = &'static str> + use<> {
        let opposite = if let Form::Flag([_, (opposite, _)]) = self.form { Some(*opposite) } else { None };
        std::iter::once(self.keyword).chain(opposite)
    }

    /// The value that a parameter of DEFINE or ALTER gives it.
    pub fn setting(&self, parameter: &Parameter) -> Result<Value, SyntaxError> {
        match (self.form, parameter.values.as_slice()) {
            (Form::Flag(_), _) => parameter.no_value().and_then(|()| self.value(&parameter.keyword)),
            (Form::Names { .. }, [only]) if only.unpadded().is_empty() => Ok(Value::List(Vec::new())),
            (Form::Names { most }, tokens @ [_, ..]) => match tokens.get(most) {
                Some(extra) => Err(extra.error(format!("{} takes {}", self.keyword, self.form))),
                None => {
                    let names = tokens.iter().map(|token| Ok(token.name()?.to_string()));
                    names.collect::<Result<_, _>>().map(Value::List)
                }
            },
            _ => self.value(parameter.single_value()?),
        }
    }

    pub fn value(&self, token: &Token) -> Result<Value, SyntaxError> {
        let (form, text) = (&self.form, token.unpadded());
        let value = match form {
            Form::Text { .. } | Form::Name => Some(Value::Text(text.to_owned())),
            Form::Names { .. } => Some(Value::List(vec![text.to_owned()])),
            Form::Number { least, most, .. } => {
                let number = text.parse().ok().filter(|number| (least..=most).contains(&number));
                number.or_else(|| form.value_of(text)).map(Value::Integer)
            }
            Form::Choice(_) | Form::Flag(_) => form.value_of(text).map(Value::Integer),
        };
        value.filter(|value| form.admits(value)).ok_or_else(|| {
            let words = form.words().iter().map(|&(word, _)| word);
            token.error(format!("{} takes {form}", self.keyword)).suggest(text, words)
        })
    }
}
