//! The switch load file for TXSeries, linked against a mock of CICS.

use crate::programs::with_queue;
use crate::support::CHECKOUT;

#[test]
fn a_region_of_either_width_commits_and_rolls_back_through_the_switch_load_file() {
    for (long, library) in [("int", "mqmxa_r"), ("long", "mqmxa64_r")] {
        let build_and_run = format!(
            r#"compile() {{ cc -Wall -Werror -DXA_LONG={long} '{CHECKOUT}/tests/programs/cics_mock.c' "$@"; }}
               compile -DGLUE -shared -fPIC -Wl,-z,defs -o switch "$MQ_FILE_PATH/samp/cics/switch.c" -l{library} &&
               compile -rdynamic -o region -lmqm_r -ldl &&
               ./region ./switch && carteiro get QM1 Q --all"#
        );
        assert_eq!(with_queue().run(&build_and_run).succeeds(), "b\n", "with {library}");
    }
}

#[test]
fn the_manual_shows_the_source_that_is_tested() {
    assert!(include_str!("../../docs/xa.md").contains(include_str!("../../c-samples/cics/switch.c")));
}
