//! Call sequences traced from real monitors, replayed without them.

use crate::programs::cases;
use crate::xa::run_with;

fn run_with_wide(command: &str) {
    run_with(&["wide-static", "wide-dynamic"], command);
}

cases! { endurox, run_with_wide:
    a_service_joins_while_its_caller_is_suspended
    tpsuspend_ends_the_association_and_tpresume_joins
    a_service_that_dies_is_rolled_back_with_its_caller
    a_timeout_rolls_back_once_under_a_working_thread
    a_new_tmsrv_repeats_the_commit_without_a_scan
    idle_tmsrv_threads_do_not_notice_a_restart
    a_commit_is_retried_with_close_and_open_through_an_outage
    an_end_is_retried_with_close_and_open_through_an_outage
}
