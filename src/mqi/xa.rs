//! The vocabulary of X/Open XA.

use std::fmt;

use serde::{Deserialize, Serialize};

include!(concat!(env!("OUT_DIR"), "/xa.rs"));

/// A monitor's name for a branch. Stored in the log as it stands.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Xid {
    pub format_id: i64,
    pub gtrid: Vec<u8>,
    pub bqual: Vec<u8>,
}

impl Xid {
    pub const NULL_FORMAT: i64 = -1;

    pub fn is_valid(&self) -> bool {
        self.format_id != Self::NULL_FORMAT
            && (1..=MAXGTRIDSIZE).contains(&self.gtrid.len())
            && (1..=MAXBQUALSIZE).contains(&self.bqual.len())
    }
}

impl fmt::Display for Xid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [gtrid, bqual] = [&self.gtrid, &self.bqual].map(hex::encode_upper);
        write!(formatter, "{}:{gtrid}:{bqual}", self.format_id)
    }
}

/// Any XA result but `XA_OK`, with its cause for people.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct XaCode {
    pub code: i32,
    pub cause: String,
}

impl XaCode {
    pub fn new(code: i32, cause: impl fmt::Display) -> Self {
        Self { code, cause: cause.to_string() }
    }
}

pub type XaResult<T = ()> = Result<T, XaCode>;

/// Returns an [`XaCode`] from the enclosing function, as `refuse!` does a failure.
macro_rules! answer {
    ($code:expr, $($cause:tt)+) => {
        return Err($crate::mqi::xa::XaCode::new($code, format_args!($($cause)+)).into())
    };
}
pub(crate) use answer;
