//! Whether a queue manager runs, and how it last ended.
//!
//! Whoever runs it holds the lock on its `state` file, and notes its phase there. The note is
//! overwritten in place, so a full disk cannot prevent it.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::Duration;

use super::Home;
use crate::sys::{self, PrivateFd};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    New,
    Starting { pid: u32 },
    Running { pid: u32 },
    Quiescing { pid: u32 },
    EndedNormally,
    EndedImmediately,
    EndedUnexpectedly,
}

impl State {
    pub fn pid(self) -> Option<u32> {
        match self {
            Self::Starting { pid } | Self::Running { pid } | Self::Quiescing { pid } => Some(pid),
            _ => None,
        }
    }

    /// Ended on purpose, so that only `strmqm` starts it.
    pub fn is_kept_stopped(self) -> bool {
        matches!(self, Self::EndedNormally | Self::EndedImmediately)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    New,
    Starting,
    Running,
    Quiescing,
    EndedNormally,
    EndedImmediately,
}

impl Phase {
    const WORDS: [(Self, &str); 6] = [
        (Self::New, "new"),
        (Self::Starting, "starting"),
        (Self::Running, "running"),
        (Self::Quiescing, "quiescing"),
        (Self::EndedNormally, "ended-normally"),
        (Self::EndedImmediately, "ended-immediately"),
    ];

    fn note(self) -> String {
        format!("{:<20} {:<10}\n", Self::WORDS[self as usize].1, std::process::id())
    }
}

/// The sole right to a queue manager's files, until it is dropped or the process dies.
pub struct Tenure {
    file: PrivateFd,
    /// The state in which the last holder left it.
    pub inherited: State,
}

impl Tenure {
    pub fn note(&self, phase: Phase) -> io::Result<()> {
        rustix::io::pwrite(&self.file, phase.note().as_bytes(), 0)?;
        Ok(rustix::fs::fdatasync(&self.file)?)
    }
}

impl Home {
    pub fn state(&self) -> io::Result<State> {
        let file = File::open(self.state_file())?;
        read_state(&file, sys::is_locked(&file)?)
    }

    /// `None` if another process has it.
    pub fn take_tenure(&self) -> io::Result<Option<Tenure>> {
        let file = PrivateFd::open(|| File::options().write(true).open(self.state_file()).map(Into::into))?;
        if !sys::try_lock(&file)? {
            return Ok(None);
        }
        Ok(Some(Tenure { file, inherited: read_state(&File::open(self.state_file())?, false)? }))
    }

    pub fn wait_until_ended(&self) -> io::Result<()> {
        while self.state()?.pid().is_some() {
            std::thread::sleep(Duration::from_millis(2));
        }
        Ok(())
    }

    /// Keeps connections from starting a queue manager that is new or has crashed.
    pub fn keep_stopped(&self) -> io::Result<()> {
        match self.take_tenure()? {
            Some(tenure) if tenure.inherited.is_kept_stopped() => Ok(()),
            Some(tenure) => tenure.note(Phase::EndedImmediately),
            None => Err(io::Error::new(io::ErrorKind::ResourceBusy, "it has just started; end it again")),
        }
    }

    pub(super) fn write_first_state(&self) -> io::Result<()> {
        super::write_durably(&self.state_file(), &Phase::New.note())
    }

    fn state_file(&self) -> PathBuf {
        self.path.join("state")
    }
}

fn read_state(file: &File, locked: bool) -> io::Result<State> {
    let mut note = Vec::new();
    file.take(64).read_to_end(&mut note)?;
    let note = String::from_utf8_lossy(&note);
    let (word, pid) = note.split_once(' ').unwrap_or_default();
    let phase = Phase::WORDS.iter().find(|known| known.1 == word).map(|known| known.0);
    let pid = pid.trim().parse().unwrap_or(0);
    Ok(match (locked, phase) {
        (true, Some(Phase::Running)) => State::Running { pid },
        (true, Some(Phase::Quiescing | Phase::EndedNormally | Phase::EndedImmediately)) => {
            State::Quiescing { pid }
        }
        (true, _) => State::Starting { pid },
        (false, Some(Phase::New)) => State::New,
        (false, Some(Phase::EndedNormally)) => State::EndedNormally,
        // Killed while it was ending: the operator still wanted it stopped.
        (false, Some(Phase::Quiescing | Phase::EndedImmediately)) => State::EndedImmediately,
        (false, _) => State::EndedUnexpectedly,
    })
}
