//! The worker that plays the run.

use super::watched::{Heard, Loss, Watched};
use crate::engine::{Opening, Request, Response};
use crate::labs::menu::{Item, MENU};
use crate::scenario::{ChildOrder, Patch, Scenario};
use std::rc::Rc;
use yew::Callback;

/// Setting up is the one thing that it does without a break. A slow machine gets through this many rows a second.
const ROWS_A_SECOND: usize = 5_000;

/// The starter searches this many schedules with no delay to speak of.
const MOST_SCHEDULES_FOR_STARTER: u64 = 20_000;

pub enum Event {
    Said(Response),
    Died,
    StuckScript,
}

pub struct PlayerWorker {
    worker: Watched<Request>,
    /// It is the page's own program, which needs no download but is slow and knows only the first policy.
    is_starter: bool,
    /// Each lab has a player of its own.
    lab: &'static str,
    /// The scenario that the worker holds.
    sent: Rc<Scenario>,
}

impl PlayerWorker {
    pub fn new(item: Item, scenario: &Scenario, on_event: &Callback<Event>) -> Self {
        let is_starter = suits_starter(item, scenario);
        let on_message = on_event.reform(|heard: Heard<Response>| Event::Said(heard.answer));
        let program = if is_starter { "starter".into() } else { format!("{}/player", item.lab) };
        let on_death =
            on_event.reform(|loss| if loss == Loss::StuckScript { Event::StuckScript } else { Event::Died });
        let worker = Watched::spawn(&program, 0, on_message, on_death);
        Self { worker, is_starter, lab: item.lab, sent: Rc::default() }
    }

    pub(crate) fn can_play(&self, item: Item, scenario: &Scenario) -> bool {
        item.lab == self.lab && (!self.is_starter || suits_starter(item, scenario))
    }

    pub(crate) fn open(&mut self, scenario: &Rc<Scenario>, opening: Opening) {
        let patch = Patch::between(&self.sent, scenario);
        self.sent = scenario.clone();
        let seconds = 10 + scenario.rows() / ROWS_A_SECOND;
        // A frame that is already on its way is of the old scenario.
        self.worker.ignore_before(self.worker.send(&Request::Open(patch, opening), seconds as u32));
    }

    pub(crate) fn tell(&self, request: &Request) {
        let ticket = self.worker.send(request, 0);
        // A frame that is already on its way would only hold up the pause.
        if let Request::Pause = request {
            self.worker.ignore_before(ticket);
        }
    }

    /// Whether the player is yet to arrive where it was last sent.
    pub(crate) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}

fn suits_starter(item: Item, scenario: &Scenario) -> bool {
    let schedules = scenario.machine_count().max(2).checked_pow(scenario.task_count() as u32);
    let needs_python = scenario.plan.order == ChildOrder::Script;
    item == MENU[0]
        && !needs_python
        && schedules.is_some_and(|schedules| schedules <= MOST_SCHEDULES_FOR_STARTER)
}
