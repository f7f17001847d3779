//! The guard around every verb: whose call this is, and how its outcome gets back.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::argument::{Argument, Convention};
use super::handles;
use super::libcob::{self, CobolCall};
use super::trace::Trace;
use crate::mqi::Failure;
use crate::mqi::constants::*;
use crate::protocol::Warning;
use crate::sys::shielded;

pub type Outcome = Result<Warning, Failure>;

/// The library whose name the caller reached. With both loaded, it says little of the language.
#[derive(Clone, Copy, PartialEq)]
pub enum Face {
    C,
    Cobol,
}

/// What C passes as the verb's first argument.
#[derive(Clone, Copy, PartialEq)]
pub enum First {
    Hconn,
    Pointer,
}

/// Runs `verb` on all of `words` but the last two, which take the completion code and reason.
///
/// # Safety
/// The words that the caller passed must be as the MQI defines them, in C's or COBOL's manner.
pub unsafe fn enter<const N: usize>(
    name: &'static str,
    face: Face,
    first: First,
    words: &[usize],
    verb: impl FnOnce([Argument; N], &mut Trace) -> Outcome,
) {
    shielded(|| {
        let mut trace = Trace::begin(name);
        let convention = convention(face, first, words);
        // SAFETY: by this function's contract, given the convention that the caller used.
        let argument = |position| unsafe { Argument::new(words[position], position, convention) };
        let (outcome, comp_code, reason) = match convention {
            Convention::GnuCobol(call) if call.count() < words.len() => {
                let cause =
                    format!("the CALL passes {} arguments; {name} takes {}", call.count(), words.len());
                let (comp_code, reason) = likely_results(call, words.len());
                (Err(Failure::new(MQRC_PARAMETER_MISSING, cause)), comp_code, reason)
            }
            // Work whose failure could not be reported would be as good as lost.
            _ if words[N] == 0 && words[N + 1] == 0 => {
                (Err(Failure::new(MQRC_PARAMETER_MISSING, "CompCode and Reason are both null")), None, None)
            }
            _ => {
                let outcome =
                    catch_unwind(AssertUnwindSafe(|| verb(std::array::from_fn(argument), &mut trace)));
                let bug = |_| {
                    Err(Failure::new(MQRC_UNEXPECTED_ERROR, "this is a bug in Carteiro; please report it"))
                };
                (outcome.unwrap_or_else(bug), Some(N), Some(N + 1))
            }
        };
        let codes = codes(outcome.as_ref());
        comp_code.inspect(|&position| argument(position).set_if_possible(codes.0));
        reason.inspect(|&position| argument(position).set_if_possible(codes.1));
        trace.end(codes, &outcome);
    });
}

/// The completion code and reason.
pub fn codes(outcome: Result<&Warning, &Failure>) -> (i32, i32) {
    match outcome {
        Ok(None) => (MQCC_OK, MQRC_NONE),
        Ok(Some(warning)) => (MQCC_WARNING, warning.reason),
        Err(failure) => (MQCC_FAILED, failure.reason),
    }
}

fn convention(face: Face, first: First, words: &[usize]) -> Convention {
    // COBOL passes the handle's address. Deciding here keeps C's threads away from libcob's state.
    if first == First::Hconn && handles::was_issued(words[0]) {
        return Convention::C;
    }
    let Some(libcob) = libcob::find() else {
        return if face == Face::Cobol { Convention::BigEndianCobol } else { Convention::C };
    };
    let is_this_call = |call: &CobolCall| {
        let passed = |position: usize| call.address(position) == Some(words[position]);
        // A C wrapper may hand on its caller's results, but then has a handle of its own.
        let hconn = if first == First::Hconn { 0 } else { words.len() - 3 };
        let omitted_or_by_value = || {
            let by_value = call.integer(hconn) == Some((words[hconn] as i32).into());
            call.address(hconn).is_none() || by_value
        };
        match (call.count(), first) {
            (count, _) if count >= words.len() => {
                (passed(words.len() - 1) || passed(words.len() - 2))
                    && (passed(hconn) || omitted_or_by_value())
            }
            (0, First::Hconn) => face == Face::Cobol && !is_c_without_a_handle(words),
            (0, First::Pointer) => false,
            (count, First::Hconn) => passed(0) || passed(count - 1),
            // C that COBOL called may hand on its first few arguments, and add results of its own.
            (count, First::Pointer) => passed(count - 1) && (face == Face::Cobol || count + 1 == words.len()),
        }
    };
    libcob.current_call().filter(is_this_call).map_or(Convention::C, Convention::GnuCobol)
}

/// A CALL with no arguments leaves rubbish in their place, and looks to libcob just like a CALL of
/// a C function that then calls us. But C passes a handle's blank value, and two results' addresses.
fn is_c_without_a_handle(words: &[usize]) -> bool {
    const LOWEST_ADDRESS: usize = 0x1_0000;
    let &[hconn, .., comp_code, reason] = words else { return false };
    matches!(hconn as i32, MQHC_DEF_HCONN | MQHC_UNUSABLE_HCONN)
        && comp_code != reason
        && comp_code.min(reason) >= LOWEST_ADDRESS
}

/// Where a short CALL has its completion code and reason. If two numbers end it, after the handle,
/// they are taken for those; otherwise the last number is taken for the completion code.
fn likely_results(call: CobolCall, wanted: usize) -> (Option<usize>, Option<usize>) {
    let number = |from_end| call.count().checked_sub(from_end).filter(|&at| at > 0 && call.is_number(at));
    match (number(2), number(1)) {
        (Some(comp_code), Some(reason)) if wanted > 3 => (Some(comp_code), Some(reason)),
        (_, last) => (last, None),
    }
}
