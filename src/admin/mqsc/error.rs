//! What is wrong with the text of a command, and where.

use std::ops::Range;

use super::statement::{Position, Statement};
use crate::admin::{Printable, messages};

#[derive(Clone, Debug)]
pub struct SyntaxError {
    /// In the statement's text.
    span: Range<usize>,
    message: String,
}

impl SyntaxError {
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }

    /// Adds the candidate that `written` most resembles, if any is close.
    pub fn suggest<'a>(mut self, written: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        const CLOSE: f64 = 0.8;
        let written = written.to_ascii_uppercase();
        let scored = candidates.into_iter().map(|word| (strsim::jaro_winkler(&written, word), word));
        if let Some((CLOSE.., word)) = scored.max_by(|left, right| left.0.total_cmp(&right.0)) {
            self.message += &format!("; did you mean {word}?");
        }
        self
    }

    /// IBM's message and the command as far as the fault, then our account of it. No final newline.
    pub fn report(&self, statement: &Statement) -> String {
        let so_far = Printable(statement.text[..self.span.end].trim());
        format!("{}\n{so_far}\n{}", messages::SYNTAX_ERROR, self.located(statement))
    }

    pub fn located(&self, statement: &Statement) -> String {
        let Position { line, column } = statement.position(self.span.start);
        format!("Line {line}, column {column}: {}", Printable(&self.message))
    }
}
