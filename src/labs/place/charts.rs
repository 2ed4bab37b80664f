//! The map of the cluster, and pods per node under two policies.

use super::explain::Table;
use super::methods::{METHODS, Reads};
use super::placing::{Happening, Placing, Stay};
use super::sentence::figure;
use crate::base::measure::Measure;
use crate::base::words::{agreeing, counted, grouped, shortened};
use crate::picture::Tag;
use crate::picture::chart::{Body, Chart, Key, Look, Paint, Scale, Stack, Stacks, Texture, Tile, Tiles};
use crate::scenario::link::Selection;
use crate::scenario::{Cluster, MachineId};
use crate::schedule::Outcome;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const MOST_TILES: usize = 2_000;
/// With more tiles than this, each shows one count in place of its workloads.
const MOST_DETAILED: usize = 300;
const MOST_KINDS: usize = 16;
const MOST_KEYS: usize = 200;
const MOST_BARS: usize = 100;
/// A picture runs the second policy itself, for this many steps × nodes at most.
const MOST_RIVAL_WORK: u64 = 30_000_000;

/// The second policy's run, kept from one picture to the next.
#[derive(Clone, Default)]
pub struct Rival(Rc<RefCell<Option<Placing>>>);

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
    fn heaps(&self, current: Option<u32>, most: usize, fades: bool) -> Vec<Vec<(u32, Look)>> {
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

    /// The keys to group by, and the one in force. Unasked, it is the one that best follows the order of the nodes.
    pub fn grouping(&self, selection: &Selection) -> (Vec<String>, Option<u32>) {
        let machines = &self.model.cluster.scenario().machines;
        let keys: BTreeSet<&String> = machines.iter().flat_map(|machine| machine.labels.keys()).collect();
        let keys: Vec<String> = keys.into_iter().take(MOST_KEYS).cloned().collect();
        let disorder = |key: &String| {
            let mut values =
                machines.iter().map(|machine| machine.labels.get(key)).collect::<Option<Vec<_>>>()?;
            values.dedup();
            let distinct = BTreeSet::from_iter(&values).len();
            ((2..=8).contains(&distinct) && 2 * distinct <= self.model.node_count())
                .then(|| values.len() - distinct)
        };
        let natural = || (0..).zip(&keys).filter_map(|(index, key)| Some((disorder(key)?, index))).min();
        let group =
            selection.group.or_else(|| Some(natural()?.1)).filter(|&group| (group as usize) < keys.len());
        (keys, group)
    }

    pub fn map(&self, selection: &Selection, table: Option<&Table>) -> Chart {
        let (model, count) = (&self.model, self.model.node_count());
        let current = match self.latest {
            _ if selection.machine.is_some() => selection.machine.map(|node| node as usize),
            Happening::Down { node, .. } | Happening::Up(node) if selection.task.is_none() => Some(node),
            Happening::Finished(stay) if selection.task.is_none() => {
                Some(self.stays[stay].run.machine.index())
            }
            _ => table.filter(|_| self.step > 0).and_then(|table| table.chosen),
        };
        let (keys, group) = self.grouping(selection);
        let key = group.map(|group| &keys[group as usize]);
        let most = if count > MOST_DETAILED { 1 } else { MOST_KINDS };
        let heaps = self.heaps(table.map(|table| table.decision.pod.0), most, true).into_iter().enumerate();
        let mut groups: BTreeMap<_, Vec<Tile>> = BTreeMap::new();
        for (node, contents) in heaps.filter(|&(node, _)| node < MOST_TILES || Some(node) == current) {
            let mut tile = self.tile(node, contents);
            tile.look.is_current = Some(node) == current;
            let is_asked =
                |table: &&Table| model.is_free(table.decision.pod) && tile.look.texture == Texture::Solid;
            if let Some(table) = table.filter(is_asked).filter(|table| table.score(node).is_none()) {
                tile.look.texture = Texture::Faint;
                tile.look.detail +=
                    &format!(". Ruled out for {}", model.cluster.task_name(table.decision.pod));
            }
            let value = key.and_then(|key| model.machine(node).labels.get(key));
            groups.entry((value.is_none(), value)).or_default().push(tile);
        }
        let has = |texture| groups.values().flatten().any(|tile: &Tile| tile.look.texture == texture);
        let mut legend = self.legend(has(Texture::Alarm));
        legend.extend(
            has(Texture::Hatched).then(|| Key::Area(Paint::Neutral, Texture::Hatched, "down".into())),
        );
        legend.extend(table.filter(|_| has(Texture::Faint)).map(|table| {
            let pod = shortened(&model.cluster.task_name(table.decision.pod), 24);
            Key::Area(Paint::Neutral, Texture::Faint, format!("ruled out for {pod}"))
        }));
        let name = |value: Option<&String>| match (key, value) {
            (_, Some(value)) if !value.is_empty() => shortened(value, 60),
            (Some(key), value) => {
                format!("{} {}", if value.is_some() { "has" } else { "no" }, shortened(key, 60))
            }
            (None, _) => String::new(),
        };
        let groups = groups.into_iter().map(|((_, value), tiles)| (name(value), tiles)).collect();
        let tiles = Tiles { gauges: ["Cores", "Memory", "Slots"].map(String::from).into(), groups };
        let note = match count {
            0 => Some("There are no nodes. Add a machine, or import what kubectl get nodes prints.".into()),
            1..=MOST_TILES => None,
            _ => {
                Some(format!("The map shows the first {} of {} nodes.", grouped(MOST_TILES), grouped(count)))
            }
        };
        Chart { legend, notes: Vec::from_iter(note), ..self.chart("map", "Cluster", Body::Tiles(tiles)) }
    }

    fn tile(&self, node: usize, contents: Vec<(u32, Look)>) -> Tile {
        let (used, has, shares) =
            (self.nodes.used(node), &self.model.capacities[node], self.nodes.shares()[node]);
        let machine = Tag::machine(&self.model.cluster, MachineId(node as u32));
        let memory =
            if has.memory.is_finite() { format!(" of {}", figure(has.memory, 3)) } else { String::new() };
        let texture = match contents.iter().any(|heap| heap.1.texture == Texture::Alarm) {
            _ if used.is_down => Texture::Hatched,
            true => Texture::Alarm,
            false => Texture::Solid,
        };
        let detail = format!(
            "{}{}: {} of {} cores, {}{memory} GiB, {} of {}",
            machine.name,
            if used.is_down { ", down" } else { "" },
            figure(used.cores, 3),
            figure(has.cores, 3),
            figure(used.memory, 3),
            grouped(used.pods),
            counted(has.slots, "slot")
        );
        let label = if used.pods > 0 { grouped(used.pods) } else { String::new() };
        let gauges =
            vec![Some(shares.cores), has.memory.is_finite().then_some(shares.memory), Some(shares.slots)];
        Tile { machine, look: Look { texture, label, detail, ..Look::default() }, gauges, contents }
    }

    /// Unasked, a policy that reads rules stands beside one that does not.
    pub fn rival_index(&self, selection: &Selection) -> usize {
        let unlike = || match self.model.method.reads {
            Reads::NoRules => 0,
            _ => METHODS.iter().rposition(|method| method.reads == Reads::NoRules).unwrap_or(0),
        };
        selection
            .rival
            .map(|index| index as usize)
            .filter(|&index| index < METHODS.len())
            .unwrap_or_else(unlike)
    }

    /// Brings the second policy to the same step, or to its own end. `None` if that would take too long.
    fn rival_heaps(&self, index: usize) -> Option<Vec<Vec<(u32, Look)>>> {
        let most_steps = MOST_RIVAL_WORK / (self.model.node_count() as u64 + 100);
        if self.step.max(self.phases.len() as u64) > most_steps {
            return None;
        }
        let goal = if self.is_finished() { u64::MAX } else { self.step };
        let mut kept = self.rival.0.borrow_mut();
        if !kept.as_ref().is_some_and(|run| run.model.method.name == METHODS[index].name && run.step <= goal)
        {
            *kept = Placing::new(Cluster::new(self.model.cluster.scenario().clone()), METHODS[index]).ok();
        }
        let run = kept.as_mut()?;
        while !run.is_finished() && run.step < goal.min(most_steps) {
            run.advance();
        }
        (run.is_finished() || run.step == goal).then(|| run.heaps(None, MOST_KINDS, false))
    }

    pub fn pods_per_node(&self, selection: &Selection) -> Chart {
        let index = self.rival_index(selection);
        let mut sides = vec![(self.model.method.name, self.heaps(None, MOST_KINDS, false))];
        sides.extend(self.rival_heaps(index).map(|heaps| (METHODS[index].name, heaps)));
        let total = |heaps: &[(u32, Look)]| heaps.iter().map(|heap| heap.0).sum::<u32>();
        let broken = |heaps: &[(u32, Look)]| {
            heaps.iter().filter(|heap| heap.1.texture == Texture::Alarm).map(|heap| heap.0).sum::<u32>()
        };
        let mut nodes: Vec<usize> = (0..self.model.node_count()).collect();
        nodes.sort_by_cached_key(|&node| {
            std::cmp::Reverse(sides.iter().map(|side| total(&side.1[node])).collect::<Vec<_>>())
        });
        let stack = |node: usize, heaps: &[(u32, Look)]| Stack {
            name: self.model.node_name(node),
            machine: Some(Tag::machine(&self.model.cluster, MachineId(node as u32))),
            parts: heaps
                .iter()
                .map(|(copies, look)| (f64::from(*copies), Look { label: String::new(), ..look.clone() }))
                .collect(),
            total: grouped(total(heaps)),
            ..Stack::default()
        };
        let rows = nodes
            .iter()
            .take(MOST_BARS)
            .flat_map(|&node| sides.iter().map(move |side| stack(node, &side.1[node])));
        let breaches: Vec<u32> =
            sides.iter().map(|side| side.1.iter().map(|heaps| broken(heaps)).sum()).collect();
        let heading = |(side, &pods): (&(&str, _), &u32)| match pods {
            0 => side.0.to_owned(),
            _ => {
                format!("{}: {} {} a rule", side.0, grouped(pods), agreeing(pods as usize, "breaks", "break"))
            }
        };
        let stacks = Stacks {
            x: Scale { title: "Pods".into(), measure: Measure::Count, ..Scale::default() },
            panes: sides.iter().zip(&breaches).map(heading).collect(),
            rows: rows.collect(),
            ..Stacks::default()
        };
        let notes = [
            (nodes.is_empty(), "There are no nodes.".into()),
            (
                nodes.len() > MOST_BARS,
                format!("These are the fullest {MOST_BARS} of {} nodes.", grouped(nodes.len())),
            ),
            (
                sides.len() == 1,
                "This run is too long to repeat here under a second policy. Use Compare.".into(),
            ),
        ];
        let notes = notes.into_iter().filter(|note| note.0).map(|note| note.1).collect();
        let legend = self.legend(breaches.iter().any(|&pods| pods > 0));
        Chart { legend, notes, ..self.chart("pods", "Pods per node", Body::Stacks(stacks)) }
    }
}
