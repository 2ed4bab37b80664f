//! The state of a run, and the loop that takes it from one step to the next.

mod lives;
mod sampling;

use super::history::Memory;
use super::host::{Host, Job};
use super::matrix::Kind;
use super::migration::Agenda;
use super::model::{Model, spans};
use super::policies::{Knowledge, Rules};
use super::queue::{Queue, Waiting};
use super::record::{Record, Step};
use crate::base::dice::Dice;
use crate::base::instant::slack;
use crate::base::problem::Problem;
use crate::labs::clock::Clock;
use crate::labs::waits::Waits;
use crate::scenario::{Cluster, MachineId, Task, TaskId};
use std::rc::Rc;

/// The samples and events after which a step ends even if nothing has come of them.
const EFFORT_A_STEP: usize = 200_000;

/// At one instant they happen in this order, and the decisions follow.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    /// What the sample just taken has found.
    Verdict(TaskId, MachineId, Kind),
    Sample,
    /// With the host's version.
    PhaseEnd(TaskId, MachineId, u32),
    /// With the host and the slot that it has held meanwhile.
    Resume(TaskId, MachineId, Option<(MachineId, usize)>),
    Arrive,
}

#[derive(Clone)]
pub struct World {
    pub model: Rc<Model>,
    pub rules: &'static Rules,
    pub hosts: Vec<Host>,
    pub queue: Queue,
    pub agenda: Agenda,
    /// By row.
    pub history: Vec<Option<Rc<Memory>>>,
    pub record: Record,
    /// For the policies.
    pub dice: Dice,
    pub last_host: Option<MachineId>,
    clock: Clock<Event>,
    waits: Waits,
    /// How many of the model's arrivals have come, and by row whether it has.
    arrived: usize,
    has_arrived: Vec<bool>,
    /// The next sample's time in periods since the first arrival, while the monitor is awake.
    next_sample: Option<f64>,
    effort: usize,
}

impl World {
    pub fn new(cluster: Cluster, rules: &'static Rules) -> Result<Self, Problem> {
        let waits = Waits::new(&cluster);
        let model = Rc::new(Model::new(cluster, &waits)?);
        let remembered = |task: &Rc<Task>| {
            let profile = model.settings().history.get(&task.name)?;
            let spans = Some(spans(&profile.phases, &model.matrix)).filter(|spans| !spans.is_empty())?;
            Some(Rc::new(Memory { runs: profile.runs, spans, is_new: false }))
        };
        let mut world = Self {
            rules,
            hosts: model.cluster.machines().map(|id| Host::new(id, model.slots(id))).collect(),
            queue: Queue::default(),
            agenda: Agenda::default(),
            history: model.cluster.scenario().tasks.iter().map(remembered).collect(),
            record: Record::default(),
            dice: Dice::new(model.settings().seed, 0),
            last_host: None,
            clock: Clock::default(),
            waits,
            arrived: 0,
            has_arrived: vec![false; model.rows.len()],
            next_sample: None,
            effort: 0,
            model,
        };
        world.clock.schedule(0.0, Event::Arrive);
        Ok(world)
    }

    pub fn now(&self) -> f64 {
        self.clock.now()
    }

    pub fn host(&self, id: MachineId) -> &Host {
        &self.hosts[id.index()]
    }

    pub fn jobs(&self) -> impl Iterator<Item = &Job> {
        self.hosts.iter().flat_map(|host| &host.jobs)
    }

    /// The kind that the policy expects a waiting task to begin with.
    pub fn opening(&self, waiting: &Waiting) -> Option<Kind> {
        match self.rules.knowledge {
            Knowledge::Phases => Some(waiting.opening.into()),
            _ => self.profile(waiting.row as usize).map(|spans| spans[0].kind),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.record.done.count() == self.model.runnable()
    }

    /// About how many bytes a copy takes.
    pub fn footprint(&self) -> usize {
        let hosts = size_of_val(&self.hosts[..]) + self.jobs().count() * size_of::<Job>();
        let tasks = self.queue.waiting.len() * size_of::<Waiting>() + 9 * self.history.len();
        hosts + tasks + self.record.footprint() + self.clock.footprint() + self.waits.footprint()
    }

    /// The run must not be finished.
    pub fn step(&mut self) -> Step {
        self.effort = 0;
        while self.effort < EFFORT_A_STEP {
            self.effort += 1;
            if self.clock.peek_due().is_none()
                && let Some(step) = self.review().or_else(|| self.dispatch())
            {
                return step;
            }
            let event = self.clock.pop().expect("an empty host refuses no task, so some task is under way");
            if let Some(step) = self.handle(event) {
                return step;
            }
        }
        Step::Quiet
    }

    fn handle(&mut self, event: Event) -> Option<Step> {
        match event {
            Event::Verdict(task, host, kind) => return self.report(task, host, kind),
            Event::PhaseEnd(task, host, version) if version == self.host(host).version => {
                return Some(self.end_phase(task, host));
            }
            Event::Resume(task, host, held) => return Some(self.resume(task, host, held)),
            Event::PhaseEnd(..) => {}
            Event::Sample => self.sample(),
            Event::Arrive => self.arrive(),
        }
        None
    }

    fn set_rates(&mut self, id: MachineId) {
        let (now, host) = (self.clock.now(), &mut self.hosts[id.index()]);
        if let Some((time, task)) = host.set_rates(&self.model.matrix, now, &mut self.record) {
            self.clock.schedule(time, Event::PhaseEnd(task, id, host.version));
            if self.next_sample.is_none() {
                let elapsed = now - self.model.first_arrival + slack(now);
                self.plan_sample((elapsed / self.model.settings().period).floor() + 1.0);
            }
        }
    }

    /// The scheduler learns that something has changed on the host.
    fn notice(&mut self, host: MachineId) {
        self.hosts[host.index()].look_again(&self.model.matrix);
        self.queue.reopened.insert(host);
        if self.rules.migrates {
            self.agenda.changed.insert(host);
        }
    }
}
