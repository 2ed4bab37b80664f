//! The figures of the tasks that have finished, in all and by priority.

use crate::base::measure::Measure::{Seconds, Share};
use crate::base::wording::Wording;
use crate::base::words::grouped;
use crate::labs::queue::run::{Past, Run};
use crate::schedule::Better::{Higher, Lower};
use crate::schedule::Metric;

/// The priorities that get figures of their own, from the highest down.
pub(super) const MOST_CLASSES: usize = 20;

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
}

impl Figures {
    pub fn new(run: &Run, past: Past) -> Self {
        Self::watching(run, past, |_| {})
    }

    /// Calls `watch` after each finish.
    pub(super) fn watching(run: &Run, past: Past, mut watch: impl FnMut(&Self)) -> Self {
        let model = &run.model;
        let classes =
            model.priorities.iter().take(MOST_CLASSES).map(|&priority| (priority, Tally::default()));
        let cores: f64 = model.cluster.machines().map(|machine| model.cluster.machine(machine).cores).sum();
        let elapsed = (run.now - model.cluster.first_arrival()).max(0.0);
        let mut figures =
            Self { all: Tally::default(), classes: classes.collect(), capacity: cores * elapsed };
        for &task in past.finished() {
            let spec = model.spec_of(task);
            let record = past.record(task);
            let wait = record.start - spec.promise.arrival;
            let satisfaction = spec.promise.satisfaction(record.finish);
            for tally in figures.tallies(spec.priority) {
                tally.tasks += 1;
                tally.on_time += usize::from(spec.promise.is_kept(record.finish));
                tally.satisfaction += satisfaction;
                tally.last_finish = tally.last_finish.max(record.finish);
                tally.waited += wait;
                tally.longest_wait = tally.longest_wait.max(wait);
                tally.core_seconds += spec.cores * (record.finish - record.start);
            }
            watch(&figures);
        }
        for running in run.stations.iter().flat_map(|station| station.room.running()) {
            let spec = model.spec(running.row);
            let seconds = run.now - past.record(running.task).start;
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
        self.of(&self.all).into_iter().chain(self.distinct_classes().iter().flat_map(of_class)).collect()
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
