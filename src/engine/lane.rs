//! Messages in delivery order, with an index for each way of choosing one.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU64;
use std::ops::Bound::{Excluded, Included, Unbounded};

use super::groups::{self, ALL_TRAITS, Groups, IN_FIRST_MESSAGE, STARTS_MESSAGE, Traits};
use super::sequence::Spot;
use super::{Message, Place};
use crate::protocol::Identifier;

const NO_IDENTIFIER: Identifier = [0; 24];

/// Which messages a get will take.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Criteria {
    pub msg_id: Option<Identifier>,
    pub correl_id: Option<Identifier>,
    pub group_id: Option<Identifier>,
    pub number: Option<i32>,
    pub offset: Option<i32>,
    pub required: Traits,
}

impl Criteria {
    pub fn item(group_id: Identifier, spot: Spot) -> Self {
        Self {
            group_id: Some(group_id),
            number: Some(spot.number),
            offset: Some(spot.offset),
            ..Self::default()
        }
    }

    /// Whether the message's own fields match.
    pub fn describes(&self, message: &Message) -> bool {
        let (group_id, spot) =
            message.sequence.as_ref().map_or((&NO_IDENTIFIER, Spot::FIRST), |it| (&it.group_id, it.spot));
        self.msg_id.is_none_or(|id| id == message.msg_id)
            && self.correl_id.is_none_or(|id| id == message.correl_id)
            && self.group_id.is_none_or(|id| id == *group_id)
            && self.number.is_none_or(|number| number == spot.number)
            && self.offset.is_none_or(|offset| offset == spot.offset)
    }
}

/// An identifier of all zeros matches anything.
pub fn wanted(identifier: Identifier) -> Option<Identifier> {
    (identifier != NO_IDENTIFIER).then_some(identifier)
}

/// Boxed, because a tree's nodes are half empty and the messages move between lanes.
pub type Messages = BTreeMap<Place, Box<Message>>;

#[derive(Default)]
pub struct Lane {
    /// Apart from the members of groups, so that no number of those can hide the next of these.
    singles: Messages,
    members: Messages,
    groups: Groups,
    by_msg_id: Index,
    by_correl_id: Index,
    by_group_id: Index,
    by_expiry: BTreeSet<(NonZeroU64, Place)>,
}

impl Lane {
    pub fn insert(&mut self, message: Box<Message>) {
        let place = message.place;
        self.by_msg_id.0.extend(Index::entry(&message.msg_id, place));
        self.by_correl_id.0.extend(Index::entry(&message.correl_id, place));
        self.by_expiry.extend(expiry_entry(&message));
        if let Some(item) = &message.sequence {
            self.by_group_id.0.extend(Index::entry(&item.group_id, place));
            self.groups.insert(item, place);
            self.members.insert(place, message);
        } else {
            self.singles.insert(place, message);
        }
    }

    pub fn remove(&mut self, place: Place) -> Option<Box<Message>> {
        let message = self.singles.remove(&place).or_else(|| self.members.remove(&place))?;
        self.by_msg_id.remove(&message.msg_id, place);
        self.by_correl_id.remove(&message.correl_id, place);
        expiry_entry(&message).map(|entry| self.by_expiry.remove(&entry));
        if let Some(item) = &message.sequence {
            self.by_group_id.remove(&item.group_id, place);
            self.groups.remove(item, place);
        }
        Some(message)
    }

    pub fn count(&self) -> usize {
        self.singles.len() + self.members.len()
    }

    /// In no particular order.
    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.singles.keys().chain(self.members.keys()).copied()
    }

    pub fn get(&self, place: Place) -> Option<&Message> {
        self.singles.get(&place).or_else(|| self.members.get(&place)).map(Box::as_ref)
    }

    pub fn traits(&self, message: &Message) -> Traits {
        message.sequence.as_ref().map_or(ALL_TRAITS, |item| self.groups.traits(item, message.place))
    }

    pub fn qualifies(&self, message: &Message, criteria: &Criteria) -> bool {
        criteria.describes(message) && self.traits(message) & criteria.required == criteria.required
    }

    /// The first match behind `after`.
    pub fn find(&self, criteria: &Criteria, after: Place) -> Option<&Message> {
        let Criteria { msg_id, correl_id, group_id, number, offset, required } = criteria;
        let matches = |it: &&Message| self.qualifies(it, criteria);
        let (index, identifier) = match (msg_id, correl_id, group_id) {
            (Some(msg_id), ..) => (&self.by_msg_id, msg_id),
            (.., Some(group_id)) if let (&Some(number), &Some(offset)) = (number, offset) => {
                return self.twins(*group_id, Spot { number, offset }, after).find(matches);
            }
            (.., Some(group_id)) if number.is_some() => {
                let places = self.groups.places(*group_id, groups::spots(*number, *offset));
                let found =
                    places.filter(|place| *place > after).filter_map(|place| self.get(place)).filter(matches);
                return found.min_by_key(|message| message.place);
            }
            (_, Some(correl_id), _) => (&self.by_correl_id, correl_id),
            (.., Some(group_id)) => (&self.by_group_id, group_id),
            _ if number.is_none_or(|number| number == 1) && offset.is_none_or(|offset| offset == 0) => {
                let required =
                    required | number.map_or(0, |_| IN_FIRST_MESSAGE) | offset.map_or(0, |_| STARTS_MESSAGE);
                let member = self.groups.first_with(required, after).and_then(|place| self.get(place));
                return behind(&self.singles, after)
                    .next()
                    .into_iter()
                    .chain(member)
                    .min_by_key(|it| it.place);
            }
            _ => return behind(&self.members, after).find(matches),
        };
        index.places(identifier, after).filter_map(|place| self.get(place)).find(matches)
    }

    /// Those behind `message` that are of its kind: members of groups, or not.
    pub fn following(&self, message: &Message) -> impl Iterator<Item = &Message> {
        behind(if message.sequence.is_some() { &self.members } else { &self.singles }, message.place)
    }

    /// The segment at `spot` that continues `previous`. If a reused GroupId leaves a choice, it is
    /// a near one with the same MsgId, or else the nearest behind it.
    pub fn continuation(&self, previous: &Message, spot: Spot) -> Option<&Message> {
        const NEAR: usize = 16;
        let group_id = previous.sequence.as_ref()?.group_id;
        let later = || self.twins(group_id, spot, previous.place);
        let sibling = later().take(NEAR).find(|segment| segment.msg_id == previous.msg_id);
        sibling.or_else(|| later().next()).or_else(|| self.twins(group_id, spot, Place::BEFORE_ALL).next())
    }

    fn twins(&self, group_id: Identifier, spot: Spot, after: Place) -> impl Iterator<Item = &Message> {
        self.groups.twins(group_id, spot, after).filter_map(|place| self.get(place))
    }

    /// In logical order.
    pub fn group(&self, group_id: Identifier) -> impl Iterator<Item = &Message> {
        self.groups.places(group_id, groups::spots(None, None)).filter_map(|place| self.get(place))
    }

    /// Those that expire, soonest first.
    pub fn expiring(&self) -> impl Iterator<Item = &Message> {
        self.by_expiry.iter().filter_map(|(_, place)| self.get(*place))
    }

    pub fn into_messages(self) -> impl Iterator<Item = Box<Message>> {
        self.singles.into_values().chain(self.members.into_values())
    }
}

/// Builds the indexes in bulk, which is several times faster than inserting.
impl From<Messages> for Lane {
    fn from(mut singles: Messages) -> Self {
        let members: Vec<_> = singles.extract_if(.., |_, message| message.sequence.is_some()).collect();
        let index = |field: fn(&Message) -> &Identifier| {
            Index(singles.values().filter_map(|it| Index::entry(field(it), it.place)).collect())
        };
        let (by_msg_id, by_correl_id) = (index(|it| &it.msg_id), index(|it| &it.correl_id));
        let by_expiry = singles.values().filter_map(|message| expiry_entry(message)).collect();
        let mut lane = Self { by_msg_id, by_correl_id, by_expiry, singles, ..Self::default() };
        members.into_iter().for_each(|(_, message)| lane.insert(message));
        lane
    }
}

fn behind(messages: &Messages, after: Place) -> impl Iterator<Item = &Message> {
    messages.range((Excluded(after), Unbounded)).map(|(_, message)| message.as_ref())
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
    use crate::engine::groups::{IN_WHOLE_GROUP, IN_WHOLE_MESSAGE};
    use crate::engine::sequence::Sequence;
    use crate::mqi::constants::*;

    /// Every group has three logical messages, of two segments each.
    fn random_message(random: &mut fastrand::Rng, serial: u64) -> Message {
        let spot = Spot { number: random.i32(1..=3), offset: random.i32(0..2) };
        let last = |is_last, flag| if is_last { flag } else { 0 };
        let flags = MQMF_MSG_IN_GROUP
            | MQMF_SEGMENT
            | last(spot.number == 3, MQMF_LAST_MSG_IN_GROUP)
            | last(spot.offset == 1, MQMF_LAST_SEGMENT);
        let item = Sequence { group_id: [random.u8(1..4); 24], spot, flags, span: 1, ccsid: 0, encoding: 0 };
        Message {
            place: Place::new(random.i32(0..10), serial),
            msg_id: [random.u8(..4); 24],
            correl_id: [random.u8(..4); 24],
            expires_unix_ms: None,
            length: 0,
            backout_count: 0,
            persistent: false,
            reports_expiry: false,
            sequence: (random.u8(..5) > 0).then(|| Box::new(item)),
        }
    }

    fn traits_by_scan(all: &BTreeMap<Place, Message>, message: &Message) -> Traits {
        let Some(item) = &message.sequence else { return ALL_TRAITS };
        let has = |number, offset| {
            all.values().any(|it| Criteria::item(item.group_id, Spot { number, offset }).describes(it))
        };
        let whole = |number| has(number, 0) && has(number, 1);
        let facts = [
            (item.spot.offset == 0, STARTS_MESSAGE),
            (item.spot.number == 1, IN_FIRST_MESSAGE),
            (whole(item.spot.number), IN_WHOLE_MESSAGE),
            ((1..=3).all(whole), IN_WHOLE_GROUP),
        ];
        facts.into_iter().filter(|fact| fact.0).map(|fact| fact.1).sum()
    }

    #[test]
    fn the_indexes_find_what_a_scan_would() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut lane, mut all) = (Lane::default(), BTreeMap::new());
        for serial in 1..5000 {
            let message = random_message(&mut random, serial);
            all.insert(message.place, message.clone());
            lane.insert(Box::new(message));
            if all.len() > 30 {
                let place = *random.choice(all.keys()).unwrap();
                assert_eq!(lane.remove(place).map(|message| *message), all.remove(&place));
            }

            let [msg_id, correl_id, group_id] =
                [(); 3].map(|()| wanted([random.u8(..12).saturating_sub(8); 24]));
            let [number, offset] = [(); 2].map(|()| Some(random.i32(0..8)).filter(|value| *value < 3));
            let required = random.u8(..=ALL_TRAITS);
            let criteria = Criteria { msg_id, correl_id, group_id, number, offset, required };
            let after = Place::new(random.i32(5..10), random.u64(..serial));
            let qualifies =
                |it: &&Message| criteria.describes(it) && traits_by_scan(&all, it) & required == required;
            let scanned = all.values().filter(|message| message.place > after).find(qualifies);
            assert_eq!(lane.find(&criteria, after), scanned, "{criteria:?}");
        }
    }
}
