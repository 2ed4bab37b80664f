//! Columns that are lined up with spaces, as programs print them. A cell may be empty, or hold a space.

use super::grid::Grid;
use super::header::SAMPLE_ROWS;
use super::heading::is_known;
use crate::base::problem::Problem;
use crate::import::imported::Progress;
use std::ops::Range;

pub(super) struct Columns {
    /// Counting from 0.
    header_line: usize,
    /// Those of the rule under the header, or else those of the headings, in characters.
    spans: Vec<Range<usize>>,
    pub is_ruled: bool,
}

/// The stretches of a line that lie between gaps of at least this many spaces.
fn pieces(line: &str, gap: usize) -> Vec<(Range<usize>, &str)> {
    let mut found: Vec<(Range<usize>, Range<usize>)> = Vec::new();
    for (at, (byte, letter)) in
        line.char_indices().enumerate().filter(|(_, (_, letter))| !letter.is_whitespace())
    {
        match found.last_mut() {
            Some((span, bytes)) if at < span.end + gap => {
                (span.end, bytes.end) = (at + 1, byte + letter.len_utf8())
            }
            _ => found.push((at..at + 1, byte..byte + letter.len_utf8())),
        }
    }
    found.into_iter().map(|(span, bytes)| (span, &line[bytes])).collect()
}

fn is_rule(line: &str) -> bool {
    line.trim_start().starts_with(['-', '='])
        && line.bytes().all(|byte| b"-= ".contains(&byte))
        && (line.contains("--") || line.contains("=="))
}

impl Columns {
    pub(super) fn find(sample: &str) -> Option<Self> {
        let lines = sample.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
        let lines: Vec<(usize, &str)> = lines.take(SAMPLE_ROWS).collect();
        let spans = |line, gap| Vec::from_iter(pieces(line, gap).into_iter().map(|(span, _)| span));
        let is_plain = |line: &str| !line.contains([',', ';', '|', '\t']);
        let is_header = |pair: &&[(usize, &str)]| {
            !is_rule(pair[0].1) && is_rule(pair[1].1) && pair[1].1.trim().contains(' ')
        };
        if let Some(pair) = lines.windows(2).find(is_header) {
            return Some(Self { header_line: pair[0].0, spans: spans(pair[1].1, 1), is_ruled: true });
        }
        let names_fields = |line: &str| {
            let headings = pieces(line, 2);
            headings.len() > 1 && headings.iter().any(|(_, heading)| is_known(heading))
        };
        let &(header_line, header) =
            lines.iter().take(10).find(|(_, line)| is_plain(line) && names_fields(line))?;
        let has_tabs = lines.iter().any(|(_, line)| line.trim().contains('\t'));
        (!has_tabs).then(|| Self { header_line, spans: spans(header, 2), is_ruled: false })
    }

    pub(super) fn split(&self, text: &str, most_rows: usize, progress: Progress) -> Result<Grid, Problem> {
        let mut grid = Grid::default();
        let mut cells = Vec::new();
        let mut bytes_read = 0;
        for (index, line) in text.lines().enumerate().take(most_rows) {
            bytes_read += line.len() + 1;
            if index % 8192 == 8191 {
                progress(bytes_read as f64 / text.len() as f64);
            }
            if is_rule(line) {
                continue;
            } else if index < self.header_line || line.starts_with('#') && index > self.header_line {
                grid.put(0, line, false)?;
            } else if self.is_ruled && self.cut(line, &mut cells) {
                cells.iter().enumerate().try_for_each(|(column, cell)| grid.put(column, cell, false))?;
            } else {
                self.place(line)
                    .iter()
                    .enumerate()
                    .try_for_each(|(column, cell)| grid.put(column, cell, false))?;
            }
            grid.end_row(index as u32 + 1)?;
        }
        Ok(grid)
    }

    /// Cuts the line at the gaps of the rule, counting bytes as `sacct` does. `false` if it has text in a gap.
    fn cut<'a>(&self, line: &'a str, cells: &mut Vec<&'a str>) -> bool {
        cells.clear();
        let mut start = 0;
        for next in &self.spans[1..] {
            let gap = (next.start - 1).min(line.len());
            if line.as_bytes().get(gap).is_some_and(|&byte| byte != b' ') {
                return false;
            }
            cells.push(&line[start..gap]);
            start = gap;
        }
        cells.push(&line[start..]);
        true
    }

    /// In order if the line has a piece for each column. Otherwise each word goes to the column that it stands in.
    fn place(&self, line: &str) -> Vec<String> {
        let whole = pieces(line, 2);
        if whole.len() >= self.spans.len()
            || whole.len() == 1 && line.split_whitespace().count() != self.spans.len()
        {
            return whole.into_iter().map(|(_, text)| text.to_owned()).collect();
        }
        let words = pieces(line, 1);
        if whole.len() == 1 {
            return words.into_iter().map(|(_, text)| text.to_owned()).collect();
        }
        let mut cells = vec![String::new(); self.spans.len()];
        let mut before: Option<(usize, usize)> = None;
        for (word, text) in words {
            // Below 0 they overlap.
            let distance = |column: &usize| {
                let span = &self.spans[*column];
                word.start.max(span.start) as isize - word.end.min(span.end) as isize
            };
            let nearest = (0..self.spans.len()).min_by_key(distance).unwrap_or(0);
            let column = match before {
                Some((column, end)) if word.start == end + 1 && distance(&nearest) >= 0 => column,
                _ => nearest,
            };
            cells[column].push(' ');
            cells[column] += text;
            before = Some((column, word.end));
        }
        cells
    }
}
