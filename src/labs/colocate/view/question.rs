//! The latest step as a question for a student.

use super::context::View;
use crate::base::order::Orderable;
use crate::labs::Choice;
use crate::labs::colocate::run::{Among, Review, Step};
use crate::scenario::{MachineId, TaskId};

impl View<'_> {
    pub(super) fn choice(&self) -> Option<Choice> {
        match *self.step {
            Step::Start(task, pick) if pick.among == Among::Hosts => {
                Some(self.which_host(task, Some(pick.host)))
            }
            Step::Start(task, pick) if pick.among == Among::Tasks => {
                let tasks = self.some_waiting(task, pick);
                let host = self.host(pick.host);
                Some(Choice {
                    question: say!("Which waiting task gets the free slot on {host}?", host),
                    chosen: tasks.iter().position(|&other| other == task)?,
                    options: tasks.into_iter().map(|task| self.task(task)).collect(),
                })
            }
            Step::Wait(task, _) => Some(self.which_host(task, None)),
            Step::Review(ref review) => Some(self.which_migration(review)),
            _ => None,
        }
        .filter(|choice| choice.options.len() > 1)
    }

    fn which_host(&self, task: TaskId, chosen: Option<MachineId>) -> Choice {
        let hosts = self.some_hosts(chosen);
        let names = hosts.iter().map(|host| self.host(host.id));
        Choice {
            question: say!("Where does {task} start?", task = self.task(task)),
            options: names.chain([say!("Nowhere yet: it waits")]).collect(),
            chosen: hosts.iter().position(|host| Some(host.id) == chosen).unwrap_or(hosts.len()),
        }
    }

    fn which_migration(&self, review: &Review) -> Choice {
        let mut proposals: Vec<_> = review.proposals.iter().enumerate().collect();
        proposals.order_by_key(|(_, it)| (it.mover, it.to, it.partner));
        let chosen = proposals.iter().position(|(rank, it)| *rank == 0 && it.objection.is_none());
        let [a, b] = review.pair.map(|(task, _)| self.task(task));
        let host = self.host(review.host);
        let names = proposals.iter().map(|(_, it)| self.proposal(it));
        Choice {
            question: say!("{a} and {b} conflict on {host}. Which task migrates, and where?", a, b, host),
            options: names.chain([say!("Neither: both stay")]).collect(),
            chosen: chosen.unwrap_or(proposals.len()),
        }
    }
}
