//! Distribution lists. Each destination has a handle and an outcome of its own, so a list is just
//! its members, known by the handle of the first that opened.

use super::Connection;
use crate::mqi::constants::*;
use crate::mqi::{Failure, INPUT, Name, Options, names, refuse};
use crate::protocol::{Destination, Hobj, ObjectName, Opened, Warning};

impl Connection {
    /// Returns each destination's outcome. There is a list if any of them opened.
    pub fn open_list(
        &mut self,
        queues: &[ObjectName],
        options: i32,
    ) -> Result<Vec<Result<Opened, Failure>>, Failure> {
        Options::new(options, names::MQOO).only(!(INPUT | MQOO_BROWSE | MQOO_INQUIRE | MQOO_SET))?;
        let outcomes: Vec<_> = queues.iter().map(|queue| self.open_member(*queue, options)).collect();
        let members: Vec<_> =
            outcomes.iter().map(|outcome| outcome.as_ref().ok().map(|it| it.hobj)).collect();
        if let Some(&first) = members.iter().flatten().next() {
            self.lists.insert(first, members);
        }
        Ok(outcomes)
    }

    /// If `hobj` is a list, its destinations in order: `None` for one that did not open.
    pub fn list(&self, hobj: Hobj) -> Option<Vec<Option<Destination>>> {
        Some(self.lists.get(&hobj)?.iter().map(|member| member.map(Destination::Open)).collect())
    }

    /// Closes the members of a list other than the one that stands for it.
    pub(super) fn close_list(&mut self, hobj: Hobj) -> Result<Warning, Failure> {
        let mut others =
            self.lists.remove(&hobj).into_iter().flatten().flatten().filter(|member| *member != hobj);
        others.try_fold(None, |warning, member| Ok(warning.or(self.close(member, MQCO_NONE)?)))
    }

    fn open_member(&mut self, queue: ObjectName, options: i32) -> Result<Opened, Failure> {
        // With no name to give it, a model makes no queue.
        match self.open_object(ObjectName { dynamic_name: Name::BLANK, ..queue }, options) {
            Err(failure) if failure.reason == MQRC_DYNAMIC_Q_NAME_ERROR => {
                refuse!(MQRC_Q_TYPE_ERROR, "model queue {} cannot be in a distribution list", queue.name)
            }
            outcome => outcome,
        }
    }
}
