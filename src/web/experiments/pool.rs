//! Runs an experiment on a worker for each core, and has one more sum up the outcomes as they come.

use crate::base::problem::Problems;
use crate::base::wire::{Packed, Reply};
use crate::engine::Job;
use crate::experiment::form::Form;
use crate::experiment::replay::Replay;
use crate::experiment::request::{ExperimentRequest, FileFormat, Kind, Opened, Opening, Ran, Runs, View};
use crate::scenario::{Patch, Scenario};
use crate::web::browser;
use crate::web::workers::Runner;
use gloo::timers::callback::Timeout;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::rc::Rc;
use yew::Callback;

/// Each worker holds the scenario, in several times the bytes of its patch.
const MOST_PATCH_BYTES: usize = 128 << 20;
const REST_MS: u32 = 600;

/// Has the number of the experiment that it belongs to.
pub(super) struct Event(u32, Result<Message, Problems>);

enum Message {
    Opened(usize, Opened),
    Ran(usize, Rc<Packed<Ran>>),
    /// Of this many outcomes.
    Viewed(usize, View),
    Rested,
    File(&'static str, String),
}

/// A scenario, and the form that says what to run on it.
#[derive(Clone)]
pub(super) struct Given {
    pub scenario: Rc<Scenario>,
    pub form: Form,
}

/// What an experiment has come to. It outlives the workers.
#[derive(Default)]
pub(super) struct Gathered {
    pub opened: Option<Opened>,
    pub outcomes: Vec<Rc<Packed<Ran>>>,
    pub view: Option<Rc<View>>,
    /// How many outcomes the view is of.
    viewed: usize,
    pub problems: Option<Problems>,
    /// What it was given.
    pub given: Option<Given>,
}

pub(super) struct Pool {
    pub gathered: Gathered,
    pub reporter: Runner,
    tell: Callback<Event>,
    number: u32,
    runners: Vec<Runner>,
    /// Present while runs are left to make.
    open: Option<Rc<Opening>>,
    /// Present until the first runner has checked the experiment.
    starting_on: Option<Given>,
    most_runners: usize,
    next_run: usize,
    /// A view is on its way, or came a moment ago.
    is_resting: bool,
    rest: Option<Timeout>,
}

impl Pool {
    pub(super) fn new(tell: Callback<Event>) -> Self {
        Self {
            gathered: Gathered::default(),
            reporter: Runner::default(),
            tell,
            number: 0,
            runners: Vec::new(),
            open: None,
            starting_on: None,
            most_runners: 1,
            next_run: 0,
            is_resting: false,
            rest: None,
        }
    }

    pub(super) fn is_running(&self) -> bool {
        self.open.is_some()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_running() || self.gathered.viewed < self.gathered.outcomes.len()
    }

    /// `None` until the experiment has been checked.
    pub(super) fn progress(&self) -> Option<(usize, usize)> {
        self.starting_on.is_none().then(|| self.gathered.progress())
    }

    /// What was gathered stays in sight until the new experiment proves valid.
    pub(super) fn start(&mut self, given: Given, kind: Kind, replay: Option<Replay>) {
        self.cancel();
        // Message of the experiment before may still be queued, from runners that are gone.
        self.number += 1;
        let patch = Patch::whole(&given.scenario);
        let cores = gloo::utils::window().navigator().hardware_concurrency() as usize;
        self.most_runners = cores.min(MOST_PATCH_BYTES / patch.bytes()).max(1);
        self.open = Some(Rc::new(Opening { kind, scenario: patch, form: given.form.clone(), replay }));
        self.next_run = 0;
        self.gathered.problems = None;
        self.starting_on = Some(given);
        self.open_on(0);
    }

    /// Ends the workers that are busy, and shows the runs that were made.
    pub(super) fn cancel(&mut self) {
        if self.open.take().is_some() {
            self.runners.clear();
            self.starting_on = None;
            self.gathered.view.take_if(|_| self.gathered.outcomes.is_empty());
            self.refresh();
        }
    }

    pub(super) fn end_idle_workers(&mut self) {
        if !self.is_busy() {
            self.runners.clear();
            self.reporter = Runner::default();
        }
    }

    pub(super) fn save(&mut self, format: FileFormat, file_name: &'static str) {
        self.show(
            |runs, reply| ExperimentRequest::File(runs, format, reply),
            move |text| Message::File(file_name, text),
        );
    }

    /// Returns whether the page should be drawn again.
    pub(super) fn handle(&mut self, Event(number, message): Event) -> bool {
        match message {
            Ok(Message::File(name, text)) => browser::download(name, &text),
            _ if number != self.number => return false,
            Ok(Message::Opened(..) | Message::Ran(..)) if !self.is_running() => return false,
            Ok(Message::Opened(runner, opened)) => self.begin(runner, opened),
            Ok(Message::Ran(runner, outcome)) => return self.gather(runner, outcome),
            Ok(Message::Viewed(count, view)) => {
                self.gathered.view = Some(view.into());
                self.gathered.viewed = count;
                let rested = self.asker(|()| Message::Rested);
                self.rest = Some(Timeout::new(REST_MS, move || rested.emit(Ok(()))));
            }
            Ok(Message::Rested) => {
                self.is_resting = false;
                self.refresh();
            }
            Err(problems) => {
                self.cancel();
                self.gathered.viewed = self.gathered.outcomes.len();
                self.gathered.problems = Some(problems);
            }
        }
        true
    }

    /// The first runner has checked the experiment, and knows how many more are of use.
    fn begin(&mut self, runner: usize, opened: Opened) {
        if let Some(given) = self.starting_on.take() {
            self.is_resting = false;
            (1..self.most_runners.min(opened.runs)).for_each(|other| self.open_on(other));
            let view = self.gathered.view.take();
            self.gathered =
                Gathered { opened: Some(opened), given: Some(given), view, ..Gathered::default() };
        }
        self.give_next_run(runner);
    }

    fn gather(&mut self, runner: usize, outcome: Rc<Packed<Ran>>) -> bool {
        self.gathered.outcomes.push(outcome);
        self.give_next_run(runner);
        let (done, runs) = self.gathered.progress();
        if done == runs {
            self.open = None;
        }
        if done == runs || !self.is_resting {
            self.refresh();
        }
        done == runs || done % (runs / 200 + 1) == 0
    }

    fn open_on(&mut self, runner: usize) {
        self.runners.resize_with(self.runners.len().max(runner + 1), Runner::default);
        let open = self.open.clone();
        let asker = self.asker(move |opened| Message::Opened(runner, opened));
        self.runners[runner].ask(
            |reply| Job::Experiment(ExperimentRequest::Open(open.expect("it is running"), reply)),
            asker,
        );
    }

    fn give_next_run(&mut self, runner: usize) {
        if self.next_run < self.gathered.progress().1 {
            let asker = self.asker(move |outcome| Message::Ran(runner, outcome));
            let index = self.next_run;
            self.runners[runner].ask(|reply| Job::Experiment(ExperimentRequest::Run(index, reply)), asker);
            self.next_run += 1;
        }
    }

    fn refresh(&mut self) {
        let count = self.gathered.outcomes.len();
        if self.gathered.viewed < count {
            self.is_resting = true;
            self.show(ExperimentRequest::View, move |view| Message::Viewed(count, view));
        }
    }

    fn show<T: Serialize + DeserializeOwned + 'static>(
        &mut self,
        request: impl FnOnce(Runs, Reply<T>) -> ExperimentRequest,
        message: impl Fn(T) -> Message + 'static,
    ) {
        let Some(Opened { heading, .. }) = &self.gathered.opened else { return };
        let runs = Runs { heading: heading.clone(), outcomes: self.gathered.outcomes.clone() };
        self.reporter.ask(|reply| Job::Experiment(request(runs, reply)), self.asker(message));
    }

    fn asker<T: 'static>(&self, message: impl Fn(T) -> Message + 'static) -> Callback<Result<T, Problems>> {
        let number = self.number;
        self.tell.reform(move |answer: Result<T, Problems>| Event(number, answer.map(&message)))
    }
}

impl Gathered {
    /// The runs that are done, and all of them.
    fn progress(&self) -> (usize, usize) {
        (self.outcomes.len(), self.opened.as_ref().map_or(0, |opened| opened.runs))
    }

    /// How to repeat the runs, once they have all been summed up.
    pub(super) fn replay(&self) -> Option<&Replay> {
        let (_, runs) = self.progress();
        self.view.as_ref().filter(|_| self.viewed == runs).map(|view| &view.replay)
    }

    /// The view is of the experiment before.
    pub(super) fn is_stale(&self) -> bool {
        self.viewed == 0
    }
}
