//! `runmqsc` at a terminal: line editing, history and completion.

use std::cell::RefCell;

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use crate::admin::Execute;
use crate::admin::mqsc::{self, Tally, Transcript};
use crate::client::Connection;

/// In the user's home folder.
const HISTORY_FILE: &str = ".mqsc_history";
const HISTORY_LINES: usize = 1000;

/// Without a connection, commands are only verified.
pub fn converse(
    transcript: Transcript,
    connection: Option<&RefCell<Connection>>,
) -> rustyline::Result<Tally> {
    let config = Config::builder().completion_type(CompletionType::List).max_history_size(HISTORY_LINES)?;
    let mut editor = Editor::with_config(config.build())?;
    // History is a convenience: a home folder that is missing or read-only stops nothing.
    let history = std::env::home_dir().map(|home| home.join(HISTORY_FILE));
    if let Some(history) = &history {
        _ = editor.load_history(history);
    }

    let name = connection
        .map_or("MQSC".to_owned(), |connection| connection.borrow().welcome().queue_manager.to_string());
    let mut reading = transcript.begin();
    loop {
        let earlier = reading.unfinished().to_owned();
        let prompt =
            if earlier.is_empty() { format!("{name}> ") } else { format!("{:>1$}> ", "+", name.len()) };
        editor.set_helper(Some(Completion { earlier, connection }));
        let typed = match editor.readline(&prompt) {
            Ok(typed) => typed,
            Err(ReadlineError::Interrupted) => {
                reading.abandon_command();
                continue;
            }
            Err(ReadlineError::Eof) => break,
            Err(error) => return Err(error),
        };
        if !holds_password(&typed)
            && editor.add_history_entry(&typed)?
            && let Some(history) = &history
        {
            _ = editor.append_history(history);
        }
        if reading.feed_typed(&typed)?.is_break() {
            break;
        }
    }
    Ok(reading.finish()?)
}

fn holds_password(line: &str) -> bool {
    let line = line.to_ascii_uppercase();
    ["PASSWORD", "LDAPPWD", "KEYRPWD", "INITKEY", "SSLCRYP"].iter().any(|keyword| line.contains(keyword))
}

struct Completion<'a> {
    /// The lines that this one continues.
    earlier: String,
    connection: Option<&'a RefCell<Connection>>,
}

impl Completer for Completion<'_> {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let mut execute = self.connection.map(|connection| |request| connection.borrow_mut().ask(request));
        let typed = format!("{} {}", self.earlier, &line[..cursor]);
        let (length, candidates) = mqsc::complete(&typed, execute.as_mut().map(|execute| execute as Execute));
        Ok((cursor - length, candidates))
    }
}

impl Helper for Completion<'_> {}
impl Highlighter for Completion<'_> {}
impl Validator for Completion<'_> {}
impl Hinter for Completion<'_> {
    type Hint = String;
}
