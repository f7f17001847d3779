//! The string given to `xa_open`: a queue manager's name, or `KEY=value` pairs between commas.

use std::collections::BTreeMap;
use std::ffi::c_char;

use crate::mqi::Name;
use crate::mqi::xa::*;

#[derive(Debug, PartialEq)]
pub struct OpenString {
    /// Blank for the default one.
    pub queue_manager: Name,
    /// Where `ax_reg` is.
    pub ax_library: Option<String>,
}

/// # Safety
/// `info` must be null, or readable up to a NUL or for `MAXINFOSIZE` bytes.
pub unsafe fn read(info: *const c_char) -> XaResult<OpenString> {
    if info.is_null() {
        answer!(XAER_INVAL, "the open string is null");
    }
    // SAFETY: by this function's contract.
    let bytes = unsafe { std::slice::from_raw_parts(info.cast(), libc::strnlen(info, MAXINFOSIZE)) };
    if bytes.len() == MAXINFOSIZE {
        answer!(XAER_INVAL, "the open string is longer than {} bytes", MAXINFOSIZE - 1);
    }
    parse(&String::from_utf8_lossy(bytes))
}

/// An error never quotes the string, which may hold a password.
fn parse(text: &str) -> XaResult<OpenString> {
    if !text.contains('=') {
        return Ok(OpenString { queue_manager: name(text.trim())?, ax_library: None });
    }
    let mut values = BTreeMap::new();
    for (number, pair) in (1..).zip(text.split(',')).filter(|(_, pair)| !pair.trim().is_empty()) {
        let (key, value) = pair.split_once('=').unwrap_or_default();
        let key = key.trim().to_ascii_uppercase();
        match key.as_str() {
            // TPM only hints where ax_reg is, and the caller is who the operating system says.
            "QMNAME" | "AXLIB" | "TPM" | "UID" | "PWD" => {}
            "CHANNEL" | "CONNAME" | "TRPTYPE" => {
                answer!(XAER_INVAL, "{key} is for network clients, and this library connects locally")
            }
            _ => answer!(XAER_INVAL, "part {number} of the open string is not QMNAME=, TPM= or AXLIB="),
        }
        if values.insert(key.clone(), value.trim()).is_some() {
            answer!(XAER_INVAL, "the open string has {key} twice");
        }
    }
    let Some(queue_manager) = values.get("QMNAME") else {
        answer!(XAER_INVAL, "the open string needs QMNAME=")
    };
    let ax_library = values.get("AXLIB").filter(|path| !path.is_empty()).map(ToString::to_string);
    Ok(OpenString { queue_manager: name(queue_manager)?, ax_library })
}

fn name(text: &str) -> XaResult<Name> {
    match Name::parse(text) {
        Some(name) => Ok(name),
        None if text.is_empty() => Ok(Name::BLANK),
        None => answer!(XAER_INVAL, "the open string does not name a queue manager: {}", Name::RULE),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_come_in_any_order_and_case() {
        let expected =
            OpenString { queue_manager: Name::parse("qm1").unwrap(), ax_library: Some("casaxlib".into()) };
        assert_eq!(parse("tpm=CICS, AxLib = casaxlib ,qmname=qm1,"), Ok(expected));
    }

    #[test]
    fn a_refusal_never_shows_a_password() {
        for text in ["QMNAME=QM1,PWD=a,secret", "PWD=secret", "QMNAME=QM1 PWD=secret", "PWD=a,pwd=secret"] {
            let refusal = parse(text).unwrap_err();
            assert!(refusal.code == XAER_INVAL && !refusal.cause.contains("secret"), "{refusal:?}");
        }
    }
}
