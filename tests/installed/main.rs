//! Tests of the installed tree, used as a user would: through its commands, headers and libraries.

mod bench;
mod install;
mod samples;
mod support;
