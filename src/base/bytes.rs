//! From the bytes of a file to its text.

use super::limits::{FILE_BYTES, MEGABYTE};
use super::problem::Problem;
use flate2::read::MultiGzDecoder;
use std::borrow::Cow;
use std::io::{self, Read};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

pub fn check_file_size(bytes: u64) -> Result<(), Problem> {
    if bytes <= FILE_BYTES as u64 { Ok(()) } else { Err(too_large()) }
}

pub(crate) fn too_large() -> Problem {
    let cause = say!("it is larger, unpacked, than the limit of {limit} MB", limit = FILE_BYTES / MEGABYTE);
    Problem::new(say!("the file"), cause, say!("Split it into smaller files"))
}

/// Everything that a decompressor yields, or `None` if that is more than `limit`.
///
/// It unpacks twice and first only counts, so a bomb is refused before any memory is taken.
pub fn unpack<R: Read>(open: impl Fn() -> R, limit: usize) -> io::Result<Option<Vec<u8>>> {
    let length = io::copy(&mut open().take(limit as u64 + 1), &mut io::sink())? as usize;
    if length > limit {
        return Ok(None);
    }
    let mut bytes = Vec::with_capacity(length);
    open().read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

/// The text of a file, gzipped or not, in UTF-8 or UTF-16.
pub struct Text {
    /// Every line ends in `\n`.
    pub content: String,
    /// Set if some bytes were not text and have been replaced.
    pub damage: Option<Problem>,
}

pub fn read_text(bytes: &[u8]) -> Result<Text, Problem> {
    Ok(decode(&unzipped(bytes)?))
}

/// The bytes themselves, unless they are gzipped.
pub(crate) fn unzipped(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Problem> {
    check_file_size(bytes.len() as u64)?;
    Ok(if bytes.starts_with(&GZIP_MAGIC) { Cow::Owned(gunzip(bytes)?) } else { Cow::Borrowed(bytes) })
}

pub fn decode(bytes: &[u8]) -> Text {
    let (mut content, is_whole) = match *bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => match String::from_utf8_lossy(bytes) {
            Cow::Borrowed(text) => (text.to_owned(), true),
            Cow::Owned(text) => (text, false),
        },
    };
    if content.starts_with('\u{feff}') {
        content.remove(0);
    }
    if content.contains('\r') {
        content = content.replace("\r\n", "\n").replace('\r', "\n");
    }
    // Text that was copied from a Markdown page. The first line stays, empty, so that the others keep their numbers.
    if let Some(inside) = content.trim_end().strip_prefix("```").and_then(|rest| rest.strip_suffix("```")) {
        content = inside[inside.find('\n').unwrap_or(0)..].to_owned();
    }
    let damage = (!is_whole).then(|| {
        let line = content.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)).unwrap_or(0);
        Problem::new(
            say!("line {line}", line = line + 1),
            say!("this is not UTF-8 or UTF-16 text"),
            say!("Save the file as UTF-8"),
        )
    });
    Text { content, damage }
}

/// Text in a code page such as Windows-1252, and that page's name. `None` for bytes that are no such text.
pub(crate) fn decode_legacy(bytes: &[u8]) -> Option<(String, &'static str)> {
    if bytes.contains(&0) || encoding_rs::Encoding::for_bom(bytes).is_some() {
        return None;
    }
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    let first_telling = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0).saturating_sub(100);
    detector.feed(&bytes[first_telling..bytes.len().min(first_telling + MEGABYTE)], false);
    // A table has few words to go by, so a western domain tips doubtful cases to Windows-1252.
    let encoding = detector.guess(Some(b"fr"), chardetng::Utf8Detection::Deny);
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
    Some((decode(text.as_bytes()).content, encoding.name()))
}

fn gunzip(bytes: &[u8]) -> Result<Vec<u8>, Problem> {
    unpack(|| MultiGzDecoder::new(bytes), FILE_BYTES)
        .map_err(|_| {
            Problem::new(
                say!("the file"),
                say!("its gzip data is damaged or cut short"),
                say!("Download it again"),
            )
        })?
        .ok_or_else(too_large)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let (pairs, rest) = bytes.as_chunks();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    match String::from_utf16(&units) {
        Ok(text) => (text, rest.is_empty()),
        Err(_) => (String::from_utf16_lossy(&units), false),
    }
}
