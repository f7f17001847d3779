//! Dynamic registration: finding the monitor's `ax_reg`, and calling it.

use std::ffi::{CString, c_int};

use super::width::{Long, RawXid};
use crate::client::Registrar;
use crate::mqi::constants::*;
use crate::mqi::refuse;
use crate::mqi::xa::*;
use crate::protocol::Starting;
use crate::sys::Library;

type Register<L> = unsafe extern "C" fn(c_int, *mut RawXid<L>, L) -> c_int;
type Unregister<L> = unsafe extern "C" fn(c_int, L) -> c_int;

pub fn bind<L: Long>(ax_library: Option<&str>, rmid: c_int) -> XaResult<Registrar> {
    let Some((register, unregister)) = find::<L>(ax_library) else {
        let places = ax_library.map_or("this process".into(), |path| format!("'{path}' or in this process"));
        answer!(XAER_RMERR, "ax_reg is not in {places}; give its library as AXLIB=, or use MQRMIXASwitch");
    };
    Ok(Box::new(move || {
        let mut xid = RawXid::zeroed();
        // SAFETY: the call is as XA defines it, and the XID outlives it.
        let code = unsafe { register(rmid, &raw mut xid, L::default()) };
        match (code, xid.parse()) {
            (TM_OK, Some(xid)) => Ok(Some((xid, Starting::New))),
            (TM_JOIN, Some(xid)) => Ok(Some((xid, Starting::Join))),
            (TM_RESUME, Some(xid)) => Ok(Some((xid, Starting::Resume))),
            (TM_OK, None) => {
                // There is no transaction, and no work of our own is allowed that could keep one out.
                // SAFETY: the call is as XA defines it.
                unregister.map(|unregister| unsafe { unregister(rmid, L::default()) });
                Ok(None)
            }
            // Some monitors say this when there is no transaction.
            (TMER_TMERR | TMER_PROTO, _) => Ok(None),
            _ => refuse!(MQRC_UOW_ENLISTMENT_ERROR, "the monitor's ax_reg returned {code}"),
        }
    }))
}

/// AXLIB is tried as given and as the stem of a library's name. Then comes the program itself, and
/// last each library that it has loaded, which may have been loaded privately.
fn find<L: Long>(ax_library: Option<&str>) -> Option<(Register<L>, Option<Unregister<L>>)> {
    let spellings =
        ax_library.iter().flat_map(|name| [name.to_string(), format!("{name}.so"), format!("lib{name}.so")]);
    // SAFETY: the monitor's own configuration names the library.
    let named = spellings.filter_map(|path| unsafe { Library::load(&CString::new(path).ok()?) });
    let loaded = Library::loaded_paths().into_iter().filter_map(|path| Library::if_loaded(&path));
    named.chain(loaded).find_map(|library| {
        // SAFETY: XA defines both, and the monitor chose the switch of its own width.
        unsafe { Some((library.function(c"ax_reg")?, library.function(c"ax_unreg"))) }
    })
}
