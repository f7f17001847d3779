//! A caller's versioned structure: copied in, widened to the latest version, and copied back.

use std::ops::{Deref, DerefMut, Range};

use super::argument::{Argument, Parameter, swap_if};
use crate::mqi::Failure;
use crate::mqi::headers::ByteOrder;
use crate::mqi::structures::Structure;

/// Every structure that is passed to a verb starts with these two fields.
const STRUC_ID: Range<usize> = 0..4;
const VERSION: Range<usize> = 4..8;

/// Fields beyond the caller's version have their defaults, and changes to them go nowhere.
pub struct Borrowed<'a, T> {
    value: T,
    original: &'a Argument,
    parameter: Parameter,
    length: usize,
    swapped: bool,
}

impl<'a, T: Structure> Borrowed<'a, T> {
    pub fn new(argument: &'a Argument, reason: i32) -> Result<Self, Failure> {
        let parameter = Parameter(T::NAME, reason);
        let start = argument.bytes(VERSION.end, parameter, parameter)?;
        let mut value = T::DEFAULT;
        if start[STRUC_ID] != value.as_bytes()[STRUC_ID] {
            let found = start[STRUC_ID].escape_ascii();
            return Err(
                parameter.failure(format_args!("has StrucId '{found}'; start from its initial values"))
            );
        }
        // A version is small, so it shows a COBOL structure's byte order.
        let version = i32::from_ne_bytes(start[VERSION].as_chunks().0[0]);
        let swapped = argument.is_cobol() && version as u32 > 0xFFFF;
        let version = swap_if(swapped, version);
        let known =
            usize::try_from(version).ok().and_then(|version| T::VERSION_LENGTHS.get(version.checked_sub(1)?));
        let Some(&length) = known else {
            let latest = T::VERSION_LENGTHS.len();
            return Err(parameter.failure(format_args!("has Version {version}; give 1 to {latest}")));
        };

        swap_structure_if(swapped, &mut value);
        value.as_mut_bytes()[..length].copy_from_slice(argument.bytes(length, parameter, parameter)?);
        swap_structure_if(swapped, &mut value);
        Ok(Self { value, original: argument, parameter, length, swapped })
    }

    pub fn is_swapped(&self) -> bool {
        self.swapped
    }

    /// An array that two of its fields give, by offset or by pointer. `None` if neither does.
    pub fn array(
        &self,
        offset: i32,
        pointer: usize,
        parameter: Parameter,
    ) -> Result<Option<Argument>, Failure> {
        match (offset, pointer) {
            (0, 0) => Ok(None),
            (0, _) | (_, 0) => Ok(Some(self.original.indirect(offset, pointer))),
            _ => Err(parameter.failure("is given both by offset and by pointer")),
        }
    }

    /// The byte order of a COBOL program's integers. `None` for C.
    pub fn cobol_order(&self) -> Option<ByteOrder> {
        let order = if self.swapped { ByteOrder::NATIVE.opposite() } else { ByteOrder::NATIVE };
        self.original.is_cobol().then_some(order)
    }

    /// Writes only if something changed, since an input structure may be constant or shared.
    pub fn store(mut self) {
        swap_structure_if(self.swapped, &mut self.value);
        let bytes = &self.value.as_bytes()[..self.length];
        if self.original.bytes(self.length, self.parameter, self.parameter) != Ok(bytes) {
            self.original.write(bytes);
        }
    }
}

fn swap_structure_if(swapped: bool, structure: &mut impl Structure) {
    if swapped {
        structure.swap_integers();
    }
}

impl<T> Deref for Borrowed<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Borrowed<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}
