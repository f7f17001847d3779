//! Tests of the installed tree, used as a user would: through its commands, headers and libraries.

mod bench;
mod commands;
mod install;
mod mqsc;
mod samples;
mod support;
