//! The tree that this executable was installed in.

use std::env;
use std::path::PathBuf;

pub const NAME: &str = "Installation1";

/// The release of the MQI that is implemented, which is what scripts compare.
pub const MQI_VERSION: &str = "10.0.0.0";

/// Nothing if the executable stands alone, as in a build folder.
pub fn root() -> Option<PathBuf> {
    let root = env::current_exe().ok()?.parent()?.parent()?.to_owned();
    root.join("lib64/libcarteiro.so").exists().then_some(root)
}

/// For display: empty outside an installed tree.
pub fn path() -> String {
    root().unwrap_or_default().display().to_string()
}
