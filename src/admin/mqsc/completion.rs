//! What could come next in a command that is being typed.

use super::field::Field;
use super::status::{connections, queues};
use super::syntax::{self, Parameter};
use super::{change, filter, query, vocabulary};
use crate::admin::{Execute, ask};
use crate::mqi::attributes::{Form, ObjectKind};
use crate::protocol::Pattern;

/// The length in bytes of the unfinished word that ends `typed`, and what could replace it.
/// Without a queue manager, no names are offered.
pub fn complete(typed: &str, execute: Option<Execute>) -> (usize, Vec<String>) {
    let word = typed.rsplit(|character: char| character.is_whitespace() || "(),;".contains(character)).next();
    let word = word.unwrap_or_default();
    let before = last_command(&typed[..typed.len() - word.len()]);
    let mut candidates = match syntax::parse(before) {
        Ok(parameters) => keywords(&parameters),
        // Within parentheses: with a stand-in for the word, and closed, the command parses.
        Err(_) => {
            syntax::parse(&format!("{before}?)")).ok().and_then(|parameters| values(&parameters, execute))
        }
    }
    .unwrap_or_default();
    let bare = |text: &str| text.trim_start_matches('\'').to_ascii_uppercase();
    candidates.retain(|candidate| bare(candidate).starts_with(&bare(word)));
    candidates.sort();
    candidates.dedup();
    (word.len(), candidates)
}

fn last_command(text: &str) -> &str {
    let mut in_string = false;
    let commands = text.split(|character| {
        in_string ^= character == '\'';
        character == ';' && !in_string
    });
    commands.last().unwrap_or_default()
}

/// What a command takes after its object type.
struct Grammar {
    verb: &'static str,
    object: &'static str,
    /// The objects that it can name.
    kinds: &'static [ObjectKind],
    fields: Vec<Field>,
    options: &'static [&'static str],
}

impl Grammar {
    fn of(parameters: &[Parameter]) -> Option<Self> {
        let [verb, object, ..] = parameters else { return None };
        let (verb, object) = vocabulary::identify(&verb.keyword, Some(&object.keyword)).ok()?;
        let kinds = vocabulary::kinds(if object == "QSTATUS" { "QLOCAL" } else { object });
        let settable = |kind: ObjectKind| {
            kind.attributes().iter().filter(|row| !row.is_read_only()).map(Field::from).collect()
        };
        let (fields, options) = match (verb, object, kinds) {
            ("DEFINE", _, &[kind]) => (settable(kind), change::DEFINE_OPTIONS),
            ("ALTER", _, &[kind]) => (settable(kind), change::ALTER_OPTIONS),
            ("DELETE", _, &[kind]) => (Vec::new(), change::delete_options(kind)),
            ("DISPLAY", "QMGR", &[kind]) => (query::fields(kind), query::QUEUE_MANAGER_OPTIONS),
            ("DISPLAY", "QSTATUS", _) => (queues::fields(), queues::OPTIONS),
            ("DISPLAY", "CONN", _) => (connections::fields(), connections::DISPLAY_OPTIONS),
            ("STOP", "CONN", _) => (Vec::new(), connections::STOP_OPTIONS),
            ("DISPLAY", _, &[kind, ..]) => (query::fields(kind), query::OBJECT_OPTIONS),
            _ => (Vec::new(), &[][..]),
        };
        Some(Self { verb, object, kinds, fields, options })
    }

    fn field(&self, word: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.answers_to(word))
    }
}

fn keywords(parameters: &[Parameter]) -> Option<Vec<String>> {
    let spelled = |word: &str, takes_value: bool| format!("{word}{}", if takes_value { '(' } else { ' ' });
    Some(match parameters {
        [] => vocabulary::verbs().chain(["END"]).map(|verb| spelled(verb, false)).collect(),
        [verb] => {
            let (_, objects) = vocabulary::verb(&verb.keyword).ok()?;
            objects.into_iter().map(|object| spelled(object, object != "QMGR")).collect()
        }
        _ => {
            let Grammar { verb, fields, options, .. } = Grammar::of(parameters)?;
            let attributes = fields.iter().flat_map(|field| {
                let takes_value = verb != "DISPLAY" && !matches!(field.form, Form::Flag(_));
                field.spellings().map(move |word| spelled(word, takes_value))
            });
            let with_values = ["AUTHREC", "EXTCONN", "IGNSTATE", "LIKE", "OPENTYPE", "TYPE", "WHERE"];
            attributes.chain(options.iter().map(|word| spelled(word, with_values.contains(word)))).collect()
        }
    })
}

/// For the last value of the last parameter.
fn values(parameters: &[Parameter], execute: Option<Execute>) -> Option<Vec<String>> {
    let grammar = Grammar::of(parameters)?;
    let Parameter { keyword, values } = parameters.last()?;
    let spaced = |word: &str| format!("{word} ");
    let closed = |words: &[&str]| Some(words.iter().map(|word| format!("{word})")).collect());
    let field = match (keyword.text.as_str(), values.as_slice()) {
        ("CONN", _) => {
            let all = ask::connections(execute?).ok()?;
            return Some(all.iter().map(|connection| connections::spelled(connection).0 + ")").collect());
        }
        ("TYPE", _) if grammar.object == "CONN" => return closed(&["CONN", "HANDLE", "ALL"]),
        ("TYPE", _) if grammar.object == "QSTATUS" => return closed(&["QUEUE", "HANDLE"]),
        _ if parameters.len() == 2 => return names(grammar.kinds, ")", execute?),
        ("LIKE", _) => return names(grammar.kinds, ")", execute?),
        ("WHERE", [_]) => return Some(grammar.fields.iter().map(|field| spaced(field.keyword)).collect()),
        ("WHERE", [attribute, _]) => {
            let operators = filter::operators(grammar.field(&attribute.text)?.form);
            return Some(operators.iter().copied().map(spaced).collect());
        }
        ("WHERE", [attribute, ..]) => grammar.field(&attribute.text)?,
        (word, _) => grammar.field(word)?,
    };
    match field.form {
        Form::Name if field.keyword == "PROCESS" => names(&[ObjectKind::Process], ")", execute?),
        Form::Name => names(&ObjectKind::QUEUES, ")", execute?),
        Form::Names { .. } => names(&ObjectKind::QUEUES, "", execute?),
        form => Some(form.words().iter().map(|(word, _)| format!("{word})")).collect()),
    }
}

fn names(kinds: &[ObjectKind], ending: &str, execute: Execute) -> Option<Vec<String>> {
    let objects = ask::objects(execute, kinds, Pattern::EVERYTHING).ok()?;
    let spelled = |name: &str| {
        let quote = if name.contains(|letter: char| letter.is_ascii_lowercase()) { "'" } else { "" };
        format!("{quote}{name}{quote}{ending}")
    };
    Some(objects.iter().map(|object| spelled(object.name())).collect())
}
