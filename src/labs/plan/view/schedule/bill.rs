//! What the money bought, in all and on each machine.

use super::usage::{Item, Usage};
use crate::base::measure::Measure;
use crate::base::units::{Units, exact_seconds};
use crate::picture::Tag;
use crate::picture::chart::{Body, Chart, Look, Scale, Stack, Stacks};
use crate::scenario::Cluster;

const MOST_MACHINES: usize = 50;

pub(super) fn chart(cluster: &Cluster, usages: &[Usage]) -> Chart {
    let currency = &cluster.scenario().currency;
    let units = Units::telling_apart(currency, usages.iter().map(|usage| (0.0, usage.total())));
    let stack = |name: String, machine: Option<Tag>, usages: &[Usage]| {
        let part = |item: Item| {
            let cost: f64 = usages.iter().map(|usage| usage.cost(item)).sum();
            let seconds = exact_seconds(usages.iter().map(|usage| usage.seconds(item)).sum());
            let detail = say!(
                "{name}, {item}: {cost} for {seconds}.",
                name,
                item = item.name(),
                cost = units.exact_money(cost),
                seconds
            );
            (cost, Look { label: units.money(cost), ..item.look(detail) })
        };
        let parts = Item::ALL.into_iter().map(part).filter(|part| part.0 > 0.0).collect();
        let total = units.money(usages.iter().map(Usage::total).sum());
        Stack { name, machine, parts, total, ..Stack::default() }
    };
    let of_machine = |usage: &Usage| {
        let tag = Tag::machine(cluster, usage.machine);
        stack(tag.name.clone(), Some(tag), std::slice::from_ref(usage))
    };
    let all = (usages.len() > 1).then(|| stack(say!("In all"), None, usages));
    let rows = all.into_iter().chain(usages.iter().take(MOST_MACHINES).map(of_machine)).collect();
    let x = Scale { title: say!("Cost"), measure: Measure::Money, ..Scale::default() };
    let mut chart = Chart::new(
        "bill",
        &say!("What the money bought"),
        currency,
        Body::Stacks(Stacks { x, rows, ..Stacks::default() }),
    );
    chart.legend = Item::ALL.iter().filter_map(|item| item.key(usages)).collect();
    if usages.is_empty() {
        chart.notes.push(say!("No machine is in use."));
    } else if usages.len() > MOST_MACHINES {
        chart.notes.push(say!(
            "The total includes {count} more machine." | "The total includes {count} more machines.",
            count = usages.len() - MOST_MACHINES
        ));
    }
    chart
}
