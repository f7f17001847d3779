//! Gathers lines into commands: comments, continuation and semicolons.

use super::LONGEST_COMMAND_BYTES;
use super::error::SyntaxError;
use super::lines::Line;

/// The text of one command, with the way back to where it stood in the script.
#[derive(Default)]
pub struct Statement {
    pub text: String,
    /// Why the text must not be run, whatever it says.
    pub defect: Option<SyntaxError>,
    /// Where each piece of `text` starts, in it and in the script.
    pieces: Vec<(usize, Position)>,
}

/// Both count from 1, columns in characters.
#[derive(Clone, Copy)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Statement {
    pub fn position(&self, offset: usize) -> Position {
        let piece = self.pieces.iter().rfind(|(start, _)| *start <= offset);
        let &(start, position) = piece.expect("a statement's first piece starts at 0");
        Position { column: position.column + self.text[start..offset].chars().count(), ..position }
    }

    fn append(&mut self, piece: &str, position: Position, line_too_long: bool) {
        if self.defect.is_some() || (self.text.is_empty() && piece.trim().is_empty() && !line_too_long) {
            return;
        }
        if self.text.is_empty() || !piece.is_empty() {
            self.pieces.push((self.text.len(), position));
        }
        if line_too_long || self.text.len() + piece.len() > LONGEST_COMMAND_BYTES {
            let message = format!("a command or line can have at most {LONGEST_COMMAND_BYTES} bytes");
            self.defect = Some(SyntaxError::new(0..0, message));
        } else {
            self.text.push_str(piece);
        }
    }

    fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }
}

/// What the last non-blank of a line asks of the next line.
#[derive(Clone, Copy, PartialEq)]
enum Continuation {
    FromFirstNonBlank,
    FromFirstColumn,
}

#[derive(Default)]
pub struct Assembler {
    statement: Statement,
    continuation: Option<Continuation>,
    in_string: bool,
}

impl Assembler {
    pub fn starts_command(&self, line: &Line) -> bool {
        self.continuation.is_none() && !self.ignores(line)
    }

    /// The start of a command that is to be continued.
    pub fn unfinished(&self) -> &str {
        &self.statement.text
    }

    /// Returns the commands that this line completes.
    pub fn feed(&mut self, line: &Line) -> Vec<Statement> {
        if self.ignores(line) {
            return Vec::new();
        }
        let whole = line.text.trim_end();
        let mut rest = match self.continuation {
            Some(Continuation::FromFirstNonBlank) => whole.trim_start(),
            _ => whole,
        };
        let position = |rest: &str| Position {
            line: line.number,
            column: whole[..whole.len() - rest.len()].chars().count() + 1,
        };
        let mut completed = Vec::new();
        // Part of an overlong line is missing, so none of it is trusted to be a command.
        while !line.too_long
            && let Some((piece, after)) = self.split_at_semicolon(rest)
        {
            self.statement.append(piece, position(rest), false);
            completed.extend(self.complete());
            rest = if after.trim_start().starts_with('*') { "" } else { after };
        }
        let (piece, continuation) = match (rest.strip_suffix('+'), rest.strip_suffix('-')) {
            (Some(piece), _) => (piece, Some(Continuation::FromFirstNonBlank)),
            (_, Some(piece)) => (piece, Some(Continuation::FromFirstColumn)),
            _ => (rest, None),
        };
        self.statement.append(piece, position(rest), line.too_long);
        self.continuation = continuation;
        if continuation.is_none() {
            completed.extend(self.complete());
        }
        completed
    }

    /// The command that the end of the script cut short, if any. Half a command is never run.
    pub fn finish(mut self) -> Option<Statement> {
        let mut statement = self.complete()?;
        let end = statement.text.len();
        let message = "the script ends where this command should continue";
        statement.defect.get_or_insert_with(|| SyntaxError::new(end..end, message));
        Some(statement)
    }

    /// Within a command, an indented asterisk may be a generic name, so only column 1 makes a comment.
    fn ignores(&self, line: &Line) -> bool {
        let text = if self.continuation.is_some() { &line.text } else { line.text.trim_start() };
        text.starts_with('*') || text.trim().is_empty()
    }

    fn split_at_semicolon<'a>(&mut self, text: &'a str) -> Option<(&'a str, &'a str)> {
        text.split_once(|character| {
            self.in_string ^= character == '\'';
            character == ';' && !self.in_string
        })
    }

    fn complete(&mut self) -> Option<Statement> {
        Some(std::mem::take(self).statement).filter(|statement| !statement.is_empty())
    }
}
