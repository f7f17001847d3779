//! The queue manager's end of a connection. Whatever is in the slot is copied out, then checked.

use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU32};

use rustix::net::{RecvFlags, Shutdown};
use rustix::thread::futex;

use super::slot::{AWAKE, Crossing, ON_FUTEX, Slot};
use super::socket::ring;
use crate::protocol::{self, MAX_MESSAGE_BYTES, Reply, Request};
use crate::sys::PrivateFd;

const MAX_REQUEST_HEAD_BYTES: usize = 1 << 20;

/// The part that a thread can poll without the queue manager's lock.
pub struct Link {
    socket: PrivateFd,
    slot: Slot,
    /// The caller's last turn that was taken up. This and the flag are out of the caller's reach.
    taken: AtomicU32,
    watched: AtomicBool,
}

impl Link {
    pub fn has_news(&self) -> bool {
        self.slot.asked().load(SeqCst) != self.taken.load(Relaxed)
    }

    /// Promises to poll, which spares the caller from ringing. False if that was promised already.
    pub fn watch(&self) -> bool {
        let newly = !self.watched.load(Relaxed);
        if newly {
            self.watched.store(true, Relaxed);
            self.slot.watched().store(1, Relaxed);
        }
        newly
    }

    /// Poll once more afterwards, for a turn that began just before.
    pub fn unwatch(&self) {
        self.watched.store(false, Relaxed);
        self.slot.watched().store(0, SeqCst);
    }

    pub fn clear_rings(&self) {
        _ = rustix::net::recv(&self.socket, &mut [0; 64], RecvFlags::DONTWAIT);
    }

    pub fn is_asleep(&self) -> bool {
        self.slot.sleep().load(SeqCst) != AWAKE
    }

    pub fn wake(&self) {
        match self.slot.sleep().load(SeqCst) {
            AWAKE => {}
            ON_FUTEX => _ = futex::wake(self.slot.answered(), futex::Flags::empty(), 1),
            _ => ring(&self.socket),
        }
    }

    fn answer(&self) {
        self.slot.answered().store(self.taken.load(Relaxed), SeqCst);
    }
}

impl AsFd for Link {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

/// The caller has broken the protocol, most likely by overrunning a buffer of its own.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Violation(&'static str);

#[expect(clippy::large_enum_variant, reason = "the large variant is the hot one; a box would allocate")]
pub enum Received {
    Nothing,
    /// One part of a long frame has crossed, and it is the caller's turn again.
    Part,
    Request(Request, Vec<u8>),
}

/// The frame that is crossing a link, in either direction. `D` holds a reply's data.
pub struct Exchange<D> {
    link: Arc<Link>,
    crossing: Crossing,
    head: Vec<u8>,
    incoming: Vec<u8>,
    /// While parts of a reply remain.
    outgoing: Option<Option<D>>,
    owes_reply: bool,
}

impl<D: AsRef<[u8]>> Exchange<D> {
    pub(super) fn new(socket: PrivateFd, slot: Slot) -> Self {
        let link = Link { socket, slot, taken: 0.into(), watched: false.into() };
        Self {
            link: Arc::new(link),
            crossing: Crossing::default(),
            head: Vec::new(),
            incoming: Vec::new(),
            outgoing: None,
            owes_reply: false,
        }
    }

    pub fn link(&self) -> &Arc<Link> {
        &self.link
    }

    pub fn is_replying(&self) -> bool {
        self.outgoing.is_some()
    }

    /// Takes up the caller's turn, if it has had one.
    pub fn receive(&mut self) -> Result<Received, Violation> {
        let turn = self.link.slot.asked().load(Acquire);
        if turn == self.link.taken.load(Relaxed) {
            return Ok(Received::Nothing);
        }
        self.link.taken.store(turn, Relaxed);
        if self.owes_reply {
            return Err(Violation("it made a second call before the first had returned"));
        }
        if let Some(data) = self.outgoing.take() {
            self.send_part(data);
            return Ok(Received::Part);
        }
        if self.crossing.is_complete() {
            self.begin_request()?;
        }
        self.link.slot.read_part_appending(&mut self.crossing, &mut self.head, &mut self.incoming);
        if !self.crossing.is_complete() {
            self.link.answer();
            return Ok(Received::Part);
        }
        let request = protocol::decode(&self.head).ok_or(Violation("its request cannot be decoded"))?;
        self.owes_reply = true;
        Ok(Received::Request(request, std::mem::take(&mut self.incoming)))
    }

    pub fn reply(&mut self, reply: &Reply, data: Option<D>) {
        protocol::encode(reply, &mut self.head);
        self.crossing = Crossing::new(&self.head, bytes(&data));
        self.owes_reply = false;
        self.send_part(data);
    }

    fn begin_request(&mut self) -> Result<(), Violation> {
        self.crossing = self.link.slot.announced();
        if self.crossing.head_length > MAX_REQUEST_HEAD_BYTES || self.crossing.data_length > MAX_MESSAGE_BYTES
        {
            return Err(Violation("it announced more than any request holds"));
        }
        self.head.clear();
        self.incoming = Vec::with_capacity(self.crossing.data_length);
        Ok(())
    }

    fn send_part(&mut self, data: Option<D>) {
        self.link.slot.write_part(&mut self.crossing, &self.head, bytes(&data));
        self.link.answer();
        self.outgoing = (!self.crossing.is_complete()).then_some(data);
    }
}

/// Hangs up at once, though a polling thread may hold the link a little longer.
impl<D> Drop for Exchange<D> {
    fn drop(&mut self) {
        _ = rustix::net::shutdown(&self.link.socket, Shutdown::Both);
        self.link.wake();
    }
}

fn bytes<D: AsRef<[u8]>>(data: &Option<D>) -> &[u8] {
    data.as_ref().map_or(&[], AsRef::as_ref)
}
