//! A task that has arrived: its place in the line, its progress, and its runs.

use crate::labs::queue::model::line::Seniority;
use crate::scenario::{MachineId, TaskId};
use crate::schedule::Outcome;

/// The line is sorted by this.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    /// The bits of a number that is not negative, which sort as it does.
    rank: u64,
    /// Counts the joinings, under a policy with slices.
    pub turn: u32,
    pub seniority: Seniority,
}

impl Place {
    pub fn new(rank: f64, turn: u32, seniority: Seniority) -> Self {
        // Adding zero turns -0 into 0.
        Self { rank: (rank.max(0.0) + 0.0).to_bits(), turn, seniority }
    }

    /// In a line that is in order of arrival.
    pub fn by_arrival(seniority: Seniority) -> Self {
        Self::new(0.0, 0, seniority)
    }

    /// Before any task of this rank.
    pub fn first_with(rank: f64) -> Self {
        Self::new(rank, 0, Seniority { instant: 0, task: TaskId(0) })
    }

    pub fn rank(self) -> f64 {
        f64::from_bits(self.rank)
    }

    pub fn task(self) -> TaskId {
        self.seniority.task
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Job {
    pub place: Place,
    /// When it last joined the line.
    pub joined: f64,
    /// The seconds that it still needs, on a machine where all of it takes `whole`.
    pub left: f64,
    pub whole: f64,
    /// The seconds for which it has run, in all and in its present slice.
    pub ran: f64,
    pub slice_used: f64,
    /// From 0, the top.
    pub level: usize,
    /// Of its first run that is over.
    pub first_start: Option<f64>,
}

impl Job {
    pub fn task(&self) -> TaskId {
        self.place.task()
    }

    /// The seconds that it still needs, where all of it takes `whole`.
    pub fn left_of(&self, whole: f64) -> f64 {
        // Shares would spoil round numbers, so they are used only between speeds that differ.
        match self.ran {
            0.0 => whole,
            _ if whole == self.whole => self.left,
            _ => self.left * whole / self.whole,
        }
    }
}

/// One stay on a machine.
#[derive(Clone, Copy)]
pub(crate) struct Stint {
    pub task: TaskId,
    pub machine: MachineId,
    /// Counts the stints in the order in which they began.
    pub number: u32,
    pub outcome: Outcome,
    /// It stood in the line from `joined`, and had its room from `taken`. A switch comes before `start`.
    pub joined: f64,
    pub taken: f64,
    pub start: f64,
    /// While it runs, when it will finish or its slice will run out.
    pub finish: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Active {
    pub job: Job,
    pub stint: Stint,
    /// The seconds of this stint that the job has been credited with.
    pub credited: f64,
    /// When it will end, by its estimate.
    pub planned_end: f64,
    /// Tells its event on the clock from those of earlier stints.
    pub timer: u32,
}

impl Active {
    pub fn credit(&mut self, seconds: f64) {
        self.credited += seconds;
        self.job.left -= seconds;
        self.job.ran += seconds;
        self.job.slice_used += seconds;
    }

    /// With its progress brought up to date.
    pub fn at(mut self, now: f64) -> Self {
        self.credit((now - self.stint.start - self.credited).max(0.0));
        self
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Done {
    pub task: TaskId,
    pub first_start: f64,
    pub finish: f64,
    /// The sum of its runs.
    pub seconds: f64,
    pub was_interrupted: bool,
}
