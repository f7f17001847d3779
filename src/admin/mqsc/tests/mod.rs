//! Scripts in, commands and transcripts out, with a list of objects for a queue manager.

mod completion;
mod display;
mod scripts;

use super::{LONGEST_COMMAND_BYTES, Transcript};
use crate::mqi::Name;
use crate::mqi::attributes::ObjectKind::{self, *};
use crate::mqi::attributes::{Attributes, Form, Value};
use crate::mqi::constants::*;
use crate::protocol::{Answer, Command, Reply, Request};

fn answer(objects: &[Attributes], request: &Request) -> Reply {
    let wanted = |object: &&Attributes| {
        matches!(request, Request::Command(Command::Display { kind, pattern })
            if object.kind() == *kind && pattern.matches(object.name().as_bytes()))
    };
    Ok(Answer::Objects(objects.iter().filter(wanted).cloned().collect()))
}

/// The commands that a script sends, and its transcript.
fn run_against(objects: &[Attributes], script: impl AsRef<[u8]>) -> (Vec<Command>, String) {
    let (mut commands, mut output) = (Vec::new(), Vec::new());
    let mut execute = |request| {
        if let Request::Command(command) = &request {
            commands.push(command.clone());
        }
        answer(objects, &request)
    };
    Transcript { output: &mut output, echo: false, execute: Some(&mut execute) }
        .run(script.as_ref())
        .unwrap();
    (commands, String::from_utf8(output).unwrap())
}

fn commands(script: impl AsRef<[u8]>) -> Vec<Command> {
    run_against(&[], script).0
}

/// The last line of the answer to a script that must send nothing.
fn complaint(script: impl AsRef<[u8]>) -> String {
    let (commands, output) = run_against(&[], script);
    assert_eq!(commands, [], "{output}");
    output.lines().last().unwrap().to_owned()
}

fn text(text: &str) -> Value {
    Value::Text(text.to_owned())
}

fn list(names: &[&str]) -> Value {
    Value::List(names.iter().map(|&name| name.to_owned()).collect())
}

fn object(kind: ObjectKind, name: &str, settings: &[(i32, Value)]) -> Attributes {
    let mut object = Attributes::new(kind);
    object.set(kind.name_selector(), text(name));
    settings.iter().for_each(|(selector, value)| object.set(*selector, value.clone()));
    object
}
