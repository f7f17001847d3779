//! `carteiro move`

use std::collections::HashSet;

use clap::Args;

use super::fault::{self, Fault, Outcome};
use super::letter::{self, Letter};
use super::queue::{open, parse_id, parse_name};
use crate::client::Connection;
use crate::mqi::constants::*;
use crate::mqi::structures::Mqdlh;
use crate::mqi::{Failure, Name, names};
use crate::protocol::{GetOptions, Hobj, Identifier, Token};

#[derive(Args)]
pub struct Move {
    /// The queue manager; '' for the default one
    #[arg(value_name = "QM")]
    queue_manager: String,
    /// The queue to take them from
    #[arg(value_parser = parse_name)]
    from: Name,
    /// The queue to put them on [default: the one in each message's MQDLH]
    #[arg(value_parser = parse_name)]
    to: Option<Name>,
    /// At most this many messages [default: all]
    #[arg(short = 'n', long)]
    count: Option<usize>,
    /// Every message that matches, which is the default
    #[arg(short, long, conflicts_with = "count")]
    all: bool,
    /// Only messages with this MsgId
    #[arg(long, value_name = "HEX", value_parser = parse_id)]
    msg_id: Option<Identifier>,
    /// Only messages with this CorrelId
    #[arg(long, value_name = "HEX", value_parser = parse_id)]
    correl_id: Option<Identifier>,
    /// Only dead letters with this reason, such as 2053 or MQRC_Q_FULL
    #[arg(long, value_parser = parse_reason)]
    reason: Option<i32>,
    /// Only dead letters that were going to this queue
    #[arg(long, value_name = "QUEUE", value_parser = parse_name)]
    destination: Option<Name>,
}

#[derive(Default)]
struct Tally {
    moved: usize,
    left: usize,
}

impl Move {
    pub fn run(self) -> Outcome {
        let (mut connection, queue) = open(&self.queue_manager, self.from, MQOO_INPUT_SHARED | MQOO_BROWSE)?;
        let chosen = self.choose(&mut connection, queue)?;

        let mut tally = Tally::default();
        let outcome = self.move_each(&mut connection, queue, chosen, &mut tally);
        fault::inform(&format!("Moved {}.", messages(tally.moved)));
        outcome?;
        match tally.left {
            0 => Ok(0),
            left => Err(Fault::unexpected(format!("{} stayed on {}", messages(left), self.from))),
        }
    }

    /// Choosing comes first, so that a message which lands on its own queue is not met again.
    fn choose(&self, connection: &mut Connection, queue: Hobj) -> Result<Vec<Token>, Failure> {
        let next = GetOptions {
            options: MQGMO_BROWSE_NEXT | MQGMO_ACCEPT_TRUNCATED_MSG,
            msg_id: self.msg_id.unwrap_or(MQMI_NONE),
            correl_id: self.correl_id.unwrap_or(MQCI_NONE),
            buffer_length: size_of::<Mqdlh>() as u32,
            ..GetOptions::default()
        };
        let mut chosen = Vec::new();
        while self.count.is_none_or(|count| chosen.len() < count)
            && let Some(letter) = Letter::get(connection, queue, next.clone())?
        {
            chosen.extend(self.wants(&letter).then_some(letter.token));
        }
        Ok(chosen)
    }

    fn wants(&self, letter: &Letter) -> bool {
        let header = letter.header();
        let destination = header.map(|header| letter::destination(&header).queue);
        // To a get, an identifier of zeros means any; here it must not widen the choice.
        self.msg_id.is_none_or(|id| id == letter.descriptor.msg_id)
            && self.correl_id.is_none_or(|id| id == letter.descriptor.correl_id)
            && self.reason.is_none_or(|reason| header.is_some_and(|header| header.reason == reason))
            && self.destination.is_none_or(|wanted| destination == Some(wanted))
    }

    fn move_each(
        &self,
        connection: &mut Connection,
        queue: Hobj,
        chosen: Vec<Token>,
        tally: &mut Tally,
    ) -> Result<(), Failure> {
        // A queue that refuses one message is offered no more, lest they overtake it. Its name
        // alone counts, because there are several ways to name its queue manager.
        let mut refusing = HashSet::new();
        for token in chosen {
            let Some(letter) = Letter::browse_again(connection, queue, token)? else { continue };
            let own = || letter.header().as_ref().map(letter::destination);
            let Some(to) = self.to.map(letter::local).or_else(own) else {
                fault::complain(&format!(
                    "Message {} has no MQDLH; name a queue to move it to.",
                    letter.id()
                ));
                tally.left += 1;
                continue;
            };
            if refusing.contains(&to.queue) {
                tally.left += 1;
                continue;
            }
            let letter = letter.without_header();
            match letter.put_copy(connection, to) {
                Ok(_) => tally.moved += usize::from(letter.remove(connection, queue)?),
                Err(failure) if failure.reason == MQRC_CONNECTION_BROKEN => return Err(failure),
                Err(failure) => {
                    let (id, cause) = (letter.id(), Fault::from(failure));
                    fault::complain(&format!(
                        "Message {id} and later ones cannot go to {}: {cause}.",
                        to.queue
                    ));
                    refusing.insert(to.queue);
                    tally.left += 1;
                }
            }
        }
        Ok(())
    }
}

fn messages(count: usize) -> String {
    format!("{count} message{}", if count == 1 { "" } else { "s" })
}

fn parse_reason(text: &str) -> Result<i32, &'static str> {
    let named = || names::reasons_and_feedback().find(|(name, _)| name.eq_ignore_ascii_case(text));
    text.parse().ok().or_else(|| Some(named()?.1)).ok_or("give a number, or an MQRC_ or MQFB_ name")
}
