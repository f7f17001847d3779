//! MQSC for the objects that hold no messages.

use crate::mqsc::{answers, assert_shows};
use crate::support::Sandbox;

/// An object type, its default object, an attribute with two values, and the numbers of its messages.
const KINDS: [(&str, &str, [&str; 2], [&str; 4]); 5] = [
    ("QALIAS", "ALIAS.QUEUE", ["TARGET(T1)", "TARGET(T2)"], QUEUE_MESSAGES),
    ("QMODEL", "MODEL.QUEUE", ["MAXDEPTH(1)", "MAXDEPTH(2)"], QUEUE_MESSAGES),
    ("QREMOTE", "REMOTE.QUEUE", ["RQMNAME(R1)", "RQMNAME(R2)"], QUEUE_MESSAGES),
    (
        "PROCESS",
        "PROCESS",
        ["APPLTYPE(CICS)", "APPLTYPE(65536)"],
        ["AMQ8010I", "AMQ8012I", "AMQ8407I", "AMQ8011I"],
    ),
    ("NAMELIST", "NAMELIST", ["NAMES(N1)", "NAMES(N2)"], ["AMQ8552I", "AMQ8551I", "AMQ8550I", "AMQ8553I"]),
];
const QUEUE_MESSAGES: [&str; 4] = ["AMQ8006I", "AMQ8008I", "AMQ8409I", "AMQ8007I"];

#[test]
fn each_kind_is_defined_copied_altered_replaced_and_deleted() {
    let sandbox = Sandbox::with_queue_manager("");
    for (kind, default, [first, second], messages) in KINDS {
        let shown = |script: String| answers(&sandbox, &script, 0);
        shown(format!("ALTER {kind}(SYSTEM.DEFAULT.{default}) {first}"));
        assert_shows(
            &shown(format!("DEFINE {kind}(A); DISPLAY {kind}(A)")),
            &[first, messages[0], messages[2]],
        );
        assert_shows(&shown(format!("ALTER {kind}(A) {second}")), &[messages[1]]);
        assert_shows(&shown(format!("DEFINE {kind}(B) LIKE(A); DISPLAY {kind}(B)")), &[second]);
        assert_shows(&answers(&sandbox, &format!("DEFINE {kind}(B)"), 10), &["AMQ8150E"]);
        assert_shows(&shown(format!("DEFINE {kind}(B) REPLACE; DISPLAY {kind}(B)")), &[first]);
        assert_shows(&shown(format!("DELETE {kind}(A); DELETE {kind}(B)")), &[messages[3]]);
        assert_shows(
            &answers(&sandbox, &format!("DISPLAY {kind}(A)"), 10),
            &["AMQ8147E: IBM MQ object A not"],
        );
    }
}

#[test]
fn queues_share_their_names_and_other_kinds_do_not() {
    let sandbox = Sandbox::with_queue_manager("DEFINE QLOCAL(A); DEFINE PROCESS(A); DEFINE NAMELIST(A)");
    for (script, message) in [
        ("DEFINE QALIAS(A) REPLACE", "AMQ8151E"),
        ("ALTER QREMOTE(A) DESCR(X)", "AMQ8151E"),
        ("DELETE QMODEL(A)", "AMQ8151E"),
        ("DEFINE QALIAS(B) LIKE(A)", "AMQ8152E"),
        ("DISPLAY QALIAS(A)", "AMQ8147E"),
        ("DEFINE QALIAS(B) TARGET(NEWS) TARGTYPE(TOPIC)", "TARGTYPE can only be QUEUE"),
    ] {
        assert_shows(&answers(&sandbox, script, 10), &[message]);
    }
}

#[test]
fn display_queue_lists_every_type_in_name_order() {
    let sandbox =
        Sandbox::with_queue_manager("DEF QR(P.A); DEF QL(P.B); DEF QM(P.C); DEF QA(P.D) TARGQ(P.B)");
    let transcript = answers(&sandbox, "DISPLAY QUEUE(P.*) TARGET CURDEPTH", 0);
    let items: Vec<_> = transcript.split_whitespace().filter(|word| word.ends_with(')')).collect();
    assert_eq!(
        items.join(" "),
        "QUEUE(P.A) TYPE(QREMOTE) QUEUE(P.B) TYPE(QLOCAL) CURDEPTH(0) QUEUE(P.C) TYPE(QMODEL) \
         QUEUE(P.D) TYPE(QALIAS) TARGET(P.B)"
    );
}
