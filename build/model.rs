//! The interface as the generators see it: names resolved and fields laid out.

use std::rc::Rc;

pub struct Abi {
    pub headers: Vec<Header>,
}

impl Abi {
    pub fn constants(&self) -> impl Iterator<Item = &Constant> {
        self.headers.iter().flat_map(|header| &header.constants)
    }

    pub fn structures(&self) -> impl Iterator<Item = &Rc<Structure>> {
        self.headers.iter().flat_map(|header| &header.structures)
    }
}

#[derive(Default)]
pub struct Header {
    /// The file name without `.h`.
    pub name: &'static str,
    pub summary: &'static str,
    pub typedefs: Vec<Typedef>,
    pub constants: Vec<Constant>,
    pub structures: Vec<Rc<Structure>>,
    pub initialisers: Vec<Initialiser>,
    pub verbs: Vec<Function>,
    pub callbacks: Vec<Function>,
}

pub struct Typedef {
    pub name: String,
    /// As C spells it: `unsigned char`, `MQBYTE[4]`, `void *`.
    pub definition: String,
}

pub struct Constant {
    pub name: String,
    pub literal: Literal,
}

#[derive(Clone)]
pub enum Literal {
    Integer(i32),
    Char(u8),
    Text(String),
    Bytes(Vec<u8>),
}

/// What a field starts out as.
#[derive(Clone)]
pub enum Value {
    /// Text may be shorter than its field, or be what a pointer points to.
    Literal(Literal),
    /// A constant, or a sum of integer constants.
    Named {
        names: Vec<String>,
        literal: Literal,
    },
    Null,
    List(Vec<i32>),
    /// One value for each field of an embedded structure.
    Fields(Vec<Value>),
}

#[derive(Clone)]
pub enum Type {
    Char,
    Byte,
    Int32,
    Int64,
    Pointer,
    Array(Box<Type>, usize),
    Structure(Rc<Structure>),
}

impl Type {
    pub fn size(&self) -> usize {
        match self {
            Self::Char | Self::Byte => 1,
            Self::Int32 => 4,
            Self::Int64 | Self::Pointer => 8,
            Self::Array(element, count) => element.size() * count,
            Self::Structure(structure) => structure.size(),
        }
    }

    pub fn alignment(&self) -> usize {
        match self {
            Self::Array(element, _) => element.alignment(),
            Self::Structure(structure) => structure.alignment(),
            scalar => scalar.size(),
        }
    }
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub c_type: String,
    pub ty: Type,
    pub since_version: usize,
    pub offset: usize,
    /// The bytes that alignment skips just before this field.
    pub padding_before: usize,
    pub default: Option<Value>,
}

impl Field {
    pub fn end(&self) -> usize {
        self.offset + self.ty.size()
    }
}

pub struct Structure {
    pub name: String,
    pub summary: String,
    pub fields: Vec<Field>,
    pub latest_version: usize,
}

impl Structure {
    pub fn alignment(&self) -> usize {
        self.fields.iter().map(|field| field.ty.alignment()).max().unwrap_or(1)
    }

    pub fn size(&self) -> usize {
        self.length(self.latest_version).next_multiple_of(self.alignment())
    }

    pub fn tail_padding(&self) -> usize {
        self.size() - self.length(self.latest_version)
    }

    /// Where the last field of `version` ends.
    pub fn length(&self, version: usize) -> usize {
        self.fields.iter().rfind(|field| field.since_version <= version).map_or(0, Field::end)
    }

    /// `None` for a structure that only the queue manager fills in.
    pub fn defaults(&self) -> Option<Vec<Value>> {
        self.fields.iter().map(|field| field.default.clone()).collect()
    }
}

/// A C macro that initialises a structure.
pub struct Initialiser {
    pub name: String,
    pub summary: String,
    pub structure: Rc<Structure>,
    pub values: Vec<Value>,
}

pub struct Function {
    pub name: String,
    pub summary: String,
    pub parameters: Vec<Parameter>,
}

pub struct Parameter {
    pub name: String,
    pub c_type: String,
    /// `in`, `out` or `inout`.
    pub direction: String,
}

/// Splits `MQCHAR[20]` into `MQCHAR` and 20.
pub fn array_type(c_type: &str) -> Option<(&str, usize)> {
    let (element, count) = c_type.strip_suffix(']')?.split_once('[')?;
    Some((element, count.parse().ok()?))
}
