//! The cells that are not plain amounts: lists, pairs, and the words for nothing.

use crate::base::problem::Problem;
use crate::base::sheet::unguarded;
use crate::base::words::quoted;
use serde_json::Value;
use std::borrow::Cow;

/// How tables say that there is no number.
pub(in crate::import) fn is_missing(text: &str) -> bool {
    const WORDS: [&str; 14] = verbatim!([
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
    ]);
    !text.starts_with(|first: char| first.is_ascii_digit())
        && WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Exports guard formulas with an apostrophe, and write as a JSON string what trimming would change.
pub(super) fn text(cell: &str) -> Cow<'_, str> {
    let cell = unguarded(cell);
    let decoded = cell.starts_with('"').then(|| serde_json::from_str::<String>(cell).ok()).flatten();
    decoded.map_or(cell.into(), Cow::Owned)
}

fn bad_json(cell: &str, remedy: String) -> Problem {
    Problem::new(say!("the cell"), say!("{text} cannot be read", text = quoted(cell)), remedy)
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

pub(super) fn list(cell: &str) -> Result<Vec<String>, Problem> {
    if !cell.starts_with('[') {
        return Ok(items(unguarded(cell)).map(str::to_owned).collect());
    }
    let values: Vec<Value> = serde_json::from_str(cell)
        .map_err(|_| bad_json(cell, say!("Write it like a; b or [\"a\", \"b\"]")))?;
    Ok(values.into_iter().map(plain).collect())
}

pub(super) fn pairs(cell: &str) -> Result<Vec<(String, String)>, Problem> {
    let refusal = || bad_json(cell, say!("Write it like a=1; b=2 or {json}", json = r#"{"a": 1, "b": 2}"#));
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
pub(super) fn written(field: &str, cell: &str) -> Result<String, Problem> {
    if field != "node" && cell.starts_with(['[', '{']) {
        serde_json::from_str::<serde::de::IgnoredAny>(cell)
            .map_err(|_| bad_json(cell, say!("Write it like the same field of a scenario file, in JSON")))?;
        return Ok(cell.to_owned());
    }
    Ok(match field {
        "stream" => Value::from(cell.to_lowercase()).to_string(),
        "node" => Value::from(text(cell)).to_string(),
        "daemon" => match cell.to_lowercase().as_str() {
            "true" | "yes" | "1" => "true".into(),
            "false" | "no" | "0" => "false".into(),
            _ => return Err(bad_json(cell, say!("Write it like true or false"))),
        },
        _ => Value::from(list(cell)?).to_string(),
    })
}

/// The start of a cell, with single spaces.
pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().take(40).collect::<Vec<_>>().join(" ")
}
