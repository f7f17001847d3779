//! `dmpmqcfg`, and rebuilding a queue manager from what it writes.

use crate::mqsc::{answers, assert_shows};
use crate::support::{Sandbox, wait_until};

/// Everything that could make a rebuilt queue manager differ from its original.
fn awkward_configuration() -> String {
    let names: Vec<_> = (0..256).map(|number| format!("'n{number:047}'")).collect();
    format!(
        "ALTER QMGR DESCR('São Paulo; it''s +') DEADQ(' ') MAXHANDS(999) CONNAUTH(' ')
         DEFINE QLOCAL(BEFORE)
         ALTER QLOCAL(SYSTEM.DEFAULT.LOCAL.QUEUE) MAXDEPTH(77) DESCR('Default') NOSHARE DEFPSIST(NO)
         DEFINE QLOCAL(AFTER)
         DEFINE QLOCAL(ZZ.BUILT.IN) MAXDEPTH(5000) DESCR(' ') SHARE
         DEFINE QLOCAL('lower/%') TRIGGER TRIGDATA('  ''*\t-') INITQ('i') MAXFSIZE(20)
         DELETE QLOCAL(SYSTEM.DEAD.LETTER.QUEUE)
         DEFINE QALIAS(SYSTEM.DEAD.LETTER.QUEUE) TARGET(AFTER)
         DELETE PROCESS(SYSTEM.DEFAULT.PROCESS)
         DEFINE PROCESS(P) APPLICID('/opt/pay run') APPLTYPE(70000) ENVRDATA('&')
         DEFINE QMODEL(LASTING) DEFTYPE(PERMDYN) DEFPSIST(NO)
         ALTER QMODEL(SYSTEM.DEFAULT.MODEL.QUEUE) DEFTYPE(PERMDYN)
         DEFINE QMODEL(TEMPORARY) DEFTYPE(TEMPDYN) DEFPSIST(YES)
         DEFINE QREMOTE(R) RNAME('r') RQMNAME(FAR) XMITQ(X)
         ALTER NAMELIST(SYSTEM.DEFAULT.NAMELIST) NAMES(A, B)
         DEFINE NAMELIST(WITHOUT) NAMES()
         DEFINE NAMELIST(LONG) NAMES({})",
        names.join(",")
    )
}

#[test]
fn a_queue_manager_rebuilt_from_any_form_of_dump_gives_the_same_dump() {
    let original = Sandbox::with_queue_manager(&awkward_configuration());
    original.run("echo held | carteiro put QM1 AFTER").succeeds();
    let complete = original.run("dmpmqcfg -a").succeeds();
    assert_shows(&complete, &["DESCR('São Paulo; it''s +')", "TRIGDATA('  ''*\t-')", "CLWLRANK(0)"]);
    for flags in ["", "-a", "-o 1line", "-a -o 2line"] {
        let dump = original.run(&format!("dmpmqcfg -m QM1 {flags}")).succeeds();
        let rebuilt = Sandbox::with_queue_manager(&dump);
        assert_eq!(rebuilt.run(&format!("dmpmqcfg {flags}")).succeeds(), dump, "{flags}");
        assert_eq!(rebuilt.run("dmpmqcfg -a").succeeds(), complete, "{flags}");
        answers(&original, &dump, 0);
        assert_eq!(original.run("dmpmqcfg -a").succeeds(), complete, "{flags}, run on the original");
    }
}

#[test]
fn part_of_a_dump_is_right_without_the_default_objects() {
    let original = Sandbox::with_queue_manager(&awkward_configuration());
    let rebuilt = Sandbox::with_queue_manager(&original.run("dmpmqcfg -n AFTER").succeeds());
    assert_eq!(
        rebuilt.run("dmpmqcfg -a -n AFTER").succeeds(),
        original.run("dmpmqcfg -a -n AFTER").succeeds()
    );
}

#[test]
fn flags_choose_the_objects_and_the_layout() {
    let sandbox =
        Sandbox::with_queue_manager("DEF QL(PAY.IN) MAXDEPTH(9); DEF NL(PAY.ALL) NAMES(A,B); DEF QL(X)");
    let dump = |flags: &str| {
        let script = sandbox.run(&format!("dmpmqcfg {flags}")).succeeds();
        script.strip_prefix("* Queue manager name: QM1\n").unwrap().to_owned()
    };
    let queue = "DEFINE QLOCAL('PAY.IN') DEFPSIST(YES) MAXDEPTH(9) REPLACE\n";
    let namelist = "DEFINE NAMELIST('PAY.ALL') NAMES('A','B') REPLACE\n";
    assert_eq!(dump("-n 'PAY.*' -o 1line -x object"), [queue, namelist].concat());
    assert_eq!(dump("-n 'PAY.*' -t q -o 2line"), [queue, "* QUEUE('PAY.IN') TYPE(QLOCAL)\n"].concat());
    assert_eq!(
        dump("-n 'PAY.*' -t namelist"),
        "DEFINE NAMELIST('PAY.ALL') +\n   NAMES('A' +\n        ,'B') +\n   REPLACE\n"
    );
    assert_eq!(dump("-t qmgr -o 1line"), "ALTER QMGR DEADQ('SYSTEM.DEAD.LETTER.QUEUE') FORCE\n");
    assert_eq!([dump("-t channel"), dump("-x authrec"), dump("-n NONE")], ["", "", ""]);
}

#[test]
fn of_dynamic_queues_only_the_permanent_ones_are_written() {
    let sandbox =
        Sandbox::with_queue_manager("DEF QM(LASTING) DEFTYPE(PERMDYN); DEF QM(PASSING) DEFTYPE(TEMPDYN)");
    let _creators =
        ["LASTING", "PASSING"].map(|model| sandbox.spawn(&format!("carteiro get QM1 {model} --wait 600")));
    wait_until("both queues exist", || {
        let transcript = sandbox.run("echo 'DISPLAY QLOCAL(AMQ.*) DEFTYPE' | runmqsc").stdout;
        transcript.contains("PERMDYN") && transcript.contains("TEMPDYN")
    });
    let dump = sandbox.run("dmpmqcfg").exits_with(0);
    assert_eq!(dump.stdout.matches("DEFINE QLOCAL('AMQ.").count(), 1, "{dump}");
    assert_shows(&dump.stderr, &["is a permanent dynamic queue"]);
    assert_eq!(sandbox.run("dmpmqcfg -z").exits_with(0).stderr, "");
    assert_eq!(Sandbox::with_queue_manager(&dump.stdout).run("dmpmqcfg").succeeds(), dump.stdout);
}

#[test]
fn a_dump_that_cannot_be_made_or_written_fails() {
    let sandbox = Sandbox::with_queue_manager("");
    assert_shows(&sandbox.run("dmpmqcfg -m OTHER").exits_with(16).stderr, &["AMQ8118E"]);
    assert_shows(&sandbox.run("dmpmqcfg -o setmqaut").exits_with(36).stderr, &["setmqaut"]);
    assert_shows(&sandbox.run("dmpmqcfg -c default").exits_with(36).stderr, &["-c is not supported"]);
    assert_shows(&sandbox.run("dmpmqcfg >/dev/full").exits_with(71).stderr, &["No space left"]);
    assert_eq!(sandbox.run("endmqm -z -i QM1 && dmpmqcfg").exits_with(40).stdout, "");
}
