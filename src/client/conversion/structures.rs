//! Converts the built-in formats that hold integers as well as text.

use std::mem::offset_of;

use super::Part;
use super::charset::Side;
use super::text::Transcoder;
use crate::mqi::code_pages::Family;
use crate::mqi::constants::*;
use crate::mqi::headers::{
    ByteOrder, Extent, Flaw, Header, Parameter, REFERENCE_STRINGS, Representation, Values, completed,
    reverse_each,
};
use crate::mqi::structures::{Mqcfh, Mqrfh};
use crate::mqi::{Failure, Name, refuse};

/// The header's link is left for the caller to set, who knows what became of the next part.
pub fn convert_header(header: &Header, wanted: Representation) -> Result<Vec<u8>, Failure> {
    let written = header.representation;
    let order = Side::TARGET.order(wanted.encoding)?;
    let mut bytes = header.in_order(order);
    for (side, representation) in [(Side::SOURCE, written), (Side::TARGET, wanted)] {
        if representation.family() == Family::Utf16 {
            return Err(
                side.unusable(representation.ccsid, "is UTF-16, in which no MQ header can be written")
            );
        }
    }
    if written.ccsid == wanted.ccsid && header.layout.extent != Extent::Parameters {
        return Ok(bytes);
    }
    let transcoder = Transcoder::new(written, wanted)?;
    for text in header.layout.texts {
        transcoder.convert_field(&mut bytes[text.clone()])?;
    }
    let variable = &header.bytes[header.fixed_length..];
    match header.layout.extent {
        // Folders stay in their NameValueCCSID.
        Extent::Implied | Extent::Fixed | Extent::Folders => return Ok(bytes),
        Extent::DistributionRecords => {
            let objects = header.distribution_records().map_or(0..0, |records| records.objects);
            bytes[objects].chunks_mut(Name::LENGTH).try_for_each(|name| transcoder.convert_field(name))?;
            return Ok(bytes);
        }
        Extent::NameValueString => {
            bytes.truncate(header.fixed_length);
            bytes.extend(transcoder.fill(variable, variable.len())?);
        }
        Extent::ReferenceStrings => {
            bytes.truncate(header.fixed_length);
            for (string, (length, offset)) in
                header.reference_strings().into_iter().flatten().zip(REFERENCE_STRINGS)
            {
                let converted = transcoder.convert(&header.bytes[string])?;
                let start = if converted.is_empty() { 0 } else { bytes.len() };
                order.write(&mut bytes, offset, start as i32);
                order.write(&mut bytes, length, converted.len() as i32);
                bytes.extend(converted);
            }
        }
        Extent::Parameters => {
            bytes.truncate(header.fixed_length);
            Pcf { written, wanted, from: header.order, to: order }.append_all(variable, 0, &mut bytes)?;
        }
    }
    let length = bytes.len().next_multiple_of(4);
    transcoder.to.pad(&mut bytes, length);
    order.write(&mut bytes, offset_of!(Mqrfh, struc_length), length as i32);
    Ok(bytes)
}

pub fn convert_pcf(part: Part, wanted: Representation) -> Result<Vec<u8>, Failure> {
    let written = part.description.representation;
    let (from, to) = (Side::SOURCE.order(written.encoding)?, Side::TARGET.order(wanted.encoding)?);
    let (header, parameters) = part.data.split_at(size_of::<Mqcfh>().min(part.data.len() / 4 * 4));
    let is_whole = header.len() == size_of::<Mqcfh>();
    let has_its_length = from.read(header, Parameter::STRUC_LENGTH) == Some(MQCFH_STRUC_LENGTH);
    let is_sound = if is_whole { has_its_length } else { part.missing > 0 };
    if !is_sound {
        refuse!(MQRC_FORMAT_ERROR, "the data does not start with an MQCFH in Encoding {}", written.encoding);
    }
    let mut bytes = header.to_vec();
    if from != to {
        reverse_each(&mut bytes, 4);
    }
    if is_whole {
        Pcf { written, wanted, from, to }.append_all(parameters, part.missing, &mut bytes)?;
    }
    Ok(bytes)
}

struct Pcf {
    written: Representation,
    wanted: Representation,
    from: ByteOrder,
    to: ByteOrder,
}

impl Pcf {
    fn append_all(&self, mut data: &[u8], missing: usize, output: &mut Vec<u8>) -> Result<(), Failure> {
        for parameter in Parameter::all(data, self.from) {
            match parameter {
                Ok(parameter) => {
                    self.append(parameter, output)?;
                    data = &data[parameter.bytes.len()..];
                }
                // Of one that the buffer cut short, whatever can be converted is given.
                Err(Flaw::Truncated) if missing > 0 => {
                    let (start, whole) = (output.len(), completed(data, missing));
                    let is_converted =
                        Parameter::read(&whole, self.from).is_ok_and(|cut| self.append(cut, output).is_ok());
                    output.truncate(if is_converted { start + data.len() / 4 * 4 } else { start });
                }
                Err(flaw) => refuse!(MQRC_FORMAT_ERROR, "a PCF parameter {flaw}"),
            }
        }
        Ok(())
    }

    fn append(&self, parameter: Parameter, output: &mut Vec<u8>) -> Result<(), Failure> {
        let start = output.len();
        if self.from == self.to {
            output.extend(parameter.bytes);
        } else {
            parameter.append_reversed(output);
        }
        let Values::Strings { ccsid, length, count } = parameter.values else { return Ok(()) };

        let own_ccsid = self.from.read(parameter.bytes, ccsid).filter(|&own| own != MQCCSI_DEFAULT);
        let written = Representation { ccsid: own_ccsid.unwrap_or(self.written.ccsid), ..self.written };
        let transcoder = Transcoder::new(written, self.wanted)?;
        let size = |offset| self.from.read_size(parameter.bytes, offset);
        let Some((width, text)) = size(length).zip(count.map_or(Some(1), size)).and_then(|(width, count)| {
            Some((width, parameter.bytes[parameter.fixed_length..].get(..width * count)?))
        }) else {
            refuse!(MQRC_FORMAT_ERROR, "the strings of a PCF parameter do not fit its StrucLength");
        };
        let strings = text.chunks(width.max(1)).map(|string| transcoder.convert(string));
        let strings = strings.collect::<Result<Vec<_>, _>>()?;
        let width = strings.iter().map(Vec::len).max().unwrap_or(width);

        output.truncate(start + parameter.fixed_length);
        for mut string in strings {
            transcoder.to.pad(&mut string, width);
            output.extend(string);
        }
        let struc_length = (output.len() - start).next_multiple_of(4);
        output.resize(start + struc_length, 0);
        let converted = &mut output[start..];
        self.to.write(converted, Parameter::STRUC_LENGTH, struc_length as i32);
        self.to.write(converted, length, width as i32);
        if own_ccsid.is_some() {
            self.to.write(converted, ccsid, self.wanted.ccsid);
        }
        Ok(())
    }
}

/// Each string is a two-byte length, which counts itself, two bytes of flags, and text.
pub fn convert_ims_strings(part: Part, wanted: Representation) -> Result<Vec<u8>, Failure> {
    const PREFIX: usize = 4;
    let written = part.description.representation;
    let (from, to) = (Side::SOURCE.order(written.encoding)?, Side::TARGET.order(wanted.encoding)?);
    let transcoder = Transcoder::new(written, wanted)?;
    let (mut data, mut output) = (part.data, Vec::new());
    while let Some(&[first, second, flags @ ..]) = data.first_chunk::<PREFIX>() {
        let stated = usize::from(from.read_short([first, second]));
        if !(PREFIX..=data.len() + part.missing).contains(&stated) {
            refuse!(
                MQRC_FORMAT_ERROR,
                "an IMS string has length {stated}, which the message does not bear out"
            );
        }
        let (string, rest) = data.split_at(stated.min(data.len()));
        let is_cut = string.len() < stated;
        let text =
            if is_cut { transcoder.from.whole_characters(&string[PREFIX..]) } else { &string[PREFIX..] };
        let converted = transcoder.convert(text)?;
        let Ok(length) = u16::try_from(if is_cut { stated } else { PREFIX + converted.len() }) else {
            refuse!(MQRC_CONVERTED_STRING_TOO_BIG, "an IMS string outgrows its two-byte length");
        };
        output.extend([to.short_bytes(length), flags].as_flattened());
        output.extend(converted);
        data = rest;
    }
    if !data.is_empty() && part.missing == 0 {
        refuse!(MQRC_FORMAT_ERROR, "the message ends within the length of an IMS string");
    }
    Ok(output)
}
