//! The verbs, as methods.

use std::collections::BTreeMap;

use super::messages::another_answer;
use super::monitored::Monitor;
use super::reach::{self, Channel, ConnectOptions};
use crate::home::Home;
use crate::mqi::attributes::Attributes;
use crate::mqi::constants::*;
use crate::mqi::{Failure, Name};
use crate::protocol::{
    Answer, AttributeValues, Command, Hobj, Inquiry, ObjectName, Opened, Reply, Request, Resolution, Status,
    Stop, Transaction, Warning, Welcome,
};

/// Dropping it without [`Self::disconnect`] backs out its unit of work.
pub struct Connection {
    /// `None` once the queue manager has gone.
    channel: Option<Channel>,
    welcome: Welcome,
    home: Home,
    options: ConnectOptions,
    pub(super) monitor: Option<Monitor>,
    pub(super) lists: BTreeMap<Hobj, Vec<Option<Hobj>>>,
    pub(super) buffer: Vec<u8>,
}

/// Takes the one answer that a request can have out of a [`Reply`].
macro_rules! expect {
    ($reply:expr, $pattern:pat => $value:expr) => {
        match $reply? {
            $pattern => Ok($value),
            _ => another_answer(),
        }
    };
}

impl Connection {
    pub fn open(home: &Home, options: ConnectOptions) -> Result<Self, Failure> {
        let (channel, welcome) = reach::connect(home, &options)?;
        Ok(Self {
            channel: Some(channel),
            welcome,
            home: home.clone(),
            options,
            monitor: None,
            lists: BTreeMap::new(),
            buffer: Vec::new(),
        })
    }

    pub fn welcome(&self) -> &Welcome {
        &self.welcome
    }

    pub(super) fn is_broken(&self) -> bool {
        self.channel.is_none()
    }

    /// Finds a connection that broke while it was idle, without risking a request on it.
    pub(super) fn notice_hang_up(&mut self) {
        self.channel.take_if(|channel| matches!(channel, Channel::Linked(caller) if caller.is_hung_up()));
    }

    pub(super) fn reconnect(&mut self) -> Result<(), Failure> {
        let (channel, welcome) = reach::connect(&self.home, &self.options)?;
        (self.channel, self.welcome) = (Some(channel), welcome);
        self.lists.clear();
        Ok(())
    }

    /// Commits, and closes every object. A monitor keeps the connection, and its work.
    pub fn disconnect(&mut self) -> Result<Warning, Failure> {
        let outcome = self.done(Request::Disconnect);
        self.lists.clear();
        self.channel.take_if(|_| self.monitor.is_none());
        outcome
    }

    pub fn open_object(&mut self, object: ObjectName, options: i32) -> Result<Opened, Failure> {
        expect!(self.ask(Request::Open { object, options }), Answer::Opened(opened) => opened)
    }

    pub fn open_queue(&mut self, name: Name, options: i32) -> Result<Hobj, Failure> {
        Ok(self.open_object(ObjectName::queue(name), options)?.hobj)
    }

    pub fn close(&mut self, hobj: Hobj, options: i32) -> Result<Warning, Failure> {
        let warning = self.done(Request::Close { hobj, options })?;
        Ok(warning.or(self.close_list(hobj)?))
    }

    pub fn inquire(&mut self, inquiry: Inquiry) -> Result<(AttributeValues, Warning), Failure> {
        expect!(self.ask(Request::Inquire(inquiry)), Answer::Inquired(values, warning) => (values, warning))
    }

    pub fn set(
        &mut self,
        hobj: Hobj,
        selectors: Vec<i32>,
        values: AttributeValues,
    ) -> Result<Warning, Failure> {
        self.done(Request::Set { hobj, selectors, values })
    }

    pub fn begin(&mut self) -> Result<Warning, Failure> {
        self.done(Request::Begin)
    }

    /// Returns when the work is on disk. After `MQRC_CONNECTION_BROKEN` it may or may not be.
    pub fn commit(&mut self) -> Result<Warning, Failure> {
        self.done(Request::Commit)
    }

    pub fn back_out(&mut self) -> Result<Warning, Failure> {
        self.done(Request::BackOut)
    }

    pub fn command(&mut self, command: Command) -> Result<Vec<Attributes>, Failure> {
        expect!(self.ask(Request::Command(command)), Answer::Objects(objects) => objects)
    }

    pub fn transactions(&mut self) -> Result<Vec<Transaction>, Failure> {
        expect!(self.ask(Request::Transactions), Answer::Transactions(transactions) => transactions)
    }

    pub fn resolve(&mut self, number: u64, resolution: Resolution) -> Result<(), Failure> {
        self.done(Request::Resolve { number, resolution }).map(drop)
    }

    pub fn status(&mut self) -> Result<Status, Failure> {
        expect!(self.ask(Request::Status), Answer::Status(status) => status)
    }

    /// Returns at once. A quiescing queue manager waits for this connection too.
    pub fn stop(&mut self, how: Stop) -> Result<(), Failure> {
        self.done(Request::Stop(how)).map(drop)
    }

    pub(super) fn done(&mut self, request: Request) -> Result<Warning, Failure> {
        expect!(self.ask(request), Answer::Done(warning) => warning)
    }

    /// Any request that carries no message data.
    pub fn ask(&mut self, request: Request) -> Reply {
        self.call(request, &[], &mut [])
    }

    pub(super) fn call(&mut self, request: Request, data: &[u8], buffer: &mut [u8]) -> Reply {
        let reply = self.channel.as_mut().and_then(|channel| channel.call(request, data, buffer));
        // A connection that an operator has stopped is still answered, but only to say so.
        reply
            .filter(|reply| !matches!(reply, Err(Failure { reason: MQRC_CONNECTION_BROKEN, .. })))
            .unwrap_or_else(|| {
                self.channel = None;
                let name = self.welcome.queue_manager;
                let cause =
                    format!("queue manager {name} has ended or dropped this connection; connect again");
                Err(Failure::new(MQRC_CONNECTION_BROKEN, cause))
            })
    }
}
