//! What has become of each task. A run is deterministic, so all its forks share one history, and each
//! reads only as far as its own step. Unlike a `Journal`, it is looked up by task and by machine.

use crate::scenario::{Cluster, MachineId, TaskId};

/// Steps count from 1, and 0 is not yet.
#[derive(Clone, Copy, Default)]
pub(crate) struct Record {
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

pub(crate) struct History {
    records: Vec<Record>,
    /// By machine, in the order of events.
    sent: Vec<Vec<TaskId>>,
    started: Vec<Vec<TaskId>>,
    finished: Vec<TaskId>,
}

impl History {
    pub fn new(cluster: &Cluster) -> Self {
        let by_machine = vec![Vec::new(); cluster.machines().len()];
        Self {
            records: vec![Record::default(); cluster.tasks().len()],
            sent: by_machine.clone(),
            started: by_machine,
            finished: Vec::new(),
        }
    }

    pub fn send(&mut self, step: u32, task: TaskId, machine: MachineId, sent: f64, joined: f64) {
        let record = &mut self.records[task.index()];
        if record.sent_step == 0 {
            *record = Record { machine: machine.0, sent_step: step, sent, joined, ..*record };
            self.sent[machine.index()].push(task);
        }
    }

    pub fn start(&mut self, step: u32, task: TaskId, start: f64, finish: f64) {
        let record = &mut self.records[task.index()];
        if record.start_step == 0 {
            *record = Record { start_step: step, start, finish, ..*record };
            self.started[record.machine as usize].push(task);
        }
    }

    pub fn finish(&mut self, step: u32, task: TaskId) {
        let record = &mut self.records[task.index()];
        if record.finish_step == 0 {
            record.finish_step = step;
            self.finished.push(task);
        }
    }

    pub(crate) fn up_to(&self, step: u32) -> Past<'_> {
        Past { history: self, step }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Past<'a> {
    history: &'a History,
    step: u32,
}

impl<'a> Past<'a> {
    /// Only what has happened by now may be read from it.
    pub fn record(self, task: TaskId) -> &'a Record {
        &self.history.records[task.index()]
    }

    pub(crate) fn is_sent(self, task: TaskId) -> bool {
        (1..=self.step).contains(&self.record(task).sent_step)
    }

    pub(crate) fn has_started(self, task: TaskId) -> bool {
        (1..=self.step).contains(&self.record(task).start_step)
    }

    pub(crate) fn has_finished(self, task: TaskId) -> bool {
        (1..=self.step).contains(&self.record(task).finish_step)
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
pub(crate) fn leading(tasks: &[TaskId], holds: impl Fn(TaskId) -> bool) -> &[TaskId] {
    &tasks[..tasks.partition_point(|&task| holds(task))]
}
