//! Runs compilers and what they build.

use std::process::{Command, Output};

/// A tool that is missing or fails is a failed test.
#[track_caller]
pub fn run(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}\n{}", output.status, complaints(&output));
    output
}

/// Also fails on any output, such as a warning.
#[track_caller]
pub fn run_silently(command: &mut Command) {
    let complaints = complaints(&run(command));
    assert!(complaints.is_empty(), "{command:?}:\n{complaints}");
}

fn complaints(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}
