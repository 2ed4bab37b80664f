//! Zip files: a workbook, or one file of another format.

use crate::base::bytes::too_large;
use crate::base::limits::FILE_BYTES;
use crate::base::problem::Problem;
use std::io::{self, Cursor, Read};
use zip::ZipArchive;

pub(super) enum Archive {
    Workbook,
    OneFile(Vec<u8>),
}

pub(super) fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

fn damaged<E>(_: E) -> Problem {
    Problem::new(
        say!("the file"),
        say!("its zip data is damaged, cut short or locked"),
        say!("Save it again, without a password"),
    )
}

pub(super) fn open(bytes: &[u8]) -> Result<Archive, Problem> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if zip.decompressed_size().is_some_and(|stated| stated > FILE_BYTES as u128) {
        return Err(too_large());
    }
    // The stated sizes may be false, so everything is unpacked into nothing before any of it is kept.
    let mut room = FILE_BYTES as u64;
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(damaged)?;
        let length = io::copy(&mut entry.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(length).ok_or_else(too_large)?;
    }
    let names: Vec<String> =
        zip.file_names_raw().map(|name| String::from_utf8_lossy(name).to_lowercase()).collect();
    if names.iter().any(|name| name.ends_with("workbook.xml")) {
        return Ok(Archive::Workbook);
    }
    if names.iter().any(|name| name == "content.xml" || name == "[content_types].xml") {
        return Err(Problem::new(
            say!("the file"),
            say!("it is an office document, but not xlsx"),
            say!("Save the table as xlsx or CSV"),
        ));
    }
    let is_content = |name: &str| !name.ends_with('/') && !name.starts_with("__macosx/");
    let files: Vec<usize> = (0..names.len()).filter(|&index| is_content(&names[index])).collect();
    let [only] = files[..] else {
        let cause = say!("it is a zip of {count} file" | "it is a zip of {count} files", count = files.len());
        return Err(Problem::new(say!("the file"), cause, say!("Unpack it, and import the files together")));
    };
    let mut content = Vec::new();
    zip.by_index(only).map_err(damaged)?.read_to_end(&mut content).map_err(damaged)?;
    Ok(Archive::OneFile(content))
}
