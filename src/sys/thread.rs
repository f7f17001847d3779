//! Threads in a process that belongs to someone else.

use std::ffi::{c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{from_ref, null_mut};
use std::thread::{Builder, JoinHandle};

use once_cell::sync::OnceCell;

/// Starts a thread that never takes a signal meant for the program.
pub fn spawn_without_signals(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    let (mut all, mut before) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: `all` is filled before it is read. The new thread inherits the mask.
    unsafe {
        libc::sigfillset(all.as_mut_ptr());
        libc::pthread_sigmask(libc::SIG_SETMASK, all.as_ptr(), before.as_mut_ptr());
    }
    let thread = Builder::new().name(name.into()).spawn(work);
    // SAFETY: `before` was filled above.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), null_mut()) };
    thread
}

/// Runs `work` with `pthread_cancel` held off, since that would unwind through Rust and abort the
/// process. `None` if it panicked.
pub fn shielded<T>(work: impl FnOnce() -> T) -> Option<T> {
    const CANCEL_DISABLE: c_int = 1;
    unsafe extern "C" {
        fn pthread_setcancelstate(state: c_int, before: *mut c_int) -> c_int;
    }
    let mut before = 0;
    // SAFETY: it only sets a flag of this thread, and stores the old value in a local.
    unsafe { pthread_setcancelstate(CANCEL_DISABLE, &raw mut before) };
    let result = catch_unwind(AssertUnwindSafe(work)).ok();
    // SAFETY: as above. A pending request takes effect at the program's next cancellation point.
    unsafe { pthread_setcancelstate(before, &raw mut before) };
    result
}

/// Runs a function when a thread ends, but not when the process exits. A Rust thread-local would be
/// dropped by `exit` ahead of the program's `atexit` handlers, which may yet commit.
pub struct ThreadExit {
    key: OnceCell<libc::pthread_key_t>,
    run: fn(),
}

impl ThreadExit {
    pub const fn new(run: fn()) -> Self {
        Self { key: OnceCell::new(), run }
    }

    /// Arranges the call for this thread.
    pub fn arm(&'static self) -> io::Result<()> {
        let create = || {
            let mut key = 0;
            // SAFETY: the destructor stays loaded, since the library is linked with `-z nodelete`.
            checked(unsafe { libc::pthread_key_create(&raw mut key, Some(Self::on_exit)) }).map(|()| key)
        };
        let key = super::without_forks(|| self.key.get_or_try_init(create))?;
        // SAFETY: the key is ours, and the value is what `on_exit` expects.
        checked(unsafe { libc::pthread_setspecific(*key, from_ref(self).cast()) })
    }

    /// Sits out the first round of destructors, in which the program's own may still make calls.
    unsafe extern "C" fn on_exit(value: *mut c_void) {
        const SECOND_ROUND: usize = 1;
        // SAFETY: `arm` stored a static `Self`, whose alignment leaves the lowest bit free.
        let this = unsafe { &*value.map_addr(|address| address & !SECOND_ROUND).cast::<Self>() };
        match this.key.get() {
            Some(key) if value.addr() & SECOND_ROUND == 0 => {
                // SAFETY: as in `arm`.
                unsafe { libc::pthread_setspecific(*key, value.map_addr(|address| address | SECOND_ROUND)) };
            }
            _ => _ = shielded(this.run),
        }
    }
}

fn checked(code: i32) -> io::Result<()> {
    if code == 0 { Ok(()) } else { Err(io::Error::from_raw_os_error(code)) }
}
