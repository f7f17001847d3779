//! A connection from inside the hosting program: the caller's own thread runs the engine.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::time::Duration;

use rustix::thread::futex;

use super::core::{Core, Task};
use super::peers::{End, Response};
use super::shared::Shared;
use crate::engine::{ConnectionId, Identity};
use crate::mqi::Failure;
use crate::protocol::{Reply, Request};
use crate::transport::Pacer;

const PATIENCE: Duration = Duration::from_micros(400);

pub struct Direct {
    shared: Arc<Shared>,
    id: ConnectionId,
    bell: Arc<Bell>,
    pacer: Pacer,
}

#[expect(clippy::large_enum_variant, reason = "the large variant is the hot one; a box would allocate")]
enum Turn {
    Answered(Response),
    Work(Task),
    Wait,
}

impl Direct {
    /// `None` if the queue manager has ended.
    pub(super) fn new(shared: Arc<Shared>, identity: Identity) -> Option<Result<Self, Failure>> {
        let added = shared.step(|core| {
            core.check_room_for_peer()?;
            Ok(core.add_peer(identity, End::Direct(Box::default())))
        })?;
        Some(added.map(|id| Self { shared, id, bell: Arc::default(), pacer: Pacer::default() }))
    }

    /// `None` if the queue manager ended before it answered.
    pub fn call(&mut self, request: Request, data: &[u8], buffer: &mut [u8]) -> Option<Reply> {
        let data = data.to_vec();
        let mut turn = self.step(|core| core.dispatch(self.id, request, data));
        loop {
            turn = match turn? {
                Turn::Answered((reply, data)) => {
                    let data = data.as_ref().map_or(&[][..], AsRef::as_ref);
                    buffer[..data.len()].copy_from_slice(data);
                    return Some(reply);
                }
                Turn::Work(task) => {
                    self.shared.run(task);
                    self.step(Core::collect)
                }
                Turn::Wait => {
                    self.bell.wait(&mut self.pacer);
                    self.step(|_| {})
                }
            };
        }
    }

    fn step(&self, work: impl FnOnce(&mut Core)) -> Option<Turn> {
        let turn = self.shared.step(|core| {
            work(core);
            // Collected first, since an ending queue manager waits for that.
            let response = core.world.peers.mailbox(self.id)?.response.take();
            core.advance();
            if let Some(response) = response.or(core.world.peers.mailbox(self.id)?.response.take()) {
                return Some(Turn::Answered(response));
            }
            if let Some(task) = core.take_urgent() {
                return Some(Turn::Work(task));
            }
            core.world.peers.mailbox(self.id)?.bell = Some(self.bell.clone());
            Some(Turn::Wait)
        });
        turn.flatten()
    }
}

impl Drop for Direct {
    fn drop(&mut self) {
        self.shared.step(|core| {
            core.lose_peer(self.id);
            core.advance();
        });
    }
}

/// Wakes one thread. Unlike parking, it works on a thread that is running its exit handlers.
#[derive(Default)]
pub struct Bell(AtomicU32);

impl Bell {
    const SILENT: u32 = 0;
    const RUNG: u32 = 1;
    const SLEPT_ON: u32 = 2;

    pub fn ring(&self) {
        if self.0.swap(Self::RUNG, AcqRel) == Self::SLEPT_ON {
            _ = futex::wake(&self.0, futex::Flags::PRIVATE, 1);
        }
    }

    fn wait(&self, pacer: &mut Pacer) {
        if !pacer.wait(PATIENCE, || self.0.load(Acquire) == Self::RUNG) {
            while self.0.swap(Self::SLEPT_ON, AcqRel) != Self::RUNG {
                _ = futex::wait(&self.0, futex::Flags::PRIVATE, Self::SLEPT_ON, None);
            }
        }
        self.0.store(Self::SILENT, Relaxed);
    }
}
