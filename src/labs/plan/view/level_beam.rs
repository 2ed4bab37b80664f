//! The latest level of the textbook's beam search: what it kept, and what it dropped.

use super::node;
use crate::base::units::{Units, exact_seconds};
use crate::base::words::{grouped, paragraph};
use crate::labs::Pseudocode;
use crate::labs::plan::model::Model;
use crate::labs::plan::policies::description::{Describe, Description, units};
use crate::labs::plan::policies::level_beam::{Cut, LevelBeam, Line, MOST_SHOWN, PSEUDOCODE};
use crate::labs::plan::policies::numbers::Work;
use crate::labs::plan::run::solver::State;
use crate::picture::Tag;
use crate::picture::step_table::{Cell, Column, Row, StepTable, Verdict};
use std::rc::Rc;

impl Describe for LevelBeam {
    fn describe(&self, State { model, status, front, .. }: &State) -> Description {
        let first = &self.beam[0].machines;
        let schedule = Some(model.schedule(first));
        let Some(cut) = self.latest.as_deref() else {
            let note = say!("Step on to extend the empty schedule by the first task.");
            return Description {
                sentence: say!(
                    "The beam holds only the empty schedule. It will keep {width} node of each level."
                        | "The beam holds only the empty schedule. It will keep {width} nodes of each level.",
                    width = model.settings().beam_width
                ),
                pseudocode: Pseudocode::named(&PSEUDOCODE, Some(Line::Begin)),
                schedule,
                work: Some(Work::of_facts(say!("Kept and dropped"), 0.0, Vec::new(), note)),
                ..Description::default()
            };
        };
        let kept = self.beam.len();
        let listed: Vec<usize> = (0..kept.min(MOST_SHOWN)).chain(kept..cut.children.len()).collect();
        let units = units(model, listed.iter().map(|&rank| cut.children[rank].placement.point));
        let task = model.cluster.task_name(model.levels[first.len() - 1].task);
        let note = (listed.len() < cut.count).then(|| {
            say!("{listed} of the {all} nodes are listed.", listed = listed.len(), all = grouped(cut.count))
        });
        let table = StepTable {
            title: say!("Kept and dropped: {task}", task),
            columns: columns(),
            rows: listed.iter().map(|&rank| row(model, cut, rank, rank < kept, &units)).collect(),
            note: paragraph([
                note,
                Some(say!("Layer 1 is undominated. Within a layer, the preference decides.")),
            ]),
            ..StepTable::default()
        };

        let best = cut.children[0].placement.point;
        let made = say!(
            "Placing {task} gives {count} node." | "Placing {task} gives {count} nodes.",
            count = cut.count,
            task
        );
        let fate = say!(
            "The beam keeps {kept} and drops {dropped}; its first is at {numbers}.",
            kept = grouped(kept),
            dropped = grouped(cut.count - kept),
            numbers = units.pair(best.makespan, best.cost)
        );
        let ending = status.is_finished.then(|| {
            say!(
                "That was the last task, and the front has {count} point."
                    | "That was the last task, and the front has {count} points.",
                count = front.solutions().len()
            )
        });
        let progress = first.len() as f64 / model.levels.len() as f64;
        Description {
            sentence: paragraph([Some(made), Some(fate), ending]),
            pseudocode: Pseudocode::named(
                &PSEUDOCODE,
                Some(if status.is_finished { Line::Offer } else { Line::Keep }),
            ),
            schedule,
            work: Some(Work { progress, facts: Vec::new(), table: Rc::new(table) }),
            ..Description::default()
        }
    }
}

fn columns() -> Vec<Column> {
    vec![
        Column::text("#").meaning(say!("Its place in the order")).optional(),
        node::column(),
        Column::number(say!("Makespan")).meaning(say!("When the tasks placed so far are all done")),
        Column::number(say!("Cost")).meaning(say!("What the tasks placed so far cost")),
        Column::number(say!("Layer"))
            .meaning(say!("Its Pareto layer: nothing in layer 1 is beaten by another node")),
        Column::text(say!("Fate")),
    ]
}

fn row(model: &Model, cut: &Cut, rank: usize, is_kept: bool, units: &Units) -> Row {
    let child = &cut.children[rank];
    let above = &cut.parents[child.parent].machines;
    let point = child.placement.point;
    let upwards = [child.placement.machine].into_iter().chain(above.iter().rev().copied());
    let fate = if is_kept {
        Cell::from(say!("kept")).judged(Verdict::Passes)
    } else {
        Cell::from(say!("dropped")).judged(Verdict::Fails)
    };
    Row {
        cells: vec![
            grouped(rank + 1).into(),
            node::cell(model, above.len() + 1, upwards),
            Cell::new(units.time(point.makespan), exact_seconds(point.makespan)),
            Cell::new(units.money(point.cost), units.exact_money(point.cost)),
            (child.layer + 1).to_string().into(),
            fate,
        ],
        verdict: match rank {
            0 => Verdict::Chosen,
            _ if is_kept => Verdict::None,
            _ => Verdict::RuledOut,
        },
        machine: Some(Tag::machine(&model.cluster, child.placement.machine)),
        point: Some(point),
        ..Row::default()
    }
}
