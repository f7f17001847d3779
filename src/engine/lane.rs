//! Messages in delivery order, indexed by MsgId, CorrelId and expiry.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU64;
use std::ops::Bound::{Excluded, Included, Unbounded};

use super::{Message, Place};
use crate::protocol::Identifier;

const NO_IDENTIFIER: Identifier = [0; 24];

/// Which messages a get will take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Criteria {
    pub msg_id: Option<Identifier>,
    pub correl_id: Option<Identifier>,
}

impl Criteria {
    /// An identifier of all zeros matches anything.
    pub fn new(msg_id: Identifier, correl_id: Identifier) -> Self {
        let wanted = |identifier| (identifier != NO_IDENTIFIER).then_some(identifier);
        Self { msg_id: wanted(msg_id), correl_id: wanted(correl_id) }
    }

    pub fn matches_all(&self) -> bool {
        self.msg_id.is_none() && self.correl_id.is_none()
    }

    fn matches(&self, message: &Message) -> bool {
        self.msg_id.is_none_or(|id| id == message.msg_id)
            && self.correl_id.is_none_or(|id| id == message.correl_id)
    }
}

/// Boxed, because a tree's nodes are half empty and the messages move between lanes.
pub type Messages = BTreeMap<Place, Box<Message>>;

#[derive(Default)]
pub struct Lane {
    messages: Messages,
    by_msg_id: Index,
    by_correl_id: Index,
    by_expiry: BTreeSet<(NonZeroU64, Place)>,
}

impl Lane {
    pub fn insert(&mut self, message: Box<Message>) {
        self.by_msg_id.0.extend(Index::entry(&message.msg_id, message.place));
        self.by_correl_id.0.extend(Index::entry(&message.correl_id, message.place));
        self.by_expiry.extend(expiry_entry(&message));
        self.messages.insert(message.place, message);
    }

    pub fn remove(&mut self, place: Place) -> Option<Box<Message>> {
        let message = self.messages.remove(&place)?;
        self.by_msg_id.remove(&message.msg_id, place);
        self.by_correl_id.remove(&message.correl_id, place);
        expiry_entry(&message).map(|entry| self.by_expiry.remove(&entry));
        Some(message)
    }

    pub fn count(&self) -> usize {
        self.messages.len()
    }

    pub fn get(&self, place: Place) -> Option<&Message> {
        self.messages.get(&place).map(Box::as_ref)
    }

    /// The first match behind `after`.
    pub fn find(&self, criteria: &Criteria, after: Place) -> Option<&Message> {
        let (index, identifier) = match (&criteria.msg_id, &criteria.correl_id) {
            (Some(msg_id), _) => (&self.by_msg_id, msg_id),
            (None, Some(correl_id)) => (&self.by_correl_id, correl_id),
            (None, None) => return self.following(after).next(),
        };
        index.places(identifier, after).filter_map(|place| self.get(place)).find(|it| criteria.matches(it))
    }

    pub fn next_to_expire(&self) -> Option<&Message> {
        self.get(self.by_expiry.first()?.1)
    }

    pub fn following(&self, after: Place) -> impl Iterator<Item = &Message> {
        self.messages.range((Excluded(after), Unbounded)).map(|(_, message)| message.as_ref())
    }

    pub fn into_messages(self) -> impl Iterator<Item = Box<Message>> {
        self.messages.into_values()
    }
}

impl From<Messages> for Lane {
    fn from(messages: Messages) -> Self {
        let index = |field: fn(&Message) -> &Identifier| {
            Index(messages.values().filter_map(|it| Index::entry(field(it), it.place)).collect())
        };
        let by_expiry = messages.values().filter_map(|message| expiry_entry(message)).collect();
        Self {
            by_expiry,
            by_msg_id: index(|it| &it.msg_id),
            by_correl_id: index(|it| &it.correl_id),
            messages,
        }
    }
}

fn expiry_entry(message: &Message) -> Option<(NonZeroU64, Place)> {
    Some((message.expires_unix_ms?, message.place))
}

/// Holds a fingerprint of each identifier, a third of its size. A hit may be false.
#[derive(Default)]
struct Index(BTreeSet<(u64, Place)>);

impl Index {
    fn entry(identifier: &Identifier, place: Place) -> Option<(u64, Place)> {
        (*identifier != NO_IDENTIFIER).then(|| (fingerprint(identifier), place))
    }

    fn remove(&mut self, identifier: &Identifier, place: Place) {
        if let Some(entry) = Self::entry(identifier, place) {
            self.0.remove(&entry);
        }
    }

    fn places(&self, identifier: &Identifier, after: Place) -> impl Iterator<Item = Place> {
        let print = fingerprint(identifier);
        self.0.range((Excluded((print, after)), Included((print, Place::AFTER_ALL)))).map(|entry| entry.1)
    }
}

/// Generated identifiers count up in their last eight bytes. Keeping that order keeps a deep
/// queue's work at the two ends of the index, which stay in the processor's cache.
fn fingerprint(identifier: &Identifier) -> u64 {
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let word = |at: usize| u64::from_be_bytes(identifier.as_chunks().0[at]);
    let mix = |value: u64| (value ^ value >> 32).wrapping_mul(ODD).rotate_left(29).wrapping_mul(ODD);
    mix(mix(word(0)) ^ word(1)).wrapping_add(word(2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_finds_what_a_scan_would() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut lane = Lane::default();
        for serial in 1..3000 {
            let [msg_id, correl_id, wanted_msg_id, wanted_correl_id] = [(); 4].map(|()| [random.u8(..4); 24]);
            let place = Place::new(random.i32(0..10), serial);
            let (expires_unix_ms, length, backout_count, persistent) = (None, 0, 0, false);
            let message =
                Message { place, msg_id, correl_id, expires_unix_ms, length, backout_count, persistent };
            lane.insert(Box::new(message));

            let criteria = Criteria::new(wanted_msg_id, wanted_correl_id);
            let after = Place::new(random.i32(0..10), random.u64(..serial));
            let scanned = lane.following(after).find(|message| criteria.matches(message));
            assert_eq!(lane.find(&criteria, after), scanned);
            if let Some(found) = scanned.map(|message| message.place).filter(|_| random.bool()) {
                lane.remove(found);
            }
        }
    }
}
