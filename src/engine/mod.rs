//! What the front ends call. It has no clock and no files: callers say when time is up, and hand it bytes.

mod checkpoints;
mod job;
mod message;
mod protocol;
mod reader;
mod replay;

pub use job::Job;
pub use message::{Frame, Opening, Position, Request, Response, StageMark, Target};
pub use protocol::Message;
pub use reader::{Answer, Question, Reader};

use crate::base::problem::Problems;
use crate::labs::{self, LabRun, Policy};
use crate::scenario::link::Selection;
use crate::scenario::{ChildOrder, Cluster, Scenario};
use crate::script;
use replay::Replay;

/// The seconds that a run straight through may take. Most searches are too large to finish.
pub fn time_limit(given: Option<f64>, steps: Option<u64>) -> f64 {
    given.unwrap_or(if steps.is_some() { f64::INFINITY } else { 60.0 })
}

/// A program wants Plan's answer, where the app opens the search that can be followed by hand. A script that
/// is given beside the scenario is there to be run, unless it orders that search.
pub fn default_policy(lab: &str, scenario: &Scenario, is_script_given: bool) -> Option<&'static str> {
    let orders_search = lab == "plan" && scenario.plan.order == ChildOrder::Script;
    match lab {
        _ if orders_search => None,
        _ if is_script_given => Some(script::POLICY),
        "plan" => Some("best"),
        _ => None,
    }
}

/// Runs a lab straight through, for at most `steps` steps. `goes_on` is asked every so often.
pub fn solve(
    scenario: Scenario,
    lab: &str,
    policy: Option<&str>,
    steps: Option<u64>,
    mut goes_on: impl FnMut(&dyn LabRun) -> bool,
) -> Result<Box<dyn LabRun>, Problems> {
    let mut run = labs::start(scenario, Some(lab), policy)?;
    let is_over = |status: labs::Status| status.is_finished || Some(status.step) == steps;
    while !replay::advance(run.as_mut(), is_over) && run.failure().is_none() && goes_on(run.as_ref()) {}
    run.check_script()?;
    Ok(run)
}

type Start = fn(&[Policy], Scenario, &Opening) -> Result<Box<dyn LabRun>, Problems>;

/// An interactive session. `handle` is quick; what takes long happens in `work`, a slice at a time.
pub struct Engine {
    /// A function, so that an engine for some policies holds no code of the others.
    start: Start,
    policies: &'static [Policy],
    scenario: Scenario,
    selection: Selection,
    /// The latest opening and the requests since. They wait for `work`, so that a burst of keystrokes sets
    /// a large run up only once.
    waiting: Option<(Opening, Vec<Request>)>,
    replay: Result<Replay, Problems>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(&[], |_, scenario, opening| {
            labs::start(scenario, Some(&opening.lab), Some(&opening.policy))
        })
    }
}

impl Engine {
    fn new(policies: &'static [Policy], start: Start) -> Self {
        let (scenario, selection, nothing) = Default::default();
        Self { start, policies, scenario, selection, waiting: None, replay: Err(nothing) }
    }

    /// Plays these policies of one lab, and must be asked for no other.
    pub fn for_policies(policies: &'static [Policy]) -> Self {
        Self::new(policies, |policies, scenario, opening| {
            let policy = policies.iter().find(|policy| policy.name == opening.policy);
            Ok((policy.expect("the page picks the player by the policy").start)(Cluster::new(scenario))?)
        })
    }

    /// Ask for a `frame` after some `work` to see what came of it.
    pub fn handle(&mut self, request: Request) {
        match (request, &mut self.waiting) {
            (Request::Open(patch, opening), _) => {
                (self.replay, self.selection) = (Err(Problems::default()), opening.selection);
                self.scenario = patch.applied_to(&self.scenario);
                self.waiting = Some((opening, Vec::new()));
            }
            (Request::Select(selection), _) => self.selection = selection,
            (request, Some((_, later))) => later.push(request),
            (Request::Go(target), None) => self.replay.iter_mut().for_each(|replay| replay.go(target)),
            (Request::Pause, None) => self.replay.iter_mut().for_each(Replay::pause),
        }
    }

    pub fn has_work(&self) -> bool {
        self.waiting.is_some() || self.replay.as_ref().is_ok_and(Replay::has_work)
    }

    pub fn work(&mut self, mut is_time_up: impl FnMut() -> bool) {
        if let Some((opening, later)) = self.waiting.take() {
            self.replay = (self.start)(self.policies, self.scenario.clone(), &opening).map(Replay::new);
            [Request::Go(opening.target)].into_iter().chain(later).for_each(|request| self.handle(request));
            // Setting up may have taken the whole slice.
            if is_time_up() {
                return;
            }
        }
        while let Some(replay) = self.replay.as_mut().ok().filter(|replay| replay.has_work()) {
            replay.work();
            if is_time_up() {
                break;
            }
        }
    }

    /// Whether the player is still on its way to where it was sent.
    pub fn is_moving(&self) -> bool {
        self.waiting.is_some() || self.replay.as_ref().is_ok_and(Replay::is_moving)
    }

    /// Where the player stands, and what to draw if `with_picture`; or why the lab cannot take the scenario.
    pub fn frame(&self, with_picture: bool) -> Result<Frame, Problems> {
        let replay = self.replay.as_ref().map_err(Problems::clone)?;
        let run = replay.presentable().filter(|_| with_picture);
        let picture = run.map(|run| labs::timeline::picture(run, &self.scenario, &self.selection));
        Ok(Frame { position: replay.position(), picture })
    }
}
