//! Waiting briefly without sleeping, because waking a sleeper costs more than most calls.

use std::time::{Duration, Instant};

/// A few microseconds: longer than a call that needs no disk.
const SPINS: u32 = 150;
/// Spinning is given up after this many misses, and then tried once in as many waits.
const MAX_MISSES: u32 = 8;
/// A yield that takes this long gave the core to a process that keeps it for a whole time slice.
const SLOW_YIELD: Duration = Duration::from_millis(2);
const CROWDED_FOR: Duration = Duration::from_millis(100);

/// Spins, then yields, and learns when either is only keeping the other side from running.
#[derive(Default)]
pub struct Pacer {
    misses: u32,
    crowded_until: Option<Instant>,
}

impl Pacer {
    /// False when it is time to sleep instead.
    pub fn wait(&mut self, patience: Duration, mut ready: impl FnMut() -> bool) -> bool {
        if ready() {
            return true;
        }
        if self.misses < MAX_MISSES || self.misses.is_multiple_of(MAX_MISSES) {
            for _ in 0..SPINS {
                std::hint::spin_loop();
                if ready() {
                    self.misses = 0;
                    return true;
                }
            }
        }
        self.misses = self.misses.wrapping_add(1);
        self.yield_until(patience, ready)
    }

    fn yield_until(&mut self, patience: Duration, mut ready: impl FnMut() -> bool) -> bool {
        let start = Instant::now();
        // Among busy processes a sleeper is woken ahead of them, where a yielder waits its turn.
        if self.crowded_until.is_some_and(|until| start < until) {
            return false;
        }
        let mut before = start;
        while before - start < patience {
            std::thread::yield_now();
            let now = Instant::now();
            if now - before > SLOW_YIELD {
                self.crowded_until = Some(now + CROWDED_FOR);
            }
            if ready() {
                return true;
            }
            before = now;
        }
        false
    }
}
