//! The lanes of the timeline that show a machine's queue.

use super::{Scene, time};
use crate::base::instant::{earlier, no_later};
use crate::base::words::{counted, grouped};
use crate::labs::queue::history::leading;
use crate::picture::chart::{Bar, Look, Texture, merge};
use crate::scenario::{MachineId, TaskId};

/// Beyond either, one lane gives the length of the queue.
const MOST_WAITS: usize = 40;
const MOST_LANES: usize = 4;
const LENGTH_BARS: usize = 60;

impl Scene<'_> {
    /// At least one.
    pub(super) fn waiting_lanes(&self, machine: MachineId, window: (f64, f64)) -> Vec<Vec<Bar>> {
        let span = |task| {
            let visit = self.past.visit(task);
            (visit.joined, if self.past.has_started(task) { visit.start } else { self.run.now })
        };
        let waits = self
            .past
            .sent(machine)
            .iter()
            .map(|&task| (task, span(task)))
            .filter(|(_, (from, to))| earlier(*from, *to));
        let mut lanes: Vec<Vec<Bar>> = vec![Vec::new()];
        for (count, (task, (start, finish))) in waits.enumerate() {
            let is_free = |lane: &Vec<Bar>| lane.last().is_none_or(|last| no_later(last.finish, start));
            let lane = lanes.iter().position(is_free).unwrap_or(lanes.len());
            if count == MOST_WAITS || lane == MOST_LANES {
                return vec![self.queue_lengths(machine, window)];
            }
            lanes.resize(lanes.len().max(lane + 1), Vec::new());
            let doing = format!("Waiting for {}", time(finish - start));
            lanes[lane].push(Bar { start, finish, look: self.task_look(task, Texture::Faint, &doing) });
        }
        lanes
    }

    fn queue_lengths(&self, machine: MachineId, (from, to): (f64, f64)) -> Vec<Bar> {
        let (sent, started) = (self.past.sent(machine), self.past.started(machine));
        let (join, start) =
            (|task: TaskId| self.past.visit(task).joined, |task: TaskId| self.past.visit(task).start);
        let counts = |at: f64| {
            (leading(sent, |task| join(task) <= at).len(), leading(started, |task| start(task) <= at).len())
        };
        let margin = (to - from) / 2.0;
        let (from, to) = ((from - margin).max(0.0), (to + margin).min(self.run.now));
        if from >= to {
            return Vec::new();
        }

        let (before, after) = (counts(from), counts(to));
        let (joins, starts) = (&sent[before.0..after.0], &started[before.1..after.1]);
        let is_exact = joins.len() + starts.len() <= merge::most(&self.selection, LENGTH_BARS);
        let mut cuts: Vec<f64> = if is_exact {
            joins.iter().map(|&task| join(task)).chain(starts.iter().map(|&task| start(task))).collect()
        } else {
            // Fixed in time, so that the bars keep still while the window pans.
            let cell = libm::exp2(libm::log2((to - from) / LENGTH_BARS as f64 * 2.0).ceil());
            (1..=LENGTH_BARS)
                .map(|index| ((from / cell).floor() + index as f64) * cell)
                .filter(|&cut| cut < to)
                .collect()
        };
        // The first and the last length hold beyond the window.
        let changes = |joined: Option<&TaskId>, left: Option<&TaskId>| {
            joined.map(|&task| join(task)).into_iter().chain(left.map(|&task| start(task)))
        };
        let since = changes(sent[..before.0].last(), started[..before.1].last()).fold(0.0, f64::max);
        let until = changes(sent.get(after.0), started.get(after.1)).fold(self.run.now, f64::min);
        cuts.extend(if is_exact { [since, until] } else { [from, to] });
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();

        let bar = |ends: &[f64]| {
            let middle = ends[0].midpoint(ends[1]);
            let (joined, left) = counts(middle);
            let length = joined.checked_sub(left).filter(|&length| length > 0)?;
            let when = if is_exact {
                format!("From {} to {}", time(ends[0]), time(ends[1]))
            } else {
                format!("At {}", time(middle))
            };
            let detail = format!("{when}, the queue holds {}.", counted(length, "task"));
            let look = Look { texture: Texture::Faint, label: grouped(length), detail, ..Look::default() };
            Some(Bar { start: ends[0], finish: ends[1], look })
        };
        cuts.windows(2).filter_map(bar).collect()
    }
}
