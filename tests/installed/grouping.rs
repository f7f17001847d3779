//! Groups, segments, the MQMDE, and the finer points of browsing.

use crate::programs::{cases, run_with_queue};

cases! { groups, run_with_queue:
    a_logical_put_assigns_the_group_the_number_and_the_offset
    bad_group_fields_and_old_structures_are_refused
    logical_order_starts_at_a_first_item_and_then_takes_only_the_next
    matches_choose_an_item_but_may_not_contradict_logical_order
    an_incomplete_group_is_skipped_but_only_at_its_start
    a_put_that_breaks_off_fails_in_logical_order_and_warns_outside_it
    a_get_that_drops_logical_order_is_warned
    closing_in_the_middle_warns_and_closes
    syncpoint_and_persistence_stay_the_same_within_a_group
    a_group_spans_commits_and_a_backout_rewinds_it
    a_crash_keeps_committed_items_and_programs_can_resume
    the_item_that_completes_a_set_ends_a_wait
    a_commit_of_two_groups_wakes_two_getters
    a_wait_within_a_group_ends_only_with_the_next_item
    browsing_has_a_logical_order_of_its_own
}

cases! { segments, run_with_queue:
    a_complete_message_has_its_first_segments_descriptor
    only_the_leading_segments_that_agree_are_joined
    a_short_buffer_takes_all_the_segments_or_none
    browsing_joins_segments_and_a_lock_holds_them_all
    reassembly_is_undone_or_kept_as_a_whole
    the_queue_manager_cuts_at_multiples_of_sixteen
    segments_and_members_of_groups_can_be_cut_further
    a_cut_message_counts_once_and_may_pass_maxdepth
    persistent_segments_cannot_bypass_an_open_unit_of_work
    a_put_that_fails_midway_leaves_nothing_of_itself
    a_death_in_the_middle_of_a_put_leaves_no_segment
    a_death_in_the_middle_of_a_get_leaves_every_segment
    messages_cut_under_one_reused_descriptor_are_not_spliced
    a_message_is_complete_once_a_stale_twin_of_its_first_segment_has_gone
}

cases! { gigabyte, run_with_queue:
    cut_by_the_program_and_got_as_one_message
    cut_by_the_queue_manager_and_got_in_logical_order
}

cases! { extension, run_with_queue:
    a_version_one_getter_finds_the_group_fields_in_front_of_the_data
    a_version_one_getter_has_one_extension_for_a_complete_message
    a_leading_extension_is_absorbed_by_default_group_fields
    an_extension_that_cannot_be_absorbed_is_data
    a_malformed_extension_is_refused
    only_a_version_two_descriptor_has_its_headers_checked
}

cases! { browsing, run_with_queue:
    a_lock_hides_one_message_until_the_browse_moves_on
    a_lock_ends_with_unlock_removal_or_close
    a_lock_outlasts_a_short_buffer_and_a_refusal
    the_end_of_a_lock_wakes_a_getter
    the_cursor_ignores_matches_and_loses_an_expired_message
    a_handles_mark_is_its_own_and_goes_when_the_message_is_taken
    a_cooperative_mark_is_shared_until_the_last_handle_closes
    a_cooperative_mark_lapses_after_markint
    a_token_names_one_message_to_any_handle
    syncpoint_if_persistent_follows_each_group
    quiescing_fails_only_the_calls_that_ask
    options_that_do_not_go_together_are_refused
}
