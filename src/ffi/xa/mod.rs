//! The XA switch, in both widths. `faces/xa.c` gathers these exports into IBM's two structures.

mod calls;
mod open_string;
mod registration;
mod width;

use std::ffi::{c_char, c_int};

use crate::mqi::xa::*;
use calls::{Switch, enter};
use width::RawXid;

macro_rules! switch {
    ($long:ty: $open:ident, $open_dynamic:ident, $close:ident, $recover:ident, $complete:ident,
     $($symbol:ident => $call:path),+) => {
        switch!(@open $long, $open, Switch::Static);
        switch!(@open $long, $open_dynamic, Switch::Dynamic(registration::bind::<$long>));

        #[unsafe(no_mangle)]
        extern "C" fn $close(_info: *const c_char, rmid: c_int, flags: $long) -> c_int {
            enter("xa_close", rmid, flags.into(), TMNOFLAGS, |_, _| calls::close(rmid))
        }

        #[unsafe(no_mangle)]
        unsafe extern "C" fn $recover(xids: *mut RawXid<$long>, count: $long, rmid: c_int, flags: $long) -> c_int {
            enter("xa_recover", rmid, flags.into(), TMSTARTRSCAN | TMENDRSCAN, |flags, trace| {
                let room = usize::try_from(count).ok().filter(|room| *room == 0 || !xids.is_null());
                let found = calls::recover(rmid, flags, room)?;
                trace.add("found", found.len());
                // SAFETY: XA has the monitor pass an array of `count`, and no more than that were found.
                Ok(unsafe { width::write_xids(xids, &found) })
            })
        }

        #[unsafe(no_mangle)]
        extern "C" fn $complete(_handle: *mut c_int, _result: *mut c_int, rmid: c_int, flags: $long) -> c_int {
            enter("xa_complete", rmid, flags.into(), TMMULTIPLE | TMNOWAIT, |_, _| {
                answer!(XAER_PROTO, "no call of this switch is asynchronous")
            })
        }

        $(#[unsafe(no_mangle)]
        unsafe extern "C" fn $symbol(xid: *const RawXid<$long>, rmid: c_int, flags: $long) -> c_int {
            // SAFETY: XA has the monitor pass an XID, or null by mistake.
            let xid = unsafe { width::read_xid(xid) };
            calls::on_branch(&$call, xid, rmid, flags.into())
        })+
    };
    (@open $long:ty, $symbol:ident, $switch:expr) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $symbol(info: *const c_char, rmid: c_int, flags: $long) -> c_int {
            enter("xa_open", rmid, flags.into(), TMNOFLAGS, |_, trace| {
                // SAFETY: XA has the monitor pass a C string, or null by mistake.
                calls::open(&unsafe { open_string::read(info) }?, rmid, $switch, trace)
            })
        }
    };
}

switch!(i64: carteiro_xa64_open, carteiro_xa64_open_dynamic, carteiro_xa64_close,
    carteiro_xa64_recover, carteiro_xa64_complete,
    carteiro_xa64_start => calls::START,
    carteiro_xa64_end => calls::END,
    carteiro_xa64_rollback => calls::ROLLBACK,
    carteiro_xa64_prepare => calls::PREPARE,
    carteiro_xa64_commit => calls::COMMIT,
    carteiro_xa64_forget => calls::FORGET);

switch!(i32: carteiro_xa32_open, carteiro_xa32_open_dynamic, carteiro_xa32_close,
    carteiro_xa32_recover, carteiro_xa32_complete,
    carteiro_xa32_start => calls::START,
    carteiro_xa32_end => calls::END,
    carteiro_xa32_rollback => calls::ROLLBACK,
    carteiro_xa32_prepare => calls::PREPARE,
    carteiro_xa32_commit => calls::COMMIT,
    carteiro_xa32_forget => calls::FORGET);

/// Behind `AMQCICSINIT`.
#[unsafe(no_mangle)]
extern "C" fn carteiro_cics_init() {
    super::connecting::run_under_cics();
}
