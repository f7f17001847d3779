use std::io::{self, Write};

use clap::Parser;
use jiff::SignedDuration;

use super::{ControlCommand, status};
use crate::admin::{Printable, messages};
use crate::cli::fault::Outcome;
use crate::protocol::{Heuristic, Holding, Transaction, TransactionState};

const NONE_FOUND: u8 = 102;
const MAX_QUEUES_SHOWN: usize = 100;

/// List unfinished transactions: by default, those in doubt.
#[derive(Parser)]
#[command(name = "dspmqtrn")]
pub struct Dspmqtrn {
    /// Those that a monitor has prepared and not yet decided
    #[arg(short = 'e')]
    external: bool,
    /// Those in doubt that the queue manager coordinates
    #[arg(short = 'i')]
    internal: bool,
    /// Those that rsvmqtrn has decided and their monitor has not yet forgotten
    #[arg(short = 'h')]
    heuristic: bool,
    /// Every unit of work; -q is the same
    #[arg(short = 'a', short_alias = 'q')]
    all: bool,
    /// The queue manager [default: the default one]
    #[arg(short = 'm', value_name = "NAME")]
    name: Option<String>,
}

impl ControlCommand for Dspmqtrn {
    const USAGE_STATUS: u8 = status::BAD_ARGUMENTS;

    fn run(self) -> Outcome {
        let mut connection = super::connect_for_transactions(self.name.as_deref(), "dspmqtrn")?;
        let mut transactions = connection.transactions().map_err(super::transaction_fault)?;
        transactions.retain(|transaction| self.shows(transaction.state));
        transactions.sort_by_key(|transaction| transaction.number);
        let mut output = io::stdout().lock();
        if transactions.is_empty() {
            writeln!(output, "{}", messages::NO_TRANSACTIONS)?;
            return Ok(NONE_FOUND);
        }
        transactions.iter().try_for_each(|transaction| show(transaction, &mut output))?;
        Ok(0)
    }
}

impl Dspmqtrn {
    fn shows(&self, state: TransactionState) -> bool {
        match state {
            _ if self.all => true,
            TransactionState::Prepared => self.external || !(self.internal || self.heuristic),
            TransactionState::Heuristic(_) => self.heuristic,
            _ => false,
        }
    }
}

fn show(transaction: &Transaction, output: &mut impl Write) -> io::Result<()> {
    let Transaction { number, xid, state, age_ms, program, user, holdings } = transaction;
    let state = match state {
        TransactionState::Active => "active",
        TransactionState::Idle => "idle",
        TransactionState::RollbackOnly => "rollback-only",
        TransactionState::Prepared => "in-doubt",
        TransactionState::Heuristic(Heuristic::Committed) => "heuristically committed",
        TransactionState::Heuristic(Heuristic::RolledBack) => "heuristically backed out",
    };
    writeln!(output, "AMQ7056I: Transaction number 0,{number} is {state}.")?;
    if let Some(xid) = xid {
        let (format, gtrid, bqual) = (xid.format_id, xid.gtrid.len(), xid.bqual.len());
        writeln!(output, "   XID: formatID {format}, gtrid_length {gtrid}, bqual_length {bqual}")?;
        writeln!(output, "        gtrid [{}]", hex::encode_upper(&xid.gtrid))?;
        writeln!(output, "        bqual [{}]", hex::encode_upper(&xid.bqual))?;
    }
    writeln!(output, "   Age: {:#}", SignedDuration::from_secs((age_ms / 1000) as i64))?;
    writeln!(output, "   Program: {}, run by {}", Printable(program), Printable(user))?;
    for Holding { queue, puts, gets } in holdings.iter().take(MAX_QUEUES_SHOWN) {
        writeln!(output, "   Queue: {queue}, {puts} put, {gets} got")?;
    }
    if holdings.len() > MAX_QUEUES_SHOWN {
        writeln!(output, "   And {} more queues", holdings.len() - MAX_QUEUES_SHOWN)?;
    }
    Ok(())
}
