//! What has become of each task. A run is deterministic, so all its forks share one history, and each
//! reads only as far as its own step.

use crate::scenario::{Cluster, MachineId, TaskId};

/// Steps count from 1, and 0 is not yet.
#[derive(Clone, Copy, Default)]
pub struct Visit {
    pub machine: u32,
    sent_step: u32,
    start_step: u32,
    finish_step: u32,
    /// When its transfer begins and ends.
    pub sent: f64,
    pub joined: f64,
    pub start: f64,
    pub finish: f64,
}

pub struct History {
    visits: Vec<Visit>,
    /// By machine, in the order of events.
    sent: Vec<Vec<TaskId>>,
    started: Vec<Vec<TaskId>>,
    finished: Vec<TaskId>,
}

impl History {
    pub fn new(cluster: &Cluster) -> Self {
        let by_machine = vec![Vec::new(); cluster.machines().len()];
        Self {
            visits: vec![Visit::default(); cluster.tasks().len()],
            sent: by_machine.clone(),
            started: by_machine,
            finished: Vec::new(),
        }
    }

    pub fn send(&mut self, step: u32, task: TaskId, machine: MachineId, sent: f64, joined: f64) {
        let visit = &mut self.visits[task.index()];
        if visit.sent_step == 0 {
            *visit = Visit { machine: machine.0, sent_step: step, sent, joined, ..*visit };
            self.sent[machine.index()].push(task);
        }
    }

    pub fn start(&mut self, step: u32, task: TaskId, start: f64, finish: f64) {
        let visit = &mut self.visits[task.index()];
        if visit.start_step == 0 {
            *visit = Visit { start_step: step, start, finish, ..*visit };
            self.started[visit.machine as usize].push(task);
        }
    }

    pub fn finish(&mut self, step: u32, task: TaskId) {
        let visit = &mut self.visits[task.index()];
        if visit.finish_step == 0 {
            visit.finish_step = step;
            self.finished.push(task);
        }
    }

    pub fn up_to(&self, step: u32) -> Past<'_> {
        Past { history: self, step }
    }
}

#[derive(Clone, Copy)]
pub struct Past<'a> {
    history: &'a History,
    step: u32,
}

impl<'a> Past<'a> {
    /// Only what has happened by now may be read from it.
    pub fn visit(self, task: TaskId) -> &'a Visit {
        &self.history.visits[task.index()]
    }

    pub fn is_sent(self, task: TaskId) -> bool {
        (1..=self.step).contains(&self.visit(task).sent_step)
    }

    pub fn has_started(self, task: TaskId) -> bool {
        (1..=self.step).contains(&self.visit(task).start_step)
    }

    pub fn has_finished(self, task: TaskId) -> bool {
        (1..=self.step).contains(&self.visit(task).finish_step)
    }

    pub fn sent(self, machine: MachineId) -> &'a [TaskId] {
        leading(&self.history.sent[machine.index()], |task| self.is_sent(task))
    }

    pub fn started(self, machine: MachineId) -> &'a [TaskId] {
        leading(&self.history.started[machine.index()], |task| self.has_started(task))
    }

    pub fn finished(self) -> &'a [TaskId] {
        leading(&self.history.finished, |task| self.has_finished(task))
    }
}

/// The tasks up to the first for which `holds` fails. It must fail for all the rest.
pub fn leading(tasks: &[TaskId], holds: impl Fn(TaskId) -> bool) -> &[TaskId] {
    &tasks[..tasks.partition_point(|&task| holds(task))]
}
