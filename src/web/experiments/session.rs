//! A lab's comparison or sweep. It goes on while the user looks at something else.

use super::controls::Change;
use super::pool::{Event, Given, Pool};
use crate::experiment::form::{Form, Menu};
use crate::experiment::link::{Setup, Shown};
use crate::experiment::replay::Replay;
use crate::experiment::request::{FileFormat, Kind};
use crate::scenario::Scenario;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};
use yew::prelude::*;

pub(super) struct Session {
    kind: Kind,
    /// Has no lab until it has been filled in.
    pub form: Form,
    pub pool: Pool,
    /// The title of the charts on show.
    pub tab: String,
    pub shows_table: bool,
    /// A sweep's choices, once they have come.
    pub menu: Option<Rc<Menu>>,
    /// What the latest start was given.
    started: Option<Given>,
    /// Present while it is on the page.
    redraw: Option<UseForceUpdateHandle>,
}

/// Each change draws the page again.
#[derive(Clone)]
pub(super) struct Shared(pub Rc<RefCell<Session>>);

thread_local! {
    static SESSIONS: RefCell<BTreeMap<(&'static str, Kind), Shared>> = RefCell::default();
}

#[hook]
pub(super) fn use_session(lab: &'static str, kind: Kind) -> Shared {
    let shared = Shared::of(lab, kind);
    let redraw = use_force_update();
    let watched = shared.clone();
    use_effect_with(lab, move |_| {
        watched.0.borrow_mut().redraw = Some(redraw);
        move || watched.change(|session| session.redraw = None)
    });
    shared
}

/// What a link to this lab's experiment holds.
pub fn shown(lab: &'static str, kind: Kind, scenario: &Rc<Scenario>) -> Shown {
    let shared = Shared::of(lab, kind);
    let session = shared.0.borrow();
    let Session { form, pool, tab, shows_table, .. } = &*session;
    let is_fresh = session.staleness(scenario).is_none() && !pool.is_running();
    let replay = pool.gathered.replay().filter(|_| is_fresh).cloned();
    let setup = Setup {
        form: (!form.lab.is_empty()).then(|| form.clone()),
        runs: replay.is_some() || pool.is_busy(),
        replay,
        tab: tab.clone(),
        shows_table: *shows_table,
    };
    Shown { kind, setup }
}

/// Puts an experiment back as `shown` gave it, unless it is still there.
pub fn restore(lab: &'static str, wanted: Shown, scenario: &Rc<Scenario>) {
    let present = shown(lab, wanted.kind, scenario).setup;
    let Setup { form, runs, replay, tab, shows_table } = wanted.setup;
    Shared::of(lab, wanted.kind).change(|session| {
        session.tab = tab;
        session.shows_table = shows_table;
        let Some(form) = form else { return };
        session.form = Form { lab: lab.into(), ..form };
        let is_there = session.is_up_to_date(scenario) && (replay.is_none() || replay == present.replay);
        if runs && !is_there {
            session.start_as(scenario, replay);
        }
    });
}

impl Shared {
    pub(super) fn of(lab: &'static str, kind: Kind) -> Self {
        SESSIONS.with_borrow_mut(|all| all.entry((lab, kind)).or_insert_with(|| Self::new(kind)).clone())
    }

    fn new(kind: Kind) -> Self {
        Self(Rc::new_cyclic(|weak: &Weak<_>| {
            let weak = weak.clone();
            let tell = Callback::from(move |event: Event| {
                let shared = Self(weak.upgrade().expect("sessions are kept for good"));
                // The event may end the worker whose listener is reporting it.
                wasm_bindgen_futures::spawn_local(async move {
                    if shared.0.borrow_mut().pool.handle(event) {
                        shared.change(|_| ());
                    }
                });
            });
            RefCell::new(Session {
                kind,
                form: Form::default(),
                pool: Pool::new(tell),
                tab: String::new(),
                shows_table: false,
                menu: None,
                started: None,
                redraw: None,
            })
        }))
    }

    pub(super) fn change(&self, change: impl FnOnce(&mut Session)) {
        change(&mut self.0.borrow_mut());
        let redraw = self.0.borrow().redraw.clone();
        match redraw {
            Some(redraw) => redraw.force_update(),
            None => self.0.borrow_mut().pool.end_idle_workers(),
        }
    }

    pub(super) fn on<T>(&self, change: impl Fn(&mut Session, T) + 'static) -> Callback<T> {
        let shared = self.clone();
        Callback::from(move |input| shared.change(|session| change(session, input)))
    }

    pub(super) fn edit(&self) -> Callback<Change> {
        self.on(|session, change: Change| change(&mut session.form))
    }
}

impl Session {
    pub(super) fn start(&mut self, scenario: &Rc<Scenario>) {
        self.start_as(scenario, None);
    }

    fn start_as(&mut self, scenario: &Rc<Scenario>, replay: Option<Replay>) {
        self.pass_over(scenario);
        self.pool.start(self.given(scenario), self.kind, replay);
    }

    fn given(&self, scenario: &Rc<Scenario>) -> Given {
        Given { scenario: scenario.clone(), form: self.form.clone() }
    }

    /// Takes the scenario and the form as dealt with.
    pub(super) fn pass_over(&mut self, scenario: &Rc<Scenario>) {
        self.started = Some(self.given(scenario));
    }

    pub(super) fn is_up_to_date(&self, scenario: &Rc<Scenario>) -> bool {
        self.started
            .as_ref()
            .is_some_and(|then| Rc::ptr_eq(&then.scenario, scenario) && then.form == self.form)
    }

    /// Why the results on show are not those of this scenario and the form, if they are not.
    pub(super) fn staleness(&self, scenario: &Rc<Scenario>) -> Option<String> {
        let gathered = &self.pool.gathered;
        let then = gathered.view.as_ref().and(gathered.given.as_ref())?;
        if !Rc::ptr_eq(&then.scenario, scenario) {
            Some(say!("These results are out of date: the scenario has changed since they were made."))
        } else if then.form != self.form {
            Some(say!("These results are out of date: the form has changed since they were made."))
        } else {
            gathered.is_stale().then(|| say!("These results are out of date. New ones are on their way."))
        }
    }

    pub(super) fn save(&mut self, format: FileFormat) {
        let file_name = match (self.kind, format) {
            (Kind::Compare, FileFormat::Csv) => "comparison.csv",
            (Kind::Compare, FileFormat::Json) => "comparison.json",
            (Kind::Compare, FileFormat::Table) => "comparison-table.csv",
            (Kind::Sweep, FileFormat::Table) => "sweep-table.csv",
            (Kind::Sweep, FileFormat::Csv) => "sweep.csv",
            (Kind::Sweep, FileFormat::Json) => "sweep.json",
        };
        self.pool.save(format, file_name);
    }
}
