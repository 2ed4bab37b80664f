//! The insides of the web workers: one plays a run, one reads files, and one runs whole jobs.

mod player;

pub use player::start as start_player;

use crate::engine::{Job, Reader};
use gloo::events::EventListener;
use js_sys::{Function, Reflect};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DedicatedWorkerGlobalScope, Event, MessageEvent};

pub fn start_reader() {
    let mut reader = Reader::default();
    listen(move |Envelope { ticket, body }| {
        post(ticket, reader.answer(body, &|progress| post(ticket, progress)))
    });
}

pub fn start_runner() {
    // The date counts whole milliseconds, and a job may time something shorter.
    let performance = Reflect::get(&scope(), &"performance".into()).expect("every worker has it");
    let now: Function = Reflect::get(&performance, &"now".into()).expect("it is an object").unchecked_into();
    let seconds = move || now.call0(&performance).ok().and_then(|time| time.as_f64()).unwrap_or(0.0) / 1000.0;
    listen(move |Envelope { ticket, body: AsText::<Job>(job) }| post(ticket, job.run(&seconds)));
}

#[derive(Serialize, Deserialize)]
pub struct Envelope<T> {
    /// Requests count up. An answer has its question's ticket, and a frame that of the latest request.
    pub ticket: u32,
    pub body: T,
}

impl<T: Serialize> Envelope<T> {
    pub fn to_js(&self) -> JsValue {
        let serializer = serde_wasm_bindgen::Serializer::new().serialize_missing_as_null(true);
        self.serialize(&serializer).expect("messages are plain data")
    }
}

impl<T: DeserializeOwned> Envelope<T> {
    pub fn from_event(event: &Event) -> Self {
        let data = event.unchecked_ref::<MessageEvent>().data();
        serde_wasm_bindgen::from_value(data).expect("the page and the workers come from one build")
    }
}

/// Crosses as one string. A frame has thousands of small objects, and making each of them in JavaScript
/// takes several times as long as writing and reading JSON.
pub struct AsText<T>(pub T);

impl<T: Serialize> Serialize for AsText<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&serde_json::to_string(&self.0).map_err(ser::Error::custom)?)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for AsText<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde_json::from_str(&String::deserialize(deserializer)?).map(Self).map_err(de::Error::custom)
    }
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn listen<T: DeserializeOwned>(mut receive: impl FnMut(Envelope<T>) + 'static) {
    EventListener::new(&scope(), "message", move |event| receive(Envelope::from_event(event))).forget();
}

fn post(ticket: u32, body: impl Serialize) {
    scope().post_message(&Envelope { ticket, body }.to_js()).expect("plain data can be sent");
}
