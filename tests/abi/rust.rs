//! `mqi::constants` and `mqi::structures`.

use carteiro::mqi::constants::*;
use carteiro::mqi::structures::{Mqcfh, Mqeph, Mqgmo, Mqmd, Mqmd2, Mqmde, Mqod, Structure};

use crate::inventory::{STRUCTURES, Value, all_constants};

#[test]
fn every_constant_has_the_oracles_value() {
    assert_eq!(all_constants().count(), 5137);
    for constant in all_constants() {
        assert_eq!(constant.ours, constant.expected, "{}", constant.name);
    }
}

#[test]
fn every_structure_has_the_oracles_layout() {
    assert_eq!(STRUCTURES.len(), 55);
    for structure in STRUCTURES {
        assert_eq!(structure.ours, structure.expected, "{}", structure.name);
        for field in structure.fields {
            assert_eq!(field.ours, field.expected, "{}.{}", structure.name, field.name);
        }
    }
}

#[test]
fn a_version_ends_with_its_last_field() {
    // These `_LENGTH_n` constants reach four bytes further, into padding or the next version.
    const OVERSTATED: &[(&str, &[usize])] = &[
        ("MQCBC", &[2]),
        ("MQCBD", &[1]),
        ("MQCNO", &[4]),
        ("MQOD", &[4]),
        ("MQSCO", &[4, 5]),
        ("MQCD", &[8, 9, 12, 13]),
    ];
    for constant in all_constants() {
        let Some((name, Ok(version))) = constant.name.split_once("_LENGTH_").map(|(a, b)| (a, b.parse()))
        else {
            continue;
        };
        let Some(structure) = STRUCTURES.iter().find(|structure| structure.name == name) else { continue };
        let overstated = OVERSTATED.iter().any(|entry| entry.0 == name && entry.1.contains(&version));
        let length = structure.version_lengths[version - 1] + if overstated { 4 } else { 0 };
        assert_eq!(Value::Integer(length as i64), constant.expected, "{}", constant.name);
    }
    for structure in STRUCTURES {
        let end = structure.fields.last().map(|field| &field.expected.end);
        assert_eq!(structure.version_lengths.last(), end, "{}", structure.name);
    }
}

#[test]
fn a_version_that_adds_no_field_still_has_a_length() {
    assert_eq!(Mqcfh::VERSION_LENGTHS, [36; 3]);
    assert_eq!(Mqmde::VERSION_LENGTHS, [72; 2]);
}

#[test]
fn swapping_reverses_every_integer_and_nothing_else() {
    for structure in STRUCTURES {
        let mut swapped: Vec<u8> = (0..=u8::MAX).cycle().take(structure.expected.size).collect();
        let mut expected = swapped.clone();
        for member in structure.members() {
            if let Some(width) = member.integer_width() {
                expected[member.bytes].chunks_mut(width).for_each(<[u8]>::reverse);
            }
        }
        (structure.swap_integers)(&mut swapped);
        assert_eq!(swapped, expected, "{}", structure.name);
    }
}

#[test]
fn each_kind_of_default_means_what_it_says() {
    assert_eq!(Mqmd::DEFAULT.struc_id, *b"MD  ");
    assert_eq!((Mqmd::DEFAULT.version, Mqmd2::DEFAULT.version), (1, 2));
    assert_eq!(Mqmd::DEFAULT.encoding, 546);
    assert_eq!(Mqgmo::DEFAULT.match_options, MQMO_MATCH_MSG_ID | MQMO_MATCH_CORREL_ID);
    assert_eq!(Mqod::DEFAULT.dynamic_q_name[..7], *b"AMQ.*\0\0");
    assert_eq!(Mqod::DEFAULT.object_string.vs_ccsid, MQCCSI_APPL);
    assert_eq!(Mqeph::DEFAULT.pcf_header, Mqcfh { version: 3, ..Mqcfh::DEFAULT });
}
