//! `errors/AMQERR01.LOG`: what happened to the queue manager, for its operator.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use super::Home;

const MAX_FILE_BYTES: u64 = 2 << 20;

impl Home {
    /// Adds a line. If even that fails there is nobody left to tell.
    pub fn log(&self, event: &str) {
        log::info!("{}: {event}", self.name);
        _ = self.append(event);
    }

    pub(super) fn errors_folder(&self) -> PathBuf {
        self.path.join("errors")
    }

    fn append(&self, event: &str) -> io::Result<()> {
        let path = |number: u8| self.errors_folder().join(format!("AMQERR0{number}.LOG"));
        let event = event.replace(char::is_control, "\u{fffd}");
        let line = format!("{:.3} pid {} {event}\n", jiff::Timestamp::now(), std::process::id());
        let mut file = File::options().append(true).create(true).open(path(1))?;
        file.write_all(line.as_bytes())?;
        if file.metadata()?.len() > MAX_FILE_BYTES {
            super::unless_missing(fs::rename(path(2), path(3)))?;
            fs::rename(path(1), path(2))?;
        }
        Ok(())
    }
}
