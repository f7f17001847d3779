//! Turns the tables in `abi/` into Rust code, C headers and COBOL copybooks, all in OUT_DIR.

mod build {
    pub mod model;
    pub mod output;
    pub mod parse;
    pub mod rust;
}

use std::env;
use std::path::{Path, PathBuf};

use build::{output, parse, rust};

fn main() {
    println!("cargo::rerun-if-changed=abi");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let abi = parse::read(Path::new("abi"));

    output::save(&out.join("constants.rs"), &rust::constants(&abi));
    output::save(&out.join("structures.rs"), &rust::structures(&abi));
    output::save(&out.join("names.rs"), &rust::names(&abi));
}
