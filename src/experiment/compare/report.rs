//! A comparison as a table, as JSON and as CSV.

use super::{Comparison, PolicyResult};
use crate::base::json;
use crate::base::number::equal;
use crate::base::sheet::Sheet;
use crate::base::words::all_of;
use crate::experiment::budget::MEASURED_TIME;
use crate::experiment::{Cell, Column, Figures, ResultTable, extent};
use crate::schedule::{Better, Point};
use serde::Serialize;

#[derive(Serialize)]
struct Output<'a> {
    lab: &'a str,
    metrics: &'a [Column],
    #[serde(skip_serializing_if = "Option::is_none")]
    reference: Option<Point>,
    runs: Vec<OutputRun<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    recorded: Option<&'a Figures>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct OutputRun<'a> {
    policy: &'a str,
    finished: bool,
    steps: u64,
    metrics: &'a Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    front: Option<&'a [Point]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    progress: Vec<Progress>,
}

#[derive(Serialize)]
pub(super) struct Progress {
    pub steps: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    pub hypervolume: f64,
}

impl Comparison {
    pub(super) fn progress(&self, entry: &PolicyResult) -> Vec<Progress> {
        let Some(joint_front) = &self.joint_front else { return Vec::new() };
        let progress = entry.history.iter().map(|snapshot| Progress {
            steps: snapshot.steps,
            seconds: self.setup.is_timed.then_some(snapshot.seconds),
            hypervolume: joint_front.share(&snapshot.front),
        });
        progress.collect()
    }

    pub(super) fn recorded(&self) -> Option<&Figures> {
        self.entries.iter().find_map(|entry| entry.recorded.as_ref())
    }

    /// Mere counters come last. Where every policy says which figures tell, the table has only those.
    fn table_columns(&self) -> Vec<&Column> {
        let ran = || self.entries.iter().filter(|entry| entry.error.is_none());
        let leading = ran().next().filter(|_| ran().all(|entry| !entry.leading.is_empty()));
        if let Some(entry) = leading {
            let keys = entry.leading.iter().map(String::as_str).chain([MEASURED_TIME]);
            return keys.filter_map(|key| self.columns.iter().find(|column| column.key == key)).collect();
        }
        let mut columns: Vec<&Column> = self.columns.iter().collect();
        columns.sort_by_key(|column| column.better == Better::Neither);
        columns
    }

    pub fn json(&self) -> String {
        let runs = self.entries.iter().map(|entry| OutputRun {
            policy: self.policy(entry),
            finished: entry.is_finished,
            steps: entry.steps,
            metrics: &entry.figures,
            error: error(entry),
            front: entry.history.last().map(|result| result.front.as_slice()),
            progress: self.progress(entry),
        });
        json::readable(&Output {
            lab: &self.setup.lab,
            metrics: &self.columns,
            reference: self.joint_front.as_ref().map(|joint_front| joint_front.reference),
            runs: runs.collect(),
            recorded: self.recorded(),
            notes: self.notes(),
        })
    }

    pub fn csv(&self) -> String {
        let mut sheet = Sheet::new(Column::header(&["policy"], &self.columns));
        for entry in &self.entries {
            sheet.text(self.policy(entry));
            let error = error(entry);
            let ending = (entry.is_finished, entry.steps, error.as_deref());
            entry.figures.end_line(&mut sheet, &self.columns, ending);
        }
        sheet.finish()
    }

    /// A row for each policy, and one for what a log recorded.
    pub fn result_table(&self) -> ResultTable {
        let done = self.entries.len();
        let all = self.setup.policies.len();
        let headline = if done == all {
            say!("{all} policy on one scenario." | "{all} policies on one scenario.", all)
        } else {
            say!(
                "{done} of {all} policy on one scenario." | "{done} of {all} policies on one scenario.",
                all,
                done
            )
        };
        let mut result_table =
            ResultTable { headline, heads: 2, notes: self.notes(), ..ResultTable::default() };
        let ending = |entry: &PolicyResult| match (&entry.error, entry.is_finished) {
            (Some(_), _) => say!("refused").into(),
            (None, true) => say!("finished").into(),
            (None, false) => say!("stopped").into(),
        };
        let recorded = self.recorded();
        let names = self.entries.iter().map(|entry| self.policy(entry).into());
        result_table
            .add_column(&say!("Policy"), names.chain(recorded.map(|_| say!("as recorded").into())).collect());
        let endings = self.entries.iter().map(ending);
        result_table
            .add_column(&say!("Run"), endings.chain(recorded.map(|_| say!("in the log").into())).collect());
        for column in self.table_columns() {
            let figures = self.entries.iter().map(|entry| &entry.figures).chain(recorded);
            let values: Vec<_> = figures.map(|figures| figures.get(&column.key)).collect();
            if values.iter().any(Option::is_some) {
                let mut cells = column.cells(&values, &self.setup.currency);
                // Another run would rank measured times otherwise.
                if column.key != MEASURED_TIME {
                    self.mark_best(column.better, &values, &mut cells);
                }
                result_table.add_column(&column.title, cells);
            }
        }
        result_table
    }

    /// A front is valid at any step, but half a simulation would win on makespan. A tie of all marks none.
    fn mark_best(&self, better: Better, values: &[Option<f64>], cells: &mut [Cell]) {
        let fair = self
            .entries
            .iter()
            .zip(values)
            .map(|(entry, value)| value.filter(|_| entry.is_finished || !entry.history.is_empty()));
        let (least, most) = extent(fair.clone().flatten());
        let best = match better {
            _ if equal(least, most) => return,
            Better::Neither => return,
            Better::Lower => least,
            Better::Higher => most,
        };
        for (cell, value) in cells.iter_mut().zip(fair) {
            cell.is_best = value.is_some_and(|value| equal(value, best));
        }
    }

    /// Each once, naming the policies that it holds for unless it holds for all.
    fn notes(&self) -> Vec<String> {
        let stopped = say!(
            "Stopped at the budget of {budget}, with the figures so far.",
            budget = self.setup.budget.describe()
        );
        let mut notes: Vec<(String, Vec<&PolicyResult>)> = Vec::new();
        for entry in &self.entries {
            let ending = error(entry).or((!entry.is_finished).then(|| stopped.clone()));
            for note in ending.into_iter().chain(entry.notes.iter().cloned()) {
                match notes.iter_mut().find(|(known, _)| *known == note) {
                    Some((_, entries)) => entries.push(entry),
                    None => notes.push((note, vec![entry])),
                }
            }
        }
        let ran = self.entries.iter().filter(|entry| entry.error.is_none()).count();
        let write = |(note, entries): (String, Vec<&PolicyResult>)| {
            let is_general =
                entries.len() >= ran && ran > 1 && entries.iter().all(|entry| entry.error.is_none());
            let policies: Vec<&str> = entries.iter().map(|entry| self.policy(entry)).collect();
            if is_general { note } else { format!("{}: {note}", all_of(&policies)) }
        };
        notes.into_iter().map(write).collect()
    }
}

fn error(entry: &PolicyResult) -> Option<String> {
    entry.error.as_ref().map(ToString::to_string)
}
