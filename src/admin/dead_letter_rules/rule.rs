//! A rule: which messages it is for, and what to do with them.

use super::entry::{self, Entry};
use super::pattern::{self, Pattern};
use crate::admin::mqsc::error::SyntaxError;
use crate::admin::mqsc::syntax::Token;
use crate::mqi::Name;
use crate::mqi::structures::{Mqdlh, Mqmd};
use crate::protocol::Resolved;

pub struct Rule {
    pub line: usize,
    patterns: Vec<Pattern>,
    pub action: Action,
    /// Before the next rule that matches has its turn.
    pub attempts: u32,
}

pub enum Action {
    Discard,
    Ignore,
    Retry,
    Forward(Forward),
}

pub struct Forward {
    queue: Target,
    queue_manager: Target,
    pub keeps_header: bool,
}

enum Target {
    Named(Name),
    Destination,
    ReplyTo,
}

impl Rule {
    pub(super) const KEYWORDS: [&str; 6] = ["ACTION", "FWDQ", "FWDQM", "HEADER", "PUTAUT", "RETRY"];

    pub(super) fn parse(entry: &Entry, line: usize) -> Result<Self, SyntaxError> {
        let at_start = |message| SyntaxError::new(0..0, message);
        let action = match entry.word("ACTION", &["DISCARD", "IGNORE", "RETRY", "FWD"])? {
            None => return Err(at_start("a rule needs an ACTION; to continue a line, end it with +")),
            Some("DISCARD") => Action::Discard,
            Some("IGNORE") => Action::Ignore,
            Some("RETRY") => Action::Retry,
            Some(_) => {
                let queue = entry.value("FWDQ")?.ok_or_else(|| at_start("ACTION(FWD) needs FWDQ"))?;
                Action::Forward(Forward::parse(queue, entry)?)
            }
        };
        let forwarding = ["FWDQ", "FWDQM", "HEADER"].into_iter().find_map(|keyword| entry.find(keyword));
        if let Some(stray) = forwarding.filter(|_| !matches!(action, Action::Forward(_))) {
            return Err(stray.keyword.error(format!("{} goes only with ACTION(FWD)", stray.keyword.text)));
        }
        // Queues have no authority records, so both give the same answer.
        entry.word("PUTAUT", &["DEF", "CTX"])?;
        let attempts = entry.value("RETRY")?.map_or(Ok(1), |value| entry::number(value, 1))?;
        Ok(Self { line, patterns: pattern::all_in(entry)?, action, attempts })
    }

    pub fn matches(&self, descriptor: &Mqmd, header: &Mqdlh) -> bool {
        self.patterns.iter().all(|pattern| pattern.matches(descriptor, header))
    }
}

impl Forward {
    fn parse(queue: &Token, entry: &Entry) -> Result<Self, SyntaxError> {
        let queue_manager = match entry.value("FWDQM")?.filter(|value| !value.unpadded().is_empty()) {
            Some(value) => Target::parse(value, "&DESTQM", "&REPLYQM")?,
            None => Target::Named(Name::BLANK),
        };
        Ok(Self {
            queue: Target::parse(queue, "&DESTQ", "&REPLYQ")?,
            queue_manager,
            keeps_header: entry.word("HEADER", &["YES", "NO"])? != Some("NO"),
        })
    }

    pub fn destination(&self, descriptor: &Mqmd, header: &Mqdlh) -> Resolved {
        Resolved {
            queue: self.queue.choose(&header.dest_q_name, &descriptor.reply_to_q),
            queue_manager: self.queue_manager.choose(&header.dest_q_mgr_name, &descriptor.reply_to_q_mgr),
        }
    }
}

impl Target {
    fn parse(value: &Token, destination: &str, reply_to: &str) -> Result<Self, SyntaxError> {
        match value.unpadded() {
            word if word == destination => Ok(Self::Destination),
            word if word == reply_to => Ok(Self::ReplyTo),
            word => Name::parse(word).map(Self::Named).ok_or_else(|| {
                value.error(format!("expected {destination}, {reply_to} or a name; {}", Name::RULE))
            }),
        }
    }

    fn choose(&self, destination: &[u8], reply_to: &[u8]) -> Name {
        match self {
            Self::Named(name) => *name,
            Self::Destination => Name::from_field(destination),
            Self::ReplyTo => Name::from_field(reply_to),
        }
    }
}
