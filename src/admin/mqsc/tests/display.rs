//! What DISPLAY selects, and how it lays it out.

use super::*;
use crate::mqi::xa::Xid;
use crate::protocol::{ConnectionStatus, HandleStatus, UnitStatus};

fn queue(name: &str, depth: i32, description: &str) -> Attributes {
    object(
        LocalQueue,
        name,
        &[(MQIA_CURRENT_Q_DEPTH, Value::Integer(depth)), (MQCA_Q_DESC, text(description))],
    )
}

/// The one-letter names that follow `keyword` in the answer.
fn found(objects: &[Attributes], keyword: &str, script: &str) -> String {
    let (_, output) = run_against(objects, script);
    output.split(&format!(" {keyword}(")).skip(1).map(|rest| &rest[..1]).collect()
}

#[test]
fn display_lays_out_two_columns_and_escapes_what_it_shows() {
    let queues = [queue("Q1", 3, "\x1b[2J and then more than a column")];
    let (_, output) = run_against(&queues, "dis q(q1) trigger maxdepth descr curdepth initq");
    let expected = r"AMQ8409I: Display Queue details.
   QUEUE(Q1)                               TYPE(QLOCAL)
   CURDEPTH(3)
   DESCR(\x1b[2J and then more than a column)
   INITQ( )                                MAXDEPTH(5000)
   NOTRIGGER
";
    assert_eq!(output, expected);
}

#[test]
fn where_selects_by_each_operator() {
    let queues = [queue("A", 0, "pay in"), queue("B", 5, "pay out"), queue("C", 9, "")];
    for (condition, expected) in [
        ("CURDEPTH EQ 5", "B"),
        ("CURDEPTH NE 5", "AC"),
        ("CURDEPTH LT 5", "A"),
        ("CURDEPTH LE 5", "AB"),
        ("curdepth gt 5", "C"),
        ("CURDEPTH GE 5", "BC"),
        ("DESCR LK 'pay*'", "AB"),
        ("DESCR NL 'pay o*'", "AC"),
        ("DESCR EQ ' '", "C"),
        ("TRIGGER EQ NOTRIGGER", "ABC"),
        ("USAGE EQ XMITQ", ""),
    ] {
        let (_, output) = run_against(&queues, format!("DIS QL(*) WHERE({condition})"));
        let shown: String = output.split("QUEUE(").skip(1).map(|rest| &rest[..1]).collect();
        assert_eq!(shown, expected, "{condition}");
        assert_eq!(output.contains("AMQ8147E: IBM MQ object * not found."), expected.is_empty(), "{output}");
    }
}

#[test]
fn display_queue_merges_the_types_and_where_leaves_out_those_that_lack_the_attribute() {
    let queues = [
        queue("C", 0, ""),
        object(RemoteQueue, "A", &[]),
        object(AliasQueue, "B", &[(MQCA_BASE_OBJECT_NAME, text("C"))]),
    ];
    for (script, expected) in [
        ("DIS Q(*)", "ABC"),
        ("DIS Q(*) CURDEPTH TARGQ", "ABC"),
        ("DIS Q(*) QTYPE(QALIAS)", "B"),
        ("DIS QR(*)", "A"),
        ("DIS Q(*) WHERE(CURDEPTH NE 7)", "C"),
        ("DIS Q(*) WHERE(TARGQ EQ C)", "B"),
        ("DIS Q(*) WHERE(TYPE NE QLOCAL)", "AB"),
    ] {
        assert_eq!(found(&queues, "QUEUE", script), expected, "{script}");
    }
}

#[test]
fn a_list_is_searched_by_entry_and_shown_a_name_to_a_line() {
    let namelist = |name, names| object(Namelist, name, &[(MQCA_NAMES, list(names))]);
    let namelists = [namelist("A", &["PAY.IN", "low"]), namelist("B", &["PAY"]), namelist("C", &[])];
    for (condition, expected) in
        [("CT PAY", "B"), ("EX PAY", "AC"), ("CT 'low'", "A"), ("CTG PAY*", "AB"), ("EXG PAY.*", "BC")]
    {
        assert_eq!(found(&namelists, "NAMELIST", &format!("DIS NL(*) WHERE(NAMES {condition})")), expected);
    }
    let expected = "AMQ8550I: Display namelist details.
   NAMELIST(A)                             NAMCOUNT(2)
   NAMES(PAY.IN
        ,low)
";
    assert_eq!(run_against(&namelists, "DIS NL(A) NAMES NAMCOUNT").1, expected);
}

#[test]
fn the_groups_share_out_every_attribute_of_the_queue_manager() {
    let manager = [object(QueueManager, "QM1", &[])];
    let shown = |groups| run_against(&manager, format!("DISPLAY QMGR {groups}")).1;
    assert_eq!(shown("CHINIT CLUSTER EVENT PUBSUB SYSTEM"), shown("ALL"));
    let groups = [
        ("CHINIT", "SSLKEYR"),
        ("CLUSTER", "REPOS"),
        ("EVENT", "PERFMEV"),
        ("PUBSUB", "PSMODE"),
        ("SYSTEM", "DEADQ"),
    ];
    for (group, _) in groups {
        for (owner, keyword) in groups {
            assert_eq!(shown(group).contains(keyword), group == owner, "{keyword} in {group}");
        }
    }
}

#[test]
fn a_connection_is_followed_by_its_handles() {
    let name = Name::parse("Q1").unwrap();
    let xid = Xid { format_id: 0x4D51, gtrid: vec![0xAB], bqual: vec![1] };
    let connection = ConnectionStatus {
        id: *b"AMQCQM1         12345678",
        program: "teller".into(),
        user: "bank".into(),
        pid: 42,
        monitored: true,
        unit: Some(UnitStatus { number: 7, began_unix_ms: 86_400_000, xid: Some(xid) }),
        handles: vec![HandleStatus {
            kind: LocalQueue,
            name,
            queue: Some(name),
            options: MQOO_OUTPUT,
            exclusive: false,
            waiting: false,
        }],
    };
    let mut output = Vec::new();
    let mut execute = |_| Ok(Answer::Connections(vec![connection.clone()]));
    let script = b"DIS CONN(3132*) TYPE(ALL) URTYPE UOWSTDA QMURID EXTURID OPENOPTS";
    Transcript { output: &mut output, echo: false, execute: Some(&mut execute) }.run(&script[..]).unwrap();
    let expected = "AMQ8276I: Display Connection details.
   CONN(3132333435363738)
   EXTCONN(414D5143514D31202020202020202020)
   TYPE(*)
   EXTURID(XA_FORMATID[00004D51] XA_GTRID[AB] XA_BQUAL[01])
   QMURID(0.7)                             UOWSTDA(1970-01-02)
   URTYPE(XA)

   OBJNAME(Q1)                             OBJTYPE(QUEUE)
   OPENOPTS(MQOO_OUTPUT)
";
    assert_eq!(String::from_utf8(output).unwrap(), expected);
}
