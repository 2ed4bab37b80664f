//! The worker that plays the run.

use super::watched::Watched;
use crate::base::limits::MEGABYTE;
use crate::engine::{Request, Response};
use crate::worker::Envelope;
use std::cell::Cell;
use std::rc::Rc;
use yew::Callback;

pub enum Event {
    Said(Response),
    Died,
}

pub struct PlayerWorker {
    worker: Watched,
    /// Whatever comes from before this ticket is about an older scenario.
    opened: Rc<Cell<u32>>,
}

impl PlayerWorker {
    pub fn new(on_event: Callback<Event>) -> Self {
        let (opened, on_death) = (Rc::new(Cell::new(0)), on_event.reform(|()| Event::Died));
        let since = opened.clone();
        let on_message = Callback::from(move |Envelope { ticket, body }| {
            if ticket >= since.get() {
                on_event.emit(Event::Said(body));
            }
        });
        let is_moving =
            |response: &Response| matches!(response, Response::Frame(frame) if frame.position.is_moving);
        Self { worker: Watched::spawn("player", is_moving, on_message, on_death), opened }
    }

    pub fn tell(&self, request: &Request) {
        if let Request::Open { scenario, .. } = request {
            // Setting up is the one thing that it does without a break.
            self.opened.set(self.worker.send(request, 10 + 2 * (scenario.len() / MEGABYTE) as u32));
        } else {
            self.worker.send(request, 0);
        }
    }

    /// Whether the player is yet to arrive where it was last sent.
    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
