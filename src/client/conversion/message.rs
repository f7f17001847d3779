//! Converts a message part by part, as far as it can be done.

use super::Part;
use super::charset::Side;
use super::structures::{convert_header, convert_ims_strings, convert_pcf};
use super::text::Transcoder;
use crate::mqi::code_pages::Family;
use crate::mqi::constants::*;
use crate::mqi::headers::{Flaw, Header, Layout, Link, PCF_FORMATS, Representation, completed};
use crate::mqi::{Failure, refuse};
use crate::protocol::Warning;

const TEXT_FORMATS: [[u8; 8]; 3] = [MQFMT_STRING, MQFMT_COMMAND_1, MQFMT_COMMAND_2];

pub struct Converted {
    /// What takes the place of the first `replaced` bytes of the data. The rest stays as it is.
    pub pieces: Vec<Vec<u8>>,
    pub replaced: usize,
    /// Of the first part, for the MQMD.
    pub representation: Representation,
    /// Why the rest was not converted.
    pub warning: Warning,
    /// Whether text was dropped to fit the room.
    pub is_cut: bool,
}

/// A converted header, and the part that it was.
struct Step<'a> {
    original: Part<'a>,
    bytes: Vec<u8>,
    link: Option<Link>,
}

/// Text that would take the message beyond `room` is cut between characters.
pub fn convert(message: Part, wanted: Representation, room: usize) -> Converted {
    let (mut part, mut steps) = (message, Vec::<Step>::new());
    let mut is_cut = false;
    // `None` where the rest is right as it is.
    let body = loop {
        if part.data.is_empty() {
            break Ok(None);
        }
        let Some(layout) = Layout::of(part.description.format) else {
            let room = room.saturating_sub(steps.iter().map(|step| step.bytes.len()).sum());
            break convert_body(part, wanted, room, &mut is_cut);
        };
        match convert_leading(layout, part, wanted) {
            Ok((bytes, next)) => {
                steps.push(Step { original: part, bytes, link: layout.link });
                part = next;
            }
            Err(failure) => break Err(failure),
        }
    };
    // An MQCIH or MQIIH cannot say that what follows is in another code page, so it shares its fate.
    while body.is_err()
        && part.description.format != MQFMT_NONE
        && part.description.representation.ccsid != wanted.ccsid
        && let Some(step) = steps.pop_if(|step| step.link.is_some_and(|link| link.ccsid.is_none()))
    {
        part = step.original;
    }

    let is_as_it_was = body.is_err() || part.data.is_empty();
    let mut representation = if is_as_it_was { part.description.representation } else { wanted };
    for step in steps.iter_mut().rev() {
        if let Some((link, order)) = step.link.zip(wanted.order()) {
            link.describe(&mut step.bytes, order, representation);
        }
        representation = wanted;
    }
    let mut pieces: Vec<_> = steps.into_iter().map(|step| step.bytes).collect();
    let mut replaced = message.data.len() - part.data.len();
    let warning = body.map(|body| {
        if let Some(body) = body {
            pieces.push(body);
            replaced = message.data.len();
        }
    });
    Converted { pieces, replaced, representation, warning: warning.err(), is_cut }
}

/// The header that starts `part`, and what follows it.
fn convert_leading<'a>(
    layout: &'static Layout,
    part: Part<'a>,
    wanted: Representation,
) -> Result<(Vec<u8>, Part<'a>), Failure> {
    let written = part.description.representation;
    Side::SOURCE.order(written.encoding)?;
    let whole;
    let header = match Header::read(layout, written, part.data) {
        Err(Flaw::Truncated) if part.missing > 0 => {
            whole = completed(part.data, part.missing);
            Header::read(layout, written, &whole).map_err(|_| {
                Failure::new(
                    MQRC_TRUNCATED_MSG_ACCEPTED,
                    format!("the buffer took too little of the {} to convert", layout.name),
                )
            })?
        }
        header => header.map_err(|flaw| Failure { reason: MQRC_FORMAT_ERROR, ..flaw.in_a(layout) })?,
    };
    let mut bytes = convert_header(&header, wanted)?;
    let rest = part.data.get(header.bytes.len()..).unwrap_or_else(|| {
        bytes.truncate(part.data.len() / 4 * 4);
        &[]
    });
    Ok((bytes, Part { description: header.next(), data: rest, ..part }))
}

fn convert_body(
    part: Part,
    wanted: Representation,
    room: usize,
    is_cut: &mut bool,
) -> Result<Option<Vec<u8>>, Failure> {
    let (format, written) = (part.description.format, part.description.representation);
    if written == wanted {
        Ok(None)
    } else if TEXT_FORMATS.contains(&format) {
        if written.ccsid == wanted.ccsid && written.family() != Family::Utf16 {
            return Ok(None);
        }
        let transcoder = Transcoder::new(written, wanted)?;
        let text = if part.missing > 0 { transcoder.from.whole_characters(part.data) } else { part.data };
        let mut converted = transcoder.convert(text)?;
        if converted.len() > room {
            transcoder.to.cut(&mut converted, room);
            *is_cut = true;
        }
        Ok(Some(converted))
    } else if PCF_FORMATS.contains(&format) {
        convert_pcf(part, wanted).map(Some)
    } else if format == MQFMT_IMS_VAR_STRING {
        convert_ims_strings(part, wanted).map(Some)
    } else {
        refuse!(
            MQRC_FORMAT_ERROR,
            "format '{}' cannot be converted from CCSID {} and Encoding {} to {} and {}",
            format.escape_ascii(),
            written.ccsid,
            written.encoding,
            wanted.ccsid,
            wanted.encoding
        )
    }
}
