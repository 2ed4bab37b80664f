//! What the latest step decided, and why.

use super::{Scene, share, time};
use crate::base::units::significant;
use crate::base::words::{agreeing, counted, joined};
use crate::labs::colocate::foresight::Overlap;
use crate::labs::colocate::host::Job;
use crate::labs::colocate::policies::Knowledge;
use crate::labs::colocate::record::{Detection, Done, Step};
use crate::scenario::{MachineId, TaskId};

impl Scene<'_> {
    pub(super) fn sentence(&self) -> String {
        let what = match *self.step {
            Step::Begin => return self.beginning(),
            Step::Start(task, pick) => {
                let forecast = self.world.forecast(task, self.world.host(pick.host));
                let forecast = forecast.map(|worst| format!(" At worst {}.", self.overlap(worst)));
                let placed = format!("{} starts on {}: {}.", self.task(task), self.host(pick.host), pick.why);
                placed + &forecast.unwrap_or_default() + &self.rates(pick.host)
            }
            Step::Wait(task, others) => self.wait(task, others),
            Step::NewPhase(host, task) => {
                let job = self.world.host(host).job(task);
                let from = self.world.model.row(task).spans[job.phase - 1].kind;
                let (from, to) = (self.kind(from), self.kind(job.stretch.kind));
                format!("{} turns from {from} to {to}.{}", self.task(task), self.rates(host))
            }
            Step::Detect(host, task, detection) => self.detection(self.world.host(host).job(task), detection),
            Step::Review(ref review) => self.review(review),
            Step::Resume(host, task) => {
                let pause = time(self.world.model.settings().migration_time);
                let (task, name) = (self.task(task), self.host(host));
                format!("{task} resumes on {name} after a pause of {pause}.{}", self.rates(host))
            }
            Step::Finish { done, host, released, is_remembered } => {
                self.finish(done, host, released, is_remembered)
            }
            Step::Quiet => "the monitor has nothing new to report.".into(),
        };
        format!("At {}, {what}", time(self.world.now()))
    }

    fn beginning(&self) -> String {
        let model = &self.world.model;
        match (model.cluster.tasks().len(), model.runnable()) {
            (0, _) => "There are no tasks to run.".into(),
            (_, 0) => "No task can run on any host.".into(),
            (_, tasks) => {
                let hosts = counted(self.world.hosts.len(), "host");
                format!("{} will share {hosts}. Step forward to place the first.", counted(tasks, "task"))
            }
        }
    }

    /// `its io phase would meet A's io phase, an affinity of 0.51`
    fn overlap(&self, worst: Overlap) -> String {
        let (own, theirs, neighbour) =
            (self.kind(worst.own), self.kind(worst.theirs), self.task(worst.neighbour));
        format!(
            "its {own} phase would meet {neighbour}'s {theirs} phase, an affinity of {}",
            share(worst.affinity)
        )
    }

    /// ` Now A runs at ×0.83 and E at ×0.83.`
    fn rates(&self, host: MachineId) -> String {
        const MOST: usize = 3;
        let jobs: Vec<&Job> = self.world.host(host).running().collect();
        let rate = |(index, job): (usize, &&Job)| {
            let verb = if index == 0 { "runs " } else { "" };
            format!("{} {verb}at ×{}", self.task(job.task()), share(job.stretch.rate))
        };
        match jobs[..] {
            [] => String::new(),
            [job] => format!(" Now {} runs alone, at full speed.", self.task(job.task())),
            _ => {
                let mut rates: Vec<String> = jobs.iter().take(MOST).enumerate().map(rate).collect();
                rates.extend(
                    (jobs.len() > MOST)
                        .then(|| format!("{} beside them", counted(jobs.len() - MOST, "other"))),
                );
                let conflict =
                    if jobs.iter().any(|job| job.stretch.is_in_conflict) { ", in conflict" } else { "" };
                format!(" Now {}{conflict}.", joined(&rates, "and"))
            }
        }
    }

    fn wait(&self, task: TaskId, others: usize) -> String {
        let (world, name) = (self.world, self.task(task));
        let free = || world.hosts.iter().filter(|host| host.has_room());
        let open = free().filter(|host| world.model.is_eligible(task, host.id));
        let forecasts = open.filter_map(|host| Some((host.id, world.forecast(task, host)?)));
        let why = match forecasts.min_by(|a, b| b.1.affinity.total_cmp(&a.1.affinity)) {
            Some((host, best)) => format!(
                "it would conflict in every free slot. Even on {} {}, below the threshold of {}",
                self.host(host),
                self.overlap(best),
                share(world.model.matrix.threshold),
            ),
            None if free().next().is_some() => "it may use none of the free slots".into(),
            None => "every slot is taken".into(),
        };
        let likewise = (others > 0)
            .then(|| format!(" So {} {}.", agreeing(others, "does", "do"), counted(others, "more task")));
        format!("{name} waits: {why}.{}", likewise.unwrap_or_default())
    }

    fn detection(&self, job: &Job, Detection { from, to, lag }: Detection) -> String {
        let average = |kind: usize| format!("{} ({:.3})", self.kind(kind), job.watch.averages[kind]);
        let truth = match lag {
            Some(lag) => format!("That is {} after the true change", time(lag)),
            None if to == job.stretch.kind => "That corrects a false alarm".into(),
            None => format!("It is a false alarm: its true kind is {}", self.kind(job.stretch.kind)),
        };
        let task = self.task(job.task());
        format!(
            "the monitor sees {task} change: the average of {} has passed that of {}. {truth}.",
            average(to),
            average(from)
        )
    }

    fn finish(&self, done: Done, host: MachineId, released: usize, is_remembered: bool) -> String {
        let slowdown = match significant(done.slowdown(), 3).as_str() {
            "1" => "no longer than alone".into(),
            factor => format!("{factor} times its {} alone", time(done.alone)),
        };
        let (task, name) = (self.task(done.task), self.host(host));
        let mut text = format!(
            "{task} finishes on {name}. It took {}, {slowdown}.{}",
            time(done.took),
            self.rates(host)
        );
        if released > 0 {
            text += &format!(" That releases {}.", counted(released, "task"));
        }
        if is_remembered && self.world.rules.knowledge == Knowledge::History {
            text += " Its profile goes into the history.";
        }
        if self.world.is_finished() {
            text += " The run is over.";
        }
        text
    }
}
