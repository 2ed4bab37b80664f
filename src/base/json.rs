//! Writes JSON for people: one machine, task or point to a line, and `2600` rather than `2600.0`.

use super::number;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use std::io::{Result, Write};

pub fn readable(value: &impl Serialize) -> String {
    write(value, true) + "\n"
}

pub fn compact(value: &impl Serialize) -> String {
    write(value, false)
}

fn write(value: &impl Serialize, spaced: bool) -> String {
    let mut bytes = Vec::new();
    let layout = Layout { spaced, depth: 0, is_empty: true };
    value
        .serialize(&mut Serializer::with_formatter(&mut bytes, layout))
        .expect("our types have text keys only");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

struct Layout {
    spaced: bool,
    depth: usize,
    is_empty: bool,
}

impl Layout {
    /// The outer object and the lists directly in it take a line for each item.
    fn breaks_lines(&self, is_list: bool) -> bool {
        self.spaced && (self.depth == 1 || (self.depth == 2 && is_list))
    }

    fn open<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &str) -> Result<()> {
        self.depth += 1;
        self.is_empty = true;
        out.write_all(bracket.as_bytes())
    }

    fn item<W: Write + ?Sized>(&mut self, out: &mut W, first: bool, is_list: bool) -> Result<()> {
        self.is_empty = false;
        out.write_all(if first { b"" } else { b"," })?;
        if self.breaks_lines(is_list) {
            write!(out, "\n{}", "  ".repeat(self.depth))
        } else {
            out.write_all(if self.spaced && !first { b" " } else { b"" })
        }
    }

    fn close<W: Write + ?Sized>(&mut self, out: &mut W, bracket: &str) -> Result<()> {
        if self.breaks_lines(bracket == "]") && !self.is_empty {
            write!(out, "\n{}", "  ".repeat(self.depth - 1))?;
        }
        self.depth -= 1;
        self.is_empty = false;
        out.write_all(bracket.as_bytes())
    }
}

impl Formatter for Layout {
    fn write_f64<W: Write + ?Sized>(&mut self, out: &mut W, value: f64) -> Result<()> {
        out.write_all(number::exact(value).as_bytes())
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.open(out, "[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.item(out, first, true)
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.close(out, "]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.open(out, "{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> Result<()> {
        self.item(out, first, false)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        out.write_all(if self.spaced { b": " } else { b":" })
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.close(out, "}")
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn each_row_has_a_line_of_its_own() {
        let value = json!({"a": [{"x": 2600.0, "y": [1, 0.5]}, {}], "b": [], "c": {"d": 1e30}});
        let expected = "{\n  \"a\": [\n    {\"x\": 2600, \"y\": [1, 0.5]},\n    {}\n  ],\n  \"b\": [],\n  \"c\": {\"d\": 1e30}\n}\n";
        assert_eq!(super::readable(&value), expected);
    }
}
