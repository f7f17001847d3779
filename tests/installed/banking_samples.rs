//! The COBOL samples that rest on expiry reports and on triggers.

use crate::programs::build;
use crate::support::{Job, Sandbox, wait_until};

const BANK: &str = include_str!("../../cobol-samples/bank.mqsc");
const TIMED: &str = include_str!("../../cobol-samples/timed-requester.mqsc");
const POSTING: &str = include_str!("../../cobol-samples/triggered-server.mqsc");
const XFER: &str = include_str!("../../cobol-samples/services/XFER.mqsc");

/// Settings that make a COBOL program run `line` before each MQCMIT.
fn before_commit(line: &str) -> String {
    let recipe = r#"cc -Wall -Werror -shared -fPIC -o program "$S/before_commit.c" -ldl"#;
    format!("LD_PRELOAD={} BEFORE_COMMIT='{line}'", build("before_commit.so", recipe))
}

fn messages(sandbox: &Sandbox, queue: &str) -> String {
    sandbox.run(&format!("carteiro get QM1 {queue} --all | tr -s ' '")).stdout
}

fn wait_for(sandbox: &Sandbox, queue: &str, attribute: &str) {
    let display = format!("echo 'DISPLAY QLOCAL({queue})' | runmqsc");
    wait_until(&format!("{queue} has {attribute}"), || sandbox.run(&display).stdout.contains(attribute));
}

fn cash_machine() -> Sandbox {
    Sandbox::with_queue_manager(&format!("{BANK}{TIMED}"))
}

#[track_caller]
fn assert_nothing_outstanding(sandbox: &Sandbox) {
    for queue in ["BANK.REQUESTS", "ATM.ANSWERS", "ATM.PENDING"] {
        assert_eq!(messages(sandbox, queue), "", "{queue}");
    }
}

#[test]
fn a_request_that_nobody_takes_expires_and_is_never_made() {
    let sandbox = cash_machine();
    let verdict = sandbox.run("MQSAMP_WAIT_SECONDS=1 timed-requester QM1 ALICE BOB 10").succeeds();
    assert_eq!(verdict, "ALICE BOB 10.00: EXPIRED, and never made\n");
    assert_nothing_outstanding(&sandbox);
}

#[test]
fn a_reply_in_time_stands_and_its_ledger_entry_does_not_expire() {
    let sandbox = cash_machine();
    let _server = sandbox.spawn("MQSAMP_WAIT_SECONDS=600 transfer-server");
    let verdict =
        sandbox.run("MQSAMP_WAIT_SECONDS=99 timed-requester QM1 ALICE BOB 10 && timed-requester QM1");
    assert_eq!(verdict.succeeds(), "ALICE BOB 10.00: ACCEPTED\n");
    let ledger = sandbox.run("amqsbcg BANK.LEDGER").succeeds();
    assert!(ledger.contains("Expiry   : -1"), "{ledger}");
    assert_nothing_outstanding(&sandbox);
}

#[test]
fn a_late_acceptance_is_reversed_once_and_a_late_refusal_is_not() {
    let reversed = "ALICE BOB 00000001000\nBOB ALICE 00000001000\n";
    for (transfer, settlement, ledger) in [
        ("ALICE BOB 10.00", "BOB ALICE 10.00: SENT, to reverse a late transfer\n", reversed),
        ("BOB BOB 10.00", "BOB BOB 10.00: REFUSED, the accounts are the same\n", ""),
    ] {
        let sandbox = cash_machine();
        let slowly = before_commit("until [ -e go ]; do sleep 0.05; done");
        let _server = sandbox.spawn(&format!("{slowly} MQSAMP_WAIT_SECONDS=600 transfer-server"));
        wait_for(&sandbox, "BANK.REQUESTS", "IPPROCS(1)");
        let verdict = sandbox.run(&format!("MQSAMP_WAIT_SECONDS=2 timed-requester QM1 {transfer}"));
        assert_eq!(verdict.succeeds(), format!("{transfer}: TIMED OUT\n"));

        sandbox.write("go", "");
        let has_reply = || !sandbox.run("carteiro browse QM1 ATM.ANSWERS").succeeds().is_empty();
        wait_until("the late reply comes", has_reply);
        sandbox
            .run(&format!("{} timed-requester QM1; exit", before_commit("kill -KILL $PPID")))
            .exits_with(137);
        wait_for(&sandbox, "ATM.ANSWERS", "IPPROCS(0)");
        assert_eq!(sandbox.run("timed-requester QM1 && timed-requester QM1").succeeds(), settlement);

        let mut entries = String::new();
        wait_until("the ledger is complete", || {
            entries += &messages(&sandbox, "BANK.LEDGER");
            entries.len() >= ledger.len()
        });
        assert_eq!(entries, ledger);
        assert_nothing_outstanding(&sandbox);
    }
}

#[test]
fn a_transfer_that_does_not_fit_is_not_sent() {
    let sandbox = cash_machine();
    for arguments in ["", "QM1 A B", "QM1 A B ten", "QM1 A B 1.005", "QM1 A B -1", "QM1 ABCDEFGHIJKLM B 1"] {
        assert!(sandbox.run(&format!("timed-requester {arguments}")).exits_with(2).stderr.contains("Usage"));
    }
    assert_nothing_outstanding(&sandbox);
}

/// Waits for that many receipts, and returns them with the journal.
fn postings(sandbox: &Sandbox, count: usize) -> (String, String) {
    let mut receipts = String::new();
    wait_until("each transfer has a receipt", || {
        receipts += &messages(sandbox, "POSTING.RECEIPTS");
        receipts.lines().count() >= count
    });
    (receipts, sandbox.run("sed 's/ *$//' transfers.journal").succeeds())
}

#[test]
fn the_triggered_server_posts_each_id_once_across_its_runs() {
    let sandbox = Sandbox::with_queue_manager(POSTING);
    let _monitor = sandbox.spawn("runmqtrm -q POSTING.INITQ");
    sandbox.run_with_input("amqsput POSTING.TRANSFERS", "T1 A B 1\nT12 A B 2\nT1 A B 1\n").succeeds();
    assert_eq!(postings(&sandbox, 3).0, "T1: POSTED\nT12: POSTED\nT1: POSTED\n");
    wait_for(&sandbox, "POSTING.TRANSFERS", "IPPROCS(0)");

    sandbox.run_with_input("amqsput POSTING.TRANSFERS", "T12 A B 2\nT1 A B 9\n A B 3\n").succeeds();
    let (receipts, journal) = postings(&sandbox, 3);
    assert_eq!(receipts, "T12: POSTED\nT1: REFUSED, another has that id\n: REFUSED, it has no id\n");
    assert_eq!(journal, "T1 A B 1\nT12 A B 2\n");
}

#[test]
fn a_server_killed_between_its_posting_and_its_commit_is_started_again_and_posts_nothing_twice() {
    let sandbox = Sandbox::with_queue_manager(POSTING);
    sandbox.run_with_input("amqsput POSTING.TRANSFERS", "T1 A B 1\nT2 A B 2\n").succeeds();
    let once = before_commit("[ -e at-death ] || { cp transfers.journal at-death; kill -KILL $PPID; }");
    let real = r#""$MQ_FILE_PATH/samp/bin/triggered-server" "$@" 2>>syncs"#;
    sandbox.write("triggered-server", format!("#!/bin/sh\n{once} exec {real}"));
    sandbox.run("chmod +x triggered-server").succeeds();
    let _monitor = sandbox.spawn(r#"PATH="$PWD:$PATH" runmqtrm -q POSTING.INITQ"#);

    let (receipts, journal) = postings(&sandbox, 2);
    assert_eq!(sandbox.run("xargs <at-death").succeeds(), "T1 A B 1\n");
    assert_eq!((receipts.as_str(), journal.as_str()), ("T1: POSTED\nT2: POSTED\n", "T1 A B 1\nT2 A B 2\n"));
    assert!(sandbox.run("cat syncs").succeeds().matches("synced").count() >= 3, "a sync for each try");
}

#[test]
fn a_transfer_on_which_the_server_keeps_failing_is_set_aside() {
    let sandbox =
        Sandbox::with_queue_manager(&format!("{POSTING}ALTER QLOCAL(POSTING.RECEIPTS) PUT(DISABLED)"));
    let _monitor = sandbox.spawn("runmqtrm -q POSTING.INITQ");
    sandbox.run("echo T1 A B 1 | amqsput POSTING.TRANSFERS").succeeds();
    wait_for(&sandbox, "POSTING.FAILED", "CURDEPTH(1)");
    assert_eq!(postings(&sandbox, 0), (String::new(), "T1 A B 1\n".into()));
}

fn region(sandbox: &Sandbox) -> Job {
    sandbox.spawn(r#"COB_LIBRARY_PATH="$MQ_FILE_PATH/samp/bin" xa-monitor -t CICS.INITQ log QM1 XFER 2>&1"#)
}

#[test]
fn a_cics_trigger_runs_its_transaction_for_a_backlog_and_after_a_crash_until_the_end() {
    let sandbox = Sandbox::with_queue_manager(&format!("{BANK}{XFER}"));
    sandbox.run("seq -f 'ALICE BOB %g' 20 | transfer-requester --no-reply").succeeds();
    let region = region(&sandbox);
    assert_eq!(sandbox.run("echo ALICE BOB 21 | transfer-requester").succeeds(), "ALICE BOB 21: ACCEPTED\n");
    sandbox.kill_queue_manager("QM1");
    wait_for(&sandbox, "CICS.INITQ", "IPPROCS(1)");
    assert_eq!(sandbox.run("echo ALICE BOB 22 | transfer-requester").succeeds(), "ALICE BOB 22: ACCEPTED\n");

    let expected: String = (1..=22).map(|amount| format!("ALICE BOB {amount:09}00\n")).collect();
    assert_eq!(messages(&sandbox, "BANK.LEDGER"), expected);
    sandbox.run("endmqm -w QM1").succeeds();
    region.wait().succeeds();
}

#[test]
fn a_triggered_transaction_that_fails_is_rolled_back_and_triggered_again() {
    let sandbox =
        Sandbox::with_queue_manager(&format!("{BANK}{XFER}ALTER QLOCAL(BANK.REPLIES) PUT(DISABLED)"));
    let region = region(&sandbox);
    let _requester = sandbox.spawn("echo ALICE BOB 1 | transfer-requester");
    wait_for(&sandbox, "BANK.FAILED", "CURDEPTH(1)");
    assert_eq!(region.stdout().matches("XFER failed with RETURN-CODE 8").count(), 3);
    assert_eq!(messages(&sandbox, "BANK.LEDGER"), "");
}

#[test]
fn the_monitor_names_a_trigger_that_it_cannot_run_and_carries_on() {
    let sandbox = Sandbox::with_queue_manager(&format!(
        "{BANK}{XFER}DEFINE PROCESS(LIBC) APPLTYPE(CICS) APPLICID('system')
         DEFINE PROCESS(UNIX) APPLICID(XFER)
         DEFINE QLOCAL(Q1) TRIGGER INITQ(CICS.INITQ) PROCESS(LIBC) TRIGDATA('; touch ran #')
         DEFINE QLOCAL(Q2) TRIGGER INITQ(CICS.INITQ) PROCESS(UNIX)"
    ));
    let refusal = |arguments| sandbox.run(&format!("xa-monitor -t {arguments}")).exits_with(1).stderr;
    assert!(refusal(r#"NO.SUCH log QM1 "$MQ_FILE_PATH/samp/bin/XFER""#).contains("reason code 2085"));
    assert!(refusal("CICS.INITQ log QM1 NONE").contains("'NONE' not found"));
    let region = region(&sandbox);
    wait_for(&sandbox, "CICS.INITQ", "IPPROCS(1)");
    sandbox.run("for queue in Q1 Q2 CICS.INITQ; do echo text | amqsput $queue; done").succeeds();
    assert_eq!(sandbox.run("echo ALICE BOB 1 | transfer-requester").succeeds(), "ALICE BOB 1: ACCEPTED\n");
    let warnings = region.stdout();
    assert!(warnings.contains("not one of this monitor's services"), "{warnings}");
    sandbox.run("test ! -e ran").succeeds();
    assert_eq!(warnings.matches("not a trigger of APPLTYPE(CICS)").count(), 2, "{warnings}");
}
