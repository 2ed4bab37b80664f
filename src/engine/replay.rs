//! Moves a run to any step, backwards too, in small pieces of work.

use super::checkpoints::{self, Checkpoints};
use super::{Position, StageMark, Target};
use crate::labs::{LabRun, Status};

/// How far, in strides, to run ahead unasked, so that the scrubber knows the length of a short run.
const SCOUT_STRIDES: u64 = 2_500;
const MOST_STAGE_MARKS: usize = 60;

/// Takes up to one stride of steps, and returns whether `has_arrived`, which must hold at the end of the run.
pub(super) fn advance(run: &mut dyn LabRun, mut has_arrived: impl FnMut(Status) -> bool) -> bool {
    for _ in 0..run.stride() {
        if has_arrived(run.status()) {
            return true;
        }
        run.step();
    }
    has_arrived(run.status())
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Step(u64),
    MilestoneAfter(u64),
    /// One that no run has reached yet.
    StageEnd(usize),
}

/// What any run has found out about the whole.
#[derive(Default)]
struct Extent {
    furthest: u64,
    knows_end: bool,
    stage_ends: Vec<u64>,
}

impl Extent {
    fn learn(&mut self, status: Status) {
        self.furthest = self.furthest.max(status.step);
        self.knows_end |= status.is_finished;
        if (status.ends_stage || status.is_finished) && status.stage == self.stage_ends.len() {
            self.stage_ends.push(status.step);
        }
    }
}

pub struct Replay {
    player: Box<dyn LabRun>,
    /// The step from which the player has been recording.
    recording_since: Option<u64>,
    goal: Option<Goal>,
    /// The status that the user has seen. A player that is catching up with it is not shown.
    seen: Status,
    scout: Option<Box<dyn LabRun>>,
    checkpoints: Checkpoints,
    extent: Extent,
}

impl Replay {
    pub fn new(run: Box<dyn LabRun>) -> Self {
        Self {
            recording_since: None,
            goal: None,
            seen: run.status(),
            scout: Some(run.fork()),
            checkpoints: Checkpoints::new(run.as_ref()),
            extent: Extent::default(),
            player: run,
        }
    }

    pub fn go(&mut self, target: Target) {
        // Two quick presses of Step make two steps, even if the first has not been taken yet.
        let from = if let Some(Goal::Step(step)) = self.goal { step } else { self.seen.step };
        match target {
            Target::Step(step) => self.seek(step),
            Target::Back => self.seek(from.saturating_sub(1)),
            Target::Forward(steps) => self.seek(from.saturating_add(steps)),
            Target::NextMilestone => {
                self.seek(from);
                self.goal = Some(Goal::MilestoneAfter(from));
            }
            Target::NextStageEnd => {
                self.seek_stage_end(self.extent.stage_ends.partition_point(|&end| end <= from))
            }
            Target::StageEnd(stage) => self.seek_stage_end(stage),
            Target::End => self.seek_stage_end(usize::MAX),
        }
    }

    pub fn pause(&mut self) {
        let (step, near) = (self.player.status().step, 2 * checkpoints::spacing(self.player.as_ref()));
        match self.goal {
            Some(Goal::Step(goal)) if goal - step <= near => {}
            Some(_) => self.seek(step),
            None => {}
        }
    }

    fn seek_stage_end(&mut self, stage: usize) {
        let stage = stage.min(self.player.stage_count() - 1);
        if let Some(&end) = self.extent.stage_ends.get(stage) {
            return self.seek(end);
        }
        self.restore_up_to(u64::MAX);
        self.goal = Some(Goal::StageEnd(stage));
    }

    fn seek(&mut self, step: u64) {
        let step = if self.extent.knows_end { step.min(self.extent.furthest) } else { step };
        let record_from = step.saturating_sub(self.player.stride());
        let has_recorded_enough = self.recording_since.is_some_and(|since| since <= record_from);
        if !(has_recorded_enough && (record_from..=step).contains(&self.player.status().step)) {
            self.restore_up_to(record_from);
        }
        self.goal = Some(Goal::Step(step));
    }

    /// Puts the player at the latest known state that is not beyond `step`.
    fn restore_up_to(&mut self, step: u64) {
        let saved = self.checkpoints.latest_up_to(step);
        if !(saved.status().step..=step).contains(&self.player.status().step) {
            self.player = saved.fork();
        }
        self.player.set_recording(false);
        self.recording_since = None;
    }

    pub fn is_moving(&self) -> bool {
        self.goal.is_some()
    }

    pub fn has_work(&self) -> bool {
        self.is_moving() || self.scout.is_some()
    }

    /// Does about one stride of work.
    pub fn work(&mut self) {
        match self.goal {
            Some(goal) => self.approach(goal),
            None => self.scout_ahead(),
        }
    }

    fn approach(&mut self, goal: Goal) {
        // Recording is for the last stride only, so a long run pays nothing for it.
        let record_from = match goal {
            Goal::Step(step) if self.recording_since.is_none() => {
                Some(step.saturating_sub(self.player.stride()))
            }
            _ => None,
        };
        let extent = &mut self.extent;
        let has_arrived = advance(self.player.as_mut(), |status| {
            extent.learn(status);
            status.is_finished
                || match goal {
                    Goal::Step(step) => status.step == record_from.unwrap_or(step),
                    Goal::MilestoneAfter(step) => status.is_milestone && status.step > step,
                    Goal::StageEnd(stage) => status.ends_stage && status.stage == stage,
                }
        });
        let status = self.player.status();
        self.checkpoints.offer(self.player.as_ref(), status.step);
        if status.step > self.seen.step {
            self.seen = status;
        }
        if !has_arrived {
            return;
        }
        if record_from == Some(status.step) {
            self.player.set_recording(true);
            self.recording_since = record_from;
        } else if goal == Goal::Step(status.step) {
            (self.goal, self.seen) = (None, status);
        } else {
            // Now that the step is known, come at it again with the recording on.
            self.seek(status.step);
        }
    }

    fn scout_ahead(&mut self) {
        let Some(scout) = &mut self.scout else { return };
        let (extent, horizon) = (&mut self.extent, SCOUT_STRIDES * scout.stride());
        let is_done = advance(scout.as_mut(), |status| {
            extent.learn(status);
            extent.knows_end || extent.furthest >= horizon
        });
        self.checkpoints.offer(scout.as_ref(), self.seen.step);
        if is_done {
            self.scout = None;
        }
    }

    /// The run, unless it is catching up with what the user has already seen.
    pub(super) fn presentable(&self) -> Option<&dyn LabRun> {
        (self.player.status() == self.seen).then_some(self.player.as_ref())
    }

    pub fn position(&self) -> Position {
        let stage_count = self.player.stage_count();
        let first = self
            .seen
            .stage
            .saturating_sub(MOST_STAGE_MARKS / 2)
            .min(stage_count.saturating_sub(MOST_STAGE_MARKS));
        let stages = (0..first.min(2)).chain(first..stage_count.min(first + MOST_STAGE_MARKS));
        Position {
            status: self.seen,
            failure: self.player.failure(),
            is_moving: self.is_moving(),
            furthest: self.extent.furthest,
            knows_end: self.extent.knows_end,
            stage_count,
            stages: stages
                .map(|stage| StageMark {
                    stage,
                    name: self.player.stage_name(stage),
                    short_name: self.player.short_stage_name(stage),
                })
                .collect(),
        }
    }
}
