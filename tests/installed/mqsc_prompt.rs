//! `runmqsc` at a terminal.

use std::fs::{self, File};
use std::io::{Read, Write};

use rustix::fs::{OFlags, fcntl_setfl};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::mqsc::{answers, assert_shows};
use crate::support::{Job, Sandbox, wait_until};

const UP: &str = "\x1b[A";
const CONTROL_C: &str = "\x03";
const CONTROL_D: &str = "\x04";

struct Terminal {
    keyboard_and_screen: File,
    unread: String,
    job: Job,
}

impl Terminal {
    /// Returns at the first prompt.
    fn start(sandbox: &Sandbox) -> Self {
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        fcntl_setfl(&master, OFlags::NONBLOCK).unwrap();
        let device = ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
        let job = sandbox.spawn(&format!("TERM=xterm runmqsc <{device} >{device}"));
        let mut terminal = Self { keyboard_and_screen: master.into(), unread: String::new(), job };
        terminal.press("", &["QM1> "]);
        terminal
    }

    /// Types `keys`, and waits for each of `expected` in turn.
    #[track_caller]
    fn press(&mut self, keys: &str, expected: &[&str]) {
        self.keyboard_and_screen.write_all(keys.as_bytes()).unwrap();
        for text in expected {
            wait_until(&format!("{keys:?} brings {text:?}"), || {
                let mut bytes = Vec::new();
                // It ends in an error when there is no more for now.
                _ = self.keyboard_and_screen.read_to_end(&mut bytes);
                self.unread += &String::from_utf8_lossy(&bytes);
                self.unread.find(text).map(|start| self.unread.drain(..start + text.len())).is_some()
            });
        }
    }
}

#[test]
fn tab_completes_verbs_keywords_values_and_names() {
    let sandbox = Sandbox::with_queue_manager("DEFINE QLOCAL('Payments.In')");
    let mut terminal = Terminal::start(&sandbox);
    terminal.press("al\tqlo\tpay\t maxd\t7) +\r", &["  +> "]);
    terminal.press("msgd\tf\t\r", &["AMQ8008I", "QM1> "]);
    terminal.press("end\r", &["One MQSC command read."]);
    terminal.job.wait().succeeds();
    assert_shows(&answers(&sandbox, "DISPLAY QLOCAL('Payments.In')", 0), &["MAXDEPTH(7)", "MSGDLVSQ(FIFO)"]);
}

#[test]
fn history_outlasts_the_program_and_keeps_no_password() {
    let sandbox = Sandbox::with_queue_manager("");
    let mut first = Terminal::start(&sandbox);
    first.press("ping qmgr\r", &["AMQ8415I", "QM1> "]);
    first.press("alter qmgr keyrpwd('secret')\r", &["AMQ8425E", "QM1> "]);
    first.press(CONTROL_D, &["2 MQSC commands read."]);
    first.job.wait().exits_with(10);
    assert!(!fs::read_to_string(sandbox.path(".mqsc_history")).unwrap().contains("secret"));

    Terminal::start(&sandbox).press(&format!("{UP}\r"), &["AMQ8415I"]);
}

#[test]
fn control_c_drops_the_command_that_is_being_typed() {
    let sandbox = Sandbox::with_queue_manager("DEFINE QLOCAL(A)");
    let mut terminal = Terminal::start(&sandbox);
    terminal.press("delete qlocal(a) +\r", &["  +> "]);
    terminal.press(CONTROL_C, &["QM1> "]);
    terminal.press("purge\r", &["Line 1, column 1: PURGE needs an object type", "QM1> "]);
    answers(&sandbox, "DISPLAY QLOCAL(A)", 0);
}

#[test]
fn a_connection_is_completed_too_and_cannot_stop_itself() {
    let sandbox = Sandbox::with_queue_manager("");
    let mut terminal = Terminal::start(&sandbox);
    terminal.press("stop conn(\t\r", &["AMQ8458E", "QM1> "]);
    terminal.press("ping qmgr\r", &["AMQ8415I"]);
}
