//! The XA switch as transaction monitors see it. `tests/programs/monitor.h` reads `$SWITCH`.

use crate::programs::{build, cases, with_queue};
use crate::support::{CHECKOUT, Sandbox};

/// Between them, both widths and both ways of enlisting.
const OPPOSITES: [&str; 2] = ["wide-static", "narrow-dynamic"];
const DYNAMIC: [&str; 2] = ["wide-dynamic", "narrow-dynamic"];

pub fn run_with(switches: &[&str], command: &str) {
    for switch in switches {
        // Segments of 1 MiB, so that the log is soon compacted.
        let create = "crtmqm -q -lf 256 QM1 && echo 'DEFINE QLOCAL(Q)' | runmqsc";
        Sandbox::new().run(&format!("{create} && SWITCH={switch} {command}")).succeeds();
    }
}

fn run_with_opposites(command: &str) {
    run_with(&OPPOSITES, command);
}

fn run_with_dynamic(command: &str) {
    run_with(&DYNAMIC, command);
}

fn run_with_every_switch(command: &str) {
    for width in ["wide", "narrow", "dirty"] {
        run_with(&[&format!("{width}-static"), &format!("{width}-dynamic")], command);
    }
}

fn run_beside_libraries(command: &str) {
    for switch in DYNAMIC {
        let sandbox = with_queue();
        let compile =
            format!("cc -Wall -Werror -shared -fPIC -Wl,-Bsymbolic '{CHECKOUT}/tests/programs/ax_library.c'");
        sandbox.run(&format!("{compile} -o libmonitor.so && cp libmonitor.so libdecoy.so")).succeeds();
        sandbox.run(&format!("LD_LIBRARY_PATH+=:$PWD SWITCH={switch} {command}")).succeeds();
    }
}

cases! { xa_states, run_with_every_switch:
    every_call_in_every_state
    misuse_is_refused_and_changes_nothing_in_any_state
}

cases! { xa_killing, run_with_opposites:
    killing_the_worker_loses_and_repeats_nothing
    killing_the_monitor_loses_and_repeats_nothing
    killing_the_queue_manager_loses_and_repeats_nothing
}

cases! { xa_branches, run_with_opposites:
    another_process_joins_a_suspended_branch_and_sees_its_work
    joiners_wait_and_enter_one_at_a_time
    a_waiting_joiner_hears_that_the_worker_died
    a_branch_outlives_disconnect_close_and_its_worker
    a_worker_that_ends_while_associated_dooms_its_branch
    work_in_a_doomed_branch_is_refused
    ending_a_suspended_branch_leaves_the_thread_in_its_current_one
    only_an_abandoned_unprepared_branch_times_out
    a_scan_comes_in_pieces_and_belongs_to_its_thread
    an_xid_is_its_format_lengths_and_bytes
    threads_share_an_rmid_and_finish_each_others_branches
    a_forked_child_neither_inherits_nor_prolongs_an_association
    rolling_back_an_earlier_branch_leaves_this_ones_group_alone
    a_rollback_ends_the_waits_in_and_for_its_branch
    a_quiesce_waits_for_a_branch_but_not_for_an_idle_monitor
}

cases! { xa_durability, run_with_opposites:
    prepared_and_heuristic_branches_survive_crashes_and_compaction
    a_queue_that_a_prepared_branch_holds_cannot_be_cleared_or_deleted
    a_crash_takes_only_the_non_persistent_part_of_a_prepared_branch
    an_outage_is_never_a_verdict
    every_call_finds_a_restarted_queue_manager_without_reopening
    a_program_that_reconnects_cannot_go_on_with_a_lost_branch
    two_phases_cost_two_syncs_one_costs_one_and_reading_costs_none
    a_put_prepared_before_a_crash_triggers_when_it_is_committed
    a_restart_between_transactions_costs_hconn_zero_nothing
    opening_another_rmid_does_not_turn_an_outage_into_a_misuse
}

cases! { xa_programs, run_with_opposites:
    the_switch_has_ibms_name_flags_and_layout
    both_forms_of_open_string_are_accepted
    open_and_connect_share_a_connection_in_either_order
    only_the_monitor_begins_and_ends_units_of_work
    a_local_unit_keeps_the_thread_out_of_branches_until_it_ends
    handle_zero_is_the_monitors_connection
    under_cics_messages_say_so
    both_widths_serve_one_process
    dspmqtrn_lists_what_each_flag_asks_for
    the_commands_have_ibms_exit_codes
}

cases! { xa_registering, run_with_dynamic:
    the_first_work_under_syncpoint_registers_once
    without_a_transaction_work_under_syncpoint_is_refused
    a_branch_called_new_is_refused_if_it_exists
    registering_in_a_branch_that_cannot_take_work_fails_until_its_end
    a_thread_that_lost_its_branch_works_in_the_next
}

cases! { xa_finding, run_beside_libraries:
    axlib_names_a_library_by_path_name_or_stem
    a_privately_loaded_library_is_searched
}

#[test]
fn a_cobol_service_works_in_its_monitors_branch() {
    for (call, flag) in [("dynamic", ""), ("static", "-fstatic-call")] {
        let recipe = format!(
            r#"cobc -c -o cobol.o {flag} "$S/service.cbl" &&
               cc -Wall -Werror -rdynamic -o program "$S/xa_cobol.c" cobol.o -lmqmcb -lmqm -lcob"#
        );
        let program = build(&format!("xa-cobol-{call}"), &recipe);
        run_with_opposites(&format!("{program} a_cobol_service_works_in_its_monitors_branch"));
    }
}

/// A verb there could take the place of the COBOL library's, depending on the order of loading.
#[test]
fn the_switch_libraries_export_no_verbs() {
    for library in ["mqmxa64", "mqmxa64_r", "mqmxa", "mqmxa_r"] {
        let list = format!(r#"nm -D --defined-only -j "$MQ_INSTALLATION_PATH/lib64/lib{library}.so""#);
        let exported = Sandbox::new().run(&list).succeeds();
        assert_eq!(exported, "AMQCICSINIT\nMQRMIXASwitch\nMQRMIXASwitchDynamic\nMQStart\n");
    }
}
