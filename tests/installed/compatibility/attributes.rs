//! Each row of the attribute table. An attribute works if the engine's source names its selector.

use std::collections::BTreeSet;

use carteiro::mqi::attributes::{Attribute, ObjectKind, Value};
use carteiro::mqi::names::SELECTORS;

use super::{Status, rows};
use crate::support::{CHECKOUT, Sandbox};

const OBJECTS: [(&str, &[ObjectKind]); 4] = [
    ("Queue manager", &[ObjectKind::QueueManager]),
    ("Queues", &ObjectKind::QUEUES),
    ("Process", &[ObjectKind::Process]),
    ("Namelist", &[ObjectKind::Namelist]),
];

pub fn table() -> String {
    let used = selectors_in_engine();
    let mut table = String::from("| Object | Status | Attributes |\n|---|---|---|\n");
    for (object, kinds) in OBJECTS {
        let mut attributes: Vec<_> = kinds.iter().flat_map(|kind| kind.attributes()).collect();
        attributes.sort_by_key(|attribute| attribute.keyword);
        let statuses = attributes.iter().map(|it| (status(it, &used), it.keyword.to_owned()));
        table += &rows(object, statuses);
    }
    table
}

fn selectors_in_engine() -> BTreeSet<i32> {
    let search =
        format!(r"grep -rhoE --exclude='tests*' --exclude-dir=tests 'MQ[IC]A_\w+' '{CHECKOUT}/src/engine'");
    let found = Sandbox::new().run(&search).succeeds();
    SELECTORS
        .iter()
        .filter(|(name, _)| found.lines().any(|it| it == *name))
        .map(|(_, value)| *value)
        .collect()
}

fn status(attribute: &Attribute, used: &BTreeSet<i32>) -> Status {
    // No attribute has this default, so one that allows only its default says so.
    let refusal = attribute.check(&Value::Integer(i32::MIN)).unwrap_err();
    if attribute.is_read_only() {
        Status::Reported
    } else if refusal.cause.contains("does not support") {
        Status::Refused(refusal.reason)
    } else if used.contains(&attribute.selector) {
        Status::Works
    } else {
        Status::Inert("Stored only")
    }
}
