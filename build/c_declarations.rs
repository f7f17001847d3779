//! The part of a header that cbindgen writes: integer constants, typedefs, structures and verbs.
//!
//! Its input is Rust made for the purpose, with C's names and types. It is parsed, never compiled.

use std::path::Path;

use cbindgen::{Builder, Config, DocumentationStyle, ExportConfig, Language, Style};

use super::model::{Constant, Function, Header, Literal, Parameter, Typedef, array_type};
use super::output::{emit, join, save};

/// The one constant that a program may define for itself, so cbindgen must leave it out.
pub const OVERRIDABLE: &str = "MQCCSI_APPL";

pub fn text(header: &Header, scratch: &Path) -> String {
    let source = Source::of(header);
    let path = scratch.join(format!("cbindgen/{}.rs", header.name));
    save(&path, &source.text);

    let config = Config {
        language: Language::C,
        style: Style::Tag,
        documentation_style: DocumentationStyle::C,
        no_includes: true,
        export: ExportConfig { include: source.types, ..ExportConfig::default() },
        ..Config::default()
    };
    let bindings = Builder::new().with_config(config).with_src(&path).generate();

    let mut text = Vec::new();
    bindings.unwrap_or_else(|error| panic!("cbindgen refused {}: {error}", path.display())).write(&mut text);
    // cbindgen follows each constant with a blank line, which would double the header's length.
    String::from_utf8(text).expect("cbindgen writes UTF-8").replace("\n\n#define", "\n#define")
}

#[derive(Default)]
struct Source {
    text: String,
    /// cbindgen drops a type that no function uses, unless it is asked for by name.
    types: Vec<String>,
}

impl Source {
    fn of(header: &Header) -> Self {
        let mut source = Self::default();
        for Constant { name, literal } in &header.constants {
            if let Literal::Integer(value) = literal
                && name != OVERRIDABLE
            {
                emit!(source.text, "pub const {name}: i32 = {value};");
            }
        }
        for Typedef { name, definition } in &header.typedefs {
            if let Some(opaque) = definition.strip_prefix("struct ") {
                emit!(source.text, "pub struct {opaque};");
            }
            source.typedef(name, definition);
        }
        for structure in &header.structures {
            let name = &structure.name;
            let fields =
                structure.fields.iter().map(|field| format!("{}: {}", field.name, rust_type(&field.c_type)));
            emit!(source.text, "/// {}", structure.summary);
            emit!(source.text, "#[repr(C)] pub struct tag{name} {{ {} }}", join(fields, ", "));
            source.typedef(name, &format!("struct tag{name}"));
        }
        header.verbs.iter().for_each(|verb| source.verb(verb));
        source
    }

    /// Defines `MQX`, and with it the pointers `PMQX` and `PPMQX`.
    fn typedef(&mut self, name: &str, definition: &str) {
        emit!(self.text, "pub type {name} = {};", rust_type(definition));
        self.types.push(name.into());
        if name.starts_with("MQ") {
            self.typedef(&format!("P{name}"), &format!("{name} *"));
            self.typedef(&format!("PP{name}"), &format!("P{name} *"));
        }
    }

    fn verb(&mut self, Function { name, summary, parameters }: &Function) {
        emit!(self.text, "/// {summary}");
        for (direction, label) in [("inout", "Updates"), ("out", "Sets")] {
            let mut written = parameters.iter().filter(|each| each.direction == direction).peekable();
            if written.peek().is_some() {
                emit!(self.text, "/// {label} {}.", join(written.map(parameter_name), ", "));
            }
        }
        let parameters =
            parameters.iter().map(|each| format!("{}: {}", parameter_name(each), rust_type(&each.c_type)));
        emit!(self.text, "#[unsafe(no_mangle)] pub extern \"C\" fn {name}({}) {{}}", join(parameters, ", "));
    }
}

/// The `p` also keeps clear of other headers' macros, such as Xlib's `Status`.
pub fn parameter_name(Parameter { name, c_type, .. }: &Parameter) -> String {
    if c_type.starts_with('P') { format!("p{name}") } else { name.clone() }
}

/// The Rust that cbindgen turns back into `c_type`.
fn rust_type(c_type: &str) -> String {
    if let Some((element, count)) = array_type(c_type) {
        return format!("[{element}; {count}]");
    }
    if let Some(target) = c_type.strip_suffix(" *") {
        return format!("*mut {}", rust_type(target));
    }
    match c_type.split_once(' ') {
        Some(("struct", tag)) => tag.into(),
        Some(("signed", base)) => format!("c_s{base}"),
        Some(("unsigned", base)) => format!("c_u{base}"),
        _ if c_type.contains("MQ") => c_type.into(),
        _ => format!("c_{c_type}"),
    }
}
