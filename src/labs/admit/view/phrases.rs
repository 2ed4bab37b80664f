//! The words that sentences, tables and charts share.

use crate::base::units::{percent, significant};
use crate::base::words::{first_of, node_count, shortened};
use crate::labs::admit::model::{JobId, Model};
use crate::labs::admit::search::Search;
use crate::picture::Tag;
use crate::picture::chart::Paint;
use crate::scenario::Stream;

/// More are counted and not named.
const MOST_NAMES: usize = 4;

pub(super) fn stream(stream: Stream) -> String {
    match stream {
        Stream::Local => say!("local"),
        Stream::Grid => say!("grid"),
    }
}

pub(super) fn paint(stream: Stream) -> Paint {
    Paint::Series(stream as usize)
}

pub(super) fn mode(leader: Option<Stream>) -> String {
    leader.map_or_else(|| say!("One queue"), |of| say!("Two queues, {stream} leads", stream = stream(of)))
}

/// The same, to stand after a colon.
pub(super) fn mode_in_a_list(leader: Option<Stream>) -> String {
    leader.map_or_else(|| say!("one queue"), |of| say!("two queues, {stream} leads", stream = stream(of)))
}

pub(super) fn number(value: f64) -> String {
    significant(value, 6)
}

/// `a, b and c`, or `a, b and 5 more`.
pub(super) fn listed(count: usize, most: usize, name: impl Fn(usize) -> String) -> String {
    let shown = if count > most { most - 1 } else { count };
    first_of((0..shown).map(|index| shortened(&name(index), 40)), count)
}

impl Model {
    pub fn tag(&self, job: JobId) -> Tag {
        Tag::task(&self.cluster, self.jobs[job].task)
    }

    pub fn name(&self, job: JobId) -> String {
        self.cluster.task_name(self.jobs[job].task)
    }

    pub fn names(&self, jobs: &[JobId]) -> String {
        listed(jobs.len(), MOST_NAMES, |index| self.name(jobs[index]))
    }

    /// `4 cores, 8 GiB`
    pub(crate) fn amounts(&self, amounts: &[f64]) -> String {
        let pairs = self.resources.iter().zip(amounts).zip(&self.whole);
        // What is left of a full pool is its padding.
        let real = pairs.filter(|&((_, &amount), &all)| {
            amount.is_finite() && (amount > all * 1e-9 || all.is_infinite() && amount > 0.0)
        });
        let parts: Vec<String> = real.map(|((resource, &amount), _)| resource.quantity(amount)).collect();
        if parts.is_empty() { say!("nothing") } else { parts.join(", ") }
    }
}

/// Says so if the search ran out of budget.
pub(super) fn shortfall(search: &Search) -> Option<String> {
    let nodes = node_count(search.budget);
    (!search.is_proven()).then(|| match search.gap() {
        0.0 => say!(
            "The budget of {nodes} ran out with a gap of 0%: no set is worth more, but earlier arrivals might tie.",
            nodes
        ),
        gap => say!(
            "The budget of {nodes} ran out: the bound is {bound}, a gap of {gap}.",
            nodes,
            bound = number(search.bound()),
            gap = percent(gap)
        ),
    })
}
