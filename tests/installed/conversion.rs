//! MQGMO_CONVERT, MQXCNVC, and the byte order of the headers that COBOL programs build and read.

use crate::programs::{build, c_program, cases, run_with_queue, with_queue};

cases! { converting_text, run_with_queue:
    text_goes_to_each_kind_of_code_page_and_back
    both_of_ebcdics_line_ends_are_line_feeds_outside_ebcdic
    nothing_to_convert_gives_no_warning_whatever_the_format
    what_cannot_be_converted_is_consumed_unconverted_with_its_own_warning
    a_character_with_no_equivalent_is_never_lost
    a_short_buffer_leaves_the_message_and_its_ccsid_for_an_unwary_retry
    text_that_outgrows_the_buffer_is_already_removed
    accepted_truncation_converts_whole_characters_and_keeps_the_unconverted_length
    browsing_converts_a_copy_and_never_the_descriptors_own_text
    mqxcnvc_converts_fills_and_cuts
    mqxcnvc_has_a_reason_for_each_bad_argument
}

cases! { converting_headers, run_with_queue:
    a_chain_goes_to_a_mainframe_and_back_with_its_identifiers_and_folders_untouched
    folders_in_utf_16_take_the_byte_order_of_their_header
    the_bridge_and_work_headers_are_converted_with_what_follows
    a_bridge_header_stays_unconverted_with_text_that_does
    the_records_of_a_distribution_header_are_converted
    headers_grow_with_their_strings_and_push_the_rest_along
    a_part_converted_chain_describes_every_part_truly
    a_fixed_field_gives_up_only_blanks_and_what_follows_a_nul
    a_header_that_the_buffer_cuts_short_is_converted_as_far_as_it_goes
    a_trigger_message_is_converted
    pcf_is_converted_on_its_own_and_embedded
    a_pcf_list_grows_to_its_longest_string
}

/// With `--nocapture`, this prints the table of docs/conversion.md.
#[test]
fn text_of_every_size_converts() {
    let program = c_program("converting_speed");
    print!("{}", with_queue().run(&format!("{program} text_of_every_size_converts")).succeeds());
}

/// Runs `steps` once for each byte order of `$COBOL`, whose opposite is `$OTHER`. `$C` is their peer.
fn in_both_byte_orders(steps: &str) {
    let cobol = |order: &str| {
        let recipe = format!(r#"cobc -x -o program "$S/headers.cbl" -fbinary-byteorder={order}"#);
        build(&format!("headers-{order}"), &recipe)
    };
    let (c, sandbox) = (c_program("headers_peer"), with_queue());
    for (order, opposite) in [("big-endian", "native"), ("native", "big-endian")] {
        let (cobol, other) = (cobol(order), cobol(opposite));
        let script = format!("set -e; C={c} COBOL={cobol} OTHER={other}; {steps}");
        assert_eq!(sandbox.run(&script).succeeds(), "", "{order}");
    }
}

#[test]
fn c_can_believe_the_descriptors_of_headers_built_from_the_copybooks() {
    in_both_byte_orders(r#""$COBOL" put-chain; "$C" get_chain"#);
    in_both_byte_orders(r#""$COBOL" put-rfh2; "$C" get_number_after_rfh2"#);
    in_both_byte_orders(r#""$COBOL" put-pcf; "$C" get_pcf"#);
}

#[test]
fn an_extension_from_cobol_is_native_on_the_queue_and_the_programs_own_when_got() {
    in_both_byte_orders(r#""$COBOL" put-mde; "$C" get_number_after_mde"#);
    in_both_byte_orders(r#""$COBOL" put-mde; "$COBOL" get-mde"#);
}

#[test]
fn cobol_reads_headers_without_conversion_and_forwards_them_with_the_body_untouched() {
    in_both_byte_orders(r#""$C" put_chain; "$COBOL" forward-chain; "$OTHER" forward-chain; "$C" get_chain"#);
    in_both_byte_orders(r#""$C" put_chain; "$COBOL" peek-chain"#);
    in_both_byte_orders(r#""$C" put_trigger; "$COBOL" get-trigger"#);
}

#[test]
fn cobol_converts_to_its_real_byte_order() {
    in_both_byte_orders(r#""$C" put_chain; "$COBOL" convert-chain"#);
    in_both_byte_orders(r#""$OTHER" put-chain; "$COBOL" convert-chain"#);
    in_both_byte_orders(r#""$C" put_pcf; "$COBOL" convert-pcf"#);
    in_both_byte_orders(r#""$OTHER" put-pcf; "$COBOL" convert-pcf"#);
}

#[test]
fn cobol_calls_mqxcnvc() {
    in_both_byte_orders(r#""$COBOL" convert-text"#);
}
