//! Python through a JavaScript function, which `js/sandbox.js` makes.

use crate::script::python::{self, Death, Python};
use js_sys::{Function, Uint8Array};
use std::cell::RefCell;
use wasm_bindgen::{JsCast, JsValue};

thread_local! {
    static SANDBOX: RefCell<Option<Function>> = const { RefCell::new(None) };
}

struct Sandbox;

pub fn provide_python(sandbox: Function) {
    SANDBOX.set(Some(sandbox));
    python::provide(|| Box::new(Sandbox));
}

impl Python for Sandbox {
    fn exchange(&mut self, request: &[u8]) -> Result<Vec<u8>, Death> {
        let sandbox = SANDBOX.with_borrow(Clone::clone).expect("it was provided");
        let reply =
            sandbox.call1(&JsValue::NULL, &Uint8Array::from(request)).map_err(|_| Death::NotDownloaded)?;
        reply.dyn_ref().map(Uint8Array::to_vec).ok_or(Death::PastLimit)
    }
}
