//! The committed `include/` is what `build.rs` generates.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The other tests read this copy, so that a refresh cannot change files under them.
pub const GENERATED: &str = concat!(env!("OUT_DIR"), "/include");
const COMMITTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/include");

#[test]
fn the_committed_headers_and_copybooks_are_current() {
    let generated = files(Path::new(GENERATED));
    let committed = files(Path::new(COMMITTED));
    let stale: BTreeSet<_> = (generated.keys().chain(committed.keys()))
        .filter(|&name| generated.get(name) != committed.get(name))
        .collect();

    if env::var_os("CARTEIRO_REFRESH_INCLUDE").is_none_or(|value| value != "1") {
        assert!(
            stale.is_empty(),
            "include/ is stale: {stale:?}\nRefresh it with: CARTEIRO_REFRESH_INCLUDE=1 cargo test --test abi"
        );
    }
    for name in stale {
        let path = Path::new(COMMITTED).join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        match generated.get(name) {
            Some(content) => fs::write(path, content).unwrap(),
            None => fs::remove_file(path).unwrap(),
        }
    }
}

/// The content of every file under `folder`, by relative path.
fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).into_iter().flatten().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            found.extend(files(&entry.path()).into_iter().map(|(path, content)| (name.join(path), content)));
        } else {
            found.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    found
}
