//! The one door to the core. It has no clock and no files: callers say when time is up, and hand it bytes.

mod checkpoints;
mod job;
mod message;
mod reader;
mod replay;

pub use job::Job;
pub use message::{Frame, Position, Request, Response, StageMark, Target};
pub use reader::{Answer, Question, Reader};

use crate::base::problem::Problems;
use crate::labs::{self, Stepper};
use crate::scenario::Scenario;
use crate::scenario::link::Selection;
use replay::Replay;

/// The seconds that a script's run may take. Most searches are too large to finish, and a script should end.
pub fn time_limit(given: Option<f64>, steps: Option<u64>) -> f64 {
    given.unwrap_or(if steps.is_some() { f64::INFINITY } else { 60.0 })
}

/// A script wants Plan's answer, where the app opens the search that can be followed by hand.
pub fn script_policy(lab: &str) -> Option<&'static str> {
    (lab == "plan").then_some("best")
}

/// Runs a lab straight through, for at most `steps` steps. `goes_on` is asked every so often.
pub fn solve(
    scenario: Scenario,
    lab: &str,
    policy: Option<&str>,
    steps: Option<u64>,
    mut goes_on: impl FnMut(&dyn Stepper) -> bool,
) -> Result<Box<dyn Stepper>, Problems> {
    let mut run = labs::start(scenario, Some(lab), policy)?;
    let is_over = |status: labs::Status| status.is_finished || Some(status.step) == steps;
    while !replay::advance(run.as_mut(), is_over) && goes_on(run.as_ref()) {}
    Ok(run)
}

/// An interactive session. `handle` is quick; what takes long happens in `work`, a slice at a time.
#[derive(Default)]
pub struct Engine {
    replay: Option<Replay>,
    selection: Selection,
}

impl Engine {
    /// Ask for a `frame` after some `work` to see what came of it.
    pub fn handle(&mut self, request: Request) -> Result<(), Problems> {
        match request {
            Request::Open { scenario, lab, policy, target, selection } => {
                self.replay = None;
                let run = labs::start(Scenario::from_json(&scenario)?, lab.as_deref(), policy.as_deref())?;
                self.replay.insert(Replay::new(run)).go(target);
                self.selection = selection;
            }
            Request::Go(target) => self.replay.iter_mut().for_each(|replay| replay.go(target)),
            Request::Pause => self.replay.iter_mut().for_each(Replay::pause),
            Request::Select(selection) => self.selection = selection,
        }
        Ok(())
    }

    pub fn has_work(&self) -> bool {
        self.replay.as_ref().is_some_and(Replay::has_work)
    }

    pub fn work(&mut self, mut is_time_up: impl FnMut() -> bool) {
        while let Some(replay) = self.replay.as_mut().filter(|replay| replay.has_work()) {
            replay.work();
            if is_time_up() {
                break;
            }
        }
    }

    /// Whether the player is still on its way to where it was sent.
    pub fn is_moving(&self) -> bool {
        self.replay.as_ref().is_some_and(Replay::is_moving)
    }

    /// Where the player stands, and what to draw if `with_picture`. `None` until a scenario is open.
    pub fn frame(&self, with_picture: bool) -> Option<Frame> {
        let replay = self.replay.as_ref()?;
        let picture = replay.presentable().filter(|_| with_picture).map(|run| run.picture(&self.selection));
        Some(Frame { position: replay.position(), picture })
    }
}
