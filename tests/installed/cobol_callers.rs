//! The MQI as COBOL programs see it.

use crate::programs::{build, run_with_queue, with_queue};

/// Each byte order or dialect meets each kind of CALL and each source format.
const BUILDS: [(&str, &str); 6] = [
    ("plain", ""),
    ("static-free", "-free -fstatic-call -lmqmcb"),
    ("native-free", "-fbinary-byteorder=native -free"),
    ("native-static", "-fbinary-byteorder=native -fstatic-call -lmqmcb"),
    ("ibm-free", "-std=ibm -free"),
    ("ibm-static", "-std=ibm -fixed -fnotrunc -fstatic-call -lmqmcb"),
];

/// Runs a case of `calls.cbl` in every build. Neither it nor libcob may have anything to say.
fn call_in_every_build(case: &str) {
    let sandbox = with_queue();
    for (name, flags) in BUILDS {
        let program =
            build(&format!("calls-{name}"), &format!(r#"cobc -x -o program "$S/calls.cbl" {flags}"#));
        assert_eq!(sandbox.run(&format!("{program} {case} 2>&1")).succeeds(), "", "{name}");
    }
}

#[test]
fn every_verb_works_and_leaves_return_code_zero() {
    call_in_every_build("every-verb");
}

#[test]
fn one_call_may_mix_usages() {
    call_in_every_build("usages");
}

#[test]
fn literals_lengths_copies_and_short_names_serve_as_input() {
    call_in_every_build("literals");
}

#[test]
fn structures_may_be_misaligned_and_as_short_as_their_version() {
    call_in_every_build("misaligned");
}

#[test]
fn the_mainframe_stub_names_work_through_a_variable() {
    call_in_every_build("stub-names");
}

#[test]
fn attribute_tables_are_in_the_programs_byte_order() {
    call_in_every_build("tables");
}

#[test]
fn a_length_larger_than_its_field_is_refused() {
    call_in_every_build("overlong");
}

#[test]
fn a_missing_argument_is_refused() {
    call_in_every_build("missing");
}

#[test]
fn an_omitted_argument_is_a_null_pointer() {
    call_in_every_build("omitted");
}

fn share_a_process(name: &str, libraries: &str) {
    for (call, flag) in [("dynamic", ""), ("static", "-fstatic-call")] {
        let recipe = format!(
            r#"cobc -c -o cobol.o {flag} "$S/mixed.cbl" &&
               cc -Wall -Werror -rdynamic -o program "$S/mixed.c" cobol.o -Wl,--no-as-needed {libraries} -lcob"#
        );
        let program = build(&format!("mixed-{name}-{call}"), &recipe);
        run_with_queue(&format!("{program} c_calls_before_within_and_after_cobol"));
    }
}

#[test]
fn c_and_cobol_share_a_process_with_the_c_library_first() {
    share_a_process("c", "-lmqm -lmqmcb");
}

#[test]
fn c_and_cobol_share_a_process_with_the_cobol_library_first() {
    share_a_process("cobol", "-lmqmcb -lmqm");
}

#[test]
fn without_libcob_integers_are_big_endian() {
    let program = build("big-endian", r#"cc -Wall -Werror -o program "$S/big_endian.c" -lmqmcb"#);
    run_with_queue(&format!("{program} without_libcob_integers_are_big_endian"));
}
