//! Names, dynamic queues, reports, triggers and poison messages, as C programs see them.

use crate::programs::{cases, run_with_queue};

cases! { routing, run_with_queue:
    an_alias_puts_and_gets_on_its_target
    an_alias_must_lead_to_a_local_queue_or_a_remote_definition
    any_object_on_the_path_can_inhibit_the_call_but_not_the_open
    inhibiting_an_alias_ends_a_wait_through_it
    defaults_come_from_the_first_object_at_the_time_of_the_put
    a_remote_put_gains_a_transmission_header
    the_transmission_header_counts_towards_maxmsgl
    a_foreign_queue_manager_resolves_by_name_then_alias_then_default
    a_remote_definition_may_name_a_queue_manager_alias
    each_unfit_transmission_queue_has_its_own_reason
    a_reply_to_queue_that_is_a_remote_definition_is_replaced
    unknown_report_options_pass_by_mask_and_destination
    only_a_version_two_descriptor_has_its_headers_checked
    context_is_passed_from_a_get_through_an_alias_to_a_remote_queue
}

cases! { dynamic, run_with_queue:
    opening_a_model_makes_a_queue_like_it_even_to_inquire
    a_dynamic_name_is_fixed_or_ends_in_an_asterisk
    a_temporary_queue_takes_answers_but_no_other_persistent_message
    a_temporary_queue_goes_with_its_creators_handle_whatever_it_holds
    the_death_of_its_creator_ends_a_wait_on_a_temporary_queue
    a_permanent_queue_is_deleted_only_on_request_and_when_settled
    only_permanent_queues_that_were_kept_survive_a_crash
    closing_deletes_nothing_that_was_defined
    a_unit_outlives_a_queue_from_which_it_took_back_its_own_put
}

cases! { inquiring, run_with_queue:
    an_alias_reports_its_own_attributes_until_it_is_altered
    a_remote_definition_reports_its_own_attributes
    setting_changes_the_named_definition_durably_and_not_its_target
    a_process_can_only_be_inquired
    a_namelist_gives_its_names_at_full_width
    programs_can_read_where_poison_and_dead_letters_go
}

cases! { reporting, run_with_queue:
    a_report_describes_its_original
    only_a_report_on_a_segment_needs_a_version_two_descriptor
    options_pass_on_identifiers_discard_and_expiry
    a_report_has_no_data_or_headers_and_a_hundred_bytes_or_all
    arrival_and_delivery_are_reported_in_the_callers_unit_of_work
    maxumsgs_counts_arrival_and_delivery_reports_but_not_expiry
    the_queue_manager_makes_no_other_report
    expiry_is_reported_with_nobody_reading
    the_expiry_of_an_uncommitted_message_is_reported_on_commit
    expiry_is_reported_for_bodies_that_have_left_memory
    what_expires_across_a_crash_is_reported_once
    a_report_follows_the_route_to_its_reply_queue
    an_undeliverable_report_is_a_dead_letter
    an_undeliverable_report_is_discarded_if_its_original_passed_that_on
    expiry_is_reported_for_a_body_larger_than_the_cache_keeps
    a_transmission_header_that_no_put_would_pass_is_reported_as_data
}

cases! { triggering, run_with_queue:
    the_trigger_message_names_the_queue_and_its_process
    first_fires_when_the_count_leaves_zero_and_nobody_serves
    every_fires_for_each_arrival_served_or_not
    depth_fires_once_and_stays_off_until_it_is_set_again
    each_condition_alone_prevents_a_trigger
    a_transmission_queue_needs_no_process
    the_last_server_to_close_a_queue_with_work_left_fires_it
    work_that_a_departed_server_gives_back_fires_again
    changing_the_trigger_or_enabling_gets_fires_for_waiting_work
    a_monitor_that_starts_gets_one_trigger_for_each_queue_with_work
    first_fires_again_on_a_put_once_the_interval_has_passed
    a_trigger_waits_for_its_unit_and_only_every_needs_a_commit
    uncommitted_messages_count
    maxumsgs_counts_trigger_messages
    a_trigger_message_that_does_not_fit_is_a_dead_letter_or_is_logged
    reports_and_poison_messages_trigger_like_any_other
}

cases! { poison, run_with_queue:
    a_message_moves_unchanged_once_it_has_been_seen_above_the_threshold
    nothing_moves_without_both_attributes_or_from_a_transmission_queue
    a_group_or_a_segmented_message_moves_whole
    a_group_that_does_not_fit_is_never_split
    the_dead_letter_queue_takes_what_the_backout_queue_cannot
    a_message_that_no_target_takes_stays_until_one_does
    the_backout_queue_may_be_remote
    a_message_that_kills_its_readers_moves
    the_queue_managers_own_end_moves_nothing
    a_crash_leaves_each_group_on_one_queue_or_the_other
    messages_that_only_share_a_reused_descriptor_do_not_move_together
    a_reader_in_logical_order_goes_on_when_the_rest_of_its_group_has_moved
}
