//! The words that sentences, tables and charts share.

use crate::base::measure::Measure;
use crate::base::units::{percent, significant};
use crate::base::words::{counted, grouped, joined, shortened};
use crate::labs::admit::model::{JobId, Model};
use crate::labs::admit::search::Search;
use crate::picture::Tag;
use crate::picture::chart::Paint;
use crate::scenario::Stream;

pub const STREAMS: [Stream; 2] = [Stream::Local, Stream::Grid];

pub fn stream(stream: Stream) -> &'static str {
    ["local", "grid"][stream as usize]
}

pub fn paint(stream: Stream) -> Paint {
    Paint::Series(stream as usize)
}

pub fn mode(leader: Option<Stream>) -> String {
    leader.map_or_else(|| "One queue".into(), |leader| format!("Two queues, {} leads", stream(leader)))
}

pub fn number(value: f64) -> String {
    significant(value, 6)
}

pub fn time(seconds: f64) -> String {
    Measure::Seconds.write(seconds, "")
}

/// `a, b and c`, or `a, b and 5 more`.
pub fn listed(count: usize, most: usize, name: impl Fn(usize) -> String) -> String {
    let shown = if count > most { most - 1 } else { count };
    let rest = (count > shown).then(|| format!("{} more", grouped(count - shown)));
    joined(&(0..shown).map(|index| shortened(&name(index), 40)).chain(rest).collect::<Vec<_>>(), "and")
}

impl Model {
    pub fn tag(&self, job: JobId) -> Tag {
        Tag::task(&self.cluster, self.jobs[job].task)
    }

    pub fn name(&self, job: JobId) -> String {
        self.cluster.task_name(self.jobs[job].task)
    }

    pub fn names(&self, jobs: &[JobId]) -> String {
        listed(jobs.len(), 4, |index| self.name(jobs[index]))
    }

    /// `4 cores, 8 GiB`
    pub fn amounts(&self, amounts: &[f64]) -> String {
        let pairs = self.resources.iter().zip(amounts).zip(&self.whole);
        // What is left of a full pool is its padding.
        let real = pairs.filter(|&((_, &amount), &all)| {
            amount.is_finite() && (amount > all * 1e-9 || all.is_infinite() && amount > 0.0)
        });
        let parts: Vec<String> =
            real.map(|((resource, &amount), _)| resource.with_unit(&number(amount))).collect();
        if parts.is_empty() { "nothing".into() } else { parts.join(", ") }
    }

    /// `a (grid, value 5, needs 2 cores)`, without the name.
    pub fn about(&self, job: JobId) -> String {
        let (of, needs) = (&self.jobs[job], shortened(&self.amounts(self.needs(job)), 80));
        format!("{}, value {}, needs {needs}", stream(of.stream), number(of.value))
    }
}

/// Empty unless the search ran out of budget.
pub fn shortfall(search: &Search) -> String {
    let budget = counted(search.budget, "node");
    match search.gap() {
        _ if search.is_proven() => String::new(),
        0.0 => format!(
            " The budget of {budget} ran out with a gap of 0%: no set is worth more, but earlier arrivals might tie."
        ),
        gap => format!(
            " The budget of {budget} ran out: the bound is {}, a gap of {}.",
            number(search.bound()),
            percent(gap)
        ),
    }
}
