//! An XID as a monitor lays it out, with a `long` of either 32 or 64 bits.

use std::ffi::c_int;

use crate::mqi::xa::{XIDDATASIZE, Xid};

pub trait Long: Copy + Default + Into<i64> + TryFrom<i64> + 'static {}

impl Long for i32 {}
impl Long for i64 {}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct RawXid<L> {
    format_id: L,
    gtrid_length: L,
    bqual_length: L,
    data: [u8; XIDDATASIZE],
}

impl<L: Long> RawXid<L> {
    pub fn zeroed() -> Self {
        let zero = L::default();
        Self { format_id: zero, gtrid_length: zero, bqual_length: zero, data: [0; XIDDATASIZE] }
    }

    /// `None` for the null XID, or one with a bad length. Bytes past the bqual do not count.
    pub fn parse(&self) -> Option<Xid> {
        let (gtrid, rest) = self.data.split_at_checked(self.gtrid_length.into().try_into().ok()?)?;
        let bqual = rest.get(..self.bqual_length.into().try_into().ok()?)?;
        Some(Xid { format_id: self.format_id.into(), gtrid: gtrid.into(), bqual: bqual.into() })
            .filter(Xid::is_valid)
    }

    /// A formatID keeps its low half if the width has no room for more.
    fn of(xid: &Xid) -> Self {
        let long = |value: i64| L::try_from(value).or(L::try_from((value as i32).into())).unwrap_or_default();
        let mut data = [0; XIDDATASIZE];
        data.iter_mut().zip(xid.gtrid.iter().chain(&xid.bqual)).for_each(|(to, byte)| *to = *byte);
        let [gtrid_length, bqual_length] = [&xid.gtrid, &xid.bqual].map(|part| long(part.len() as i64));
        Self { format_id: long(xid.format_id), gtrid_length, bqual_length, data }
    }
}

/// # Safety
/// `xid` must be null or point to an XID, aligned or not.
pub unsafe fn read_xid<L: Long>(xid: *const RawXid<L>) -> Option<Xid> {
    // SAFETY: by this function's contract.
    (!xid.is_null()).then(|| unsafe { xid.read_unaligned() })?.parse()
}

/// Returns how many there were.
///
/// # Safety
/// `array` must have room for all of `xids`.
pub unsafe fn write_xids<L: Long>(array: *mut RawXid<L>, xids: &[Xid]) -> c_int {
    for (position, xid) in xids.iter().enumerate() {
        // SAFETY: by this function's contract.
        unsafe { array.add(position).write_unaligned(RawXid::of(xid)) };
    }
    xids.len() as c_int
}
