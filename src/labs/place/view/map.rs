//! The map of the cluster.

use super::looks::{Heap, Heaping, breach_key, neutral_key, outage_key};
use super::names::{figure, last_part};
use super::table::NodeTable;
use crate::base::words::{grouped, shortened};
use crate::labs::place::run::{Placing, Step};
use crate::picture::Tag;
use crate::picture::chart::{Body, Chart, Look, Texture, Tile, Tiles};
use crate::scenario::MachineId;
use crate::scenario::link::Selection;
use std::collections::{BTreeMap, BTreeSet};

const MOST_TILES: usize = 2_000;
/// With more tiles than this, each shows one count in place of its workloads.
const MOST_DETAILED: usize = 300;
const MOST_KEYS: usize = 200;

impl Placing {
    /// The keys to group by, and the one in force. Unasked, it is the one that best follows the order of the nodes.
    pub(super) fn grouping(&self, selection: &Selection) -> (Vec<String>, Option<u32>) {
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

    pub(super) fn map(&self, selection: &Selection, table: Option<&NodeTable>) -> Chart {
        let model = &self.model;
        let count = self.model.node_count();
        // A real cluster at rest, or one under a question, is shown as it is and not as the last pod saw it.
        let is_at_rest = self.is_finished() && (model.has_question() || self.is_of_a_real_cluster());
        let table = table
            .filter(|_| selection.task.is_some() || !(is_at_rest || matches!(self.latest, Step::StoodBy)));
        let current = match self.latest {
            _ if selection.machine.is_some() => selection.machine.map(|node| node as usize),
            Step::Down { node, .. } | Step::Up { node } if selection.task.is_none() => Some(node),
            Step::Finished { stay } if selection.task.is_none() => Some(self.stays[stay].run.machine.index()),
            // A bound pod's node was not chosen, and a ring would suggest that it was.
            _ if selection.task.is_none() && table.is_some_and(|table| !table.decision.is_free()) => None,
            _ => table.filter(|_| self.steps > 0).and_then(|table| table.chosen),
        };
        let (keys, group) = self.grouping(selection);
        let key = group.map(|group| &keys[group as usize]);
        let pod = table.map(|table| table.decision.pod);
        let heaping = Heaping { current: pod, by_workload: count <= MOST_DETAILED, fades_finished: true };
        let heaps = self.heaps(heaping).into_iter().enumerate();
        let pod = pod.map(|pod| model.cluster.task_name(pod)).unwrap_or_default();
        let mut groups: BTreeMap<_, Vec<Tile>> = BTreeMap::new();
        for (node, contents) in heaps.filter(|&(node, _)| node < MOST_TILES || Some(node) == current) {
            let mut tile = self.tile(node, contents);
            tile.look.is_current = Some(node) == current;
            let rules_out = |table: &NodeTable| {
                table.decision.is_free() && table.score(node).is_none() && table.chosen != Some(node)
            };
            if tile.look.texture == Texture::Solid && table.is_some_and(rules_out) {
                tile.look.texture = Texture::Faint;
                tile.look.detail = say!("{usage}. Ruled out for {pod}", usage = tile.look.detail, pod);
            }
            let value = key.and_then(|key| model.machine(node).labels.get(key));
            groups.entry((value.is_none(), value)).or_default().push(tile);
        }
        let has = |texture| groups.values().flatten().any(|tile: &Tile| tile.look.texture == texture);
        let mut legend = self.workload_keys();
        legend.extend(has(Texture::Alarm).then(breach_key));
        let used = || (0..count).map(|node| self.nodes.used(node));
        legend.extend(used().any(|used| used.is_down).then(outage_key));
        legend.extend(
            used().any(|used| used.is_cordoned).then(|| neutral_key(Texture::Hatched, say!("drained"))),
        );
        if has(Texture::Faint) {
            legend.push(neutral_key(Texture::Faint, say!("ruled out for {pod}", pod = shortened(&pod, 24))));
        }
        let name = |value: Option<&String>| match (key.map(|key| last_part(key)), value) {
            (Some(key), Some(value)) => shortened(&format!("{key}={value}"), 60),
            (Some(key), None) => shortened(&say!("no {key}", key), 60),
            (None, _) => String::new(),
        };
        let groups = groups.into_iter().map(|((_, value), tiles)| (name(value), tiles)).collect();
        let tiles = Tiles { gauges: vec![say!("Cores"), say!("Memory"), say!("Slots")], groups };
        let note = match count {
            0 => Some(say!("There are no nodes. Add a machine, or import what kubectl get nodes prints.")),
            1..=MOST_TILES => None,
            _ => Some(say!(
                "The map shows the first {shown} of {all} nodes.",
                shown = grouped(MOST_TILES),
                all = grouped(count)
            )),
        };
        Chart {
            legend,
            notes: Vec::from_iter(note),
            ..self.chart("map", say!("Cluster"), Body::Tiles(tiles))
        }
    }

    fn tile(&self, node: usize, contents: Vec<Heap>) -> Tile {
        let used = self.nodes.used(node);
        let has = &self.model.capacities[node];
        let shares = self.nodes.shares()[node];
        let machine = Tag::machine(&self.model.cluster, MachineId(node as u32));
        let cores = say!("{used} of {all} cores", used = figure(used.cores, 3), all = figure(has.cores, 3));
        let memory = match figure(used.memory, 3) {
            used if has.memory.is_finite() => say!("{used} of {all} GiB", used, all = figure(has.memory, 3)),
            used => say!("{used} GiB", used),
        };
        let slots = say!(
            "{used} of {all} slot" | "{used} of {all} slots",
            all = has.slots,
            used = grouped(used.pods)
        );
        let amounts = [cores, memory, slots].join(", ");
        let (texture, detail) = if used.is_down {
            (Texture::Hatched, say!("{node}, down: {amounts}", node = machine.name, amounts))
        } else if used.is_cordoned {
            (Texture::Hatched, say!("{node}, drained: {amounts}", node = machine.name, amounts))
        } else {
            let has_breach = contents.iter().any(|(_, look)| look.texture == Texture::Alarm);
            (if has_breach { Texture::Alarm } else { Texture::Solid }, format!("{}: {amounts}", machine.name))
        };
        let label = if used.pods > 0 { grouped(used.pods) } else { String::new() };
        let gauges =
            vec![Some(shares.cores), has.memory.is_finite().then_some(shares.memory), Some(shares.slots)];
        Tile { machine, look: Look { texture, label, detail, ..Look::default() }, gauges, contents }
    }
}
