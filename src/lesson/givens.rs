//! The scenario as two small tables, so that a question can be worked out without the editor.

use crate::base::number::exact;
use crate::base::words::{counted, shortened};
use crate::scenario::Scenario;
use serde_json::Value;

const MOST_ROWS: usize = 12;

/// A field, its heading, and its value when it is not written.
type Column = (&'static str, &'static str, &'static str);

const MACHINE: &[Column] = &[
    ("count", "Count", "1"),
    ("speed", "Speed", "1"),
    ("price", "Price an hour", "0"),
    ("cores", "Cores", "1"),
    ("memory", "GiB", "no limit"),
    ("slots", "Slots", ""),
    ("resources", "Has", ""),
    ("bandwidth", "MB/s", "no limit"),
    ("startup", "Boot, s", "0"),
    ("billing", "Billing step, s", "0"),
    ("labels", "Labels", ""),
    ("taints", "Taints", ""),
    ("outages", "Down, s", ""),
];

const TASK: &[Column] = &[
    ("count", "Count", "1"),
    ("work", "Work", ""),
    ("times", "Seconds", ""),
    ("cores", "Cores", "1"),
    ("memory", "GiB", "0"),
    ("needs", "Needs", ""),
    ("size", "MB", "0"),
    ("arrival", "Arrives", "0"),
    ("deadline", "Deadline", "none"),
    ("priority", "Priority", "1"),
    ("value", "Value", "1"),
    ("stream", "Stream", "local"),
    ("kind", "Kind", "cpu"),
    ("phases", "Phases", ""),
    ("after", "After", ""),
    ("rules", "Rules", ""),
];

pub fn tables(scenario: &Scenario) -> Vec<Vec<Vec<String>>> {
    let written = serde_json::to_value(scenario).expect("a scenario is plain data");
    vec![table("Machine", &written["machines"], MACHINE), table("Task", &written["tasks"], TASK)]
}

fn table(noun: &str, rows: &Value, columns: &[Column]) -> Vec<Vec<String>> {
    let all = rows.as_array().map_or(&[][..], Vec::as_slice);
    let rows = &all[..all.len().min(MOST_ROWS)];
    let used = columns.iter().filter(|(field, ..)| rows.iter().any(|row| row.get(field).is_some()));
    let columns: Vec<(&str, &str, &str)> = [("name", noun, "")].into_iter().chain(used.copied()).collect();
    let cells = |row: &Value| {
        let cell =
            |&(field, _, unwritten): &(&str, &str, &str)| row.get(field).map_or(unwritten.into(), words);
        columns.iter().map(|column| shortened(&cell(column), 80)).collect()
    };
    let headings = columns.iter().map(|&(_, heading, _)| heading.to_owned()).collect();
    let rest =
        (all.len() > rows.len()).then(|| vec![format!("… {}", counted(all.len() - rows.len(), "more row"))]);
    [headings].into_iter().chain(rows.iter().map(cells)).chain(rest).collect()
}

fn words(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => exact(number.as_f64().unwrap_or_default()),
        Value::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(", "),
        Value::Object(fields) => {
            match (fields.get("kind"), fields.get("work"), fields.get("from"), fields.get("to")) {
                (Some(kind), Some(work), ..) => format!("{} {}", words(kind), words(work)),
                (.., Some(from), Some(to)) => format!("{} to {}", words(from), words(to)),
                _ => fields
                    .iter()
                    .map(|(key, value)| format!("{key}={}", words(value)))
                    .collect::<Vec<_>>()
                    .join(", "),
            }
        }
        other => other.to_string(),
    }
}
