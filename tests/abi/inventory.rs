//! Every constant and structure, ours beside the oracle's. `build.rs` supplies the names.

use std::ffi::CStr;
use std::mem::offset_of;
use std::ops::Range;

use carteiro::mqi::structures::Structure as _;
use carteiro::mqi::{constants, structures};
use zerocopy::{FromBytes, IntoBytes};

mod oracle {
    pub use libmqm_sys::exits::*;
    pub use libmqm_sys::pcf::*;
    pub use libmqm_sys::*;

    // The crate describes level 10.0.1.0, where these two counters have moved on.
    pub const MQCMDL_CURRENT_LEVEL: i32 = MQCMDL_LEVEL_1000;
    pub const MQIACH_LAST_USED: i32 = MQIACH_AUTHMODE - 1;
}

pub struct Constant {
    pub header: &'static str,
    pub name: &'static str,
    pub ours: Value,
    pub expected: Value,
}

#[derive(Debug, PartialEq)]
pub enum Value {
    Integer(i64),
    Char(u8),
    Bytes(Vec<u8>),
}

pub struct Structure {
    pub name: &'static str,
    pub ours: Layout,
    pub expected: Layout,
    pub fields: &'static [Field],
    pub version_lengths: &'static [usize],
    pub default: fn() -> Vec<u8>,
    pub swap_integers: fn(&mut [u8]),
}

#[derive(Debug, PartialEq)]
pub struct Layout {
    pub size: usize,
    pub alignment: usize,
}

pub struct Field {
    pub name: &'static str,
    pub c_type: &'static str,
    pub ours: Range<usize>,
    pub expected: Range<usize>,
}

/// A field of a structure or of one embedded in it.
pub struct Member {
    /// As C reaches it: `ObjectString.VSPtr`.
    pub path: String,
    pub c_type: &'static str,
    pub bytes: Range<usize>,
}

impl Structure {
    pub fn members(&self) -> Vec<Member> {
        let mut members = Vec::new();
        for Field { name, c_type, expected, .. } in self.fields {
            members.push(Member { path: name.to_string(), c_type, bytes: expected.clone() });
            let embedded = STRUCTURES.iter().filter(|structure| structure.name == *c_type);
            members.extend(embedded.flat_map(Self::members).map(|inner| Member {
                path: format!("{name}.{}", inner.path),
                c_type: inner.c_type,
                bytes: expected.start + inner.bytes.start..expected.start + inner.bytes.end,
            }));
        }
        members
    }
}

impl Member {
    /// The width of the integer or integers that it holds.
    pub fn integer_width(&self) -> Option<usize> {
        match self.c_type.split('[').next() {
            Some("MQLONG" | "MQHOBJ") => Some(4),
            Some("MQINT64" | "MQHMSG") => Some(8),
            _ => None,
        }
    }

    pub fn is_text(&self) -> bool {
        self.c_type.starts_with("MQCHAR") && self.c_type != "MQCHARV"
    }
}

pub fn all_constants() -> impl Iterator<Item = Constant> {
    CONSTANTS.iter().map(|&(header, name, ours, expected)| Constant {
        header,
        name,
        ours: ours.value(),
        expected: expected.value(),
    })
}

trait AsValue: Sync {
    fn value(&self) -> Value;
}

macro_rules! as_value {
    ($($(const $length:ident)? for $ty:ty: |$it:ident| $value:expr;)*) => {$(
        impl$(<const $length: usize>)? AsValue for $ty {
            fn value(&self) -> Value {
                let $it = *self;
                $value
            }
        }
    )*};
}

as_value! {
    for i32: |it| Value::Integer(it.into());
    for i64: |it| Value::Integer(it);
    for usize: |it| Value::Integer(it.try_into().unwrap());
    for u8: |it| Value::Char(it);
    const N for [u8; N]: |it| Value::Bytes(it.into());
    // The oracle's strings keep C's terminator.
    for &CStr: |it| Value::Bytes(it.to_bytes().into());
    const N for &[u8; N]: |it| Value::Bytes(it[..N - 1].into());
}

macro_rules! constants {
    ($($header:ident { $($name:ident)* })*) => {
        static CONSTANTS: &[(&str, &str, &dyn AsValue, &dyn AsValue)] =
            &[$($((stringify!($header), stringify!($name), &constants::$name, &oracle::$name),)*)*];
    };
}

const fn layout<T>() -> Layout {
    Layout { size: size_of::<T>(), alignment: align_of::<T>() }
}

const fn span<S, F>(offset: usize, _field: fn(&S) -> &F) -> Range<usize> {
    offset..offset + size_of::<F>()
}

macro_rules! span {
    ($structure:ty, $field:ident) => {
        span(offset_of!($structure, $field), |structure: &$structure| &structure.$field)
    };
}

macro_rules! structures {
    ($($c:ident $rust:ident { $($c_field:ident $rust_field:ident $c_type:literal),* })*) => {
        pub static STRUCTURES: &[Structure] = &[$(Structure {
            name: structures::$rust::NAME,
            ours: layout::<structures::$rust>(),
            expected: layout::<oracle::$c>(),
            fields: &[$(Field {
                name: stringify!($c_field),
                c_type: $c_type,
                ours: span!(structures::$rust, $rust_field),
                expected: span!(oracle::$c, $c_field),
            }),*],
            version_lengths: structures::$rust::VERSION_LENGTHS,
            default: || structures::$rust::DEFAULT.as_bytes().into(),
            swap_integers: |bytes| {
                let mut structure = structures::$rust::read_from_bytes(bytes).unwrap();
                structure.swap_integers();
                structure.write_to(bytes).unwrap();
            },
        }),*];

        // Does not compile if the oracle has a field where we have padding.
        $(const _: fn(oracle::$c) = |oracle::$c { $($c_field: _),* }| {};)*
    };
}

include!(concat!(env!("OUT_DIR"), "/inventory.rs"));
