//! The headers, through gcc and g++.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::include::GENERATED;
use crate::inventory::{Layout, STRUCTURES, Value, all_constants};
use crate::tool::run_silently;

const CALLER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/abi/caller.c");

#[test]
fn a_typical_caller_is_clean_under_every_standard() {
    for standard in ["c89", "c99", "c11", "c17", "c2x", "c++98", "c++11", "c++17", "c++20"] {
        compile_and_run(standard, Path::new(CALLER));
    }
}

#[test]
fn c_sees_every_constant_layout_and_default() {
    check_everything("c89");
}

#[test]
fn cpp_sees_every_constant_layout_and_default() {
    check_everything("c++17");
}

fn check_everything(standard: &str) {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("everything.c");
    let checks = constant_checks() + &structure_checks();
    let program = format!(
        "#include <stdio.h>
         #include <string.h>
         #include <cmqc.h>
         #include <cmqxc.h>
         #include <cmqcfc.h>
         #define CHECK(fact) if (!(fact)) puts(\"false: \" #fact);
         int main(void) {{\n{checks}\nreturn 0;\n}}\n"
    );
    fs::write(&source, program).unwrap();
    compile_and_run(standard, &source);
}

fn constant_checks() -> String {
    let check = |name: &str, value: Value| match value {
        // `#if` takes an unknown name for 0, so it must also be defined.
        Value::Integer(value) => {
            format!("#if !defined({name}) || {name} != {value}\n#error {name} is not {value}\n#endif\n")
        }
        Value::Char(value) => format!("CHECK({name} == {value})\n"),
        Value::Bytes(bytes) => {
            let (length, list) = (bytes.len(), list(&bytes));
            format!(
                "{{ const MQBYTE expected[] = {{{list}}}; const MQCHAR array[] = {{{name}_ARRAY}};
                 CHECK(sizeof {name} == {length} + 1 && !memcmp({name}, expected, {length}))
                 CHECK(sizeof array == {length} && !memcmp(array, {name}, {length})) }}\n"
            )
        }
    };
    all_constants().map(|constant| check(constant.name, constant.expected)).collect()
}

fn structure_checks() -> String {
    let mut checks = String::new();
    for structure in STRUCTURES {
        let (name, Layout { size, alignment }) = (structure.name, &structure.expected);
        checks += &format!(
            "{{ struct aligned {{ char first; struct tag{name} second; }};
             CHECK(sizeof({name}) == {size} && offsetof(struct aligned, second) == {alignment}) }}\n"
        );
        for member in structure.members() {
            let (path, offset, size) = (&member.path, member.bytes.start, member.bytes.len());
            checks += &format!(
                "CHECK(offsetof({name}, {path}) == {offset} && sizeof ((P{name})0)->{path} == {size})\n"
            );
        }
        // Programs never make an MQCBC, so it has no initialiser. `static` zeroes the others' padding.
        if name != "MQCBC" {
            checks += &format!(
                "{{ static const {name} default_{name} = {{{name}_DEFAULT}}; const MQBYTE rust[] = {{{}}};
                 CHECK(!memcmp(&default_{name}, rust, {size})) }}\n",
                list(&(structure.default)())
            );
        }
    }
    checks
}

fn list(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte},")).collect()
}

fn compile_and_run(standard: &str, source: &Path) {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("program");
    let (compiler, language) = if standard.starts_with("c++") { ("g++", "c++") } else { ("gcc", "c") };
    run_silently(
        Command::new(compiler)
            .args(["-Wall", "-Wextra", "-Werror", "-pedantic", "-I", GENERATED, "-x", language])
            .arg(format!("-std={standard}"))
            .args([source, Path::new("-o"), &program]),
    );
    run_silently(&mut Command::new(program));
}
