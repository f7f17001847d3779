//! The copybooks, through GnuCOBOL.
//!
//! One program copies them all. It writes each book's bytes to stdout, and each item's place to stderr.

use std::fs;
use std::ops::Range;
use std::process::Command;

use crate::include::GENERATED;
use crate::inventory::{STRUCTURES, Structure, Value, all_constants};
use crate::tool::{run, run_silently};

const NATIVE_BYTE_ORDER: &str = "-fbinary-byteorder=native";

#[test]
fn the_books_are_right_in_the_default_dialect() {
    check("-std=default");
}

#[test]
fn the_books_are_right_in_ibms_dialect() {
    check("-std=ibm");
}

#[test]
fn the_books_are_right_in_micro_focus_dialect() {
    check("-std=mf");
}

#[test]
fn the_books_are_right_in_native_byte_order() {
    check(NATIVE_BYTE_ORDER);
}

/// What a copybook should hold.
struct Book {
    name: String,
    length: usize,
    /// `None` without VALUE clauses.
    bytes: Option<Vec<u8>>,
    items: Vec<(String, Range<usize>)>,
}

fn check(dialect: &str) {
    let big_endian = dialect != NATIVE_BYTE_ORDER;
    let mut books = Vec::from(
        [("CMQV", "cmqc"), ("CMQXV", "cmqxc"), ("CMQCFV", "cmqcfc")]
            .map(|(name, header)| constant_book(name, header, big_endian)),
    );
    books.extend(STRUCTURES.iter().flat_map(|structure| structure_books(structure, big_endian)));
    let copybooks = format!("{GENERATED}/cobcpy64");
    assert_eq!(books.len(), fs::read_dir(&copybooks).unwrap().count(), "a copybook goes unchecked");

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("books.cbl"), program(&books)).unwrap();
    for format in ["-fixed", "-free"] {
        run_silently(
            Command::new("cobc")
                .args(["-x", "-Wall", dialect, format, "-I", &copybooks, "books.cbl"])
                .current_dir(&folder),
        );
        let output = run(&mut Command::new(folder.path().join("books")));
        check_places(&books, &String::from_utf8(output.stderr).unwrap(), format);
        check_values(&books, &output.stdout, format);
    }
}

fn check_places(books: &[Book], report: &str, format: &str) {
    let mut places = report.lines().map(|line| {
        let (address, length) = line.strip_prefix("0x").and_then(|line| line.split_once(' ')).expect(line);
        (usize::from_str_radix(address, 16).unwrap(), length.parse::<usize>().unwrap())
    });
    for book in books {
        let (start, length) = places.next().unwrap();
        assert_eq!(length, book.length, "the length of {}, {format}", book.name);
        for (name, expected) in &book.items {
            let (address, length) = places.next().unwrap();
            let offset = address - start;
            assert_eq!(offset..offset + length, *expected, "{name} in {}, {format}", book.name);
        }
    }
}

fn check_values(books: &[Book], mut dump: &[u8], format: &str) {
    for book in books {
        let Some(expected) = &book.bytes else { continue };
        let actual = dump.split_off(..book.length).unwrap();
        for (name, bytes) in book.items.iter().rev().cloned() {
            assert_eq!(actual[bytes.clone()], expected[bytes], "{name} in {}, {format}", book.name);
        }
        assert_eq!(actual, expected, "{}, {format}", book.name);
    }
}

fn constant_book(name: &str, header: &str, big_endian: bool) -> Book {
    let (mut bytes, mut items) = (Vec::new(), Vec::new());
    for constant in all_constants().filter(|constant| constant.header == header) {
        let start = bytes.len();
        match constant.expected {
            Value::Integer(value) => {
                let value = if constant.name == "MQENC_NATIVE" { 273 } else { i32::try_from(value).unwrap() };
                bytes.extend(if big_endian { value.to_be_bytes() } else { value.to_le_bytes() });
            }
            Value::Char(value) => bytes.push(value),
            Value::Bytes(value) => bytes.extend(value),
        }
        items.push((constant.name.replace('_', "-"), start..bytes.len()));
    }
    Book { name: name.into(), length: bytes.len(), bytes: Some(bytes), items }
}

fn structure_books(structure: &Structure, big_endian: bool) -> [Book; 2] {
    let (stem, group) = match structure.name {
        "MQCHARV" => ("MQCHRV", "MQCHARV"),
        "MQCFIL64" => ("MQCFXL", "MQCFIL64"),
        "MQCFIN64" => ("MQCFXN", "MQCFIN64"),
        name @ ("MQMD1" | "MQMD2") => (name, "MQMD"),
        "MQTMC2" => ("MQTMC2", "MQTMC"),
        name => (name, name),
    };
    let mut members = structure.members();
    members.retain(|member| !member.c_type.ends_with("[1]"));
    let length = members.last().unwrap().bytes.end;

    let mut bytes = (structure.default)();
    let mut items = vec![(group.to_owned(), 0..length)];
    for member in members {
        let field = &mut bytes[member.bytes.clone()];
        if member.is_text() {
            field.iter_mut().filter(|byte| **byte == 0).for_each(|byte| *byte = b' ');
        } else if member.path.ends_with("Encoding") && field == 546_i32.to_le_bytes() {
            field.copy_from_slice(&273_i32.to_le_bytes());
        }
        let name = format!("{group}-{}", member.path.to_uppercase().replace('.', "-"));
        if member.c_type.starts_with("MQLONG[") {
            let elements = (1..).zip(member.bytes.step_by(4));
            items.extend(elements.map(|(position, at)| (format!("{name} ({position})"), at..at + 4)));
        } else {
            items.push((name, member.bytes));
        }
    }
    if big_endian {
        (structure.swap_integers)(&mut bytes);
    }
    bytes.truncate(length);

    let bytes = (structure.name != "MQCBC").then_some(bytes);
    [
        Book { name: format!("C{stem}V"), length, bytes, items: items.clone() },
        Book { name: format!("C{stem}L"), length, bytes: None, items },
    ]
}

fn program(books: &[Book]) -> String {
    let (linkage, storage): (Vec<_>, Vec<_>) = books.iter().partition(|book| book.name.ends_with('L'));
    let copy = |books: &[&Book]| -> String {
        books.iter().map(|Book { name, .. }| format!("01 IN-{name}. COPY {name}.\n")).collect()
    };
    let mut text = format!(
        "IDENTIFICATION DIVISION. PROGRAM-ID. BOOKS.
         DATA DIVISION. WORKING-STORAGE SECTION.
         01 ITEM-ADDRESS POINTER.
         01 SPARE PIC X(4096).
         {} LINKAGE SECTION.
         {} PROCEDURE DIVISION.\n",
        copy(&storage),
        copy(&linkage)
    );
    for Book { name, .. } in linkage {
        text += &format!("SET ADDRESS OF IN-{name} TO ADDRESS OF SPARE\n");
    }
    for book in books {
        let record = format!("IN-{}", book.name);
        if book.bytes.is_some() {
            text += &format!("DISPLAY {record} WITH NO ADVANCING\n");
        }
        let items = book.items.iter().map(|(item, _)| {
            let (name, subscript) = item.split_once(' ').unwrap_or((item, ""));
            format!("{name} OF {record} {subscript}")
        });
        for item in [record.clone()].into_iter().chain(items) {
            text += &format!("SET ITEM-ADDRESS TO ADDRESS OF\n{item}\n");
            text += &format!("DISPLAY ITEM-ADDRESS ' ' LENGTH OF\n{item}\nUPON SYSERR\n");
        }
    }
    text += "STOP RUN.";
    text.lines().map(|line| format!("       {}\n", line.trim())).collect()
}
