//! The chain of MQ headers at the start of a message's data.
//!
//! The MQMD describes the first header, and each header's Format, Encoding and CodedCharSetId
//! describe what follows it. The data is the sender's, so nothing in it is trusted.

mod header;
mod layout;
mod parameter;
mod reorder;
mod representation;
#[cfg(test)]
pub(crate) mod specimens;
#[cfg(test)]
mod tests;

use zerocopy::{FromBytes, IntoBytes};

pub use header::{Flaw, Header, REFERENCE_STRINGS};
pub use layout::{Extent, Layout, Link};
pub use parameter::{PCF_FORMATS, Parameter, Values, reverse_each};
pub use reorder::{completed, relabel, reorder};
pub use representation::{ByteOrder, Description, Representation};

use super::Failure;
use super::constants::*;
use super::structures::{Mqdlh, Mqmd, Structure};

/// Each header in turn, ending with the first that is flawed.
pub fn chain<'a>(
    descriptor: &Mqmd,
    mut data: &'a [u8],
) -> impl Iterator<Item = Result<Header<'a>, (&'static Layout, Flaw)>> + use<'a> {
    let mut next = Some(Description::of(descriptor));
    std::iter::from_fn(move || {
        let Description { format, representation } = next.take()?;
        // A trigger message is data, not a header: nothing follows it.
        let layout = Layout::of(format).filter(|layout| layout.link.is_some())?;
        let header = Header::read(layout, representation, data).inspect(|header| {
            data = &data[header.bytes.len()..];
            next = Some(header.next());
        });
        Some(header.map_err(|flaw| (layout, flaw)))
    })
}

/// What a put with a version 2 MQMD demands of the headers.
///
/// A report may end within a header. Nothing after an MQDLH is checked, since a message may be a
/// dead letter for the very reason that it is malformed.
pub fn check(descriptor: &Mqmd, data: &[u8]) -> Result<(), Failure> {
    for header in chain(descriptor, data) {
        let header = match header {
            Ok(header) => header,
            Err((_, Flaw::Truncated)) if descriptor.msg_type == MQMT_REPORT => break,
            Err((layout, flaw)) => return Err(flaw.in_a(layout)),
        };
        check_ccsid(&header).map_err(|flaw| flaw.in_a(header.layout))?;
        if header.layout.format == MQFMT_DEAD_LETTER_HEADER {
            break;
        }
    }
    Ok(())
}

fn check_ccsid(header: &Header) -> Result<(), Flaw> {
    let Some(offset) = header.layout.link.and_then(|link| link.ccsid) else { return Ok(()) };
    match header.integer(offset) {
        1.. | MQCCSI_INHERIT => Ok(()),
        // The field is an MQMD's, where these two have a meaning.
        MQCCSI_Q_MGR | MQCCSI_EMBEDDED if header.layout.format == MQFMT_XMIT_Q_HEADER => Ok(()),
        ccsid => Err(Flaw::Ccsid(ccsid)),
    }
}

/// How many bytes at the start of the data are sound headers.
pub fn length(descriptor: &Mqmd, data: &[u8]) -> usize {
    chain(descriptor, data).flatten().map(|header| header.bytes.len()).sum()
}

/// The leading MQDLH, with native integers and ASCII names. The original data starts
/// `size_of::<Mqdlh>()` bytes in, and the Encoding and CCSID returned are its real ones, never
/// `MQCCSI_INHERIT` or undefined.
pub fn dead_letter(descriptor: &Mqmd, data: &[u8]) -> Option<Mqdlh> {
    let header = chain(descriptor, data).next()?.ok()?;
    if header.layout.format != MQFMT_DEAD_LETTER_HEADER {
        return None;
    }
    let mut native = Mqdlh::read_from_bytes(header.bytes).ok()?;
    if header.order != ByteOrder::NATIVE {
        native.swap_integers();
    }
    let family = header.representation.family();
    for text in Mqdlh::TEXTS {
        family.to_ascii(&mut native.as_mut_bytes()[text.clone()]);
    }
    let Representation { ccsid, encoding } = header.next().representation;
    Some(Mqdlh { coded_char_set_id: ccsid, encoding, ..native })
}
