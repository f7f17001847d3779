//! The two columns in which DISPLAY answers.

use super::field::Field;
use crate::admin::Printable;
use crate::mqi::attributes::{Form, Value};

/// One fact about one thing.
pub struct Item {
    pub field: Field,
    pub value: Value,
}

impl Item {
    fn text(&self) -> String {
        let Field { keyword, form } = self.field;
        let value = form.spell(&self.value);
        match form {
            Form::Flag(_) => value,
            _ if value.is_empty() => format!("{keyword}( )"),
            _ if keyword == "NAMES" => format!("NAMES({})", value.replace(',', "\n        ,")),
            _ => format!("{keyword}({})", Printable(value)),
        }
    }
}

/// An item too wide for a column has its line to itself.
pub fn two_columns<'a>(items: impl IntoIterator<Item = &'a Item>) -> impl Iterator<Item = String> {
    let fits = |item: &String| item.chars().count() <= 37 && !item.contains('\n');
    let mut items = items.into_iter().map(Item::text).peekable();
    std::iter::from_fn(move || {
        let left = items.next()?;
        Some(match items.next_if(|right| fits(&left) && fits(right)) {
            Some(right) => format!("   {left:40}{right}"),
            None => format!("   {left}"),
        })
    })
}
