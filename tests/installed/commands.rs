//! The control commands, and `carteiro`'s own.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Job, Sandbox, tree, wait_until};

#[track_caller]
fn refusal(sandbox: &Sandbox, line: &str, exit_status: i32, expected: &str) {
    let outcome = sandbox.run(line).exits_with(exit_status);
    assert!(outcome.stderr.contains(expected), "expected {expected}: {outcome}");
}

fn status(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.run("carteiro status QM1 --json").succeeds()).unwrap()
}

/// A program that stays connected, and takes no notice of quiescing until it has a line to put.
fn connected_program(sandbox: &Sandbox) -> Job {
    let job = sandbox.spawn("sleep 600 | carteiro put QM1 Q");
    wait_until("it has opened the queue", || status(sandbox)["queues"][0]["open_for_output"] == 1);
    job
}

#[test]
fn each_step_of_a_queue_managers_life_has_ibms_exit_status() {
    let sandbox = Sandbox::new();
    let listed = |state| format!("{:58}STATUS({state})\n", "QMNAME(QM1)");
    assert_eq!(sandbox.run("crtmqm -z QM1 && dspmq").succeeds(), listed("Ended immediately"));
    refusal(&sandbox, "crtmqm QM1", 8, "AMQ8110E");
    assert_eq!(sandbox.run("strmqm -z QM1 && dspmq -n -m QM1").succeeds(), listed("RUNNING"));
    refusal(&sandbox, "strmqm QM1", 5, "queue manager running");
    refusal(&sandbox, "dltmqm QM1", 5, "queue manager running");
    sandbox.kill_queue_manager("QM1");
    assert_eq!(sandbox.run("dspmq").succeeds(), listed("Ended unexpectedly"));
    assert_eq!(
        sandbox.run("strmqm -z QM1 && endmqm -z -w QM1 && dspmq").succeeds(),
        listed("Ended normally")
    );
    refusal(&sandbox, "endmqm QM1", 40, "AMQ8146E");
    assert_eq!(sandbox.run("carteiro dltmqm -z QM1 && carteiro dspmq").succeeds(), "");
    for command in ["strmqm", "endmqm", "dltmqm"] {
        refusal(&sandbox, &format!("{command} QM1"), 16, "AMQ8118E");
    }
    refusal(&sandbox, "dspmq -m QM1", 72, "AMQ7048E");
}

#[test]
fn crtmqm_applies_its_flags_or_refuses_them_by_name() {
    let sandbox = Sandbox::new();
    refusal(&sandbox, "crtmqm -ld /logs QM1", 39, "-ld is not supported");
    refusal(&sandbox, "crtmqm -x 0 QM1", 22, "MAXUMSGS takes");
    refusal(&sandbox, "crtmqm 'Q M'", 72, "AMQ7048E");
    sandbox.run("crtmqm -q -c -lf -h 9 -x50 -u DEAD -lc -lf1024 -lp 3 -ls 2 QM1").succeeds();
    let shown = sandbox.run("echo 'DISPLAY QMGR' | runmqsc").succeeds();
    for item in ["DESCR(-lf)", "MAXHANDS(9)", "MAXUMSGS(50)", "DEADQ(DEAD)"] {
        assert!(shown.contains(item), "no {item} in {shown}");
    }
    assert!(sandbox.run("dspmq -o all").succeeds().contains("STATUS(Running) DEFAULT(yes)"));
}

#[test]
fn a_quiesce_waits_for_programs_until_its_time_is_up() {
    let sandbox = Sandbox::with_queue_manager("DEFINE QLOCAL(Q)");
    let _program = connected_program(&sandbox);
    sandbox.run("endmqm QM1").succeeds();
    assert_eq!(status(&sandbox)["state"], "quiescing");
    refusal(&sandbox, "strmqm QM1", 49, "AMQ8156E");
    sandbox.run("endmqm -w -tp 1 QM1").succeeds();
    assert_eq!(status(&sandbox)["state"], "ended immediately");
}

#[test]
fn status_reports_depths_and_starts_nothing() {
    let sandbox = Sandbox::with_queue_manager("DEFINE QLOCAL(Q)");
    sandbox.run("seq 3 | carteiro put QM1 Q").succeeds();
    let running = status(&sandbox);
    assert_eq!((&running["queues"][0]["name"], &running["queues"][0]["depth"]), (&json!("Q"), &json!(3)));
    let table = sandbox.run("carteiro status").succeeds();
    assert!(table.contains(&format!("Process:     {}\n", running["pid"])), "{table}");
    sandbox.kill_queue_manager("QM1");
    for _ in 0..2 {
        let crashed = status(&sandbox);
        assert_eq!(
            (crashed.get("pid"), &crashed["state"]),
            (Some(&Value::Null), &json!("ended unexpectedly"))
        );
    }
}

#[test]
fn endmqm_keeps_a_crashed_queue_manager_from_starting_by_itself() {
    let sandbox = Sandbox::with_queue_manager("DEFINE QLOCAL(Q)");
    sandbox.kill_queue_manager("QM1");
    sandbox.run("endmqm QM1").exits_with(40);
    refusal(&sandbox, "carteiro browse QM1 Q", 1, "2059");
}

#[test]
fn builds_can_find_the_installation_and_people_a_reason_code() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run("dspmqver").succeeds().contains(&format!("\nInstPath:    {}\n", tree().display())));
    assert_eq!(sandbox.run("dspmqver -f 1026 -b").succeeds(), "10.0.0.0\n1000\n");
    for code in ["2035", "0x7F3", "-r mqrc_not_authorized", "-R -f 2035 -l 2035"] {
        let answer = sandbox.run(&format!("mqrc {code}")).succeeds();
        assert_eq!(answer, "\n      2035  0x000007f3  MQRC_NOT_AUTHORIZED\n\n");
    }
    refusal(&sandbox, "mqrc $'\\e[2J'", 1, r"no reason code matches \x1b[2J");
}

#[test]
fn lines_come_back_by_priority_or_by_correl_id() {
    let sandbox = Sandbox::with_queue_manager("DEFINE QLOCAL(Q)");
    sandbox.run_with_input("carteiro put QM1 Q", "one\r\n\nthree").succeeds();
    sandbox.run("echo urgent | carteiro put QM1 Q --priority 9").succeeds();
    sandbox.run("echo reply | carteiro put '' Q --correl-id CAFE --persistent no").succeeds();
    assert_eq!(sandbox.run("carteiro browse QM1 Q").succeeds(), "urgent\none\n\nthree\nreply\n");
    let reply = sandbox.run("carteiro get QM1 Q --correl-id cafe --descriptor").succeeds();
    assert!(reply.contains("Persistence(0)") && reply.ends_with(")\nreply\n"), "{reply}");
    assert_eq!(sandbox.run("carteiro get QM1 Q").succeeds(), "urgent\n");
    assert_eq!(sandbox.run("carteiro get QM1 Q --all").succeeds(), "one\n\nthree\n");
    refusal(&sandbox, "carteiro get QM1 Q", 3, "2033");
    refusal(&sandbox, "carteiro get QM1 q", 1, "2085 MQRC_UNKNOWN_OBJECT_NAME");
}

#[test]
fn a_put_that_fails_says_how_far_it_got() {
    let sandbox = Sandbox::with_queue_manager("DEFINE QLOCAL(Q) MAXDEPTH(2)");
    refusal(&sandbox, "seq 3 | carteiro put QM1 Q --atomic", 1, "line 3, and nothing was put");
    wait_until("the puts are backed out", || status(&sandbox)["queues"][0]["depth"] == 0);
    refusal(&sandbox, "seq 3 | carteiro put QM1 Q", 1, "line 3, and earlier lines were put");
    assert_eq!(sandbox.run("carteiro browse QM1 Q").succeeds(), "1\n2\n");
}

#[test]
fn the_largest_file_comes_back_whole_and_a_larger_one_is_refused() {
    let sandbox = Sandbox::with_queue_manager("ALTER QMGR MAXMSGL(104857600); DEF QL(Q) MAXMSGL(104857600)");
    sandbox.run("head -c 100M /dev/urandom > body && carteiro put QM1 Q --file body").succeeds();
    sandbox.run("carteiro get QM1 Q --raw | cmp - body").succeeds();
    refusal(&sandbox, "carteiro put QM1 Q --file /dev/zero", 1, "at most 104857600 bytes");
}

#[test]
fn a_message_that_could_not_be_written_stays_on_the_queue() {
    let sandbox = Sandbox::with_queue_manager("DEFINE QLOCAL(Q)");
    sandbox.run("head -c 2M /dev/urandom > body && carteiro put QM1 Q --file - < body").succeeds();
    assert_eq!(sandbox.run("carteiro get QM1 Q | true").exits_with(141).stderr, "");
    refusal(&sandbox, "carteiro get QM1 Q > /dev/full", 1, "No space left");
    sandbox.run("carteiro get QM1 Q --raw | cmp - body").succeeds();
}

#[test]
fn control_characters_are_escaped_only_for_a_terminal() {
    let sandbox = Sandbox::with_queue_manager("DEFINE QLOCAL(Q)");
    sandbox.run_with_input("carteiro put QM1 Q", "\x1b[2Jé").succeeds();
    assert_eq!(sandbox.run("carteiro browse QM1 Q").succeeds(), "\x1b[2Jé\n");
    assert_eq!(sandbox.run("script -qec 'carteiro browse QM1 Q' /dev/null").succeeds(), "\\x1b[2Jé\r\n");
}

/// Prints the queue manager's status, for `assert_cleaned_up`.
const REPORT: &str = "carteiro status --json > report";

#[track_caller]
fn assert_cleaned_up(sandbox: &Sandbox) {
    let report: Value = serde_json::from_slice(&fs::read(sandbox.path("report")).unwrap()).unwrap();
    let data_folder = Path::new(report["path"].as_str().unwrap()).ancestors().nth(2).unwrap();
    assert!(!data_folder.exists(), "{} is left", data_folder.display());
    // An orphan that nobody reaps has an empty command line.
    let command_line = format!("/proc/{}/cmdline", report["pid"].as_u64().unwrap());
    wait_until("the queue manager has gone", || fs::read(&command_line).unwrap_or_default().is_empty());
}

#[test]
fn run_lends_a_queue_manager_to_a_command_that_needs_no_setmqenv() {
    let sandbox = Sandbox::new();
    sandbox.write("setup.mqsc", "DEFINE QLOCAL(Q)");
    let line = format!(
        ". setmqenv -r; '{}/bin/carteiro' run -m TEST -f setup.mqsc -- sh -c \
         '{REPORT}; echo hi | carteiro put TEST Q; carteiro get TEST Q; echo $LD_LIBRARY_PATH; exit 7'",
        tree().display()
    );
    assert_eq!(sandbox.run(&line).exits_with(7).stdout, format!("hi\n{}/lib64\n", tree().display()));
    assert_cleaned_up(&sandbox);
    assert!(!sandbox.path("data").exists());
}

#[test]
fn run_passes_a_signal_on_and_still_cleans_up() {
    let sandbox = Sandbox::new();
    for (signal, exit_status) in [("INT", 130), ("TERM", 143)] {
        let line = format!("carteiro run -- sh -c '{REPORT}; kill -{signal} $PPID; exec sleep 600'");
        sandbox.run(&line).exits_with(exit_status);
        assert_cleaned_up(&sandbox);
    }
}

#[test]
fn run_says_why_a_command_did_not_run() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.mqsc", "DEFINE QLOCAL(Q) MAXDEPHT(1)");
    sandbox.run("mkdir tmp").succeeds();
    refusal(&sandbox, "TMPDIR=tmp carteiro run -f bad.mqsc -- touch ran", 125, "did you mean MAXDEPTH?");
    refusal(&sandbox, "TMPDIR=tmp carteiro run -- no-such-command", 127, "cannot run no-such-command");
    assert!(!sandbox.path("ran").exists());
    assert_eq!(fs::read_dir(sandbox.path("tmp")).unwrap().count(), 0);
}
