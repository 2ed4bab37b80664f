//! Generators of machines and tasks, with named parameters. One seed gives the same rows on every platform.

mod admit;
mod colocate;
mod generator;
mod place;
mod queue;
mod random;

use generator::{Arguments, Rows};
pub use generator::{Generator, Parameter};
pub use random::{RANDOM, machines, tasks};

use crate::base::problem::Problem;
use crate::base::words::{choose_from, quoted};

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
        let cause = say!("there is no generator {name}", name = quoted(name));
        Problem::new(say!("the generator"), cause, choose_from(name, &known))
    })
}
