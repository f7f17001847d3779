//! `runmqtrm`

use std::fs;

use carteiro::mqi::constants::*;
use carteiro::mqi::padded;
use carteiro::mqi::structures::{Mqtm, Structure};
use zerocopy::IntoBytes;

use crate::support::{Job, Sandbox, wait_until};

const DEAD: &str = "SYSTEM.DEAD.LETTER.QUEUE";

/// Queue WORK triggers process P for every message. `./show` prints its arguments in brackets.
fn monitored(process: &str) -> (Sandbox, Job) {
    let sandbox = Sandbox::with_queue_manager(&format!(
        "DEFINE QLOCAL(INIT)\nDEFINE PROCESS(P) {process}\n\
         DEFINE QLOCAL(WORK) TRIGGER TRIGTYPE(EVERY) INITQ(INIT) PROCESS(P)"
    ));
    sandbox.write("show", "#!/bin/sh\nprintf '[%s]' \"$@\"\n");
    sandbox.write("linger", "#!/bin/sh\necho >>started\nuntil [ -e finish ]; do sleep 0.05; done\n");
    sandbox.run("chmod +x show linger").succeeds();
    let monitor = sandbox.spawn("echo $$ >pid; exec runmqtrm -m QM1 -q INIT");
    wait_until("the monitor is ready", || monitor.stdout().contains("Waiting"));
    (sandbox, monitor)
}

fn read(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.path(name)).unwrap_or_default()
}

fn wait_for_ends(monitor: &Job, count: usize) {
    wait_until("the programs end", || monitor.stdout().matches("End of application").count() == count);
}

fn put_by_hand(sandbox: &Sandbox, trigger: &Mqtm) {
    sandbox.run_with_input("carteiro put QM1 INIT --format MQTRIG --file -", trigger.as_bytes()).succeeds();
}

/// Takes the next dead letter, and returns its reason.
fn rejection(sandbox: &Sandbox) -> i32 {
    sandbox.run(&format!("carteiro get QM1 {DEAD} --wait 60 --raw >dead")).succeeds();
    let dead = fs::read(sandbox.path("dead")).unwrap();
    assert!(
        dead.starts_with(b"DLH ") && dead[12..].starts_with(b"INIT ") && dead[128..].starts_with(b"runmqtrm")
    );
    i32::from_ne_bytes(dead[8..12].try_into().unwrap())
}

#[test]
fn the_program_gets_one_mqtmc2_between_its_own_arguments() {
    let (user, environment) = (r#"'";$(touch ran) `touch ran` *"#, "last >seen");
    let (sandbox, monitor) = monitored(&format!(
        "APPLICID('./show first') ENVRDATA('{environment}') USERDATA('{}')",
        user.replace('\'', "''")
    ));
    let data = r#"" $(touch ran) \"#;
    sandbox.run_with_input("runmqsc", format!("ALTER QLOCAL(WORK) TRIGDATA('{data}')")).succeeds();
    sandbox.run("echo job | carteiro put QM1 WORK").succeeds();
    wait_for_ends(&monitor, 1);

    let (queue, process, application, manager) = ("WORK", "P", "./show first", "QM1");
    let argument = format!(
        "TMC    2{queue:48}{process:48}{data:64}    {application:256}{environment:128}{user:128}{manager:48}"
    );
    assert_eq!(read(&sandbox, "seen"), format!("[first][{argument}][last]"));
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn a_trigger_put_by_hand_runs_only_what_an_administrator_defined() {
    let (sandbox, monitor) = monitored("APPLICID('./show') ENVRDATA('>seen')");
    let trigger = Mqtm {
        process_name: padded(b"P"),
        trigger_data: padded(b"one\ntouch ran\n\0two"),
        appl_type: MQAT_UNIX,
        appl_id: padded(b"touch ran"),
        env_data: padded(b"; touch ran"),
        ..Mqtm::DEFAULT
    };
    put_by_hand(&sandbox, &trigger);
    wait_for_ends(&monitor, 1);
    let seen = read(&sandbox, "seen");
    assert!(seen.len() == 734 && seen.contains("one\ntouch ran\n "), "{seen}");

    for name in [&b"UNDEFINED"[..], b"", b"*", b"SYSTEM.DEFAULT.PROCESS"] {
        put_by_hand(&sandbox, &Mqtm { process_name: padded(name), ..trigger });
        assert_eq!(rejection(&sandbox), MQFB_APPL_CANNOT_BE_STARTED);
    }
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn what_cannot_be_started_becomes_a_dead_letter_and_the_monitor_goes_on() {
    let (sandbox, _monitor) = monitored("APPLICID('./show')");
    sandbox.run("echo nonsense | carteiro put QM1 INIT").succeeds();
    assert_eq!(rejection(&sandbox), MQFB_TM_ERROR);
    for (change, feedback) in [
        ("APPLICID('./absent')", MQFB_APPL_CANNOT_BE_STARTED),
        ("APPLICID('./pid') ENVRDATA('&')", MQFB_APPL_CANNOT_BE_STARTED),
        ("APPLICID('./show') APPLTYPE(CICS)", MQFB_APPL_TYPE_ERROR),
    ] {
        sandbox.run_with_input("runmqsc", format!("ALTER PROCESS(P) {change}")).succeeds();
        sandbox.run("echo job | carteiro put QM1 WORK").succeeds();
        assert_eq!(rejection(&sandbox), feedback, "{change}");
    }
}

#[test]
fn an_ampersand_lets_programs_overlap_and_leaves_no_zombie() {
    let (sandbox, monitor) = monitored("APPLICID('./linger') ENVRDATA('>/dev/null 2>&1 &')");
    sandbox.run("seq 3 | carteiro put QM1 WORK").succeeds();
    wait_until("all three run at once", || read(&sandbox, "started").len() == 3);
    let children =
        || sandbox.run(r#"grep -lsx "PPid:.$(cat pid)" /proc/[0-9]*/status"#).stdout.lines().count();
    assert_eq!(children(), 3);
    sandbox.write("finish", "");
    wait_for_ends(&monitor, 3);
    assert_eq!(children(), 0);
}

#[test]
fn without_an_ampersand_the_next_trigger_waits() {
    let (sandbox, monitor) = monitored("APPLICID('./linger')");
    sandbox.run("seq 3 | carteiro put QM1 WORK").succeeds();
    wait_until("the first runs", || read(&sandbox, "started").len() == 1);
    assert!(sandbox.run("echo 'DISPLAY QLOCAL(INIT) CURDEPTH' | runmqsc").succeeds().contains("CURDEPTH(2)"));
    sandbox.write("finish", "");
    wait_for_ends(&monitor, 3);
}

#[test]
fn the_exit_status_tells_how_the_monitor_ended() {
    let (sandbox, monitor) = monitored("APPLICID('./show')");
    for flags in ["-q ABSENT", "-m ABSENT", "-x", &format!("-q {DEAD}")] {
        sandbox.run(&format!("runmqtrm {flags}")).exits_with(20);
    }
    sandbox.kill_queue_manager("QM1");
    monitor.wait().exits_with(10);

    let monitor = sandbox.spawn("runmqtrm");
    wait_until("the monitor is ready", || monitor.stdout().contains("Waiting"));
    sandbox.run("endmqm -w QM1").succeeds();
    monitor.wait().succeeds();
}
