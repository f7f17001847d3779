//! DISPLAY of objects and of the queue manager.

use super::action::Action;
use super::error::SyntaxError;
use super::field::{self, Field};
use super::layout::Item;
use super::selection::Selection;
use super::syntax::Parameter;
use super::vocabulary::{self, noun};
use crate::admin::{Execute, ask, messages};
use crate::mqi::Failure;
use crate::mqi::attributes::{Attributes, ObjectKind, QUEUE_TYPES};
use crate::mqi::constants::*;
use crate::protocol::Pattern;

pub const OBJECT_OPTIONS: &[&str] = &["ALL", "WHERE"];
pub const QUEUE_MANAGER_OPTIONS: &[&str] = &["ALL", "CHINIT", "CLUSTER", "EVENT", "PUBSUB", "SYSTEM"];

#[derive(Debug)]
pub struct Query {
    /// One kind, or several of queue.
    kinds: Vec<ObjectKind>,
    pub pattern: Pattern,
    selection: Selection,
}

impl Query {
    pub fn perform(&self, execute: Execute) -> Result<String, Failure> {
        let (kind, pattern) = (self.kinds[0], self.pattern);
        let what = if self.kinds.len() == 1 { noun(kind) } else { "queue" };
        let objects = ask::objects(execute, &self.kinds, pattern)?;
        let identifying = if kind.is_queue() { ["QUEUE", "TYPE"].len() } else { 1 };
        self.selection
            .report(messages::about(kind).details, objects.iter().map(items), identifying)
            .ok_or_else(|| {
                let cause = match objects.len() {
                    0 => format!("no {what} matches {pattern}"),
                    _ => format!("no {what} of that name meets the WHERE condition"),
                };
                Failure::new(MQRC_UNKNOWN_OBJECT_NAME, cause)
            })
    }
}

pub fn items(object: &Attributes) -> Vec<Item> {
    let attributes = object.kind().attributes().iter();
    attributes.filter_map(|row| Some(Item { field: row.into(), value: object.get(row.selector)? })).collect()
}

/// Any queue may be asked for the attributes of another type, which it then does not show.
pub fn fields(kind: ObjectKind) -> Vec<Field> {
    if kind.is_queue() { field::of_kinds(&ObjectKind::QUEUES) } else { field::of_kinds(&[kind]) }
}

pub fn objects(
    kinds: &[ObjectKind],
    object: &Parameter,
    parameters: &[Parameter],
) -> Result<Action, SyntaxError> {
    let pattern = object.single_value()?.pattern()?;
    let (kind, fields) = (kinds[0], fields(kinds[0]));
    let owner = if kind.is_queue() { "a queue" } else { &vocabulary::a_noun(kind) };
    let (mut selection, mut kinds) = (Selection::default(), kinds.to_vec());
    for parameter in parameters {
        match vocabulary::attribute_in_full(&parameter.keyword.text) {
            "TYPE" if kind.is_queue() && !parameter.values.is_empty() => {
                let types: Vec<_> = QUEUE_TYPES.iter().map(|&(word, _)| word).chain(["ALL"]).collect();
                match parameter.one_of(&types)? {
                    "ALL" => {}
                    "QCLUSTER" => return Ok(Action::unsupported("queues of TYPE(QCLUSTER)")),
                    wanted => kinds.retain(|&kind| vocabulary::object_type(kind) == wanted),
                }
                if kinds.is_empty() {
                    return Err(
                        parameter.values[0].error("this type contradicts the command; use DISPLAY QUEUE")
                    );
                }
            }
            _ => selection.add(parameter, &fields, owner, OBJECT_OPTIONS)?,
        }
    }
    let selection = selection.or_by_default(pattern.is_generic(), &[]);
    Ok(Action::Display(Query { kinds, pattern, selection }))
}

pub fn queue_manager(parameters: &[Parameter]) -> Result<Action, SyntaxError> {
    let kind = ObjectKind::QueueManager;
    let (fields, mut selection) = (fields(kind), Selection::default());
    for parameter in parameters {
        match parameter.keyword.text.as_str() {
            group @ ("CHINIT" | "CLUSTER" | "EVENT" | "PUBSUB" | "SYSTEM") => {
                parameter.no_value()?;
                selection.request(fields.iter().map(|field| field.keyword).filter(|word| is_in(group, word)));
            }
            _ => selection.add(parameter, &fields, "the queue manager", QUEUE_MANAGER_OPTIONS)?,
        }
    }
    let selection = selection.or_by_default(false, &[]);
    Ok(Action::Display(Query { kinds: vec![kind], pattern: Pattern::EVERYTHING, selection }))
}

fn is_in(group: &str, keyword: &str) -> bool {
    let any_prefix = |prefixes: &str| prefixes.split(' ').any(|prefix| keyword.starts_with(prefix));
    match group {
        "CHINIT" => any_prefix(
            "CERT CHAD CHL DEFXMITQ IPADDRV MONACLS MONCHL REVDNS SCHINIT SSL STATACLS STATCHL SUITEB KEYRPWD",
        ),
        "CLUSTER" => any_prefix("CHADEXIT CLWL DEFCLXQ MONACLS PSCLUS QMID REPOS STATACLS"),
        "EVENT" => keyword.ends_with("EV"),
        "PUBSUB" => any_prefix("PARENT PS TREELIFE"),
        _ => !["CHINIT", "CLUSTER", "EVENT", "PUBSUB"].iter().any(|other| is_in(other, keyword)),
    }
}
