//! What is true of one student's copy of a lesson: its numbers, and what the labs make of them.

use super::format::{At, Lesson};
use super::formula;
use super::sheet::{Numbers, Place};
use crate::base::json;
use crate::base::problem::{Problem, Problems};
use crate::base::random::{Random, fingerprint};
use crate::base::units::{Units, significant};
use crate::base::words::{choose_from, quoted};
use crate::labs::{self, LabRun};
use crate::scenario::Scenario;
use crate::scenario::link::Selection;
use serde_json::Value;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A second or two. It is counted in steps, so that every computer sets the same questions.
const MOST_STRIDES: u64 = 3_000;
/// Looking for a choice draws a picture at every step.
const MOST_STEPS_TO_A_CHOICE: u64 = 2_000;
const WORK_FACTORS: [f64; 5] = [0.5, 0.75, 1.0, 1.25, 1.5];

pub(super) struct Evaluator<'a> {
    pub lesson: &'a Lesson,
    numbers: Numbers,
    runs: BTreeMap<String, Rc<StoppedRun>>,
}

/// A run, at the place where the lesson stops it.
pub(super) struct StoppedRun {
    pub scenario: Scenario,
    pub run: Box<dyn LabRun>,
    pub place: Place,
    result: Value,
}

fn missing<T>(cause: String, name: &str, known: &BTreeMap<String, T>) -> Problem {
    let known: Vec<&str> = known.keys().map(String::as_str).collect();
    Problem::new(say!("the lesson"), cause, choose_from(name, &known))
}

/// Lessons stop at their first fault.
pub fn first(problems: Problems) -> Problem {
    problems.listed()[0].clone()
}

/// Steps until `has_arrived` or the end.
pub(super) fn advance(
    run: &mut dyn LabRun,
    mut has_arrived: impl FnMut(&dyn LabRun) -> bool,
) -> Result<(), Problem> {
    for _ in 0..MOST_STRIDES * run.stride() {
        if run.status().is_finished || has_arrived(run) {
            return Ok(());
        }
        run.step();
    }
    Err(too_long())
}

fn too_long() -> Problem {
    Problem::new(
        say!("the scenario"),
        say!("its run is too long for an exercise"),
        say!("Use fewer tasks or machines"),
    )
}

impl<'a> Evaluator<'a> {
    pub fn new(lesson: &'a Lesson, numbers: Numbers) -> Self {
        Self { lesson, numbers, runs: BTreeMap::new() }
    }

    /// Each name has its own stream, so that a later edit of the lesson changes no other number.
    pub fn random(&self, name: &str) -> Random {
        Random::new(self.numbers.seed, fingerprint(name))
    }

    fn variable(&self, name: &str) -> Result<f64, Problem> {
        let values = self.lesson.variables.get(name).filter(|values| !values.is_empty());
        let values = values.ok_or_else(|| {
            missing(say!("it has no variable {name}", name = quoted(name)), name, &self.lesson.variables)
        })?;
        Ok(values[self.random(name).below(values.len())])
    }

    pub fn number(&mut self, formula: &str) -> Result<f64, Problem> {
        formula::evaluate(formula, &mut |name| {
            let value = self.value(name)?;
            value.as_f64().or(value.as_bool().map(f64::from)).ok_or_else(|| {
                Problem::new(
                    say!("the lesson"),
                    say!("{name} is not a number in this run", name = quoted(name)),
                    say!("Ask for another figure"),
                )
            })
        })
    }

    /// A variable, or a path into a run's JSON. A list takes an index, `last`, `length` or a task's name.
    fn value(&mut self, name: &str) -> Result<Value, Problem> {
        let Some((run, path)) = name.split_once('.') else { return self.variable(name).map(Value::from) };
        let stopped = self.run(run)?;
        if let Some(metric) = path.strip_prefix("metrics.").and_then(|key| stopped.result["metrics"].get(key))
        {
            return Ok(metric.clone());
        }
        let mut value = &stopped.result;
        for part in path.split('.') {
            let inner = match (value, part) {
                (Value::Array(items), "length") => return Ok(items.len().into()),
                (Value::Array(items), "last") => items.last(),
                (Value::Array(items), _) => match part.parse::<usize>() {
                    Ok(index) => items.get(index),
                    Err(_) => items.iter().rfind(|item| item["task"] == part),
                },
                _ => value.get(part),
            };
            let cause = || say!("{name} has no part {part}", name = quoted(name), part = quoted(part));
            value = inner.ok_or_else(|| {
                Problem::new(say!("the lesson"), cause(), say!("Compare it with the lab's --json output"))
            })?;
        }
        Ok(value.clone())
    }

    /// Replaces each `{formula}`. `{{` is a brace, and what follows `$` is written as money.
    pub(super) fn fill(&mut self, text: &str) -> Result<String, Problem> {
        let mut filled = String::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('{') {
            filled += before;
            match after.split_once('}').filter(|_| !after.starts_with('{')) {
                Some((formula, after)) => {
                    filled += &match self.value(formula) {
                        Ok(Value::String(name)) => name,
                        _ => match self.number(formula)? {
                            sum if before.ends_with('$') && sum >= 0.0 => Units::default().exact_money(sum),
                            number => significant(number, 5),
                        },
                    };
                    rest = after;
                }
                None => {
                    filled.push('{');
                    rest = after.strip_prefix('{').unwrap_or(after);
                }
            }
        }
        Ok(filled + rest)
    }

    pub fn run(&mut self, name: &str) -> Result<Rc<StoppedRun>, Problem> {
        if let Some(stopped) = self.runs.get(name) {
            return Ok(stopped.clone());
        }
        let wanted = self.lesson.runs.get(name).ok_or_else(|| {
            missing(say!("it has no run {name}", name = quoted(name)), name, &self.lesson.runs)
        })?;
        let written = self.lesson.scenarios.get(&wanted.scenario).filter(|written| written.is_object());
        let mut written = written
            .ok_or_else(|| {
                missing(
                    say!("it has no scenario {name}", name = quoted(&wanted.scenario)),
                    &wanted.scenario,
                    &self.lesson.scenarios,
                )
            })?
            .clone();
        if !wanted.settings.is_empty() {
            let mut settings = written[&wanted.lab].as_object().cloned().unwrap_or_default();
            settings.extend(wanted.settings.clone());
            written[&wanted.lab] = settings.into();
        }
        let scenario = self.scenario(written)?;
        let mut run =
            labs::start(scenario.clone(), Some(&wanted.lab), Some(&wanted.policy)).map_err(first)?;
        stop_at(&mut run, wanted.at)?;
        let lab = wanted.lab.clone();
        let policy = wanted.policy.clone();
        let step = run.status().step;
        let place = Place { scenario: json::compact(&scenario), lab, policy, step };
        let mut result: Value = serde_json::from_str(&run.json()).expect("a lab writes JSON");
        result["metrics"] =
            run.metrics().into_iter().map(|metric| (metric.key, Value::from(metric.value))).collect();
        Ok(self
            .runs
            .entry(name.into())
            .or_insert(Rc::new(StoppedRun { scenario, run, place, result }))
            .clone())
    }

    fn scenario(&self, mut written: Value) -> Result<Scenario, Problem> {
        if !self.lesson.variables.is_empty() {
            self.substitute(&mut written)?;
        }
        if self.numbers.varies_work {
            let mut random = self.random("work");
            for task in written["tasks"].as_array_mut().into_iter().flatten() {
                let factor = WORK_FACTORS[random.below(WORK_FACTORS.len())];
                if let Some(work) = task["work"].as_f64() {
                    task["work"] = (work * factor).into();
                }
            }
        }
        Scenario::from_json(&written.to_string())
            .map_err(|problems| first(problems.inside(&say!("the lesson"))))
    }

    /// A text that is one `{formula}` of variables becomes its number.
    fn substitute(&self, value: &mut Value) -> Result<(), Problem> {
        match value {
            Value::String(text) => {
                if let Some(formula) = text.strip_prefix('{').and_then(|text| text.strip_suffix('}')) {
                    *value = formula::evaluate(formula, &mut |name| self.variable(name))?.into();
                }
                Ok(())
            }
            Value::Array(items) => items.iter_mut().try_for_each(|item| self.substitute(item)),
            Value::Object(fields) => fields.values_mut().try_for_each(|field| self.substitute(field)),
            _ => Ok(()),
        }
    }
}

fn stop_at(run: &mut Box<dyn LabRun>, at: At) -> Result<(), Problem> {
    let mut seen = 0;
    match at {
        At::Start => Ok(()),
        At::End => advance(run.as_mut(), |_| false),
        At::Step(step) => advance(run.as_mut(), |run| run.status().step == step),
        At::Stage(stage) => {
            advance(run.as_mut(), |run| run.status().ends_stage && run.status().stage + 1 == stage)
        }
        At::Milestone(count) => advance(run.as_mut(), |run| {
            seen += usize::from(run.status().is_milestone);
            seen == count
        }),
        At::Choice(count) => (1..=count).try_for_each(|number| {
            to_next_choice(run)?;
            if number < count {
                run.step();
            }
            Ok(())
        }),
    }
}

/// Steps until the next step is a choice among several options, and returns the run one step further.
pub(super) fn to_next_choice(run: &mut Box<dyn LabRun>) -> Result<Box<dyn LabRun>, Problem> {
    run.set_recording(true);
    for _ in 0..MOST_STEPS_TO_A_CHOICE {
        if run.status().is_finished {
            let remedy = say!("Go back to an earlier step, or ask something else");
            return Err(Problem::new(say!("the run"), say!("no step from here on makes a choice"), remedy));
        }
        let mut next = run.fork();
        next.step();
        if next.picture(&Selection::default()).choice.is_some_and(|choice| choice.options.len() > 1) {
            return Ok(next);
        }
        *run = next;
    }
    Err(too_long())
}
