//! Where each live thing is in the log.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::batch::Slot;
use super::files::{Address, Segment};
use crate::engine::Serial;

#[derive(Clone, Copy, PartialEq)]
pub struct Extent {
    pub address: Address,
    pub piece_length: u32,
    pub entry_length: u32,
}

impl Extent {
    fn bytes(self) -> u64 {
        u64::from(self.piece_length + self.entry_length)
    }
}

/// Keeps a segment from being reused while it is read.
pub type Pin = Arc<()>;

#[derive(Default)]
struct SegmentUse {
    live_bytes: u64,
    pin: Pin,
}

pub struct Index {
    segment_bytes: u64,
    extents: BTreeMap<Slot, Extent>,
    segments: BTreeMap<Segment, SegmentUse>,
    live_bytes: u64,
}

impl Index {
    pub fn new(segment_bytes: u64) -> Self {
        Self { segment_bytes, extents: BTreeMap::new(), segments: BTreeMap::new(), live_bytes: 0 }
    }

    pub fn insert(&mut self, slot: Slot, extent: Extent) {
        self.live_bytes += extent.bytes();
        self.segment_of(extent).live_bytes += extent.bytes();
        if let Some(replaced) = self.extents.insert(slot, extent) {
            self.discount(replaced);
        }
    }

    pub fn release(&mut self, key: Serial) {
        while let Some((slot, extent)) = self.first_piece(key) {
            self.extents.remove(&slot);
            self.discount(extent);
        }
    }

    pub fn get(&self, slot: Slot) -> Option<Extent> {
        self.extents.get(&slot).copied()
    }

    pub fn pieces(&self, key: Serial) -> impl Iterator<Item = (Slot, Extent)> {
        let all = self.extents.range(Slot { key, piece: 0 }..).map(|(slot, extent)| (*slot, *extent));
        all.take_while(move |(slot, _)| slot.key == key)
    }

    pub fn live_bytes(&self) -> u64 {
        self.live_bytes
    }

    pub fn holds_live(&self, segment: Segment) -> bool {
        self.segments.get(&segment).is_some_and(|segment| segment.live_bytes > 0)
    }

    pub fn pin(&mut self, segment: Segment) -> Pin {
        self.segments.entry(segment).or_default().pin.clone()
    }

    /// Forgets a segment with nothing live in it, unless it is pinned.
    pub fn try_retire(&mut self, segment: Segment) -> bool {
        let pinned = self.segments.get(&segment).is_some_and(|segment| Arc::strong_count(&segment.pin) > 1);
        if !pinned {
            assert!(!self.holds_live(segment), "only an empty segment is retired");
            self.segments.remove(&segment);
        }
        !pinned
    }

    fn first_piece(&self, key: Serial) -> Option<(Slot, Extent)> {
        self.pieces(key).next()
    }

    fn discount(&mut self, extent: Extent) {
        self.live_bytes -= extent.bytes();
        self.segment_of(extent).live_bytes -= extent.bytes();
    }

    fn segment_of(&mut self, extent: Extent) -> &mut SegmentUse {
        self.segments.entry(extent.address / self.segment_bytes).or_default()
    }
}
