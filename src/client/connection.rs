//! The verbs, as methods.

use super::monitored::Monitor;
use super::reach::{self, Channel, ConnectOptions};
use crate::home::Home;
use crate::mqi::attributes::Attributes;
use crate::mqi::constants::*;
use crate::mqi::structures::Mqmd;
use crate::mqi::{Failure, Name};
use crate::protocol::{
    Answer, AttributeValues, Command, Destination, GetOptions, Hobj, Inquiry, MAX_MESSAGE_BYTES, ObjectName,
    Put, Receipt, Reply, Request, Resolution, Resolved, Status, Stop, Transaction, Warning, Welcome,
};

/// Dropping it without [`Self::disconnect`] backs out its unit of work.
pub struct Connection {
    /// `None` once the queue manager has gone.
    channel: Option<Channel>,
    welcome: Welcome,
    home: Home,
    options: ConnectOptions,
    pub(super) monitor: Option<Monitor>,
    buffer: Vec<u8>,
}

pub struct Delivery<'a> {
    pub descriptor: Mqmd,
    /// Of the whole message, even if `data` was cut short.
    pub data_length: u32,
    pub data: &'a [u8],
    pub warning: Warning,
}

/// Takes the one answer that a request can have out of a [`Reply`].
macro_rules! expect {
    ($reply:expr, $pattern:pat => $value:expr) => {
        match $reply? {
            $pattern => Ok($value),
            _ => Err(Failure::new(MQRC_UNEXPECTED_ERROR, "the queue manager answered another question")),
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
        Ok(())
    }

    /// Commits, and closes every object. A monitor keeps the connection, and its work.
    pub fn disconnect(&mut self) -> Result<Warning, Failure> {
        let outcome = self.done(Request::Disconnect);
        self.channel.take_if(|_| self.monitor.is_none());
        outcome
    }

    pub fn open_object(&mut self, object: ObjectName, options: i32) -> Result<(Hobj, Resolved), Failure> {
        expect!(self.ask(Request::Open { object, options }), Answer::Opened(hobj, resolved) => (hobj, resolved))
    }

    pub fn open_queue(&mut self, name: Name, options: i32) -> Result<Hobj, Failure> {
        Ok(self.open_object(ObjectName::queue(name), options)?.0)
    }

    pub fn close(&mut self, hobj: Hobj, options: i32) -> Result<Warning, Failure> {
        self.done(Request::Close { hobj, options })
    }

    /// `put.length` is that of `data`.
    pub fn send(&mut self, put: Put, data: &[u8]) -> Result<Receipt, Failure> {
        if put.options & MQPMO_SYNCPOINT != 0 {
            self.enlist()?;
        }
        let data = if data.len() > MAX_MESSAGE_BYTES { &[] } else { data };
        expect!(self.call(Request::Put(put), data, &mut []), Answer::Put(receipt) => receipt)
    }

    /// [`Self::send`] for the common case.
    pub fn put(
        &mut self,
        hobj: Hobj,
        descriptor: &mut Mqmd,
        options: i32,
        data: &[u8],
    ) -> Result<Warning, Failure> {
        let (destination, length) = (Destination::Open(hobj), data.len().try_into().unwrap_or(u32::MAX));
        let put = Put { destination, descriptor: *descriptor, options, context: MQHO_NONE, length };
        let receipt = self.send(put, data)?;
        *descriptor = receipt.descriptor;
        Ok(receipt.warning)
    }

    /// `options.buffer_length` is that of `buffer`.
    pub fn receive(
        &mut self,
        hobj: Hobj,
        options: GetOptions,
        buffer: &mut [u8],
    ) -> Result<Receipt, Failure> {
        assert_eq!(options.buffer_length as usize, buffer.len());
        if options.options & (MQGMO_SYNCPOINT | MQGMO_SYNCPOINT_IF_PERSISTENT) != 0 {
            self.enlist()?;
        }
        expect!(self.call(Request::Get { hobj, options }, &[], buffer), Answer::Got(receipt) => receipt)
    }

    /// [`Self::receive`] into the connection's own buffer, which takes memory only as it is filled.
    pub fn get(&mut self, hobj: Hobj, options: &GetOptions) -> Result<Delivery<'_>, Failure> {
        let room = options.buffer_length as usize;
        let mut buffer = std::mem::take(&mut self.buffer);
        if buffer.len() < room {
            buffer = vec![0; room];
        }
        let receipt = self.receive(hobj, options.clone(), &mut buffer[..room]);
        self.buffer = buffer;
        let Receipt { descriptor, data_length, warning, .. } = receipt?;
        Ok(Delivery {
            descriptor,
            data_length,
            data: &self.buffer[..room.min(data_length as usize)],
            warning,
        })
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

    fn done(&mut self, request: Request) -> Result<Warning, Failure> {
        expect!(self.ask(request), Answer::Done(warning) => warning)
    }

    /// Any request that carries no message data.
    pub fn ask(&mut self, request: Request) -> Reply {
        self.call(request, &[], &mut [])
    }

    fn call(&mut self, request: Request, data: &[u8], buffer: &mut [u8]) -> Reply {
        self.channel.as_mut().and_then(|channel| channel.call(request, data, buffer)).unwrap_or_else(|| {
            self.channel = None;
            let name = self.welcome.queue_manager;
            let cause = format!("queue manager {name} has ended or dropped this connection; connect again");
            Err(Failure::new(MQRC_CONNECTION_BROKEN, cause))
        })
    }
}
