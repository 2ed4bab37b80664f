//! The workers that answer one message after another: the reader of files and text, and the runner of jobs.

use super::watched::{Heard, Loss, Watched};
use crate::base::problem::{Problem, Problems};
use crate::base::wire::{Replied, Reply};
use crate::engine::{Answer, Job, Message, Question};
use crate::script::Failure;
use crate::script::python::Death;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use yew::Callback;

pub type ReaderWorker = OnDemand<Question>;
pub type Runner = OnDemand<Job>;

/// It is downloaded and started at the first message, and again after a death. Dropping it ends whatever it
/// is doing, and its askers hear nothing.
pub struct OnDemand<M: Message>(Rc<Shared<M>>);

struct Shared<M: Message> {
    worker: RefCell<Option<Watched<M>>>,
    askers: RefCell<BTreeMap<u32, Callback<M::Answer>>>,
}

pub trait Program: Message {
    const NAME: &str;
    /// How long it may be silent over one message.
    const SECONDS: u32;

    fn death() -> Problem;
}

impl Program for Question {
    const NAME: &str = "reader";
    /// Enough for a file at the size limit on a slow machine.
    const SECONDS: u32 = 240;

    fn death() -> Problem {
        Problem::new(
            say!("the reading worker"),
            say!("it stopped before it could answer"),
            say!("Try again; if the file is large, split it"),
        )
    }
}

impl Program for Job {
    const NAME: &str = "runner";
    /// A job gives no sign of life until it ends.
    const SECONDS: u32 = 3600;

    fn death() -> Problem {
        Problem::new(
            say!("the worker"),
            say!("it stopped before it could answer"),
            say!("Try again, with less work"),
        )
    }
}

impl ReaderWorker {
    pub(crate) fn ask(&self, question: &Question, asker: Callback<Answer>) {
        self.send(question, asker);
    }
}

impl Runner {
    pub(crate) fn ask<T: Serialize + DeserializeOwned + 'static>(
        &self,
        make: impl FnOnce(Reply<T>) -> Job,
        asker: Callback<Result<T, Problems>>,
    ) {
        let (job, read) = Reply::ask(make);
        self.send(&job, asker.reform(move |answer: Result<Replied, Problems>| answer.map(read)));
    }
}

impl<M: Message> Default for OnDemand<M> {
    fn default() -> Self {
        Self(Rc::new(Shared { worker: RefCell::default(), askers: RefCell::default() }))
    }
}

impl<M: Program> OnDemand<M> {
    fn send(&self, message: &M, asker: Callback<M::Answer>) {
        let ticket = self.0.worker.borrow_mut().get_or_insert_with(|| self.spawn()).send(message, M::SECONDS);
        self.0.askers.borrow_mut().insert(ticket, asker);
    }

    fn spawn(&self) -> Watched<M> {
        let shared = Rc::downgrade(&self.0);
        let on_answer = Callback::from(move |heard: Heard<M::Answer>| {
            let asker = shared.upgrade().and_then(|shared| match heard.has_more {
                true => shared.askers.borrow().get(&heard.ticket).cloned(),
                false => shared.askers.borrow_mut().remove(&heard.ticket),
            });
            asker.inspect(|asker| asker.emit(heard.answer));
        });
        let shared = Rc::downgrade(&self.0);
        let on_death = Callback::from(move |loss| {
            let Some(shared) = shared.upgrade() else { return };
            shared.worker.take();
            let problem = match loss {
                Loss::Unknown => M::death(),
                Loss::StuckScript => Failure::of_interpreter(Death::PastLimit).problem,
            };
            shared
                .askers
                .take()
                .into_values()
                .for_each(|asker| asker.emit(M::refusal(problem.clone().into())));
        });
        Watched::spawn(M::NAME, M::SECONDS, on_answer, on_death)
    }
}
