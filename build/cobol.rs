//! The copybooks.
//!
//! They read the same in fixed and free format: code keeps to columns 8 to 72, a comment is `*>` in
//! column 7, and no literal is continued.

use super::model::{Constant, Field, Header, Literal, Structure, Type, Value};
use super::output::{emit, join};

const LAST_COLUMN: usize = 72;
const INTEGER: &str = "PIC S9(9) BINARY";

/// BINARY is big-endian unless the compiler is told otherwise, so COBOL's native encoding is not C's.
const NATIVE_ENCODING: (&str, Literal) = ("MQENC_NATIVE", Literal::Integer(273));

pub struct Book {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Flavour {
    /// With VALUE clauses, for WORKING-STORAGE.
    Values,
    /// Without, for the LINKAGE SECTION.
    Linkage,
}

pub fn books(header: &Header) -> Vec<Book> {
    let mut books = vec![constants(header)];
    for structure in &header.structures {
        books.extend([Flavour::Values, Flavour::Linkage].map(|flavour| layout(structure, flavour)));
    }
    books
}

fn constants(header: &Header) -> Book {
    let stem = header.name.strip_suffix('c').expect("C headers end in c").to_uppercase();
    let mut book = Book::new(stem + "V", &format!("The constants of {}.", header.summary));
    for Constant { name, literal } in &header.constants {
        let ty = match literal {
            Literal::Integer(_) => Type::Int32,
            Literal::Char(_) => Type::Char,
            Literal::Text(text) => Type::Array(Box::new(Type::Char), text.len()),
            Literal::Bytes(bytes) => Type::Array(Box::new(Type::Byte), bytes.len()),
        };
        let value = spell(constant(name, literal), &ty);
        book.entry(10, &name.replace('_', "-"), &[picture(&ty), format!("VALUE {value}")]);
    }
    book
}

fn layout(structure: &Structure, flavour: Flavour) -> Book {
    let name = structure.name.as_str();
    // Book names stay within the eight characters of a z/OS member.
    let stem = match name {
        "MQCHARV" => "MQCHRV",
        "MQCFIL64" => "MQCFXL",
        "MQCFIN64" => "MQCFXN",
        _ => name,
    };
    let group = match name {
        "MQMD1" | "MQMD2" => "MQMD",
        "MQTMC2" => "MQTMC",
        _ => name,
    };
    let (suffix, values) = match flavour {
        Flavour::Values => ('V', structure.defaults()),
        Flavour::Linkage => ('L', None),
    };
    let mut book = Book::new(format!("C{stem}{suffix}"), &structure.summary);
    book.group(10, group, structure, values.as_deref());
    book
}

impl Book {
    fn new(name: String, summary: &str) -> Self {
        let mut text = String::new();
        for line in [&name, summary, "Generated from Carteiro's abi/ tables; do not edit."] {
            emit!(text, "      *> {line}");
        }
        Self { name, text }
    }

    fn group(&mut self, level: usize, name: &str, structure: &Structure, values: Option<&[Value]>) {
        self.entry(level, name, &[]);
        for (index, field) in structure.fields.iter().enumerate().filter(|(_, field)| !is_tail(field)) {
            if field.padding_before > 0 {
                assert_eq!(field.padding_before, Type::Int32.size(), "padding before {}", field.name);
                let zero = Value::Literal(Literal::Integer(0));
                self.item(level + 5, "FILLER", &Type::Int32, values.and(Some(&zero)));
            }
            let item = format!("{name}-{}", field.name.to_uppercase());
            self.item(level + 5, &item, &field.ty, values.map(|values| &values[index]));
        }
    }

    fn item(&mut self, level: usize, name: &str, ty: &Type, value: Option<&Value>) {
        let value = match (value, ty) {
            (None, Type::Structure(embedded)) => return self.group(level, name, embedded, None),
            (None, _) => return self.entry(level, name, &[picture(ty)]),
            (Some(Value::Fields(values)), Type::Structure(embedded)) => {
                return self.group(level, name, embedded, Some(values));
            }
            (Some(Value::Fields(_)), _) => unreachable!("only structures have fields"),
            (Some(Value::List(values)), _) => return self.table(level, name, ty, values),
            (Some(Value::Null), _) => "NULL".into(),
            (Some(Value::Literal(literal)), _) => spell(literal, ty),
            (Some(Value::Named { names, literal }), _) => spell(constant(&names[0], literal), ty),
        };
        self.entry(level, name, &[picture(ty), format!("VALUE {value}")]);
    }

    /// One VALUE cannot give a table's elements different values, so the table redefines items that have them.
    /// They are named because INITIALIZE passes over FILLER.
    fn table(&mut self, level: usize, name: &str, ty: &Type, values: &[i32]) {
        self.entry(level, &format!("{name}-V"), &[]);
        for (position, value) in (1..).zip(values) {
            self.entry(level + 5, &format!("{name}-{position}"), &[INTEGER.into(), format!("VALUE {value}")]);
        }
        self.entry(level, name, &[format!("REDEFINES {name}-V"), picture(ty)]);
    }

    /// One data description, wrapped between its clauses.
    fn entry(&mut self, level: usize, name: &str, clauses: &[String]) {
        assert!(name.len() <= 30, "{name} is too long for COBOL");
        let indent = " ".repeat(7 + 2 * (level - 10) / 5);
        let mut line = format!("{indent}{level} {name}");
        for clause in clauses {
            if line.len() + " ".len() + clause.len() + ".".len() > LAST_COLUMN {
                emit!(self.text, "{line}");
                line = format!("{indent}  ");
            }
            line = format!("{line} {clause}");
        }
        assert!(line.len() < LAST_COLUMN, "the value of {name} does not fit a line");
        emit!(self.text, "{line}.");
    }
}

/// C declares the variable end of a PCF parameter as an array of one; a COBOL program adds its own.
fn is_tail(field: &Field) -> bool {
    matches!(field.ty, Type::Array(_, 1))
}

fn constant<'a>(name: &str, literal: &'a Literal) -> &'a Literal {
    if name == NATIVE_ENCODING.0 { &NATIVE_ENCODING.1 } else { literal }
}

fn picture(ty: &Type) -> String {
    match ty {
        Type::Char | Type::Byte => "PIC X".into(),
        Type::Int32 => INTEGER.into(),
        Type::Int64 => "PIC S9(18) BINARY".into(),
        Type::Pointer => "POINTER".into(),
        Type::Array(element, count) if element.size() == 1 => format!("PIC X({count})"),
        Type::Array(element, count) => format!("{} OCCURS {count}", picture(element)),
        Type::Structure(_) => unreachable!("a group has no picture"),
    }
}

fn spell(literal: &Literal, ty: &Type) -> String {
    let bytes = match literal {
        Literal::Integer(value) => {
            assert!(value.unsigned_abs() <= 999_999_999, "{value} would be cut to nine digits");
            return value.to_string();
        }
        Literal::Char(byte) => &[*byte],
        Literal::Text(text) => text.as_bytes(),
        Literal::Bytes(bytes) => bytes,
    };
    let is_text = !matches!(ty, Type::Array(element, _) if matches!(**element, Type::Byte));
    if is_text && bytes.iter().all(|&byte| byte == b' ') {
        "SPACES".into()
    } else if bytes.iter().all(|&byte| byte == 0) {
        "LOW-VALUES".into()
    } else if is_text && bytes.iter().all(|byte| (b' '..=b'~').contains(byte)) {
        format!("'{}'", bytes.escape_ascii())
    } else {
        format!("X'{}'", join(bytes.iter().map(|byte| format!("{byte:02X}")), ""))
    }
}
