//! Questions for a queue manager, however it is reached.

use crate::mqi::attributes::{Attributes, ObjectKind};
use crate::mqi::constants::*;
use crate::mqi::{Failure, refuse};
use crate::protocol::{Answer, Command, ConnectionStatus, Pattern, QueueStatus, Reply, Request};

/// The way to a queue manager.
pub type Execute<'a> = &'a mut dyn FnMut(Request) -> Reply;

/// The objects of these kinds that match, in name order. There may be none.
pub fn objects(execute: Execute, kinds: &[ObjectKind], pattern: Pattern) -> Result<Vec<Attributes>, Failure> {
    let mut found = Vec::new();
    for &kind in kinds {
        match execute(Request::Command(Command::Display { kind, pattern })) {
            Ok(Answer::Objects(objects)) => found.extend(objects),
            Ok(_) => return misunderstood(),
            Err(failure) if is_absence(&failure) => {}
            Err(failure) => return Err(failure),
        }
    }
    found.sort_by(|left, right| left.name().cmp(right.name()));
    Ok(found)
}

pub fn queues(execute: Execute, pattern: Pattern) -> Result<Vec<QueueStatus>, Failure> {
    if let Answer::Queues(queues) = execute(Request::Queues(pattern))? { Ok(queues) } else { misunderstood() }
}

pub fn connections(execute: Execute) -> Result<Vec<ConnectionStatus>, Failure> {
    if let Answer::Connections(all) = execute(Request::Connections)? { Ok(all) } else { misunderstood() }
}

/// Whether it says only that there is no object of that name and kind.
pub fn is_absence(failure: &Failure) -> bool {
    matches!(failure.reason, MQRC_UNKNOWN_OBJECT_NAME | MQRCCF_OBJECT_WRONG_TYPE)
}

fn misunderstood<T>() -> Result<T, Failure> {
    refuse!(MQRC_UNEXPECTED_ERROR, "the queue manager answered another question")
}
