//! The cells that are not plain amounts: lists, pairs, dates, and the words for nothing.

use crate::base::number;
use crate::base::problem::Problem;
use crate::base::sheet::unguarded;
use crate::base::words::quoted;
use serde_json::Value;
use std::borrow::Cow;

/// How tables say that there is no number.
pub fn is_missing(text: &str) -> bool {
    const WORDS: [&str; 14] = [
        "",
        "-",
        "–",
        "—",
        "?",
        "n/a",
        "#n/a",
        "na",
        "none",
        "null",
        "unknown",
        "unavailable",
        "unlimited",
        "no limit",
    ];
    WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Exports guard formulas with an apostrophe, and write as a JSON string what trimming would change.
pub fn text(cell: &str) -> Cow<'_, str> {
    let cell = unguarded(cell);
    let decoded = cell.starts_with('"').then(|| serde_json::from_str::<String>(cell).ok()).flatten();
    decoded.map_or(cell.into(), Cow::Owned)
}

fn bad_json(cell: &str, example: &str) -> Problem {
    Problem::new("the cell", format!("{} cannot be read", quoted(cell)), format!("Write it like {example}"))
}

fn items(cell: &str) -> impl Iterator<Item = &str> {
    let separator = [';', '|', '\n'].into_iter().find(|&separator| cell.contains(separator)).unwrap_or(',');
    cell.split(separator).map(str::trim).filter(|item| !item.is_empty())
}

fn plain(value: Value) -> String {
    match value {
        Value::String(text) => text,
        other => other.to_string(),
    }
}

pub fn list(cell: &str) -> Result<Vec<String>, Problem> {
    if !cell.starts_with('[') {
        return Ok(items(unguarded(cell)).map(str::to_owned).collect());
    }
    let values: Vec<Value> =
        serde_json::from_str(cell).map_err(|_| bad_json(cell, "a; b or [\"a\", \"b\"]"))?;
    Ok(values.into_iter().map(plain).collect())
}

pub fn pairs(cell: &str) -> Result<Vec<(String, String)>, Problem> {
    let refusal = || bad_json(cell, "a=1; b=2 or {\"a\": 1, \"b\": 2}");
    if cell.starts_with('{') {
        let map: serde_json::Map<String, Value> = serde_json::from_str(cell).map_err(|_| refusal())?;
        return Ok(map.into_iter().map(|(key, value)| (key, plain(value))).collect());
    }
    let pair = |item: &str| {
        let (key, value) = item.split_once('=').filter(|(key, _)| !key.is_empty()).ok_or_else(refusal)?;
        Ok((key.trim().to_owned(), value.trim().to_owned()))
    };
    items(cell).map(pair).collect()
}

/// The cell as the JSON that a scenario file would hold for this field.
pub fn written(field: &str, cell: &str) -> Result<String, Problem> {
    if field != "node" && cell.starts_with(['[', '{']) {
        serde_json::from_str::<serde::de::IgnoredAny>(cell)
            .map_err(|_| bad_json(cell, "the same field of a scenario file, in JSON"))?;
        return Ok(cell.to_owned());
    }
    Ok(match field {
        "stream" => Value::from(cell.to_lowercase()).to_string(),
        "node" => Value::from(text(cell)).to_string(),
        "daemon" => match cell.to_lowercase().as_str() {
            "true" | "yes" | "1" => "true".into(),
            "false" | "no" | "0" => "false".into(),
            _ => return Err(bad_json(cell, "true or false")),
        },
        _ => Value::from(list(cell)?).to_string(),
    })
}

/// Seconds since 1970 of `2024-03-01 09:30:00`, which may have a `T`, a zone, or no time at all.
/// `None` for a cell that is not shaped like a date.
pub fn date(cell: &str) -> Option<Result<f64, Problem>> {
    let (day, time) = cell.split_once([' ', 'T']).unwrap_or((cell, "0:0"));
    let separator = day.chars().find(|letter| "-/.".contains(*letter))?;
    let parts: Vec<u32> =
        day.split(separator).take(4).map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let [year, month, day_of_month] = parts[..] else { return None };
    // 1.234.567 is a number.
    if day.split(separator).nth(1)?.len() > 2 {
        return None;
    }
    let seconds = days_since_1970(year, month, day_of_month)
        .zip(seconds_of_day(time.trim()))
        .map(|(days, seconds)| days * 86_400.0 + seconds);
    Some(seconds.ok_or_else(|| {
        let cause = format!("{} is not a date that can be read in only one way", quoted(cell));
        Problem::new("the cell", cause, "Write the year first, as in 2024-03-01 09:30:00")
    }))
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
        let parts: Vec<f64> = text.trim().split(':').map(number::parse).collect::<Option<_>>()?;
        let is_sound = parts.len() <= 3 && parts.iter().all(|part| (0.0..61.0).contains(part));
        is_sound
            .then(|| parts.iter().zip([3600.0, 60.0, 1.0]).map(|(part, seconds)| part * seconds).sum::<f64>())
    };
    let time = time.trim_end_matches("UTC").trim_end_matches('Z');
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
