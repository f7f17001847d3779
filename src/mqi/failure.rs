//! A refusal: the reason code that programs branch on, and its cause for people.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{cause}")]
pub struct Failure {
    /// An `MQRC_*` or, for a command, an `MQRCCF_*` value.
    pub reason: i32,
    /// Names the object, what is wrong and, where there is one, the next step. Never message data.
    pub cause: Cow<'static, str>,
}

impl Failure {
    #[cold]
    pub fn new(reason: i32, cause: impl Into<Cow<'static, str>>) -> Self {
        Self { reason, cause: cause.into() }
    }
}

/// Returns a [`Failure`] from the enclosing function: `refuse!(MQRC_Q_FULL, "{name} is full")`.
macro_rules! refuse {
    ($reason:expr, $($cause:tt)+) => {
        return Err($crate::mqi::Failure::new($reason, format!($($cause)+)).into())
    };
}
pub(crate) use refuse;
