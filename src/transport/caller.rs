//! The calling program's end of a connection.

use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, SeqCst};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::net::RecvFlags;
use rustix::thread::futex::{self, Timespec};

use super::pacer::Pacer;
use super::slot::{AWAKE, Crossing, ON_FUTEX, ON_SOCKET, Slot};
use super::socket::ring;
use crate::protocol::{self, Reply, Request};
use crate::sys::PrivateFd;

/// About as long as a sync takes on a fast disk.
const PATIENCE: Duration = Duration::from_micros(400);
/// A futex wakes fastest but knows nothing of the server's death, so longer waits use the socket.
const FUTEX_NAP: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };

pub struct Caller {
    socket: PrivateFd,
    slot: Slot,
    turn: u32,
    pacer: Pacer,
    head: Vec<u8>,
}

impl Caller {
    pub(super) fn new(socket: PrivateFd, slot: Slot) -> Self {
        Self { socket, slot, turn: 0, pacer: Pacer::default(), head: Vec::new() }
    }

    /// Sends a request with its data, and waits for the reply, whose data goes to `buffer`.
    pub fn call(&mut self, request: &Request, data: &[u8], buffer: &mut [u8]) -> io::Result<Reply> {
        protocol::encode(request, &mut self.head);
        let mut sending = Crossing::new(&self.head, data);
        while !sending.is_complete() {
            self.slot.write_part(&mut sending, &self.head, data);
            self.take_turn()?;
        }

        let mut receiving = self.slot.announced();
        let buffer = buffer.get_mut(..receiving.data_length).ok_or(io::ErrorKind::InvalidData)?;
        self.head.clear();
        self.slot.read_part(&mut receiving, &mut self.head, buffer);
        while !receiving.is_complete() {
            self.take_turn()?;
            self.slot.read_part(&mut receiving, &mut self.head, buffer);
        }
        protocol::decode(&self.head).ok_or_else(|| io::ErrorKind::InvalidData.into())
    }

    /// Whether the server has closed its end. Nothing is sent.
    pub fn is_hung_up(&self) -> bool {
        let mut socket = [PollFd::new(&self.socket, PollFlags::empty())];
        poll(&mut socket, Some(&Timespec::default())).is_ok() && socket[0].revents().contains(PollFlags::HUP)
    }

    fn take_turn(&mut self) -> io::Result<()> {
        self.turn = self.turn.wrapping_add(1);
        // Either the server sees this store after it stops watching, or this load sees it stop.
        self.slot.asked().store(self.turn, SeqCst);
        if self.slot.watched().load(SeqCst) == 0 {
            ring(&self.socket);
        }
        if self.pacer.wait(PATIENCE, || self.slot.answered().load(Acquire) == self.turn) {
            return Ok(());
        }
        let slept = self.sleep();
        self.slot.sleep().store(AWAKE, Relaxed);
        slept
    }

    fn sleep(&self) -> io::Result<()> {
        let is_answered = || self.slot.answered().load(SeqCst) == self.turn;
        self.slot.sleep().store(ON_FUTEX, SeqCst);
        // However it ends, the word itself says whether the answer has come.
        _ = futex::wait(
            self.slot.answered(),
            futex::Flags::empty(),
            self.turn.wrapping_sub(1),
            Some(&FUTEX_NAP),
        );
        self.slot.sleep().store(ON_SOCKET, SeqCst);
        while !is_answered() {
            match rustix::net::recv(&self.socket, &mut [0; 64], RecvFlags::empty()) {
                Ok((1.., _)) | Err(Errno::INTR) => {}
                _ if is_answered() => {}
                _ => return Err(io::ErrorKind::ConnectionReset.into()),
            }
        }
        Ok(())
    }
}
