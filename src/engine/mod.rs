//! The one door to the core. It has no clock and no files: callers say when time is up, and hand it bytes.

mod checkpoints;
mod message;
mod replay;

pub use message::{Frame, Position, Request, Response, StageMark, Target};

use crate::base::problem::{Problem, Problems};
use crate::import::{self, Contents, Imported, Jobs, Log};
use crate::labs::{self, Stepper};
use crate::scenario::Scenario;
use crate::scenario::link::Selection;
use replay::Replay;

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
    /// The log that the user is choosing jobs from.
    log: Option<Log>,
}

impl Engine {
    /// Requests that move the player have no answer of their own: ask for a `frame` after some `work`.
    pub fn handle(&mut self, request: Request) -> Option<Response> {
        self.try_handle(request).unwrap_or_else(|problems| Some(Response::Refused(problems)))
    }

    fn try_handle(&mut self, request: Request) -> Result<Option<Response>, Problems> {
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
            Request::Parse(text) => {
                return Ok(Some(Response::scenario(Imported {
                    scenario: Scenario::parse(&text)?,
                    notes: Vec::new(),
                })));
            }
            Request::Read { name, bytes } => return self.read(&name, &bytes).map(Some),
            Request::PreviewLog(jobs) => return Ok(Some(Response::Log(self.log()?.preview(jobs)))),
            Request::ImportLog(options) => return Ok(Some(Response::scenario(self.log()?.import(options)?))),
        }
        Ok(None)
    }

    fn read(&mut self, name: &str, bytes: &[u8]) -> Result<Response, Problems> {
        Ok(match import::read(name, bytes)? {
            Contents::Scenario(scenario) => Response::scenario(Imported { scenario, notes: Vec::new() }),
            Contents::Log(log) => Response::Log(self.log.insert(log).preview(Jobs::SUGGESTED)),
        })
    }

    fn log(&self) -> Result<&Log, Problem> {
        self.log
            .as_ref()
            .ok_or_else(|| Problem::new("the log", "it is no longer loaded", "Open the file again"))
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
