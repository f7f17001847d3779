//! The C and COBOL exports. They translate, and decide nothing.
//!
//! The process belongs to the caller: no panic escapes, nothing is printed unless asked for, and
//! no signal handler is installed.

mod argument;
mod call;
mod characters;
mod connecting;
mod exports;
mod handles;
mod libcob;
mod lists;
mod messages;
mod objects;
mod structure;
mod trace;
mod xa;
