//! Cells as spreadsheets put them on the clipboard: tabs between cells, and quotes around one that holds a tab
//! or a line break.

use crate::base::sheet::{guarded, unguarded};

#[derive(Debug, PartialEq)]
pub struct Block(pub Vec<Vec<String>>);

impl Block {
    /// A CSV reader would skip an empty line, which in one column is an empty cell, and so shift the rest.
    pub fn read(text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let mut rest = text.strip_suffix('\n').unwrap_or(&text);
        let mut lines = Vec::new();
        let mut line = Vec::new();
        loop {
            let (cell, after) = quoted_cell(rest).unwrap_or_else(|| plain_cell(rest));
            line.push(unguarded(&cell).trim().to_owned());
            if !after.starts_with('\t') {
                lines.push(std::mem::take(&mut line));
            }
            match after.get(1..) {
                Some(next) => rest = next,
                None => return Self(lines),
            }
        }
    }

    pub fn to_text(&self) -> String {
        let cell = |text: &String| match guarded(text) {
            text if text.contains(['\t', '\n', '\r']) || text.starts_with('"') => {
                format!("\"{}\"", text.replace('"', "\"\""))
            }
            text => text,
        };
        self.0.iter().map(|line| Vec::from_iter(line.iter().map(cell)).join("\t") + "\n").collect()
    }

    pub fn is_one_cell(&self) -> bool {
        matches!(&self.0[..], [line] if line.len() == 1)
    }
}

fn plain_cell(text: &str) -> (String, &str) {
    let (cell, rest) = text.split_at(text.find(['\t', '\n']).unwrap_or(text.len()));
    (cell.into(), rest)
}

/// `None` unless the quote closes where the cell ends.
fn quoted_cell(text: &str) -> Option<(String, &str)> {
    let mut rest = text.strip_prefix('"')?;
    let mut cell = String::new();
    loop {
        let (part, after) = rest.split_once('"')?;
        cell += part;
        match after.strip_prefix('"') {
            Some(after) => rest = after,
            None => return (after.is_empty() || after.starts_with(['\t', '\n'])).then_some((cell, after)),
        }
        cell.push('"');
    }
}
