//! Dates and times of day, as seconds since 1970.

use crate::base::number;
use crate::base::problem::Problem;
use crate::base::words::quoted;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// What a date begins with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Year,
    Day,
    Month,
}

/// A cell that is shaped like a date, with or without a time and a zone after it.
pub(super) struct Date<'a> {
    cell: &'a str,
    parts: [u32; 3],
    time: &'a str,
    /// `None` for `01/02/2024`.
    pub order: Option<Order>,
}

impl<'a> Date<'a> {
    pub(super) fn new(cell: &'a str) -> Option<Self> {
        let mut parts = [0; 3];
        let mut rest = cell;
        let mut named = None;
        let separator = cell.chars().find(|letter| "-/. ".contains(*letter))?;
        for (index, part) in parts.iter_mut().enumerate() {
            let is_word = rest.starts_with(char::is_alphabetic);
            let is_part =
                |letter: char| if is_word { letter.is_ascii_alphabetic() } else { letter.is_ascii_digit() };
            let (word, after) = rest.split_at(rest.find(|letter| !is_part(letter)).unwrap_or(rest.len()));
            // 1.234.567 is a number.
            *part = match word.parse() {
                Ok(number) if index != 1 || word.len() <= 2 => number,
                _ => {
                    named = Some(index);
                    MONTHS.iter().position(|month| {
                        word.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(month))
                    })? as u32
                        + 1
                }
            };
            rest = if index < 2 { after.trim_start_matches(',').strip_prefix(separator)? } else { after };
        }
        let order = match (parts, named) {
            ([1000..=9999, _, _], _) => Some(Order::Year),
            (_, Some(0)) => Some(Order::Month),
            (_, Some(_)) | ([13..=31, _, _], _) => Some(Order::Day),
            ([_, 13..=31, _], _) => Some(Order::Month),
            _ => (separator == '.').then_some(Order::Day),
        };
        Some(Self { cell, parts, time: rest.trim_start_matches(['T', 't', ',', ' ']), order })
    }

    /// `usual` is the order that the table's other dates show.
    pub(super) fn seconds(&self, usual: Option<Order>) -> Result<f64, Problem> {
        let refusal = |cause: String| {
            Problem::new(say!("the cell"), cause, say!("Write the year first, as in 2024-03-01 09:30:00"))
        };
        let [first, second, third] = self.parts;
        let days = match self.order.or(usual) {
            Some(Order::Year) => days_since_1970(first, second, third),
            Some(Order::Month) => days_since_1970(third, first, second),
            None if first != second => {
                return Err(refusal(say!(
                    "{date} could have the day first or the month",
                    date = quoted(self.cell)
                )));
            }
            Some(Order::Day) | None => days_since_1970(third, second, first),
        };
        let moment = days.zip(seconds_of_day(self.time)).map(|(days, seconds)| days * 86_400.0 + seconds);
        moment.ok_or_else(|| refusal(say!("{date} is not a date", date = quoted(self.cell))))
    }
}

/// Day first or month first, if these dates show one and not the other.
pub(super) fn usual_order<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Order> {
    let may_show =
        |cell: &&str| cell.as_bytes().get(..4).is_some_and(|start| !start.iter().all(u8::is_ascii_digit));
    let mut shown = cells
        .filter(may_show)
        .filter_map(|cell| Date::new(cell)?.order)
        .filter(|&order| order != Order::Year);
    shown.next().filter(|&first| shown.all(|order| order == first))
}

fn days_since_1970(year: u32, month: u32, day: u32) -> Option<f64> {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    let lengths = [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let earlier_months = month.checked_sub(1)? as usize;
    if !(1000..=9999).contains(&year) || !(1..=*lengths.get(earlier_months)?).contains(&day) {
        return None;
    }
    let past = year - 1;
    let days =
        past * 365 + past / 4 - past / 100 + past / 400 + lengths[..earlier_months].iter().sum::<u32>() + day;
    Some(f64::from(days) - 719_163.0)
}

fn seconds_of_day(time: &str) -> Option<f64> {
    let clock = |text: &str| {
        let mut units = [3600.0, 60.0, 1.0].into_iter();
        let seconds =
            |part: &str| Some(number::parse(part).filter(|part| (0.0..61.0).contains(part))? * units.next()?);
        text.split(':').map(seconds).sum::<Option<f64>>()
    };
    if time.is_empty() {
        return Some(0.0);
    }
    for (half, seconds) in [("am", 0.0), ("pm", 43_200.0)] {
        if let Some((time, end)) = time.split_at_checked(time.len().saturating_sub(2))
            && end.eq_ignore_ascii_case(half)
        {
            return Some(clock(time)? % 43_200.0 + seconds);
        }
    }
    let time = time.trim_end_matches("UTC").trim_end_matches(['Z', 'z']);
    let Some(at) = time.find(['+', '-']) else { return clock(time) };
    let zone = &time[at + 1..];
    let offset = match zone.split_at_checked(2) {
        Some((hours, minutes)) if zone.len() == 4 && !zone.contains(':') => {
            clock(&format!("{hours}:{minutes}"))?
        }
        _ => clock(zone)?,
    };
    Some(clock(&time[..at])? - if time[at..].starts_with('+') { offset } else { -offset })
}

/// A date that begins with its year, as programs write them.
pub(in crate::import) fn date_seconds(text: &str) -> Result<f64, Problem> {
    let cause = || say!("{date} is not a date", date = quoted(text));
    let refusal =
        || Problem::new(say!("the date"), cause(), say!("Write the year first, as in 2024-03-01 09:30:00"));
    Date::new(text).ok_or_else(refusal)?.seconds(None)
}

/// The seconds from one moment to another. Moments since 1970 keep microseconds and no more, so the rest is noise.
pub(in crate::import) fn between(first: f64, last: f64) -> f64 {
    if first < 1e8 { last - first } else { ((last - first) * 1e6).round() / 1e6 }
}
