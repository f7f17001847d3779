//! Builds `docs/compatibility.md` from what the code does, and from `by-hand.md`.

mod attributes;
mod options;
mod verbs;

use std::collections::BTreeMap;
use std::{env, fs};

use crate::support::CHECKOUT;

#[test]
fn the_committed_page_is_current() {
    let page = include_str!("by-hand.md")
        .replace("{verbs}\n", &verbs::table())
        .replace("{options}\n", &options::table())
        .replace("{attributes}\n", &attributes::table());
    let path = format!("{CHECKOUT}/docs/compatibility.md");
    if env::var_os("CARTEIRO_REFRESH_DOCS").is_some_and(|value| value == "1") {
        fs::write(&path, &page).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap();
    assert!(
        committed == page,
        "docs/compatibility.md is stale, first at {:?}\n\
         Refresh it with: CARTEIRO_REFRESH_DOCS=1 cargo test --test installed compatibility",
        page.lines().zip(committed.lines()).find(|(wanted, found)| wanted != found),
    );
}

/// The variants are in the order that the page shows them.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Works,
    Reported,
    Inert(&'static str),
    Warns(i32),
    Refused(i32),
}

impl Status {
    fn label(&self) -> String {
        match self {
            Self::Works => "Works".into(),
            Self::Reported => "Read-only".into(),
            Self::Inert(how) => (*how).into(),
            Self::Warns(reason) => format!("Warning {reason}"),
            Self::Refused(reason) => format!("Refused, {reason}"),
        }
    }
}

/// The names that have each status, in the order given.
fn grouped<S: Ord>(names: impl Iterator<Item = (S, String)>) -> impl Iterator<Item = (S, String)> {
    let mut groups = BTreeMap::<S, Vec<String>>::new();
    for (status, name) in names {
        let group = groups.entry(status).or_default();
        if !group.contains(&name) {
            group.push(name);
        }
    }
    groups.into_iter().map(|(status, names)| (status, names.join(", ")))
}

/// A row for each status, with `subject` on the first.
fn rows(subject: &str, names: impl Iterator<Item = (Status, String)>) -> String {
    let subjects = std::iter::once(subject).chain(std::iter::repeat(""));
    (grouped(names).zip(subjects))
        .map(|((status, names), subject)| format!("| {subject} | {} | {names} |\n", status.label()))
        .collect()
}
