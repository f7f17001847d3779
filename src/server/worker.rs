//! The server's threads.
//!
//! Workers are alike. At most one polls the slots; when a commit needs a write it makes the write
//! itself, and another takes over the polling. So a commit changes thread once on its way to the
//! disk. Idle workers sleep in epoll.

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::AsFd;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::Receiver;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rustix::event::epoll::{self, CreateFlags, Event, EventData, EventFlags};
use rustix::io::retry_on_intr;

use super::core::{Core, Task};
use super::peers::End;
use super::shared::Shared;
use super::watch::Watch;
use crate::engine::Identity;
use crate::mqi::Failure;
use crate::mqi::constants::MQRC_NOT_AUTHORIZED;
use crate::sys::{self, PrivateFd};
use crate::transport::{Listener, Pacer, Visitor};

/// How long a worker polls quiet slots before it sleeps.
const PATIENCE: Duration = Duration::from_micros(200);
const ACCEPT_RETRY: Duration = Duration::from_millis(50);

/// Epoll keys that no connection has.
const LISTENER: u64 = u64::MAX;
const WAKE_UP: u64 = u64::MAX - 1;

enum Turn {
    Work(Task),
    Poll(Watch),
    Sleep,
}

/// Everything that can wake a worker. It closes when the last worker has gone.
pub struct Doors {
    epoll: PrivateFd,
    listener: Listener,
    owner: Identity,
}

impl Doors {
    pub fn new(listener: Listener, shared: &Shared, owner: Identity) -> io::Result<Self> {
        let doors = Self { epoll: PrivateFd::open(|| epoll::create(CreateFlags::CLOEXEC))?, listener, owner };
        doors.register(&doors.listener, LISTENER)?;
        doors.register(&shared.summons, WAKE_UP)?;
        doors.register(&shared.timer, WAKE_UP)?;
        epoll::add(&doors.epoll, &shared.dismissal, EventData::new_u64(WAKE_UP), EventFlags::IN)?;
        Ok(doors)
    }

    /// Edge-triggered, so that an event wakes one worker.
    fn register(&self, source: impl AsFd, key: u64) -> io::Result<()> {
        let flags = EventFlags::IN | EventFlags::RDHUP | EventFlags::ET;
        Ok(epoll::add(&self.epoll, source, EventData::new_u64(key), flags)?)
    }
}

pub fn work(shared: &Shared, doors: &Doors) {
    let mut pacer = Pacer::default();
    let mut turn = shared.step(next_turn);
    while let Some(current) = turn {
        turn = match current {
            Turn::Work(task) => {
                shared.run(task);
                shared.step(|core| {
                    core.collect();
                    next_turn(core)
                })
            }
            Turn::Poll(mut watch) => {
                let news = pacer.wait(PATIENCE, || watch.has_news() || shared.poller_wanted.load(Relaxed));
                shared.step(|core| {
                    shared.poller_wanted.store(false, Relaxed);
                    watch.serve(core, !news);
                    core.watch = Some(watch);
                    next_turn(core)
                })
            }
            Turn::Sleep => sleep(shared, doors),
        };
    }
}

/// Background jobs: preparing segments, compacting, spilling.
pub fn do_chores(shared: &Shared, chores: &Mutex<Receiver<Task>>) {
    let next = || chores.lock().unwrap_or_else(PoisonError::into_inner).recv();
    while let Ok(task) = next() {
        shared.run(task);
        shared.step(|core| {
            core.collect();
            core.advance();
        });
    }
}

fn next_turn(core: &mut Core) -> Turn {
    core.advance();
    if let Some(task) = core.take_urgent() {
        return Turn::Work(task);
    }
    let wanted = core.watch.take_if(|watch| watch.adopt(&mut core.world.peers.newcomers));
    wanted.map_or(Turn::Sleep, Turn::Poll)
}

fn sleep(shared: &Shared, doors: &Doors) -> Option<Turn> {
    let mut buffer = [const { MaybeUninit::<Event>::uninit() }; 64];
    let events = match epoll::wait(&doors.epoll, &mut buffer, None) {
        Ok((events, _)) => &*events,
        Err(rustix::io::Errno::INTR) => &[],
        Err(error) => {
            shared.fail(format!("cannot wait for events: {error}"));
            return None;
        }
    };
    let turn = |core: &mut Core| {
        shared.summoned.store(false, Relaxed);
        events.iter().filter(|event| event.data.u64() < WAKE_UP).for_each(|event| attend(core, event));
        next_turn(core)
    };
    if events.iter().any(|event| event.data.u64() == LISTENER) {
        accept_all(shared, doors)?;
    }
    shared.step(turn)
}

/// A caller has rung, or died.
fn attend(core: &mut Core, event: &Event) {
    let (id, flags) = (event.data.u64(), event.flags);
    if flags.intersects(EventFlags::RDHUP | EventFlags::HUP | EventFlags::ERR) {
        core.lose_peer(id);
    } else if let Some(link) = core.world.peers.link(id) {
        link.clear_rings();
        core.serve(id);
    }
}

fn accept_all(shared: &Shared, doors: &Doors) -> Option<()> {
    loop {
        match doors.listener.accept() {
            Ok(Some(visitor)) => receive(shared, doors, visitor)?,
            Ok(None) => return Some(()),
            Err(error) => {
                // Out of descriptors, most likely. Callers queue until some are closed.
                log::warn!("cannot accept a connection: {error}");
                std::thread::sleep(ACCEPT_RETRY);
                let again = EventFlags::IN | EventFlags::ET;
                _ = retry_on_intr(|| {
                    epoll::modify(&doors.epoll, &doors.listener, EventData::new_u64(LISTENER), again)
                });
                return Some(());
            }
        }
    }
}

fn receive(shared: &Shared, doors: &Doors, visitor: Visitor) -> Option<()> {
    let identity = match visitor.uid {
        uid if uid == doors.owner.uid => Identity { pid: visitor.pid, ..doors.owner.clone() },
        0 => Identity { user: sys::user_name(0), uid: 0, pid: visitor.pid },
        uid => {
            let cause = format!("user {uid} is refused: only {} and root may connect", doors.owner.user);
            shared.home.log(&format!("Reason 2035: {cause}."));
            visitor.refuse(Failure::new(MQRC_NOT_AUTHORIZED, cause));
            return Some(());
        }
    };
    if let Err(failure) = shared.step(|core| core.check_room_for_peer())? {
        visitor.refuse(failure);
    } else if let Some(exchange) = visitor.admit() {
        let link = exchange.link().clone();
        let id = shared.step(|core| core.add_peer(identity, End::Linked(exchange)))?;
        if doors.register(&*link, id).is_err() {
            shared.step(|core| core.lose_peer(id))?;
        }
    }
    Some(())
}
