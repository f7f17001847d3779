//! Every exported verb. `faces/cobol.c` forwards IBM's COBOL names to the `carteiro_cobol_` ones.
//!
//! Each argument is taken as a machine word, since a COBOL CALL may land on the C verb and a C
//! call on the COBOL one. Each verb returns 0, which COBOL takes for RETURN-CODE and C ignores.

use std::ffi::c_int;

use super::call::{Face, First, enter};
use super::{characters, connecting, messages, objects};

macro_rules! verbs {
    ($($name:ident, $cobol:ident($($argument:ident),+): $first:ident => $verb:path;)+) => {$(
        verbs!(@export $name, $name, C, $first, $verb, $($argument),+);
        verbs!(@export $name, $cobol, Cobol, $first, $verb, $($argument),+);
    )+};
    (@export $name:ident, $symbol:ident, $face:ident, $first:ident, $verb:path, $($argument:ident),+) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $symbol($($argument: usize,)+ comp_code: usize, reason: usize) -> c_int {
            let words = [$($argument,)+ comp_code, reason];
            // SAFETY: the MQI makes the caller answerable for what its arguments point to.
            unsafe { enter(stringify!($name), Face::$face, First::$first, &words, $verb) };
            0
        }
    };
}

verbs! {
    MQCONN, carteiro_cobol_conn(name, hconn): Pointer => connecting::connect;
    MQCONNX, carteiro_cobol_connx(name, options, hconn): Pointer => connecting::connect_extended;
    MQDISC, carteiro_cobol_disc(hconn): Pointer => connecting::disconnect;
    MQBEGIN, carteiro_cobol_begin(hconn, options): Hconn => connecting::begin;
    MQCMIT, carteiro_cobol_cmit(hconn): Hconn => connecting::commit;
    MQBACK, carteiro_cobol_back(hconn): Hconn => connecting::back_out;
    MQOPEN, carteiro_cobol_open(hconn, object, options, hobj): Hconn => objects::open;
    MQCLOSE, carteiro_cobol_close(hconn, hobj, options): Hconn => objects::close;
    MQINQ, carteiro_cobol_inq(hconn, hobj, count, selectors, int_count, ints, length, chars): Hconn
        => objects::inquire;
    MQSET, carteiro_cobol_set(hconn, hobj, count, selectors, int_count, ints, length, chars): Hconn
        => objects::set;
    MQPUT, carteiro_cobol_put(hconn, hobj, descriptor, options, length, buffer): Hconn => messages::put;
    MQPUT1, carteiro_cobol_put1(hconn, object, descriptor, options, length, buffer): Hconn => messages::put_one;
    MQGET, carteiro_cobol_get(hconn, hobj, descriptor, options, length, buffer, data_length): Hconn
        => messages::get;
    MQXCNVC, carteiro_cobol_xcnvc(hconn, options, from, length, source, to, room, target, data_length): Hconn
        => characters::convert;
}
