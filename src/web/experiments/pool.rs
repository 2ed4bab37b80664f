//! Runs an experiment on a worker for each core, and has one more sum up the outcomes as they come.

use crate::base::problem::Problems;
use crate::engine;
use crate::experiment::form::Form;
use crate::experiment::{Job, Opened, View, Want};
use crate::scenario::{Patch, Scenario};
use crate::web::browser;
use crate::web::workers::Runner;
use gloo::timers::callback::Timeout;
use serde::de::DeserializeOwned;
use std::rc::Rc;
use yew::Callback;

/// Each worker holds the scenario, in several times the bytes of its patch.
const MOST_PATCH_BYTES: usize = 128 << 20;
const REST_MS: u32 = 600;

/// Has the number of the experiment that it belongs to.
pub struct Event(u32, Result<News, Problems>);

enum News {
    Opened(usize, Opened),
    Ran(usize, Rc<str>),
    /// Of this many outcomes.
    Viewed(usize, View),
    Rested,
    File(&'static str, String),
}

/// What an experiment has come to. It outlives the workers.
#[derive(Default)]
pub struct Gathered {
    pub opened: Option<Opened>,
    pub outcomes: Vec<Rc<str>>,
    pub view: Option<Rc<View>>,
    /// How many outcomes the view is of.
    viewed: usize,
    pub problems: Option<Problems>,
    pub scenario: Option<Rc<Scenario>>,
}

pub struct Pool {
    pub gathered: Gathered,
    pub reporter: Runner,
    tell: Callback<Event>,
    number: u32,
    runners: Vec<Runner>,
    /// Present while runs are left to make.
    open: Option<Job>,
    /// Present until the first runner has checked the experiment.
    starting_on: Option<Rc<Scenario>>,
    most_runners: usize,
    next_run: usize,
    /// A view is on its way, or came a moment ago.
    is_resting: bool,
    rest: Option<Timeout>,
}

impl Pool {
    pub fn new(tell: Callback<Event>) -> Self {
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

    pub fn is_running(&self) -> bool {
        self.open.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.is_running() || self.gathered.viewed < self.gathered.outcomes.len()
    }

    /// `None` until the experiment has been checked.
    pub fn progress(&self) -> Option<(usize, usize)> {
        self.starting_on.is_none().then(|| self.gathered.progress())
    }

    /// What was gathered stays in sight until the new experiment proves valid.
    pub fn start(&mut self, scenario: &Rc<Scenario>, form: &Form, is_sweep: bool) {
        self.cancel();
        // News of the experiment before may still be queued, from runners that are gone.
        self.number += 1;
        let patch = Rc::new(Patch::whole(scenario));
        let cores = gloo::utils::window().navigator().hardware_concurrency() as usize;
        self.most_runners = cores.min(MOST_PATCH_BYTES / patch.bytes()).max(1);
        self.open = Some(Job::Open { scenario: patch, form: form.clone().into(), is_sweep });
        (self.next_run, self.gathered.problems) = (0, None);
        self.starting_on = Some(scenario.clone());
        self.enlist(0);
    }

    /// Ends the workers that are busy, and shows the runs that were made.
    pub fn cancel(&mut self) {
        if self.open.take().is_some() {
            self.runners.clear();
            self.starting_on = None;
            self.gathered.view.take_if(|_| self.gathered.outcomes.is_empty());
            self.refresh();
        }
    }

    pub fn end_idle_workers(&mut self) {
        if !self.is_busy() {
            self.runners.clear();
            self.reporter = Runner::default();
        }
    }

    pub fn save(&mut self, want: Want, file_name: &'static str) {
        self.show(want, move |text| News::File(file_name, text));
    }

    /// Returns whether the page should be drawn again.
    pub fn hear(&mut self, Event(number, news): Event) -> bool {
        match news {
            Ok(News::File(name, text)) => browser::download(name, &text),
            _ if number != self.number => return false,
            Ok(News::Opened(..) | News::Ran(..)) if !self.is_running() => return false,
            Ok(News::Opened(runner, opened)) => self.begin(runner, opened),
            Ok(News::Ran(runner, outcome)) => return self.gather(runner, outcome),
            Ok(News::Viewed(count, view)) => {
                (self.gathered.view, self.gathered.viewed) = (Some(view.into()), count);
                let rested = self.asker(|()| News::Rested);
                self.rest = Some(Timeout::new(REST_MS, move || rested.emit(Ok(()))));
            }
            Ok(News::Rested) => {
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
        if let Some(scenario) = self.starting_on.take() {
            self.is_resting = false;
            (1..self.most_runners.min(opened.runs)).for_each(|other| self.enlist(other));
            let view = self.gathered.view.take();
            self.gathered =
                Gathered { opened: Some(opened), scenario: Some(scenario), view, ..Gathered::default() };
        }
        self.employ(runner);
    }

    fn gather(&mut self, runner: usize, outcome: Rc<str>) -> bool {
        self.gathered.outcomes.push(outcome);
        self.employ(runner);
        let (done, runs) = self.gathered.progress();
        if done == runs {
            self.open = None;
        }
        if done == runs || !self.is_resting {
            self.refresh();
        }
        done == runs || done % (runs / 200 + 1) == 0
    }

    fn enlist(&mut self, runner: usize) {
        self.runners.resize_with(self.runners.len().max(runner + 1), Runner::default);
        let (open, asker) = (self.open.clone(), self.asker(move |opened| News::Opened(runner, opened)));
        self.runners[runner].ask(engine::Job::Experiment(open.expect("it is running")), asker);
    }

    fn employ(&mut self, runner: usize) {
        if self.next_run < self.gathered.progress().1 {
            let asker = self.asker(move |outcome| News::Ran(runner, outcome));
            self.runners[runner].ask(engine::Job::Experiment(Job::Run(self.next_run)), asker);
            self.next_run += 1;
        }
    }

    fn refresh(&mut self) {
        let count = self.gathered.outcomes.len();
        if self.gathered.viewed < count {
            self.is_resting = true;
            self.show(Want::View, move |view| News::Viewed(count, view));
        }
    }

    fn show<T: DeserializeOwned + 'static>(&mut self, want: Want, news: impl Fn(T) -> News + 'static) {
        let Some(Opened { heading, .. }) = self.gathered.opened.clone() else { return };
        let job = Job::Show { heading, outcomes: self.gathered.outcomes.clone(), want };
        self.reporter.ask(engine::Job::Experiment(job), self.asker(news));
    }

    fn asker<T: 'static>(&self, news: impl Fn(T) -> News + 'static) -> Callback<Result<T, Problems>> {
        let number = self.number;
        self.tell.reform(move |answer: Result<T, Problems>| Event(number, answer.map(&news)))
    }
}

impl Gathered {
    /// The runs that are done, and all of them.
    fn progress(&self) -> (usize, usize) {
        (self.outcomes.len(), self.opened.as_ref().map_or(0, |opened| opened.runs))
    }

    /// The view is of the experiment before.
    pub fn is_stale(&self) -> bool {
        self.viewed == 0
    }
}
