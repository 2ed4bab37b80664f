//! The latest step as a question.

use super::phrases::{listed, mode, stream};
use crate::base::order::Orderable;
use crate::labs::Choice;
use crate::labs::admit::model::{JobId, Model, STREAMS};
use crate::labs::admit::policies::{fcfs, greedy, priority};
use crate::labs::admit::run::{Pick, State, Step};
use crate::scenario::Stream;

const MOST_OPTIONS: usize = 24;
/// A longer list of names is no question for a person.
const LARGEST_SET: usize = 8;

pub(super) fn of_step(state: &State, step: &Step) -> Option<Choice> {
    match step {
        Step::Switched => {
            let modes = [None].into_iter().chain(STREAMS.map(Some));
            ask(say!("How many queues are there now?"), mode(state.leader), modes.map(mode))
        }
        Step::Stopped(jobs) => victim(state, say!("Which job is the first to be stopped?"), jobs),
        Step::Evicted { .. } => {
            victim(state, say!("Which job is the first to be evicted?"), &state.round.evicted)
        }
        Step::Claimed { .. } => {
            let leader = stream(state.leader?);
            let question = say!("For which jobs does the {stream} stream claim room?", stream = leader);
            set(&state.model, question, state.round.claim.as_ref()?)
        }
        Step::Started(pick) => {
            let question = match pick.stream {
                Some(Stream::Local) => say!("Which local jobs start now?"),
                Some(Stream::Grid) => say!("Which grid jobs start now?"),

                None => say!("Which jobs start now?"),
            };
            set(&state.model, question, pick)
        }
        Step::Began(_) | Step::Searching(_) | Step::Refused(_) | Step::Scored(_) | Step::Abandoned => None,
    }
}

/// The options stand in the order of the alphabet.
fn ask(question: String, answer: String, others: impl Iterator<Item = String>) -> Option<Choice> {
    let mut options: Vec<String> = others.take(MOST_OPTIONS).chain([answer.clone()]).collect();
    options.order();
    options.dedup();
    let chosen = options.iter().position(|option| *option == answer)?;
    (options.len() > 1).then_some(Choice { question, options, chosen })
}

fn victim(state: &State, question: String, victims: &[JobId]) -> Option<Choice> {
    let name = |&job: &JobId| state.model.name(job);
    ask(question, name(victims.first()?), victims.iter().chain(state.running.keys()).map(name))
}

/// The wrong answers are what the simple policies would take, and each of the first jobs alone.
fn set(model: &Model, question: String, pick: &Pick) -> Option<Choice> {
    if pick.chosen.len() > LARGEST_SET {
        return None;
    }
    let write = |mut jobs: Vec<JobId>| {
        jobs.order();
        if jobs.is_empty() {
            say!("None")
        } else {
            listed(jobs.len(), LARGEST_SET, |index| model.name(jobs[index]))
        }
    };
    let simple =
        [greedy::choose, priority::choose, fcfs::choose].map(|choose| choose(model, &pick.among, &pick.room));
    let alone = pick.among.iter().take(2).map(|&job| vec![job]);
    let others = simple.into_iter().chain(alone).chain([pick.among.to_vec(), Vec::new()]);
    ask(question, write(pick.chosen.clone()), others.filter(|jobs| jobs.len() <= LARGEST_SET).map(write))
}
