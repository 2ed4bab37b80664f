//! The line and the machines at one moment, and the changes to them that all policies share.

use super::calendar::Calendar;
use super::gaps::{Candidates, Present};
use super::job::{Active, Done, Job, Place, Stint};
use super::shares::Shares;
use super::step::{Move, Reason, Start};
use crate::base::instant::{earlier, rounding};
use crate::base::number::TOLERANCE;
use crate::labs::journal::Journal;
use crate::labs::queue::model::line::{LineModel, Rank};
use crate::labs::queue::run::load::Load;
use crate::labs::queue::run::room::{Room, Running};
use crate::scenario::{MachineId, TaskId};
use crate::schedule::Outcome;
use crate::script::Script;
use std::collections::BTreeMap;
use std::rc::Rc;

/// What a policy keeps beside the line.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Books {
    Nothing,
    Candidates,
    Calendar,
    Shares,
    Script,
}

#[derive(Clone)]
pub(crate) struct State {
    pub model: Rc<LineModel>,
    pub now: f64,
    pub line: BTreeMap<Place, Job>,
    pub running: BTreeMap<TaskId, Active>,
    /// By machine. A task is held there until its planned end.
    pub rooms: Vec<Room>,
    /// Those that have stopped at this instant. One that gets its machine back goes on in the same run.
    pub stopped: BTreeMap<TaskId, Active>,
    /// What their machines would hold had they not stopped. A task that does not fit beside that pays a switch.
    claimed: BTreeMap<MachineId, Load>,
    /// Those that are over.
    pub stints: Journal<Stint>,
    pub done: Journal<Done>,
    pub books: Books,
    pub candidates: Candidates,
    pub calendar: Calendar,
    pub shares: Shares,
    pub script: Option<Script>,
    turns: u32,
    starts: u32,
}

impl State {
    pub(super) fn new(model: LineModel, books: Books) -> Self {
        let cluster = &model.base.cluster;
        let room = |machine| Room::new(cluster.scenario().machines[cluster.machine_row(machine)].clone());
        Self {
            now: 0.0,
            line: BTreeMap::new(),
            running: BTreeMap::new(),
            rooms: cluster.machines().map(room).collect(),
            stopped: BTreeMap::new(),
            claimed: BTreeMap::new(),
            stints: Journal::default(),
            done: Journal::default(),
            books,
            candidates: Candidates::default(),
            calendar: Calendar::new(if books == Books::Calendar { cluster.machines().len() } else { 0 }),
            shares: if books == Books::Shares { Shares::new(&model) } else { Shares::default() },
            script: (books == Books::Script).then(|| Script::new(&model.settings().script)),
            turns: 0,
            starts: 0,
            model: Rc::new(model),
        }
    }

    pub fn present(&self) -> Present<'_> {
        Present { model: &self.model, rooms: &self.rooms, now: self.now }
    }

    pub fn head(&self) -> Option<Place> {
        self.line.keys().next().copied()
    }

    pub fn fastest_with_room(&self, task: TaskId) -> Option<MachineId> {
        self.present().with_room(task).next()
    }

    pub fn head_if_it_fits(&self) -> Option<Move> {
        let head = self.head()?;
        Some(Move::Start(head, self.fastest_with_room(head.task())?, Reason::Head))
    }

    /// The number that would order the job in the line. Policies see estimates, never true times.
    pub fn rank_of(&self, job: &Job) -> f64 {
        let spec = self.model.spec(job.task());
        match self.model.rank {
            Rank::Arrival | Rank::Turn | Rank::Share => 0.0,
            Rank::Estimate => spec.estimate,
            Rank::TimeLeft => spec.estimate - spec.seconds + job.left_of(spec.seconds),
            Rank::Priority => self.model.base.spec_of(job.task()).priority.into(),
            Rank::Level => job.level as f64,
        }
    }

    /// Ranks this close to each other are a tie.
    pub(super) fn margin(&self, rank: f64) -> f64 {
        match self.model.rank {
            Rank::Estimate => TOLERANCE * rank,
            Rank::TimeLeft => (TOLERANCE * rank).max(rounding(self.now)),
            _ => 0.0,
        }
    }

    /// Behind all that have had one, under a policy with slices.
    pub(super) fn next_turn(&mut self) -> u32 {
        self.turns += u32::from(!self.model.slices.is_empty());
        self.turns
    }

    pub(super) fn admit(&mut self, task: TaskId) {
        let seniority = self.model.seniority(task);
        let whole = self.model.spec(task).seconds;
        let place = Place::new(0.0, self.next_turn(), seniority);
        self.join(Job {
            place,
            joined: 0.0,
            left: whole,
            whole,
            ran: 0.0,
            slice_used: 0.0,
            level: 0,
            first_start: None,
        });
        match self.books {
            Books::Nothing | Books::Script => {}
            Books::Candidates => self.candidates.join(&self.model, seniority),
            Books::Calendar => self.calendar.join(seniority),
            Books::Shares => self.shares.join(&self.model, seniority),
        }
    }

    /// The job keeps its turn.
    pub(super) fn join(&mut self, job: Job) {
        let rank = self.rank_of(&job);
        let margin = self.margin(rank);
        // A rank that ties with one in the line becomes that very number, so that seniority decides.
        let near = self.line.range(Place::first_with(rank - margin)..).next().map(|(place, _)| place.rank());
        let rank = near.filter(|&near| near <= rank + margin).unwrap_or(rank);
        let place = Place::new(rank, job.place.turn, job.place.seniority);
        self.line.insert(place, Job { place, joined: self.now, ..job });
    }

    pub(super) fn start(&mut self, place: Place, machine: MachineId, reason: Reason) -> Start {
        let task = place.task();
        let stood = self.line.remove(&place).expect("a policy starts a task in the line");
        if let Reason::Interrupts(victims) = &reason {
            for &victim in victims.iter() {
                let active = self.running[&victim].at(self.now);
                self.stop(active);
            }
        }
        match self.books {
            Books::Nothing | Books::Script => {}
            Books::Candidates => self.candidates.leave(&self.model, place.seniority),
            Books::Calendar => self.calendar.start(place.seniority),
            Books::Shares => self.shares.start(&self.model, place.seniority),
        }
        let earlier_run = self.stopped.remove(&task);
        let resumed = earlier_run.filter(|stopped| stopped.stint.machine == machine);
        let active = match resumed {
            Some(stopped) => Active { job: Job { first_start: stopped.job.first_start, ..stood }, ..stopped },
            None => {
                self.stints.extend(earlier_run.map(|stopped| stopped.stint));
                self.begin_stint(stood, machine)
            }
        };
        let row = self.model.base.cluster.task_row(task) as u32;
        self.rooms[machine.index()].hold(&self.model.base, Running { task, row, finish: active.planned_end });
        self.running
            .insert(task, Active { stint: Stint { outcome: Outcome::Running, ..active.stint }, ..active });
        Start { job: stood, machine, reason, resumes: resumed.is_some() }
    }

    fn begin_stint(&mut self, job: Job, machine: MachineId) -> Active {
        let task = job.task();
        let spec = self.model.base.spec_of(task);
        let own = &self.rooms[machine.index()].machine;
        let mut start = self.now;
        if let Some(claimed) = self.claimed.get_mut(&machine) {
            start += if claimed.has_room(own, spec) { 0.0 } else { self.model.settings().switch };
            claimed.add(own, spec);
        }
        self.starts += 1;
        let whole = self.model.seconds(task, machine);
        Active {
            job: Job { left: job.left_of(whole), whole, ..job },
            stint: Stint {
                task,
                machine,
                number: self.starts,
                outcome: Outcome::Running,
                joined: job.joined,
                taken: self.now,
                start,
                finish: start,
            },
            credited: 0.0,
            planned_end: start + self.model.estimate(task, machine),
            timer: 0,
        }
    }

    /// Sends a running task, whose progress is up to date, back to the line.
    pub(super) fn stop(&mut self, active: Active) {
        let Stint { task, machine, start, .. } = active.stint;
        self.claimed.entry(machine).or_insert_with(|| self.rooms[machine.index()].load().clone());
        self.vacate(&active);
        let stint = Stint { finish: self.now, outcome: Outcome::Preempted, ..active.stint };
        self.stopped.insert(task, Active { stint, ..active });
        let first_start = active.job.first_start.or(earlier(start, self.now).then_some(start));
        self.join(Job { first_start, ..active.job });
    }

    pub(super) fn finish(&mut self, active: Active) -> Done {
        let Active { job, stint, .. } = active;
        let task = stint.task;
        self.vacate(&active);
        if let Some(claimed) = self.claimed.get_mut(&stint.machine) {
            claimed.remove(&self.rooms[stint.machine.index()].machine, self.model.base.spec_of(task));
        }
        match self.books {
            Books::Nothing | Books::Candidates | Books::Script => {}
            Books::Calendar => self.calendar.finish(&self.model, task, self.now),
            Books::Shares => self.shares.finish(&self.model, task),
        }
        self.stints.push(Stint { outcome: Outcome::Done, ..stint });
        let done = Done {
            task,
            first_start: job.first_start.unwrap_or(stint.start),
            finish: stint.finish,
            seconds: job.ran + job.left,
            was_interrupted: job.first_start.is_some(),
        };
        self.done.push(done);
        done
    }

    fn vacate(&mut self, active: &Active) {
        let Stint { task, machine, .. } = active.stint;
        self.running.remove(&task);
        self.rooms[machine.index()].release(&self.model.base, task, active.planned_end);
    }

    /// Nothing more starts at this instant, so the runs of those that stopped are over.
    pub(super) fn end_instant(&mut self) {
        self.stints.extend(std::mem::take(&mut self.stopped).into_values().map(|stopped| stopped.stint));
        self.claimed.clear();
    }

    /// About how many bytes a copy takes.
    pub(super) fn footprint(&self) -> usize {
        let tasks = 160 * self.line.len() + 280 * self.running.len() + size_of_val(&self.rooms[..]);
        let books = self.calendar.footprint() + self.shares.footprint();
        tasks + books + self.stints.footprint() + self.done.footprint()
    }
}
