//! Distribution lists, from C and COBOL.

use crate::programs::{build, cases, run_with_queue, with_queue};

cases! { lists, run_with_queue:
    each_destination_has_its_own_outcome_and_identifiers
    put1_to_a_list_joins_the_unit_of_work
    a_list_that_cannot_open_says_why
}

#[test]
fn records_by_offset_are_in_the_cobol_programs_byte_order() {
    for order in ["big-endian", "native"] {
        let recipe = format!(r#"cobc -x -fbinary-byteorder={order} -o program "$S/lists.cbl""#);
        let sandbox = with_queue();
        let shown = sandbox.run(&build(&format!("lists-{order}"), &recipe)).succeeds();
        assert_eq!(shown, "+000002136 +000000000 +000002085 +000065540\n");
        assert!(sandbox.run("amqsbcg Q").succeeds().contains("Feedback : 65540"));
    }
}
