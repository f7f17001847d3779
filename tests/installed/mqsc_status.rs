//! DISPLAY QSTATUS, DISPLAY CONN and STOP CONN.

use crate::mqsc::{answers, assert_shows};
use crate::support::{Job, Sandbox, wait_until};

/// Takes a message from WORK through an alias, under syncpoint, and then waits for another.
const HOLDER: &str = r#"
#include <cmqc.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
    MQHCONN connection;
    MQHOBJ queue;
    MQLONG completion, reason, length;
    MQOD object = {MQOD_DEFAULT};
    MQGMO options = {MQGMO_DEFAULT};
    MQCHAR48 name = "";
    char buffer[64];

    printf("PID(%d)\n", getpid());
    fflush(stdout);
    MQCONN(name, &connection, &completion, &reason);
    snprintf(object.ObjectName, sizeof object.ObjectName, "WORK.ALIAS");
    MQOPEN(connection, &object, MQOO_INPUT_EXCLUSIVE | MQOO_INQUIRE, &queue, &completion, &reason);
    options.Options = MQGMO_SYNCPOINT | MQGMO_WAIT;
    options.WaitInterval = MQWI_UNLIMITED;
    while (reason == MQRC_NONE) {
        MQMD descriptor = {MQMD_DEFAULT};
        MQGET(connection, queue, &descriptor, &options, sizeof buffer, buffer, &length, &completion, &reason);
    }
    printf("get %d\n", reason);
    MQCMIT(connection, &completion, &reason);
    printf("commit %d\n", reason);
    return 0;
}
"#;

fn with_holder() -> (Sandbox, Job) {
    let sandbox =
        Sandbox::with_queue_manager("DEF QL(WORK); DEF QL(WORK.IDLE); DEF QA(WORK.ALIAS) TARGET(WORK)");
    sandbox.compile_c("holder", HOLDER, "");
    sandbox.run("echo job | carteiro put QM1 WORK").succeeds();
    let holder = sandbox.spawn("./holder");
    wait_until("the holder waits", || {
        answers(&sandbox, "DIS CONN(*) TYPE(HANDLE) HSTATE", 0).contains("HSTATE(ACTIVE)")
    });
    (sandbox, holder)
}

fn value_of<'a>(transcript: &'a str, keyword: &str) -> &'a str {
    let (_, rest) = transcript.split_once(&format!(" {keyword}(")).unwrap();
    rest.split_once(')').unwrap().0
}

#[test]
fn a_queues_status_counts_its_handles_and_uncommitted_work() {
    let (sandbox, _holder) = with_holder();
    let busy = answers(&sandbox, "DISPLAY QSTATUS(WORK)", 0);
    assert_shows(&busy, &["AMQ8450I", "TYPE(QUEUE)", "CURDEPTH(0)", "IPPROCS(1)", "OPPROCS(0)", "UNCOM(1)"]);
    assert_shows(&busy, &["LPUTDATE(2", "LGETDATE(2"]);
    assert_shows(&answers(&sandbox, "DIS QS(WORK.IDLE) UNCOM MONITOR", 0), &["UNCOM(NO)", "LPUTDATE( )"]);
    for condition in ["UNCOM EQ YES", "UNCOM NE NO", "IPPROCS GT 0"] {
        let found = answers(&sandbox, &format!("DIS QS(*) WHERE({condition})"), 0);
        assert_eq!((found.matches("AMQ8450I").count(), value_of(&found, "QUEUE")), (1, "WORK"));
    }
    assert_shows(&answers(&sandbox, "DIS QS(WORK.ALIAS)", 10), &["AMQ8147E"]);
}

#[test]
fn a_queues_handles_name_the_programs_that_have_it_open() {
    let (sandbox, holder) = with_holder();
    assert_shows(
        &answers(&sandbox, "DISPLAY QSTATUS(WORK) TYPE(HANDLE) OPENTYPE(INPUT) ALL", 0),
        &[
            "QUEUE(WORK)",
            "APPLTAG(holder)",
            holder.stdout().trim(),
            "INPUT(EXCL)",
            "INQUIRE(YES)",
            "OUTPUT(NO)",
        ],
    );
    for nothing in ["QS(WORK) OPENTYPE(OUTPUT)", "QS(WORK.IDLE)", "QS(*) WHERE(APPLTAG NL 'hold*')"] {
        assert_shows(&answers(&sandbox, &format!("DIS {nothing} TYPE(HANDLE)"), 10), &["AMQ8565E"]);
    }
    assert_shows(&answers(&sandbox, "DIS QS(WROK) TYPE(HANDLE)", 10), &["AMQ8147E"]);
}

#[test]
fn a_connection_is_found_by_its_own_attributes_or_those_of_its_handles() {
    let (sandbox, holder) = with_holder();
    assert_eq!(answers(&sandbox, "DISPLAY CONN(*)", 0).matches("AMQ8276I").count(), 2);
    for condition in
        ["UOWSTATE EQ ACTIVE", "APPLTAG EQ 'holder'", "OBJNAME EQ WORK.ALIAS", "OPENOPTS CT MQOO_INQUIRE"]
    {
        let found = answers(&sandbox, &format!("DIS CONN(*) TYPE(ALL) WHERE({condition}) ALL"), 0);
        assert_eq!(found.matches("AMQ8276I").count(), 1, "{found}");
        assert_shows(
            &found,
            &[holder.stdout().trim(), "TYPE(*)", "UOWSTDA(2", "URTYPE(QMGR)", "OBJTYPE(QALIAS)"],
        );
        assert_shows(&found, &["OPENOPTS(MQOO_INPUT_EXCLUSIVE,MQOO_INQUIRE)"]);
    }
    assert!(!answers(&sandbox, "DIS CONN(*) ALL", 0).contains("OBJNAME"));
    assert!(!answers(&sandbox, "DIS CONN(*) TYPE(HANDLE) ALL", 0).contains("APPLTAG"));
    assert_shows(&answers(&sandbox, "DIS CONN(*) WHERE(OBJNAME EQ OTHER)", 10), &["AMQ8461E"]);
}

#[test]
fn stopping_a_connection_backs_out_its_work_and_ends_its_wait() {
    let (sandbox, holder) = with_holder();
    let found = answers(&sandbox, "DIS CONN(*) WHERE(APPLTAG EQ 'holder')", 0);
    let stop = format!("STOP CONN({}) EXTCONN({})", value_of(&found, "CONN"), value_of(&found, "EXTCONN"));
    assert_shows(&answers(&sandbox, &stop, 0), &["AMQ8457I"]);
    assert_shows(&holder.wait().succeeds(), &["get 2009\ncommit 2009\n"]);
    assert_shows(&answers(&sandbox, "DIS QS(WORK)", 0), &["CURDEPTH(1)", "IPPROCS(0)", "UNCOM(NO)"]);
    assert_shows(&answers(&sandbox, &stop, 10), &["AMQ8461E"]);
}
