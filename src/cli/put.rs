//! `carteiro put`

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use clap::{Args, value_parser};

use super::fault::{Fault, Outcome};
use super::queue::{Queue, parse_id, parse_name};
use crate::mqi::constants::*;
use crate::mqi::structures::{Mqmd, Structure};
use crate::mqi::{Name, padded};
use crate::protocol::{Identifier, MAX_MESSAGE_BYTES};

/// Room for the longest message and a line ending. Input cut off here is too long, and so is refused.
const READ_LIMIT_BYTES: u64 = MAX_MESSAGE_BYTES as u64 + 2;

#[derive(Args)]
pub struct Put {
    #[command(flatten)]
    queue: Queue,
    /// Put the whole of this file as one message; - for standard input
    #[arg(short, long)]
    file: Option<PathBuf>,
    /// Put every line or none, in one unit of work
    #[arg(long)]
    atomic: bool,
    /// Whether the message survives a restart [default: the queue's DEFPSIST]
    #[arg(long, value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new())]
    #[arg(hide_possible_values = true)]
    persistent: Option<bool>,
    /// From 0 to 9 [default: the queue's DEFPRTY]
    #[arg(long, value_parser = value_parser!(i32).range(0..=9))]
    priority: Option<i32>,
    /// Discard the message if nobody gets it in this time
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(i32).range(1..=99_999_999))]
    expiry: Option<i32>,
    /// The CorrelId
    #[arg(long, value_name = "HEX", value_parser = parse_id)]
    correl_id: Option<Identifier>,
    /// Make the message a request, to be answered on this queue
    #[arg(long, value_name = "QUEUE", value_parser = parse_name)]
    reply_to: Option<Name>,
    /// The Format [default: MQSTR for lines, none for a file]
    #[arg(long, value_parser = parse_format)]
    format: Option<[u8; 8]>,
}

impl Put {
    pub fn run(self) -> Outcome {
        let (mut connection, queue) = self.queue.open(MQOO_OUTPUT)?;
        let syncpoint = if self.atomic { MQPMO_SYNCPOINT } else { MQPMO_NO_SYNCPOINT };
        let mut put = |body: &[u8]| {
            if body.len() > MAX_MESSAGE_BYTES {
                return Err(Fault::unexpected(format!("a message has at most {MAX_MESSAGE_BYTES} bytes")));
            }
            connection.put(queue, &mut self.descriptor(), syncpoint | MQPMO_FAIL_IF_QUIESCING, body)?;
            Ok(())
        };
        // On an early return, the dropped connection backs out what is not committed.
        match &self.file {
            Some(path) => put(&read_whole(path).map_err(|error| Fault::unreadable(path, &error))?)?,
            None => self.put_lines(put)?,
        }
        connection.commit()?;
        Ok(0)
    }

    fn put_lines(&self, mut put: impl FnMut(&[u8]) -> Result<(), Fault>) -> Result<(), Fault> {
        let mut line = Vec::new();
        for number in 1_u64.. {
            line.clear();
            if io::stdin().lock().take(READ_LIMIT_BYTES).read_until(b'\n', &mut line)? == 0 {
                break;
            }
            let body = line.strip_suffix(b"\r\n").or_else(|| line.strip_suffix(b"\n")).unwrap_or(&line);
            let earlier =
                if self.atomic || number == 1 { "nothing was put" } else { "earlier lines were put" };
            put(body).map_err(|fault| fault.and(format!("stopped at line {number}, and {earlier}")))?;
        }
        Ok(())
    }

    fn descriptor(&self) -> Mqmd {
        Mqmd {
            msg_type: if self.reply_to.is_some() { MQMT_REQUEST } else { MQMT_DATAGRAM },
            expiry: self.expiry.map_or(MQEI_UNLIMITED, |seconds| seconds * 10),
            format: self.format.unwrap_or(if self.file.is_some() { MQFMT_NONE } else { MQFMT_STRING }),
            priority: self.priority.unwrap_or(MQPRI_PRIORITY_AS_Q_DEF),
            persistence: match self.persistent {
                Some(true) => MQPER_PERSISTENT,
                Some(false) => MQPER_NOT_PERSISTENT,
                None => MQPER_PERSISTENCE_AS_Q_DEF,
            },
            correl_id: self.correl_id.unwrap_or(MQCI_NONE),
            reply_to_q: self.reply_to.unwrap_or(Name::BLANK).field(),
            ..Mqmd::DEFAULT
        }
    }
}

fn read_whole(path: &Path) -> io::Result<Vec<u8>> {
    let input: Box<dyn Read> = if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut body = Vec::new();
    input.take(READ_LIMIT_BYTES).read_to_end(&mut body)?;
    Ok(body)
}

fn parse_format(text: &str) -> Result<[u8; 8], &'static str> {
    (text.len() <= 8).then(|| padded(text.as_bytes())).ok_or("a format has at most 8 characters")
}
