//! State that a forked child must not share with its parent.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::io;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd, RawFd};
use std::ptr::null_mut;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicPtr, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockWriteGuard};

type Descriptors = MutexGuard<'static, BTreeSet<RawFd>>;
type ForkLocks = (RwLockWriteGuard<'static, ()>, Descriptors);

/// How many forks lie between the first process and this one.
static GENERATION: AtomicU64 = AtomicU64::new(0);
static PRIVATE: Mutex<BTreeSet<RawFd>> = Mutex::new(BTreeSet::new());
/// Written by a forking thread, and read by those that it must wait for.
static FORKING: RwLock<()> = RwLock::new(());

thread_local! {
    static HELD_ACROSS_FORK: Cell<Option<ManuallyDrop<ForkLocks>>> = const { Cell::new(None) };
}

/// The loader runs this. Done at the first call, it could itself be cut in two by a fork.
#[used]
#[unsafe(link_section = ".init_array")]
static AT_LOAD: extern "C" fn() = watch_forks;

extern "C" fn watch_forks() {
    extern "C" fn before() {
        let forking = FORKING.write().unwrap_or_else(PoisonError::into_inner);
        HELD_ACROSS_FORK.set(Some(ManuallyDrop::new((forking, private()))));
    }
    extern "C" fn in_parent() {
        HELD_ACROSS_FORK.take().map(ManuallyDrop::into_inner);
    }
    extern "C" fn in_child() {
        GENERATION.fetch_add(1, Relaxed);
        if let Some((_forking, mut descriptors)) = HELD_ACROSS_FORK.take().map(ManuallyDrop::into_inner) {
            for descriptor in std::mem::take(&mut *descriptors) {
                // SAFETY: its owner sees the new generation, and neither uses nor closes it.
                unsafe { rustix::io::close(descriptor) };
            }
        }
    }
    // SAFETY: the handlers stay loaded, since the library is linked with `-z nodelete`.
    unsafe { libc::pthread_atfork(Some(before), Some(in_parent), Some(in_child)) };
}

/// For work under a process-wide lock, which a child forked meanwhile would find held for ever.
/// It must not be nested.
pub fn without_forks<T>(work: impl FnOnce() -> T) -> T {
    let _not_forking = FORKING.read().unwrap_or_else(PoisonError::into_inner);
    work()
}

fn private() -> Descriptors {
    PRIVATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A descriptor that is closed in forked children. A child that kept a lock or a socket open
/// would hide its parent's death.
pub struct PrivateFd {
    descriptor: Option<OwnedFd>,
    generation: u64,
}

impl PrivateFd {
    /// No thread can fork while `open` runs, so it should not block.
    pub fn open<E: Into<io::Error>>(open: impl FnOnce() -> Result<OwnedFd, E>) -> io::Result<Self> {
        let mut descriptors = private();
        let descriptor = super::above_stdio(open().map_err(Into::into)?)?;
        descriptors.insert(descriptor.as_raw_fd());
        Ok(Self { descriptor: Some(descriptor), generation: GENERATION.load(Relaxed) })
    }

    fn is_inherited(&self) -> bool {
        self.generation != GENERATION.load(Relaxed)
    }
}

impl AsFd for PrivateFd {
    fn as_fd(&self) -> BorrowedFd<'_> {
        let usable = self.descriptor.as_ref().filter(|_| !self.is_inherited());
        usable.expect("a forked child leaves its parent's connections alone").as_fd()
    }
}

impl Drop for PrivateFd {
    fn drop(&mut self) {
        match self.descriptor.take() {
            Some(descriptor) if !self.is_inherited() => {
                let mut descriptors = private();
                descriptors.remove(&descriptor.as_raw_fd());
                drop(descriptor);
            }
            closed => std::mem::forget(closed),
        }
    }
}

/// A static that starts afresh in a forked child. The parent's value is never touched there,
/// since its locks may be held by threads that the child does not have.
pub struct PerProcess<T> {
    current: AtomicPtr<(u64, T)>,
    shares: PhantomData<T>,
}

impl<T: Default + Send + Sync> PerProcess<T> {
    #[expect(clippy::new_without_default, reason = "it is made only in statics")]
    pub const fn new() -> Self {
        Self { current: AtomicPtr::new(null_mut()), shares: PhantomData }
    }

    pub fn get(&'static self) -> &'static T {
        loop {
            let current = self.current.load(Acquire);
            // SAFETY: it is null or comes from a box that is never freed.
            if let Some((generation, value)) = unsafe { current.as_ref() }
                && *generation == GENERATION.load(Relaxed)
            {
                return value;
            }
            let fresh = Box::into_raw(Box::new((GENERATION.load(Relaxed), T::default())));
            if self.current.compare_exchange(current, fresh, AcqRel, Acquire).is_err() {
                // SAFETY: another thread was first, so nobody else has seen this box.
                drop(unsafe { Box::from_raw(fresh) });
            }
        }
    }
}
