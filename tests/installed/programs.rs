//! Builds the programs of `tests/programs`, each once, and makes tests of their cases.

use std::collections::BTreeMap;
use std::fs;
use std::sync::{Arc, Mutex, OnceLock};

use crate::support::{CHECKOUT, Sandbox, tree};

/// Runs `recipe`, which makes `./program` from the sources in `$S`. Returns its path, quoted for the shell.
pub fn build(name: &str, recipe: &str) -> String {
    static BUILT: Mutex<BTreeMap<String, Arc<OnceLock<()>>>> = Mutex::new(BTreeMap::new());
    let path = tree().with_file_name("programs").join(name);
    let built = BUILT.lock().unwrap().entry(name.into()).or_default().clone();
    built.get_or_init(|| {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("S='{CHECKOUT}/tests/programs'\n{recipe}")).succeeds();
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::rename(sandbox.path("program"), &path).unwrap();
    });
    format!("'{}'", path.display())
}

/// `NAME.c`, which depends on `libmqm` only if it calls it by name, and exports its `ax_reg`.
pub fn c_program(name: &str) -> String {
    let link = "-Wl,--as-needed,--export-dynamic-symbol='ax_*' -lmqm";
    build(name, &format!(r#"cc -O1 -Wall -Werror -pthread -o program "$S/{name}.c" {link}"#))
}

/// QM1 is running, and has the queue Q.
pub fn with_queue() -> Sandbox {
    Sandbox::with_queue_manager("DEFINE QLOCAL(Q)")
}

pub fn run_with_queue(command: &str) {
    with_queue().run(command).succeeds();
}

/// A module with a test for each case of `NAME.c`. The runner is given the case's command line.
macro_rules! cases {
    ($program:ident, $runner:ident: $($case:ident)+) => {
        mod $program {
            use crate::programs::c_program;

            $(#[test]
            fn $case() {
                super::$runner(&format!("{} {}", c_program(stringify!($program)), stringify!($case)));
            })+

            #[test]
            fn every_case_has_a_test() {
                let listed = crate::support::Sandbox::new().run(&c_program(stringify!($program))).succeeds();
                assert_eq!(listed, concat!($(stringify!($case), "\n"),+));
            }
        }
    };
}
pub(crate) use cases;
