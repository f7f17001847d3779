//! Putting and getting, however many requests it takes.

use zerocopy::IntoBytes;

use super::Connection;
use crate::mqi::constants::*;
use crate::mqi::structures::Mqmd;
use crate::mqi::{Failure, extension, refuse};
use crate::protocol::{
    Answer, Destination, GetOptions, Hobj, MAX_MESSAGE_BYTES, Put, Receipt, Request, Token, Warning,
};

pub struct Delivery<'a> {
    pub descriptor: Mqmd,
    /// Of the whole message, even if `data` was cut short.
    pub data_length: u32,
    pub data: &'a [u8],
    pub token: Token,
    pub warning: Warning,
}

impl Connection {
    /// `put.length` is that of `data`.
    pub fn send(&mut self, mut put: Put, data: &[u8]) -> Result<Receipt, Failure> {
        let given = put.descriptor;
        let mut rest = extension::absorb(&mut put.descriptor, data, self.welcome().ccsid)?;
        put.length -= (data.len() - rest.len()) as u32;
        let absorbed = rest.len() < data.len();
        if put.options & MQPMO_SYNCPOINT != 0 {
            self.enlist()?;
        }
        let mut answer =
            self.call(Request::Put(put), if rest.len() > MAX_MESSAGE_BYTES { &[] } else { rest }, &mut [])?;
        while let Answer::Wanted(length) = answer {
            answer =
                self.call(Request::Continue, rest.split_off(..length as usize).unwrap_or_default(), &mut [])?;
        }
        let Answer::Put(mut receipt) = answer else { return another_answer() };
        if absorbed {
            // The caller's descriptor goes on describing the caller's buffer.
            extension::split_off(&mut receipt.descriptor, given.coded_char_set_id);
            receipt.descriptor = described_as(&given, receipt.descriptor);
        }
        Ok(receipt)
    }

    /// [`Self::send`] for the common case.
    pub fn put(
        &mut self,
        hobj: Hobj,
        descriptor: &mut Mqmd,
        options: i32,
        data: &[u8],
    ) -> Result<Warning, Failure> {
        let (destination, length) = (Destination::Open(hobj), data.len().try_into().unwrap_or(u32::MAX));
        let put = Put { destination, descriptor: *descriptor, options, context: MQHO_NONE, length };
        let receipt = self.send(put, data)?;
        *descriptor = receipt.descriptor;
        Ok(receipt.warning)
    }

    /// `options.buffer_length` is that of `buffer`.
    pub fn receive(
        &mut self,
        hobj: Hobj,
        options: GetOptions,
        buffer: &mut [u8],
    ) -> Result<Receipt, Failure> {
        assert_eq!(options.buffer_length as usize, buffer.len());
        if options.options & (MQGMO_SYNCPOINT | MQGMO_SYNCPOINT_IF_PERSISTENT) != 0 {
            self.enlist()?;
        }
        let has_version_1 = options.descriptor_version < MQMD_VERSION_2;
        let (mut answer, mut filled) = (self.call(Request::Get { hobj, options }, &[], buffer)?, 0);
        while let Answer::Part(length) = answer {
            filled += length as usize;
            answer = self.call(Request::Continue, &[], &mut buffer[filled..])?;
        }
        let Answer::Got(mut receipt) = answer else { return another_answer() };
        if has_version_1 {
            prepend_extension(&mut receipt, buffer, self.welcome().ccsid);
        }
        Ok(receipt)
    }

    /// [`Self::receive`] into the connection's own buffer, which takes memory only as it is filled.
    pub fn get(&mut self, hobj: Hobj, options: &GetOptions) -> Result<Delivery<'_>, Failure> {
        let room = options.buffer_length as usize;
        let mut buffer = std::mem::take(&mut self.buffer);
        if buffer.len() < room {
            buffer = vec![0; room];
        }
        let receipt = self.receive(hobj, options.clone(), &mut buffer[..room]);
        self.buffer = buffer;
        let Receipt { descriptor, data_length, token, warning, .. } = receipt?;
        Ok(Delivery {
            descriptor,
            data_length,
            data: &self.buffer[..room.min(data_length as usize)],
            token,
            warning,
        })
    }

    /// MQGET with MQGMO_UNLOCK, which returns no message.
    pub fn unlock(&mut self, hobj: Hobj, options: i32) -> Result<Warning, Failure> {
        self.done(Request::Get { hobj, options: GetOptions { options, ..GetOptions::default() } })
    }
}

/// Gives a version 1 caller the version 2 fields as an MQMDE, for which the engine has left room.
fn prepend_extension(receipt: &mut Receipt, buffer: &mut [u8], ccsid: i32) {
    let mut short = receipt.descriptor;
    let Some(extension) = extension::split_off(&mut short, ccsid) else { return };
    let header = &extension.as_bytes()[..size_of_val(&extension).min(buffer.len())];
    let data_bytes = (buffer.len() - header.len()).min(receipt.data_length as usize);
    buffer.copy_within(..data_bytes, header.len());
    buffer[..header.len()].copy_from_slice(header);
    receipt.data_length += size_of_val(&extension) as u32;
    receipt.descriptor = described_as(&short, receipt.descriptor);
}

fn described_as(model: &Mqmd, descriptor: Mqmd) -> Mqmd {
    Mqmd {
        format: model.format,
        encoding: model.encoding,
        coded_char_set_id: model.coded_char_set_id,
        ..descriptor
    }
}

pub(super) fn another_answer<T>() -> Result<T, Failure> {
    refuse!(MQRC_UNEXPECTED_ERROR, "the queue manager answered another question")
}
