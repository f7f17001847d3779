//! The MQI as C programs see it.

use crate::programs::{build, c_program, cases, run_with_queue, with_queue};

cases! { structures, run_with_queue:
    every_version_of_the_connect_options_ends_where_it_should
    every_version_of_the_object_descriptor_ends_where_it_should
    every_version_of_the_message_structures_ends_where_it_should
    arguments_may_be_misaligned
    what_is_only_input_may_be_constant
    a_name_of_full_width_needs_no_terminator
    a_null_pointer_gives_its_parameters_reason
    a_wrong_identifier_or_version_is_refused
}

cases! { connections, run_with_queue:
    a_blank_name_means_the_default_and_a_wrong_one_creates_nothing
    a_thread_has_one_connection_and_one_disconnect_ends_it
    an_invented_handle_is_refused
    connect_options_that_do_not_go_together_are_refused
    an_unshared_handle_is_refused_to_other_threads
    a_shared_handle_and_its_work_outlive_the_connecting_thread
    each_shared_connect_makes_a_connection_of_its_own
    calls_on_a_blocking_handle_take_turns
    a_non_blocking_handle_refuses_a_second_call
    a_forked_child_has_its_own_connections_and_not_its_parents
    forking_is_safe_while_other_threads_are_in_the_library
    forking_is_safe_while_other_threads_are_tracing
    ended_connections_leave_no_descriptor_or_mapping_behind
    a_program_may_have_closed_its_standard_streams
}

cases! { objects, run_with_queue:
    opening_refuses_options_that_do_not_go_together
    a_name_ends_at_a_nul_or_in_blanks_and_keeps_its_case
    exclusive_input_excludes_even_the_callers_own_handles
    the_queues_definition_can_make_input_exclusive
    a_handle_allows_only_what_it_was_opened_for
    a_connection_has_at_most_maxhands_handles
    closing_ends_the_handle_but_not_the_queue_or_the_unit_of_work
    inquiring_fills_each_array_in_selector_order
    inquiring_warns_in_order_of_precedence_and_refuses_nonsense
    setting_is_all_or_nothing_and_durable
    each_bad_setting_has_its_own_reason
    inhibiting_fails_the_call_and_never_the_open
}

cases! { putting, run_with_queue:
    each_bad_option_or_field_has_its_own_reason
    put1_opens_puts_and_closes
    a_generated_msg_id_is_written_back_and_so_is_sent_again
    the_getter_sees_defaults_resolved_and_the_putter_does_not
    default_context_says_who_put_the_message_and_when
    context_is_set_or_passed_only_through_handles_opened_for_it
    a_full_queue_refuses_and_the_unit_of_work_goes_on
    the_queue_and_the_queue_manager_each_limit_length
    the_largest_and_smallest_persistent_messages_survive_a_crash
    the_largest_and_smallest_non_persistent_messages_come_back
    only_persistent_messages_outlive_the_queue_manager
}

cases! { getting, run_with_queue:
    higher_priorities_come_first_even_after_a_crash
    a_fifo_queue_ignores_priority_but_reports_it
    options_that_do_not_go_together_are_refused
    identifiers_select_alone_or_together
    match_options_count_from_version_two
    identifiers_find_each_message_of_a_deep_queue
    a_cursor_moves_on_and_misses_what_arrives_ahead_of_it
    the_message_under_the_cursor_can_be_taken_once
    a_short_buffer_leaves_the_message_unless_truncation_is_accepted
    a_short_buffer_moves_the_cursor_only_if_truncation_is_accepted
    a_get_discards_the_expired_messages_that_it_meets
    expiry_runs_on_while_the_queue_manager_is_down
    expired_messages_neither_fill_a_queue_nor_stay_on_it
}

cases! { waiting, run_with_queue:
    a_wait_lasts_its_interval_and_only_when_asked_for
    each_arrival_wakes_one_getter
    a_commit_wakes_a_getter_and_so_does_a_backout
    a_wait_goes_on_past_messages_that_do_not_match
    an_arrival_wakes_every_browser
    inhibiting_gets_ends_a_wait
    the_queue_managers_death_ends_a_wait
    quiescing_ends_a_wait_that_asked_for_it
    a_getter_that_died_waiting_takes_nothing
    signals_neither_end_nor_prolong_a_wait
    waits_time_out_wake_and_end_inside_a_host_too
    a_getter_that_matches_is_served_first_and_a_locker_before_a_browser
}

cases! { units, run_with_queue:
    uncommitted_work_is_hidden_but_moves_the_depth
    a_backout_undoes_puts_and_returns_gets_to_their_places
    a_unit_can_get_what_it_has_put
    syncpoint_if_persistent_holds_only_persistent_messages
    maxumsgs_counts_puts_and_gets
    begin_warns_that_it_is_alone_and_refuses_a_second_unit
    the_backout_count_survives_a_restart_and_a_crash
    a_crash_undoes_the_open_unit_and_keeps_the_committed_one
    disconnecting_commits
    disconnecting_commits_from_an_exit_handler
    a_program_that_exits_without_disconnecting_is_backed_out
    a_thread_that_ends_is_backed_out
    a_killed_program_is_backed_out_while_its_child_lives_on
    a_program_that_becomes_another_is_backed_out
}

#[test]
fn the_same_source_works_as_cpp() {
    let program = build("structures-cpp", r#"c++ -Wall -Werror -o program -x c++ "$S/structures.c" -lmqm"#);
    run_with_queue(&format!(
        "cases=$({program}) && for case in ${{cases:?}}; do {program} $case || exit; done"
    ));
}

#[test]
fn the_library_is_silent_unless_asked() {
    let (sandbox, program) = (with_queue(), c_program("traced"));
    for binding in ["FASTPATH", "STANDARD"] {
        if sandbox.queue_manager_pid("QM1").is_some() {
            sandbox.kill_queue_manager("QM1");
        }
        let line = format!("RUST_LOG=trace MQ_CONNECT_TYPE={binding} {program} succeed_warn_and_fail 2>&1");
        assert_eq!(sandbox.run(&line).succeeds(), "");
    }
}

#[test]
fn the_trace_names_options_codes_and_causes_but_shows_no_body() {
    let line = format!("CARTEIRO_LOG=trace {} succeed_warn_and_fail", c_program("traced"));
    let outcome = with_queue().run(&line).exits_with(0);
    let trace = outcome.stderr;
    let mut lines = trace.lines();
    for words in [
        &["MQCONNX", "MQCC_OK"][..],
        &["MQOPEN", "MQOO_INPUT_SHARED", "MQOO_BROWSE"],
        &["MQPUT", "MQPMO_SYNCPOINT"],
        &["MQCMIT", "MQRC_NONE"],
        &["MQGET", "MQCC_WARNING", "MQRC_TRUNCATED_MSG_FAILED", "12 bytes"],
        &["MQGET", "MQGMO_WAIT"],
        &["MQOPEN", "MQCC_FAILED", "MQRC_UNKNOWN_OBJECT_NAME", "no queue MISSPELT"],
        &["MQRC_OPTIONS_ERROR", "MQOO_INPUT_EXCLUSIVE"],
        &["MQDISC"],
    ] {
        assert!(lines.any(|line| words.iter().all(|word| line.contains(word))), "no {words:?} in\n{trace}");
    }
    assert!(!trace.contains("confid") && !trace.to_uppercase().contains("636F6E666964"), "{trace}");
    assert_eq!(outcome.stdout, "");
}
