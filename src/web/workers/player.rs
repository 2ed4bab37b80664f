//! The worker that plays the run.

use super::watched::Watched;
use crate::base::limits::MEGABYTE;
use crate::engine::{Request, Response};
use crate::worker::{AsText, Envelope};
use yew::Callback;

pub enum Event {
    Said(Response),
    Died,
}

pub struct PlayerWorker(Watched);

impl PlayerWorker {
    pub fn new(on_event: Callback<Event>) -> Self {
        let on_message = on_event.reform(|Envelope { body: AsText(response), .. }| Event::Said(response));
        let is_moving = |AsText(response): &AsText<Response>| matches!(response, Response::Frame(frame) if frame.position.is_moving);
        Self(Watched::spawn("player", is_moving, on_message, on_event.reform(|()| Event::Died)))
    }

    pub fn tell(&self, request: &Request) {
        // Setting up is the one thing that it does without a break.
        let extra_seconds =
            if let Request::Open { scenario, .. } = request { 10 + 2 * scenario.len() / MEGABYTE } else { 0 };
        let ticket = self.0.send(request, extra_seconds as u32);
        // A frame that is already on its way is of the old scenario, or would only hold up the pause.
        if let Request::Open { .. } | Request::Pause = request {
            self.0.ignore_before(ticket);
        }
    }

    /// Whether the player is yet to arrive where it was last sent.
    pub fn is_busy(&self) -> bool {
        self.0.is_busy()
    }
}
