//! The runs of a sweep, and their forms as JSON, CSV and a table of means.

use super::factor::{self, Factor};
use super::{Spread, Sweep, Value};
use crate::base::json;
use crate::base::problem::Problem;
use crate::base::sheet::Sheet;
use crate::base::words::{grouped, paragraph};
use crate::experiment::replay::Ending;
use crate::experiment::{Column, Figures, ResultTable};
use crate::scenario::generate;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// This is the output of `--json`, which `--merge` reads back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub sweep: Sweep,
    pub currency: String,
    /// The runs of the whole sweep. A shard, or a sweep that was cancelled, holds fewer.
    pub total: usize,
    pub notes: Vec<String>,
    pub metrics: Vec<Column>,
    /// By rising number.
    pub runs: Vec<Row>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// Counts from 1.
    pub run: usize,
    pub values: BTreeMap<String, Value>,
    pub seed: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub batch: Option<u32>,
    pub policy: String,
    /// It ended by itself, within its budget.
    pub finished: bool,
    pub steps: u64,
    pub metrics: Figures,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// What a run hands back. With the sweep it makes a `Row`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Outcome {
    pub(super) index: usize,
    pub(super) combination: usize,
    pub(super) seed: u32,
    pub(super) batch: Option<u32>,
    pub(super) is_finished: bool,
    pub(super) steps: u64,
    pub(super) columns: Vec<Column>,
    pub(super) metrics: Figures,
    pub error: Option<Problem>,
}

/// The runs that differ only in their seed, by their place on each axis and then by policy.
pub(super) type Groups<'a> = BTreeMap<Vec<usize>, Vec<&'a Row>>;

#[derive(Serialize)]
struct Output<'a> {
    #[serde(flatten)]
    results: &'a Results,
    summary: Vec<OutputGroup<'a>>,
}

#[derive(Serialize)]
struct OutputGroup<'a> {
    values: &'a BTreeMap<String, Value>,
    policy: &'a str,
    metrics: BTreeMap<&'a str, Option<Spread>>,
}

pub(super) fn spread(rows: &[&Row], column: &Column) -> Option<Spread> {
    Spread::of(rows.iter().filter_map(|row| row.metrics.get(&column.key)))
}

impl Outcome {
    pub(in crate::experiment) fn ending(&self) -> Ending {
        Ending { index: self.index, steps: self.steps, was_stopped: !self.is_finished }
    }
}

impl Results {
    /// The order in which the runs ended makes no difference.
    pub fn with(mut self, mut outcomes: Vec<Outcome>) -> Self {
        outcomes.sort_by_key(|outcome| outcome.index);
        for Outcome { index, combination, seed, batch, is_finished, steps, columns, metrics, error } in
            outcomes
        {
            Column::unite(&mut self.metrics, columns);
            let varied = self.sweep.values(combination).into_iter().take(self.sweep.vary.len());
            self.runs.push(Row {
                run: index + 1,
                values: varied.map(|(name, value)| (name.into(), value.clone())).collect(),
                seed,
                batch,
                policy: self.sweep.policies[index % self.sweep.policies.len()].clone(),
                finished: is_finished,
                steps,
                metrics,
                error: error.map(|problem| problem.to_string()),
            });
        }
        self
    }

    pub fn merge(&mut self, shard: Self) -> Result<(), Problem> {
        if (&shard.sweep, shard.total, &shard.notes) != (&self.sweep, self.total, &self.notes) {
            let remedy = say!("Merge only shards that were run with the same scenario and flags");
            return Err(Problem::new("sweep", say!("it is not that of the first file"), remedy));
        }
        Column::unite(&mut self.metrics, shard.metrics);
        self.runs.extend(shard.runs);
        self.runs.sort_by_key(|row| row.run);
        self.runs.dedup_by_key(|row| row.run);
        Ok(())
    }

    pub(super) fn factors(&self) -> Vec<Factor> {
        let generator = self.sweep.generator.as_deref().and_then(|name| generate::find(name).ok());
        let factor = |name: &String| {
            factor::find(&self.sweep.lab, generator, name).unwrap_or_else(|_| Factor::unlisted(name))
        };
        self.sweep.vary.iter().map(|axis| factor(&axis.name)).collect()
    }

    pub(super) fn groups(&self) -> Groups<'_> {
        let mut groups = Groups::new();
        for row in &self.runs {
            let places =
                self.sweep.vary.iter().map(|axis| {
                    axis.values.iter().position(|value| Some(value) == row.values.get(&axis.name))
                });
            let policy = self.sweep.policies.iter().position(|policy| *policy == row.policy);
            if let Some(key) = places.chain([policy]).collect() {
                groups.entry(key).or_default().push(row);
            }
        }
        groups
    }

    pub fn json(&self) -> String {
        let groups = self.groups();
        let summary = groups.values().map(|rows| OutputGroup {
            values: &rows[0].values,
            policy: &rows[0].policy,
            metrics: self.metrics.iter().map(|column| (column.key.as_str(), spread(rows, column))).collect(),
        });
        json::readable(&Output { results: self, summary: summary.collect() })
    }

    /// One line for each run.
    pub fn csv(&self) -> String {
        let axes = || self.sweep.vary.iter().map(|axis| axis.name.as_str());
        let has_batch =
            self.runs.iter().any(|row| row.batch.is_some()) && axes().all(|name| name != factor::BATCH);
        let first = ["run"].into_iter().chain(axes()).chain(["seed"]).chain(has_batch.then_some("batch"));
        let mut sheet =
            Sheet::new(Column::header(&first.chain(["policy"]).collect::<Vec<_>>(), &self.metrics));
        for row in &self.runs {
            sheet.number(row.run as f64);
            for value in axes().map(|name| row.values.get(name)) {
                match value {
                    Some(Value::Number(number)) => sheet.number(*number),
                    other => sheet.text(&other.map(Value::to_string).unwrap_or_default()),
                };
            }
            sheet.number(f64::from(row.seed));
            if has_batch {
                sheet.number(row.batch.map(f64::from));
            }
            sheet.text(&row.policy);
            row.metrics.end_line(&mut sheet, &self.metrics, (row.finished, row.steps, row.error.as_deref()));
        }
        sheet.finish()
    }

    /// The mean of each metric at each point. `name` heads a metric's column.
    pub fn result_table(&self, name: fn(&Column) -> &str) -> ResultTable {
        let groups: Vec<Vec<&Row>> = self.groups().into_values().collect();
        let mut result_table = ResultTable {
            headline: self.headline(&groups),
            notes: self.all_notes(),
            ..ResultTable::default()
        };
        let words = |word: &dyn Fn(&[&Row]) -> String| groups.iter().map(|rows| word(rows).into()).collect();
        for factor in self.factors() {
            result_table
                .add_column(&factor.title, words(&|rows| factor.write(&rows[0].values[&factor.name])));
        }
        result_table.add_column(&say!("Policy"), words(&|rows| rows[0].policy.clone()));
        let finished = |rows: &[&Row]| {
            say!(
                "{finished} of {all}",
                finished = rows.iter().filter(|row| row.finished).count(),
                all = rows.len()
            )
        };
        result_table.add_column(&say!("Finished"), words(&finished));
        result_table.heads = result_table.columns.len();
        for column in &self.metrics {
            let means: Vec<_> =
                groups.iter().map(|rows| spread(rows, column).map(|spread| spread.mean)).collect();
            if means.iter().any(Option::is_some) {
                result_table.add_column(name(column), column.cells(&means, &self.currency));
            }
        }
        result_table
    }

    fn headline(&self, groups: &[Vec<&Row>]) -> String {
        let total = self.total;
        let runs = match self.runs.len() {
            done if done == total => say!("{total} run." | "{total} runs.", total),
            done => say!("{done} of {total} run." | "{done} of {total} runs.", total, done = grouped(done)),
        };
        let most = groups.iter().map(Vec::len).max().unwrap_or(0);
        let are_equal = groups.iter().all(|rows| rows.len() == most);
        let are_batches = self.runs.iter().any(|row| row.batch.is_some());
        let means = (most > 1).then(|| match (are_equal, are_batches) {
            (true, true) => say!("Means over {most} batches.", most),
            (true, false) => say!("Means over {most} seeds.", most),
            (false, true) => say!("Means over up to {most} batches.", most),
            (false, false) => say!("Means over up to {most} seeds.", most),
        });
        let title = &self.sweep.title;
        let is_question = title.ends_with(['?', '？']);
        let heading =
            (!title.is_empty()).then(|| if is_question { title.clone() } else { say!("{title}:", title) });
        paragraph([heading, Some(runs), means])
    }

    fn all_notes(&self) -> Vec<String> {
        let mut notes = self.notes.clone();
        let stopped = self.runs.iter().filter(|row| !row.finished && row.error.is_none()).count();
        if stopped > 0 {
            let budget = self.sweep.budget().describe();
            let runs = say!(
                "{stopped} run stopped at the budget of {budget}."
                    | "{stopped} runs stopped at the budget of {budget}.",
                stopped,
                budget
            );
            let means = if self.sweep.allowed.is_empty() {
                say!("The means use their figures so far.")
            } else {
                say!("The means use their figures so far, and leave them out of timeliness.")
            };
            notes.push(paragraph([runs, means]));
        }
        for policy in &self.sweep.policies {
            let mut errors =
                self.runs.iter().filter(|row| row.policy == *policy).filter_map(|row| row.error.as_ref());
            if let Some(first) = errors.next() {
                notes.push(say!(
                    "{policy} refused {count} run; {first}" | "{policy} refused {count} runs; {first}",
                    count = errors.count() + 1,
                    policy,
                    first
                ));
            }
        }
        notes
    }
}
