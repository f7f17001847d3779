//! The format of `qm.ini` and `mqs.ini`: a `Stanza:` line, then its `Key=Value` lines.

use std::path::{Path, PathBuf};
use std::{fs, io};

#[derive(Debug)]
pub struct Entry {
    pub stanza: String,
    pub key: String,
    pub value: String,
    file: PathBuf,
    line: usize,
}

impl Entry {
    pub fn is(&self, stanza: &str, key: &str) -> bool {
        self.stanza.eq_ignore_ascii_case(stanza) && self.key.eq_ignore_ascii_case(key)
    }

    pub fn invalid(&self, rule: &str) -> io::Error {
        problem(&self.file, self.line, &format!("{} cannot be {:?}: {rule}", self.key, self.value))
    }
}

/// A missing file has no entries.
pub fn read(file: &Path) -> io::Result<Vec<Entry>> {
    parse(file, &super::unless_missing(fs::read(file))?.unwrap_or_default())
}

fn parse(file: &Path, bytes: &[u8]) -> io::Result<Vec<Entry>> {
    // This heeds a byte-order mark, that of UTF-16 too.
    let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n");
    let mut entries = Vec::new();
    let mut stanza = None;
    for (line, text) in (1..).zip(text.split(['\n', '\r']).map(str::trim)) {
        if text.is_empty() || text.starts_with(['#', ';']) {
            continue;
        }
        match (text.split_once('='), text.strip_suffix(':'), stanza) {
            (Some((key, value)), _, Some(stanza)) => {
                let [stanza, key, value] = [stanza, key, value].map(|part| part.trim().to_owned());
                entries.push(Entry { stanza, key, value, file: file.into(), line });
            }
            (Some(_), _, None) => return Err(problem(file, line, "a 'Stanza:' line must come first")),
            (None, Some(name), _) => stanza = Some(name),
            (None, None, _) => return Err(problem(file, line, "expected 'Stanza:' or 'Key=Value'")),
        }
    }
    Ok(entries)
}

fn problem(file: &Path, line: usize, what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("{}, line {line}: {what}", file.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_from_any_editor_reads_like_a_clean_one() {
        let text = "\u{feff}# café\r\n\r\nlimits :\r\n\tmaxconnections = a=b: \r\n";
        let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let latin1 = text.chars().skip(1).map(|character| character as u8).collect();
        for bytes in [Vec::from(text), text.replace('\n', "").into(), utf16, latin1] {
            let entries = parse(Path::new("qm.ini"), &bytes).unwrap();
            assert!(entries[0].is("Limits", "MaxConnections"));
            assert_eq!((entries.len(), entries[0].value.as_str(), entries[0].line), (1, "a=b:", 4));
        }
    }

    #[test]
    fn a_stray_line_is_named() {
        let error = parse(Path::new("qm.ini"), b"Log:\n  oops\n").unwrap_err();
        assert_eq!(error.to_string(), "qm.ini, line 2: expected 'Stanza:' or 'Key=Value'");
    }
}
