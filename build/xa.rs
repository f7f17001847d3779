//! The constants of `abi/xa.h`, for Rust.

use super::output::{emit, join};

pub fn constants(header: &str) -> String {
    let mut out = String::new();
    let (mut flags, mut results) = (Vec::new(), Vec::new());
    let definitions = header.lines().filter_map(|line| line.strip_prefix("#define ")?.split_once(' '));
    for (name, value) in definitions.filter(|(name, _)| *name != "XA_LONG") {
        let row = format!("({name:?}, {name})");
        if let Some(bits) = value.strip_suffix('L') {
            emit!(out, "pub const {name}: i32 = {bits}_u32.cast_signed();");
            flags.push(row);
        } else if name.contains('_') {
            emit!(out, "pub const {name}: i32 = {};", value.trim_matches(['(', ')']));
            results.extend(name.starts_with("XA").then_some(row));
        } else {
            emit!(out, "pub const {name}: usize = {value};");
        }
    }
    emit!(out, "pub static FLAGS: &[(&str, i32)] = &[{}];", join(flags, ", "));
    emit!(out, "pub static RESULTS: &[(&str, i32)] = &[{}];", join(results, ", "));
    out
}
