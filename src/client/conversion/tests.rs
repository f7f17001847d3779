use super::text::Transcoder;
use super::*;
use crate::mqi::headers::specimens::{REPRESENTATIONS, Specimen};
use crate::mqi::{Name, code_pages};
use crate::protocol::Resolved;

fn transcoder(from: i32, to: i32) -> Transcoder {
    let written = |ccsid| Representation { ccsid, encoding: MQENC_NORMAL };
    Transcoder::new(written(from), written(to)).unwrap()
}

/// What a get with room for `room` bytes gives, if it accepts truncation.
fn get((descriptor, data): (Mqmd, Vec<u8>), wanted: Representation, room: usize) -> (Receipt, Vec<u8>) {
    let resolved = Resolved { queue: Name::BLANK, queue_manager: Name::BLANK };
    let mut receipt =
        Receipt { descriptor, data_length: data.len() as u32, resolved, token: MQMTOK_NONE, warning: None };
    let mut buffer = data;
    buffer.resize(room, 0xEE);
    let recipient = Recipient { wanted, options: MQGMO_CONVERT | MQGMO_ACCEPT_TRUNCATED_MSG, cobol: None };
    let returned = recipient.adapt(&mut receipt, &mut buffer);
    buffer.truncate(returned);
    (receipt, buffer)
}

#[test]
fn every_code_page_spells_names_as_the_header_walker_expects() {
    const NAME: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789./_% ";
    for (ccsid, page) in code_pages::all() {
        let mut spelled = transcoder(1208, ccsid).convert(NAME).unwrap();
        assert_eq!(transcoder(ccsid, 1208).convert(&spelled).unwrap(), NAME, "CCSID {ccsid}");
        page.family.to_ascii(&mut spelled);
        assert!(spelled == NAME || page.family == code_pages::Family::Utf16, "CCSID {ccsid}");
    }
}

#[test]
fn the_western_ebcdic_pages_hold_all_of_latin_1_and_differ_from_their_twins_in_the_euro() {
    let twins = [37, 273, 277, 278, 280, 284, 285, 297, 500, 871].into_iter().zip(1140..);
    let latin: Vec<u8> = (0..=u8::MAX).filter(|&byte| byte != 0xA4).collect();
    for (ccsid, twin) in twins.chain([(275, 275), (1047, 1047)]) {
        let ebcdic = transcoder(819, ccsid).convert(&latin).unwrap();
        assert_eq!(transcoder(819, twin).convert(&latin).unwrap(), ebcdic, "CCSID {ccsid}");
    }
}

#[test]
fn long_and_short_texts_convert_alike() {
    let line = "Informação: 12 € até já\n".as_bytes();
    for (from, to) in [(1208, 1140), (1140, 1208), (1140, 1252), (923, 1148)] {
        let short = transcoder(1208, from).convert(&[line, &[b'.'; 70]].concat()).unwrap();
        let transcoder = transcoder(from, to);
        assert_eq!(
            transcoder.convert(&short.repeat(50)).unwrap(),
            transcoder.convert(&short).unwrap().repeat(50)
        );
    }
    let euro_last = [&[b' '; 1000][..], &[0x80]].concat();
    assert_eq!(transcoder(1252, 819).convert(&euro_last).unwrap_err().reason, MQRC_NOT_CONVERTED);
}

#[test]
fn text_that_is_cut_anywhere_stays_valid() {
    let text = "a日本b語語 c本";
    for ccsid in [1208, 1200, 943, 954, 930, 939, 1399, 5488] {
        let there = transcoder(1208, ccsid);
        let whole = there.convert(text.as_bytes()).unwrap();
        for limit in 0..whole.len() {
            let mut cut = whole.clone();
            there.to.cut(&mut cut, limit);
            let kept = transcoder(ccsid, 1208).convert(&cut).unwrap();
            assert!(text.as_bytes().starts_with(&kept) && (cut.len()..cut.len() + 4).contains(&limit));
            assert_eq!(there.convert(&kept).unwrap(), cut, "CCSID {ccsid}, {limit} bytes");
        }
    }
}

#[test]
fn any_chain_converts_to_what_would_have_been_written_there() {
    for seed in 0..500 {
        let specimen = Specimen::new(seed);
        for wanted in REPRESENTATIONS.into_iter().filter(|&wanted| wanted != specimen.parts[0].1) {
            let (receipt, data) = get(specimen.write(), wanted, 4096);
            assert_eq!(receipt.warning, None, "seed {seed}");
            assert!((receipt.descriptor, data) == specimen.all_in(wanted).write(), "seed {seed}, {wanted:?}");
        }
    }
}

#[test]
fn damaged_or_truncated_chains_keep_their_sound_headers_readable() {
    for seed in 0..10_000 {
        let (descriptor, data) = Specimen::damaged(seed);
        let (wanted, room) =
            (REPRESENTATIONS[seed as usize % 5], [4096, data.len(), data.len() / 2][seed as usize % 3]);
        let had_a_header = headers::length(&descriptor, &data) > 0;
        let (receipt, data) = get((descriptor, data), wanted, room);
        assert!(
            headers::length(&receipt.descriptor, &data) > 0 || !had_a_header || room < 4096,
            "seed {seed}"
        );
    }
}
