//! The insides of the two web workers: one plays a run, and one reads files.

mod player;

pub use player::start as start_player;

use crate::engine::Reader;
use gloo::events::EventListener;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DedicatedWorkerGlobalScope, Event, MessageEvent};

pub fn start_reader() {
    let mut reader = Reader::default();
    listen(move |Envelope { ticket, body }| post(ticket, reader.answer(body)));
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

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn listen<T: DeserializeOwned>(mut receive: impl FnMut(Envelope<T>) + 'static) {
    EventListener::new(&scope(), "message", move |event| receive(Envelope::from_event(event))).forget();
}

fn post(ticket: u32, body: impl Serialize) {
    scope().post_message(&Envelope { ticket, body }.to_js()).expect("plain data can be sent");
}
