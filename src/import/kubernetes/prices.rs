//! Gives nodes their prices from a list of instance types.

use crate::base::words::{first_of, quoted};
use crate::import::imported::Imported;
use crate::scenario::{Machine, Scenario};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

const TYPE_KEYS: [&str; 2] = ["node.kubernetes.io/instance-type", "beta.kubernetes.io/instance-type"];
const PLACE_KEYS: [&str; 2] = ["topology.kubernetes.io/zone", "topology.kubernetes.io/region"];
const MOST_NAMED: usize = 5;

fn instance_type(node: &Machine) -> Option<String> {
    node.kubernetes.as_ref()?;
    TYPE_KEYS.iter().find_map(|key| node.labels.get(*key)).map(|name| name.to_lowercase())
}

/// A list has a type once for each zone, and all but the first are named `type 2`, `type 3` and so on.
fn listed_type(row: &Machine) -> String {
    let numbered = row.name.rsplit_once(' ').filter(|(_, number)| number.parse::<u32>().is_ok());
    numbered.map_or(row.name.as_str(), |(name, _)| name).to_lowercase()
}

/// A part is a price list if it has only machines, and prices the type of a node in another part or in `base`.
/// Its rows then give those nodes their prices, and are not added as machines.
pub(in crate::import) fn apply_price_lists(parts: &mut [Imported], mut base: Option<&mut Scenario>) {
    let scenarios = parts.iter().map(|part| &part.scenario).chain(base.as_deref());
    let types: BTreeSet<String> =
        scenarios.flat_map(|scenario| &scenario.machines).filter_map(|node| instance_type(node)).collect();
    for index in (0..parts.len()).filter(|_| !types.is_empty()) {
        let list = &mut parts[index];
        let priced =
            || list.scenario.machines.iter().filter(|row| row.price > 0.0 && row.kubernetes.is_none());
        if !list.scenario.tasks.is_empty() || priced().next().is_none() {
            continue;
        }
        let mut rows: BTreeMap<String, Vec<Rc<Machine>>> = BTreeMap::new();
        priced().for_each(|row| rows.entry(listed_type(row)).or_default().push(row.clone()));
        let missing: Vec<&String> = types.iter().filter(|name| !rows.contains_key(*name)).collect();
        let named = first_of(missing.iter().take(MOST_NAMED).map(|name| quoted(name)), missing.len());
        if missing.len() == types.len() {
            list.warn(say!(
                "The priced machines were added beside the nodes, since none is named as their instance types: {named}.",
                named
            ));
            continue;
        }
        list.scenario.machines.clear();
        let currency = list.scenario.currency.clone();
        let scenarios = parts.iter_mut().map(|part| &mut part.scenario).chain(base.as_deref_mut());
        let count: usize = scenarios.map(|scenario| price_nodes(scenario, &rows, &currency)).sum();
        parts[index].notes.push(say!(
            "Priced {count} node by its instance type. The price list adds no machines."
                | "Priced {count} nodes by their instance types. The price list adds no machines.",
            count
        ));
        if !missing.is_empty() {
            parts[index].warn(say!("The price list has no price for {named}.", named));
        }
    }
}

/// Of several rows for a type, a node takes the one of its own zone or region, or else the first.
fn price_nodes(scenario: &mut Scenario, rows: &BTreeMap<String, Vec<Rc<Machine>>>, currency: &str) -> usize {
    let mut count = 0;
    for node in &mut scenario.machines {
        let Some(rows) = instance_type(node).and_then(|name| rows.get(&name)) else { continue };
        let mut places = PLACE_KEYS.iter().filter_map(|key| node.labels.get(*key));
        let local =
            places.find_map(|place| rows.iter().find(|row| row.labels.values().any(|it| it == place)));
        Rc::make_mut(node).price = local.unwrap_or(&rows[0]).price;
        count += node.count as usize;
    }
    if count > 0 {
        scenario.currency = currency.into();
    }
    count
}
