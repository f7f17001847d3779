//! A message on its way from one queue to another, with its identifiers and context intact.
//!
//! The copy is put before the original is taken, in one unit of work. So a refusal leaves nothing
//! to back out, and never raises the original's BackoutCount.

use jiff::Timestamp;
use zerocopy::IntoBytes;

use crate::client::Connection;
use crate::mqi::attributes::ObjectKind;
use crate::mqi::constants::*;
use crate::mqi::structures::{Mqdlh, Mqmd, Structure};
use crate::mqi::{Failure, Name, headers, padded, refuse};
use crate::protocol::{Command, Destination, GetOptions, Hobj, ObjectName, Pattern, Put, Resolved, Token};

#[derive(Clone)]
pub struct Letter {
    pub descriptor: Mqmd,
    pub data: Vec<u8>,
    pub token: Token,
}

impl Letter {
    /// Gets or browses, as the options say. `None` if there is no such message.
    pub fn get(connection: &mut Connection, queue: Hobj, get: GetOptions) -> Result<Option<Self>, Failure> {
        let get = GetOptions { options: get.options | MQGMO_FAIL_IF_QUIESCING, ..get };
        match connection.get(queue, &get) {
            Ok(got) => Ok(Some(Self { descriptor: got.descriptor, data: got.data.into(), token: got.token })),
            Err(failure) if failure.reason == MQRC_NO_MSG_AVAILABLE => Ok(None),
            Err(failure) => Err(failure),
        }
    }

    pub fn browse_again(
        connection: &mut Connection,
        queue: Hobj,
        token: Token,
    ) -> Result<Option<Self>, Failure> {
        Self::get(
            connection,
            queue,
            GetOptions { options: MQGMO_BROWSE_FIRST, token, ..GetOptions::default() },
        )
    }

    pub fn id(&self) -> String {
        hex::encode(self.descriptor.msg_id)
    }

    pub fn header(&self) -> Option<Mqdlh> {
        // Each segment is dead-lettered by itself, so even a later one starts with its MQDLH.
        headers::dead_letter(&Mqmd { offset: 0, ..self.descriptor }, &self.data)
    }

    /// As it was before it became a dead letter, if it is one.
    pub fn without_header(mut self) -> Self {
        if let Some(Mqdlh { format, encoding, coded_char_set_id, .. }) = self.header() {
            self.descriptor = Mqmd { format, encoding, coded_char_set_id, ..self.descriptor };
            self.data.drain(..size_of::<Mqdlh>());
        }
        self
    }

    /// As a dead letter that `application` could not deal with on `queue`.
    pub fn with_header(self, reason: i32, queue: Resolved, application: &str) -> Self {
        let now = Timestamp::now();
        let header = Mqdlh {
            reason,
            dest_q_name: queue.queue.field(),
            dest_q_mgr_name: queue.queue_manager.field(),
            encoding: self.descriptor.encoding,
            coded_char_set_id: self.descriptor.coded_char_set_id,
            format: self.descriptor.format,
            put_appl_type: MQAT_UNIX,
            put_appl_name: padded(application.as_bytes()),
            put_date: padded(now.strftime("%Y%m%d").to_string().as_bytes()),
            put_time: padded(now.strftime("%H%M%S%2f").to_string().as_bytes()),
            ..Mqdlh::DEFAULT
        };
        let descriptor = Mqmd {
            format: MQFMT_DEAD_LETTER_HEADER,
            encoding: MQENC_NATIVE,
            coded_char_set_id: MQCCSI_Q_MGR,
            ..self.descriptor
        };
        Self { descriptor, data: [header.as_bytes(), &self.data].concat(), ..self }
    }

    /// Puts a copy, uncommitted, and says on which local queue it lies.
    pub fn put_copy(&self, connection: &mut Connection, to: Resolved) -> Result<Name, Failure> {
        let object = ObjectName { queue_manager: to.queue_manager, ..ObjectName::queue(to.queue) };
        let put = Put {
            destination: Destination::Named(object),
            descriptor: self.descriptor,
            options: MQPMO_SYNCPOINT | MQPMO_SET_ALL_CONTEXT | MQPMO_RESOLVE_LOCAL_Q,
            context: MQHO_NONE,
            length: self.data.len() as u32,
        };
        Ok(connection.send(put, &self.data)?.resolved.queue)
    }

    /// Takes the browsed original and commits. If someone else took it first, backs out any copy
    /// and returns false.
    pub fn remove(&self, connection: &mut Connection, queue: Hobj) -> Result<bool, Failure> {
        let options = MQGMO_SYNCPOINT | MQGMO_ACCEPT_TRUNCATED_MSG;
        let get = GetOptions { options, token: self.token, buffer_length: 0, ..GetOptions::default() };
        let taken = Self::get(connection, queue, get)?.is_some();
        if taken { connection.commit() } else { connection.back_out() }?;
        Ok(taken)
    }
}

/// Where a dead letter was going.
pub fn destination(header: &Mqdlh) -> Resolved {
    Resolved {
        queue: Name::from_field(&header.dest_q_name),
        queue_manager: Name::from_field(&header.dest_q_mgr_name),
    }
}

pub fn local(queue: Name) -> Resolved {
    Resolved { queue, queue_manager: Name::BLANK }
}

pub fn dead_letter_queue(connection: &mut Connection) -> Result<Name, Failure> {
    let display = Command::Display { kind: ObjectKind::QueueManager, pattern: Pattern::EVERYTHING };
    match connection.command(display)?.first().and_then(|it| Name::parse(it.text(MQCA_DEAD_LETTER_Q_NAME))) {
        Some(name) => Ok(name),
        None => {
            refuse!(MQRC_UNKNOWN_OBJECT_NAME, "there is no dead-letter queue; set one with ALTER QMGR DEADQ")
        }
    }
}
