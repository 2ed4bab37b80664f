//! What a format's file provides, and what it is given.

use super::imported::Progress;
use super::source::Contents;
use crate::base::problem::{Problem, Problems};
use crate::base::words::shortened;
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, Visitor};
use std::fmt;

const HEAD_BYTES: usize = 256 * 1024;
const MOST_KEYS: usize = 100;

pub(super) struct Format {
    pub recognises: fn(&File) -> bool,
    pub read: fn(&File) -> Result<Contents, Problems>,
}

pub(super) struct File<'a> {
    pub name: &'a str,
    pub text: &'a str,
    /// The start of the text. Recognising looks no further, so that it is quick at any size.
    pub head: &'a str,
    /// Those of a JSON object, up to any fault in it.
    pub keys: Vec<String>,
    /// Whether that object has no fault.
    pub is_whole_json: bool,
    pub progress: Progress<'a>,
}

impl<'a> File<'a> {
    pub(super) fn new(name: &'a str, text: &'a str, progress: Progress<'a>) -> Self {
        let mut keys = Vec::new();
        let is_whole_json = serde_json::Deserializer::from_str(text).deserialize_map(Keys(&mut keys)).is_ok();
        let start = text.trim_start();
        let head = &text[..text.floor_char_boundary(text.len() - start.len() + HEAD_BYTES)];
        Self { name, text, head, keys, is_whole_json, progress }
    }

    pub(super) fn has_key(&self, key: &str) -> bool {
        self.keys.iter().any(|known| known == key)
    }

    pub(super) fn is_json(&self) -> bool {
        let start = self.head.trim_start();
        let items = start.strip_prefix('[').map(str::trim_start);
        start.starts_with('{') || items.is_some_and(|items| items.starts_with(['{', '[', '"']))
    }

    /// The lines of the head that hold anything, trimmed.
    pub(super) fn lines(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.head.trim_start().lines().map(str::trim).filter(|line| !line.is_empty())
    }

    /// Whether a line of the head begins so, with no indentation.
    pub(super) fn has_line(&self, start: &str) -> bool {
        self.head.trim_start().lines().any(|line| line.starts_with(start))
    }

    /// The name of the first element, without its prefix, if the text is XML or HTML.
    pub(super) fn root_element(&self) -> Option<&'a str> {
        let mut rest = self.head.trim_start().strip_prefix('<')?;
        while rest.starts_with(['?', '!']) {
            let after = if rest.starts_with("!--") { rest.split_once("-->")?.1 } else { rest };
            rest = after.split_once('<')?.1;
        }
        let (name, _) = rest.split_once(|letter: char| letter.is_whitespace() || "/>".contains(letter))?;
        name.rsplit(':').next().filter(|name| name.starts_with(char::is_alphabetic))
    }
}

struct Keys<'a>(&'a mut Vec<String>);

impl<'de> Visitor<'de> for Keys<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            // Only a scenario has these, and it may be very long.
            let is_enough = key == "machines" || key == "tasks" || self.0.len() == MOST_KEYS;
            self.0.push(key);
            if is_enough {
                return Err(A::Error::custom("enough"));
            }
            entries.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

pub(super) fn json_problem(error: &serde_json::Error, remedy: String) -> Problem {
    let message = error.to_string();
    let cause = message.rsplit_once(verbatim!(" at line ")).map_or(&*message, |(cause, _)| cause);
    let cause = if error.is_eof() { say!("the text ends too early") } else { shortened(cause, 200) };
    Problem::new(
        say!("line {line}, column {column}", line = error.line(), column = error.column()),
        cause,
        remedy,
    )
}

pub(super) fn at_line(line: usize, cause: String, remedy: impl Into<String>) -> Problem {
    Problem::new(say!("line {line}", line), cause, remedy)
}
