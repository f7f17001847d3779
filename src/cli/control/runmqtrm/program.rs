//! From a trigger message to a running program.
//!
//! Whoever can put to the initiation queue can write any MQTM. So the message only names a process:
//! the command comes from that definition, and nothing in the message is ever shell text.

use std::ffi::OsStr;
use std::fmt;
use std::os::unix::ffi::OsStrExt;
use std::process::{self, Child, Stdio};

use zerocopy::{FromBytes, IntoBytes};

use crate::cli::fault;
use crate::client::Connection;
use crate::mqi::attributes::{Attributes, ObjectKind};
use crate::mqi::constants::*;
use crate::mqi::structures::{Mqtm, Mqtmc2, Structure};
use crate::mqi::{Failure, Name, padded, refuse, unpadded};
use crate::protocol::{Command, Pattern};

/// The shell's statuses for a command that is not executable, or not found.
const UNSTARTABLE: [i32; 2] = [126, 127];

/// Its failures carry the feedback code for the dead letter.
pub struct Program {
    process: Attributes,
    argument: Mqtmc2,
}

impl Program {
    pub fn called_for(message: &[u8], connection: &mut Connection) -> Result<Self, Failure> {
        let is_sound = |it: &Mqtm| (it.struc_id, it.version) == (MQTM_STRUC_ID, MQTM_VERSION_1);
        let Some(trigger) = Mqtm::read_from_bytes(message).ok().filter(is_sound) else {
            refuse!(MQFB_TM_ERROR, "a message of {} bytes is not an MQTM", message.len());
        };
        let name = Name::from_field(&trigger.process_name);
        if trigger.appl_type != MQAT_UNIX {
            refuse!(
                MQFB_APPL_TYPE_ERROR,
                "process '{name}' is not APPLTYPE(UNIX), and needs another monitor"
            );
        }
        let display = Command::Display { kind: ObjectKind::Process, pattern: Pattern::Exact(name) };
        let found =
            connection.command(display).map_err(|it| Failure::new(MQFB_APPL_CANNOT_BE_STARTED, it.cause))?;
        let is_runnable = |it: &Attributes| {
            it.integer(MQIA_APPL_TYPE) == MQAT_UNIX && !it.text(MQCA_APPL_ID).trim().is_empty()
        };
        let Some(process) = found.into_iter().find(is_runnable) else {
            refuse!(MQFB_APPL_CANNOT_BE_STARTED, "process '{name}' needs an APPLICID and APPLTYPE(UNIX)");
        };
        // Blanks fill every field, since a NUL would end the argument.
        let argument = Mqtmc2 {
            q_name: Name::from_field(&trigger.q_name).field(),
            process_name: name.field(),
            trigger_data: padded(unpadded(&trigger.trigger_data)),
            appl_type: padded(b""),
            appl_id: padded(unpadded(process.text(MQCA_APPL_ID).as_bytes())),
            env_data: padded(unpadded(process.text(MQCA_ENV_DATA).as_bytes())),
            user_data: padded(unpadded(process.text(MQCA_USER_DATA).as_bytes())),
            q_mgr_name: connection.welcome().queue_manager.field(),
            ..Mqtmc2::DEFAULT
        };
        Ok(Self { process, argument })
    }

    pub fn runs_in_background(&self) -> bool {
        self.before_ampersand().is_some()
    }

    pub fn start(&self) -> Result<Child, Failure> {
        let application = self.process.text(MQCA_APPL_ID);
        // What the shell would do for `&`, except that the program stays our child, to be reaped
        // and to tell us if it could not start.
        let (prologue, rest, input) = match self.before_ampersand() {
            Some(rest) => ("trap '' INT QUIT; ", rest, Stdio::null()),
            None => ("", self.process.text(MQCA_ENV_DATA), Stdio::inherit()),
        };
        process::Command::new("/bin/sh")
            .args(["-c", &format!("{prologue}{application} \"$1\" {rest}"), "sh"])
            .arg(OsStr::from_bytes(self.argument.as_bytes()))
            .stdin(input)
            .spawn()
            .map_err(|error| self.unstartable(error))
    }

    pub fn wait_for(&self, mut child: Child) -> Result<(), Failure> {
        match child.wait() {
            Ok(status) if status.code().is_some_and(|code| UNSTARTABLE.contains(&code)) => {
                return Err(self.unstartable(status));
            }
            Ok(status) if !status.success() => fault::complain(&format!("{self} ended with {status}.")),
            // Waiting fails only if SIGCHLD was inherited as ignored, and then the program has ended.
            _ => fault::inform("End of application trigger."),
        }
        Ok(())
    }

    fn before_ampersand(&self) -> Option<&str> {
        let rest = self.process.text(MQCA_ENV_DATA).trim_end().strip_suffix('&')?;
        (!rest.ends_with(['\\', '&'])).then_some(rest)
    }

    fn unstartable(&self, cause: impl fmt::Display) -> Failure {
        Failure::new(MQFB_APPL_CANNOT_BE_STARTED, format!("cannot start {self}: {cause}"))
    }
}

impl fmt::Display for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let queue = Name::from_field(&self.argument.q_name);
        write!(formatter, "{} for queue {queue}", self.process.text(MQCA_APPL_ID))
    }
}
