//! The digits of a number, with either decimal mark and any grouping of thousands.

use crate::base::number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Point,
    Comma,
}

impl Mark {
    fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }

    fn symbol(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }
}

/// What a number shows of its writer's decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evidence {
    None,
    Sure(Mark),
    /// `1,234` or `1.234`: this mark sets off either decimals or thousands.
    Either(Mark),
}

/// These only ever set off thousands.
const GAPS: [char; 7] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’', '_'];

/// The number that the text begins with, and the rest.
pub(super) fn split(text: &str) -> (&str, &str) {
    let run = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = run(0);
    while let Some(next) = text[end..].chars().next() {
        let is_mark = next == '.' || next == ',';
        let digits = run(end + next.len_utf8());
        let is_last_point = next == '.' && end > 0 && end + 1 == text.len();
        if !((is_mark && digits > 0) || is_last_point || (end > 0 && digits == 3 && GAPS.contains(&next))) {
            break;
        }
        end += next.len_utf8() + digits;
    }
    if end > 0 && text[end..].starts_with(['e', 'E']) {
        let start = end + 1 + usize::from(text[end + 1..].starts_with(['+', '-']));
        if run(start) > 0 {
            end = start + run(start);
        }
    }
    text.split_at(end)
}

pub(super) fn evidence(digits: &str) -> Evidence {
    let Some(at) = digits.rfind(['.', ',']) else { return Evidence::None };
    let before = &digits[..at];
    let after = &digits[at + 1..];
    let mark = if digits[at..].starts_with('.') { Mark::Point } else { Mark::Comma };
    let is_plain = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let could_be_thousands = (1..=3).contains(&before.len()) && !before.starts_with('0') && after.len() == 3;
    if before.contains(mark.symbol()) {
        Evidence::Sure(mark.other())
    } else if could_be_thousands && is_plain(before) && is_plain(after) {
        Evidence::Either(mark)
    } else {
        Evidence::Sure(mark)
    }
}

/// `None` if the groups are not those of thousands.
pub(super) fn value(digits: &str, decimal: Mark) -> Option<f64> {
    let (whole, rest) = digits.split_at(digits.find([decimal.symbol(), 'e', 'E']).unwrap_or(digits.len()));
    let groups: Vec<&str> = whole.split(|letter: char| !letter.is_ascii_digit()).collect();
    if let [first, middle @ .., last] = &groups[..] {
        // India writes 12,34,567.
        let are_even = middle.iter().all(|group| (2..=3).contains(&group.len()));
        if !((1..=3).contains(&first.len()) && are_even && last.len() == 3) {
            return None;
        }
    }
    number::parse(&(groups.concat() + &rest.replace(',', ".")))
}
