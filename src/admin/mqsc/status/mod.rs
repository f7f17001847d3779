//! The commands about what is happening, as opposed to what is defined.

mod columns;
pub mod connections;
pub mod queues;
