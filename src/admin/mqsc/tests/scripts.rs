//! Reading scripts: spellings, encodings and mistakes.

use super::*;

#[test]
fn every_spelling_of_a_command_means_the_same() {
    let expected = [Command::Define {
        kind: LocalQueue,
        name: Name::parse("A/B.1").unwrap(),
        like: None,
        replace: true,
        settings: vec![
            (MQCA_Q_DESC, text("It's; é")),
            (MQIA_SHAREABILITY, Value::Integer(MQQA_NOT_SHAREABLE)),
        ],
    }];
    let plain = "DEFINE QLOCAL(A/B.1) DESCR('It''s; é') NOSHARE REPLACE";
    for script in [
        plain,
        "def ql(a/b.1) descr('It''s; é') noshare replace;\n",
        "\u{feff}\tDEF\tQL ( 'A/B.1' ),,REPLACE , DESCR ('It''s; é  ')NOSHARE ; * done\r\n",
        "DEF QL(A/B.1) +\r\n* MAXDEPTH(1) +\r\n\r\n   DESCR('It''s;+ \r\n   -\r\n é') NOSH+\r\n ARE REPLACE +\r\n;",
        "* heading\rDEF QL(A/B.1) DESCR('It''s; é') +\r NOSHARE REPLACE\rend\rDELETE QL(X)",
    ] {
        assert_eq!(commands(script), expected, "{script:?}");
    }
    let utf16: Vec<_> = format!("\u{feff}{plain}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(commands(utf16), expected);
}

#[test]
fn a_semicolon_separates_commands_on_one_line() {
    let clear = |name| Command::Clear { name: Name::parse(name).unwrap() };
    assert_eq!(commands("clear ql(a);; clear ql('b')"), [clear("A"), clear("b")]);
}

#[test]
fn a_syntax_error_says_where_it_is_and_what_would_do() {
    for (script, place, account) in [
        ("DEFI QL(A)", "1, column 1", "found DEFI; did you mean DEFINE?"),
        ("DEFINE QLOCL(A)", "1, column 8", "found QLOCL; did you mean QLOCAL?"),
        ("DEFINE", "1, column 1", "DEFINE needs an object type"),
        ("* é\nDEF QL(A) +\n  DESCR('é') MAXDEPHT(1)", "3, column 14", "did you mean MAXDEPTH?"),
        ("DEF QL(A) MSGDLVSQ(FIFP)", "1, column 20", "takes PRIORITY or FIFO; did you mean FIFO?"),
        ("DEF QL(A) MAXMSGL(104857601)", "1, column 19", "a number from 0 to 104857600"),
        ("DEF QL(A) MAXDEPTH(5,000)", "1, column 22", "MAXDEPTH takes one value"),
        ("DEF QL(A) DESCR()", "1, column 17", "expected a value (a blank one is ' '), found )"),
        ("DEF QL(A) DESCR('open)", "1, column 23", "expected a closing quote"),
        ("DEF QL(A) DESCR(\"x\")", "1, column 17", "MQSC quotes with '"),
        ("DEF QL(A", "1, column 9", "expected a closing parenthesis"),
        ("DEF QL(A))", "1, column 10", "expected a keyword, found )"),
        ("DEF QL(A) REPLACE NOREPLACE", "1, column 19", "REPLACE is given twice"),
        ("DEF QL(A) GET(ENABLED) get(enabled)", "1, column 24", "GET is given twice"),
        ("DEF QL(A) SHARE(NO)", "1, column 17", "SHARE takes no value"),
        ("DEF QL(A) CURDEPTH(1)", "1, column 11", "can be displayed but not set"),
        ("DEF QA(A) MAXDEPTH(1)", "1, column 11", "alias queue, found MAXDEPTH, which belongs to a QLOCAL"),
        ("DEF QA(A) TARGQ(B) TARGET(B)", "1, column 20", "TARGET is given twice"),
        ("DEF QM(A) DEFTYPE(PREDEFINED)", "1, column 19", "takes PERMDYN or TEMPDYN"),
        ("DEF PRO(A) APPLID(X)", "1, column 12", "did you mean APPLICID?"),
        ("DEF NL(A) NAMES(B,'C D')", "1, column 19", Name::RULE),
        ("DELETE QA(A) PURGE", "1, column 14", "expected IGNSTATE or AUTHREC"),
        ("DIS NL(*) WHERE(NAMES EQ A)", "1, column 23", "one of CT, EX, CTG, EXG"),
        ("DIS QS(*) WHERE(PID EQ 1)", "1, column 17", "a condition on PID needs TYPE(HANDLE)"),
        ("DIS QS(*) WHERE(MSGAGE GT 60)", "1, column 17", "does not record MSGAGE"),
        ("DIS QS(*) OPENTYPE(INPUT)", "1, column 11", "OPENTYPE needs TYPE(HANDLE)"),
        ("DIS CONN(*) APLTAG", "1, column 13", "did you mean APPLTAG?"),
        ("DIS CONN(12)", "1, column 10", "CONN takes 16 hexadecimal digits"),
        ("STOP CONN(*)", "1, column 11", "takes one connection"),
        ("DELETE QL(A*)", "1, column 11", Name::RULE),
        ("DELETE QL(A) PURGE +\n", "1, column 20", "the script ends where this command should continue"),
        ("DIS QL(A*B)", "1, column 8", "one * at its end"),
        ("DIS QL(*) WHERE(USAGE GT NORMAL)", "1, column 23", "USAGE is compared with one of EQ, NE"),
    ] {
        let complaint = complaint(script);
        assert!(complaint.starts_with(&format!("Line {place}: ")), "{script}: {complaint}");
        assert!(complaint.contains(account), "{script}: {complaint}");
    }
}

#[test]
fn accents_saved_as_latin_1_read_like_those_saved_as_utf_8() {
    assert_eq!(
        commands(b"* caf\xe9\nDEF QL(A) DESCR('A\xe7\xe3o \x80')"),
        commands("DEF QL(A) DESCR('Ação €')")
    );
    assert!(complaint(b"DEF QL(CAF\xc9)").contains("found É (it is valid only between single quotes)"));
}

#[test]
fn a_list_may_be_empty_or_continued_with_a_leading_comma() {
    for (names, expected) in [("()", &[][..]), ("(' ')", &[]), ("(a +\n  ,'b' +\n  ,A)", &["A", "b", "A"])] {
        let [Command::Alter { settings, .. }] = &commands(format!("ALTER NL(N) NAMES{names}"))[..] else {
            panic!("{names}")
        };
        assert_eq!(*settings, [(MQCA_NAMES, list(expected))]);
    }
    assert!(complaint(format!("ALTER NL(N) NAMES({})", "A,".repeat(257))).contains("at most 256 names"));
}

#[test]
fn an_application_type_is_a_name_or_a_number() {
    for (word, expected) in [("CICS", MQAT_CICS), ("DEF", MQAT_UNIX), ("65536", MQAT_USER_FIRST)] {
        let [Command::Define { settings, .. }] = &commands(format!("DEF PRO(P) APPLTYPE({word})"))[..] else {
            panic!("{word}")
        };
        assert_eq!(*settings, [(MQIA_APPL_TYPE, Value::Integer(expected))]);
    }
}

#[test]
fn what_we_lack_is_refused_by_name() {
    assert_eq!(complaint("def chl(c) chltype(svrconn)"), "Carteiro does not support DEFINE CHANNEL");
    assert_eq!(
        complaint("SET AUTHREC PROFILE(A.**) AUTHADD(GET,PUT)"),
        "Carteiro does not support SET AUTHREC"
    );
    assert!(complaint("DEF QL(A) STREAMQ(B)").starts_with("STREAMQ can only be blank"));
    assert_eq!(commands("DEF QL(A) STREAMQ('') CLUSTER(' ') CAPEXPRY(NOLIMIT)").len(), 1);
}

#[test]
fn no_part_of_an_overlong_command_runs_and_the_next_one_does() {
    let long_line = format!("CLEAR QL(A);{} X +\nCLEAR QL(B)\n", " ".repeat(LONGEST_COMMAND_BYTES));
    let many_lines = format!("CLEAR QL(A) +\n{}CLEAR QL(B)\n", ",,,,+\n".repeat(LONGEST_COMMAND_BYTES));
    for script in [long_line, many_lines] {
        assert!(complaint(&script).ends_with("at most 32768 bytes"));
        assert_eq!(commands(script + "CLEAR QL(C)"), [Command::Clear { name: Name::parse("C").unwrap() }]);
    }
}

#[test]
fn every_default_can_be_written_back_as_it_is_spelled() {
    for (kind, object) in
        ObjectKind::ALL.into_iter().zip(["QMGR", "QL(A)", "QA(A)", "QM(A)", "QR(A)", "PRO(A)", "NL(A)"])
    {
        for attribute in kind.attributes().iter().filter(|attribute| !attribute.is_read_only()) {
            let spelled = attribute.form.spell(&attribute.default_value());
            let script = match attribute.form {
                Form::Flag(_) => format!("ALTER {object} {spelled}"),
                _ => format!("ALTER {object} {}('{spelled}')", attribute.keyword),
            };
            let [Command::Alter { settings, .. }] = &commands(&script)[..] else { panic!("{script}") };
            assert_eq!(*settings, [(attribute.selector, attribute.default_value())]);
        }
    }
}

#[test]
fn no_script_panics_or_puts_a_control_character_in_the_transcript() {
    let fragments: Vec<&[u8]> =
        b"DEF QL(A) |DIS Q(*) |ALTER QMGR |DELETE |WHERE(|DESCR|DESCR(|CURDEPTH |LK |NO|(|)|'|''|*|+|-|;|,| |\t\
          |\n|\r|+\n|-\n|\0|\x1b|\xff|\xc3\xa9|\xc2\x9b|\xc2\xa0|\xef\xbb\xbf|99999999999|END"
            .split(|&byte| byte == b'|')
            .collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let length = random.usize(..16);
        let script: Vec<u8> =
            (0..length).flat_map(|_| *random.choice(&fragments).unwrap()).copied().collect();
        let mut output = Vec::new();
        Transcript { output: &mut output, echo: true, execute: None }.run(&script[..]).unwrap();
        let typed = String::from_utf8_lossy(&script);
        assert!(typed.is_char_boundary(typed.len() - crate::admin::mqsc::complete(&typed, None).0));
        let output = String::from_utf8(output).unwrap();
        assert!(output.chars().all(|shown| !shown.is_control() || "\t\n".contains(shown)), "{output:?}");
    }
}
