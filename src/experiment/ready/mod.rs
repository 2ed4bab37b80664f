//! The sweeps that come with Beamlab. Each is a `Sweep` in JSON, under `static/sweeps/`.

mod admit;
mod colocate;
mod place;
mod plan;
mod queue;

use super::Sweep;
use crate::base::problem::Problem;
use crate::base::words::{choose_from, quoted};

pub struct Ready {
    /// As `--ready` takes it, and as its file is named.
    pub name: &'static str,
    json: &'static str,
}

impl Ready {
    pub fn sweep(&self) -> Sweep {
        serde_json::from_str(self.json).expect("a test reads every ready sweep")
    }
}

pub fn all() -> impl Iterator<Item = &'static Ready> {
    [plan::ALL, place::ALL, queue::ALL, colocate::ALL, admit::ALL].into_iter().flatten()
}

pub fn find(name: &str) -> Result<Sweep, Problem> {
    all().find(|ready| ready.name == name).map(Ready::sweep).ok_or_else(|| {
        let known: Vec<&str> = all().map(|ready| ready.name).collect();
        let cause = format!("there is no ready sweep {}", quoted(name));
        Problem::new("the sweep", cause, choose_from(name, &known))
    })
}
