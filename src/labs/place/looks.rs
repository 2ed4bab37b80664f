//! How pods look in every chart.

use super::placing::{Placing, Stay};
use crate::base::words::{counted, grouped, shortened};
use crate::picture::Tag;
use crate::picture::chart::{Body, Chart, Key, Look, Paint, Texture};
use crate::schedule::Outcome;
use std::collections::BTreeMap;

/// A node with more workloads than this shows the rest as one.
pub const MOST_KINDS: usize = 16;

impl Placing {
    pub fn chart(&self, name: &str, title: &str, body: Body) -> Chart {
        Chart::new(name, title, &self.model.cluster.scenario().currency, body)
    }

    /// The look of some copies of one workload, of which `stay` is the first.
    pub fn look(&self, stay: &Stay, copies: u32) -> Look {
        let (cluster, pod) = (&self.model.cluster, stay.run.task);
        let label = if copies > 1 {
            format!("{} ×{}", cluster.task(pod).name, grouped(copies))
        } else {
            cluster.task_name(pod)
        };
        let breach = if stay.breaks_a_rule { ", against a required rule" } else { "" };
        Look {
            paint: Paint::Task(cluster.task_row(pod)),
            texture: if stay.breaks_a_rule { Texture::Alarm } else { Texture::Solid },
            detail: format!("{label} on {}{breach}", cluster.machine_name(stay.run.machine)),
            label,
            task: Some(Tag::task(cluster, pod)),
            is_current: false,
        }
    }

    /// The placed pods of each node, in a few heaps of like ones. The pod in question is a heap of its own.
    pub fn heaps(&self, current: Option<u32>, most: usize, fades: bool) -> Vec<Vec<(u32, Look)>> {
        let mut nodes = vec![BTreeMap::new(); self.model.node_count()];
        for stay in self.placed() {
            let (pod, is_done) = (stay.run.task, fades && stay.run.outcome == Outcome::Done);
            let row = if most > 1 { self.model.cluster.task_row(pod) } else { 0 };
            let kind = (is_done, row, stay.breaks_a_rule, Some(pod.0) == current);
            nodes[stay.run.machine.index()].entry(kind).or_insert((0, stay)).0 += 1;
        }
        let heaps_of = |kinds: BTreeMap<(bool, usize, bool, bool), (u32, &Stay)>| {
            let (mut heaps, mut rest) = (Vec::new(), BTreeMap::new());
            for ((is_done, _, breaks, is_current), (copies, stay)) in kinds {
                if is_current || (most > 1 && heaps.len() < most) {
                    let mut look = Look { is_current, ..self.look(stay, copies) };
                    look.detail += if is_done { ", finished" } else { "" };
                    look.texture = if is_done && !breaks { Texture::Faint } else { look.texture };
                    heaps.push((copies, look));
                } else {
                    *rest.entry((is_done, breaks)).or_insert(0) += copies;
                }
            }
            let rest = rest.into_iter().map(|(kind, copies)| {
                let (texture, noun) = match kind {
                    (_, true) => (Texture::Alarm, "rule-breaking pod"),
                    (true, _) => (Texture::Faint, "finished pod"),
                    _ => (Texture::Solid, "pod"),
                };
                (copies, Look { texture, detail: counted(copies, noun), ..Look::default() })
            });
            heaps.into_iter().chain(rest).collect()
        };
        nodes.into_iter().map(heaps_of).collect()
    }

    pub fn legend(&self, has_breach: bool) -> Vec<Key> {
        let rows = self.model.cluster.scenario().tasks.iter().enumerate().filter(|(_, task)| task.count > 0);
        // The editor's swatches are the legend of a longer list.
        let named = rows.clone().filter(|_| rows.clone().nth(6).is_none());
        let keys =
            named.map(|(row, task)| Key::Area(Paint::Task(row), Texture::Solid, shortened(&task.name, 20)));
        keys.chain(has_breach.then(|| Key::Area(Paint::Neutral, Texture::Alarm, "breaks a rule".into())))
            .collect()
    }
}
