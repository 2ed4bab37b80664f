//! What a policy may expect of a task: from the scenario, from history, or from the monitor alone.

use super::history::total;
use super::host::{Host, Job};
use super::matrix::{Kind, Matrix};
use super::model::Span;
use super::policies::Knowledge;
use super::world::World;
use crate::base::instant::no_longer;
use crate::scenario::{MachineId, TaskId};

/// Longer than any phase, and still finite when divided by a rate.
const ENDLESS: f64 = 1e250;

/// The phases that a task is expected still to go through on one host.
#[derive(Clone, Copy)]
struct Outlook<'a> {
    kind: Kind,
    /// Of the present phase, as seconds alone.
    left: f64,
    later: &'a [Span],
    pace: f64,
}

impl<'a> Outlook<'a> {
    fn from_start(spans: &'a [Span], pace: f64) -> Option<Self> {
        let (first, later) = spans.split_first()?;
        Some(Self { kind: first.kind, left: first.work * pace, later, pace })
    }

    fn next_phase(self) -> Option<Self> {
        Self::from_start(self.later, self.pace)
    }
}

/// The worst pair of phases that two tasks would run side by side.
#[derive(Clone, Copy)]
pub struct Overlap {
    pub affinity: f64,
    pub own: Kind,
    pub theirs: Kind,
    pub neighbour: TaskId,
}

/// Plays the two tasks forward, each slowed by the other, until one ends.
fn overlap<'a>(
    matrix: &Matrix,
    mut own: Outlook<'a>,
    mut theirs: Outlook<'a>,
    neighbour: TaskId,
    now: f64,
) -> Overlap {
    let mut worst = Overlap { affinity: f64::INFINITY, own: own.kind, theirs: theirs.kind, neighbour };
    loop {
        let (own_rate, their_rate) =
            (matrix.entry(own.kind, theirs.kind), matrix.entry(theirs.kind, own.kind));
        if own_rate.min(their_rate) < worst.affinity {
            worst =
                Overlap { affinity: own_rate.min(their_rate), own: own.kind, theirs: theirs.kind, neighbour };
        }
        let (own_end, their_end) = (own.left / own_rate, theirs.left / their_rate);
        let time = own_end.min(their_end);
        (own.left, theirs.left) = (own.left - time * own_rate, theirs.left - time * their_rate);
        for (outlook, end) in [(&mut own, own_end), (&mut theirs, their_end)] {
            if no_longer(end, time, now) {
                let Some(next) = outlook.next_phase() else { return worst };
                *outlook = next;
            }
        }
    }
}

impl World {
    /// The phases that the policy believes this row's tasks to have.
    pub fn profile(&self, row: usize) -> Option<&[Span]> {
        match self.rules.knowledge {
            Knowledge::Nothing => None,
            Knowledge::History => self.history[row].as_ref().map(|memory| &memory.spans[..]),
            Knowledge::Phases => Some(&self.model.rows[row].spans),
        }
    }

    pub fn knows(&self, task: TaskId) -> bool {
        self.profile(self.model.cluster.task_row(task)).is_some()
    }

    fn outlook_if_started(&self, task: TaskId, host: MachineId) -> Option<Outlook<'_>> {
        let spans = self.profile(self.model.cluster.task_row(task))?;
        let pace = match self.rules.knowledge {
            Knowledge::Phases => self.model.pace(task, host),
            _ => 1.0 / self.model.cluster.machine(host).speed,
        };
        Outlook::from_start(spans, pace)
    }

    /// `None` without a profile, or once the task has outlived it.
    fn outlook(&self, job: &Job) -> Option<Outlook<'_>> {
        let spans = self.profile(self.model.cluster.task_row(job.task()))?;
        if self.rules.knowledge == Knowledge::Phases {
            let outlook = Outlook::from_start(&spans[job.phase..], job.pace)?;
            return Some(Outlook { left: job.seconds_left(self.now()), ..outlook });
        }
        let mut outlook = Outlook::from_start(spans, 1.0 / job.speed)?;
        let mut spent = job.work_done(self.now()) / job.speed;
        while no_longer(outlook.left, spent, self.now()) {
            spent -= outlook.left;
            outlook = outlook.next_phase()?;
        }
        // Late in a phase, the monitor may see the next one begin sooner than history expects.
        let early = outlook.next_phase().filter(|next| {
            !no_longer(2.0 * spent, outlook.left, self.now()) && job.detected == Some(next.kind)
        });
        Some(early.unwrap_or(Outlook { left: outlook.left - spent, ..outlook }))
    }

    /// Without a profile, the detected kind is expected to last.
    fn outlook_or_detected(&self, job: &Job) -> Option<Outlook<'_>> {
        self.outlook(job)
            .or_else(|| Some(Outlook { kind: job.detected?, left: ENDLESS, later: &[], pace: 1.0 }))
    }

    /// The seconds that a running task is expected still to need at its present rate, where that is known.
    pub fn time_needed(&self, job: &Job) -> Option<f64> {
        let outlook = self.outlook(job)?;
        Some((outlook.left + total(outlook.later) * outlook.pace) / job.stretch.rate)
    }

    /// The worst overlap if the task started now beside these; `None` if nothing is known of any pair.
    pub fn forecast_beside<'a>(
        &self,
        task: TaskId,
        host: MachineId,
        neighbours: impl Iterator<Item = &'a Job>,
    ) -> Option<Overlap> {
        let own = self.outlook_if_started(task, host)?;
        let each = |job: &Job| {
            Some(overlap(&self.model.matrix, own, self.outlook_or_detected(job)?, job.task(), self.now()))
        };
        neighbours.filter_map(each).min_by(|a, b| a.affinity.total_cmp(&b.affinity))
    }

    pub fn forecast(&self, task: TaskId, host: &Host) -> Option<Overlap> {
        self.forecast_beside(task, host.id, host.jobs.iter().filter(|job| job.task() != task))
    }

    /// By the kind of a task's first phase, the highest affinity that it could have here. It spares most
    /// of a long queue a forecast.
    pub fn ceilings(&self, host: &Host) -> Vec<f64> {
        let present: Vec<Kind> =
            host.jobs.iter().filter_map(|job| Some(self.outlook_or_detected(job)?.kind)).collect();
        let matrix = &self.model.matrix;
        let ceiling = |own| present.iter().map(|&kind| matrix.affinity(own, kind)).fold(1.0, f64::min);
        matrix.kinds().map(ceiling).collect()
    }
}
