//! List scheduling: each step places one task for good. A policy of this kind is a [`Rule`].

use super::Work;
use super::ledger::{Ledger, Placement};
use super::model::{Model, Order};
use super::solver::{self, Account, Board, Method};
use crate::base::number::less;
use crate::base::problem::Problem;
use crate::base::words::{counted, grouped};
use crate::labs::{Choice, LabRun, Pseudocode};
use crate::scenario::{Cluster, MachineId};
use crate::schedule::Point;
use std::rc::Rc;

const MOST_ROWS: usize = 40;

pub struct Rule {
    pub order: Order,
    /// The last line is the one that places a task.
    pub pseudocode: &'static [&'static str],
    /// What the offers are.
    pub title: &'static str,
    /// Why the chosen one won, to follow "because".
    pub reason: &'static str,
    /// Lists the offers, and gives the index of the one to take.
    pub decide: fn(&Desk) -> (Vec<Offer>, usize),
}

/// A task on a machine.
#[derive(Clone, Copy)]
pub struct Offer {
    pub level: usize,
    pub placement: Placement,
}

/// What a rule may look at.
#[derive(Clone)]
pub struct Desk {
    model: Rc<Model>,
    ledger: Ledger,
    placed: Vec<(usize, MachineId)>,
    is_placed: Vec<bool>,
    /// How many unplaced tasks keep each gate shut.
    missing: Vec<u32>,
    in_scenario_order: Rc<[usize]>,
}

impl Desk {
    /// The next level, for a rule that takes them in order.
    pub fn next(&self) -> usize {
        self.placed.len()
    }

    /// The unplaced tasks whose predecessors are placed, in the scenario's order. One copy stands for all.
    pub fn ready(&self) -> impl Iterator<Item = usize> {
        let mut last_row = None;
        self.in_scenario_order.iter().copied().filter(|&index| !self.is_placed[index]).filter(move |&index| {
            let level = &self.model.levels[index];
            last_row.replace(level.gates[1]) != last_row
                && level.waits.iter().all(|&gate| self.missing[gate as usize] == 0)
        })
    }

    /// The task on each machine that it may use, in the scenario's order.
    pub fn offers(&self, level: usize) -> Vec<Offer> {
        let options = self.ledger.options(&self.model, &self.model.levels[level]);
        options.map(|placement| Offer { level, placement }).collect()
    }

    /// The task on the machine where it would finish first.
    pub fn earliest(&self, level: usize) -> Offer {
        Offer { level, placement: self.ledger.earliest(&self.model, &self.model.levels[level]) }
    }

    pub fn last_machine(&self) -> Option<MachineId> {
        self.placed.last().map(|&(_, machine)| machine)
    }

    fn take(&mut self, offer: &Offer) {
        let level = &self.model.levels[offer.level];
        self.ledger.place(level, &offer.placement);
        self.placed.push((offer.level, offer.placement.machine));
        self.is_placed[offer.level] = true;
        if self.model.is_pipeline() {
            level.gates.iter().for_each(|&gate| self.missing[gate as usize] -= 1);
        }
    }
}

/// The index of the offer with the lowest score. A tie goes to the earlier one.
pub fn lowest(offers: &[Offer], score: impl Fn(&Offer) -> f64) -> usize {
    (1..offers.len())
        .fold(0, |best, next| if less(score(&offers[next]), score(&offers[best])) { next } else { best })
}

pub fn start(cluster: Cluster, rule: &'static Rule) -> Result<Box<dyn LabRun>, Problem> {
    Ok(solver::start(Model::new(cluster, rule.order)?, |model| {
        let mut missing = vec![0; model.gate_count];
        if model.is_pipeline() {
            model.levels.iter().flat_map(|level| level.gates).for_each(|gate| missing[gate as usize] += 1);
        }
        let mut levels: Vec<usize> = (0..model.levels.len()).collect();
        levels.sort_by_key(|&index| model.levels[index].task);
        let desk = Desk {
            model: model.clone(),
            ledger: Ledger::new(model),
            placed: Vec::new(),
            is_placed: vec![false; levels.len()],
            missing,
            in_scenario_order: levels.into(),
        };
        Listing { rule, desk, latest: None }
    }))
}

#[derive(Clone)]
struct Listing {
    rule: &'static Rule,
    desk: Desk,
    latest: Option<Rc<(Vec<Offer>, usize)>>,
}

impl Method for Listing {
    fn step(&mut self, board: &mut Board) {
        let (offers, chosen) = (self.rule.decide)(&self.desk);
        self.desk.take(&offers[chosen]);
        self.latest = Some(Rc::new((offers, chosen)));
        if self.desk.placed.len() == board.model.levels.len() {
            board.finish_with(&self.desk.placed);
        }
    }

    fn effort(&self, model: &Model) -> usize {
        model.levels.len() * model.widest
    }

    fn footprint(&self) -> usize {
        self.desk.ledger.footprint() + 24 * self.desk.is_placed.len()
    }

    fn account(&self, board: &Board) -> Account {
        let (Desk { model, placed, .. }, rule) = (&self.desk, self.rule);
        let mut account = Account {
            sentence: format!(
                "Nothing is placed yet: there are {} to go.",
                counted(model.levels.len(), "task")
            ),
            pseudocode: Pseudocode::new(
                rule.pseudocode,
                self.latest.as_ref().map(|_| rule.pseudocode.len() - 1),
            ),
            choice: None,
            work: Work {
                title: rule.title.into(),
                footnote: "Step on to place the first task.".into(),
                ..Work::default()
            },
            schedule: Some(
                model.schedule_of(placed.iter().map(|&(level, machine)| (&model.levels[level], machine))),
            ),
        };
        let Some((all, chosen)) = self.latest.as_deref() else { return account };
        let first = chosen.saturating_sub(MOST_ROWS / 2).min(all.len().saturating_sub(MOST_ROWS));
        let (offers, chosen) = (&all[first..all.len().min(first + MOST_ROWS)], chosen - first);
        let finish =
            |offer: &Offer| Point { makespan: offer.placement.finish, cost: offer.placement.point.cost };
        let units = board.units(offers.iter().map(finish));
        let row = |&Offer { level, placement }: &Offer| {
            let (task, machine) = (model.levels[level].task, placement.machine);
            let times =
                [placement.start, placement.seconds, placement.finish].map(|seconds| units.time(seconds));
            let names = [model.cluster.task_name(task), model.cluster.machine_name(machine)];
            names.into_iter().chain(times).chain([units.money(placement.point.cost)]).collect::<Vec<_>>()
        };
        let rows: Vec<Vec<String>> = offers.iter().map(row).collect();
        let (cells, reason) = (&rows[chosen], rule.reason);
        let ending = match board.status.is_finished {
            true => format!(" That completes the schedule: {}.", board.written(self.desk.ledger.point)),
            false => String::new(),
        };
        account.sentence = format!(
            "{} goes to {} and finishes at {}, because {reason}.{ending}",
            cells[0], cells[1], cells[4]
        );
        let options = rows.iter().map(|cells| format!("{} on {}", cells[0], cells[1])).collect();
        account.choice =
            Some(Choice { question: "Which task is placed next, and where?".into(), options, chosen });
        account.work = Work {
            progress: placed.len() as f64 / model.levels.len() as f64,
            columns: ["Task", "Machine", "Starts", "Takes", "Finishes", "Cost so far"]
                .map(String::from)
                .into(),
            footnote: match rows.len() < all.len() {
                true => format!("{} of the {} choices are listed.", rows.len(), grouped(all.len())),
                false => "A tie goes to the earlier entry in the scenario.".into(),
            },
            rows,
            chosen: Some(chosen),
            ..account.work
        };
        account
    }
}
