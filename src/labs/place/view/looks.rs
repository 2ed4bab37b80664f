//! How pods look in every chart.

use crate::base::words::{grouped, pod_count, shortened};
use crate::labs::place::run::{Placing, Stay};
use crate::picture::Tag;
use crate::picture::chart::{Body, Chart, Key, Look, Paint, Texture};
use crate::scenario::TaskId;
use crate::schedule::Outcome;
use std::collections::BTreeMap;

/// A node with more workloads than this shows the rest as one.
const MOST_WORKLOADS: usize = 16;
/// The editor's swatches are the legend of a longer list.
const MOST_KEYS: usize = 6;

/// Some pods that look alike.
pub(super) type Heap = (u32, Look);

/// Which pods are kept apart when a node's are put in heaps.
#[derive(Clone, Copy)]
pub(super) struct Heaping {
    /// The pod in question is a heap of its own.
    pub current: Option<TaskId>,
    pub by_workload: bool,
    pub fades_finished: bool,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct HeapKey {
    is_done: bool,
    row: usize,
    breaks_a_rule: bool,
    is_current: bool,
}

pub(super) fn neutral_key(texture: Texture, words: String) -> Key {
    Key::Area(Paint::Neutral, texture, words)
}

pub(super) fn breach_key() -> Key {
    neutral_key(Texture::Alarm, say!("breaks a rule"))
}

pub(super) fn outage_key() -> Key {
    neutral_key(Texture::Hatched, say!("down"))
}

impl Placing {
    pub(super) fn chart(&self, name: &str, title: String, body: Body) -> Chart {
        Chart::new(name, &title, &self.model.cluster.scenario().currency, body)
    }

    /// The look of some copies of one workload, of which `stay` is the first.
    pub(super) fn look(&self, stay: &Stay, copies: u32) -> Look {
        let cluster = &self.model.cluster;
        let pod = stay.run.task;
        let label = if copies > 1 {
            format!("{} ×{}", cluster.task(pod).name, grouped(copies))
        } else {
            cluster.task_name(pod)
        };
        let node = cluster.machine_name(stay.run.machine);
        let (texture, detail) = match stay.breaks_a_rule {
            true => (Texture::Alarm, say!("{pods} on {node}, against a required rule", pods = label, node)),
            false => (Texture::Solid, say!("{pods} on {node}", pods = label, node)),
        };
        let paint = Paint::Task(cluster.task_row(pod));
        Look { paint, texture, detail, label, task: Some(Tag::task(cluster, pod)), ..Look::default() }
    }

    /// The placed pods of each node, in a few heaps of like ones.
    pub(super) fn heaps(&self, Heaping { current, by_workload, fades_finished }: Heaping) -> Vec<Vec<Heap>> {
        let mut nodes = vec![BTreeMap::new(); self.model.node_count()];
        for stay @ Stay { run, .. } in self.placed() {
            let key = HeapKey {
                is_done: fades_finished && run.outcome == Outcome::Done,
                row: if by_workload { self.model.cluster.task_row(run.task) } else { 0 },
                breaks_a_rule: stay.breaks_a_rule,
                is_current: Some(run.task) == current,
            };
            nodes[run.machine.index()].entry(key).or_insert((0, stay)).0 += 1;
        }
        let heaps_of = |alike: BTreeMap<HeapKey, (u32, &Stay)>| {
            let mut heaps = Vec::new();
            let mut rest = BTreeMap::new();
            for (HeapKey { is_done, breaks_a_rule, is_current, .. }, (copies, stay)) in alike {
                if is_current || (by_workload && heaps.len() < MOST_WORKLOADS) {
                    let mut look = Look { is_current, ..self.look(stay, copies) };
                    if is_done {
                        look.detail = say!("{pods}, finished", pods = look.detail);
                        look.texture = if breaks_a_rule { Texture::Alarm } else { Texture::Faint };
                    }
                    heaps.push((copies, look));
                } else {
                    *rest.entry((is_done, breaks_a_rule)).or_insert(0u32) += copies;
                }
            }
            let rest = rest.into_iter().map(|((is_done, breaks_a_rule), count)| {
                let (texture, detail) = if breaks_a_rule {
                    (Texture::Alarm, say!("{count} rule-breaking pod" | "{count} rule-breaking pods", count))
                } else if is_done {
                    (Texture::Faint, say!("{count} finished pod" | "{count} finished pods", count))
                } else {
                    (Texture::Solid, pod_count(count as usize))
                };
                (count, Look { texture, detail, ..Look::default() })
            });
            heaps.into_iter().chain(rest).collect()
        };
        let mut nodes: Vec<Vec<Heap>> = nodes.into_iter().map(heaps_of).collect();
        for (heaps, &count) in nodes.iter_mut().zip(&self.copies).filter(|(_, count)| **count > 0) {
            let detail = say!("{count} more copy" | "{count} more copies", count);
            heaps.push((
                count,
                Look { paint: Paint::Accent, texture: Texture::Dotted, detail, ..Look::default() },
            ));
        }
        nodes
    }

    pub(super) fn workload_keys(&self) -> Vec<Key> {
        let tasks = &self.model.cluster.scenario().tasks;
        let own = &tasks[..tasks.len() - usize::from(self.model.probe.is_some())];
        let rows = own.iter().enumerate().filter(|(_, task)| task.count > 0);
        let copies =
            (!self.copies.is_empty()).then(|| Key::Area(Paint::Accent, Texture::Dotted, say!("more copies")));
        let named = rows.clone().filter(|_| rows.clone().nth(MOST_KEYS).is_none());
        named
            .map(|(row, task)| Key::Area(Paint::Task(row), Texture::Solid, shortened(&task.name, 20)))
            .chain(copies)
            .collect()
    }
}
