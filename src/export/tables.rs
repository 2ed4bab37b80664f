//! Machines and tasks as CSV that imports back unchanged. The columns are the scenario's own fields.

use crate::base::json;
use crate::base::sheet::Sheet;
use crate::scenario::{Labels, Scenario};
use serde::Serialize;
use serde_json::{Map, Value};
use std::collections::BTreeSet;

/// With more keys than this, labels share one column.
const MOST_LABEL_COLUMNS: usize = 40;

/// The columns that are always there, and what a row that leaves one out means.
type Always = [(&'static str, Option<f64>)];

pub fn machines_csv(scenario: &Scenario) -> String {
    let always = [
        ("name", None),
        ("count", Some(1.0)),
        ("speed", Some(1.0)),
        ("price", Some(0.0)),
        ("cores", Some(1.0)),
    ];
    let labels = scenario.machines.iter().map(|machine| &machine.labels);
    table(&|| Box::new(scenario.machines.iter().map(fields)), &always, label_keys(labels), &scenario.currency)
}

pub fn tasks_csv(scenario: &Scenario) -> String {
    let always = [("name", None), ("count", Some(1.0)), ("work", None), ("cores", Some(1.0))];
    let labels = scenario.tasks.iter().map(|task| &task.labels);
    table(&|| Box::new(scenario.tasks.iter().map(fields)), &always, label_keys(labels), &scenario.currency)
}

type Fields = Map<String, Value>;

fn fields(row: &impl Serialize) -> Fields {
    match serde_json::to_value(row) {
        Ok(Value::Object(fields)) => fields,
        _ => unreachable!("a row is a struct with text keys"),
    }
}

/// Whether text survives a reader that trims cells.
fn is_plain(text: &str) -> bool {
    !text.is_empty()
        && text.trim() == text
        && !text.starts_with(['"', '\''])
        && !text.contains(char::is_control)
}

/// The keys that get a column each, or `None` if the labels must stay together as JSON.
fn label_keys<'a>(rows: impl Iterator<Item = &'a Labels>) -> Option<BTreeSet<&'a str>> {
    let mut keys = BTreeSet::new();
    for (key, value) in rows.flatten() {
        keys.insert(key.as_str());
        if keys.len() > MOST_LABEL_COLUMNS || !is_plain(key) || !is_plain(value) {
            return None;
        }
    }
    Some(keys)
}

/// `rows` is walked twice, so that a million of them are never all held as JSON.
fn table<'a>(
    rows: &dyn Fn() -> Box<dyn Iterator<Item = Fields> + 'a>,
    always: &Always,
    label_keys: Option<BTreeSet<&str>>,
    currency: &str,
) -> String {
    let mut others: BTreeSet<String> = rows().flat_map(|row| row.into_iter().map(|(name, _)| name)).collect();
    others.retain(|name| {
        always.iter().all(|column| column.0 != name) && (name != "labels" || label_keys.is_none())
    });
    let label_keys = label_keys.unwrap_or_default();
    let heading = |&(name, _): &(&str, _)| {
        if name == "price" && currency != "$" {
            verbatim!(format!("price ({currency}/h)"))
        } else {
            name.into()
        }
    };
    let label_headings = label_keys.iter().map(|key| format!("label:{key}"));
    let mut sheet =
        Sheet::new(always.iter().map(heading).chain(others.iter().cloned()).chain(label_headings));
    for row in rows() {
        for &(name, default) in always {
            cell(&mut sheet, row.get(name).or(default.map(Value::from).as_ref()));
        }
        others.iter().for_each(|name| cell(&mut sheet, row.get(name)));
        label_keys
            .iter()
            .for_each(|&key| cell(&mut sheet, row.get("labels").and_then(|labels| labels.get(key))));
        sheet.end_row();
    }
    sheet.finish()
}

fn cell(sheet: &mut Sheet, value: Option<&Value>) {
    match value {
        None | Some(Value::Null) => sheet.text(""),
        Some(Value::Number(number)) => sheet.number(number.as_f64()),
        Some(Value::String(text)) if is_plain(text) => sheet.text(text),
        Some(other) => sheet.text(&json::compact(other)),
    }
}
