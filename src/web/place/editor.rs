//! The fields that Place reads, in the editor.

use super::pod_rules;
use crate::base::number::exact;
use crate::base::words::{agreeing, counted};
use crate::scenario::pod::Autoscale;
use crate::scenario::{Machine, Scenario, Taint, Task, Toleration, is_run_together, total_copies};
use crate::web::app::use_editing;
use crate::web::editor::lists::{each, expected, listed, two_numbers};
use crate::web::editor::{Column, LabEditor, Row};
use crate::web::widgets::{
    checkbox, parse_amount, parse_optional, parse_optional_whole, parse_whole, single_click,
};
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
        let machine = &row.value;
        html! {
            <>
                <label>{"Price an hour"}{row.price()}</label>
                <label>{"Speed"}{row.speed()}</label>
                {row.line("Slots", "slots", "110", machine.slots.map(|slots| slots.to_string()).unwrap_or_default(), parse_optional_whole, |machine, slots| machine.slots = slots)}
                {row.resources()}
                {row.line("Taints", "taints", "e.g. gpu:NoSchedule", listed(machine.taints.iter().map(Taint::to_string)), each(taint), |machine, all| machine.taints = all)}
                {row.outages()}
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
        let node = |text: &str| Ok(Some(text.trim().to_owned()).filter(|name| !name.is_empty()));
        let editing = row.editing.clone();
        let daemon = Callback::from(move |is_on| {
            editing.on(move |scenario| scenario.row_mut::<Task>(at).set_daemon(is_on)).emit(())
        });
        let load = listed(
            task.autoscale
                .iter()
                .flat_map(|autoscale| &autoscale.load)
                .map(|[time, cores]| format!("{time}:{cores}")),
        );
        let set_load = |task: &mut Task, load: Vec<[f64; 2]>| {
            let before = task.autoscale.take().unwrap_or_default();
            task.autoscale = (!load.is_empty()).then(|| Box::new(Autoscale { load, ..*before }));
        };
        html! {
            <>
                {row.line("Work", "work", "runs for good", task.total_work().map(exact).unwrap_or_default(), parse_optional, |task, work| task.work = work)}
                <label>{"Arrival, s"}{row.arrival()}</label>
                {row.needs()}
                {row.line("Bound to node", "node", "any", task.node.clone().unwrap_or_default(), node, |task, node| task.node = node)}
                {row.line("Tolerations", "tolerations", "e.g. gpu:NoSchedule", listed(task.tolerations.iter().map(Toleration::to_string)), each(toleration), |task, all| task.tolerations = all)}
                {row.line("Load, seconds:cores", "autoscale", "e.g. 0:1, 300:4", load, each(|text| two_numbers(text, ':', "300:4")), set_load)}
                if let Some(autoscale) = &task.autoscale {
                    {row.line("Fewest copies", "autoscale.min", "", autoscale.min.to_string(), parse_whole, |task, min| task.autoscale.iter_mut().for_each(|it| it.min = min))}
                    {row.line("Target use, 0 to 1", "autoscale.target", "", exact(autoscale.target), parse_amount, |task, target| task.autoscale.iter_mut().for_each(|it| it.target = target))}
                }
                <div class="place-wide">{checkbox("One on each node (daemon); the count follows", task.daemon, daemon)}</div>
                {pod_rules::details(row)}
            </>
        }
    }

    fn task_hint(&self) -> Option<&'static str> {
        Some("Each copy is a pod. Without work it runs for good.")
    }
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
                    <button class="small" title="Let the policy choose their nodes" onclick={single_click(unbind)}>{"Unbind all"}</button>
                </div>
            </section>
        }
    }
}

fn taint(text: &str) -> Result<Taint, String> {
    let taint =
        Taint::parse(text).filter(|taint| !is_run_together(&taint.key) && !is_run_together(&taint.value));
    taint.ok_or_else(|| expected(text, "dedicated=gpu:NoSchedule"))
}

fn toleration(text: &str) -> Result<Toleration, String> {
    let is_one = |toleration: &Toleration| {
        !toleration.key.contains(char::is_whitespace) && !is_run_together(&toleration.value)
    };
    Toleration::parse(text).filter(is_one).ok_or_else(|| expected(text, "dedicated=gpu:NoSchedule"))
}
