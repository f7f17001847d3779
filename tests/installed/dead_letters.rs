//! `runmqdlq` and `carteiro move`

use crate::support::{Outcome, Sandbox, wait_until};

/// `./bury DEAD 2053 A x` makes a dead letter `x`, with MsgId `x`, that found queue A full.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::with_queue_manager(
        "DEFINE QLOCAL(DEAD) MAXDEPTH(99999)\nALTER QMGR DEADQ(DEAD)\nDEFINE QALIAS(ALIAS) TARGET(DEAD)\n\
         DEFINE QLOCAL(A) MAXDEPTH(99999)\nDEFINE QLOCAL(B)\nDEFINE QLOCAL(SHUT) PUT(DISABLED)",
    );
    sandbox.compile_c("bury", include_str!("../programs/bury.c"), "");
    sandbox
}

/// The bodies on a queue, with `+` for an MQDLH.
fn contents(sandbox: &Sandbox, queue: &str) -> String {
    let line = format!("carteiro browse QM1 {queue} | LC_ALL=C sed -E 's/^DLH .{{168}}/+/' | xargs");
    sandbox.run(&line).succeeds().trim_end().to_owned()
}

fn handle(sandbox: &Sandbox, rules: &str) -> Outcome {
    sandbox.run_with_input("runmqdlq", format!("RETRYINT(0) WAIT(NO)\n{rules}")).exits_with(0)
}

#[test]
fn a_replayed_message_is_just_as_if_it_had_never_been_a_dead_letter() {
    for replay in ["carteiro move QM1 DEAD", r"printf 'WAIT(NO)\nACTION(RETRY)' | runmqdlq"] {
        let sandbox = sandbox();
        sandbox.run(&format!("./bury DEAD 2053 A one two && ./bury B 0 A one two && {replay}")).succeeds();
        let dump = |queue| sandbox.run(&format!("amqsbcg {queue} | grep -v MQOPEN")).succeeds();
        assert_eq!(dump("A"), dump("B"), "{replay}");
        assert_eq!([contents(&sandbox, "A"), contents(&sandbox, "DEAD")], ["one two", ""]);
    }
}

#[test]
fn the_first_rule_that_matches_and_works_decides() {
    let sandbox = sandbox();
    sandbox
        .run(
            "./bury DEAD 2053 A retried && ./bury DEAD 2053 SHUT refused && ./bury DEAD 2085 OLD.1 renamed && \
             ./bury DEAD 2030 A discarded && ./bury DEAD 2035 A ignored && ./bury DEAD 0 A bare",
        )
        .succeeds();
    let outcome = handle(
        &sandbox,
        "REASON(MQRC_Q_FULL) ACTION(RETRY) RETRY(3)\nDESTQ(SHUT) ACTION(FWD) FWDQ(B)\n\
         DESTQ(OLD.?) ACTION(FWD) FWDQ(A) HEADER(NO)\nREASON(2035) ACTION(IGNORE)\nACTION(DISCARD)",
    );
    let found = ["A", "B", "DEAD"].map(|queue| contents(&sandbox, queue));
    assert_eq!(found, ["retried renamed", "+refused", "+ignored bare"]);
    assert_eq!(outcome.stderr.matches("has no valid MQDLH").count(), 1, "{outcome}");
    assert!(outcome.stderr.contains("line 2 failed") && outcome.stderr.contains("2051"), "{outcome}");
}

#[test]
fn a_letter_that_cannot_leave_is_untouched_and_never_goes_round() {
    let sandbox = sandbox();
    let before = sandbox.run("./bury DEAD 2051 SHUT x && amqsbcg DEAD").succeeds();
    handle(&sandbox, "ACTION(RETRY) RETRY(5)\nACTION(FWD) FWDQ(ALIAS)\nACTION(FWD) FWDQ(&REPLYQ)");
    assert_eq!(sandbox.run("amqsbcg DEAD").succeeds(), before);
}

#[test]
fn a_waiting_handler_retries_later_and_meanwhile_serves_arrivals() {
    let sandbox = sandbox();
    sandbox.run("./bury DEAD 2051 SHUT late && echo bare | carteiro put QM1 DEAD --priority 0").succeeds();
    sandbox.write("rules", "INPUTQ(ABSENT) INPUTQM(ABSENT) RETRYINT(1)\nACTION(RETRY) RETRY(999)");
    let handler = sandbox.spawn("runmqdlq DEAD QM1 <rules 2>&1");
    wait_until("it has seen the whole queue", || handler.stdout().contains("no valid MQDLH"));
    sandbox.run("./bury DEAD 2053 A urgent").succeeds();
    wait_until("one ahead of those seen is served", || contents(&sandbox, "A") == "urgent");
    sandbox.run("echo 'ALTER QLOCAL(SHUT) PUT(ENABLED)' | runmqsc").succeeds();
    wait_until("a retry works", || contents(&sandbox, "SHUT") == "late");
    sandbox.run("endmqm -w QM1").succeeds();
    handler.wait().succeeds();
}

#[test]
fn a_letter_that_comes_back_waits_its_interval() {
    let sandbox = sandbox();
    sandbox.write("rules", "RETRYINT(999)\nACTION(RETRY)");
    let _handler = sandbox.spawn("runmqdlq <rules");
    sandbox.run("./bury DEAD 2053 A x").succeeds();
    wait_until("it has left", || contents(&sandbox, "A") == "x");
    sandbox.run("./bury DEAD 2053 A x && ./bury DEAD 2053 B y").succeeds();
    wait_until("a later one has left", || contents(&sandbox, "B") == "y");
    assert_eq!([contents(&sandbox, "A"), contents(&sandbox, "DEAD")], ["x", "+x"]);
}

#[test]
fn the_handler_keeps_to_retryint_and_wait() {
    let sandbox = sandbox();
    sandbox.run("./bury DEAD 2051 SHUT x").succeeds();
    let start = std::time::Instant::now();
    sandbox.run_with_input("runmqdlq", "RETRYINT(1) WAIT(1)\nACTION(RETRY) RETRY(2)").succeeds();
    assert!(start.elapsed().as_secs() >= 2);
}

#[test]
fn a_table_with_an_error_handles_nothing() {
    let sandbox = sandbox();
    sandbox.run("./bury DEAD 2053 A x").succeeds();
    let refusal =
        sandbox.run_with_input("runmqdlq", "ACTION(DISCARD)\nACTION(RETYR)\nDESTQ(A)").exits_with(20);
    assert!(refusal.stderr.contains("Line 2, column 8") && refusal.stderr.contains("Line 3,"), "{refusal}");
    assert_eq!(contents(&sandbox, "DEAD"), "+x");
}

#[test]
fn move_takes_only_the_chosen_messages() {
    let sandbox = sandbox();
    let letters = "'2053 A a' '2053 A b' '2085 A c' '2053 X d' '2053 A e' '2053 A f'";
    sandbox.run(&format!("for letter in {letters}; do ./bury DEAD $letter; done")).succeeds();
    sandbox.run("echo g | carteiro put QM1 DEAD --correl-id 07").succeeds();
    for choice in
        ["--msg-id 65", "--correl-id 07", "--reason mqrc_unknown_object_name", "--destination X", "-n 1"]
    {
        let said = sandbox.run(&format!("carteiro move QM1 DEAD B {choice}")).succeeds();
        assert_eq!(said, "Moved 1 message.\n", "{choice}");
    }
    assert_eq!(sandbox.run("carteiro move QM1 DEAD B --msg-id 00").succeeds(), "Moved 0 messages.\n");
    assert_eq!([contents(&sandbox, "B"), contents(&sandbox, "DEAD")], ["e c d a g", "+b +f"]);
}

#[test]
fn move_leaves_what_has_nowhere_to_go_and_says_so() {
    let sandbox = sandbox();
    sandbox.run("./bury DEAD 2051 SHUT a b && ./bury DEAD 0 A c && ./bury DEAD 2053 A d").succeeds();
    let outcome = sandbox.run("carteiro move QM1 DEAD").exits_with(1);
    assert!(outcome.stderr.contains("2051") && outcome.stderr.contains("3 messages stayed"), "{outcome}");
    assert_eq!([contents(&sandbox, "A"), contents(&sandbox, "DEAD")], ["d", "+a +b c"]);
}

#[test]
fn nothing_overtakes_a_refused_message_by_naming_its_queue_manager() {
    let sandbox = sandbox();
    sandbox.run("echo 'ALTER QLOCAL(B) MAXMSGL(3)' | runmqsc").succeeds();
    sandbox.run("./bury DEAD 2030 B long && DESTQM=QM1 ./bury DEAD 2053 B s").succeeds();
    sandbox.run("carteiro move QM1 DEAD").exits_with(1);
    assert_eq!(contents(&sandbox, "DEAD"), "+long +s");
}

#[test]
fn a_move_to_the_same_queue_goes_round_once() {
    let sandbox = sandbox();
    sandbox.run("seq 3 | carteiro put QM1 DEAD && carteiro move QM1 DEAD DEAD -n 1").succeeds();
    assert_eq!(sandbox.run("carteiro move QM1 DEAD ALIAS").succeeds(), "Moved 3 messages.\n");
    assert_eq!(contents(&sandbox, "DEAD"), "2 3 1");
}

#[test]
fn a_killed_move_loses_and_repeats_nothing() {
    let sandbox = sandbox();
    let all = sandbox.run("seq 9000 | carteiro put QM1 DEAD --atomic && seq 9000").succeeds();
    let head = || sandbox.run("carteiro browse QM1 DEAD -n 1").succeeds();
    for round in 0..4 {
        let before = head();
        let mover = sandbox.spawn("carteiro move QM1 DEAD A");
        wait_until("the move is under way", || before.is_empty() || head() != before);
        if round % 2 == 1 {
            sandbox.kill_queue_manager("QM1");
        }
        drop(mover);
    }
    sandbox.run("carteiro move QM1 DEAD A").succeeds();
    assert_eq!(sandbox.run("carteiro browse QM1 A; carteiro browse QM1 DEAD").succeeds(), all);
}
