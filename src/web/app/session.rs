//! The run in the worker, as the page knows it.

use crate::base::problem::Problems;
use crate::engine::{Frame, Opening, Position, Request, Target};
use crate::labs::Picture;
use crate::labs::menu::{Item, MENU};
use crate::scenario::Scenario;
use crate::scenario::arrangement::Arrangement;
use crate::scenario::link::{Selection, View};
use crate::scenario::settings::place::WhatIf;
use crate::script::Failure;
use crate::script::python::Death;
use crate::web::drafts::Choices;
use crate::web::workers::{Event, PlayerWorker};
use gloo::timers::callback::Interval;
use std::rc::Rc;
use yew::Callback;

/// Steps a second.
pub const SPEEDS: [u32; 6] = [1, 2, 5, 20, 200, 2000];
const SHORTEST_TICK_MS: u32 = 50;
/// A scenario that kills every worker must not keep the page restarting them for ever.
const MOST_RESTARTS: u32 = 3;

/// A link with no step opens here: the greedy path is drawn, and there is more to step through.
pub const AFTER_GREEDY: Target = Target::StageEnd(0);

#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    Go(Target),
    PlayOrPause,
    Tick,
    Speed(usize),
    Select(Selection),
}

pub struct Session {
    /// `None` before the first run, and once restarting has been given up.
    worker: Option<PlayerWorker>,
    on_event: Callback<Event>,
    on_tick: Callback<()>,
    restarts: u32,
    ticker: Option<Interval>,
    /// The latest place that the player was sent to.
    target: Target,
    pub item: Item,
    pub choices: Choices,
    pub position: Position,
    pub picture: Option<Rc<Picture>>,
    pub refusal: Option<Problems>,
    pub selection: Selection,
    pub arrangement: Arrangement,
    /// The question that Place is to answer.
    pub what_if: Option<WhatIf>,
    pub speed: usize,
    open_tables: usize,
}

impl Session {
    pub fn new(on_event: Callback<Event>, on_tick: Callback<()>) -> Self {
        Self {
            worker: None,
            on_event,
            on_tick,
            restarts: 0,
            ticker: None,
            target: AFTER_GREEDY,
            item: MENU[0],
            choices: Choices::default(),
            position: Position::default(),
            picture: None,
            refusal: None,
            selection: Selection::default(),
            arrangement: Arrangement::default(),
            what_if: None,
            speed: 1,
            open_tables: 0,
        }
    }

    /// Takes effect at the next `open`.
    pub(crate) fn turn(&mut self, item: Item) {
        if item.lab != self.item.lab {
            self.picture = None;
            self.position = Position::default();
            self.selection = Selection::default();
            self.arrangement = self.arrangement.carried();
            self.what_if = None;
        }
        self.item = item;
        self.choices.choose(item);
        (self.selection.point, self.selection.node) = (None, None);
    }

    pub(crate) fn has_begun(&self) -> bool {
        self.worker.is_some() || self.restarts > 0
    }

    pub(super) fn stop(&mut self) {
        if self.is_running() {
            self.control(Control::PlayOrPause);
        }
    }

    /// Starts the run again, on this scenario.
    pub(crate) fn open(&mut self, scenario: &Rc<Scenario>, target: Target) {
        if self.restarts > MOST_RESTARTS {
            self.restarts = 0;
        }
        self.ticker = None;
        self.refusal = None;
        self.target = target;
        let item = self.item;
        let scenario = &self.with_question(scenario);
        let selection = self.selection_to_show();
        self.worker.take_if(|worker| !worker.can_play(item, scenario));
        let worker = self.worker.get_or_insert_with(|| PlayerWorker::new(item, scenario, &self.on_event));
        worker
            .open(scenario, Opening { lab: item.lab.into(), policy: item.policy.into(), target, selection });
    }

    fn with_question(&self, scenario: &Rc<Scenario>) -> Rc<Scenario> {
        let mut asked = scenario.clone();
        if self.what_if.is_some() {
            Rc::make_mut(&mut asked).place.what_if.clone_from(&self.what_if);
        }
        asked
    }

    /// Where to be after an edit: at the same end of a stage or of the run, or else at the same step.
    pub(super) fn same_place(&self) -> Target {
        let status = self.position.status;
        // A script that fails ends the run early, which must not move the user.
        let is_on_its_way = self.is_busy() || self.picture.is_none() || self.position.failure.is_some();
        // A run of one stage or none says nothing about where the user likes to be.
        let is_trivial = status.is_finished && status.stage == 0;
        match self.target {
            target @ (Target::End | Target::StageEnd(_) | Target::Step(_)) if is_on_its_way || is_trivial => {
                target
            }
            _ if status.is_finished => Target::End,
            _ if status.ends_stage => Target::StageEnd(status.stage),
            _ => Target::Step(status.step),
        }
    }

    /// Returns whether a new worker has taken over.
    pub(super) fn restart(&mut self, scenario: &Rc<Scenario>) -> bool {
        let target =
            if self.position.is_moving { Target::Step(self.position.status.step) } else { self.same_place() };
        self.restarts += 1;
        self.worker = None;
        self.ticker = None;
        self.position.is_moving = false;
        if self.restarts <= MOST_RESTARTS {
            self.open(scenario, target);
        }
        self.worker.is_some()
    }

    pub(crate) fn control(&mut self, control: Control) {
        match control {
            Control::Go(target) => {
                self.ticker = None;
                self.go(target);
            }
            Control::PlayOrPause if self.is_running() => {
                self.ticker = None;
                self.tell(Request::Pause);
            }
            Control::PlayOrPause => {
                self.go(if self.position.status.is_finished { Target::Step(0) } else { Target::Forward(1) });
                self.start_ticker();
            }
            Control::Tick if self.is_busy() || self.ticker.is_none() => {}
            Control::Tick => self.go(Target::Forward((SPEEDS[self.speed] * self.tick_ms() / 1000).into())),
            Control::Speed(speed) => {
                self.speed = speed;
                if self.ticker.is_some() {
                    self.start_ticker();
                }
            }
            Control::Select(selection) => {
                self.selection = selection;
                self.tell(Request::Select(self.selection_to_show()));
            }
        }
    }

    pub(super) fn count_tables(&mut self, change: fn(usize) -> usize) {
        self.open_tables = change(self.open_tables);
        self.tell(Request::Select(self.selection_to_show()));
    }

    fn selection_to_show(&self) -> Selection {
        Selection { is_tabulated: self.open_tables > 0, ..self.selection }
    }

    /// Moving lets go of a selected point, so that the timeline follows the search.
    fn go(&mut self, target: Target) {
        let following = Selection {
            point: None,
            node: None,
            follows_search: self.selection.has_limits(),
            ..self.selection
        };
        if std::mem::replace(&mut self.selection, following) != following {
            self.tell(Request::Select(self.selection_to_show()));
        }
        self.target = target;
        self.tell(Request::Go(target));
    }

    fn tick_ms(&self) -> u32 {
        (1000 / SPEEDS[self.speed]).max(SHORTEST_TICK_MS)
    }

    fn start_ticker(&mut self) {
        let on_tick = self.on_tick.clone();
        self.ticker = Some(Interval::new(self.tick_ms(), move || on_tick.emit(())));
    }

    pub(crate) fn show(&mut self, frame: Frame) {
        self.position = frame.position;
        self.picture = frame.picture.map(Rc::new).or(self.picture.take());
        if self.position.status.is_finished && !self.is_busy() {
            self.ticker = None;
        }
    }

    /// The next edit starts another worker.
    pub(super) fn end_stuck_script(&mut self) {
        let failure = Failure::of_interpreter(Death::PastLimit);
        self.worker = None;
        self.refuse(failure.problem.clone().into());
        self.position.failure = Some(failure);
    }

    pub(super) fn refuse(&mut self, problems: Problems) {
        self.position = Position::default();
        self.picture = None;
        self.ticker = None;
        self.refusal = Some(problems);
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.worker.as_ref().is_some_and(PlayerWorker::is_busy)
    }

    pub(super) fn is_playing(&self) -> bool {
        self.ticker.is_some()
    }

    pub(crate) fn is_running(&self) -> bool {
        let is_sent_far = self.target == Target::End && !self.position.knows_end && self.is_busy();
        self.ticker.is_some() || self.position.is_moving || is_sent_far
    }

    /// What a link needs to come back here.
    pub fn view(&self) -> View {
        let step = match self.target {
            // Until the player has answered, its position is that of the scenario before.
            Target::Step(step) if self.is_busy() && !self.position.is_moving => Some(step),
            target if target == AFTER_GREEDY && self.is_busy() && !self.position.is_moving => None,
            _ => self.picture.is_some().then_some(self.position.status.step),
        };
        View {
            lab: Some(self.item.lab.into()),
            policy: Some(self.item.policy.into()),
            step,
            selection: self.selection,
            arrangement: self.arrangement.clone(),
            what_if: self.what_if.clone(),
        }
    }

    fn tell(&self, request: Request) {
        self.worker.iter().for_each(|worker| worker.tell(&request));
    }
}
