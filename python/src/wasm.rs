//! The interpreter as a wasm instance of its own. Past its memory it traps, and `js/python.js` starts another.

#[cfg(target_arch = "wasm32")]
mod instance {
    use beamlab_python::{Interpreter, MOST_MEGABYTES};
    use std::cell::RefCell;
    use wasm_bindgen::prelude::wasm_bindgen;

    #[global_allocator]
    static ALLOCATOR: monty_alloc::LimitedAllocator = monty_alloc::LimitedAllocator;

    thread_local! {
        static INTERPRETER: RefCell<Interpreter> = {
            monty_alloc::set_limit(Some(MOST_MEGABYTES << 20), false).expect("it is the allocator");
            RefCell::default()
        };
    }

    /// As `Interpreter::exchange`.
    #[wasm_bindgen]
    pub fn exchange(request: &[u8]) -> Vec<u8> {
        INTERPRETER.with_borrow_mut(|interpreter| interpreter.exchange(request))
    }
}

fn main() {}
