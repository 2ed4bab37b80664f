//! A small linear program, solved by the dual simplex method, so that it can go on after a rule is added.
//!
//! It minimises a cost, then the first variable, then the second and so on. Every column stays positive in that
//! order, so the solution only moves one way, and the method cannot cycle.

use crate::labs::plan::run::partial::later;

/// A rule is broken by more than this share of the numbers in it, and of the first variable, whose rounding errors
/// reach all the others.
const SLACK: f64 = 1e-12;
/// The rules' coefficients are 1 and -1, so anything this small is a rounding error.
const NOTHING: f64 = 1e-11;
const MOST_PIVOTS: usize = 5_000;

/// The sum of some variables, less the sum of others, is at least `least`. Each set has a bit for a variable.
#[derive(Clone, Copy)]
pub(super) struct Rule {
    plus: u128,
    minus: u128,
    least: f64,
}

impl Rule {
    pub(super) fn new(plus: &[usize], minus: &[usize], least: f64) -> Self {
        let set = |variables: &[usize]| variables.iter().fold(0, |set, variable| set | 1 << variable);
        Self { plus: set(plus), minus: set(minus), least }
    }

    pub(super) fn is_a_cap_on(&self, variable: usize) -> bool {
        (self.plus, self.minus) == (0, 1 << variable)
    }

    /// The sums of its two sets.
    #[inline]
    fn sums(&self, values: &[f64]) -> (f64, f64) {
        let sum = |mut set: u128| {
            let mut sum = 0.0;
            while set != 0 {
                sum += values[set.trailing_zeros() as usize];
                set &= set - 1;
            }
            sum
        };
        (sum(self.plus), sum(self.minus))
    }

    #[inline]
    fn shortfall(&self, values: &[f64]) -> Option<f64> {
        let (plus, minus) = self.sums(values);
        let shortfall = self.least + minus - plus;
        (shortfall > SLACK * later(values[0], plus.abs() + minus.abs())).then_some(shortfall)
    }
}

pub(super) enum Outcome {
    Solved,
    Impossible,
    /// Rounding errors kept it from an answer.
    Stuck,
}

#[derive(Clone)]
pub(super) struct Program {
    pub values: Vec<f64>,
    /// The directions in which the values may move, one after another: each has the cost, then every variable.
    columns: Vec<f64>,
}

impl Program {
    /// Each variable begins at its floor, and has a price from 0 to 1. The rules must repeat the floors.
    pub(super) fn new(floors: &[f64], price: impl Fn(usize) -> f64) -> Self {
        let height = floors.len() + 1;
        let mut columns = vec![0.0; floors.len() * height];
        for (variable, column) in columns.chunks_mut(height).enumerate() {
            column[0] = price(variable);
            column[1 + variable] = 1.0;
        }
        Self { values: floors.to_vec(), columns }
    }

    /// The rules must imply all those of earlier calls.
    pub(super) fn solve(&mut self, rules: [&[Rule]; 2], effort: &mut usize) -> Outcome {
        for _ in 0..MOST_PIVOTS {
            let mut all = rules[0].iter().rev().chain(rules[1].iter().rev());
            let broken = all.find_map(|rule| Some((rule, rule.shortfall(&self.values)?)));
            *effort += (rules[0].len() + rules[1].len()) / 2 + self.columns.len() / 16;
            let Some((rule, shortfall)) = broken else { return Outcome::Solved };
            if !self.pivot(rule, shortfall) {
                return Outcome::Impossible;
            }
        }
        Outcome::Stuck
    }

    /// Meets the rule along the cheapest direction that helps, if there is one.
    fn pivot(&mut self, rule: &Rule, shortfall: f64) -> bool {
        let height = self.values.len() + 1;
        let gain = |column: &[f64]| {
            let (plus, minus) = rule.sums(&column[1..]);
            plus - minus
        };
        let helpful = self.columns.chunks(height).map(|column| (column, gain(column))).enumerate();
        let cheapest = helpful.filter(|(_, (_, gain))| *gain > NOTHING).reduce(|best, next| {
            let ((old, old_gain), (new, new_gain)) = (best.1, next.1);
            let mut differences = new.iter().zip(old).map(|(new, old)| new * old_gain - old * new_gain);
            if differences.find(|difference| difference.abs() > NOTHING).is_some_and(|it| it < 0.0) {
                next
            } else {
                best
            }
        });
        let Some((chosen, (column, pivot))) = cheapest else { return false };
        let direction: Vec<f64> = column.iter().map(|entry| entry / pivot).collect();
        self.values.iter_mut().zip(&direction[1..]).for_each(|(value, entry)| *value += shortfall * entry);
        for (index, column) in self.columns.chunks_mut(height).enumerate() {
            let gain = gain(column);
            if index == chosen {
                column.copy_from_slice(&direction);
            } else if gain.abs() > NOTHING {
                column.iter_mut().zip(&direction).for_each(|(entry, step)| *entry -= gain * step);
            }
        }
        true
    }

    pub(super) fn footprint(&self) -> usize {
        8 * self.columns.len()
    }
}
