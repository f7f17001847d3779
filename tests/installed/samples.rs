//! The programs in `samp/bin`.

use std::time::{Duration, Instant};

use crate::support::{Sandbox, wait_until};

const BANK: &str = include_str!("../../cobol-samples/bank.mqsc");

fn with_q1() -> Sandbox {
    Sandbox::with_queue_manager("DEFINE QLOCAL(Q1)")
}

/// Empties a queue with amqsget.
fn drain(sandbox: &Sandbox, queue: &str) -> Vec<String> {
    let output = sandbox.run(&format!("MQSAMP_WAIT_SECONDS=0 amqsget {queue}")).succeeds();
    output
        .lines()
        .filter_map(|line| Some(line.strip_prefix("message <")?.strip_suffix('>')?.to_owned()))
        .collect()
}

#[test]
fn amqsput_stops_at_an_empty_line_and_amqsget_after_fifteen_seconds() {
    let sandbox = with_q1();
    assert_eq!(
        sandbox.run_with_input("amqsput Q1 QM1", "one\n two \n\nunsent\n").succeeds(),
        "Sample AMQSPUT0 start\ntarget queue is Q1\nSample AMQSPUT0 end\n"
    );
    let start = Instant::now();
    assert_eq!(
        sandbox.run("amqsget Q1 QM1").succeeds(),
        "Sample AMQSGET0 start\nmessage <one>\nmessage < two >\nno more messages\nSample AMQSGET0 end\n"
    );
    assert!(start.elapsed() >= Duration::from_secs(15));
}

#[test]
fn a_long_line_stays_one_whole_message() {
    let sandbox = with_q1();
    let long = "0123456789".repeat(300_000);
    sandbox.run_with_input("amqsput Q1", format!("{long}\nno newline")).succeeds();
    let browsed = sandbox.run("amqsbcg Q1 | grep 'length -'").succeeds();
    assert_eq!(browsed, " length - 3000000 of 3000000 bytes\n length - 10 of 10 bytes\n");
    assert!(drain(&sandbox, "Q1") == [long.as_str(), "no newline"]);
}

#[test]
fn amqsget_leaves_a_message_that_it_could_not_print() {
    let sandbox = with_q1();
    sandbox.run("echo kept | amqsput Q1").succeeds();
    sandbox.run("amqsget Q1 >/dev/full").exits_with(1);
    let again = sandbox.spawn("amqsget Q1");
    wait_until("the message comes again", || again.stdout().contains("message <kept>"));
}

#[test]
fn amqsbcg_shows_descriptor_and_bytes_and_removes_nothing() {
    let sandbox = with_q1();
    sandbox.run_with_input("amqsput Q1", "Hello,\tqueue manager\nsecond\n").succeeds();
    let output = sandbox.run("amqsbcg Q1 QM1").succeeds();
    for expected in [
        " MQGET of message number 2, CompCode:0 Reason:0\n",
        "  StrucId  : 'MD  '  Version : 2\n",
        "  Format : 'MQSTR   '\n  Priority : 0  Persistence : 1\n",
        "  PutApplName    : 'amqsput                     '\n",
        "00000000:  4865 6C6C 6F2C 0971 7565 7565 206D 616E 'Hello,.queue man'\n\
         00000010:  6167 6572                               'ager            '\n",
        " No more messages\n",
    ] {
        assert!(output.contains(expected), "no {expected:?} in {output}");
    }
    assert_eq!(drain(&sandbox, "Q1").len(), 2);
}

#[test]
fn a_failure_shows_in_the_output_and_in_the_exit_status() {
    let sandbox = Sandbox::with_queue_manager("DEFINE QLOCAL(Q1) MAXDEPTH(1)");
    let long_name = format!("amqsput {}", "Q".repeat(49));
    for (line, code, message) in [
        ("amqsput", 99, "Required parameter missing - queue name"),
        ("amqsget", 99, "Required parameter missing - queue name"),
        ("amqsbcg", 4, "Required parameter missing - queue name"),
        (&long_name, 99, "longer than 48 characters"),
        ("amqsput Q1 NOWHERE", 2058 % 256, "MQCONNX ended with reason code 2058"),
        ("amqsput Q2", 2085 % 256, "MQOPEN ended with reason code 2085\nunable to open queue for output"),
        ("amqsget Q2", 2085 % 256, "MQOPEN ended with reason code 2085\nunable to open queue for input"),
        ("amqsbcg Q2", 2085 % 256, "MQOPEN ended with reason code 2085"),
        ("amqsget Q1 QM1 16", 2037 % 256, "MQGET ended with reason code 2037"),
        ("seq 2 | amqsput Q1", 2053 % 256, "MQPUT ended with reason code 2053"),
        ("cobput", 99, "Usage: cobput QUEUE [QMGR]"),
        ("cobget Q1 NOWHERE", 1, "MQCONN ended with reason code 2058"),
        ("cobget Q2", 1, "MQOPEN ended with reason code 2085"),
        ("echo full | cobput Q1", 1, "MQPUT ended with reason code 2053"),
    ] {
        let outcome = sandbox.run(&format!("{line} 2>&1")).exits_with(code);
        assert!(outcome.stdout.contains(message), "{outcome}");
    }
}

#[test]
fn cobol_and_c_read_each_other_across_a_kill_without_setmqenv() {
    let sandbox = with_q1();
    let bare = r#"env -i CARTEIRO_DATA="$CARTEIRO_DATA" MQSAMP_WAIT_SECONDS=0 "$MQ_FILE_PATH"/samp/bin"#;
    sandbox.run_with_input(&format!("{bare}/cobput Q1 QM1"), "from COBOL\n padded \n\nunsent\n").succeeds();
    sandbox.kill_queue_manager("QM1");
    assert_eq!(drain(&sandbox, "Q1"), ["from COBOL", " padded "]);

    sandbox.run_with_input(&format!("{bare}/amqsput Q1"), "from C\nagain\n").succeeds();
    let received = sandbox.run(&format!("{bare}/cobget Q1")).succeeds();
    assert_eq!(received, "message <from C>\nmessage <again>\nno more messages\n");
}

#[test]
fn the_cobol_samples_refuse_what_they_would_have_to_cut() {
    let sandbox = with_q1();
    let too_long = "x".repeat((1 << 20) + 1);
    let refusal = sandbox.run_with_input("cobput Q1", &too_long).exits_with(1);
    assert_eq!(refusal.stderr, "A line is longer than 1 MiB\n");

    sandbox.run_with_input("amqsput Q1", &too_long).succeeds();
    assert_eq!(sandbox.run("cobget Q1").exits_with(1).stderr, "MQGET ended with reason code 2080\n");
    assert!(drain(&sandbox, "Q1") == [too_long]);
}

#[test]
fn each_requester_receives_its_own_verdicts() {
    let sandbox = Sandbox::with_queue_manager(BANK);
    let servers = [(); 2].map(|()| sandbox.spawn("MQSAMP_WAIT_SECONDS=600 transfer-server QM1"));
    let requesters = [
        ("ALICE BOB 120.50", "ACCEPTED"),
        ("BOB BOB 1", "REFUSED, the accounts are the same"),
        ("CAROL BOB 10000.01", "REFUSED, over the limit of 10000"),
    ]
    .map(|(transfer, verdict)| {
        let job =
            sandbox.spawn(&format!("for _ in {{1..50}}; do echo {transfer}; done | transfer-requester QM1"));
        (job, format!("{transfer}: {verdict}\n").repeat(50))
    });
    for (requester, expected) in requesters {
        assert_eq!(requester.wait().succeeds(), expected);
    }
    assert_eq!(drain(&sandbox, "BANK.LEDGER"), ["ALICE       BOB         00000012050"; 50]);

    sandbox.run("endmqm -w QM1").succeeds();
    assert_eq!(servers.map(|server| server.wait().succeeds()).concat().lines().count(), 150);
}

#[test]
fn a_transfer_whose_reply_cannot_be_sent_never_reaches_the_ledger() {
    let sandbox = Sandbox::with_queue_manager(&format!("{BANK}\nALTER QLOCAL(BANK.REPLIES) PUT(DISABLED)"));
    let _requester = sandbox.spawn("echo ALICE BOB 5 | transfer-requester");
    wait_until("the request is queued", || sandbox.run("amqsbcg BANK.REQUESTS").succeeds().contains("ALICE"));
    sandbox
        .run("echo junk | amqsput BANK.REQUESTS && echo BOB CAROL 7 | transfer-requester --no-reply")
        .succeeds();

    let server = sandbox.run("MQSAMP_WAIT_SECONDS=0 transfer-server").exits_with(0);
    assert_eq!(server.stderr, "MQPUT1 ended with reason code 2051\n".repeat(3));
    assert_eq!(server.stdout, "SET ASIDE on BANK.FAILED\nREFUSED, not a transfer\nACCEPTED\n");
    assert_eq!(drain(&sandbox, "BANK.FAILED"), ["ALICE       BOB         00000000500"]);
    assert_eq!(drain(&sandbox, "BANK.LEDGER"), ["BOB         CAROL       00000000700"]);
}

#[test]
fn the_requester_sends_no_line_that_it_would_have_to_alter() {
    let sandbox = Sandbox::with_queue_manager(BANK);
    for line in ["A B", "A B ten", "A B -1", "A B 1.005", "A B 1234567890", "A B 1 2", "THIRTEENCHARS B 1"] {
        let refusal = sandbox.run_with_input("transfer-requester --no-reply", line).exits_with(1);
        assert_eq!(refusal.stderr, format!("Expected FROM TO AMOUNT, not: {line}\n"));
    }
    assert_eq!(drain(&sandbox, "BANK.REQUESTS").len(), 0);
}
