//! The Rust behind `mqi::constants`, `mqi::structures` and `mqi::names`.

use std::ops::Range;

use super::model::{Abi, Constant, Field, Literal, Structure, Type, Value};
use super::output::{emit, join};

/// The families that `mqi::names` can spell out, each with what its members are.
const FAMILIES: [(&str, &str); 10] = [
    ("MQCC", "Completion codes"),
    ("MQCNO", "Connect options"),
    ("MQOO", "Open options"),
    ("MQCO", "Close options"),
    ("MQPMO", "Put options"),
    ("MQGMO", "Get options"),
    ("MQMO", "Match options"),
    ("MQAT", "Application types"),
    ("MQMT", "Message types"),
    ("MQPER", "Kinds of persistence"),
];

pub fn constants(abi: &Abi) -> String {
    let mut out = String::new();
    for Constant { name, literal } in abi.constants() {
        match literal {
            Literal::Integer(value) => emit!(out, "pub const {name}: i32 = {value};"),
            Literal::Char(value) => emit!(out, "pub const {name}: u8 = b'{}';", value.escape_ascii()),
            Literal::Text(text) => emit!(out, "pub const {name}: [u8; {}] = *b{text:?};", text.len()),
            Literal::Bytes(bytes) => emit!(out, "pub const {name}: [u8; {}] = {bytes:?};", bytes.len()),
        }
    }
    out
}

pub fn names(abi: &Abi) -> String {
    let mut out = String::new();
    let mut table = |declaration: String, entries: Vec<(&str, i32)>| {
        emit!(out, "{declaration}: &[(&str, i32)] = &{entries:?};");
    };

    let mut reasons = integers(abi, &["MQRC", "MQRCCF"]);
    reasons.sort_by_key(|&(_, value)| value);
    table("static REASONS".into(), reasons);

    table("/// Feedback codes.\npub static MQFB".into(), integers(abi, &["MQFB"]));

    let mut selectors = integers(abi, &["MQIA", "MQCA"]);
    selectors.retain(|(name, _)| !matches!(&name["MQIA_".len()..], "FIRST" | "LAST" | "LAST_USED"));
    table("/// The selectors of MQINQ and MQSET.\npub static SELECTORS".into(), selectors);

    for (family, members) in FAMILIES {
        let mut entries = integers(abi, &[family]);
        entries.retain(|(name, _)| !["_VERSION", "_LENGTH", "_MASK"].iter().any(|part| name.contains(part)));
        table(format!("/// {members}.\npub static {family}"), entries);
    }
    out
}

fn integers<'a>(abi: &'a Abi, families: &[&str]) -> Vec<(&'a str, i32)> {
    abi.constants()
        .filter_map(|Constant { name, literal }| match (name.split_once('_'), literal) {
            (Some((family, _)), &Literal::Integer(value)) if families.contains(&family) => {
                Some((name.as_str(), value))
            }
            _ => None,
        })
        .collect()
}

pub fn structures(abi: &Abi) -> String {
    join(abi.structures().map(|structure| declaration(structure) + &implementation(structure)), "\n")
}

fn declaration(structure: &Structure) -> String {
    let mut out = String::new();
    emit!(out, "/// `{}`: {}", structure.name, structure.summary);
    emit!(out, "#[repr(C)]");
    emit!(out, "#[derive(Clone, Copy, Debug, PartialEq, Eq, FromBytes, IntoBytes, Immutable, KnownLayout)]");
    emit!(out, "pub struct {} {{", type_name(structure));
    for member in members(structure) {
        match member {
            Member::Padding { name, size } => emit!(out, "    pub {name}: [u8; {size}],"),
            Member::Field(_, field) => emit!(out, "    pub {}: {},", field_name(field), rust_type(&field.ty)),
        }
    }
    emit!(out, "}}");
    out
}

fn implementation(structure: &Structure) -> String {
    let lengths: Vec<_> = (1..=structure.latest_version).map(|version| structure.length(version)).collect();
    let default = instance(structure, structure.defaults().as_deref());
    let mut out = String::new();
    emit!(out, "impl Structure for {} {{", type_name(structure));
    emit!(out, "    const NAME: &str = {:?};", structure.name);
    emit!(out, "    const DEFAULT: Self = {default};");
    emit!(out, "    const VERSION_LENGTHS: &[usize] = &{lengths:?};");
    emit!(out, "    const INTEGERS: &[Range<usize>] = &{:?};", spans(structure, is_integer));
    emit!(out, "    const TEXTS: &[Range<usize>] = &{:?};", spans(structure, is_text));
    emit!(out, "    fn swap_integers(&mut self) {{");
    for field in &structure.fields {
        let name = field_name(field);
        match &field.ty {
            Type::Int32 | Type::Int64 => emit!(out, "        self.{name} = self.{name}.swap_bytes();"),
            Type::Array(element, _) if matches!(**element, Type::Int32 | Type::Int64) => {
                emit!(out, "        self.{name} = self.{name}.map({}::swap_bytes);", rust_type(element));
            }
            Type::Structure(_) => emit!(out, "        self.{name}.swap_integers();"),
            Type::Char | Type::Byte | Type::Pointer | Type::Array(..) => {}
        }
    }
    emit!(out, "    }}\n}}");
    out
}

/// Where the fields of one kind lie, those of embedded structures included.
fn spans(structure: &Structure, is_wanted: fn(&Type) -> bool) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for field in &structure.fields {
        if let Type::Structure(embedded) = &field.ty {
            let within = spans(embedded, is_wanted).into_iter();
            found.extend(within.map(|span| field.offset + span.start..field.offset + span.end));
        } else if is_wanted(&field.ty) {
            found.push(field.offset..field.end());
        }
    }
    found
}

fn is_integer(ty: &Type) -> bool {
    matches!(ty, Type::Int32 | Type::Int64)
}

fn is_text(ty: &Type) -> bool {
    match ty {
        Type::Array(element, _) => is_text(element),
        scalar => matches!(scalar, Type::Char),
    }
}

enum Member<'a> {
    Field(usize, &'a Field),
    Padding { name: String, size: usize },
}

/// The fields with their indexes, and the gaps between them: `IntoBytes` allows no hidden padding.
fn members(structure: &Structure) -> Vec<Member<'_>> {
    let padding = |offset: usize, size: usize| {
        (size > 0).then(|| Member::Padding { name: format!("padding_{}", offset - size), size })
    };
    let mut members = Vec::new();
    for (index, field) in structure.fields.iter().enumerate() {
        members.extend(padding(field.offset, field.padding_before));
        members.push(Member::Field(index, field));
    }
    members.extend(padding(structure.size(), structure.tail_padding()));
    members
}

fn instance(structure: &Structure, values: Option<&[Value]>) -> String {
    let members = members(structure).into_iter().map(|member| match member {
        Member::Padding { name, size } => format!("{name}: [0; {size}]"),
        Member::Field(index, field) => {
            let value = values.map_or(&Value::Null, |values| &values[index]);
            format!("{}: {}", field_name(field), expression(value, &field.ty))
        }
    });
    format!("{} {{ {} }}", type_name(structure), join(members, ", "))
}

fn expression(value: &Value, ty: &Type) -> String {
    match (value, ty) {
        (Value::Named { names, .. }, Type::Int64) => format!("({}) as i64", names.join(" + ")),
        (Value::Named { names, .. }, _) => names.join(" + "),
        (Value::Literal(Literal::Integer(value)), _) => value.to_string(),
        (Value::Literal(Literal::Char(value)), _) => value.to_string(),
        (Value::Literal(Literal::Text(text)), _) => format!("nul_filled(b{text:?})"),
        (Value::Literal(Literal::Bytes(bytes)), _) => format!("{bytes:?}"),
        (Value::List(values), _) => format!("{values:?}"),
        (Value::Fields(values), Type::Structure(embedded)) => instance(embedded, Some(values)),
        (Value::Fields(_), _) => unreachable!("only structures have fields"),
        (Value::Null, Type::Array(_, count)) => format!("[0; {count}]"),
        (Value::Null, _) => "0".into(),
    }
}

fn rust_type(ty: &Type) -> String {
    match ty {
        Type::Char | Type::Byte => "u8".into(),
        Type::Int32 => "i32".into(),
        Type::Int64 => "i64".into(),
        Type::Pointer => "usize".into(),
        Type::Array(element, count) => format!("[{}; {count}]", rust_type(element)),
        Type::Structure(structure) => type_name(structure),
    }
}

/// `MQMD` becomes `Mqmd`.
pub fn type_name(structure: &Structure) -> String {
    let (initial, rest) = structure.name.split_at(1);
    initial.to_owned() + &rest.to_lowercase()
}

/// `ReplyToQMgr` becomes `reply_to_q_mgr`.
pub fn field_name(field: &Field) -> String {
    let letters = match field.name.as_str() {
        "Type" => return "r#type".into(),
        "VSCCSID" => return "vs_ccsid".into(),
        name => name.as_bytes(),
    };
    let is_lowercase = |index: usize| letters.get(index).is_some_and(u8::is_ascii_lowercase);
    let mut name = String::new();
    for (index, letter) in letters.iter().enumerate() {
        if index > 0 && letter.is_ascii_uppercase() && (is_lowercase(index - 1) || is_lowercase(index + 1)) {
            name.push('_');
        }
        name.push(letter.to_ascii_lowercase().into());
    }
    name
}
