//! Knows a table of times: a row for each task, and a column of its seconds for each machine.

use crate::base::number;
use crate::import::table::{Dialect, Head, is_amount, is_missing, likeliest_task_field};

const SAMPLE_ROWS: usize = 60;
const OF_TASKS: &str = verbatim!("task job process activity");
const OF_MACHINES: &str = verbatim!("machine host node server vm instance processor");
const OF_REMARKS: &str = verbatim!("note remark comment description");
/// Tables of tasks have numbers under these, and no machine is called so.
const OF_OTHER_NUMBERS: &str = verbatim!(
    "label: wait turnaround response optimistic pessimistic cost price budget weight slack period exit status user percent % number"
);

pub(super) fn recognise(head: &Head) -> Option<Dialect> {
    let begins = |heading: &str, words: &str| words.split_whitespace().any(|word| heading.starts_with(word));
    let named = head.headings.iter().position(|heading| begins(heading, OF_TASKS));
    let name = named.unwrap_or(0);
    let mut machines = Vec::new();
    for (column, heading) in
        head.headings.iter().enumerate().filter(|&(column, heading)| column != name && !heading.is_empty())
    {
        match likeliest_task_field(heading) {
            Some("after" | "inputs") => {}
            None if begins(heading, OF_REMARKS) => {}
            None if holds_times(head, column) && !begins(heading, OF_OTHER_NUMBERS) => machines.push(column),
            _ => return None,
        }
    }
    let stems: Option<Vec<&str>> =
        machines.iter().map(|&column| before_number(&head.headings[column])).collect();
    let are_numbered = stems.is_some_and(|stems| stems.windows(2).all(|pair| pair[0] == pair[1]));
    let heading = head.headings.get(name)?;
    let is_name =
        likeliest_task_field(heading).is_none_or(|field| field == "name") && !begins(heading, OF_MACHINES);
    let is_of_tasks =
        (named.is_some() || heading.is_empty()) && !machines.iter().any(|&column| counts_rows(head, column));
    if machines.len() < 2 || !is_name || !(is_of_tasks || are_numbered) {
        return None;
    }
    let mut dialect = Dialect::new(say!("a table of times by task and machine"));
    dialect.read(Some(name), "name", None);
    machines.into_iter().for_each(|column| dialect.read(Some(column), "time-on", None));
    Some(dialect)
}

fn holds_times(head: &Head, column: usize) -> bool {
    let cells = || head.rows().take(SAMPLE_ROWS).map(|row| row.text(column)).filter(|text| !is_missing(text));
    2 * cells().filter(|text| is_amount(text)).count() > cells().count()
}

/// 1, 2, 3, 4 are ids.
fn counts_rows(head: &Head, column: usize) -> bool {
    let numbers: Vec<f64> =
        head.rows().take(SAMPLE_ROWS).filter_map(|row| number::parse(row.text(column))).collect();
    let is_telling = numbers.len() > 3 || numbers.len() > 1 && numbers[0] >= 1000.0;
    is_telling && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
}

/// `P` of `P2`.
fn before_number(heading: &str) -> Option<&str> {
    Some(heading.trim_end_matches(|last: char| last.is_ascii_digit()))
        .filter(|stem| stem.len() < heading.len())
}
