//! The worker that runs whole jobs. It is downloaded and started at the first one.

use super::watched::Watched;
use crate::base::problem::{Problem, Problems};
use crate::base::wire::{Replied, Reply};
use crate::engine::Job;
use crate::worker::Envelope;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use yew::Callback;

/// A job gives no sign of life until it ends.
const JOB_SECONDS: u32 = 3600;

type Asker = Callback<Result<Replied, Problems>>;

/// Jobs run one after another. Dropping it cancels them, and their askers hear nothing.
#[derive(Default)]
pub struct Runner {
    worker: Option<Watched>,
    has_died: Rc<Cell<bool>>,
    askers: Rc<RefCell<BTreeMap<u32, Asker>>>,
}

impl Runner {
    pub fn ask<T: Serialize + DeserializeOwned + 'static>(
        &mut self,
        make: impl FnOnce(Reply<T>) -> Job,
        asker: Callback<Result<T, Problems>>,
    ) {
        let (job, read) = Reply::ask(make);
        self.send(&job, asker.reform(move |answer: Result<Replied, Problems>| answer.map(read)));
    }

    fn send(&mut self, job: &Job, asker: Asker) {
        if self.has_died.take() {
            self.worker = None;
        }
        let askers = self.askers.clone();
        let has_died = self.has_died.clone();
        let worker = self.worker.get_or_insert_with(|| spawn(askers, has_died));

        self.askers.borrow_mut().insert(worker.send(job, JOB_SECONDS), asker);
    }
}

fn spawn(askers: Rc<RefCell<BTreeMap<u32, Asker>>>, has_died: Rc<Cell<bool>>) -> Watched {
    let waiting = askers.clone();
    let on_message = Callback::from(move |envelope: Envelope| {
        let asker = askers.borrow_mut().remove(&envelope.ticket);
        asker.inspect(|asker| asker.emit(envelope.body()));
    });
    let on_death = Callback::from(move |()| {
        has_died.set(true);
        let problem = Problem::new(
            say!("the worker"),
            say!("it stopped before it could answer"),
            say!("Try again, with less work"),
        );
        waiting.take().into_values().for_each(|asker| asker.emit(Err(problem.clone().into())));
    });
    Watched::spawn("runner", 0, on_message, on_death)
}
