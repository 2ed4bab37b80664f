//! The latest step of HEFT, CPOP or LPT: a row for each task, with its priority and its finish on each machine.

use crate::base::number::equal;
use crate::base::order::Orderable;
use crate::base::words::{grouped, paragraph};
use crate::labs::plan::model::Model;
use crate::labs::plan::policies::description::{Describe, Description};
use crate::labs::plan::policies::numbers::{Work, bare};
use crate::labs::plan::policies::ranking::{
    REMEMBERED_MACHINES, REMEMBERED_STEPS, RankedScheduling, Weighed,
};
use crate::labs::plan::run::partial::Placement;
use crate::labs::plan::run::solver::State;
use crate::labs::{Choice, Pseudocode};
use crate::picture::Tag;
use crate::picture::step_table::{Cell, Column, Row, StepTable, Verdict};
use std::rc::Rc;

/// In a long list, so many tasks are shown beyond the latest.
const ROWS_AHEAD: usize = 20;

impl Describe for RankedScheduling {
    fn describe(&self, state: &State) -> Description {
        let model = &self.schedule.model;
        let schedule = self.schedule.schedule();
        let done = schedule.runs.len();
        let latest = self.weighed.back().map(|weighed| (self.order[done - 1], weighed));
        let (line, sentence) = match latest {
            None => self.ranking.opening(model),
            Some((level, weighed)) => {
                let Weighed { placement, fills_gap, .. } = weighed[0];
                let task = model.cluster.task_name(model.levels[level].task);
                let machine = model.cluster.machine_name(placement.machine);
                let (line, why) = self.ranking.explain(level, &task, &machine, &bare(placement.finish));
                let gap =
                    fills_gap.then(|| say!("It fills a gap, from {start} s.", start = bare(placement.start)));
                let ending = state.status.is_finished.then(|| {
                    say!(
                        "That completes the schedule, in {makespan} s.",
                        makespan = bare(schedule.point.makespan)
                    )
                });
                (line, paragraph([Some(why), gap, ending]))
            }
        };
        let progress = done as f64 / self.order.len() as f64;
        Description {
            sentence,
            pseudocode: Pseudocode::named(self.ranking.pseudocode(), Some(line)),
            choice: latest.and_then(|(level, weighed)| choice(model, level, weighed)),
            schedule: Some(schedule),
            work: Some(Work { progress, facts: Vec::new(), table: Rc::new(self.table()) }),
            ..Description::default()
        }
    }
}

impl RankedScheduling {
    fn table(&self) -> StepTable {
        let model = &self.schedule.model;
        let done = self.schedule.placed.len();
        let all = self.order.len();
        let first = (done + ROWS_AHEAD).min(all).saturating_sub(REMEMBERED_STEPS);
        let listed = first..all.min(first + REMEMBERED_STEPS);
        let has_column_each = !model.fleet.is_elastic && model.tariffs.len() <= REMEMBERED_MACHINES;

        let mut columns = vec![Column::name(say!("Task"))];
        columns.extend(self.ranking.columns());
        columns.extend(if has_column_each { machine_columns(model) } else { best_two_columns() });
        let row = |place: usize| {
            let level = self.order[place];
            let task = Tag::task(&model.cluster, model.levels[level].task);
            let mut cells = vec![Cell::from(task.name.clone())];
            cells.extend(self.ranking.cells(model, level));
            if place < done {
                let weighed = &self.weighed[self.weighed.len() - (done - place)];
                let step = Step { model, task: &task.name, weighed, is_latest: place + 1 == done };
                cells.extend(if has_column_each { step.on_each_machine() } else { step.best_two() });
            }
            cells.resize(columns.len(), Cell::default());
            let verdict = if place + 1 == done { Verdict::Chosen } else { Verdict::None };
            Row { cells, verdict, task: Some(task), ..Row::default() }
        };
        let rows = listed.clone().map(row).collect();
        let note = [
            (listed.len() < all).then(|| {
                say!(
                    "Tasks {first} to {last} of {all} are listed.",
                    first = grouped(listed.start + 1),
                    last = grouped(listed.end),
                    all = grouped(all)
                )
            }),
            Some(say!("Times are in seconds. A tie goes to the earlier entry in the scenario.")),
        ];
        StepTable {
            title: self.ranking.title(),
            columns,
            rows,
            note: paragraph(note),
            ..StepTable::default()
        }
    }
}

fn machine_columns(model: &Model) -> Vec<Column> {
    let column = |machine| {
        let machine = model.cluster.machine_name(machine);
        let meaning = say!("Its earliest finish on {machine}, as things stood at its step", machine);
        Column::number(machine).meaning(meaning)
    };
    model.cluster.machines().map(column).collect()
}

fn best_two_columns() -> Vec<Column> {
    vec![
        Column::text(say!("Goes to")),
        Column::number(say!("Finishes")),
        Column::text(say!("Best other"))
            .meaning(say!("Of the other machines, the one where it finishes first"))
            .optional(),
        Column::number(say!("Finishes there")).optional(),
    ]
}

/// The cells of a task that is placed.
struct Step<'a> {
    model: &'a Model,
    task: &'a str,
    weighed: &'a [Weighed],
    is_latest: bool,
}

impl Step<'_> {
    fn on_each_machine(&self) -> Vec<Cell> {
        let cell = |machine| match self.weighed.iter().position(|it| it.placement.machine == machine) {
            Some(index) => self.finish(index),
            None => {
                let machine = self.model.cluster.machine_name(machine);
                Cell::new("–".into(), say!("{task} may not run on {machine}.", task = self.task, machine))
            }
        };
        self.model.cluster.machines().map(cell).collect()
    }

    fn best_two(&self) -> Vec<Cell> {
        let name = |index: usize| self.model.cluster.machine_name(self.weighed[index].placement.machine);
        (0..self.weighed.len().min(2)).flat_map(|index| [name(index).into(), self.finish(index)]).collect()
    }

    fn finish(&self, index: usize) -> Cell {
        let Weighed { placement: Placement { machine, start, seconds, finish, .. }, ready, .. } =
            self.weighed[index];
        let verdict = match index {
            0 if self.is_latest => Verdict::Chosen,
            0 => Verdict::Passes,
            _ if equal(finish, self.weighed[0].placement.finish) => Verdict::Tied,
            _ => Verdict::None,
        };
        let [ready, start, seconds, finish] = [ready, start, seconds, finish].map(bare);
        let working = say!(
            "{task} is ready on {machine} at {ready}, and has room there from {start}: {start} + {seconds} = {finish}.",
            task = self.task,
            machine = self.model.cluster.machine_name(machine),
            ready,
            start,
            seconds,
            finish
        );
        Cell::new(finish, working).judged(verdict)
    }
}

fn choice(model: &Model, level: usize, weighed: &[Weighed]) -> Option<Choice> {
    let mut machines: Vec<_> = weighed.iter().map(|it| it.placement.machine).collect();
    let chosen = machines[0];
    machines.order();
    let task = model.cluster.task_name(model.levels[level].task);
    let option =
        |&machine: &_| say!("{task} on {machine}", task, machine = model.cluster.machine_name(machine));
    Some(Choice {
        question: say!("Which task is placed next, and where?"),
        options: machines.iter().map(option).collect(),
        chosen: machines.iter().position(|&machine| machine == chosen)?,
    })
}
