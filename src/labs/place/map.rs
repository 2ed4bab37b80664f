//! The map of the cluster.

use super::explain::Table;
use super::filters::last_part;
use super::looks::MOST_KINDS;
use super::placing::{Happening, Placing};
use super::sentence::figure;
use crate::base::words::{counted, grouped, shortened};
use crate::picture::Tag;
use crate::picture::chart::{Body, Chart, Key, Look, Paint, Texture, Tile, Tiles};
use crate::scenario::MachineId;
use crate::scenario::link::Selection;
use std::collections::{BTreeMap, BTreeSet};

const MOST_TILES: usize = 2_000;
/// With more tiles than this, each shows one count in place of its workloads.
const MOST_DETAILED: usize = 300;
const MOST_KEYS: usize = 200;

impl Placing {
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
        let name = |value: Option<&String>| match (key.map(|key| last_part(key)), value) {
            (Some(key), Some(value)) => shortened(&format!("{key}={value}"), 60),
            (Some(key), None) => shortened(&format!("no {key}"), 60),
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
}
