//! A whole C header: cbindgen's declarations, framed by what cbindgen cannot express.

use std::path::Path;

use super::c_declarations::{self, OVERRIDABLE, parameter_name};
use super::model::{Constant, Function, Header, Literal, Structure, Type, Value};
use super::output::{emit, join};

const PLATFORM: &str = r#"#include <stddef.h>

#if !defined(__LP64__)
#error "Carteiro's MQI is for 64-bit programs only"
#endif

#ifndef MQ_64_BIT
#define MQ_64_BIT
#endif

/* Programs use these where other platforms need a calling convention or a pointer qualifier. */
#define MQENTRY
#define MQPOINTER *"#;

pub fn text(header: &Header, scratch: &Path) -> String {
    let Header { name, summary, .. } = header;
    let guard = format!("{}_INCLUDED", name[1..].to_uppercase());
    let prelude = if *name == "cmqc" { PLATFORM } else { "#include \"cmqc.h\"" };
    let sections = [
        format!("/* {name}.h: {summary}. Generated from Carteiro's abi/ tables; do not edit. */"),
        format!("#ifndef {guard}\n#define {guard}"),
        prelude.into(),
        // cbindgen's own `extern "C"` comes with `//` comments, which C89 lacks.
        "#ifdef __cplusplus\nextern \"C\" {\n#endif".into(),
        c_declarations::text(header, scratch),
        join(header.callbacks.iter().map(callback), "\n"),
        "#ifdef __cplusplus\n}\n#endif".into(),
        constants(header),
        initialisers(header),
        format!("#endif /* {guard} */"),
    ];
    join(sections.iter().map(|section| section.trim()).filter(|section| !section.is_empty()), "\n\n") + "\n"
}

/// A function type, which Rust has only behind a pointer.
fn callback(Function { name, summary, parameters }: &Function) -> String {
    let parameters = parameters.iter().map(|each| format!("  {} {}", each.c_type, parameter_name(each)));
    let mut out = String::new();
    emit!(out, "/* {summary} */");
    emit!(out, "typedef void {name}(\n{});", join(parameters, ",\n"));
    emit!(out, "typedef {name} *P{name};");
    out
}

fn constants(header: &Header) -> String {
    let mut out = String::new();
    emit!(
        out,
        "/* Characters and strings. An _ARRAY macro fills a field that has no room for a final NUL. */"
    );
    for Constant { name, literal } in &header.constants {
        let bytes = match literal {
            Literal::Integer(value) if name == OVERRIDABLE => {
                emit!(out, "\n/* A program may define this as the CCSID of its own strings. */");
                emit!(out, "#ifndef {name}\n#define {name} {value}\n#endif\n");
                continue;
            }
            Literal::Integer(_) => continue,
            Literal::Char(byte) => {
                emit!(out, "#define {name} {}", character(*byte));
                continue;
            }
            Literal::Text(text) => text.as_bytes(),
            Literal::Bytes(bytes) => bytes,
        };
        let strings =
            bytes.chunks(32).map(|line| format!("\"{}\"", join(line.iter().copied().map(escape), "")));
        out += &definition(name, strings.collect(), "");
        out += &definition(&format!("{name}_ARRAY"), bytes.chunks(16).map(characters).collect(), ",");
    }
    out
}

fn initialisers(header: &Header) -> String {
    let defaults = header.structures.iter().filter_map(|structure| {
        Some(definition(
            &format!("{}_DEFAULT", structure.name),
            fields(structure, &structure.defaults()?),
            ",",
        ))
    });
    let others = header.initialisers.iter().map(|each| {
        format!("/* {} */\n", each.summary)
            + &definition(&each.name, fields(&each.structure, &each.values), ",")
    });
    let heading = "/* Initialisers, to be used in braces: MQMD md = {MQMD_DEFAULT}; */\n".to_owned();
    join([heading].into_iter().chain(defaults).chain(others), "\n")
}

fn fields(structure: &Structure, values: &[Value]) -> Vec<String> {
    structure.fields.iter().zip(values).map(|(field, value)| expression(value, &field.ty)).collect()
}

fn expression(value: &Value, ty: &Type) -> String {
    match (value, ty) {
        (Value::Named { names, .. }, Type::Array(..)) => format!("{{{}_ARRAY}}", names[0]),
        (Value::Named { names, .. }, _) => names.join(" + "),
        (Value::Literal(Literal::Integer(value)), _) => value.to_string(),
        (Value::Literal(Literal::Char(byte)), _) => character(*byte),
        (Value::Literal(Literal::Text(text)), Type::Pointer) => format!("(MQPTR){text:?}"),
        (Value::Literal(Literal::Text(text)), _) if text.len() < ty.size() => format!("{{{text:?}}}"),
        (Value::Literal(Literal::Text(text)), _) => format!("{{{}}}", characters(text.as_bytes())),
        (Value::Literal(Literal::Bytes(bytes)), _) => format!("{{{}}}", characters(bytes)),
        (Value::Null, _) => "NULL".into(),
        (Value::List(values), _) => format!("{{{}}}", join(values, ", ")),
        (Value::Fields(values), Type::Structure(embedded)) => {
            format!("{{ \\\n    {} \\\n  }}", fields(embedded, values).join(", \\\n    "))
        }
        (Value::Fields(_), _) => unreachable!("only structures have fields"),
    }
}

fn definition(name: &str, lines: Vec<String>, separator: &str) -> String {
    match &lines[..] {
        [line] => format!("#define {name} {line}\n"),
        _ => format!("#define {name} \\\n  {}\n", lines.join(&format!("{separator} \\\n  "))),
    }
}

fn characters(bytes: &[u8]) -> String {
    join(bytes.iter().copied().map(character), ",")
}

fn character(byte: u8) -> String {
    format!("'{}'", escape(byte))
}

fn escape(byte: u8) -> String {
    if byte == 0 { r"\0".into() } else { byte.escape_ascii().to_string() }
}
