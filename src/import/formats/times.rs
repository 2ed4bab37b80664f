//! Knows a table of times: a row for each task, and a column of its seconds for each machine.

use crate::import::table::{Dialect, Head, is_amount, is_missing, likeliest_task_field};

const SAMPLE_ROWS: usize = 60;

pub(super) fn recognise(head: &Head) -> Option<Dialect> {
    let (first, others) = head.headings.split_first()?;
    let holds_times = |column: usize| {
        let cells =
            || head.rows().take(SAMPLE_ROWS).map(|row| row.text(column)).filter(|text| !is_missing(text));
        2 * cells().filter(|text| is_amount(text)).count() > cells().count()
    };
    // CPU 1 and CPU 2 are machines, whatever the word before the number.
    let stem = |heading: &str| {
        heading
            .strip_suffix(|last: char| last.is_ascii_digit())
            .map(|rest| rest.trim_end_matches(|last: char| last.is_ascii_digit()).to_owned())
    };
    let mut machines = Vec::new();
    for (heading, column) in others.iter().zip(1..).filter(|(heading, _)| !heading.is_empty()) {
        match likeliest_task_field(heading) {
            Some("after" | "inputs") => {}
            None if holds_times(column) && !heading.starts_with("label:") => machines.push(column),
            _ => return None,
        }
    }
    let first_stem = stem(&head.headings[*machines.first()?]);
    let are_numbered =
        first_stem.is_some() && machines.iter().all(|&column| stem(&head.headings[column]) == first_stem);
    let is_of_tasks =
        first.is_empty() || ["task", "job", "process", "activity"].iter().any(|word| first.starts_with(word));
    let is_of_machines = ["machine", "host", "node", "server", "vm", "instance", "processor"]
        .iter()
        .any(|word| first.starts_with(word));
    let is_name = likeliest_task_field(first).is_none_or(|field| field == "name");
    if machines.len() < 2 || is_of_machines || !is_name || !(is_of_tasks || are_numbered) {
        return None;
    }
    let mut dialect = Dialect::new(say!("a table of times by task and machine"));
    dialect.read(Some(0), "name", None);
    machines.into_iter().for_each(|column| dialect.read(Some(column), "time-on", None));
    Some(dialect)
}
