//! One argument of a verb. All access to the caller's memory is here.
//!
//! Nothing is assumed aligned, and nothing is touched beyond the size that COBOL reports.

use std::ptr::{with_exposed_provenance, with_exposed_provenance_mut};

use super::libcob::{CobolCall, Field};
use crate::mqi::{Failure, Name, refuse};

#[derive(Clone, Copy)]
pub enum Convention {
    /// Input integers by value, in this machine's byte order.
    C,
    /// All by reference, and described by libcob.
    GnuCobol(CobolCall),
    /// All by reference, with big-endian integers, as IBM's COBOL library takes them.
    BigEndianCobol,
}

/// A parameter's name in the MQI, and the reason to give when it is unusable.
#[derive(Clone, Copy)]
pub struct Parameter(pub &'static str, pub i32);

impl Parameter {
    #[cold]
    pub fn failure(self, problem: impl std::fmt::Display) -> Failure {
        Failure::new(self.1, format!("{} {problem}", self.0))
    }
}

pub struct Argument {
    word: usize,
    position: usize,
    convention: Convention,
    field: Option<Field>,
}

impl Argument {
    /// # Safety
    /// If `word` is used as an address it must be null, or valid while this value lives for as many
    /// bytes as libcob reports or, failing that, as the MQI says that the parameter has.
    /// So must whatever its pointer and offset fields lead to.
    pub unsafe fn new(word: usize, position: usize, convention: Convention) -> Self {
        let field = if let Convention::GnuCobol(call) = convention { call.field(position) } else { None };
        Self { word, position, convention, field }
    }

    /// What a structure's pointer field, or else its offset field, leads to. It may well lie outside
    /// the COBOL item that was passed.
    pub fn indirect(&self, offset: i32, pointer: usize) -> Self {
        let word = if pointer == 0 { self.word.wrapping_add_signed(offset as isize) } else { pointer };
        Self { word, position: self.position, convention: Convention::C, field: None }
    }

    pub fn is_null(&self) -> bool {
        self.word == 0
    }

    pub fn is_cobol(&self) -> bool {
        !matches!(self.convention, Convention::C)
    }

    /// An integer that C passes by value.
    pub fn value(&self, parameter: Parameter) -> Result<i32, Failure> {
        if self.is_cobol() { self.read(parameter) } else { Ok(self.word as i32) }
    }

    /// A length or count that C passes by value.
    pub fn size(&self, parameter: Parameter) -> Result<usize, Failure> {
        let value = self.value(parameter)?;
        value.try_into().map_err(|_| parameter.failure(format_args!("is negative: {value}")))
    }

    /// An integer that C passes by address.
    pub fn read(&self, parameter: Parameter) -> Result<i32, Failure> {
        if let Convention::GnuCobol(call) = self.convention
            && self.fullword_is_swapped().is_none()
        {
            if let Some(value) = call.integer(self.position) {
                return value
                    .try_into()
                    .map_err(|_| parameter.failure(format_args!("is too large: {value}")));
            }
            if self.field.is_none() && self.bytes(1, parameter, parameter)? == b"0" {
                return Ok(0); // The figurative constant ZERO.
            }
        }
        let bytes = self.bytes(4, parameter, parameter)?;
        Ok(swap_if(self.is_swapped(), i32::from_ne_bytes(bytes.as_chunks().0[0])))
    }

    /// Makes sure, before any work is done, that a result can be stored whole.
    pub fn output(&self, parameter: Parameter) -> Result<Output<'_>, Failure> {
        match self.field.filter(|field| field.is_number() && field.fullword_is_swapped().is_none()) {
            Some(field) if field.digits() < 9 => return Err(parameter.failure("must be PIC S9(9)")),
            Some(_) => self.check_writable(parameter)?,
            None => self.check_writable(parameter).and(self.bytes(4, parameter, parameter).map(drop))?,
        }
        Ok(Output(self))
    }

    pub fn set_if_possible(&self, value: i32) {
        match self.convention {
            Convention::GnuCobol(call)
                if self.fullword_is_swapped().is_none() && call.is_number(self.position) =>
            {
                call.set_integer(self.position, value);
            }
            _ if self.is_null() || self.limit() < 4 || self.field.is_some_and(Field::is_constant) => {}
            _ => self.write(&swap_if(self.is_swapped(), value).to_ne_bytes()),
        }
    }

    /// A name of up to 48 bytes. C may end it early with a NUL, and COBOL with the end of its field.
    pub fn name(&self, parameter: Parameter) -> Result<Name, Failure> {
        self.bytes(1, parameter, parameter)?;
        let start = with_exposed_provenance::<u8>(self.word);
        // SAFETY: each byte is within the limit, and none is read past a NUL.
        let bytes = (0..self.limit().min(Name::LENGTH)).map(|offset| unsafe { *start.add(offset) });
        Ok(Name::from_field(&bytes.take_while(|&byte| byte != 0).collect::<Vec<_>>()))
    }

    /// `sized_by` is the parameter that gave the length.
    pub fn bytes(&self, length: usize, parameter: Parameter, sized_by: Parameter) -> Result<&[u8], Failure> {
        if length == 0 {
            return Ok(&[]);
        }
        if self.is_null() {
            return Err(parameter.failure("is null or omitted"));
        }
        if length > self.limit() {
            refuse!(sized_by.1, "{length} bytes are called for, but {} has {}", parameter.0, self.limit());
        }
        // SAFETY: by the contract of `new`.
        Ok(unsafe { std::slice::from_raw_parts(with_exposed_provenance(self.word), length) })
    }

    pub fn bytes_mut(
        &mut self,
        length: usize,
        parameter: Parameter,
        sized_by: Parameter,
    ) -> Result<&mut [u8], Failure> {
        if self.bytes(length, parameter, sized_by)?.is_empty() {
            return Ok(&mut []);
        }
        self.check_writable(parameter)?;
        // SAFETY: by the contract of `new`. Verbs copy their other arguments, so nothing aliases this.
        Ok(unsafe { std::slice::from_raw_parts_mut(with_exposed_provenance_mut(self.word), length) })
    }

    /// Stores no more than was read through [`Self::bytes`].
    pub fn write(&self, bytes: &[u8]) {
        assert!(!self.is_null() && bytes.len() <= self.limit());
        // SAFETY: by the contract of `new`.
        unsafe { with_exposed_provenance_mut::<u8>(self.word).copy_from(bytes.as_ptr(), bytes.len()) }
    }

    /// For a four-byte binary item passed by reference, whether its byte order is foreign.
    pub fn fullword_is_swapped(&self) -> Option<bool> {
        self.field.filter(|field| field.address == self.word)?.fullword_is_swapped()
    }

    /// An item with no usage of its own, such as a group, is taken to be like the completion code.
    fn is_swapped(&self) -> bool {
        let as_ibm = cfg!(target_endian = "little");
        match self.convention {
            Convention::C => false,
            Convention::BigEndianCobol => as_ibm,
            Convention::GnuCobol(call) => {
                let like_comp_code = || call.field(call.count().checked_sub(2)?)?.fullword_is_swapped();
                self.fullword_is_swapped().or_else(like_comp_code).unwrap_or(as_ibm)
            }
        }
    }

    fn limit(&self) -> usize {
        match (self.convention, self.field) {
            // A literal is passed as an equal copy of its field.
            (_, Some(field))
                if field.address == self.word || (field.is_constant() && !field.is_pointer()) =>
            {
                field.size
            }
            // A figurative constant, such as SPACES.
            (Convention::GnuCobol(_), None) => 1,
            _ => usize::MAX,
        }
    }

    fn check_writable(&self, parameter: Parameter) -> Result<(), Failure> {
        match self.field {
            Some(field) if field.is_constant() || (field.is_number() && field.address != self.word) => {
                Err(parameter.failure("takes a result, so it must be a data item passed BY REFERENCE"))
            }
            _ => Ok(()),
        }
    }
}

/// An integer argument that is known to be writable.
pub struct Output<'a>(&'a Argument);

impl Output<'_> {
    pub fn set(&self, value: i32) {
        self.0.set_if_possible(value);
    }
}

pub fn swap_if(swapped: bool, value: i32) -> i32 {
    if swapped { value.swap_bytes() } else { value }
}
