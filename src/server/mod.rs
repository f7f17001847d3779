//! Hosts one engine and one store, in a process of its own or inside a program.
//!
//! All state is one [`Core`](core::Core) behind one lock, which is never held across I/O. Any
//! thread may take a step in it: a worker, a chore thread, or a program's own through [`Direct`].
#![forbid(unsafe_code)]

mod bodies;
mod core;
mod daemon;
mod direct;
mod lifecycle;
mod peers;
mod shared;
mod watch;
mod worker;
mod world;

pub use daemon::{daemon_main, spawn_daemon};
pub use direct::Direct;
pub use lifecycle::{Creation, LifecycleError, Server, Start, create, delete};
