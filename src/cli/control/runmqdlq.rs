//! The dead-letter queue handler.

use std::collections::{HashSet, VecDeque};
use std::io;
use std::time::{Duration, Instant};

use clap::Parser;

use super::{ControlCommand, status};
use crate::admin::dead_letter_rules::{Action, Table};
use crate::cli::fault::{self, Fault, Outcome};
use crate::cli::letter::{self, Letter};
use crate::cli::queue::parse_name;
use crate::client::{Binding, Connection};
use crate::mqi::constants::*;
use crate::mqi::structures::Mqdlh;
use crate::mqi::{Failure, Name};
use crate::protocol::{GetOptions, Identifier, ObjectName, Opened, Token};

/// Apply the rules table on standard input to each message on a dead-letter queue.
#[derive(Parser)]
#[command(name = "runmqdlq")]
pub struct Runmqdlq {
    /// The queue [default: the table's INPUTQ, or else the queue manager's DEADQ]
    #[arg(value_parser = parse_name)]
    queue: Option<Name>,
    /// The queue manager [default: the table's INPUTQM, or else the default one]
    #[arg(value_name = "QM", value_parser = parse_name)]
    queue_manager: Option<Name>,
}

impl ControlCommand for Runmqdlq {
    const USAGE_STATUS: u8 = status::NEVER_RAN;
    const UNEXPECTED_STATUS: u8 = status::NEVER_RAN;
    const REFUSED: &[(&[&str], &str)] = &[
        (&["c"], "there are no client connections"),
        (&["u"], "only the owner and root may connect, with no password"),
    ];

    fn run(self) -> Outcome {
        let table = Table::read(io::stdin()).map_err(Fault::unexpected)?;
        let queue_manager = self.queue_manager.or(table.control.queue_manager).unwrap_or(Name::BLANK);
        let home = crate::client::find_home(queue_manager)?;
        let mut connection = crate::cli::connect(&home, Binding::Standard, "runmqdlq")?;
        let name = self
            .queue
            .or(table.control.queue)
            .map_or_else(|| letter::dead_letter_queue(&mut connection), Ok)?;
        let options = MQOO_INPUT_SHARED | MQOO_BROWSE | MQOO_RESOLVE_LOCAL_Q | MQOO_FAIL_IF_QUIESCING;
        let queue = connection.open_object(ObjectName::queue(name), options)?;

        fault::inform(&format!("AMQ8708I: Dead-letter queue handler started to process INPUTQ({name})."));
        let outcome =
            Handler { table: &table, connection, queue, retries: VecDeque::new(), sent: Sent::default() }
                .serve();
        fault::inform("AMQ8709I: Dead-letter queue handler ending.");
        outcome.map_or_else(super::interrupted, |()| Ok(0))
    }
}

struct Handler<'a> {
    table: &'a Table,
    connection: Connection,
    queue: Opened,
    /// In order of time, because every one waits the same interval.
    retries: VecDeque<Retry>,
    sent: Sent,
}

/// What a message keeps however often it is moved: its MsgId, PutTime and place in a group.
type Fingerprint = (Identifier, [u8; 8], i32, i32);

fn fingerprint(Letter { descriptor, .. }: &Letter) -> Fingerprint {
    (descriptor.msg_id, descriptor.put_time, descriptor.msg_seq_number, descriptor.offset)
}

/// The messages that left within the last RETRYINT. One that comes back must wait, or it would spin.
#[derive(Default)]
struct Sent {
    recent: HashSet<Fingerprint>,
    lapsing: VecDeque<(Instant, Fingerprint)>,
}

impl Sent {
    fn note(&mut self, letter: &Letter, until: Instant) {
        self.recent.insert(fingerprint(letter));
        self.lapsing.push_back((until, fingerprint(letter)));
    }

    fn has(&mut self, letter: &Letter) -> bool {
        while let Some((_, lapsed)) = self.lapsing.pop_front_if(|(until, _)| *until <= Instant::now()) {
            self.recent.remove(&lapsed);
        }
        self.recent.contains(&fingerprint(letter))
    }
}

struct Retry {
    due: Instant,
    token: Token,
    progress: Progress,
}

/// How far through the table a message has come.
#[derive(Clone, Copy, Default)]
struct Progress {
    rule: usize,
    failures: u32,
}

impl Handler<'_> {
    /// Retries and arrivals take turns, so that neither starves the other.
    fn serve(mut self) -> Result<(), Failure> {
        let mut idle_since = Instant::now();
        loop {
            if let Some(Retry { token, progress, .. }) =
                self.retries.pop_front_if(|it| it.due <= Instant::now())
            {
                if let Some(letter) = Letter::browse_again(&mut self.connection, self.queue.hobj, token)? {
                    self.handle(&letter, progress)?;
                }
                idle_since = Instant::now();
            }
            let give_up = self.table.control.wait.map(|wait| idle_since + wait);
            if let Some(letter) = self.next_unseen(self.retries.front().map(|it| it.due).or(give_up))? {
                if self.sent.has(&letter) {
                    self.retry_later(&letter, Progress::default());
                } else {
                    self.handle(&letter, Progress::default())?;
                }
                idle_since = Instant::now();
            } else if self.retries.is_empty() && give_up.is_some_and(|time| time <= Instant::now()) {
                return Ok(());
            }
        }
    }

    /// Marks find what a cursor would miss: a message of higher priority, or one committed late.
    fn next_unseen(&mut self, until: Option<Instant>) -> Result<Option<Letter>, Failure> {
        let in_ms = |wait: Duration| wait.as_micros().div_ceil(1000).try_into().unwrap_or(i32::MAX);
        let get = GetOptions {
            options: MQGMO_BROWSE_FIRST | MQGMO_UNMARKED_BROWSE_MSG | MQGMO_MARK_BROWSE_HANDLE | MQGMO_WAIT,
            wait_ms: until
                .map_or(MQWI_UNLIMITED, |time| in_ms(time.saturating_duration_since(Instant::now()))),
            ..GetOptions::default()
        };
        Letter::get(&mut self.connection, self.queue.hobj, get)
    }

    fn handle(
        &mut self,
        letter: &Letter,
        Progress { rule: first, mut failures }: Progress,
    ) -> Result<(), Failure> {
        let Some(header) = letter.header() else {
            fault::complain(&format!("Message {} has no valid MQDLH, and stays where it is.", letter.id()));
            return Ok(());
        };
        let rules = self.table.rules.iter().enumerate().skip(first);
        for (index, rule) in rules.filter(|(_, rule)| rule.matches(&letter.descriptor, &header)) {
            let Some(refusal) = self.attempt(&rule.action, letter, &header)? else { break };
            failures += 1;
            if failures < rule.attempts {
                self.retry_later(letter, Progress { rule: index, failures });
                break;
            }
            fault::complain(&format!(
                "The rule at line {} failed for message {}: {refusal}.",
                rule.line,
                letter.id()
            ));
            failures = 0;
        }
        Ok(())
    }

    fn retry_later(&mut self, letter: &Letter, progress: Progress) {
        let due = Instant::now() + self.table.control.retry_interval;
        self.retries.push_back(Retry { due, token: letter.token, progress });
    }

    /// Returns why the action was refused, if it was. An error ends the handler.
    fn attempt(
        &mut self,
        action: &Action,
        letter: &Letter,
        header: &Mqdlh,
    ) -> Result<Option<Fault>, Failure> {
        let (to, keeps_header) = match action {
            Action::Ignore => return Ok(None),
            Action::Discard => return letter.remove(&mut self.connection, self.queue.hobj).map(|_| None),
            Action::Retry => (letter::destination(header), false),
            Action::Forward(forward) => {
                (forward.destination(&letter.descriptor, header), forward.keeps_header)
            }
        };
        let copy = if keeps_header { letter } else { &letter.clone().without_header() };
        match copy.put_copy(&mut self.connection, to) {
            Ok(queue) if queue == self.queue.resolved.queue => {
                self.connection.back_out()?;
                Ok(Some(Fault::unexpected(format!("it would come straight back to {queue}"))))
            }
            Ok(_) => {
                self.sent.note(letter, Instant::now() + self.table.control.retry_interval);
                letter.remove(&mut self.connection, self.queue.hobj).map(|_| None)
            }
            Err(failure) if failure.reason == MQRC_CONNECTION_BROKEN => Err(failure),
            Err(failure) => Ok(Some(failure.into())),
        }
    }
}
