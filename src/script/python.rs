//! The way to the interpreter. Each front end keeps it where its death harms nothing: in a child process, or in
//! a wasm instance of its own.

use beamlab_python::{Reply, Request};
use std::cell::{Cell, RefCell};
use std::sync::OnceLock;

pub trait Python {
    /// Takes a `Request`, and gives a `Reply`. After a death it starts afresh.
    fn exchange(&mut self, request: &[u8]) -> Result<Vec<u8>, Death>;

    /// Takes what a script printed, as it happens.
    fn show(&mut self, _printed: &str) {}
}

#[derive(Clone, Debug, PartialEq)]
pub enum Death {
    /// Of time or of memory, where the interpreter could not stop the script itself.
    PastLimit,
    NotDownloaded,
    NotBuilt,
    NotStarted(String),
}

static MAKE: OnceLock<fn() -> Box<dyn Python>> = OnceLock::new();

thread_local! {
    static PYTHON: RefCell<Box<dyn Python>> = MAKE.get().map_or_else(unguarded, |make| make()).into();
    static SESSIONS: Cell<u32> = const { Cell::new(0) };
}

/// Each thread makes its own at its first script.
pub fn provide(make: fn() -> Box<dyn Python>) {
    MAKE.get_or_init(|| make);
}

pub(super) fn new_session() -> u32 {
    SESSIONS.replace(SESSIONS.get().wrapping_add(1))
}

pub(super) fn exchange(request: &Request) -> Result<Reply, Death> {
    let request = beamlab_python::write(request);
    // A run may outlive its thread's interpreter.
    let reply =
        PYTHON.try_with(|python| python.borrow_mut().exchange(&request)).unwrap_or(Err(Death::NotBuilt))?;
    Ok(beamlab_python::read(&reply))
}

pub(super) fn show(printed: &str) {
    PYTHON.with_borrow_mut(|python| python.show(printed));
}

/// In this process, for the tests and the benchmarks.
#[derive(Default)]
struct Unguarded(#[cfg(feature = "script")] beamlab_python::Interpreter);

fn unguarded() -> Box<dyn Python> {
    Box::<Unguarded>::default()
}

impl Python for Unguarded {
    #[cfg(feature = "script")]
    fn exchange(&mut self, request: &[u8]) -> Result<Vec<u8>, Death> {
        Ok(self.0.exchange(request))
    }

    #[cfg(not(feature = "script"))]
    fn exchange(&mut self, _: &[u8]) -> Result<Vec<u8>, Death> {
        Err(Death::NotBuilt)
    }
}
