//! Other people's text, made safe for a terminal.

use std::fmt::{self, Write};

/// Displays as one line, with control characters other than tab, and bytes that are not UTF-8, escaped.
pub struct Printable<T>(pub T);

impl<T: AsRef<[u8]>> fmt::Display for Printable<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for chunk in self.0.as_ref().utf8_chunks() {
            for character in chunk.valid().chars() {
                match character {
                    '\t' => formatter.write_char('\t')?,
                    _ if !character.is_control() => formatter.write_char(character)?,
                    _ if character.is_ascii() => write!(formatter, "{}", [character as u8].escape_ascii())?,
                    _ => write!(formatter, "{}", character.escape_unicode())?,
                }
            }
            write!(formatter, "{}", chunk.invalid().escape_ascii())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_could_drive_a_terminal_is_escaped() {
        assert_eq!(Printable("ação\t'x'").to_string(), "ação\t'x'");
        assert_eq!(Printable("\x1b[2J\r\n\u{9b}").to_string(), r"\x1b[2J\r\n\u{9b}");
        assert_eq!(Printable(b"caf\xe9").to_string(), r"caf\xe9");
    }
}
