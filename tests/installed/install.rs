//! `make install`, `setmqenv` and the demo.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{CHECKOUT, Sandbox, make, tree, wait_until};

const SHELLS: [&str; 3] = ["bash", "zsh", "dash"];

fn install_in(prefix: &Path) -> Result<(), String> {
    make(&["install", &format!("PREFIX={}", prefix.display())])
}

/// Gives the sandbox an installation that its test may change.
fn with_own_tree(name: &str) -> (Sandbox, PathBuf) {
    let mut sandbox = Sandbox::new();
    let prefix = sandbox.path(name);
    install_in(&prefix).unwrap();
    sandbox.use_tree(&prefix);
    (sandbox, prefix)
}

fn sample(path: &str) -> String {
    fs::read_to_string(Path::new(CHECKOUT).join(path)).unwrap()
}

/// Runs `script` in `shell` under `set -eu`, with an environment that setmqenv has not touched.
fn in_fresh_shell(sandbox: &Sandbox, shell: &str, script: &str) -> String {
    sandbox.write("script", script);
    let line = format!(
        r#"env -i PATH=/usr/bin:/bin ROOT="$MQ_FILE_PATH" "$(type -P {shell})" -eu script own-argument"#
    );
    sandbox.run(&line).succeeds().replace(tree().to_str().unwrap(), "ROOT")
}

#[test]
fn destdir_receives_the_whole_tree_and_nothing_else() {
    let sandbox = Sandbox::new();
    make(&["install", "PREFIX=/opt/mqm", &format!("DESTDIR={}", sandbox.path("root").display())]).unwrap();
    let list = |folder: &str| sandbox.run(&format!("cd root/opt/mqm/{folder} && ls -A | xargs")).succeeds();

    assert_eq!(list("."), "bin inc lib64 samp\n");
    assert_eq!(
        list("bin"),
        "carteiro crtmqm dltmqm dmpmqcfg dspmq dspmqtrn dspmqver endmqm mqrc rsvmqtrn \
         runmqdlq runmqsc runmqtrm setmqenv strmqm\n"
    );
    assert_eq!(list("inc"), "cmqc.h cmqcfc.h cmqxc.h cobcpy64 xa.h\n");
    assert_eq!(
        list("lib64"),
        "cobol libcarteiro.so libmqm.so libmqm_r.so libmqmcb.so libmqmcb_r.so \
         libmqmxa.so libmqmxa64.so libmqmxa64_r.so libmqmxa_r.so\n"
    );
    assert_eq!(
        list("samp/bin"),
        "XFER.so amqsbcg amqsget amqsput cobget cobput timed-requester transfer-requester transfer-server \
         transfer-service.so triggered-server xa-monitor\n"
    );
    assert_eq!(
        list("lib64/cobol").replace(".so", ""),
        "CSQBBACK CSQBCLOS CSQBCOMM CSQBCONN CSQBCONX CSQBDISC CSQBGET CSQBINQ CSQBOPEN CSQBPUT CSQBPUT1 CSQBSET \
         MQBACK MQBEGIN MQCLOSE MQCMIT MQCONN MQCONNX MQDISC MQGET MQINQ MQOPEN MQPUT MQPUT1 MQSET MQXCNVC\n"
    );
    let broken_absolute_or_private = r"find root -xtype l -o -lname '/*' -o ! -perm -o=r";
    assert_eq!(sandbox.run(broken_absolute_or_private).succeeds(), "");
}

#[test]
fn no_library_or_program_looks_for_another_by_an_absolute_path() {
    let dynamic = Sandbox::new()
        .run(r#"cd "$MQ_FILE_PATH" && readelf -d bin/carteiro lib64/*.so samp/bin/*"#)
        .succeeds();
    assert!(dynamic.contains("[$ORIGIN/../../lib64]"), "{dynamic}");
    assert!(!dynamic.contains("[/") && !dynamic.contains(":/"), "{dynamic}");
}

#[test]
fn a_tree_with_blanks_in_its_path_works_after_a_move() {
    let (mut sandbox, prefix) = with_own_tree("first place");
    let moved = sandbox.path("second place");
    fs::rename(prefix, &moved).unwrap();
    sandbox.use_tree(&moved);

    sandbox.run(r#"crtmqm -q QM1 && cp "$MQ_FILE_PATH"/samp/{cobput.cbl,amqsget.c,sample.h} ."#).succeeds();
    sandbox.run("cobc -x cobput.cbl && cc -o amqsget amqsget.c -lmqm").succeeds();
    // Here the library has to find the executable, to start the queue manager.
    sandbox.run("echo moved | ./cobput SYSTEM.DEFAULT.LOCAL.QUEUE").succeeds();
    let received = sandbox.run("MQSAMP_WAIT_SECONDS=0 ./amqsget SYSTEM.DEFAULT.LOCAL.QUEUE").succeeds();
    assert!(received.contains("message <moved>"), "{received}");

    let demo = sandbox.run(r#"env -i PATH=/usr/bin:/bin "$MQ_FILE_PATH/samp/demo""#).succeeds();
    assert!(demo.contains("All 1000 transfers survived SIGKILL"), "{demo}");
}

#[test]
fn the_demo_leaves_no_process_or_file_behind() {
    let sandbox = Sandbox::new();
    let demo = sandbox.run(r#"mkdir tmp && TMPDIR="$PWD/tmp" "$MQ_FILE_PATH/samp/demo""#).succeeds();
    assert!(demo.contains("All 1000 transfers survived SIGKILL"), "{demo}");
    assert_eq!(sandbox.run("ls -A tmp; dspmq").succeeds(), "");
    let open_files = sandbox.run(r#"find /proc/[0-9]*/fd -lname "$PWD/tmp/*" 2>/dev/null"#).stdout;
    assert_eq!(open_files, "");
}

#[test]
fn installing_again_does_not_disturb_running_programs() {
    let (sandbox, prefix) = with_own_tree("mq");
    sandbox.create_queue_manager("QM1", "DEFINE QLOCAL(Q1)");
    let pid = sandbox.queue_manager_pid("QM1").unwrap();
    let getter = sandbox.spawn("MQSAMP_WAIT_SECONDS=600 amqsget Q1");
    sandbox.run("echo before | amqsput Q1").succeeds();
    wait_until("the getter is at work", || getter.stdout().contains("message <before>"));

    install_in(&prefix).unwrap();

    sandbox.run("echo after | amqsput Q1").succeeds();
    wait_until("the same getter receives again", || getter.stdout().contains("message <after>"));
    assert_eq!(sandbox.queue_manager_pid("QM1"), Some(pid));
}

#[test]
fn another_product_is_not_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.run("mkdir -p mqm/bin && echo theirs >mqm/bin/crtmqm").succeeds();
    assert!(install_in(&sandbox.path("mqm")).unwrap_err().contains("holds another MQ product"));
    assert_eq!(sandbox.run("find mqm ! -type d -exec cat {} +").succeeds(), "theirs\n");
}

#[test]
fn a_missing_tool_that_cannot_be_installed_is_named_with_its_package() {
    let sandbox = Sandbox::new();
    let refusal = sandbox.run(&format!("PATH=/nowhere '{CHECKOUT}/packaging/require' cobc")).exits_with(1);
    assert!(refusal.stderr.contains("Missing: cobc."), "{refusal}");
    assert!(refusal.stderr.contains("apt-get install gnucobol3"), "{refusal}");
}

#[test]
fn setmqenv_gives_each_shell_the_same_environment_however_often_it_runs() {
    let sandbox = Sandbox::new();
    let script = r#"
        export COBCPY=/books
        . "$ROOT/bin/setmqenv" -s
        cd "$ROOT/bin"
        (. ./setmqenv -s)
        . ./setmqenv -s
        env | grep -E '^(MQ_|COB|[A-Z_]*PATH=)' | sort
        echo "$1"
        set | grep -a '^_mqenv' || true"#;
    let expected = "COBCPY=ROOT/inc/cobcpy64:/books\n\
                    COB_LIBRARY_PATH=ROOT/lib64/cobol\n\
                    CPATH=ROOT/inc\n\
                    LD_LIBRARY_PATH=ROOT/lib64\n\
                    LIBRARY_PATH=ROOT/lib64\n\
                    MQ_FILE_PATH=ROOT\n\
                    MQ_INSTALLATION_PATH=ROOT\n\
                    PATH=ROOT/bin:ROOT/samp/bin:/usr/bin:/bin\n\
                    own-argument\n";
    for shell in SHELLS {
        assert_eq!(in_fresh_shell(&sandbox, shell, script), expected, "in {shell}");
    }
}

#[test]
fn setmqenv_takes_the_usual_flags() {
    let sandbox = Sandbox::new();
    sandbox.run("mkdir -p other/lib64 && touch other/lib64/libcarteiro.so").succeeds();
    let script = r#"
        export LD_LIBRARY_PATH=/mine
        show() { echo "$LD_LIBRARY_PATH ${MQ_INSTALLATION_PATH-none} ${CPATH-none}" | sed "s|$PWD/||g"; }
        . "$ROOT/bin/setmqenv" -m QM1 -l; show
        . "$ROOT/bin/setmqenv" -n Installation1 -k -x 64; show
        . "$ROOT/bin/setmqenv" -x 32 || echo "refused $?"
        . "$ROOT/bin/setmqenv" -p /nowhere || echo "refused $?"
        . "$ROOT/bin/setmqenv" -p other; show
        . "$ROOT/bin/setmqenv" -r; show; echo "$PATH""#;
    let expected = "/mine:ROOT/lib64 ROOT ROOT/inc\n\
                    ROOT/lib64:/mine ROOT ROOT/inc\n\
                    refused 10\n\
                    refused 20\n\
                    other/lib64:/mine other other/inc\n\
                    /mine none none\n\
                    /usr/bin:/bin\n";
    for shell in ["bash", "zsh"] {
        assert_eq!(in_fresh_shell(&sandbox, shell, script), expected, "in {shell}");
    }
}

#[test]
fn setmqenv_says_so_when_it_is_run_without_the_dot() {
    let refusal = Sandbox::new().run("setmqenv -s").exits_with(10);
    assert!(refusal.stderr.contains("run it with a dot"), "{refusal}");
}

#[test]
fn copybooks_answer_to_every_spelling_and_do_not_hide_those_of_the_compiler() {
    let sandbox = Sandbox::new();
    let spellings = ["CMQODV", "cmqodv", "\"CMQODV.CPY\"", "\"CMQODV.cpy\"", "\"cmqodv.cpy\""];
    let mut program =
        String::from("PROGRAM-ID. BOOKS.\nDATA DIVISION.\nWORKING-STORAGE SECTION.\nCOPY screenio.\n");
    let mut procedure = String::from("PROCEDURE DIVISION.\n");
    for (number, spelling) in spellings.iter().enumerate() {
        program += &format!("01 OD{number}.\nCOPY {spelling}.\n");
        procedure += &format!("DISPLAY MQOD-STRUCID OF OD{number}.\n");
    }
    sandbox.compile_cobol("books", &(program + &procedure), "-free");
    assert_eq!(sandbox.run("./books").succeeds(), "OD  \n".repeat(spellings.len()));
}

#[test]
fn the_usual_build_lines_make_programs_that_run() {
    let sandbox = Sandbox::with_queue_manager("DEFINE QLOCAL(Q1)");
    let cobput = sample("cobol-samples/cobput.cbl");
    let typical = r#"-std=ibm -fixed -fnotrunc -fstatic-call -I "$MQ_FILE_PATH/inc/cobcpy64" -lmqmcb"#;
    sandbox.compile_cobol("typical", &cobput, typical);
    sandbox.compile_cobol("threaded", &cobput, "-fstatic-call -lmqmcb_r");
    sandbox.compile_cobol("dynamic", &cobput, "");
    sandbox.write("sample.h", sample("c-samples/sample.h"));
    sandbox.compile_c("plain", &sample("c-samples/amqsput.c"), "");

    sandbox
        .run("for name in typical threaded dynamic plain; do echo $name | ./$name Q1 || exit; done")
        .succeeds();
    // The run path alone must lead from a link in lib64/cobol to the library.
    sandbox.run("echo linked | env -u LD_LIBRARY_PATH ./dynamic Q1").succeeds();
    assert_eq!(
        sandbox.run("MQSAMP_WAIT_SECONDS=0 cobget Q1 | xargs").succeeds(),
        "message <typical> message <threaded> message <dynamic> message <plain> message <linked> no more messages\n"
    );
}
