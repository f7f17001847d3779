//! `runmqsc` against a real queue manager.

use crate::support::Sandbox;

/// The transcript of a script, without its heading and without the echo.
#[track_caller]
pub fn answers(sandbox: &Sandbox, script: &str, exit_status: i32) -> String {
    let transcript = sandbox.run_with_input("runmqsc -e", script).exits_with(exit_status).stdout;
    transcript.split_once("\n\n\n").unwrap().1.to_owned()
}

#[track_caller]
pub fn assert_shows(transcript: &str, items: &[&str]) {
    for item in items {
        assert!(transcript.contains(item), "no {item} in:\n{transcript}");
    }
}

#[test]
fn a_transcript_has_the_shape_that_scripts_parse() {
    let sandbox = Sandbox::with_queue_manager("");
    let script =
        "* Orders\r\nDEFINE QLOCAL(Q1) +\r\nREPLACE\r\ndis ql(q1) curdepth\r\nend\r\nDELETE QLOCAL(Q1)\r\n";
    let transcript = sandbox.run_with_input("runmqsc QM1", script).succeeds();
    let expected = "\
Starting MQSC for queue manager QM1.


       : * Orders
     1 : DEFINE QLOCAL(Q1) +
       : REPLACE
AMQ8006I: IBM MQ queue created.
     2 : dis ql(q1) curdepth
AMQ8409I: Display Queue details.
   QUEUE(Q1)                               TYPE(QLOCAL)
   CURDEPTH(0)
     3 : end
2 MQSC commands read.
No commands have a syntax error.
All valid MQSC commands were processed.
";
    assert_eq!(transcript.split_once('\n').unwrap().1, expected);
}

#[test]
fn a_script_carries_on_after_each_kind_of_failure() {
    let sandbox = Sandbox::with_queue_manager("DEFINE QLOCAL(A)");
    let script = "DEFINE QLOCAL(A)
        ALTER QLOCAL(MISSING) MAXDEPTH(1)
        DEFINE QLOCAL(B) LIKE(NOWHERE)
        DISPLAY QUEUE(Z*)
        DEFINE QLOCAL(B) CLUSTER(WEST)
        DEFINE CHANNEL(C) CHLTYPE(SVRCONN)
        DEFINE QLOCAL(B) MAXDEPHT(1)
        DEFINE QLOCAL(B)";
    assert_shows(
        &answers(&sandbox, script, 10),
        &[
            "AMQ8150E: IBM MQ object already exists.",
            "AMQ8147E: IBM MQ object MISSING not found.",
            "AMQ8147E: IBM MQ object NOWHERE not found.",
            "AMQ8147E: IBM MQ object Z* not found.",
            "AMQ8425E: Attribute value error.\nCLUSTER can only be blank",
            "Carteiro does not support DEFINE CHANNEL",
            "Line 7, column 26: expected an attribute of a local queue, found MAXDEPHT; did you mean MAXDEPTH?",
            "AMQ8006I: IBM MQ queue created.\n8 MQSC commands read.\nOne command has a syntax error.\n\
             6 valid MQSC commands could not be processed.\n",
        ],
    );
}

#[test]
fn define_copies_from_the_default_queue_or_from_like() {
    let sandbox = Sandbox::with_queue_manager(
        "ALTER QLOCAL(SYSTEM.DEFAULT.LOCAL.QUEUE) MAXDEPTH(77)
         DEFINE QLOCAL(A) DEFPRTY(4) NOSHARE
         DEFINE QLOCAL('b') LIKE(A) DESCR('Ação')",
    );
    let shown = answers(&sandbox, "DISPLAY QLOCAL('b')", 0);
    assert_shows(
        &shown,
        &["QUEUE(b)", "MAXDEPTH(77)", "DEFPRTY(4)", "NOSHARE", "DESCR(Ação)", "DEFPSIST(YES)"],
    );
}

#[test]
fn alter_keeps_unnamed_attributes_and_replace_resets_them_but_keeps_messages() {
    let sandbox = Sandbox::with_queue_manager("DEFINE QLOCAL(A) MAXDEPTH(9)");
    sandbox.run("echo kept | carteiro put QM1 A").succeeds();
    let altered = answers(&sandbox, "ALTER QLOCAL(A) BOTHRESH(3); DISPLAY QLOCAL(A)", 0);
    assert_shows(&altered, &["AMQ8008I", "MAXDEPTH(9)", "BOTHRESH(3)"]);
    let replaced = answers(&sandbox, "DEFINE QLOCAL(A) REPLACE; DISPLAY QLOCAL(A)", 0);
    assert_shows(&replaced, &["MAXDEPTH(5000)", "BOTHRESH(0)", "CURDEPTH(1)"]);
}

#[test]
fn messages_go_only_by_clear_or_purge() {
    let sandbox = Sandbox::with_queue_manager("DEFINE QLOCAL(A); DEFINE QLOCAL(B)");
    sandbox.run("echo a | carteiro put QM1 A && echo b | carteiro put QM1 B").succeeds();
    assert_shows(&answers(&sandbox, "DELETE QLOCAL(A)", 10), &["AMQ8143E"]);
    let script = "CLEAR QLOCAL(A); DELETE QLOCAL(A); DELETE QLOCAL(B) PURGE; DELETE QLOCAL(B) IGNSTATE(YES)";
    let done = answers(&sandbox, script, 0);
    assert_eq!((done.matches("AMQ8022I").count(), done.matches("AMQ8007I").count()), (1, 3));
    assert_shows(&answers(&sandbox, "DELETE QLOCAL(B)", 10), &["AMQ8147E"]);
}

#[test]
fn an_open_queue_cannot_be_deleted() {
    let sandbox = Sandbox::with_queue_manager("DEFINE QLOCAL(A)");
    let _getter = sandbox.spawn("carteiro get QM1 A --wait 600");
    crate::support::wait_until("the queue is open", || {
        answers(&sandbox, "DISPLAY QLOCAL(A) IPPROCS", 0).contains("IPPROCS(1)")
    });
    assert_shows(&answers(&sandbox, "DELETE QLOCAL(A)", 10), &["AMQ8148E"]);
}

#[test]
fn a_generic_name_lists_queues_and_where_narrows_the_list() {
    let sandbox = Sandbox::with_queue_manager("DEF QL(PAY.OUT); DEF QL(PAY.IN); DEF QL(OTHER)");
    sandbox.run("seq 3 | carteiro put QM1 PAY.OUT").succeeds();
    let items = |script| {
        let transcript = answers(&sandbox, script, 0);
        transcript.split_whitespace().filter(|word| word.ends_with(')')).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(items("DIS Q(PAY.*) TYPE(QLOCAL)"), "QUEUE(PAY.IN) TYPE(QLOCAL) QUEUE(PAY.OUT) TYPE(QLOCAL)");
    assert_eq!(items("DIS QL(*) WHERE(CURDEPTH GT 0)"), "QUEUE(PAY.OUT) TYPE(QLOCAL) CURDEPTH(3)");
}

#[test]
fn definitions_survive_a_crash() {
    let sandbox = Sandbox::with_queue_manager(
        "ALTER QMGR MAXUMSGS(42) CHLAUTH(DISABLED) CONNAUTH(' ')
         REFRESH SECURITY(*) TYPE(CONNAUTH)
         DEFINE QLOCAL(A) TRIGGER TRIGDATA('x')",
    );
    sandbox.kill_queue_manager("QM1");
    assert_shows(
        &answers(&sandbox, "PING QMGR; DISPLAY QMGR; DISPLAY QLOCAL(A) ALL", 0),
        &[
            "AMQ8415I",
            "QMNAME(QM1)",
            "MAXUMSGS(42)",
            "CONNAUTH( )",
            "CMDLEVEL(1000)",
            " TRIGGER",
            "TRIGDATA(x)",
        ],
    );
}

#[test]
fn verifying_needs_no_queue_manager_and_changes_none() {
    let sandbox = Sandbox::new();
    sandbox.write("good.mqsc", "DEFINE QLOCAL(A)");
    sandbox.run("runmqsc -v -f good.mqsc").succeeds();
    sandbox.run("echo 'DEFINE QLOCAL(A) STREAMQ(B)' | runmqsc -v").exits_with(10);
    sandbox.create_queue_manager("QM1", "");
    sandbox.run("runmqsc -v QM1 < good.mqsc").succeeds();
    answers(&sandbox, "DISPLAY QLOCAL(A)", 10);
}

#[test]
fn status_20_means_that_nothing_ran() {
    let sandbox = Sandbox::with_queue_manager("");
    assert_shows(
        &sandbox.run("runmqsc OTHER").exits_with(20).stdout,
        &["AMQ8118E", "No MQSC commands read."],
    );
    assert_shows(
        &sandbox.run("runmqsc -f missing.mqsc").exits_with(20).stderr,
        &["cannot read missing.mqsc"],
    );
    assert_shows(&sandbox.run("runmqsc -c QM1").exits_with(20).stderr, &["-c is not supported"]);
    assert_shows(&sandbox.run("endmqm -i QM1 && runmqsc QM1").exits_with(20).stdout, &["AMQ8146E"]);
}
