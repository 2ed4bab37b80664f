//! The insides of the web workers: they play a run, read files, or run whole jobs.

mod player;

pub use player::start as start_player;

use crate::base::wire;
use crate::engine::{Answer, Job, Reader};
use gloo::events::EventListener;
use js_sys::{Function, Reflect};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DedicatedWorkerGlobalScope, Event, MessageEvent};

pub fn start_reader() {
    let mut reader = Reader::default();
    listen(move |ticket, question| {
        let tell = |answer: Answer| post(ticket, matches!(answer, Answer::Progress(_)), &answer);
        tell(reader.answer(question, &tell));
    });
}

pub fn start_runner() {
    // The date counts whole milliseconds, and a job may time something shorter.
    let performance = Reflect::get(&scope(), &"performance".into()).expect("every worker has it");
    let now: Function = Reflect::get(&performance, &"now".into()).expect("it is an object").unchecked_into();
    let seconds = move || now.call0(&performance).ok().and_then(|time| time.as_f64()).unwrap_or(0.0) / 1000.0;
    listen(move |ticket, job: Job| post(ticket, false, &job.run(&seconds)));
}

#[derive(Serialize, Deserialize)]
pub struct Envelope {
    /// Requests count up. An answer has its question's ticket, and a frame that of the latest request.
    pub ticket: u32,
    /// Another message follows unasked.
    pub has_more: bool,
    body: ByteBuf,
}

impl Envelope {
    pub fn new(ticket: u32, has_more: bool, body: &impl Serialize) -> Self {
        Self { ticket, has_more, body: wire::write(body).into() }
    }

    pub fn body<T: DeserializeOwned>(&self) -> T {
        wire::read(&self.body)
    }

    pub fn to_js(&self) -> JsValue {
        serde_wasm_bindgen::to_value(self).expect("it is plain data")
    }

    pub fn from_event(event: &Event) -> Self {
        let data = event.unchecked_ref::<MessageEvent>().data();
        serde_wasm_bindgen::from_value(data).expect("the page and the workers come from one build")
    }
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn listen<T: DeserializeOwned>(mut receive: impl FnMut(u32, T) + 'static) {
    EventListener::new(&scope(), "message", move |event| {
        let envelope = Envelope::from_event(event);
        receive(envelope.ticket, envelope.body())
    })
    .forget();
}

fn post(ticket: u32, has_more: bool, body: &impl Serialize) {
    scope().post_message(&Envelope::new(ticket, has_more, body).to_js()).expect("plain data can be sent");
}
