//! The fields that Place reads, in the editor.

use super::pod_rules;
use crate::base::number::exact;
use crate::base::words::{agreeing, counted, quoted};
use crate::scenario::edit::Table;
use crate::scenario::pod::Autoscale;
use crate::scenario::{
    Effect, Machine, Outage, Scenario, Taint, Task, Toleration, TolerationOperator, total_copies,
};
use crate::web::app::use_editing;
use crate::web::editor::{Column, LabEditor, Row};
use crate::web::widgets::{Field, checkbox, parse_amount, parse_optional, parse_whole};
use std::collections::BTreeMap;
use std::rc::Rc;
use yew::prelude::*;

pub struct PlaceEditor;

impl LabEditor for PlaceEditor {
    fn settings(&self) -> Html {
        html! { <Bindings /> }
    }

    fn machine_columns(&self, _: &Scenario) -> Vec<Column> {
        vec![("Cores".into(), "What pods may request in all"), ("GiB".into(), "Memory; empty is unlimited")]
    }

    fn machine_cells(&self, row: &Row<Machine>) -> Html {
        html! { <>{row.cores()}{row.memory()}</> }
    }

    fn machine_details(&self, row: &Row<Machine>) -> Html {
        let (machine, at) = (&row.value, row.index);
        let slots = |text: &str| (!text.trim().is_empty()).then(|| parse_whole(text)).transpose();
        let outages = listed(machine.outages.iter().map(|outage| pair([outage.from, outage.to], "-")));
        let outage = |text: &str| two_numbers(text, '-', "10-50").map(|[from, to]| Outage { from, to });
        let taint = |text: &str| Taint::parse(text).ok_or_else(|| expected(text, "dedicated=gpu:NoSchedule"));
        let line = Line { row, place: format!("machines[{at}]"), name: &machine.name };
        html! {
            <>
                <label>{"Price an hour"}{row.price()}</label>
                <label>{"Speed"}{row.speed()}</label>
                {line.field("Slots", "slots", "110", machine.slots.map(|slots| slots.to_string()).unwrap_or_default(), slots, |machine, slots| machine.slots = slots)}
                {line.field("Resources", "resources", "gpu=2", amounts(&machine.resources), parse_amounts, |machine, all| machine.resources = all)}
                {line.field("Taints", "taints", "key=value:NoSchedule", listed(machine.taints.iter().map(Taint::to_string)), each(taint), |machine, all| machine.taints = all)}
                {line.field("Outages, seconds", "outages", "10-50", outages, each(outage), |machine, all| machine.outages = all)}
            </>
        }
    }

    fn task_columns(&self) -> Vec<Column> {
        vec![("Cores".into(), "What each pod requests"), ("GiB".into(), "The memory that each pod requests")]
    }

    fn task_cells(&self, row: &Row<Task>) -> Html {
        html! { <>{row.cores()}{row.memory()}</> }
    }

    fn task_details(&self, row: &Row<Task>) -> Html {
        let (task, at) = (&row.value, row.index);
        let line = Line { row, place: format!("tasks[{at}]"), name: &task.name };
        let node = |text: &str| Ok(Some(text.trim().to_owned()).filter(|name| !name.is_empty()));
        let editing = row.editing.clone();
        let daemon = Callback::from(move |is_on| {
            editing.on(move |scenario| scenario.row_mut::<Task>(at).daemon = is_on).emit(())
        });
        let load = listed(
            task.autoscale.iter().flat_map(|autoscale| &autoscale.load).map(|&point| pair(point, ":")),
        );
        let set_load = |task: &mut Task, load: Vec<[f64; 2]>| {
            let before = task.autoscale.take().unwrap_or_default();
            task.autoscale = (!load.is_empty()).then(|| Box::new(Autoscale { load, ..*before }));
        };
        html! {
            <>
                {line.field("Work", "work", "runs for good", task.work.map(exact).unwrap_or_default(), parse_optional, |task, work| task.work = work)}
                <label>{"Arrival, seconds"}{row.arrival()}</label>
                {line.field("Needs", "needs", "gpu=1", amounts(&task.needs), parse_amounts, |task, all| task.needs = all)}
                {line.field("Bound to node", "node", "any", task.node.clone().unwrap_or_default(), node, |task, node| task.node = node)}
                {line.field("Tolerations", "tolerations", "key=value:NoSchedule", listed(task.tolerations.iter().map(toleration_text)), each(toleration), |task, all| task.tolerations = all)}
                {line.field("Load, seconds:cores", "autoscale", "0:1, 300:4", load, each(|text| two_numbers(text, ':', "300:4")), set_load)}
                if let Some(autoscale) = &task.autoscale {
                    {line.field("Fewest copies", "autoscale.min", "", autoscale.min.to_string(), parse_whole, |task, min| task.autoscale.iter_mut().for_each(|it| it.min = min))}
                    {line.field("Target use, 0 to 1", "autoscale.target", "", exact(autoscale.target), parse_amount, |task, target| task.autoscale.iter_mut().for_each(|it| it.target = target))}
                }
                <div class="place-wide">{checkbox("One on each node (daemon); the count follows", task.daemon, daemon)}</div>
                {pod_rules::details(&line)}
            </>
        }
    }

    fn task_hint(&self) -> Option<&'static str> {
        Some("Each copy is a pod. Without work it runs for good.")
    }
}

/// Makes the labelled text boxes of one row.
pub struct Line<'a, T> {
    pub row: &'a Row<T>,
    place: String,
    name: &'a str,
}

impl<T: Table + 'static> Line<'_, T> {
    pub fn field<V: 'static>(
        &self,
        title: &str,
        field: &str,
        placeholder: &'static str,
        value: String,
        parse: impl Fn(&str) -> Result<V, String> + 'static,
        set: impl Fn(&mut T, V) + 'static,
    ) -> Html {
        let (index, place) = (self.row.index, format!("{}.{field}", self.place));
        let apply = self
            .row
            .editing
            .on_text(place, parse, move |scenario, value| set(scenario.row_mut(index), value));
        labelled(title, self.name, placeholder, value, apply)
    }
}

/// Not generic, so that the page holds one copy of it.
fn labelled(
    title: &str,
    owner: &str,
    placeholder: &'static str,
    value: String,
    apply: Callback<String, Result<(), String>>,
) -> Html {
    html! { <label>{title}<Field label={format!("{title} of {owner}")} {value} {placeholder} is_number=false {apply} /></label> }
}

/// Pods from a live cluster stay where they are until they are let go.
#[component]
fn Bindings() -> Html {
    let editing = use_editing();
    let bound = total_copies(editing.scenario.tasks.iter().filter(|task| task.node.is_some()));
    let unbind = editing.on(|scenario| {
        scenario
            .tasks
            .iter_mut()
            .filter(|task| task.node.is_some())
            .for_each(|task| Rc::make_mut(task).node = None)
    });
    html! {
        if bound > 0 {
            <section class="settings" aria-label="Settings">
                <div class="setting">
                    <span>{format!("{} {} bound", counted(bound, "pod"), agreeing(bound as usize, "is", "are"))}</span>
                    <button class="small" title="Let the policy choose their nodes" onclick={unbind}>{"Unbind all"}</button>
                </div>
            </section>
        }
    }
}

pub fn listed(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

/// Reads a list with commas between its items.
pub fn each<V>(parse: impl Fn(&str) -> Result<V, String>) -> impl Fn(&str) -> Result<Vec<V>, String> {
    move |text| text.split(',').map(str::trim).filter(|item| !item.is_empty()).map(&parse).collect()
}

fn expected(text: &str, example: &str) -> String {
    format!("{} is not complete. Write it like {example}, with commas between several.", quoted(text))
}

fn pair([a, b]: [f64; 2], between: &str) -> String {
    format!("{a}{between}{b}")
}

fn two_numbers(text: &str, between: char, example: &str) -> Result<[f64; 2], String> {
    let (a, b) = text.split_once(between).ok_or_else(|| expected(text, example))?;
    Ok([parse_amount(a)?, parse_amount(b)?])
}

fn amounts(amounts: &BTreeMap<String, f64>) -> String {
    listed(amounts.iter().map(|(name, &amount)| format!("{name}={}", exact(amount))))
}

fn parse_amounts(text: &str) -> Result<BTreeMap<String, f64>, String> {
    let amount = |text: &str| {
        let (name, amount) = text.split_once('=').ok_or_else(|| expected(text, "gpu=2"))?;
        Ok((name.trim().to_owned(), parse_amount(amount)?))
    };
    Ok(each(amount)(text)?.into_iter().collect())
}

/// Written like a taint, with any part left out: `key=value:Effect`, `key`, or `*` for every key.
fn toleration_text(toleration: &Toleration) -> String {
    let key = if toleration.key.is_empty() { "*" } else { &toleration.key };
    let equals = if toleration.operator == TolerationOperator::Equal { "=" } else { "" };
    let effect = toleration.effect.map(|effect| format!(":{effect:?}")).unwrap_or_default();
    format!("{key}{equals}{}{effect}", toleration.value)
}

fn toleration(text: &str) -> Result<Toleration, String> {
    let (pair, name) = text.split_once(':').unwrap_or((text, ""));
    let effect = Effect::NAMES.iter().find(|effect| effect.0 == name).map(|effect| effect.1);
    if effect.is_none() && !name.is_empty() {
        return Err(expected(text, "dedicated=gpu:NoSchedule"));
    }
    let operator = if pair.contains('=') { TolerationOperator::Equal } else { TolerationOperator::Exists };
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    Ok(Toleration { key: key.trim_start_matches('*').into(), operator, value: value.into(), effect })
}
