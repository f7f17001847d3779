//! A lane's index of groups and segments. It knows at every moment which are complete, so that
//! finding one costs the same however many unfinished ones lie ahead of it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Excluded, Included};
use std::ops::RangeInclusive;

use super::Place;
use super::sequence::{Sequence, Spot};
use crate::protocol::Identifier;

/// A set of the facts below. A message that is in no group has them all.
pub type Traits = u8;
pub const STARTS_MESSAGE: Traits = 1;
pub const IN_FIRST_MESSAGE: Traits = 2;
pub const IN_WHOLE_MESSAGE: Traits = 4;
pub const IN_WHOLE_GROUP: Traits = 8;
pub const ALL_TRAITS: Traits = 15;

type Key = (Identifier, Spot, Place);

#[derive(Clone, Copy)]
struct Member {
    traits: Traits,
    next: Option<Spot>,
}

#[derive(Default)]
pub struct Groups {
    members: BTreeMap<Key, Member>,
    by_traits: BTreeSet<(Traits, Place)>,
}

impl Groups {
    pub fn insert(&mut self, item: &Sequence, place: Place) {
        let Sequence { group_id, spot, .. } = *item;
        let next = item.next();
        let twin = self.member_at(group_id, spot);
        let own = if spot.offset == 0 { STARTS_MESSAGE } else { 0 }
            | if spot.number == 1 { IN_FIRST_MESSAGE } else { 0 };
        let traits = own | self.wholeness(group_id, Some(spot.number)) | self.wholeness(group_id, None);
        self.members.insert((group_id, spot, place), Member { traits, next });
        self.by_traits.insert((traits, place));

        // Only an item whose successor is here can complete anything. That spares a walk of the
        // whole group for each arrival, in whatever order they come.
        let has_successor = next.is_none_or(|next| self.member_at(group_id, next).is_some());
        let (for_message, for_group) = match twin {
            Some(twin) => (twin.next != next, twin.next != next),
            None => (has_successor || item.ends_message(), has_successor),
        };
        self.review_as_needed(item, for_message, for_group);
    }

    pub fn remove(&mut self, item: &Sequence, place: Place) {
        let Sequence { group_id, spot, .. } = *item;
        let Some(member) = self.members.remove(&(group_id, spot, place)) else { return };
        self.by_traits.remove(&(member.traits, place));
        let (for_message, for_group) = match self.member_at(group_id, spot) {
            Some(twin) => (twin.next != member.next, twin.next != member.next),
            None => (member.traits & IN_WHOLE_MESSAGE != 0, member.traits & IN_WHOLE_GROUP != 0),
        };
        self.review_as_needed(item, for_message, for_group);
    }

    pub fn traits(&self, item: &Sequence, place: Place) -> Traits {
        self.members.get(&(item.group_id, item.spot, place)).map_or(0, |member| member.traits)
    }

    /// The first member behind `after` that has all of `required`.
    pub fn first_with(&self, required: Traits, after: Place) -> Option<Place> {
        self.by_traits.first()?;
        let first = |traits| {
            self.by_traits.range((Excluded((traits, after)), Included((traits, Place::AFTER_ALL)))).next()
        };
        (0..=ALL_TRAITS).filter(|traits| traits & required == required).filter_map(first).map(|it| it.1).min()
    }

    pub fn places(&self, group_id: Identifier, spots: RangeInclusive<Spot>) -> impl Iterator<Item = Place> {
        self.members.range(keys(group_id, spots)).map(|(key, _)| key.2)
    }

    /// The items at one spot behind `after`. There are several only if a program reuses a GroupId.
    pub fn twins(&self, group_id: Identifier, spot: Spot, after: Place) -> impl Iterator<Item = Place> {
        let behind = (Excluded((group_id, spot, after)), Included((group_id, spot, Place::AFTER_ALL)));
        self.members.range(behind).map(|(key, _)| key.2)
    }

    fn member_at(&self, group_id: Identifier, spot: Spot) -> Option<Member> {
        self.members.range(keys(group_id, spot..=spot)).next().map(|(_, member)| *member)
    }

    /// What the items of one logical message, or with `None` of the group, all hold true of it.
    fn wholeness(&self, group_id: Identifier, number: Option<i32>) -> Traits {
        let any = self.members.range(keys(group_id, spots(number, None))).next();
        any.map_or(0, |(_, member)| member.traits & fact(number))
    }

    fn review_as_needed(&mut self, item: &Sequence, for_message: bool, for_group: bool) {
        if for_message {
            self.review(item.group_id, Some(item.spot.number));
        }
        if for_group {
            self.review(item.group_id, None);
        }
    }

    /// Walks one logical message, or with `None` the group, and tells its items if that has changed.
    fn review(&mut self, group_id: Identifier, number: Option<i32>) {
        let mut spot = Spot::start_of(number.unwrap_or(1));
        let whole = loop {
            match self.member_at(group_id, spot).map(|member| member.next) {
                Some(Some(next)) if next <= spot => break false,
                Some(Some(next)) if number.is_none_or(|number| next.number == number) => spot = next,
                ending => break ending.is_some(),
            }
        };
        if whole == (self.wholeness(group_id, number) != 0) {
            return;
        }
        let fact = fact(number);
        for ((.., place), member) in self.members.range_mut(keys(group_id, spots(number, None))) {
            self.by_traits.remove(&(member.traits, *place));
            member.traits = if whole { member.traits | fact } else { member.traits & !fact };
            self.by_traits.insert((member.traits, *place));
        }
    }
}

fn fact(number: Option<i32>) -> Traits {
    if number.is_some() { IN_WHOLE_MESSAGE } else { IN_WHOLE_GROUP }
}

/// The narrowest range that holds every spot with this number and offset.
pub fn spots(number: Option<i32>, offset: Option<i32>) -> RangeInclusive<Spot> {
    let bound =
        |extreme| Spot { number: number.unwrap_or(extreme), offset: number.and(offset).unwrap_or(extreme) };
    bound(i32::MIN)..=bound(i32::MAX)
}

fn keys(group_id: Identifier, spots: RangeInclusive<Spot>) -> RangeInclusive<Key> {
    (group_id, *spots.start(), Place::BEFORE_ALL)..=(group_id, *spots.end(), Place::AFTER_ALL)
}
