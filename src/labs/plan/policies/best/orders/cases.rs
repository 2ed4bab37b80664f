//! Branch and bound over when the tasks start, once each has a machine.
//!
//! A case *slides* if each moment of haste costs a little more, so that no list of points covers it. It is then
//! solved only for round deadlines, and for the makespans of the front's points, so that it beats none of them.

use super::allotment::{Allotment, Facts};
use super::simplex::{Outcome, Program, Rule};
use super::timing::{Case, MAKESPAN, Timing};
use crate::base::number::TOLERANCE;
use crate::labs::plan::model::Model;
use crate::labs::plan::policies::best::build::Builder;
use crate::labs::plan::run::front::Front;
use crate::labs::plan::run::results::Stage;
use crate::labs::plan::run::solver::State;
use std::rc::Rc;

const NODE_EFFORT: usize = 40;

#[derive(Clone, Default)]
pub(super) struct Cases {
    /// The rules of every case.
    rules: Vec<Rule>,
    /// Each with the node that was split.
    waiting: Vec<(Rc<Node>, Case)>,
    /// Of the latest allotment.
    pub has_slid: bool,
    /// Rounding errors left some case unsettled.
    pub has_doubt: bool,
}

#[derive(Clone)]
struct Node {
    program: Program,
    case: Case,
    /// All of the case that is slower has been dealt with.
    deadline: f64,
    /// The deadline is one for which a sliding case is solved.
    is_at_a_stop: bool,
}

impl Node {
    fn limit(&mut self, deadline: f64, is_at_a_stop: bool) {
        (self.deadline, self.is_at_a_stop) = (deadline, is_at_a_stop);
        self.case.rules.retain(|rule| !rule.is_a_cap_on(MAKESPAN));
        self.case.rules.push(Rule::new(&[], &[MAKESPAN], -deadline));
    }

    /// Only the deadline keeps it from being cheaper still.
    fn is_sliding(&self) -> bool {
        !self.is_at_a_stop && self.program.values[MAKESPAN] >= self.deadline * (1.0 - TOLERANCE / 100.0)
    }
}

impl Cases {
    pub(super) fn begin(&mut self, model: &Model, facts: &Facts, allotment: &Allotment) {
        let timing = Timing::new(model, allotment);
        self.has_slid = false;
        self.rules = timing.rules(facts);
        let root = Node {
            program: timing.program(),
            case: Case::default(),
            deadline: f64::INFINITY,
            is_at_a_stop: false,
        };
        self.waiting.push((Rc::new(root), Case::default()));
    }

    pub(super) fn is_done(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Deals with one case.
    pub(super) fn step(&mut self, allotment: &Allotment, builder: &mut Builder, state: &mut State) {
        let model = state.model.clone();
        let timing = Timing::new(&model, allotment);
        let (parent, case) = self.waiting.pop().expect("a case is waiting");
        let mut node = Rc::unwrap_or_clone(parent);
        node.case.rules.extend(case.rules);
        node.case.grouped.extend(case.grouped);
        builder.effort += NODE_EFFORT + 4 * model.levels.len();
        state.counters.visited += 1;
        while self.solve(&mut node, builder) {
            let point = timing.point(&node.program);
            if let Some(cover) = state.front.fastest_for(point.cost).filter(|found| found.point.covers(point))
            {
                if cover.point.makespan <= allotment.soonest {
                    return;
                }
                node.limit(cover.point.makespan * (1.0 - 2.0 * TOLERANCE), false);
            } else if let Some(cases) = split(&timing, &node) {
                return self.wait(node, cases);
            } else if node.is_sliding() {
                self.has_slid = true;
                node.limit(stop_before(node.deadline, &state.front), true);
            } else {
                offer(&timing, &node, allotment, builder, state);
                if state.front.covering(point).is_none() {
                    self.has_doubt = true;
                    return;
                }
            }
        }
    }

    fn solve(&mut self, node: &mut Node, builder: &mut Builder) -> bool {
        let outcome = node.program.solve([&node.case.rules, &self.rules], &mut builder.effort);
        self.has_doubt |= matches!(outcome, Outcome::Stuck);
        matches!(outcome, Outcome::Solved)
    }

    fn wait(&mut self, node: Node, cases: Vec<Case>) {
        let node = Rc::new(node);
        self.waiting.extend(cases.into_iter().rev().map(|case| (node.clone(), case)));
    }

    pub(super) fn footprint(&self) -> usize {
        self.waiting.iter().map(|(node, _)| 100 + node.program.footprint() / Rc::strong_count(node)).sum()
    }
}

/// The latest makespan of the front, or round deadline, that is no later. Round ones are whole seconds with at
/// most three significant digits.
fn stop_before(deadline: f64, front: &Front) -> f64 {
    let mut unit = 1.0;
    while deadline > 1_000.0 * unit {
        unit *= 10.0;
    }
    let point = front.cheapest_by(deadline).map_or(0.0, |found| found.point.makespan);
    point.max((deadline / unit).floor() * unit)
}

fn split(timing: &Timing, node: &Node) -> Option<Vec<Case>> {
    timing.split_clash(&node.program).or_else(|| timing.split_bill(&node.program, &node.case.grouped))
}

/// The schedule is built again, so that no rounding error of the program's gets into it.
fn offer(timing: &Timing, node: &Node, allotment: &Allotment, builder: &mut Builder, state: &mut State) {
    let model = state.model.clone();
    // A task waits only where that pays.
    for waits in [false, true].into_iter().filter(|&waits| !waits || model.waiting_can_pay()) {
        let point = builder.follow(&model, &allotment.machines, timing.starts(&node.program), waits);
        state.offer_timed(point, &allotment.machines, Some(&builder.starts), Stage::Proof);
    }
}
