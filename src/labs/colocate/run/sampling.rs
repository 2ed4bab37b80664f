//! The monitor's rounds, and its reports to the scheduler.

use super::state::{Event, Refusal, State};
use super::step::{Detection, Step};
use crate::labs::colocate::model::Kind;
use crate::scenario::{MachineId, TaskId};

impl State {
    pub(super) fn sample(&mut self) {
        let now = self.now();
        let settings = self.model.settings();
        let mut taken = 0;
        let tasks = self.hosts.iter_mut().flat_map(|host| &mut host.tasks);
        for active in tasks.filter(|active| !active.is_paused && active.samples_left > 0) {
            if active.stretch.samples == 0 {
                active.stretch.first_sample = now;
            }
            active.stretch.samples += 1;
            active.samples_left -= 1;
            taken += 1;
            active.monitor.sample(settings, active.stretch.kind);
            if let Some(kind) = active.monitor.verdict.filter(|&kind| active.detected != Some(kind)) {
                self.clock.schedule(now, Event::Verdict(active.task(), active.stretch.slot.host, kind));
            }
        }
        self.effort += taken + self.hosts.len() / 16;
        if let Some(periods) = self.next_sample.take().filter(|_| taken > 0) {
            self.plan_sample(periods + 1.0);
        }
    }

    /// A change of verdict is a step only under a policy that acts on it.
    pub(super) fn report(&mut self, task: TaskId, id: MachineId, kind: Kind) -> Option<Step> {
        let now = self.clock.now();
        let host = &mut self.hosts[id.index()];
        host.tasks.iter_mut().for_each(|active| active.may_move = !active.is_paused);
        let active = host.active_mut(task);
        active.note_observation(now);
        let earlier = active.detected.replace(kind);
        let is_true = kind == active.stretch.kind;
        let lag = active.unreported_since.take_if(|_| is_true).map(|since| now - since);
        self.record.false_alarms += u64::from(!is_true);
        self.record.changes_detected += u64::from(lag.is_some());
        self.record.total_lag += lag.unwrap_or(0.0);
        if !self.rules.migrates {
            return None;
        }
        self.mark_changed(id);
        self.due_reviews.hosts.insert(id, Refusal::Reported);
        Some(Step::Detect(id, task, Detection { from: earlier?, to: kind, lag }))
    }
}
