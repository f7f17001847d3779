//! Lists every constant and field by name, for `tests/abi` to look up in an independent source.

use super::model::Abi;
use super::output::{emit, join};
use super::rust::{field_name, type_name};

pub fn list(abi: &Abi) -> String {
    let mut out = String::new();
    emit!(out, "constants! {{");
    for header in &abi.headers {
        let names = header.constants.iter().map(|constant| &constant.name);
        emit!(out, "    {} {{ {} }}", header.name, join(names, " "));
    }
    emit!(out, "}}\nstructures! {{");
    for structure in abi.structures() {
        let fields = (structure.fields.iter())
            .map(|field| format!("{} {} {:?}", field.name, field_name(field), field.c_type));
        emit!(out, "    {} {} {{ {} }}", structure.name, type_name(structure), join(fields, ", "));
    }
    emit!(out, "}}");
    out
}
