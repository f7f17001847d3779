//! Shorthands for requests. A message is known by its number, from which its data follows.

use carteiro::engine::ConnectionId;
use carteiro::mqi::Name;
use carteiro::mqi::attributes::ObjectKind;
use carteiro::mqi::constants::*;
use carteiro::mqi::structures::{Mqmd, Structure};
use carteiro::protocol::*;

use crate::machine::Machine;

/// For calls made while nothing else goes on.
pub const INSPECTOR: ConnectionId = 1;

pub fn data(number: u64, length: usize) -> Vec<u8> {
    let mut data = number.to_le_bytes().repeat(length / 8 + 2);
    data.truncate(length.max(8));
    data
}

pub fn number_in(received: &[u8]) -> u64 {
    let number = u64::from_le_bytes(received[..8].try_into().unwrap());
    assert!(received == data(number, received.len()), "message {number} was altered");
    number
}

pub fn put(hobj: Hobj, options: i32, data: &[u8]) -> Request {
    let (destination, length) = (Destination::Open(hobj), data.len() as u32);
    Request::Put(Put { destination, descriptor: Mqmd::DEFAULT, options, context: 0, length })
}

pub fn get(hobj: Hobj, options: i32) -> Request {
    Request::Get { hobj, options: GetOptions { options, ..GetOptions::default() } }
}

impl Machine {
    pub fn define(&mut self, queue: &str) {
        let (kind, name) = (ObjectKind::LocalQueue, Name::parse(queue).unwrap());
        let define = Command::Define { kind, name, like: None, replace: false, settings: Vec::new() };
        self.call(INSPECTOR, Request::Command(define), Vec::new()).unwrap();
    }

    /// Answers at once, so other calls may be in progress.
    pub fn open(&mut self, from: ConnectionId, queue: &str) -> Hobj {
        let object = ObjectName::queue(Name::parse(queue).unwrap());
        let options = MQOO_INPUT_SHARED | MQOO_BROWSE | MQOO_OUTPUT;
        self.send(from, Request::Open { object, options }, Vec::new());
        match self.host.replies.pop_back() {
            Some((_, Ok(Answer::Opened(opened)), _)) => opened.hobj,
            other => panic!("opening {queue}: {other:?}"),
        }
    }

    /// Each message's number and backout count, by gets with `options` until there is no more.
    pub fn read_all(&mut self, queue: &str, options: i32) -> Vec<(u64, i32)> {
        let hobj = self.open(INSPECTOR, queue);
        let next = || match self.call(INSPECTOR, get(hobj, options), Vec::new()) {
            Ok((Answer::Got(receipt), data)) => Some((number_in(&data), receipt.descriptor.backout_count)),
            Err(failure) if failure.reason == MQRC_NO_MSG_AVAILABLE => None,
            other => panic!("reading {queue}: {other:?}"),
        };
        std::iter::from_fn(next).collect()
    }
}
