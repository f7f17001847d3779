//! `qm.ini`: what is read when the queue manager starts.

use std::io;
use std::ops::RangeInclusive;

use super::{Home, stanzas};

const STANZA: &str = "TuningParameters";

pub struct Settings {
    pub cache_mib: usize,
    pub max_connections: usize,
    pub branch_timeout_seconds: usize,
}

struct Row {
    key: &'static str,
    meaning: &'static str,
    default: usize,
    range: RangeInclusive<usize>,
}

const CACHE: Row = Row {
    key: "MessageCacheMiB",
    meaning: "Memory for the bodies of recent messages. The others are read from disk.",
    default: 64,
    range: 1..=1 << 20,
};
const CONNECTIONS: Row = Row {
    key: "MaxConnections",
    meaning: "Further connections are refused with reason 2025.",
    default: 10_000,
    range: 1..=1_000_000,
};
const BRANCH_TIMEOUT: Row = Row {
    key: "XABranchTimeoutSeconds",
    meaning: "An unprepared XA branch that no program is working in is then rolled back. 0 is never.",
    default: 600,
    range: 0..=999_999_999,
};
const ROWS: [Row; 3] = [CACHE, CONNECTIONS, BRANCH_TIMEOUT];

impl Home {
    /// Notes in the error log each key that means nothing here, as most from IBM MQ's files do.
    pub fn settings(&self) -> io::Result<Settings> {
        let entries = stanzas::read(&self.path.join("qm.ini"))?;
        for entry in entries.iter().filter(|entry| !ROWS.iter().any(|row| entry.is(STANZA, row.key))) {
            self.log(&format!("qm.ini: {} in stanza {} has no effect.", entry.key, entry.stanza));
        }
        let value = |row: Row| {
            let Some(entry) = entries.iter().rfind(|entry| entry.is(STANZA, row.key)) else {
                return Ok(row.default);
            };
            let rule = format!("give a number from {} to {}", row.range.start(), row.range.end());
            entry
                .value
                .parse()
                .ok()
                .filter(|value| row.range.contains(value))
                .ok_or_else(|| entry.invalid(&rule))
        };
        Ok(Settings {
            cache_mib: value(CACHE)?,
            max_connections: value(CONNECTIONS)?,
            branch_timeout_seconds: value(BRANCH_TIMEOUT)?,
        })
    }

    pub(super) fn write_first_settings(&self) -> io::Result<()> {
        let rows = ROWS.map(|row| format!("   # {}\n   {}={}\n", row.meaning, row.key, row.default)).concat();
        let text = format!("# Read when the queue manager starts.\n{STANZA}:\n{rows}");
        super::write_durably(&self.path.join("qm.ini"), &text)
    }
}
