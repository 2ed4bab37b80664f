//! Generators of machines and tasks, with named parameters. One seed gives the same rows on every platform.

mod admit;
mod colocate;
mod place;
mod queue;
mod random;

pub use random::{RANDOM, machines, tasks};

use super::{Machine, Scenario, Task};
use crate::base::measure::Measure;
use crate::base::number::exact;
use crate::base::problem::{Problem, Problems};
use crate::base::words::{choose_from, grouped, quoted};
use std::rc::Rc;

pub type Rows = (Vec<Rc<Machine>>, Vec<Rc<Task>>);

pub struct Generator {
    pub name: &'static str,
    /// The lab that it was made for. Any lab can run what it makes.
    pub lab: &'static str,
    pub summary: &'static str,
    pub parameters: &'static [Parameter],
    /// Given a seed, and a value within its range for each parameter.
    pub make: fn(u32, &Arguments) -> Rows,
}

pub struct Parameter {
    pub name: &'static str,
    pub title: &'static str,
    /// A `Count` is a whole number.
    pub measure: Measure,
    pub default: f64,
    pub least: f64,
    pub most: f64,
}

/// A value for each parameter of one generator.
pub struct Arguments(Vec<(&'static str, f64)>);

pub fn all() -> impl Iterator<Item = &'static Generator> {
    [&[&RANDOM], place::ALL, queue::ALL, colocate::ALL, admit::ALL].into_iter().flatten().copied()
}

/// The lab's own, and then the one that suits any lab.
pub fn for_lab(lab: &str) -> impl Iterator<Item = &'static Generator> {
    all().filter(move |generator| generator.lab == lab && generator.name != RANDOM.name).chain([&RANDOM])
}

pub fn find(name: &str) -> Result<&'static Generator, Problem> {
    all().find(|generator| generator.name == name).ok_or_else(|| {
        let known: Vec<&str> = all().map(|generator| generator.name).collect();
        let cause = format!("there is no generator {}", quoted(name));
        Problem::new("the generator", cause, choose_from(name, &known))
    })
}

impl Generator {
    pub fn parameter(&self, name: &str) -> Option<&'static Parameter> {
        self.parameters.iter().find(|parameter| parameter.name == name)
    }

    /// `base` with generated machines and tasks. A parameter that is not given takes its default.
    pub fn scenario(&self, base: &Scenario, seed: u32, given: &[(&str, f64)]) -> Result<Scenario, Problems> {
        let mut arguments = Vec::new();
        for parameter in self.parameters {
            let value = given.iter().find(|(name, _)| *name == parameter.name).map(|&(_, value)| value);
            arguments.push((parameter.name, parameter.check(value.unwrap_or(parameter.default))?));
        }
        let (machines, tasks) = (self.make)(seed, &Arguments(arguments));
        Ok(Scenario { name: format!("Generated from seed {seed}"), machines, tasks, ..base.clone() })
    }
}

impl Parameter {
    pub const fn new(
        name: &'static str,
        title: &'static str,
        measure: Measure,
        default: f64,
        least: f64,
        most: f64,
    ) -> Self {
        Self { name, title, measure, default, least, most }
    }

    pub const fn count(name: &'static str, title: &'static str, default: u32, least: u32, most: u32) -> Self {
        Self::new(name, title, Measure::Count, default as f64, least as f64, most as f64)
    }

    pub fn range(&self) -> String {
        format!("from {} to {}", grouped(exact(self.least)), grouped(exact(self.most)))
    }

    pub fn check(&self, value: f64) -> Result<f64, Problem> {
        let is_whole = self.measure == Measure::Count;
        if (self.least..=self.most).contains(&value) && !(is_whole && value.fract() != 0.0) {
            return Ok(value);
        }
        let remedy = format!("Use a {}number {}", if is_whole { "whole " } else { "" }, self.range());
        Err(Problem::new(self.name, format!("the generator cannot take {}", exact(value)), remedy))
    }
}

impl Arguments {
    pub fn number(&self, name: &str) -> f64 {
        self.0.iter().find(|(known, _)| *known == name).expect("a generator lists what it reads").1
    }

    pub fn count(&self, name: &str) -> u32 {
        self.number(name) as u32
    }
}
