//! The worker that runs whole jobs. It is downloaded and started at the first one.

use super::watched::Watched;
use crate::base::problem::{Problem, Problems};
use crate::engine::Job;
use crate::worker::{AsText, Envelope};
use serde::de::DeserializeOwned;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use yew::Callback;

/// A job gives no sign of life until it ends.
const JOB_SECONDS: u32 = 3600;

type Reply = Result<String, Problems>;

/// Jobs run one after another. Dropping it cancels them, and their askers hear nothing.
#[derive(Default)]
pub struct Runner {
    worker: Option<Watched>,
    has_died: Rc<Cell<bool>>,
    askers: Rc<RefCell<BTreeMap<u32, Callback<Reply>>>>,
}

impl Runner {
    /// `T` is what the job's JSON holds.
    pub fn ask<T: DeserializeOwned + 'static>(&mut self, job: Job, asker: Callback<Result<T, Problems>>) {
        if self.has_died.take() {
            self.worker = None;
        }
        let (askers, has_died) = (self.askers.clone(), self.has_died.clone());
        let worker = self.worker.get_or_insert_with(|| spawn(askers, has_died));
        let read = |reply: Reply| {
            reply.map(|json| {
                serde_json::from_str(&json).expect("the page and the workers come from one build")
            })
        };
        self.askers.borrow_mut().insert(worker.send(&AsText(job), JOB_SECONDS), asker.reform(read));
    }
}

fn spawn(askers: Rc<RefCell<BTreeMap<u32, Callback<Reply>>>>, has_died: Rc<Cell<bool>>) -> Watched {
    let waiting = askers.clone();
    let on_message = Callback::from(move |Envelope { ticket, body }| {
        let asker = askers.borrow_mut().remove(&ticket);
        asker.inspect(|asker| asker.emit(body));
    });
    let on_death = Callback::from(move |()| {
        has_died.set(true);
        let problem =
            Problem::new("the worker", "it stopped before it could answer", "Try again, with less work");
        waiting.take().into_values().for_each(|asker| asker.emit(Err(problem.clone().into())));
    });
    Watched::spawn("runner", |_| false, on_message, on_death)
}
