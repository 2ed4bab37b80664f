//! The figures of the tasks that have finished, in all and by priority.

use crate::base::measure::Measure::{Count, Number, Seconds, Share};
use crate::base::wording::Wording;
use crate::base::words::grouped;
use crate::labs::queue::model::Model;
use crate::labs::queue::model::formulas::bounded_slowdown;
use crate::labs::queue::run::{Past, Run};
use crate::scenario::TaskId;
use crate::schedule::Better::{Higher, Lower};
use crate::schedule::Metric;

/// The priorities that get figures of their own, from the highest down.
pub(super) const MOST_CLASSES: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct Finished {
    pub task: TaskId,
    pub arrival: f64,
    pub first_start: f64,
    pub finish: f64,
    /// Its run time.
    pub seconds: f64,
    /// Turnaround less run time.
    pub wait: f64,
}

impl Finished {
    /// Of a task that was never interrupted.
    pub fn in_one_run(model: &Model, task: TaskId, start: f64, finish: f64) -> Self {
        let arrival = model.spec_of(task).promise.arrival;
        Self { task, arrival, first_start: start, finish, seconds: finish - start, wait: start - arrival }
    }

    pub fn turnaround(&self) -> f64 {
        self.finish - self.arrival
    }

    pub fn slowdown(&self) -> f64 {
        bounded_slowdown(self.turnaround(), self.seconds)
    }
}

/// What has been done by some step, under any policy.
#[derive(Default)]
pub(super) struct Progress {
    pub now: f64,
    /// By rising finish.
    pub finished: Vec<Finished>,
    /// The seconds for which each unfinished task has run.
    pub begun: Vec<(TaskId, f64)>,
    pub preemptions: usize,
}

impl Progress {
    pub fn of_dispatch(run: &Run, past: Past) -> Self {
        let finished =
            |&task| Finished::in_one_run(&run.model, task, past.record(task).start, past.record(task).finish);
        let running = run.stations.iter().flat_map(|station| station.room.running());
        Self {
            now: run.now,
            finished: past.finished().iter().map(finished).collect(),
            begun: running.map(|running| (running.task, run.now - past.record(running.task).start)).collect(),
            preemptions: 0,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub tasks: usize,
    pub on_time: usize,
    satisfaction: f64,
    pub last_finish: f64,
    waited: f64,
    longest_wait: f64,
    core_seconds: f64,
}

impl Tally {
    pub fn satisfaction(&self) -> Option<f64> {
        (self.tasks > 0).then(|| self.satisfaction / self.tasks as f64)
    }
}

pub(super) struct Figures {
    pub all: Tally,
    pub classes: Vec<(u32, Tally)>,
    /// The core-seconds that there have been since the first arrival.
    capacity: f64,
    /// Those that are given only for all tasks together.
    pub overall: [Metric; 5],
}

impl Figures {
    pub fn new(model: &Model, progress: &Progress) -> Self {
        Self::watching(model, progress, |_| {})
    }

    /// Calls `watch` after each finish.
    pub(super) fn watching(model: &Model, progress: &Progress, mut watch: impl FnMut(&Self)) -> Self {
        let classes =
            model.priorities.iter().take(MOST_CLASSES).map(|&priority| (priority, Tally::default()));
        let cores: f64 = model.cluster.machines().map(|machine| model.cluster.machine(machine).cores).sum();
        let elapsed = (progress.now - model.cluster.first_arrival()).max(0.0);
        let mut figures = Self {
            all: Tally::default(),
            classes: classes.collect(),
            capacity: cores * elapsed,
            overall: overall(model, progress),
        };
        for &Finished { task, finish, seconds, wait, .. } in &progress.finished {
            let spec = model.spec_of(task);
            let satisfaction = spec.promise.satisfaction(finish);
            for tally in figures.tallies(spec.priority) {
                tally.tasks += 1;
                tally.on_time += usize::from(spec.promise.is_kept(finish));
                tally.satisfaction += satisfaction;
                tally.last_finish = tally.last_finish.max(finish);
                tally.waited += wait;
                tally.longest_wait = tally.longest_wait.max(wait);
                tally.core_seconds += spec.cores * seconds;
            }
            watch(&figures);
        }
        for &(task, seconds) in &progress.begun {
            let spec = model.spec_of(task);
            figures.tallies(spec.priority).for_each(|tally| tally.core_seconds += spec.cores * seconds);
        }
        figures
    }

    fn tallies(&mut self, priority: u32) -> impl Iterator<Item = &mut Tally> {
        let class = self.classes.iter_mut().find(|(own, _)| *own == priority);
        class.map(|(_, tally)| tally).into_iter().chain([&mut self.all])
    }

    pub fn of(&self, tally: &Tally) -> [Metric; 6] {
        let any = |value: f64| (tally.tasks > 0).then_some(value);
        let mean = |sum: f64| any(sum / tally.tasks as f64);
        let utilisation = tally.core_seconds / self.capacity;
        [
            Metric::new("satisfaction", &say!("Satisfaction"), Share, Higher, tally.satisfaction()),
            Metric::new("on_time", &say!("On time"), Share, Higher, mean(tally.on_time as f64)),
            Metric::makespan(any(tally.last_finish)),
            Metric::new("mean_wait", &say!("Mean wait"), Seconds, Lower, mean(tally.waited)),
            Metric::new("longest_wait", &say!("Longest wait"), Seconds, Lower, any(tally.longest_wait)),
            Metric::new("utilisation", &say!("Cores in use (utilisation)"), Share, Higher, utilisation),
        ]
    }

    /// With one priority they would only repeat the whole.
    pub(super) fn distinct_classes(&self) -> &[(u32, Tally)] {
        if self.classes.len() > 1 { &self.classes } else { &[] }
    }

    pub fn metrics(&self) -> Vec<Metric> {
        let of_class = |(priority, tally): &(u32, Tally)| {
            self.of(tally).map(|metric| Metric {
                key: format!("{}_priority_{priority}", metric.key),
                title: say!("{metric}, priority {priority}", metric = metric.title, priority),
                ..metric
            })
        };
        let by_class = self.distinct_classes().iter().flat_map(of_class);
        self.of(&self.all).into_iter().chain(by_class).chain(self.overall.clone()).collect()
    }

    /// The figures that the table by priority lacks, in a sentence.
    pub fn overall_sentence(&self) -> String {
        let [turnaround, response, slowdown, _, fairness] =
            self.overall.each_ref().map(|metric| metric.written(""));
        say!(
            "Mean turnaround is {turnaround}, mean first wait {response}, bounded slowdown {slowdown} and fairness {fairness}.",
            turnaround,
            response,
            slowdown,
            fairness
        )
    }

    /// Under `COLUMNS`: one for each priority, and then one for all.
    pub fn rows(&self, write: impl Fn(Metric) -> String) -> Vec<Vec<String>> {
        let row = |(name, tally): (String, &Tally)| {
            [name, grouped(tally.tasks)].into_iter().chain(self.of(tally).map(&write)).collect()
        };
        let classes = self.distinct_classes().iter().map(|(priority, tally)| (priority.to_string(), tally));
        classes.chain([(say!("All"), &self.all)]).map(row).collect()
    }
}

fn overall(model: &Model, progress: &Progress) -> [Metric; 5] {
    let finished = &progress.finished;
    let mean = |of: fn(&Finished) -> f64| finished.iter().map(of).sum::<f64>() / finished.len() as f64;
    let first_wait = mean(|done| done.first_start - done.arrival);
    let preemptions = (model.runnable > 0).then_some(progress.preemptions as f64);
    [
        Metric::new("mean_turnaround", &say!("Mean turnaround"), Seconds, Lower, mean(Finished::turnaround)),
        Metric::new("mean_first_wait", &say!("Mean first wait (response)"), Seconds, Lower, first_wait),
        Metric::new("bounded_slowdown", &say!("Bounded slowdown"), Number, Lower, mean(Finished::slowdown)),
        Metric::new("preemptions", &say!("Preemptions"), Count, Lower, preemptions),
        Metric::new("fairness", &say!("Fairness"), Number, Higher, fairness(model, finished)),
    ]
}

/// Jain's index of the owners' mean bounded slowdown: 1 if all fare alike, and 1 / n at the least.
fn fairness(model: &Model, finished: &[Finished]) -> f64 {
    let mut owners = vec![(0.0, 0.0); model.owners.len()];
    for done in finished {
        match model.spec_of(done.task).owner {
            Some(owner) => {
                let (sum, count) = &mut owners[owner as usize];
                *sum += done.slowdown();
                *count += 1.0;
            }
            None => owners.push((done.slowdown(), 1.0)),
        }
    }
    let means = || owners.iter().filter(|(_, count)| *count > 0.0).map(|(sum, count)| sum / count);
    let sum: f64 = means().sum();
    sum * sum / (means().count() as f64 * means().map(|mean| mean * mean).sum::<f64>())
}

pub(super) const COLUMNS: [Wording; 8] = [
    say!(const "Priority"),
    say!(const "Tasks"),
    say!(const "Satisfaction"),
    say!(const "On time"),
    say!(const "Makespan"),
    say!(const "Mean wait"),
    say!(const "Longest wait"),
    say!(const "Utilisation"),
];
