//! DISPLAY QSTATUS

use super::columns::{self, APPLICATION, QUEUE, QUEUE_CONNECTION, QUEUE_HANDLE, label};
use crate::admin::mqsc::action::Action;
use crate::admin::mqsc::error::SyntaxError;
use crate::admin::mqsc::field::Field;
use crate::admin::mqsc::layout::Item;
use crate::admin::mqsc::selection::Selection;
use crate::admin::mqsc::syntax::Parameter;
use crate::admin::{Execute, ask, messages};
use crate::mqi::constants::*;
use crate::mqi::{Failure, INPUT};
use crate::protocol::{ConnectionStatus, HandleStatus, Pattern, QueueStatus};

pub const OPTIONS: &[&str] = &["ALL", "MONITOR", "OPENTYPE", "TYPE", "WHERE"];
const MONITOR: [&str; 7] = ["LGETDATE", "LGETTIME", "LPUTDATE", "LPUTTIME", "MONQ", "MSGAGE", "QTIME"];

#[derive(Debug)]
pub struct Query {
    pub pattern: Pattern,
    /// For TYPE(HANDLE): the open options, of which a handle needs one.
    handles: Option<i32>,
    selection: Selection,
}

/// Those of both types: one that does not apply is not shown.
pub fn fields() -> Vec<Field> {
    let of_connection = columns::fields(APPLICATION).chain(columns::fields(QUEUE_CONNECTION));
    columns::fields(QUEUE).chain(of_connection).chain(columns::fields(QUEUE_HANDLE)).collect()
}

pub fn display(object: &Parameter, parameters: &[Parameter]) -> Result<Action, SyntaxError> {
    let pattern = object.single_value()?.pattern()?;
    let (fields, mut selection) = (fields(), Selection::default());
    let (mut of_handles, mut open_type) = (false, None);
    for parameter in parameters {
        match parameter.keyword.text.as_str() {
            "TYPE" => of_handles = parameter.one_of(&["QUEUE", "HANDLE"])? == "HANDLE",
            "OPENTYPE" => open_type = Some((parameter, parameter.one_of(&["ALL", "INPUT", "OUTPUT"])?)),
            "MONITOR" => parameter.no_value().map(|()| selection.request(MONITOR))?,
            _ => selection.add(parameter, &fields, "a queue's status", OPTIONS)?,
        }
    }
    let options = match open_type {
        Some((parameter, _)) if !of_handles => {
            return Err(parameter.keyword.error("OPENTYPE needs TYPE(HANDLE)"));
        }
        Some((_, "INPUT")) => INPUT,
        Some((_, "OUTPUT")) => MQOO_OUTPUT,
        _ => !0,
    };
    if let Some(filter) = &selection.filter
        && columns::fields(QUEUE).any(|field| field.keyword == filter.keyword) == of_handles
    {
        let needed = if of_handles { "QUEUE" } else { "HANDLE" };
        return Err(filter.error(format!("a condition on {} needs TYPE({needed})", filter.keyword)));
    }
    let selection = selection.or_by_default(pattern.is_generic(), &["CURDEPTH", "APPLTAG", "PID"]);
    Ok(Action::DisplayQueueStatus(Query { pattern, handles: of_handles.then_some(options), selection }))
}

impl Query {
    pub fn perform(&self, execute: Execute) -> Result<String, Failure> {
        // Asked for handles too, so that a mistyped name is not taken for an idle queue.
        let queues = ask::queues(execute, self.pattern)?;
        let (things, cause) = match self.handles {
            None => {
                (queues.iter().map(queue_items).collect(), "no queue of that name meets the WHERE condition")
            }
            Some(options) => {
                (self.handle_items(&ask::connections(execute)?, options), "no such handle is open")
            }
        };
        let report = self.selection.report(messages::QUEUE_STATUS_DETAILS, things, ["QUEUE", "TYPE"].len());
        report.ok_or_else(|| Failure::new(MQRCCF_Q_STATUS_NOT_FOUND, cause))
    }

    fn handle_items(&self, connections: &[ConnectionStatus], options: i32) -> Vec<Vec<Item>> {
        let mut handles: Vec<_> = connections
            .iter()
            .flat_map(|connection| connection.handles.iter().map(move |handle| (connection, handle)))
            .filter(|(_, handle)| handle.options & options != 0)
            .filter(|(_, handle)| handle.queue.is_some_and(|queue| self.pattern.matches(queue.text())))
            .collect();
        handles.sort_by_key(|(_, handle)| handle.queue);
        handles.into_iter().map(|(connection, handle)| handle_items(connection, handle)).collect()
    }
}

fn queue_items(queue: &QueueStatus) -> Vec<Item> {
    [label("QUEUE", queue.name), label("TYPE", "QUEUE")]
        .into_iter()
        .chain(columns::items(QUEUE, queue))
        .collect()
}

fn handle_items(connection: &ConnectionStatus, handle: &HandleStatus) -> Vec<Item> {
    let mut items = vec![label("QUEUE", handle.queue.unwrap_or(handle.name)), label("TYPE", "HANDLE")];
    let identifying = items.len();
    items.extend(columns::items(APPLICATION, connection).chain(columns::items(QUEUE_CONNECTION, connection)));
    items.extend(columns::items(QUEUE_HANDLE, handle));
    items[identifying..].sort_by_key(|item| item.field.keyword);
    items
}
