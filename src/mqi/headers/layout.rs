//! One row for each header that can start a message.

use std::mem::offset_of;
use std::ops::Range;

use crate::mqi::constants::*;
use crate::mqi::structures::*;

pub(super) const VERSION: usize = offset_of!(Mqmde, version);
pub(super) const STRUC_LENGTH: usize = offset_of!(Mqmde, struc_length);

#[derive(Debug)]
pub struct Layout {
    pub name: &'static str,
    pub format: [u8; 8],
    /// What a put gives when such a header is not valid.
    pub reason: i32,
    pub(super) struc_id: [u8; 4],
    /// Each version, with the length of its fixed part.
    pub(super) versions: &'static [(i32, usize)],
    pub extent: Extent,
    /// `None` if nothing follows.
    pub link: Option<Link>,
    pub integers: &'static [Range<usize>],
    pub texts: &'static [Range<usize>],
}

/// Where a header ends, and what lies between its fixed part and there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// There is no StrucLength.
    Implied,
    Fixed,
    NameValueString,
    Folders,
    DistributionRecords,
    ReferenceStrings,
    Parameters,
}

/// The offsets of the fields that describe what follows a header.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub encoding: usize,
    /// `None` where the field is reserved, and what follows shares the header's code page.
    pub ccsid: Option<usize>,
    pub format: usize,
}

macro_rules! link {
    ($header:ty $(, $within:ident)?) => {
        Link {
            encoding: offset_of!($header, $($within.)? encoding),
            ccsid: Some(offset_of!($header, $($within.)? coded_char_set_id)),
            format: offset_of!($header, $($within.)? format),
        }
    };
}

macro_rules! layout {
    ($header:ty, $format:expr, $reason:expr, $extent:ident, $link:expr) => {
        Layout {
            name: <$header>::NAME,
            format: $format,
            reason: $reason,
            struc_id: <$header>::DEFAULT.struc_id,
            versions: &[(<$header>::DEFAULT.version, size_of::<$header>())],
            extent: Extent::$extent,
            link: $link,
            integers: <$header>::INTEGERS,
            texts: <$header>::TEXTS,
        }
    };
}

pub(super) static LAYOUTS: [Layout; 12] = [
    layout!(Mqrfh2, MQFMT_RF_HEADER_2, MQRC_RFH_ERROR, Folders, Some(link!(Mqrfh2))),
    layout!(Mqdlh, MQFMT_DEAD_LETTER_HEADER, MQRC_DLH_ERROR, Implied, Some(link!(Mqdlh))),
    layout!(Mqxqh, MQFMT_XMIT_Q_HEADER, MQRC_XQH_ERROR, Implied, Some(link!(Mqxqh, msg_desc))),
    layout!(Mqmde, MQFMT_MD_EXTENSION, MQRC_MDE_ERROR, Fixed, Some(link!(Mqmde))),
    layout!(Mqrfh, MQFMT_RF_HEADER_1, MQRC_RFH_ERROR, NameValueString, Some(link!(Mqrfh))),
    layout!(Mqdh, MQFMT_DIST_HEADER, MQRC_DH_ERROR, DistributionRecords, Some(link!(Mqdh))),
    layout!(Mqwih, MQFMT_WORK_INFO_HEADER, MQRC_WIH_ERROR, Fixed, Some(link!(Mqwih))),
    layout!(Mqrmh, MQFMT_REF_MSG_HEADER, MQRC_RMH_ERROR, ReferenceStrings, Some(link!(Mqrmh))),
    layout!(Mqeph, MQFMT_EMBEDDED_PCF, MQRC_EPH_ERROR, Parameters, Some(link!(Mqeph))),
    layout!(Mqiih, MQFMT_IMS, MQRC_IIH_ERROR, Fixed, Some(Link { ccsid: None, ..link!(Mqiih) })),
    Layout {
        versions: &[(MQCIH_VERSION_1, MQCIH_LENGTH_1 as usize), (MQCIH_VERSION_2, MQCIH_LENGTH_2 as usize)],
        ..layout!(Mqcih, MQFMT_CICS, MQRC_HEADER_ERROR, Fixed, Some(Link { ccsid: None, ..link!(Mqcih) }))
    },
    layout!(Mqtm, MQFMT_TRIGGER, MQRC_TM_ERROR, Implied, None),
];

impl Layout {
    pub fn of(format: [u8; 8]) -> Option<&'static Self> {
        LAYOUTS.iter().find(|layout| layout.format == format)
    }
}
