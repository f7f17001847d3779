//! An open object.

use super::Serial;
use super::browse::Cursor;
use super::context::Context;
use super::route::Route;
use super::sequence::Standing;
use super::unit::UnitId;
use crate::mqi::{Failure, names, refuse};

pub struct Handle {
    /// What was named, for MQINQ and MQSET. `None` for a queue on another queue manager.
    pub object: Option<Serial>,
    /// Its count of alterations when it was opened.
    pub alterations: u32,
    /// `None` if it was opened only to inquire or set.
    pub route: Option<Route>,
    pub options: i32,
    pub exclusive: bool,
    /// It made the temporary queue, which goes when it closes.
    pub creator: bool,
    pub cursor: Cursor,
    pub progress: Progress,
    pub rewinds: [Option<Rewind>; 2],
    /// Of the message last got, under MQOO_SAVE_ALL_CONTEXT.
    pub saved_context: Option<Box<Context>>,
}

/// Where a handle is within the groups that it puts and gets. A backout rewinds it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Progress {
    pub put: Option<Standing>,
    pub get: Option<Standing>,
}

/// The unit that last moved one side of a handle's progress, and where it found it.
pub type Rewind = (UnitId, Option<Standing>);

impl Progress {
    fn sides(&mut self) -> [&mut Option<Standing>; 2] {
        [&mut self.put, &mut self.get]
    }
}

impl Handle {
    /// Says whether anything changed.
    pub fn advance(&mut self, unit: Option<UnitId>, change: impl FnOnce(&mut Progress)) -> bool {
        let mut before = self.progress;
        change(&mut self.progress);
        for ((now, was), rewind) in
            self.progress.sides().into_iter().zip(before.sides()).zip(&mut self.rewinds)
        {
            if now != was && rewind.map(|(mover, _)| mover) != unit {
                *rewind = unit.map(|unit| (unit, *was));
            }
        }
        self.progress != before
    }

    /// A monitor may roll a branch back long after this handle has moved on in another.
    pub fn rewind(&mut self, unit: UnitId) {
        for (side, rewind) in self.progress.sides().into_iter().zip(&mut self.rewinds) {
            if let Some((_, was)) = rewind.take_if(|(mover, _)| *mover == unit) {
                *side = was;
            }
        }
    }

    pub fn opened_for(&self, any_of: i32) -> bool {
        self.options & any_of != 0
    }

    pub fn require(&self, any_of: i32, reason: i32) -> Result<(), Failure> {
        if !self.opened_for(any_of) {
            refuse!(reason, "the object was not opened with {}", names::options(names::MQOO, any_of));
        }
        Ok(())
    }

    pub fn route_for(&self, any_of: i32, reason: i32) -> Result<&Route, Failure> {
        self.require(any_of, reason)?;
        Ok(self.route.as_ref().expect("a handle that moves messages has a route"))
    }

    /// Each object that it keeps from being deleted, once.
    pub fn objects(&self) -> impl Iterator<Item = Serial> {
        let on_route = self.route.iter().flat_map(|route| route.hops().chain([route.queue]));
        on_route.chain(self.object.filter(|_| self.route.is_none()))
    }
}
