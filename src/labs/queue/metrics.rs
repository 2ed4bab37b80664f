//! The figures of the tasks that have finished, in all and by priority.

use super::history::Past;
use super::run::Run;
use crate::base::measure::Measure;
use crate::schedule::{Better, Metric};

/// The priorities that get figures of their own, from the highest down.
pub const MOST_CLASSES: usize = 20;

#[derive(Clone, Copy, Default)]
pub struct Tally {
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

pub struct Figures {
    pub all: Tally,
    pub classes: Vec<(u32, Tally)>,
    /// The core-seconds that there have been.
    capacity: f64,
}

impl Figures {
    pub fn new(run: &Run, past: Past) -> Self {
        Self::watching(run, past, |_| {})
    }

    /// Calls `watch` after each finish.
    pub fn watching(run: &Run, past: Past, mut watch: impl FnMut(&Self)) -> Self {
        let model = &run.model;
        let classes =
            model.priorities.iter().take(MOST_CLASSES).map(|&priority| (priority, Tally::default()));
        let cores: f64 = model.cluster.machines().map(|machine| model.cluster.machine(machine).cores).sum();
        let mut figures =
            Self { all: Tally::default(), classes: classes.collect(), capacity: cores * run.now };
        for &task in past.finished() {
            let (kind, visit) = (model.kind_of(task), past.visit(task));
            let (wait, satisfaction) =
                (visit.start - kind.promise.arrival, kind.promise.satisfaction(visit.finish));
            for tally in figures.tallies(kind.priority) {
                tally.tasks += 1;
                tally.on_time += usize::from(kind.promise.is_kept(visit.finish));
                tally.satisfaction += satisfaction;
                tally.last_finish = tally.last_finish.max(visit.finish);
                tally.waited += wait;
                tally.longest_wait = tally.longest_wait.max(wait);
                tally.core_seconds += kind.cores * (visit.finish - visit.start);
            }
            watch(&figures);
        }
        for running in run.stations.iter().flat_map(|station| station.room.running()) {
            let (kind, seconds) = (model.kind(running.row), run.now - past.visit(running.task).start);
            figures.tallies(kind.priority).for_each(|tally| tally.core_seconds += kind.cores * seconds);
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
            Metric::new("satisfaction", "Satisfaction", Measure::Share, Better::Higher, tally.satisfaction()),
            Metric::new("on_time", "On time", Measure::Share, Better::Higher, mean(tally.on_time as f64)),
            Metric::makespan(any(tally.last_finish)),
            Metric::new("mean_wait", "Mean wait", Measure::Seconds, Better::Lower, mean(tally.waited)),
            Metric::new(
                "longest_wait",
                "Longest wait",
                Measure::Seconds,
                Better::Lower,
                any(tally.longest_wait),
            ),
            Metric::new(
                "utilisation",
                "Cores in use (utilisation)",
                Measure::Share,
                Better::Higher,
                utilisation,
            ),
        ]
    }

    /// With one priority they would only repeat the whole.
    pub fn distinct_classes(&self) -> &[(u32, Tally)] {
        if self.classes.len() > 1 { &self.classes } else { &[] }
    }

    pub fn metrics(&self) -> Vec<Metric> {
        let of_class = |(priority, tally): &(u32, Tally)| {
            self.of(tally).map(|metric| Metric {
                key: format!("{}_priority_{priority}", metric.key),
                title: format!("{}, priority {priority}", metric.title),
                ..metric
            })
        };
        self.of(&self.all).into_iter().chain(self.distinct_classes().iter().flat_map(of_class)).collect()
    }

    /// A name and a tally for each priority, and then for all.
    pub fn rows(&self) -> impl Iterator<Item = (String, &Tally)> {
        let classes = self.distinct_classes().iter().map(|(priority, tally)| (priority.to_string(), tally));
        classes.chain([("All".into(), &self.all)])
    }
}

pub const COLUMNS: [&str; 8] =
    ["Priority", "Tasks", "Satisfaction", "On time", "Makespan", "Mean wait", "Longest wait", "Utilisation"];
