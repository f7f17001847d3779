//! Making a connection. The queue manager speaks first and once, so it never waits for a caller.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::path::Path;

use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, retry_on_intr};
use rustix::net::{
    AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, SocketAddrUnix, SocketFlags, SocketType,
};

use super::slot::{SLOT_BYTES, Slot};
use super::{Caller, Exchange};
use crate::mqi::Failure;
use crate::mqi::constants::{MQRC_Q_MGR_NOT_AVAILABLE, MQRC_RESOURCE_PROBLEM};
use crate::protocol;
use crate::sys::{self, PrivateFd, SharedMemory};

/// The protocol's version, which every release puts first, and whether the caller is let in.
type Greeting = (u32, Result<(), Failure>);

pub struct Listener(PrivateFd);

impl Listener {
    /// Replaces any socket at `path`: the caller must know that nobody else listens there.
    pub fn bind(path: &Path) -> io::Result<Self> {
        let socket = new_socket(SocketFlags::NONBLOCK)?;
        _ = std::fs::remove_file(path);
        with_address(path, |address| rustix::net::bind(&socket, address))?;
        rustix::net::listen(&socket, i32::MAX)?;
        Ok(Self(socket))
    }

    pub fn accept(&self) -> io::Result<Option<Visitor>> {
        let socket = match PrivateFd::open(|| rustix::net::accept_with(&self.0, SocketFlags::CLOEXEC)) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => return Ok(None),
            accepted => accepted?,
        };
        let (uid, pid) = sys::peer_ids(&socket)?;
        Ok(Some(Visitor { socket, uid, pid }))
    }
}

impl AsFd for Listener {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// A caller that has not been greeted yet.
pub struct Visitor {
    socket: PrivateFd,
    pub uid: u32,
    pub pid: u32,
}

impl Visitor {
    pub fn admit<D: AsRef<[u8]>>(self) -> Option<Exchange<D>> {
        match SharedMemory::create(SLOT_BYTES) {
            Ok((memory, file)) => {
                self.greet(Ok(()), &[file.as_fd()]).ok()?;
                Some(Exchange::new(self.socket, Slot(memory)))
            }
            Err(error) => {
                let cause = format!("the queue manager cannot make shared memory: {error}");
                self.refuse(Failure::new(MQRC_RESOURCE_PROBLEM, cause));
                None
            }
        }
    }

    pub fn refuse(self, failure: Failure) {
        _ = self.greet(Err(failure), &[]);
    }

    fn greet(&self, verdict: Result<(), Failure>, files: &[BorrowedFd]) -> rustix::io::Result<usize> {
        let mut bytes = Vec::new();
        protocol::encode(&(protocol::VERSION, verdict), &mut bytes);
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(files));
        let flags = SendFlags::NOSIGNAL | SendFlags::DONTWAIT;
        rustix::net::sendmsg(&self.socket, &[IoSlice::new(&bytes)], &mut control, flags)
    }
}

pub enum DialError {
    /// Nobody listens, or the listener died before it answered.
    NoAnswer,
    Refused(Failure),
    Io(io::Error),
}

impl From<io::Error> for DialError {
    fn from(error: io::Error) -> Self {
        match Errno::from_io_error(&error) {
            Some(Errno::NOENT | Errno::CONNREFUSED | Errno::CONNRESET) => Self::NoAnswer,
            _ => Self::Io(error),
        }
    }
}

/// Waits for as long as the queue manager takes to start.
pub fn dial(path: &Path) -> Result<Caller, DialError> {
    let socket = new_socket(SocketFlags::empty())?;
    with_address(path, |address| retry_on_intr(|| rustix::net::connect(&socket, address)))?;
    let (bytes, file) = receive_greeting(&socket)?;
    match protocol::decode::<u32>(&bytes).ok_or(DialError::NoAnswer)? {
        protocol::VERSION => {}
        _ => {
            let cause = "the queue manager runs another release than this library; end it and start it again";
            return Err(DialError::Refused(Failure::new(MQRC_Q_MGR_NOT_AVAILABLE, cause)));
        }
    }
    let (_, verdict): Greeting = protocol::decode(&bytes).ok_or(DialError::NoAnswer)?;
    verdict.map_err(DialError::Refused)?;
    // The kernel drops a passed descriptor when the receiver has no room for it.
    let memory = SharedMemory::map(file.ok_or(io::Error::from(Errno::MFILE))?, SLOT_BYTES)?;
    Ok(Caller::new(socket, Slot(memory)))
}

/// If the socket is full, the peer has rings enough waiting; if it is closed, that is seen elsewhere.
pub(super) fn ring(socket: &PrivateFd) {
    _ = rustix::net::send(socket, &[0], SendFlags::NOSIGNAL | SendFlags::DONTWAIT);
}

fn receive_greeting(socket: &PrivateFd) -> io::Result<(Vec<u8>, Option<OwnedFd>)> {
    let mut bytes = vec![0; 4096];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    let received = retry_on_intr(|| {
        rustix::net::recvmsg(
            socket,
            &mut [IoSliceMut::new(&mut bytes)],
            &mut control,
            RecvFlags::CMSG_CLOEXEC,
        )
    })?;
    bytes.truncate(received.bytes);
    let file = control.drain().find_map(|message| match message {
        RecvAncillaryMessage::ScmRights(mut files) => files.next(),
        _ => None,
    });
    Ok((bytes, file))
}

fn new_socket(flags: SocketFlags) -> io::Result<PrivateFd> {
    let flags = flags | SocketFlags::CLOEXEC;
    PrivateFd::open(|| rustix::net::socket_with(AddressFamily::UNIX, SocketType::STREAM, flags, None))
}

/// A socket's address holds 108 bytes and a path may be longer, so its folder is named by descriptor.
fn with_address(path: &Path, act: impl FnOnce(&SocketAddrUnix) -> rustix::io::Result<()>) -> io::Result<()> {
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::InvalidInput)?;
    let folder = rustix::fs::open(folder, OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    let short = Path::new("/proc/thread-self/fd").join(folder.as_raw_fd().to_string()).join(name);
    Ok(act(&SocketAddrUnix::new(short)?)?)
}
