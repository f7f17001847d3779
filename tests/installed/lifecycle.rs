//! The three ways to run a queue manager.

use crate::programs::{c_program, cases};
use crate::support::Sandbox;

fn run_with_new_queue_manager(command: &str) {
    Sandbox::new().run(&format!("crtmqm -q QM1 && {command}")).succeeds();
}

cases! { running, run_with_new_queue_manager:
    racing_connects_start_one_queue_manager
    a_connect_restarts_it_after_a_crash_but_not_after_endmqm
    quiescing_lets_connected_programs_finish
    a_started_queue_manager_keeps_nothing_of_its_starter
    a_program_that_ignores_its_children_can_start_it
    the_fastpath_hosts_it_and_other_processes_still_connect
    a_variable_chooses_the_fastpath
    the_fastpath_joins_a_queue_manager_that_is_running
    endmqm_stops_a_hosted_queue_manager_and_spares_its_host
    a_hosts_exit_counts_as_a_crash_even_while_its_child_lives_on
    a_hosts_signals_stay_its_own
    another_user_is_not_authorized
    ending_a_host_delivers_every_message_that_it_has_removed
    at_the_connection_limit_an_operator_still_gets_through
    a_thread_can_be_cancelled_between_calls
}

cases! { loading, run_with_new_queue_manager:
    the_library_can_be_loaded_and_unloaded
    a_hosted_queue_manager_outlasts_unloading
}

#[test]
fn the_data_folder_may_have_a_path_too_long_for_a_socket() {
    let sandbox = Sandbox::new();
    let long = format!("{0}/with a blank/{0}", "long".repeat(50));
    // The link lets the sandbox find the queue manager, to end it.
    let line = format!(
        "mkdir -p '{long}' && ln -s '{long}' data && export CARTEIRO_DATA='{long}' && crtmqm -q QM1 && \
         echo 'DEFINE QLOCAL(Q)' | runmqsc && {} succeed_warn_and_fail",
        c_program("traced")
    );
    sandbox.run(&line).succeeds();
    assert!(sandbox.path(&format!("{long}/qmgrs/QM1/qm.ini")).is_file());
}

#[test]
fn a_starters_limits_do_not_bind_the_queue_manager() {
    let sandbox = Sandbox::new();
    sandbox.run("crtmqm -q QM1").succeeds();
    let refused = sandbox.run("ulimit -f 1024; runmqsc").exits_with(20);
    assert!(format!("{refused}").contains("(ulimit -f) is below the size of a log file"), "{refused}");

    sandbox.run("ulimit -S -f 1024 -t 5; runmqsc").succeeds();
    let pid = sandbox.queue_manager_pid("QM1").unwrap().as_raw_nonzero();
    let soft = |pid: &str| sandbox.run(&format!("prlimit --pid {pid} --cpu --fsize -o SOFT")).succeeds();
    assert_eq!(soft(&pid.to_string()), soft("$$"));
}
