//! A comparison as a table, as JSON and as CSV.

use super::{Comparison, Entry};
use crate::base::json;
use crate::base::number::equal;
use crate::base::sheet::Sheet;
use crate::base::words::{grouped, joined};
use crate::experiment::{Cell, Column, Digest, Figures, extent};
use crate::schedule::{Better, Point};
use serde::Serialize;

#[derive(Serialize)]
struct Output<'a> {
    lab: &'a str,
    metrics: &'a [Column],
    #[serde(skip_serializing_if = "Option::is_none")]
    reference: Option<Point>,
    runs: Vec<OutputRun<'a>>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct OutputRun<'a> {
    policy: &'a str,
    finished: bool,
    steps: u64,
    metrics: &'a Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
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
    pub(super) fn progress(&self, entry: &Entry) -> Vec<Progress> {
        let Some(yardstick) = &self.yardstick else { return Vec::new() };
        let progress = entry.history.iter().map(|snapshot| Progress {
            steps: snapshot.steps,
            seconds: self.contest.is_timed.then_some(snapshot.seconds),
            hypervolume: yardstick.share(&snapshot.front),
        });
        progress.collect()
    }

    pub fn json(&self) -> String {
        let runs = self.entries.iter().map(|entry| OutputRun {
            policy: self.policy(entry),
            finished: entry.is_finished,
            steps: entry.steps,
            metrics: &entry.figures,
            error: entry.error.as_deref(),
            front: entry.history.last().map(|result| result.front.as_slice()),
            progress: self.progress(entry),
        });
        json::readable(&Output {
            lab: &self.contest.lab,
            metrics: &self.columns,
            reference: self.yardstick.as_ref().map(|yardstick| yardstick.reference),
            runs: runs.collect(),
            notes: self.notes(),
        })
    }

    pub fn csv(&self) -> String {
        let mut sheet = Sheet::new(Column::header(&["policy"], &self.columns));
        for entry in &self.entries {
            sheet.text(self.policy(entry));
            let ending = (entry.is_finished, entry.steps, entry.error.as_deref());
            entry.figures.end_line(&mut sheet, &self.columns, ending);
        }
        sheet.finish()
    }

    /// A row for each policy.
    pub fn digest(&self) -> Digest {
        let (done, all) = (self.entries.len(), self.contest.policies.len());
        let count = if done == all { grouped(all) } else { format!("{done} of {all}") };
        let headline = format!("{count} polic{} on one scenario.", if all == 1 { "y" } else { "ies" });
        let mut digest = Digest { headline, heads: 2, notes: self.notes(), ..Digest::default() };
        let ending = |entry: &Entry| match (&entry.error, entry.is_finished) {
            (Some(_), _) => "refused".into(),
            (None, true) => "finished".into(),
            (None, false) => "stopped".into(),
        };
        digest.add_column("Policy", self.entries.iter().map(|entry| self.policy(entry).into()).collect());
        digest.add_column("Run", self.entries.iter().map(ending).collect());
        // Mere counters come last.
        let mut columns: Vec<&Column> = self.columns.iter().collect();
        columns.sort_by_key(|column| column.better == Better::Neither);
        for column in columns {
            let values: Vec<_> = self.entries.iter().map(|entry| entry.figures.get(&column.key)).collect();
            if values.iter().any(Option::is_some) {
                let mut cells = column.cells(&values, &self.contest.currency);
                self.mark_best(column.better, &values, &mut cells);
                digest.add_column(&column.title, cells);
            }
        }
        digest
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
        let stopped =
            format!("Stopped at the budget of {}, with the figures so far.", self.contest.budget.describe());
        let mut notes: Vec<(&str, Vec<&str>)> = Vec::new();
        for entry in &self.entries {
            let ending = entry.error.as_ref().or((!entry.is_finished).then_some(&stopped));
            for note in ending.into_iter().chain(&entry.notes) {
                match notes.iter_mut().find(|(known, _)| known == note) {
                    Some((_, policies)) => policies.push(self.policy(entry)),
                    None => notes.push((note, vec![self.policy(entry)])),
                }
            }
        }
        let ran = self.entries.iter().filter(|entry| entry.error.is_none()).count();
        let write = |(note, policies): (&str, Vec<&str>)| {
            let is_general = policies.len() >= ran
                && ran > 1
                && self.entries.iter().all(|entry| entry.error.as_deref() != Some(note));
            if is_general { note.into() } else { format!("{}: {note}", joined(&policies, "and")) }
        };
        notes.into_iter().map(write).collect()
    }
}
