//! Reads the tables, whose notation `abi/README.md` describes. A mistake in them stops the build.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::{fs, io};

use super::model::{
    Abi, Constant, Field, Function, Header, Initialiser, Literal, Parameter, Structure, Type, Typedef, Value,
    array_type,
};

/// In order of dependency.
const HEADERS: [(&str, &str); 3] = [
    ("cmqc", "the Message Queue Interface"),
    ("cmqxc", "channels and data conversion"),
    ("cmqcfc", "the Programmable Command Format"),
];

pub fn read(root: &Path) -> Abi {
    let mut scope = Scope::default();
    Abi { headers: HEADERS.map(|(name, summary)| scope.header(name, summary, &root.join(name))).into() }
}

/// Everything defined so far.
#[derive(Default)]
struct Scope {
    constants: HashMap<String, Literal>,
    typedefs: HashMap<String, String>,
    structures: HashMap<String, Rc<Structure>>,
}

impl Scope {
    fn header(&mut self, name: &'static str, summary: &'static str, folder: &Path) -> Header {
        let mut header = Header { name, summary, ..Header::default() };
        for [name, definition] in table(folder, "types.txt").lines().map(columns) {
            self.typedefs.insert(name.into(), definition.into());
            header.typedefs.push(Typedef { name: name.into(), definition: definition.into() });
        }
        for row in table(folder, "constants.txt").lines().filter(|row| !row.is_empty()) {
            let [name, value] = columns(row);
            let literal = literal(value).unwrap_or_else(|| panic!("not a constant: {row}"));
            assert!(self.constants.insert(name.into(), literal.clone()).is_none(), "{name} is defined twice");
            header.constants.push(Constant { name: name.into(), literal });
        }
        for file in ["structures.txt", "verbs.txt"] {
            for block in table(folder, file).split_terminator("\n\n") {
                self.define(block, &mut header);
            }
        }
        header
    }

    fn define(&mut self, block: &str, header: &mut Header) {
        let lines: Vec<_> = block.lines().collect();
        let [comment, heading, rows @ ..] = &lines[..] else { panic!("not a definition: {block}") };
        let summary = comment.strip_prefix("# ").unwrap_or_else(|| panic!("no summary: {block}")).to_owned();
        let mut add_structure = |scope: &mut Self, name: &str, fields: Vec<Field>| {
            let latest_version = scope.latest_version(name, &fields);
            let structure =
                Rc::new(Structure { name: name.into(), summary: summary.clone(), fields, latest_version });
            scope.structures.insert(name.into(), Rc::clone(&structure));
            header.structures.push(structure);
        };
        match heading.split_whitespace().collect::<Vec<_>>()[..] {
            ["structure", name] => add_structure(self, name, self.fields(rows)),
            ["snapshot", name, "of", original, "version", version] => {
                add_structure(self, name, self.snapshot(original, version));
            }
            ["initialiser", name, "of", structure] => {
                let structure = Rc::clone(self.structure(structure));
                let values = self.defaults_except(&structure, rows.iter().copied().map(columns));
                header.initialisers.push(Initialiser { name: name.into(), summary, structure, values });
            }
            ["verb", name] => header.verbs.push(function(name, summary, rows)),
            ["callback", name] => header.callbacks.push(function(name, summary, rows)),
            _ => panic!("not a heading: {heading}"),
        }
    }

    fn fields(&self, rows: &[&str]) -> Vec<Field> {
        let mut fields = Vec::new();
        let mut since_version = 1;
        for row in rows {
            let [name, c_type, default] = columns(row);
            if name == "version" {
                since_version = number(c_type);
                continue;
            }
            let ty = self.resolve(c_type);
            let previous_end = fields.last().map_or(0, Field::end);
            let offset = previous_end.next_multiple_of(ty.alignment());
            fields.push(Field {
                name: name.into(),
                c_type: c_type.into(),
                since_version,
                offset,
                padding_before: offset - previous_end,
                default: (!default.is_empty()).then(|| self.value(default, &ty)),
                ty,
            });
        }
        fields
    }

    fn snapshot(&self, original: &str, version: &str) -> Vec<Field> {
        let mut fields = self.structure(original).fields.clone();
        fields.retain(|field| field.since_version <= number(version));
        for field in fields.iter_mut().filter(|field| field.name == "Version") {
            field.default = Some(self.value(&format!("{original}_VERSION_{version}"), &field.ty));
        }
        fields
    }

    /// Not every version adds a field: MQCFH has three of one layout, and MQRFH2 starts at 2.
    fn latest_version(&self, name: &str, fields: &[Field]) -> usize {
        let default = fields.iter().find_map(|field| match &field.default {
            Some(Value::Named { literal, .. }) if field.name == "Version" => Some(literal),
            _ => None,
        });
        match self.constants.get(&format!("{name}_CURRENT_VERSION")).or(default) {
            Some(&Literal::Integer(version)) => usize::try_from(version).expect("versions are positive"),
            _ => fields.last().map_or(1, |field| field.since_version),
        }
    }

    fn structure(&self, name: &str) -> &Rc<Structure> {
        self.structures.get(name).unwrap_or_else(|| panic!("unknown type {name}"))
    }

    fn resolve(&self, c_type: &str) -> Type {
        if let Some((element, count)) = array_type(c_type) {
            return Type::Array(Box::new(self.resolve(element)), count);
        }
        match c_type {
            "char" => Type::Char,
            "unsigned char" => Type::Byte,
            "int" => Type::Int32,
            "long" => Type::Int64,
            _ if c_type.starts_with("PMQ") || c_type.ends_with('*') => Type::Pointer,
            _ => match self.typedefs.get(c_type) {
                Some(definition) => self.resolve(definition),
                None => Type::Structure(Rc::clone(self.structure(c_type))),
            },
        }
    }

    fn value(&self, text: &str, ty: &Type) -> Value {
        if let (Type::Structure(embedded), Some(changes)) = (ty, text.strip_prefix("default")) {
            let changes = changes.split_whitespace().map(|change| {
                change.split_once('=').unwrap_or_else(|| panic!("not Field=value: {change}")).into()
            });
            return Value::Fields(self.defaults_except(embedded, changes));
        }
        if let Some(list) = between(text, "{", "}") {
            return Value::List(list.split(',').map(number).collect());
        }
        match text {
            "NULL" => Value::Null,
            "blanks" => Value::Literal(Literal::Text(" ".repeat(ty.size()))),
            _ => literal(text).map_or_else(|| self.sum(text), Value::Literal),
        }
    }

    fn sum(&self, text: &str) -> Value {
        let names: Vec<_> = text.split('+').map(String::from).collect();
        let literal = names
            .iter()
            .map(|name| self.constants.get(name).unwrap_or_else(|| panic!("unknown constant {name}")).clone())
            .reduce(|left, right| match (left, right) {
                (Literal::Integer(left), Literal::Integer(right)) => Literal::Integer(left + right),
                _ => panic!("only integers add up: {text}"),
            })
            .expect("split yields at least one name");
        Value::Named { names, literal }
    }

    fn defaults_except<'a>(
        &self,
        structure: &Structure,
        changes: impl Iterator<Item = [&'a str; 2]>,
    ) -> Vec<Value> {
        let Structure { name, fields, .. } = structure;
        let mut values = structure.defaults().unwrap_or_else(|| panic!("{name} has no default"));
        for [changed, value] in changes {
            let index = fields.iter().position(|field| field.name == changed);
            let index = index.unwrap_or_else(|| panic!("{name} has no field {changed}"));
            values[index] = self.value(value, &fields[index].ty);
        }
        values
    }
}

fn function(name: &str, summary: String, rows: &[&str]) -> Function {
    let parameters = rows.iter().map(|row| {
        let [name, c_type, direction] = columns(row).map(String::from);
        assert!(matches!(&*direction, "in" | "out" | "inout"), "no direction: {row}");
        Parameter { name, c_type, direction }
    });
    Function { name: name.into(), summary, parameters: parameters.collect() }
}

fn literal(text: &str) -> Option<Literal> {
    let byte = |hex: &str| u8::from_str_radix(hex, 16).ok();
    if let Some(string) = between(text, "\"", "\"") {
        Some(Literal::Text(string.into()))
    } else if let Some(hex) = between(text, "x\"", "\"") {
        let bytes = (0..hex.len()).step_by(2).map(|at| byte(hex.get(at..at + 2)?));
        bytes.collect::<Option<_>>().map(Literal::Bytes)
    } else if let Some(count) = between(text, "zeros(", ")") {
        Some(Literal::Bytes(vec![0; number(count)]))
    } else if let Some(hex) = between(text, r"'\x", "'") {
        byte(hex).map(Literal::Char)
    } else if let [b'\'', character, b'\''] = *text.as_bytes() {
        Some(Literal::Char(character))
    } else {
        text.parse().ok().map(Literal::Integer)
    }
}

/// A header with nothing of one kind has no file for it.
fn table(folder: &Path, file: &str) -> String {
    let path = folder.join(file);
    match fs::read_to_string(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound && folder.is_dir() => String::new(),
        read => read.unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display())),
    }
}

/// Splits a row at blanks; the last column takes the rest, and missing ones are empty.
fn columns<const N: usize>(row: &str) -> [&str; N] {
    let mut rest = row.trim();
    std::array::from_fn(|index| {
        let (column, after) = rest.split_once(' ').filter(|_| index + 1 < N).unwrap_or((rest, ""));
        rest = after.trim_start();
        column
    })
}

fn between<'a>(text: &'a str, open: &str, close: &str) -> Option<&'a str> {
    text.strip_prefix(open)?.strip_suffix(close)
}

fn number<T: std::str::FromStr>(text: &str) -> T {
    text.parse().unwrap_or_else(|_| panic!("not a number: {text}"))
}
