//! Arrows between tasks: who waits for whom, and the data on its way.

use super::links::Links;
use super::usage::Usage;
use crate::base::order::Orderable;
use crate::base::units::{exact_seconds, significant};
use crate::picture::chart::{Arrow, Key, Look, Paint, Texture};
use crate::scenario::Cluster;
use crate::schedule::Run;
use crate::schedule::bill::Flight;

/// With more dependencies, arrows for all would hide the tasks.
const MOST_ARROWS: usize = 40;
const MOST_LONG_FLIGHTS: usize = 12;
/// A flight is long if it takes this share of the window.
const LONG_SHARE: f64 = 1.0 / 100.0;

/// Runs are named by their index.
pub(super) struct Arrows<'a> {
    pub cluster: &'a Cluster,
    pub runs: &'a [Run],
    pub links: &'a Links<'a>,
    /// Rising.
    pub critical: &'a [usize],
    pub selected: Option<u32>,
    pub window: (f64, f64),
}

impl Arrows<'_> {
    pub(super) fn are_too_many(&self) -> bool {
        self.links.all().nth(MOST_ARROWS).is_some()
    }

    pub(super) fn between(&self, lanes: &[Usage]) -> Vec<Arrow> {
        let pairs = if self.are_too_many() { self.main_dependencies() } else { self.links.all().collect() };
        pairs.into_iter().filter_map(|pair| self.arrow(lanes, pair)).collect()
    }

    /// The legend's entries for these arrows.
    pub(super) fn keys(arrows: &[Arrow]) -> impl Iterator<Item = Key> {
        let flights = arrows.iter().filter(|arrow| arrow.look.texture == Texture::Dotted).count();
        let keys = [
            (flights < arrows.len()).then(|| Key::Arrow(Paint::Neutral, say!("waits across machines"))),
            (flights > 0).then(|| Key::DashedArrow(Paint::Neutral, say!("data in flight"))),
        ];
        keys.into_iter().flatten()
    }

    fn is_selected(&self, run: usize) -> bool {
        Some(self.runs[run].task.0) == self.selected
    }

    fn is_critical(&self, (from, to): (usize, usize)) -> bool {
        self.critical.binary_search(&to).is_ok() && self.links.holds_up(from, to)
    }

    /// Those on the critical path, those of the selected task, and the longest flights.
    fn main_dependencies(&self) -> Vec<(usize, usize)> {
        let selected = (0..self.runs.len()).find(|&run| self.is_selected(run));
        let of_selected = selected.into_iter().flat_map(|run| self.links.around(run));
        let seconds = |flight: &Flight| flight.finish - flight.start;
        let (from, to) = self.window;
        let is_long =
            |it: &&Flight| seconds(it) >= LONG_SHARE * (to - from) && it.start < to && it.finish > from;
        let mut long: Vec<&Flight> = self.links.flights.iter().filter(is_long).collect();
        long.order_by(|a, b| seconds(b).total_cmp(&seconds(a)));

        let mut pairs: Vec<_> = self.links.between(self.critical).take(MOST_ARROWS).collect();
        pairs.extend(of_selected.take(MOST_ARROWS));
        pairs.extend(long.iter().take(MOST_LONG_FLIGHTS).map(|flight| (flight.from, flight.to)));
        pairs.order();
        pairs.dedup();
        pairs
    }

    fn arrow(&self, lanes: &[Usage], pair: (usize, usize)) -> Option<Arrow> {
        let from = &self.runs[pair.0];
        let to = &self.runs[pair.1];
        // Along one machine an arrow would strike through the names, and the order of the bars says as much.
        if from.machine == to.machine && !self.is_selected(pair.0) && !self.is_selected(pair.1) {
            return None;
        }
        let lane_of = |run: &Run| lanes.iter().position(|usage| usage.machine == run.machine);
        let [earlier, later] = [from, to].map(|run| self.cluster.task_name(run.task));
        let (end, texture, detail) = match self.links.flight(pair.0, pair.1) {
            None => (to.start, Texture::Solid, say!("{later} waits for {earlier}.", later, earlier)),
            Some(&Flight { size, start, finish, .. }) => {
                let [length, from, to] = [finish - start, start, finish].map(exact_seconds);
                let detail = say!(
                    "{earlier} sends {size} MB to {later}: {length}, from {from} to {to}.",
                    earlier,
                    size = significant(size, 6),
                    later,
                    length,
                    from,
                    to
                );
                (finish, Texture::Dotted, detail)
            }
        };
        let paint = if self.is_critical(pair) { Paint::Accent } else { Paint::Neutral };
        let look = Look { paint, texture, detail, ..Look::default() };
        Some(Arrow { from: (lane_of(from)?, from.finish), to: (lane_of(to)?, end), look })
    }
}
