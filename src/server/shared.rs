//! The lock around the core, and what follows each step taken under it.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rustix::event::{EventfdFlags, eventfd};
use rustix::time::{Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags, Timespec, timerfd_create};

use super::core::{Core, Task};
use crate::engine::Tick;
use crate::home::{Home, Phase};
use crate::sys::PrivateFd;

pub struct Shared {
    /// `None` once the queue manager has ended.
    running: Mutex<Option<Running>>,
    pub home: Home,
    /// Tells the polling worker to come for newcomers, or to see that the end has come.
    pub poller_wanted: AtomicBool,
    /// A worker has been summoned, and has not arrived yet.
    pub summoned: AtomicBool,
    /// Wakes one sleeping worker.
    pub summons: PrivateFd,
    /// Wakes them all, for good.
    pub dismissal: PrivateFd,
    pub timer: PrivateFd,
}

struct Running {
    core: Core,
    timer_due: Option<Tick>,
}

impl Shared {
    pub fn new(core: Core, home: Home) -> io::Result<Self> {
        let event = || PrivateFd::open(|| eventfd(0, EventfdFlags::CLOEXEC | EventfdFlags::NONBLOCK));
        Ok(Self {
            running: Mutex::new(Some(Running { core, timer_due: None })),
            home,
            poller_wanted: false.into(),
            summoned: false.into(),
            summons: event()?,
            dismissal: event()?,
            timer: PrivateFd::open(|| timerfd_create(TimerfdClockId::Monotonic, TimerfdFlags::CLOEXEC))?,
        })
    }

    /// Runs `work`, which must end with [`Core::advance`]. `None` if the queue manager has ended.
    /// A panic ends it, as a crash would, and goes no further.
    pub fn step<T>(&self, work: impl FnOnce(&mut Core) -> T) -> Option<T> {
        let mut guard = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        let running = guard.as_mut()?;
        let core = &mut running.core;
        core.world.read_clocks();
        let result = catch_unwind(AssertUnwindSafe(|| work(core)));
        let result = result.map_err(|panic| core.end = Some(Err(describe(&*panic)))).ok();
        if core.end.is_some() {
            let ended = guard.take();
            drop(guard);
            ended.into_iter().for_each(|running| self.end(running.core));
            return result;
        }

        let summon = core.needs_worker() && !self.summoned.swap(true, Relaxed);
        let polled = core.watch.is_none();
        if polled && !core.world.peers.newcomers.is_empty() {
            self.poller_wanted.store(true, Relaxed);
        }
        let sleepers = std::mem::take(&mut core.world.peers.sleepers);
        let notices = std::mem::take(&mut core.world.notices);
        // A polling worker steps often enough to keep time itself.
        if !polled {
            self.set_timer(running);
        }
        drop(guard);

        sleepers.into_iter().for_each(|sleeper| sleeper.wake());
        if summon {
            signal(&self.summons);
        }
        notices.iter().for_each(|notice| self.home.log(notice));
        result
    }

    /// The step that follows should [`Core::collect`].
    pub fn run(&self, task: Task) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| task.run())) {
            self.fail(describe(&*panic));
        }
    }

    pub fn fail(&self, cause: String) {
        self.step(|core| core.end = Some(Err(cause)));
    }

    /// Only ever brings the timer forward: going off early costs less than setting it at each call.
    fn set_timer(&self, running: &mut Running) {
        let now = running.core.now();
        let pending = running.timer_due.filter(|due| *due > now);
        if let Some(due) = running.core.next_deadline().filter(|due| pending.is_none_or(|set| *due < set)) {
            let delay = Duration::from_micros(due.saturating_sub(now).max(1));
            let it_value = Timespec { tv_sec: delay.as_secs() as i64, tv_nsec: delay.subsec_nanos().into() };
            let once = Itimerspec { it_interval: Timespec::default(), it_value };
            rustix::time::timerfd_settime(&self.timer, TimerfdTimerFlags::empty(), &once)
                .expect("the timer is ours and the time is valid");
            running.timer_due = Some(due);
        }
    }

    /// Dropping the core hangs up on everyone. The lock on the files goes with the last task.
    fn end(&self, mut core: Core) {
        let noted = core.end.take().map(|end| {
            let phase = end?;
            core.tenure.note(phase).map(|()| phase).map_err(|error| format!("cannot note its end: {error}"))
        });
        self.home.log(&match noted {
            Some(Ok(Phase::EndedNormally)) => "The queue manager has ended normally.".into(),
            Some(Err(cause)) => format!("The queue manager has stopped, as if it had crashed: {cause}."),
            _ => "The queue manager has ended immediately.".into(),
        });
        self.poller_wanted.store(true, Relaxed);
        signal(&self.dismissal);
        core.world.peers.sleepers.drain(..).for_each(|sleeper| sleeper.wake());
    }
}

fn signal(event: &PrivateFd) {
    _ = rustix::io::write(event, &1_u64.to_ne_bytes());
}

fn describe(panic: &dyn std::any::Any) -> String {
    let message =
        panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    format!("a bug in Carteiro, to be reported ({})", message.unwrap_or("no detail"))
}
