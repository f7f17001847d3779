//! Writes a configuration as the script that rebuilds it.
//!
//! The script holds nothing of the moment, such as dates or depths, so equal configurations give equal
//! scripts.

use std::io::{self, Write};

use super::vocabulary::object_type;
use crate::mqi::attributes::{Attribute, Attributes, Form, ObjectKind, Value};
use crate::mqi::constants::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// An attribute to a line.
    Continued,
    OneLine,
    /// One line, and then a comment with what no command can set.
    TwoLines,
}

pub struct Dump<'a> {
    /// Everything that the queue manager has, in the order to write it.
    pub objects: &'a [Attributes],
    /// Everything that a new queue manager has.
    pub initial: &'a [Attributes],
    pub wanted: &'a dyn Fn(&Attributes) -> bool,
    pub all_attributes: bool,
    pub style: Style,
}

/// Their defaults differ from IBM's, or follow from another attribute.
const ALWAYS_NAMED: [i32; 3] = [MQIA_DEF_PERSISTENCE, MQIA_DEFINITION_TYPE, MQCA_DEAD_LETTER_Q_NAME];

/// Read-only attributes that a rebuilt object would not share with its original.
const OF_THE_MOMENT: [i32; 9] = [
    MQCA_ALTERATION_DATE,
    MQCA_ALTERATION_TIME,
    MQCA_CREATION_DATE,
    MQCA_CREATION_TIME,
    MQCA_Q_MGR_IDENTIFIER,
    MQIA_CURRENT_Q_DEPTH,
    MQIA_DEFINITION_TYPE,
    MQIA_OPEN_INPUT_COUNT,
    MQIA_OPEN_OUTPUT_COUNT,
];

impl Dump<'_> {
    /// Returns a warning for each thing that the script cannot rebuild exactly.
    pub fn write(&self, output: &mut dyn Write) -> io::Result<Vec<String>> {
        // First, because a queue of another type may have taken the name.
        for gone in self.initial.iter().filter(|object| (self.wanted)(object) && !self.still_has(object)) {
            writeln!(output, "DELETE {} IGNSTATE(YES)", target(gone))?;
        }
        let mut warnings = Vec::new();
        for kind in ObjectKind::ALL {
            let baselines = self.baselines(kind);
            let objects = self.objects.iter().filter(|object| object.kind() == kind && (self.wanted)(object));
            for object in objects.filter(|object| !is_dynamic(object, MQQDT_TEMPORARY_DYNAMIC)) {
                self.write_object(object, &baselines, output)?;
                warnings.extend(shortfalls(object));
            }
        }
        Ok(warnings)
    }

    fn still_has(&self, initial: &Attributes) -> bool {
        self.objects.iter().any(|object| object.kind() == initial.kind() && object.name() == initial.name())
    }

    /// Whatever DEFINE might copy from, before the script has set the kind's default object or after.
    /// Naming each attribute that differs from any of them makes every command right on its own.
    fn baselines(&self, kind: ObjectKind) -> Vec<Attributes> {
        let is_default =
            |object: &&Attributes| object.kind() == kind && Some(object.name()) == kind.default_object();
        let defaults = self.initial.iter().chain(self.objects).filter(is_default).cloned();
        defaults.chain([Attributes::new(kind)]).collect()
    }

    fn write_object(
        &self,
        object: &Attributes,
        baselines: &[Attributes],
        output: &mut dyn Write,
    ) -> io::Result<()> {
        let (verb, ending) = match object.kind() {
            ObjectKind::QueueManager => ("ALTER", "FORCE"),
            _ => ("DEFINE", "REPLACE"),
        };
        let (gap, comma) = match self.style {
            Style::Continued => (" +\n   ", " +\n        ,"),
            Style::OneLine | Style::TwoLines => (" ", ","),
        };
        let values =
            || object.kind().attributes().iter().filter_map(|row| Some((row, object.get(row.selector)?)));

        write!(output, "{verb} {}", target(object))?;
        for (row, value) in values().filter(|(row, _)| !row.is_read_only()) {
            let differs = |baseline: &Attributes| baseline.get(row.selector).as_ref() != Some(&value);
            if self.all_attributes || ALWAYS_NAMED.contains(&row.selector) || baselines.iter().any(differs) {
                write!(output, "{gap}{}", parameter(row, &value, comma))?;
            }
        }
        writeln!(output, "{gap}{ending}")?;
        if self.style == Style::TwoLines {
            let fixed =
                values().filter(|(row, _)| row.is_read_only() && !OF_THE_MOMENT.contains(&row.selector));
            let fixed: Vec<_> = fixed.map(|(row, value)| parameter(row, &value, comma)).collect();
            writeln!(output, "* {}", fixed.join(" "))?;
        }
        Ok(())
    }
}

fn target(object: &Attributes) -> String {
    match object.kind() {
        ObjectKind::QueueManager => "QMGR".to_owned(),
        kind => format!("{}({})", object_type(kind), quoted(object.name())),
    }
}

fn parameter(Attribute { keyword, form, .. }: &Attribute, value: &Value, comma: &str) -> String {
    match value {
        Value::Integer(_) if matches!(form, Form::Flag(_)) => form.spell(value),
        Value::Integer(_) => format!("{keyword}({})", form.spell(value)),
        Value::Text(text) => format!("{keyword}({})", quoted(text)),
        Value::List(names) if names.is_empty() => format!("{keyword}(' ')"),
        Value::List(names) => {
            format!("{keyword}({})", names.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(comma))
        }
    }
}

/// MQSET can store these, but MQSC has no way to write them.
const LINE_BREAKS: [char; 2] = ['\n', '\r'];

fn quoted(text: &str) -> String {
    match text.replace(LINE_BREAKS, " ").trim_end_matches(' ') {
        "" => "' '".to_owned(),
        text => format!("'{}'", text.replace('\'', "''")),
    }
}

fn is_dynamic(object: &Attributes, definition_type: i32) -> bool {
    object.kind() == ObjectKind::LocalQueue && object.integer(MQIA_DEFINITION_TYPE) == definition_type
}

fn shortfalls(object: &Attributes) -> impl Iterator<Item = String> {
    let name = object.name();
    let dynamic = is_dynamic(object, MQQDT_PERMANENT_DYNAMIC)
        .then(|| format!("{name} is a permanent dynamic queue, which the script defines as an ordinary one"));
    let broken =
        object.kind().attributes().iter().filter(|row| object.text(row.selector).contains(LINE_BREAKS));
    let broken =
        broken.map(move |row| format!("{} of {name} has a line break, written as a blank", row.keyword));
    dynamic.into_iter().chain(broken)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_break_in_a_value_cannot_start_another_command() {
        let mut queue = Attributes::new(ObjectKind::LocalQueue);
        queue.set(MQCA_Q_NAME, Value::Text("A".into()));
        queue.set(MQCA_TRIGGER_DATA, Value::Text("x'\nCLEAR QL(A)\r".into()));
        let dump = Dump {
            objects: &[queue],
            initial: &[],
            wanted: &|_| true,
            all_attributes: false,
            style: Style::OneLine,
        };
        let mut script = Vec::new();
        assert_eq!(dump.write(&mut script).unwrap(), ["TRIGDATA of A has a line break, written as a blank"]);
        assert_eq!(script, b"DEFINE QLOCAL('A') DEFPSIST(YES) TRIGDATA('x'' CLEAR QL(A)') REPLACE\n");
    }
}
