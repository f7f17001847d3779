//! I/O that any thread can do, and the way back for its outcome.

use std::sync::mpsc::{Receiver, Sender, channel};

pub struct Job {
    pub urgency: Urgency,
    pub run: Box<dyn FnOnce() + Send>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Urgency {
    /// A caller is likely to be waiting.
    Urgent,
    Background,
}

pub(super) struct Outcomes<T>(Sender<T>, Receiver<T>);

impl<T: Send + 'static> Outcomes<T> {
    pub fn new() -> Self {
        let (sender, receiver) = channel();
        Self(sender, receiver)
    }

    pub fn job(&self, urgency: Urgency, work: impl FnOnce() -> T + Send + 'static) -> Job {
        let sender = self.0.clone();
        Job { urgency, run: Box::new(move || _ = sender.send(work())) }
    }

    pub fn next(&self) -> Option<T> {
        self.1.try_recv().ok()
    }
}
