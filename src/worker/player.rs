//! Runs the engine in short slices, and listens between them.

use super::envelope::{Ticket, listen};
use crate::engine::{Engine, Request, Response};
use gloo::events::EventListener;
use js_sys::Date;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::JsValue;
use web_sys::MessageChannel;

const SLICE_MS: f64 = 10.0;
const FRAME_EVERY_MS: f64 = 120.0;

struct Host {
    engine: Engine,
    /// Posting to oneself yields without the 4 ms that browsers add to a timer.
    wake_up: MessageChannel,
    is_awake: bool,
    /// Of the latest request.
    ticket: Option<Ticket<Request>>,
    owes_picture: bool,
    next_frame_at: f64,
}

pub fn start(engine: Engine) {
    let wake_up = MessageChannel::new().expect("every browser has channels");
    let port = wake_up.port1();
    let host = Rc::new(RefCell::new(Host {
        engine,
        wake_up,
        is_awake: false,
        ticket: None,
        owes_picture: false,
        next_frame_at: 0.0,
    }));
    let listener = host.clone();
    listen(move |request, ticket| listener.borrow_mut().receive(ticket, request));
    EventListener::new(&port, "message", move |_| host.borrow_mut().run_slice()).forget();
    port.start();
}

impl Host {
    fn receive(&mut self, ticket: Ticket<Request>, request: Request) {
        self.ticket = Some(ticket);
        self.engine.handle(request);
        self.owes_picture = true;
        self.next_frame_at = Date::now() + FRAME_EVERY_MS;
        self.wake();
    }

    fn wake(&mut self) {
        if !std::mem::replace(&mut self.is_awake, true) {
            self.wake_up.port2().post_message(&JsValue::NULL).expect("null can be sent");
        }
    }

    fn run_slice(&mut self) {
        self.is_awake = false;
        let deadline = Date::now() + SLICE_MS;
        self.engine.work(|| Date::now() >= deadline);
        let has_arrived = self.owes_picture && !self.engine.is_moving();
        if has_arrived || !self.engine.has_work() || Date::now() >= self.next_frame_at {
            self.post_frame();
        }
        if self.engine.has_work() {
            self.wake();
        }
    }

    fn post_frame(&mut self) {
        let started = Date::now();
        let frame = self.engine.frame(self.owes_picture).map(Box::new);
        self.owes_picture = self.engine.is_moving();
        let response = frame.map_or_else(Response::Refused, Response::Frame);
        let ticket = self.ticket.as_ref().expect("only a request wakes the player");
        if self.owes_picture {
            ticket.report(&response)
        } else {
            ticket.answer(&response)
        }
        // Large pictures come less often, so that they hold up neither the search nor the page.
        self.next_frame_at = Date::now() + FRAME_EVERY_MS.max(12.0 * (Date::now() - started));
    }
}
