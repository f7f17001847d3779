//! What the queue manager writes into a message's descriptor: identifiers, and who put it when.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::Identity;
use crate::mqi::constants::*;
use crate::mqi::structures::Mqmd;
use crate::mqi::{Name, padded};
use crate::protocol::{Hello, Identifier};

/// The context fields of an MQMD.
#[derive(Clone, Copy)]
pub struct Context {
    pub identity: IdentityContext,
    pub origin: OriginContext,
}

#[derive(Clone, Copy)]
pub struct IdentityContext {
    user: [u8; 12],
    accounting_token: [u8; 32],
    data: [u8; 32],
}

#[derive(Clone, Copy)]
pub struct OriginContext {
    application_type: i32,
    application: [u8; 28],
    date: [u8; 8],
    time: [u8; 8],
    data: [u8; 4],
}

impl Context {
    pub const NONE: Self = Self {
        identity: IdentityContext { user: [b' '; 12], accounting_token: MQACT_NONE, data: [b' '; 32] },
        origin: OriginContext {
            application_type: MQAT_NO_CONTEXT,
            application: [b' '; 28],
            date: [b' '; 8],
            time: [b' '; 8],
            data: [b' '; 4],
        },
    };

    /// All of a connection's default context but the date and time.
    pub fn default_for(who: &Identity, hello: &Hello) -> Self {
        let Hello { application, application_type, .. } = *hello;
        let uid = who.uid.to_string();
        let mut accounting_token = MQACT_NONE;
        accounting_token[0] = uid.len() as u8;
        accounting_token[1..=uid.len()].copy_from_slice(uid.as_bytes());
        accounting_token[31] = MQACTT_UNIX_NUMERIC_ID;
        let user = padded(who.user.as_bytes());
        Self {
            identity: IdentityContext { user, accounting_token, ..Self::NONE.identity },
            origin: OriginContext { application_type, application, ..Self::NONE.origin },
        }
    }

    pub fn of_queue_manager(name: Name) -> Self {
        let application = padded(name.text());
        Self {
            origin: OriginContext { application_type: MQAT_QMGR, application, ..Self::NONE.origin },
            ..Self::NONE
        }
    }

    pub fn of(descriptor: &Mqmd) -> Self {
        Self {
            identity: IdentityContext {
                user: descriptor.user_identifier,
                accounting_token: descriptor.accounting_token,
                data: descriptor.appl_identity_data,
            },
            origin: OriginContext {
                application_type: descriptor.put_appl_type,
                application: descriptor.put_appl_name,
                date: descriptor.put_date,
                time: descriptor.put_time,
                data: descriptor.appl_origin_data,
            },
        }
    }

    pub fn write_to(&self, descriptor: &mut Mqmd) {
        descriptor.user_identifier = self.identity.user;
        descriptor.accounting_token = self.identity.accounting_token;
        descriptor.appl_identity_data = self.identity.data;
        descriptor.put_appl_type = self.origin.application_type;
        descriptor.put_appl_name = self.origin.application;
        descriptor.put_date = self.origin.date;
        descriptor.put_time = self.origin.time;
        descriptor.appl_origin_data = self.origin.data;
    }
}

/// Makes identifiers and put times.
pub struct Stamper {
    manager: [u8; 12],
    /// Starts at random, so that neither a restart nor a clock set back repeats an identifier.
    counter: u64,
    seed: u64,
    /// Formatting costs more than the rest of a put, so each hundredth of a second is done once.
    formatted: Option<(u64, [u8; 8], [u8; 8])>,
}

impl Stamper {
    pub fn new(manager: Name, seed: u64) -> Self {
        Self { manager: padded(manager.text()), counter: seed, seed, formatted: None }
    }

    /// Differs from one start to the next.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn unique(&mut self) -> u64 {
        self.counter = self.counter.wrapping_add(1);
        self.counter
    }

    pub fn identifier(&mut self, prefix: &[u8; 4]) -> Identifier {
        let mut identifier = [0; 24];
        identifier[..4].copy_from_slice(prefix);
        identifier[4..16].copy_from_slice(&self.manager);
        identifier[16..].copy_from_slice(&self.unique().to_be_bytes());
        identifier
    }

    pub fn date(&mut self, origin: &mut OriginContext, unix_ms: u64) {
        let hundredths = unix_ms / 10;
        let current = self.formatted.filter(|formatted| formatted.0 == hundredths).unwrap_or_else(|| {
            let format = |format| padded(utc(unix_ms).strftime(format).to_string().as_bytes());
            (hundredths, format("%Y%m%d"), format("%H%M%S%2f"))
        });
        self.formatted = Some(current);
        (_, origin.date, origin.time) = current;
    }
}

pub fn utc(unix_ms: u64) -> DateTime {
    Offset::UTC.to_datetime(Timestamp::from_millisecond(unix_ms as i64).unwrap_or(Timestamp::UNIX_EPOCH))
}
