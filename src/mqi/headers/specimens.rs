//! Seeded messages for tests, written without the code that reads them.

use fastrand::Rng;

use super::{ByteOrder, Representation};
use crate::mqi::constants::*;
use crate::mqi::structures::*;

pub const REPRESENTATIONS: [Representation; 5] = [
    Representation { ccsid: 1208, encoding: MQENC_REVERSED },
    Representation { ccsid: 819, encoding: MQENC_NORMAL },
    Representation { ccsid: 500, encoding: MQENC_S390 },
    Representation { ccsid: 37, encoding: MQENC_REVERSED },
    Representation { ccsid: 1208, encoding: MQENC_NORMAL },
];

const FORMATS: [[u8; 8]; 11] = [
    MQFMT_DEAD_LETTER_HEADER,
    MQFMT_XMIT_Q_HEADER,
    MQFMT_MD_EXTENSION,
    MQFMT_RF_HEADER_1,
    MQFMT_RF_HEADER_2,
    MQFMT_DIST_HEADER,
    MQFMT_WORK_INFO_HEADER,
    MQFMT_REF_MSG_HEADER,
    MQFMT_EMBEDDED_PCF,
    MQFMT_CICS,
    MQFMT_IMS,
];

/// Up to five headers over text, each part with its own way of being written.
#[derive(Clone, Debug)]
pub struct Specimen {
    pub parts: Vec<([u8; 8], Representation)>,
}

impl Specimen {
    pub const BODY: &[u8] = b"PAY 100 TO ALICE";

    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let headers = rng.usize(1..=5);
        let mut parts = Vec::<([u8; 8], Representation)>::new();
        for index in 0..=headers {
            let format = if index < headers { rng.choice(FORMATS).unwrap() } else { MQFMT_STRING };
            let mut written = rng.choice(REPRESENTATIONS).unwrap();
            if let Some(&(MQFMT_CICS | MQFMT_IMS, before)) = parts.last() {
                written.ccsid = before.ccsid;
            }
            parts.push((format, written));
        }
        Self { parts }
    }

    pub fn all_in(&self, written: Representation) -> Self {
        Self { parts: self.parts.iter().map(|&(format, _)| (format, written)).collect() }
    }

    pub fn write(&self) -> (Mqmd, Vec<u8>) {
        let mut data = Vec::new();
        for pair in self.parts.windows(2) {
            Writer { data: &mut data, written: pair[0].1 }.header(pair[0].0, pair[1]);
        }
        Writer { data: &mut data, written: self.parts.last().unwrap().1 }.text(Self::BODY);
        let (format, Representation { ccsid, encoding }) = self.parts[0];
        (Mqmd { format, coded_char_set_id: ccsid, encoding, ..Mqmd::DEFAULT }, data)
    }

    /// With a few bytes changed, and perhaps cut short.
    pub fn damaged(seed: u64) -> (Mqmd, Vec<u8>) {
        let (descriptor, mut data) = Self::new(seed).write();
        let mut rng = Rng::with_seed(!seed);
        for _ in 0..rng.usize(1..6) {
            let index = rng.usize(..data.len());
            data[index] = [0, 1, 4, 0x7F, 0x80, 0xFF, rng.u8(..)][rng.usize(..7)];
        }
        data.truncate(rng.usize(..2 * data.len()));
        (descriptor, data)
    }
}

struct Writer<'a> {
    data: &'a mut Vec<u8>,
    written: Representation,
}

impl Writer<'_> {
    fn header(&mut self, kind: [u8; 8], (format, next): ([u8; 8], Representation)) {
        let Representation { ccsid: coded_char_set_id, encoding } = next;
        macro_rules! fixed {
            ($header:ident { $($field:ident $(: $value:expr)?),* $(,)? }) => {
                self.structure($header {
                    encoding, coded_char_set_id, format, $($field $(: $value)?,)* ..$header::DEFAULT
                })
            };
        }
        match kind {
            MQFMT_DEAD_LETTER_HEADER => fixed!(Mqdlh { reason: MQRC_Q_FULL, dest_q_name: [b'Q'; 48] }),
            MQFMT_MD_EXTENSION => fixed!(Mqmde { group_id: [b'G'; 24] }),
            MQFMT_WORK_INFO_HEADER => fixed!(Mqwih {}),
            MQFMT_CICS => self.structure(Mqcih { encoding, format, ..Mqcih::DEFAULT }),
            MQFMT_IMS => self.structure(Mqiih { encoding, format, ..Mqiih::DEFAULT }),
            MQFMT_XMIT_Q_HEADER => {
                let msg_desc =
                    Mqmd1 { encoding, coded_char_set_id, format, msg_id: [b'M'; 24], ..Mqmd1::DEFAULT };
                self.structure(Mqxqh { msg_desc, ..Mqxqh::DEFAULT });
            }
            MQFMT_RF_HEADER_1 => {
                fixed!(Mqrfh { struc_length: 40 });
                self.text(b"KEY 1234");
            }
            MQFMT_RF_HEADER_2 => {
                fixed!(Mqrfh2 { struc_length: 52 });
                self.integers(&[12]);
                self.data.extend(b"<usr></usr> ");
            }
            MQFMT_DIST_HEADER => {
                let put_msg_rec_fields = MQPMRF_MSG_ID | MQPMRF_FEEDBACK;
                fixed!(Mqdh {
                    struc_length: 172,
                    put_msg_rec_fields,
                    recs_present: 1,
                    object_rec_offset: 48,
                    put_msg_rec_offset: 144,
                });
                self.text(&[b'Q'; 96]);
                self.data.extend([b'M'; 24]);
                self.integers(&[MQFB_QUIT]);
            }
            MQFMT_REF_MSG_HEADER => {
                fixed!(Mqrmh { struc_length: 116, src_name_length: 8, src_name_offset: 108 });
                self.text(b"LEDGER 1");
            }
            _ => {
                fixed!(Mqeph { struc_length: 112 });
                self.integers(&[MQCFT_INTEGER_LIST, 20, 1, 1, 42, MQCFT_STRING, 24, 2, MQCCSI_DEFAULT, 4]);
                self.text(b"NAME");
            }
        }
    }

    fn structure<T: Structure>(&mut self, mut structure: T) {
        if self.written.order() != Some(ByteOrder::NATIVE) {
            structure.swap_integers();
        }
        let start = self.data.len();
        self.data.extend(structure.as_bytes());
        for text in T::TEXTS {
            self.spell(start + text.start..start + text.end);
        }
    }

    fn integers(&mut self, values: &[i32]) {
        let is_big = self.written.order() == Some(ByteOrder::Big);
        self.data.extend(
            values.iter().flat_map(|value| if is_big { value.to_be_bytes() } else { value.to_le_bytes() }),
        );
    }

    fn text(&mut self, text: &[u8]) {
        self.data.extend(text);
        self.spell(self.data.len() - text.len()..self.data.len());
    }

    fn spell(&mut self, text: std::ops::Range<usize>) {
        if ![37, 500].contains(&self.written.ccsid) {
            return;
        }
        for byte in &mut self.data[text] {
            *byte = match *byte {
                0 => 0,
                b' ' => 0x40,
                letter @ b'A'..=b'I' => letter - b'A' + 0xC1,
                letter @ b'J'..=b'R' => letter - b'J' + 0xD1,
                letter @ b'S'..=b'Z' => letter - b'S' + 0xE2,
                digit => digit - b'0' + 0xF0,
            };
        }
    }
}
