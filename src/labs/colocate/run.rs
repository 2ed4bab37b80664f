//! A run as the player, the command line and the comparisons see it.

use super::policies::Rules;
use super::record::{Done, Step};
use super::show::Scene;
use super::world::World;
use crate::base::measure::Measure;
use crate::base::problem::Problem;
use crate::base::words::counted;
use crate::labs::report::RunsReport;
use crate::labs::{LabRun, Picture, Results, Status, Stepper, Summary, Views};
use crate::picture::chart::Chart;
use crate::scenario::Cluster;
use crate::scenario::link::Selection;
use crate::schedule::{Better, Metric, Outcome, Point, Run, Schedule};

#[derive(Clone)]
struct Simulation {
    world: World,
    latest: Step,
    steps: u64,
}

pub fn start(cluster: Cluster, rules: &'static Rules) -> Result<Box<dyn LabRun>, Problem> {
    Ok(Box::new(Simulation { world: World::new(cluster, rules)?, latest: Step::Begin, steps: 0 }))
}

impl Simulation {
    fn scene<'a>(&'a self, selection: &'a Selection) -> Scene<'a> {
        Scene { world: &self.world, step: &self.latest, selection }
    }

    fn schedule(&self) -> Schedule {
        let world = &self.world;
        let under_way = world.jobs().filter(|job| !job.is_paused).map(|job| Run {
            task: job.task(),
            machine: job.stretch.seat.host,
            start: job.landed,
            finish: f64::INFINITY,
            outcome: Outcome::Running,
        });
        let mut runs: Vec<Run> = world.record.runs.iter().copied().chain(under_way).collect();
        runs.sort_by(|a, b| a.start.total_cmp(&b.start).then(a.task.cmp(&b.task)));
        let point = Point { makespan: world.record.last_finish, cost: 0.0 };
        Schedule { runs, unscheduled: world.model.unscheduled.clone(), point }
    }

    fn report(&self) -> RunsReport<'_> {
        RunsReport {
            cluster: &self.world.model.cluster,
            schedule: self.schedule(),
            metrics: self.metrics(),
            notes: self.world.model.notes.clone(),
            is_finished: self.world.is_finished(),
        }
    }
}

impl Stepper for Simulation {
    fn step(&mut self) {
        self.latest = self.world.step();
        self.steps += 1;
    }

    fn status(&self) -> Status {
        let is_finished = self.world.is_finished();
        let is_milestone = matches!(&self.latest, Step::Review(review) if review.chosen().is_some());
        Status { step: self.steps, stage: 0, is_milestone, ends_stage: is_finished, is_finished }
    }

    fn stride(&self) -> u64 {
        32
    }

    fn footprint(&self) -> usize {
        self.world.footprint()
    }
}

impl Results for Simulation {
    fn schedules(&self) -> Vec<Schedule> {
        vec![self.schedule()]
    }

    fn metrics(&self) -> Vec<Metric> {
        use Measure::{Count, Number, Seconds};
        let (world, record) = (&self.world, &self.world.record);
        let mean =
            |of: fn(&Done) -> f64| record.done.iter().map(of).sum::<f64>() / record.done.count() as f64;
        let in_conflict = world.hosts.iter().fold(0.0, |sum, host| sum + host.conflict_time(world.now()));
        let lower = |key, title, measure, value: f64| Metric::new(key, title, measure, Better::Lower, value);
        vec![
            Metric::makespan((record.done.count() > 0 || world.is_finished()).then_some(record.last_finish)),
            lower("mean_slowdown", "Mean slowdown", Number, mean(Done::slowdown)),
            lower("conflict_time", "Time in conflict", Seconds, in_conflict),
            lower("migrations", "Migrations", Count, record.migrations.count() as f64),
            lower("mean_wait", "Mean wait", Seconds, mean(|done| done.waited)),
            lower("mean_lag", "Detection lag", Seconds, record.total_lag / record.changes_detected as f64),
            lower("false_alarms", "False alarms", Count, record.false_alarms as f64),
        ]
    }

    fn json(&self) -> String {
        self.report().json()
    }

    fn summary(&self) -> Summary {
        let (done, hosts) = (self.world.record.done.count(), self.world.hosts.len());
        self.report().summary(format!("{} finished on {}.", counted(done, "task"), counted(hosts, "host")))
    }
}

impl Views for Simulation {
    fn picture(&self, selection: &Selection) -> Picture {
        self.scene(selection).picture(self.metrics())
    }

    fn charts(&self, selection: &Selection) -> Vec<Chart> {
        self.scene(selection).charts()
    }
}
