use super::*;
use crate::mqi::constants::*;
use crate::mqi::padded;
use crate::mqi::structures::{Mqdlh, Mqmd, Structure};

fn specimen() -> (Mqmd, Mqdlh) {
    let descriptor = Mqmd {
        appl_identity_data: padded("ação 7".as_bytes()),
        put_appl_name: padded(b"teller"),
        put_appl_type: MQAT_CICS,
        feedback: MQFB_COA,
        msg_type: MQMT_REPORT,
        persistence: MQPER_PERSISTENT,
        reply_to_q: padded(b"ANSWERS"),
        reply_to_q_mgr: padded(b"BRANCH"),
        user_identifier: padded(b"ana"),
        ..Mqmd::DEFAULT
    };
    let header = Mqdlh {
        reason: MQRC_Q_FULL,
        dest_q_name: padded(b"PAY.IN"),
        dest_q_mgr_name: padded(b"HQ"),
        format: MQFMT_STRING,
        ..Mqdlh::DEFAULT
    };
    (descriptor, header)
}

fn only_rule(text: &str) -> Rule {
    Table::read(text.as_bytes()).unwrap().rules.remove(0)
}

#[test]
fn each_pattern_tests_its_own_field() {
    let (descriptor, header) = specimen();
    let matches = |pattern| only_rule(&format!("{pattern} ACTION(IGNORE)")).matches(&descriptor, &header);
    for (hit, miss) in [
        ("APPLIDAT('a??o 7')", "APPLIDAT(' ')"),
        ("APPLNAME('tell*')", "APPLNAME(teller)"),
        ("APPLTYPE(MQAT_CICS)", "APPLTYPE(6)"),
        ("destq(pay.*)", "DESTQ(PAY)"),
        ("DESTQ(*A*.*N*)", "DESTQ(*A*N*.)"),
        ("DESTQM(??)", "DESTQM(???)"),
        ("FEEDBACK(MQFB_COA)", "FEEDBACK(MQFB_DATA_LENGTH_ZERO)"),
        ("FORMAT('MQSTR   ')", "FORMAT(MQDEAD)"),
        ("MSGTYPE(mqmt_report)", "MSGTYPE(MQMT_REQUEST)"),
        ("PERSIST(1)", "PERSIST(MQPER_NOT_PERSISTENT)"),
        ("REASON(MQRC_Q_FULL)", "REASON(MQFB_TM_ERROR)"),
        ("REASON(*) REPLYQ(?*)", "REASON(2053) REPLYQ(X*)"),
        ("REPLYQM(BRANCH)", "REPLYQM(HQ)"),
        ("USERID('ana')", "USERID('an')"),
    ] {
        assert!(matches(hit) && !matches(miss), "{hit} {miss}");
    }
}

#[test]
fn a_forward_can_take_its_names_from_the_message() {
    let (descriptor, header) = specimen();
    for (names, expected) in [
        ("FWDQ(&DESTQ) FWDQM(&REPLYQM)", "PAY.IN@BRANCH"),
        ("fwdq(&replyq) fwdqm(&destqm)", "ANSWERS@HQ"),
        ("FWDQ('q') FWDQM(' ') PUTAUT(CTX)", "q@"),
    ] {
        let Action::Forward(forward) = only_rule(&format!("ACTION(FWD) {names}")).action else {
            panic!("{names}")
        };
        let to = forward.destination(&descriptor, &header);
        assert_eq!(format!("{}@{}", to.queue, to.queue_manager), expected);
    }
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let text = "\u{feff}* ação\r\ninputq(dlq)\tInputQM(' '), retryint(5) wait(no)\r\n\r\naction(retry) +\r\n\tretry(3)";
    let Table { control, rules } = Table::read(text.as_bytes()).unwrap();
    let (retry_interval, wait) = (Duration::from_secs(5), Some(Duration::ZERO));
    assert_eq!(control, Control { queue: Name::parse("DLQ"), queue_manager: None, retry_interval, wait });
    assert_eq!(rules.iter().map(|rule| (rule.line, rule.attempts)).collect::<Vec<_>>(), [(4, 3)]);
}

#[test]
fn an_error_gives_its_line_and_column() {
    for (text, expected) in [
        ("WAIT(NO)", "needs at least one rule"),
        ("WAIT(SOON)", "Line 1, column 6: WAIT takes"),
        ("ACTION(RETRY)\nWAIT(NO)", "Line 2, column 1: WAIT is control data"),
        ("ACTION(RETRY) WAIT(NO)", "Line 1, column 15: WAIT is control data"),
        ("DESTQ(A)", "Line 1, column 1: a rule needs an ACTION"),
        ("ACTION(FWD)", "needs FWDQ"),
        ("ACTION(FWD) FWDQ(&DESTQM)", "column 18: expected &DESTQ, &REPLYQ or a name"),
        ("ACTION(RETRY) HEADER(NO)", "column 15: HEADER goes only with ACTION(FWD)"),
        ("ACTION(RETRY) +\n  RETRY(0)", "Line 2, column 9: expected a number from 1"),
        ("ACTION(RETRY) action(FWD)", "column 15: ACTION is given twice"),
        ("ACTION(RETRY) REASON(MQRC_Q_FUL)", "did you mean MQRC_Q_FULL?"),
        ("ACTION(RETRY) FORMAT(MQFMT_STRING)", "would never match"),
        ("ACTOIN(RETRY)", "did you mean ACTION?"),
        ("ACTION(DISCARD) +", "ends where"),
    ] {
        let error = Table::read(text.as_bytes()).err().expect(text).to_string();
        assert!(error.contains(expected), "{text}: {error}");
    }
}

#[test]
fn any_text_gives_rules_or_an_error() {
    let pieces: Vec<_> =
        "ACTION(FWD)|ACTION(RETRY)|FWDQ|WAIT|REASON|DESTQ|(|)|'|*|?|+|-|;|,| |\n|\r|é|\u{feff}|\0|9|&DESTQ"
            .split('|')
            .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let text: String = (0..random.usize(..12)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        assert!(!Table::read(text.as_bytes()).is_ok_and(|table| table.rules.is_empty()), "{text:?}");
    }
}
