//! A sweep on one scenario, checked and spelled out as numbered runs.

mod cases;

use super::batches::Batch;
use super::recipe::is_setting;
use super::rows::RowField;
use super::{Outcome, Recipe, Results, Sweep, Value, factor, settings};
use crate::base::json;
use crate::base::problem::{Problem, Problems};
use crate::base::words::{choose_from, quoted, shortened};
use crate::experiment::{self, Budget, Column};
use crate::scenario::Scenario;
use crate::scenario::generate::{self, Generator};
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

pub struct Design {
    sweep: Sweep,
    base: Scenario,
    generator: Option<&'static Generator>,
    /// The path of the lab's seed, unless it has none or the sweep turns it.
    seed_setting: Option<String>,
    /// Each is run under every policy.
    cases: Vec<Case>,
    notes: Vec<String>,
    /// The policies that this thread has run.
    warm: RefCell<BTreeSet<usize>>,
}

struct Case {
    /// Counts the combinations of the axes' values, the last axis fastest.
    combination: usize,
    seed: u32,
    batch: Option<Rc<Batch>>,
}

impl Design {
    /// The scenario must be valid.
    pub fn new(mut sweep: Sweep, base: Scenario) -> Result<Self, Problems> {
        sweep.policies = experiment::policies_for(&sweep.lab, &sweep.policies, &base)?;
        sweep.timed |= !sweep.allowed.is_empty();
        if sweep.allowed.iter().any(|&seconds| seconds <= 0.0) {
            return Err(Problem::new(
                say!("the allowed time"),
                say!("it is not above 0"),
                say!("Use seconds, such as 5"),
            )
            .into());
        }
        let generator = sweep.generator.as_deref().map(generate::find).transpose()?;
        for (name, values) in sweep.factors() {
            factor::find(&sweep.lab, generator, name)?;
            values.iter().try_for_each(|value| Recipe::check(generator, name, value))?;
        }
        let path = format!("{}.seed", sweep.lab);
        let is_seeded = settings::is_seeded(&sweep.lab) && sweep.factors().all(|(name, _)| name != path);
        let seed_setting = is_seeded.then_some(path);
        let (cases, notes, warm) = Default::default();
        let mut design = Self { sweep, base, generator, seed_setting, cases, notes, warm };
        design.list_cases()?;
        design.try_settings()?;
        design.note_settings();
        Ok(design)
    }

    pub fn run_count(&self) -> usize {
        self.cases.len() * self.sweep.policies.len()
    }

    /// The indexes of the runs of one shard, which counts from 1. Each round of the deal starts one shard
    /// further on, or a slow policy could fall to one shard alone.
    pub fn shard(&self, shard: usize, shards: usize) -> Vec<usize> {
        (0..self.run_count()).filter(|index| (index + index / shards) % shards + 1 == shard).collect()
    }

    /// Results that have no run yet.
    pub fn results(&self) -> Results {
        Results {
            sweep: self.sweep.clone(),
            currency: self.scenario(&self.cases[0]).map_or_else(|_| "$".into(), |first| first.currency),
            total: self.run_count(),
            notes: self.notes.clone(),
            metrics: Vec::new(),
            runs: Vec::new(),
        }
    }

    /// A run that its lab refuses is a row like any other, with the reason.
    pub fn run(&self, index: usize, clock: &dyn Fn() -> f64) -> Outcome {
        self.run_within(self.budget(), index, clock)
    }

    pub(crate) fn budget(&self) -> Budget {
        self.sweep.budget()
    }

    pub(crate) fn run_within(&self, budget: Budget, index: usize, clock: &dyn Fn() -> f64) -> Outcome {
        let Sweep { lab, policies, timed, allowed, metrics: wanted, .. } = &self.sweep;
        let case = &self.cases[index / policies.len()];
        let policy = &policies[index % policies.len()];
        let mut outcome = Outcome {
            index,
            combination: case.combination,
            seed: case.seed,
            batch: case.batch.as_ref().map(|batch| batch.number),
            ..Outcome::default()
        };
        let spend = |scenario: Scenario| {
            if *timed && self.warm.borrow_mut().insert(index % policies.len()) {
                budget.warm_up(scenario.clone(), (lab, policy), clock);
            }
            budget.spend(scenario, (lab, policy), clock, |_, _| ())
        };

        match self.scenario(case).and_then(spend) {
            Ok(spent) => {
                let mut metrics = spent.metrics(timed.then_some(allowed));
                if !wanted.is_empty() {
                    let find = |key: &String| metrics.iter().find(|metric| metric.key == *key).cloned();
                    metrics = wanted.iter().filter_map(find).collect();
                }
                outcome.is_finished = spent.is_finished;
                outcome.steps = spent.run.status().step;
                (outcome.columns, outcome.metrics) = Column::split(metrics);
            }
            Err(problems) => outcome.error = problems.listed().first().cloned(),
        }
        outcome
    }

    /// Refuses a wanted metric that is a slip for another, before any time is spent.
    pub fn check_metrics(&self) -> Result<(), Problem> {
        let Sweep { lab, policies, timed, allowed, metrics: wanted, .. } = &self.sweep;
        let start = |scenario| {
            Budget { steps: Some(0), ..Budget::default() }.spend(
                scenario,
                (lab, &policies[0]),
                &|| 0.0,
                |_, _| (),
            )
        };
        let Ok(spent) = self.scenario(&self.cases[0]).and_then(start) else { return Ok(()) };
        let metrics = spent.metrics(timed.then_some(allowed));
        let keys: Vec<&str> = metrics.iter().map(|metric| metric.key.as_str()).collect();
        wanted.iter().find(|key| !keys.contains(&key.as_str())).map_or(Ok(()), |key| {
            Err(Problem::new(
                say!("the metrics"),
                say!("{lab} has no metric {key}", lab, key = quoted(key)),
                choose_from(key, &keys),
            ))
        })
    }

    fn recipe(&self, combination: usize, seed: u32) -> Recipe<'_> {
        Recipe { generator: self.generator, seed, values: self.sweep.values(combination) }
    }

    fn scenario(&self, case: &Case) -> Result<Scenario, Problems> {
        let seed = Value::Number(case.seed.into());
        let mut recipe = self.recipe(case.combination, case.seed);
        // One run of the user's own scenario keeps the user's own seed.
        let is_reseeded = self.sweep.seeds.is_some_and(|seeds| seeds > 1);
        recipe.values.extend(self.seed_setting.as_deref().filter(|_| is_reseeded).map(|path| (path, &seed)));
        recipe.scenario(self.base_of(case))
    }

    fn base_of(&self, case: &Case) -> Scenario {
        let tasks = case.batch.as_ref().map_or_else(|| self.base.tasks.clone(), |batch| batch.tasks());
        Scenario { tasks, ..self.base.clone() }
    }

    /// Refuses a bad value of a setting or a field at once, and not after an hour of other runs.
    fn try_settings(&self) -> Result<(), Problems> {
        let first = &self.cases[0];
        let mut scenario = self.recipe(first.combination, 1).scenario(self.base_of(first))?;
        for axis in &self.sweep.vary {
            let Some(field) = RowField::parse(&axis.name).transpose()? else { continue };
            for value in &axis.values {
                let mut turned = scenario.clone();
                field.set(&mut turned, value)?;
                turned.validated().map_err(|problems| problems.inside(&format!("{}={value}", axis.name)))?;
            }
        }
        // No setting names a task, and a log's would make this slow.
        scenario.tasks.clear();
        for axis in self.sweep.vary.iter().filter(|axis| is_setting(&axis.name)) {
            for value in &axis.values {
                settings::turned(scenario.clone(), &[(&axis.name, value)])?;
            }
        }
        Ok(())
    }

    /// Generated rows look as if they owed nothing to the scenario, but its settings apply.
    fn note_settings(&mut self) {
        let own = &settings::of(&self.base)[&self.sweep.lab];
        if self.generator.is_some() && !own.is_null() {
            let own = shortened(&json::compact(own), 300);
            self.notes.push(say!("Settings that the sweep does not turn are the scenario's: {own}.", own));
        }
    }
}
