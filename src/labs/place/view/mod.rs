//! Words, tables and charts, made from a run's state and its latest step when someone asks.

mod decision_report;
mod explanation;
mod filters;
mod grounds;
mod looks;
mod map;
mod names;
mod pending;
mod picture;
mod preemption;
mod results;
mod rival;
mod sentence;
mod standing;
mod table;
mod timeline;
mod what_if;

pub use picture::{Answer, Explanation, PlacePicture, Standing};

use super::run::{Placing, Step};
use crate::base::order::Orderable;
use crate::labs::{Capacity, LabPicture, Picture, Results, Views};
use crate::picture::Tag;
use crate::picture::chart::Chart;
use crate::scenario::TaskId;
use crate::scenario::link::Selection;
use std::rc::Rc;

const MOST_PENDING: usize = 50;
const MOST_ENTRIES: usize = 200;

impl Placing {
    fn picture_with(&self, selection: &Selection, answer: Option<Answer>) -> Picture {
        let cluster = &self.model.cluster;
        let selection = &self.within_range(selection);
        let tried = self.last_tried.filter(|_| self.has_just_tried());
        let (sentence, choice) =
            self.with_table(tried, |table| (self.sentence(table), table.map(|table| self.choice(table))));
        let (map, explanation) = self.with_table(self.subject(selection), |table| {
            (self.map(selection, table), table.map(|table| self.explanation(table, selection)))
        });
        let (group_keys, group) = self.grouping(selection);
        let firsts =
            self.model.workloads.iter().filter_map(|workload| workload.pods.clone().next()).map(TaskId);
        let firsts = firsts.filter(|&pod| Some(pod) != self.model.probe);
        let mut pods: Vec<TaskId> =
            self.pending().take(MOST_PENDING).chain(firsts.take(MOST_ENTRIES)).collect();
        pods.extend(selection.task.map(TaskId));
        pods.order();
        pods.dedup();
        let own = PlacePicture {
            metrics: self.metrics(),
            map: Rc::new(map),
            group_keys,
            group,
            pods_per_node: Rc::new(self.pods_per_node(selection)),
            rival: self.rival_index(selection) as u32,
            timeline: Rc::new(self.timeline(selection)),
            has_time: self.model.has_time(),
            load: self.load(selection).map(Rc::new),
            pods: pods.into_iter().map(|pod| Tag::task(cluster, pod)).collect(),
            pod_count: self.phases.len() as u32,
            explanation,
            standing: self.is_of_a_real_cluster().then(|| self.standing()),
            is_at_rest: self.is_finished(),
            question: cluster.scenario().place.what_if.clone(),
            answer,
        };
        Picture {
            sentence,
            notes: self.model.notes.clone(),
            unscheduled: self.left_out(),
            pseudocode: self.pseudocode(),
            choice,
            lab: LabPicture::Place(Rc::new(own)),
        }
    }
}

impl Views for Placing {
    fn picture(&self, selection: &Selection) -> Picture {
        self.picture_with(selection, None)
    }

    fn capacity(&self) -> Capacity<'_> {
        Capacity::Cores(&self.model.cluster)
    }

    fn charts(&self, selection: &Selection) -> Vec<Chart> {
        let selection = &self.within_range(selection);
        let map = self.with_table(self.subject(selection), |table| self.map(selection, table));
        [map, self.pods_per_node(selection), self.timeline(selection)]
            .into_iter()
            .chain(self.load(selection))
            .collect()
    }

    fn stage_name(&self, _: usize) -> String {
        say!("Placing")
    }
}

impl Placing {
    fn has_just_tried(&self) -> bool {
        matches!(self.latest, Step::Placed { .. } | Step::Preempted { .. } | Step::Pending(_))
    }

    /// A link or an edit can leave a selection that names nothing.
    fn within_range(&self, selection: &Selection) -> Selection {
        let task = selection.task.filter(|&pod| (pod as usize) < self.phases.len());
        let machine = selection.machine.filter(|&node| (node as usize) < self.model.node_count());
        Selection { task, machine, ..*selection }
    }

    /// After a step that decided nothing, a pending pod is of most interest.
    fn subject(&self, selection: &Selection) -> Option<TaskId> {
        let pending = || self.pending().next().filter(|_| !self.has_just_tried());
        let probe = self.model.probe.filter(|_| !self.copies.is_empty());
        selection.task.map(TaskId).or(probe).or_else(pending).or(self.last_tried).or(self.pods().next())
    }
}
