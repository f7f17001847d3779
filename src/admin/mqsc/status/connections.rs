//! DISPLAY CONN and STOP CONN

use super::columns::{self, APPLICATION, CONNECTION, CONNECTION_HANDLE, label};
use crate::admin::mqsc::action::Action;
use crate::admin::mqsc::error::SyntaxError;
use crate::admin::mqsc::field::Field;
use crate::admin::mqsc::layout::Item;
use crate::admin::mqsc::selection::Selection;
use crate::admin::mqsc::syntax::Parameter;
use crate::admin::{Execute, ask, messages};
use crate::mqi::constants::*;
use crate::mqi::{Failure, refuse};
use crate::protocol::{ConnectionStatus, Pattern, Request};

pub const DISPLAY_OPTIONS: &[&str] = &["ALL", "EXTCONN", "TYPE", "WHERE"];
pub const STOP_OPTIONS: &[&str] = &["EXTCONN"];

/// MQSC writes a connection's identifier in two parts: EXTCONN, and then CONN, which is enough.
const EXTCONN_DIGITS: usize = 32;
const CONN_DIGITS: usize = 16;

#[derive(Debug)]
pub struct Which {
    conn: Pattern,
    extconn: Pattern,
}

#[derive(Debug)]
pub struct Query {
    which: Which,
    /// CONN, HANDLE, or * for both.
    shown: &'static str,
    selection: Selection,
}

pub fn fields() -> Vec<Field> {
    let own = columns::fields(APPLICATION).chain(columns::fields(CONNECTION));
    own.chain(columns::fields(CONNECTION_HANDLE)).collect()
}

pub fn display(object: &Parameter, parameters: &[Parameter]) -> Result<Action, SyntaxError> {
    let mut which = Which { conn: identifier(object, CONN_DIGITS)?, extconn: Pattern::EVERYTHING };
    let (fields, mut selection, mut shown) = (fields(), Selection::default(), "CONN");
    for parameter in parameters {
        match parameter.keyword.text.as_str() {
            "EXTCONN" => which.extconn = identifier(parameter, EXTCONN_DIGITS)?,
            "TYPE" => shown = parameter.one_of(&["CONN", "HANDLE", "ALL", "*"])?,
            _ => selection.add(parameter, &fields, "a connection", DISPLAY_OPTIONS)?,
        }
    }
    let selection = selection.or_by_default(which.conn.is_generic(), &[]);
    Ok(Action::DisplayConnections(Query {
        which,
        shown: if shown == "ALL" { "*" } else { shown },
        selection,
    }))
}

pub fn stop(object: &Parameter, parameters: &[Parameter]) -> Result<Action, SyntaxError> {
    let mut which = Which { conn: identifier(object, CONN_DIGITS)?, extconn: Pattern::EVERYTHING };
    if which.conn.is_generic() {
        return Err(object.values[0].error("STOP CONN takes one connection; DISPLAY CONN(*) lists them"));
    }
    for parameter in parameters {
        match parameter.keyword.text.as_str() {
            "EXTCONN" => which.extconn = identifier(parameter, EXTCONN_DIGITS)?,
            _ => return Err(parameter.unexpected(STOP_OPTIONS)),
        }
    }
    Ok(Action::StopConnection(which))
}

fn identifier(parameter: &Parameter, digits: usize) -> Result<Pattern, SyntaxError> {
    let token = parameter.single_value()?;
    let text = token.unpadded().to_ascii_uppercase();
    let pattern = Pattern::parse(&text).filter(|pattern| {
        (pattern.is_generic() || text.len() == digits)
            && text.trim_end_matches('*').bytes().all(|digit| digit.is_ascii_hexdigit())
    });
    pattern
        .ok_or_else(|| token.error(format!("{} takes {digits} hexadecimal digits", parameter.keyword.text)))
}

/// CONN and EXTCONN.
pub fn spelled(connection: &ConnectionStatus) -> (String, String) {
    let mut extconn = hex::encode_upper(connection.id);
    (extconn.split_off(EXTCONN_DIGITS), extconn)
}

impl Which {
    /// Never none.
    fn find(&self, execute: Execute) -> Result<Vec<ConnectionStatus>, Failure> {
        let mut connections = ask::connections(execute)?;
        connections.retain(|connection| {
            let (conn, extconn) = spelled(connection);
            self.conn.matches(conn.as_bytes()) && self.extconn.matches(extconn.as_bytes())
        });
        if connections.is_empty() {
            refuse!(MQRCCF_CONNECTION_ID_ERROR, "there is no connection {}", self.conn);
        }
        Ok(connections)
    }

    pub fn stop(&self, execute: Execute) -> Result<String, Failure> {
        let id = self.find(execute)?[0].id;
        execute(Request::StopConnection(id)).map(|_| messages::CONNECTION_STOPPED.to_owned())
    }
}

impl Query {
    pub fn perform(&self, execute: Execute) -> Result<String, Failure> {
        let connections = self.which.find(execute)?;
        let lines: Vec<_> =
            connections.iter().filter_map(|connection| self.lines(connection)).flatten().collect();
        if lines.is_empty() {
            refuse!(MQRCCF_CONNECTION_ID_ERROR, "no connection meets the WHERE condition");
        }
        Ok(lines.join("\n"))
    }

    /// A condition on handles selects those that meet it, and the connections that have one.
    fn lines(&self, connection: &ConnectionStatus) -> Option<Vec<String>> {
        let mut own: Vec<Item> =
            columns::items(APPLICATION, connection).chain(columns::items(CONNECTION, connection)).collect();
        own.sort_by_key(|item| item.field.keyword);
        let mut handles: Vec<Vec<Item>> = connection
            .handles
            .iter()
            .map(|handle| columns::items(CONNECTION_HANDLE, handle).collect())
            .collect();
        if !self.selection.admits(&own) {
            handles.retain(|handle| self.selection.admits(handle));
            handles.first()?;
        }

        let (conn, extconn) = spelled(connection);
        let identity = [label("CONN", conn), label("EXTCONN", extconn), label("TYPE", self.shown)];
        let mut lines = vec![messages::CONNECTION_DETAILS.to_owned()];
        lines.extend(self.selection.lines(&identity, identity.len()));
        if self.shown != "HANDLE" {
            lines.extend(self.selection.lines(&own, 0));
        }
        for handle in handles.iter().filter(|_| self.shown != "CONN") {
            lines.push(String::new());
            lines.extend(self.selection.lines(handle, ["OBJNAME", "OBJTYPE"].len()));
        }
        Some(lines)
    }
}
