//! What every DISPLAY shares: which things to show, and which facts about them.

use super::error::SyntaxError;
use super::field::{self, Field};
use super::filter::Filter;
use super::layout::{Item, two_columns};
use super::syntax::Parameter;

#[derive(Debug, Default)]
pub struct Selection {
    pub filter: Option<Filter>,
    all: bool,
    requested: Vec<&'static str>,
}

impl Selection {
    /// Takes ALL, WHERE or the keyword of one of `fields`. The rest is as for [`field::find`].
    pub fn add(
        &mut self,
        parameter: &Parameter,
        fields: &[Field],
        owner: &str,
        options: &[&str],
    ) -> Result<(), SyntaxError> {
        match parameter.keyword.text.as_str() {
            "WHERE" if options.contains(&"WHERE") => {
                self.filter = Some(Filter::parse(fields, owner, parameter)?);
                return Ok(());
            }
            "ALL" => self.all = true,
            _ => self.requested.push(field::find(fields, &parameter.keyword, owner, options)?.keyword),
        }
        parameter.no_value()
    }

    pub fn request(&mut self, keywords: impl IntoIterator<Item = &'static str>) {
        self.requested.extend(keywords);
    }

    /// Asked for nothing in particular, one thing shows everything and a generic name only `summary`.
    pub fn or_by_default(mut self, generic: bool, summary: &[&'static str]) -> Self {
        if self.requested.is_empty() {
            self.all |= !generic;
            self.requested.extend(summary);
        }
        self
    }

    pub fn admits(&self, items: &[Item]) -> bool {
        self.filter.as_ref().is_none_or(|filter| filter.admits(items))
    }

    /// The first `identifying` items are always shown. The order is that of `items`, not of the command.
    pub fn lines(&self, items: &[Item], identifying: usize) -> impl Iterator<Item = String> {
        let (identity, rest) = items.split_at(identifying);
        let wanted = |Item { field, .. }: &&Item| {
            self.all
                || self.requested.contains(&field.keyword)
                || self.filter.as_ref().is_some_and(|filter| filter.keyword == field.keyword)
        };
        two_columns(identity.iter().chain(rest.iter().filter(wanted)))
    }

    /// Each admitted thing under its own `heading`, or nothing if there is none. No final newline.
    pub fn report(
        &self,
        heading: &str,
        things: impl IntoIterator<Item = Vec<Item>>,
        identifying: usize,
    ) -> Option<String> {
        let mut lines = Vec::new();
        for items in things.into_iter().filter(|items| self.admits(items)) {
            lines.push(heading.to_owned());
            lines.extend(self.lines(&items, identifying));
        }
        (!lines.is_empty()).then(|| lines.join("\n"))
    }
}
