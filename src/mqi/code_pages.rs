//! The code pages that Carteiro knows, by CCSID.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CodePage {
    /// As glibc's iconv knows it.
    pub name: &'static str,
    pub family: Family,
    pub is_single_byte: bool,
}

/// How a code page spells the characters of MQ's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    Ascii,
    Ebcdic,
    /// EBCDIC with katakana where the small letters usually are.
    Katakana,
    Utf16,
}

use Family::*;

#[rustfmt::skip]
const SINGLE_BYTE_ASCII: &[(i32, &str)] = &[
    (367, "ANSI_X3.4-1968"),
    // ISO 8859
    (813, "ISO-8859-7"), (819, "ISO-8859-1"), (912, "ISO-8859-2"), (913, "ISO-8859-3"), (914, "ISO-8859-4"),
    (915, "ISO-8859-5"), (916, "ISO-8859-8"), (920, "ISO-8859-9"), (921, "ISO-8859-13"), (923, "ISO-8859-15"),
    (1089, "ISO-8859-6"), (4909, "IBM4909"), (5012, "ISO-8859-8"), (9005, "ISO-8859-7"),
    // Windows, before and after the euro
    (874, "IBM874"), (1162, "IBM1162"),
    (1250, "CP1250"), (1251, "CP1251"), (1252, "CP1252"), (1253, "CP1253"), (1254, "CP1254"),
    (1255, "CP1255"), (1256, "CP1256"), (1257, "CP1257"), (1258, "CP1258"),
    (5346, "CP1250"), (5347, "CP1251"), (5348, "CP1252"), (5349, "CP1253"), (5350, "CP1254"),
    (5351, "CP1255"), (5352, "CP1256"), (5353, "CP1257"), (5354, "CP1258"),
    // DOS
    (437, "IBM437"), (737, "CP737"), (775, "IBM775"), (850, "IBM850"), (852, "IBM852"), (855, "IBM855"),
    (856, "IBM856"), (857, "IBM857"), (858, "IBM858"), (860, "IBM860"), (861, "IBM861"), (862, "IBM862"),
    (863, "IBM863"), (865, "IBM865"), (866, "IBM866"), (869, "IBM869"),
    // Others
    (878, "KOI8-R"), (922, "IBM922"), (1046, "IBM1046"), (1051, "HP-ROMAN8"), (1124, "IBM1124"),
    (1168, "KOI8-U"), (1275, "MACINTOSH"),
];

#[rustfmt::skip]
const MULTI_BYTE_ASCII: &[(i32, &str)] = &[
    (1208, "UTF-8"),
    // Japanese
    (932, "IBM932"), (943, "IBM943"), (954, "EUC-JP"), (5050, "EUC-JP"), (33722, "EUC-JP"),
    // Chinese
    (936, "GBK"), (950, "BIG5"), (964, "EUC-TW"), (1370, "BIG5"), (1375, "BIG5-HKSCS"), (1383, "EUC-CN"),
    (1386, "GBK"), (1392, "GB18030"), (5488, "GB18030"),
    // Korean
    (949, "UHC"), (970, "EUC-KR"), (1363, "UHC"),
];

#[rustfmt::skip]
const SINGLE_BYTE_EBCDIC: &[(i32, &str)] = &[
    (37, "IBM037"), (273, "IBM273"), (275, "IBM500"), (277, "IBM277"), (278, "IBM278"),
    (280, "IBM280"), (284, "IBM284"), (285, "IBM285"), (297, "IBM297"), (420, "IBM420"), (424, "IBM424"),
    (500, "IBM500"), (838, "IBM1160"), (870, "IBM870"), (871, "IBM871"), (875, "IBM875"), (880, "IBM880"),
    (1025, "IBM1025"), (1026, "IBM1026"), (1047, "IBM1047"), (1097, "IBM1097"), (1112, "IBM1112"),
    (1122, "IBM1122"), (1123, "IBM1123"), (1130, "IBM1130"),
    // With the euro
    (1140, "IBM1140"), (1141, "IBM1141"), (1142, "IBM1142"), (1143, "IBM1143"), (1144, "IBM1144"),
    (1145, "IBM1145"), (1146, "IBM1146"), (1147, "IBM1147"), (1148, "IBM1148"), (1149, "IBM1149"),
    (1153, "IBM1153"), (1154, "IBM1154"), (1155, "IBM1155"), (1156, "IBM1156"), (1157, "IBM1157"),
    (1158, "IBM1158"), (1160, "IBM1160"), (1164, "IBM1164"), (4971, "IBM4971"),
];

/// Double bytes come between a shift-out and a shift-in.
#[rustfmt::skip]
const MIXED_EBCDIC: &[(i32, &str)] = &[
    (939, "IBM939"), (1399, "IBM1399"), (5035, "IBM939"), // Japanese
    (935, "IBM935"), (937, "IBM937"), (1388, "IBM1388"), // Chinese
    (933, "IBM933"), (1364, "IBM1364"), // Korean
];

const MIXED_KATAKANA: &[(i32, &str)] = &[(930, "IBM930"), (1390, "IBM1390"), (5026, "IBM930")];

/// The byte order is not the code page's: it comes from the Encoding.
const UTF_16: &[(i32, &str)] = &[(1200, "UTF-16"), (13488, "UTF-16"), (17584, "UTF-16")];

pub fn all() -> impl Iterator<Item = (i32, CodePage)> {
    let groups = [
        (MULTI_BYTE_ASCII, Ascii, false),
        (UTF_16, Utf16, false),
        (SINGLE_BYTE_EBCDIC, Ebcdic, true),
        (SINGLE_BYTE_ASCII, Ascii, true),
        (MIXED_EBCDIC, Ebcdic, false),
        (MIXED_KATAKANA, Katakana, false),
    ];
    groups.into_iter().flat_map(|(pages, family, is_single_byte)| {
        pages.iter().map(move |&(ccsid, name)| (ccsid, CodePage { name, family, is_single_byte }))
    })
}

pub fn find(ccsid: i32) -> Option<CodePage> {
    all().find(|&(known, _)| known == ccsid).map(|(_, page)| page)
}

/// Where a CCSID differs from the table that glibc has under the name given above.
#[rustfmt::skip]
pub fn amendments(ccsid: i32) -> &'static [(u8, char)] {
    match ccsid {
        // glibc's own IBM275 lacks most accented letters. It is CCSID 500 with these exchanged.
        275 => &[
            (0x4A, 'É'), (0x71, '['), (0x5A, '$'), (0x5B, 'Ç'), (0x68, ']'), (0x6A, 'ç'), (0x48, '¦'),
            (0x79, 'ã'), (0x46, '`'), (0x7B, 'Õ'), (0xEF, '#'), (0x7C, 'Ã'), (0x66, '@'),
            (0xC0, 'õ'), (0xCF, '{'), (0xD0, 'é'), (0x51, '}'),
        ],
        // Each of these should differ from its twin with the euro in the euro alone.
        278 => &[(0x71, '\\'), (0xE0, 'É')],
        285 => &[(0xA1, '¯')],
        871 => &[(0x4A, 'Þ'), (0xC0, 'þ')],
        _ => &[],
    }
}

/// Runs of characters, each with the byte of its first.
type Runs = &'static [(u8, &'static [u8])];

#[rustfmt::skip]
const IN_ALL_EBCDIC: Runs = &[
    (0x00, b"\0"), (0x40, b" "), (0x4B, b".<(+"), (0x50, b"&"), (0x5C, b"*);"), (0x60, b"-/"), (0x6B, b",%_>?"),
    (0x7A, b":"), (0x7D, b"'="), (0xC1, b"ABCDEFGHI"), (0xD1, b"JKLMNOPQR"), (0xE2, b"STUVWXYZ"),
    (0xF0, b"0123456789"),
];
const SMALL_LETTERS: Runs = &[(0x81, b"abcdefghi"), (0x91, b"jklmnopqr"), (0xA2, b"stuvwxyz")];
const SMALL_LETTERS_AMONG_KATAKANA: Runs =
    &[(0x62, b"abcdefgh"), (0x71, b"ijklmnop"), (0x8B, b"q"), (0x9B, b"r"), (0xAB, b"s"), (0xB3, b"tuvwxyz")];

impl Family {
    pub fn is_ebcdic(self) -> bool {
        matches!(self, Ebcdic | Katakana)
    }

    /// Reads a name without iconv. EBCDIC characters that vary by country become `?`.
    pub fn to_ascii(self, text: &mut [u8]) {
        let small_letters = match self {
            Ascii | Utf16 => return,
            Ebcdic => SMALL_LETTERS,
            Katakana => SMALL_LETTERS_AMONG_KATAKANA,
        };
        for byte in text {
            let mut runs = IN_ALL_EBCDIC.iter().chain(small_letters);
            let found = runs.find_map(|&(first, run)| run.get(usize::from(byte.checked_sub(first)?)));
            *byte = found.copied().unwrap_or(b'?');
        }
    }
}
