//! Turns the tables in `abi/` into Rust code, C headers and COBOL copybooks, all in OUT_DIR.

mod build {
    pub mod c_declarations;
    pub mod c_header;
    pub mod cobol;
    pub mod inventory;
    pub mod model;
    pub mod output;
    pub mod parse;
    pub mod rust;
    pub mod xa;
}

use std::path::{Path, PathBuf};
use std::{env, fs};

use build::output::save;
use build::{c_header, cobol, inventory, parse, rust, xa};

fn main() {
    println!("cargo::rerun-if-changed=abi");
    // Threads and fork handlers of ours may outlive a program's `dlclose`.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let abi = parse::read(Path::new("abi"));

    save(&out.join("constants.rs"), &rust::constants(&abi));
    save(&out.join("structures.rs"), &rust::structures(&abi));
    save(&out.join("names.rs"), &rust::names(&abi));
    let xa_header = fs::read_to_string("abi/xa.h").expect("abi/xa.h is readable");
    save(&out.join("xa.rs"), &xa::constants(&xa_header));
    save(&out.join("inventory.rs"), &inventory::list(&abi));

    // Start afresh, so that the copybook of a structure since removed does not linger.
    let include = out.join("include");
    if include.exists() {
        fs::remove_dir_all(&include).expect("OUT_DIR is writable");
    }
    save(&include.join("xa.h"), &xa_header);
    for header in &abi.headers {
        save(&include.join(format!("{}.h", header.name)), &c_header::text(header, &out));
        for book in cobol::books(header) {
            save(&include.join(format!("cobcpy64/{}.cpy", book.name)), &book.text);
        }
    }
}
