//! What a script sees of a schedule in the making.

use super::list::ListSchedule;
use crate::labs::plan::model::Model;
use crate::scenario::{Cluster, MachineId, TaskId};
use crate::script::{MachineNow, Outlook, Pair, Scene, Script, TaskNow};
use std::rc::Rc;

/// The lab's script, with what it is told of each task.
#[derive(Clone)]
pub struct PlanScript {
    pub script: Script,
    /// By task: its level and its upward rank.
    tasks: Rc<[(usize, f64)]>,
}

pub struct PlanScene<'a> {
    schedule: &'a ListSchedule,
    tasks: Rc<[(usize, f64)]>,
}

impl PlanScript {
    pub fn new(model: &Model) -> Self {
        let mut tasks = vec![(0, 0.0); model.cluster.tasks().len()];
        for (level, rank) in model.upward_ranks().into_iter().enumerate() {
            tasks[model.levels[level].task.index()] = (level, rank);
        }
        Self { script: Script::new(&model.settings().script), tasks: tasks.into() }
    }

    pub fn level(&self, task: TaskId) -> usize {
        self.tasks[task.index()].0
    }

    pub fn scene<'a>(&self, schedule: &'a ListSchedule) -> PlanScene<'a> {
        PlanScene { schedule, tasks: self.tasks.clone() }
    }
}

impl Scene for PlanScene<'_> {
    fn cluster(&self) -> &Cluster {
        &self.schedule.model.cluster
    }

    /// A plan is made before anything runs.
    fn now(&self) -> f64 {
        0.0
    }

    fn task(&self, task: TaskId) -> TaskNow {
        TaskNow { waited: 0.0, rank: Some(self.tasks[task.index()].1) }
    }

    fn machine(&self, machine: MachineId) -> MachineNow {
        let ListSchedule { model, placed, partial, .. } = self.schedule;
        let entry = model.cluster.machine(machine);
        let own = placed.iter().filter(|&&(_, host)| host == machine);
        MachineNow {
            free_cores: entry.cores,
            free_memory: entry.memory.unwrap_or(f64::INFINITY),
            tasks: own.map(|&(level, _)| model.levels[level].task).collect(),
            free_at: Some(partial.load(model, machine).free),
        }
    }

    fn outlook(&self, (task, machine): Pair) -> Outlook {
        let schedule = self.schedule;
        let (level, _) = self.tasks[task.index()];
        let duration = schedule.model.levels[level].seconds_on(machine);
        let price = schedule.model.tariff(machine).price;
        if schedule.is_placed(level) || duration.is_infinite() {
            return Outlook::starting(schedule.starts[level], duration, price);
        }
        let placement = schedule.on_machine(level, machine, 0.0).placement;
        let cost = placement.point.cost - schedule.partial.point.cost;
        Outlook { duration, finish: placement.finish, cost, slowdown: None }
    }
}
