//! `carteiro get` and `carteiro browse`

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::os::fd::AsFd;

use clap::{Args, value_parser};

use super::fault::{Fault, Outcome};
use super::queue::{Queue, parse_id};
use crate::admin::Printable;
use crate::client::Connection;
use crate::mqi::constants::*;
use crate::mqi::structures::Mqmd;
use crate::mqi::unpadded;
use crate::protocol::{GetOptions, Hobj, Identifier};

const TOO_FEW_MESSAGES: u8 = 3;

#[derive(Args)]
pub struct Get {
    #[command(flatten)]
    reading: Reading,
    /// How many messages to get; finding fewer gives exit status 3
    #[arg(short = 'n', long, default_value_t = 1)]
    count: u64,
    /// Get messages until none is left
    #[arg(short, long, conflicts_with = "count")]
    all: bool,
}

#[derive(Args)]
pub struct Browse {
    #[command(flatten)]
    reading: Reading,
    /// Stop after this many messages
    #[arg(short = 'n', long)]
    count: Option<u64>,
}

#[derive(Args)]
struct Reading {
    #[command(flatten)]
    queue: Queue,
    /// How long to wait for each message
    #[arg(short, long, value_name = "SECONDS", default_value_t = 0)]
    #[arg(value_parser = value_parser!(i32).range(0..=i64::from(i32::MAX / 1000)))]
    wait: i32,
    /// Only messages with this MsgId
    #[arg(long, value_name = "HEX", value_parser = parse_id)]
    msg_id: Option<Identifier>,
    /// Only messages with this CorrelId
    #[arg(long, value_name = "HEX", value_parser = parse_id)]
    correl_id: Option<Identifier>,
    /// Print the descriptor on a line before each body
    #[arg(short, long)]
    descriptor: bool,
    /// Add no newline after a body
    #[arg(long)]
    raw: bool,
}

impl Get {
    pub fn run(self) -> Outcome {
        let (mut connection, queue) = self.reading.queue.open(MQOO_INPUT_AS_Q_DEF)?;
        let mut output = Output::new()?;
        for got in 0..if self.all { u64::MAX } else { self.count } {
            // On an error the dropped connection backs out, so the message stays on the queue.
            if !self.reading.print_next(&mut connection, queue, MQGMO_SYNCPOINT, &mut output)? {
                let after = if got == 0 { String::new() } else { format!(" after {got} of {}", self.count) };
                let shortfall = format!("no message is available{after} (2033 MQRC_NO_MSG_AVAILABLE)");
                return if self.all { Ok(0) } else { Err(Fault::new(TOO_FEW_MESSAGES, shortfall)) };
            }
            output.make_durable()?;
            connection.commit()?;
        }
        Ok(0)
    }
}

impl Browse {
    pub fn run(self) -> Outcome {
        let (mut connection, queue) = self.reading.queue.open(MQOO_BROWSE)?;
        let mut output = Output::new()?;
        for _ in 0..self.count.unwrap_or(u64::MAX) {
            if !self.reading.print_next(&mut connection, queue, MQGMO_BROWSE_NEXT, &mut output)? {
                break;
            }
        }
        Ok(0)
    }
}

impl Reading {
    /// Returns whether there was a message.
    fn print_next(
        &self,
        connection: &mut Connection,
        queue: Hobj,
        options: i32,
        output: &mut Output,
    ) -> Result<bool, Fault> {
        let options = GetOptions {
            options: options | MQGMO_WAIT | MQGMO_FAIL_IF_QUIESCING,
            wait_ms: self.wait * 1000,
            msg_id: self.msg_id.unwrap_or(MQMI_NONE),
            correl_id: self.correl_id.unwrap_or(MQCI_NONE),
            ..GetOptions::default()
        };
        let delivery = match connection.get(queue, &options) {
            Err(failure) if failure.reason == MQRC_NO_MSG_AVAILABLE => return Ok(false),
            outcome => outcome?,
        };
        if let Some(warning) = delivery.warning {
            return Err(warning.into());
        }
        if self.descriptor {
            writeln!(output.writer, "{}", describe(&delivery.descriptor, delivery.data.len()))?;
        }
        output.write_body(delivery.data)?;
        if !self.raw {
            writeln!(output.writer)?;
        }
        output.writer.flush()?;
        Ok(true)
    }
}

/// Standard output, without the line buffering that would scan every body.
struct Output {
    writer: BufWriter<File>,
    is_terminal: bool,
    is_file: bool,
}

impl Output {
    fn new() -> io::Result<Self> {
        let file = File::from(io::stdout().as_fd().try_clone_to_owned()?);
        let (is_terminal, is_file) = (file.is_terminal(), file.metadata()?.is_file());
        Ok(Self { writer: BufWriter::new(file), is_terminal, is_file })
    }

    fn write_body(&mut self, body: &[u8]) -> io::Result<()> {
        if !self.is_terminal {
            return self.writer.write_all(body);
        }
        for (index, line) in body.split(|&byte| byte == b'\n').enumerate() {
            write!(self.writer, "{}{}", if index == 0 { "" } else { "\n" }, Printable(line))?;
        }
        Ok(())
    }

    /// The commit that follows is durable, so a power cut could otherwise take the only copy.
    fn make_durable(&self) -> io::Result<()> {
        if self.is_file { self.writer.get_ref().sync_data() } else { Ok(()) }
    }
}

fn describe(descriptor: &Mqmd, length: usize) -> String {
    let text = |field| Printable(unpadded(field)).to_string();
    let fields = [
        ("Length", length.to_string()),
        ("MsgId", hex::encode(descriptor.msg_id)),
        ("CorrelId", hex::encode(descriptor.correl_id)),
        ("MsgType", descriptor.msg_type.to_string()),
        ("Format", text(&descriptor.format)),
        ("CCSID", descriptor.coded_char_set_id.to_string()),
        ("Priority", descriptor.priority.to_string()),
        ("Persistence", descriptor.persistence.to_string()),
        ("Expiry", descriptor.expiry.to_string()),
        ("BackoutCount", descriptor.backout_count.to_string()),
        ("ReplyToQ", text(&descriptor.reply_to_q)),
        ("UserIdentifier", text(&descriptor.user_identifier)),
        ("PutApplName", text(&descriptor.put_appl_name)),
        ("PutDate", text(&descriptor.put_date)),
        ("PutTime", text(&descriptor.put_time)),
    ];
    fields.map(|(name, value)| format!("{name}({value})")).join(" ")
}
