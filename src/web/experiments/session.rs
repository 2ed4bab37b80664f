//! A lab's comparison or sweep. It goes on while the user looks at something else.

use super::controls::Change;
use super::pool::{Event, Pool};
use crate::experiment::form::{Form, Menu};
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
    started: Option<(Rc<Scenario>, Form)>,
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
    let shared =
        SESSIONS.with_borrow_mut(|all| all.entry((lab, kind)).or_insert_with(|| Shared::new(kind)).clone());
    let redraw = use_force_update();
    let watched = shared.clone();
    use_effect_with(lab, move |_| {
        watched.0.borrow_mut().redraw = Some(redraw);
        move || watched.change(|session| session.redraw = None)
    });
    shared
}

impl Shared {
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
        self.pass_over(scenario);
        self.pool.start(scenario, &self.form, self.kind);
    }

    /// Takes the scenario and the form as dealt with.
    pub(super) fn pass_over(&mut self, scenario: &Rc<Scenario>) {
        self.started = Some((scenario.clone(), self.form.clone()));
    }

    pub(super) fn is_up_to_date(&self, scenario: &Rc<Scenario>) -> bool {
        self.started.as_ref().is_some_and(|(then, form)| Rc::ptr_eq(then, scenario) && *form == self.form)
    }

    pub(super) fn save(&mut self, format: FileFormat) {
        let file_name = match (self.kind, format) {
            (Kind::Compare, FileFormat::Csv) => "comparison.csv",
            (Kind::Compare, FileFormat::Json) => "comparison.json",
            (Kind::Sweep, FileFormat::Csv) => "sweep.csv",
            (Kind::Sweep, FileFormat::Json) => "sweep.json",
        };
        self.pool.save(format, file_name);
    }
}
