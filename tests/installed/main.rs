//! Tests of the installed tree, used as a user would: through its commands, headers and libraries.

mod banking_samples;
mod bench;
mod c_callers;
mod cics_switch;
mod cobol_callers;
mod commands;
mod conversion;
mod dead_letters;
mod distribution;
mod durability;
mod grouping;
mod install;
mod lifecycle;
mod monitor_habits;
mod mqsc;
mod mqsc_dump;
mod mqsc_objects;
mod mqsc_prompt;
mod mqsc_status;
mod programs;
mod queueing;
mod sample_monitor;
mod samples;
mod support;
mod trigger_monitor;
mod xa;
