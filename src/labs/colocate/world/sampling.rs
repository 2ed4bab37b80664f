//! The monitor's rounds, and its reports to the scheduler.

use super::{Event, World};
use crate::labs::colocate::matrix::Kind;
use crate::labs::colocate::record::{Detection, Step};
use crate::scenario::{MachineId, TaskId};

impl World {
    pub(super) fn plan_sample(&mut self, periods: f64) {
        self.next_sample = Some(periods);
        self.clock.schedule(self.model.first_arrival + periods * self.model.settings().period, Event::Sample);
    }

    pub(super) fn sample(&mut self) {
        let (now, settings, mut taken) = (self.now(), self.model.settings(), 0);
        let jobs = self.hosts.iter_mut().flat_map(|host| &mut host.jobs);
        for job in jobs.filter(|job| !job.is_paused && job.samples_left > 0) {
            if job.stretch.samples == 0 {
                job.stretch.first_sample = now;
            }
            (job.stretch.samples, job.samples_left, taken) =
                (job.stretch.samples + 1, job.samples_left - 1, taken + 1);
            job.watch.sample(settings, job.stretch.kind);
            if let Some(kind) = job.watch.verdict.filter(|&kind| job.detected != Some(kind)) {
                self.clock.schedule(now, Event::Verdict(job.task(), job.stretch.seat.host, kind));
            }
        }
        self.effort += taken + self.hosts.len() / 16;
        if let Some(periods) = self.next_sample.take().filter(|_| taken > 0) {
            self.plan_sample(periods + 1.0);
        }
    }

    /// A change of verdict is a step only under a policy that acts on it.
    pub(super) fn report(&mut self, task: TaskId, id: MachineId, kind: Kind) -> Option<Step> {
        let (now, host) = (self.clock.now(), &mut self.hosts[id.index()]);
        host.jobs.iter_mut().for_each(|job| job.may_move = !job.is_paused);
        let job = host.job_mut(task);
        job.note_sighting(now);
        let (earlier, is_true) = (job.detected.replace(kind), kind == job.stretch.kind);
        let lag = job.unreported_since.take_if(|_| is_true).map(|since| now - since);
        self.record.false_alarms += u64::from(!is_true);
        self.record.changes_detected += u64::from(lag.is_some());
        self.record.total_lag += lag.unwrap_or(0.0);
        if !self.rules.migrates {
            return None;
        }
        self.notice(id);
        self.agenda.suspects.insert(id, true);
        Some(Step::Detect(id, task, Detection { from: earlier?, to: kind, lag }))
    }
}
