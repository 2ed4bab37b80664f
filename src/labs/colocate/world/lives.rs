//! A task's life: it arrives, starts, changes phase, may migrate, and finishes.

use super::{Event, World};
use crate::base::instant::no_later;
use crate::labs::colocate::host::Job;
use crate::labs::colocate::migration::Proposal;
use crate::labs::colocate::monitor::SAMPLES_A_PHASE;
use crate::labs::colocate::policies::Knowledge;
use crate::labs::colocate::queue::Waiting;
use crate::labs::colocate::record::{Done, Migration, Seat, Step};
use crate::scenario::{MachineId, TaskId};
use crate::schedule::{Outcome, Run};
use std::rc::Rc;

impl World {
    pub(super) fn arrive(&mut self) {
        let model = self.model.clone();
        while let Some(&row) = model.arrivals.get(self.arrived) {
            let arrival = model.cluster.scenario().tasks[row].arrival;
            if !no_later(arrival, self.now()) {
                return self.clock.schedule(arrival, Event::Arrive);
            }
            (self.arrived, self.has_arrived[row]) = (self.arrived + 1, true);
            let copies = model.rows[row].copies.clone();
            if self.waits.is_ready(&model.cluster, TaskId(copies.start)) {
                copies.for_each(|id| self.release(TaskId(id)));
            }
        }
    }

    fn release(&mut self, task: TaskId) {
        let row = self.model.cluster.task_row(task);
        let opening = self.model.rows[row].spans[0].kind as u8;
        self.queue.waiting.push_back(Waiting { task, row: row as u32, opening, since: self.now() });
    }

    pub fn start(&mut self, waiting: Waiting, host: MachineId) {
        let (now, seat) = (self.now(), self.host(host).free_seat());
        self.hosts[host.index()].add(Job::new(&self.model, waiting.task, seat, now, now - waiting.since));
        self.last_host = Some(host);
        self.set_rates(host);
    }

    pub(super) fn end_phase(&mut self, task: TaskId, host: MachineId) -> Step {
        let (now, job) = (self.clock.now(), self.hosts[host.index()].job_mut(task));
        let Some(&span) = self.model.row(task).spans.get(job.phase + 1) else {
            return self.finish(task, host);
        };
        job.settle(now, &mut self.record);
        (job.phase, job.left, job.stretch.kind) = (job.phase + 1, span.work, span.kind);
        job.samples_left = SAMPLES_A_PHASE;
        job.unreported_since = (job.detected != Some(span.kind)).then_some(now);
        self.set_rates(host);
        if self.rules.knowledge == Knowledge::Phases {
            self.queue.reopened.insert(host);
        }
        Step::NewPhase(host, task)
    }

    fn leave(&mut self, task: TaskId, machine: MachineId, outcome: Outcome) -> Job {
        let (now, mut job) = (self.now(), self.hosts[machine.index()].remove(task));
        job.settle(now, &mut self.record);
        self.record.runs.push(Run { task, machine, start: job.landed, finish: now, outcome });
        job
    }

    fn finish(&mut self, task: TaskId, host: MachineId) -> Step {
        let (now, job) = (self.now(), self.leave(task, host, Outcome::Done));
        let done = Done { task, waited: job.waited, took: now - job.started, alone: job.alone };
        self.record.done.push(done);
        self.record.last_finish = now;
        let memory = &mut self.history[self.model.cluster.task_row(task)];
        let is_remembered =
            job.sightings.learn(memory.as_deref()).map(|new| *memory = Some(Rc::new(new))).is_some();
        self.set_rates(host);
        self.notice(host);
        let mut followers = self.waits.finish(&self.model.cluster, task);
        followers.retain(|&follower| self.has_arrived[self.model.cluster.task_row(follower)]);
        followers.iter().for_each(|&follower| self.release(follower));
        Step::Finish { done, host, released: followers.len(), is_remembered }
    }

    pub fn migrate(&mut self, from: MachineId, Proposal { mover, to, partner, .. }: Proposal) {
        let mover = self.leave(mover, from, Outcome::Moved);
        let vacated = mover.stretch.seat;
        match partner.map(|partner| self.leave(partner, to, Outcome::Moved)) {
            Some(partner) => {
                let taken = partner.stretch.seat;
                self.send(partner, vacated, true);
                self.send(mover, taken, true);
            }
            None => {
                self.hosts[from.index()].held.push(vacated.slot);
                self.send(mover, self.host(to).free_seat(), false);
            }
        }
        for host in [from, to] {
            self.set_rates(host);
            self.notice(host);
        }
    }

    fn send(&mut self, mut job: Job, to: Seat, is_trade: bool) {
        let (task, from, start) = (job.task(), job.stretch.seat, self.now());
        job.depart(&self.model, to);
        self.hosts[to.host.index()].add(job);
        self.record.migrations.push(Migration { task, from, to, start, is_trade });
        let held = (!is_trade).then_some((from.host, from.slot));
        self.clock.schedule(start + self.model.settings().migration_time, Event::Resume(task, to.host, held));
    }

    pub(super) fn resume(&mut self, task: TaskId, host: MachineId, held: Option<(MachineId, usize)>) -> Step {
        let (now, job) = (self.clock.now(), self.hosts[host.index()].job_mut(task));
        (job.is_paused, job.landed, job.stretch.start) = (false, now, now);
        self.set_rates(host);
        if let Some((source, slot)) = held {
            self.hosts[source.index()].held.retain(|&other| other != slot);
            self.notice(source);
        }
        Step::Resume(host, task)
    }
}
