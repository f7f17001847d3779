//! `xa-monitor` and its COBOL service, with either it or the queue manager killed at each step.

use crate::programs::build;
use crate::support::{Job, Sandbox, wait_until};

const BANK: &str = include_str!("../../cobol-samples/bank.mqsc");
const SERVICE: &str = r#""$MQ_FILE_PATH/samp/bin/transfer-service""#;
const KILL_MONITOR: &str = "kill -KILL $PPID";
const KILL_QUEUE_MANAGER: &str = r#"
    kill -KILL "$(carteiro status --json | sed -n "s/.*\"pid\": *\([0-9][0-9]*\).*/\1/p")"
    while dspmq | grep -q Running; do sleep 0.01; done"#;

/// Each XA call of the second transaction, so that there is work before it and after it.
fn moments() -> impl Iterator<Item = String> {
    ["recover 1", "rollback 1", "start 2", "end 2", "prepare 2", "commit 2"]
        .into_iter()
        .flat_map(|call| ["before", "after"].map(|side| format!("{side} {call}")))
}

fn bank() -> Sandbox {
    Sandbox::with_queue_manager(BANK)
}

/// Queues transfers of 1, 2, 3 and so on.
fn request(sandbox: &Sandbox, count: u32) {
    sandbox.run(&format!("seq -f 'ALICE BOB %g' {count} | transfer-requester --no-reply")).succeeds();
}

fn serve(sandbox: &Sandbox) {
    sandbox.run(&format!("xa-monitor log QM1 {SERVICE}")).succeeds();
}

fn interrupted(sandbox: &Sandbox, log: &str, moment: &str, interruption: &str) -> Job {
    let recipe = r#"cc -Wall -Werror -shared -fPIC -o program "$S/interrupting_switch.c" -ldl"#;
    let switch = build("interrupting_switch.so", recipe);
    sandbox.spawn(&format!(
        "MOMENT='{moment}' INTERRUPTION='{interruption}' xa-monitor -s {switch} {log} QM1 {SERVICE} 2>&1; exit"
    ))
}

fn crash(sandbox: &Sandbox, log: &str, moment: &str) {
    interrupted(sandbox, log, moment, KILL_MONITOR).wait().exits_with(128 + 9);
}

/// Empties the ledger, and returns its amounts.
fn ledger(sandbox: &Sandbox) -> Vec<u32> {
    let entries = sandbox.run("carteiro get QM1 BANK.LEDGER --all").succeeds();
    entries.lines().map(|entry| entry[24..].parse::<u32>().unwrap() / 100).collect()
}

fn in_doubt(sandbox: &Sandbox) -> usize {
    sandbox.run("dspmqtrn").stdout.matches("is in-doubt").count()
}

fn resolve(sandbox: &Sandbox, flag: &str) {
    sandbox.run(&format!("rsvmqtrn -m QM1 {flag} $(dspmqtrn -a | grep -o '0,[0-9][0-9]*')")).succeeds();
}

#[track_caller]
fn assert_done_once(sandbox: &Sandbox, count: u32, context: &str) {
    assert_eq!(ledger(sandbox), Vec::from_iter(1..=count), "{context}");
    let left = sandbox.run("carteiro browse QM1 BANK.REQUESTS; carteiro browse QM1 BANK.FAILED");
    assert_eq!(left.succeeds(), "", "{context}");
    let transactions = sandbox.run("dspmqtrn -a");
    assert_eq!(transactions.code, Some(102), "{context}: {transactions}");
}

#[test]
fn each_transfer_happens_once_wherever_the_monitor_is_killed() {
    let sandbox = bank();
    for moment in moments() {
        request(&sandbox, 3);
        crash(&sandbox, &format!("'log {moment}'"), &moment);
        sandbox.run(&format!("xa-monitor 'log {moment}' QM1 {SERVICE}")).succeeds();
        assert_done_once(&sandbox, 3, &moment);
    }
}

#[test]
fn the_monitor_carries_on_wherever_the_queue_manager_is_killed() {
    let sandbox = bank();
    for moment in moments() {
        request(&sandbox, 3);
        let output =
            interrupted(&sandbox, &format!("'log {moment}'"), &moment, KILL_QUEUE_MANAGER).wait().succeeds();
        assert!(output.contains("interrupted"), "{moment} never came");
        assert_done_once(&sandbox, 3, &moment);
    }
}

#[test]
fn recovery_commits_only_what_the_log_has_decided_even_if_both_sides_crashed() {
    for (moment, expected) in [("after prepare 2", &[1][..]), ("before commit 2", &[1, 2])] {
        let sandbox = bank();
        request(&sandbox, 3);
        crash(&sandbox, "log", moment);
        sandbox.kill_queue_manager("QM1");
        assert_eq!(in_doubt(&sandbox), 1, "{moment}");
        sandbox.run("xa-monitor log QM1").succeeds();
        assert_eq!((in_doubt(&sandbox), ledger(&sandbox).as_slice()), (0, expected), "{moment}");
    }
}

#[test]
fn the_decision_is_synced_between_the_two_phases() {
    let sandbox = bank();
    request(&sandbox, 1);
    sandbox.write("announce.c", r#"int fsync(int file) { return write(2, "fsync\n", 6) < 0; }"#);
    sandbox.run("cc -Wall -Werror -include unistd.h -shared -fPIC -o announce.so announce.c").succeeds();
    let steps = sandbox.run(&format!(
        "CARTEIRO_LOG=1 LD_PRELOAD=./announce.so xa-monitor log QM1 {SERVICE} 2>&1 |
         grep -oE '^fsync|xa_prepare|xa_commit' | xargs"
    ));
    assert_eq!(steps.succeeds(), "fsync fsync xa_prepare fsync xa_commit xa_prepare\n");
}

#[test]
fn a_prepared_branch_that_a_power_cut_took_from_the_log_is_rolled_back() {
    let sandbox = bank();
    request(&sandbox, 3);
    sandbox.run("xa-monitor log QM1 && cp log synced").succeeds();
    crash(&sandbox, "log", "after prepare 1");
    sandbox.run("cp synced log").succeeds();
    serve(&sandbox);
    assert_done_once(&sandbox, 3, "");
}

#[test]
fn the_monitor_waits_for_a_queue_manager_that_was_ended() {
    let sandbox = bank();
    request(&sandbox, 3);
    let monitor = interrupted(&sandbox, "log", "before commit 2", "endmqm -i QM1");
    wait_until("the monitor finds the outage", || monitor.stdout().contains("waiting for the queue manager"));
    sandbox.run("strmqm QM1").succeeds();
    monitor.wait().succeeds();
    assert_done_once(&sandbox, 3, "");
}

/// There are more of them than one `xa_recover` returns.
#[test]
fn the_branches_of_other_monitors_are_left_alone() {
    let sandbox = bank();
    request(&sandbox, 10);
    (1..=10).for_each(|number| crash(&sandbox, &format!("log{number}"), "before commit 1"));
    for number in (1..=10).rev() {
        sandbox.run(&format!("xa-monitor log{number} QM1")).succeeds();
        assert_eq!((in_doubt(&sandbox), ledger(&sandbox)), (number as usize - 1, vec![number]));
    }
}

#[test]
fn an_operators_decision_is_forgotten_if_it_agrees_and_reported_if_not() {
    let sandbox = bank();
    request(&sandbox, 3);
    crash(&sandbox, "log", "before commit 1");
    resolve(&sandbox, "-c");
    crash(&sandbox, "log", "after prepare 1");
    resolve(&sandbox, "-c");

    let refusal = sandbox.run("xa-monitor log QM1").exits_with(1);
    assert!(refusal.stderr.contains("had to be rolled back was settled otherwise"), "{refusal}");
    resolve(&sandbox, "-f");
    serve(&sandbox);
    assert_done_once(&sandbox, 3, "");
}

#[test]
fn the_service_replies_and_a_rollback_undoes_its_get_and_its_put() {
    let sandbox = bank();
    let ask = |transfer: &str| {
        let requester = sandbox.spawn(&format!("echo {transfer} | transfer-requester"));
        let is_queued = || !sandbox.run("carteiro browse QM1 BANK.REQUESTS").succeeds().is_empty();
        wait_until("the request is queued", is_queued);
        (requester, sandbox.run(&format!("xa-monitor log QM1 {SERVICE}")).exits_with(0).stderr)
    };
    assert_eq!(ask("ALICE BOB 1").0.wait().succeeds(), "ALICE BOB 1: ACCEPTED\n");
    assert_eq!(ask("BOB BOB 2").0.wait().succeeds(), "BOB BOB 2: REFUSED, the accounts are the same\n");

    sandbox.run("echo 'ALTER QLOCAL(BANK.REPLIES) PUT(DISABLED)' | runmqsc").succeeds();
    assert_eq!(ask("ALICE BOB 3").1, "MQPUT1 ended with reason code 2051\n".repeat(3));
    let failed = sandbox.run("carteiro get QM1 BANK.FAILED --all").succeeds();
    assert_eq!(failed, "ALICE       BOB         00000000300\n");
    assert_done_once(&sandbox, 1, "");
}

#[test]
fn a_mistake_is_named_and_leaves_no_transaction() {
    let sandbox = bank();
    sandbox.write("notes", "mine");
    for (line, code, message) in [
        ("xa-monitor log", 2, "Usage: xa-monitor"),
        ("xa-monitor -s ./absent.so log QM1", 1, "absent.so"),
        ("xa-monitor other NOWHERE", 1, "xa_open returned -3"),
        ("xa-monitor log QM2", 1, "log is the log for queue manager 'QM1'"),
        ("xa-monitor notes QM1", 1, "notes is not a log of this monitor"),
        ("flock log xa-monitor log QM1", 1, "another monitor is using log"),
        ("xa-monitor log QM1 absent", 1, "'absent' not found"),
        (&format!("xa-monitor log QM1 {SERVICE} {}", "x".repeat(1025)), 2, "longer than 1024 bytes"),
        (&format!("xa-monitor log QM1 {SERVICE} NO.SUCH.QUEUE"), 1, "MQOPEN ended with reason code 2085"),
    ] {
        let outcome = sandbox.run(line).exits_with(code);
        assert!(outcome.stderr.contains(message), "{outcome}");
    }
    assert_eq!(sandbox.run("cat notes").succeeds(), "mine");
    assert_done_once(&sandbox, 0, "");
}

#[test]
fn the_build_lines_in_the_sources_work() {
    let sandbox = bank();
    request(&sandbox, 2);
    sandbox.run(r#"cp "$MQ_FILE_PATH"/samp/{xa-monitor,services}/* ."#).succeeds();
    sandbox.run("cobc -x -o xa-monitor *.c -ldl -lmqm && cobc -m transfer-service.cbl").succeeds();
    sandbox.run("./xa-monitor log QM1 ./transfer-service").succeeds();
    assert_done_once(&sandbox, 2, "");
}
