use std::ops::Range;

use zerocopy::IntoBytes;

use super::specimens::{REPRESENTATIONS, Specimen};
use super::*;
use crate::mqi::structures::Mqrfh2;

const SEEDS: Range<u64> = 0..2_000;
const ORDERS: [ByteOrder; 2] = [ByteOrder::Big, ByteOrder::Little];

fn reason(descriptor: &Mqmd, data: &[u8]) -> i32 {
    check(descriptor, data).err().map_or(MQRC_NONE, |failure| failure.reason)
}

fn over_text(formats: &[[u8; 8]], written: Representation) -> (Mqmd, Vec<u8>) {
    Specimen { parts: formats.iter().chain([&MQFMT_STRING]).map(|&format| (format, written)).collect() }
        .write()
}

#[test]
fn a_sound_chain_passes_and_is_measured_however_each_part_is_written() {
    for seed in SEEDS {
        let (descriptor, data) = Specimen::new(seed).write();
        assert_eq!(check(&descriptor, &data), Ok(()), "seed {seed}");
        assert_eq!(length(&descriptor, &data), data.len() - Specimen::BODY.len(), "seed {seed}");
    }
}

#[test]
fn each_header_has_its_own_reason_for_a_wrong_identifier_version_or_length() {
    let reasons = [
        (MQFMT_DEAD_LETTER_HEADER, 2141),
        (MQFMT_XMIT_Q_HEADER, 2260),
        (MQFMT_MD_EXTENSION, 2248),
        (MQFMT_RF_HEADER_1, 2334),
        (MQFMT_RF_HEADER_2, 2334),
        (MQFMT_DIST_HEADER, 2135),
        (MQFMT_CICS, 2142),
        (MQFMT_IMS, 2148),
        (MQFMT_REF_MSG_HEADER, 2220),
        (MQFMT_WORK_INFO_HEADER, 2333),
        (MQFMT_EMBEDDED_PCF, 2420),
    ];
    for ((format, expected), written) in reasons.into_iter().flat_map(|row| REPRESENTATIONS.map(|r| (row, r)))
    {
        let (descriptor, data) = over_text(&[format], written);
        for field in [0, 5] {
            let mut wrong = data.clone();
            wrong[field] ^= 1;
            assert_eq!(reason(&descriptor, &wrong), expected);
        }
        for cut in 0..data.len() - Specimen::BODY.len() {
            assert_eq!(reason(&descriptor, &data[..cut]), expected);
            assert_eq!(reason(&Mqmd { msg_type: MQMT_REPORT, ..descriptor }, &data[..cut]), MQRC_NONE);
        }
    }
}

#[test]
fn a_header_must_give_a_ccsid_and_hold_its_folders() {
    let descriptor = Mqmd { format: MQFMT_RF_HEADER_2, ..Mqmd::DEFAULT };
    for (coded_char_set_id, expected) in [(MQCCSI_INHERIT, 0), (819, 0), (0, 2334), (MQCCSI_EMBEDDED, 2334)] {
        assert_eq!(reason(&descriptor, Mqrfh2 { coded_char_set_id, ..Mqrfh2::DEFAULT }.as_bytes()), expected);
    }
    for (folder, expected) in [(4, 0), (5, 2334), (-1, 2334)] {
        let fixed = Mqrfh2 { struc_length: 44, ..Mqrfh2::DEFAULT };
        assert_eq!(reason(&descriptor, &[fixed.as_bytes(), folder.as_bytes(), b"<a/>"].concat()), expected);
    }
}

#[test]
fn nothing_is_checked_after_a_dead_letter_header_or_in_a_later_segment() {
    let (descriptor, data) = over_text(&[MQFMT_DEAD_LETTER_HEADER, MQFMT_RF_HEADER_2], REPRESENTATIONS[0]);
    assert_eq!(reason(&descriptor, &data[..180]), MQRC_NONE);
    assert_eq!(length(&descriptor, &data[..180]), 172);
    assert_eq!(reason(&Mqmd { offset: 4096, ..descriptor }, b"more"), MQRC_NONE);
}

#[test]
fn a_dead_letter_header_reads_alike_from_every_platform() {
    for written in REPRESENTATIONS {
        let (descriptor, data) = over_text(&[MQFMT_DEAD_LETTER_HEADER], written);
        let header = dead_letter(&descriptor, &data).unwrap();
        assert_eq!(
            (header.reason, header.dest_q_name, header.format),
            (MQRC_Q_FULL, [b'Q'; 48], MQFMT_STRING)
        );
        assert_eq!((header.coded_char_set_id, header.encoding), (written.ccsid, written.encoding));
        assert_eq!(dead_letter(&descriptor, &data[..171]), None);
    }
}

#[test]
fn reordering_changes_every_header_and_never_the_body() {
    for (seed, order) in SEEDS.flat_map(|seed| ORDERS.map(|order| (seed, order))) {
        let mut specimen = Specimen::new(seed);
        let (mut descriptor, mut data) = specimen.write();
        reorder(&mut descriptor, &mut data, 0, order);
        for (_, written) in
            specimen.parts.iter_mut().rev().skip(1).filter(|part| part.1.order() != Some(order))
        {
            written.encoding = order.encoding();
        }
        assert!((descriptor, data) == specimen.write(), "seed {seed}");
    }
}

#[test]
fn relabelling_makes_a_false_descriptor_true() {
    for seed in SEEDS {
        let (truth, data) = Specimen::new(seed).all_in(REPRESENTATIONS[0]).write();
        let said = Mqmd { encoding: MQENC_NORMAL, ..truth };
        assert!(
            relabel(said, &data, Some(ByteOrder::Little)) == (truth, data.as_slice().into()),
            "seed {seed}"
        );
    }
}

#[test]
fn damage_never_takes_the_walker_outside_the_data() {
    for seed in 0..20_000 {
        let (descriptor, data) = Specimen::damaged(seed);
        let sound = length(&descriptor, &data);
        assert_eq!(length(&descriptor, &data[..sound]), sound, "seed {seed}");
        assert!(check(&descriptor, &data).is_err() || sound > 0, "seed {seed}");
        assert!(dead_letter(&descriptor, &data).is_none() || sound >= 172, "seed {seed}");
        for order in ORDERS {
            assert_eq!(relabel(descriptor, &data, Some(order)).1.len(), data.len(), "seed {seed}");
            let (mut descriptor, mut reordered) = (descriptor, data.clone());
            reorder(&mut descriptor, &mut reordered, 0, order);
            assert!(length(&descriptor, &reordered) > 0 || sound == 0, "seed {seed}");
        }
    }
}
