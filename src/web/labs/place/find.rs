//! Finds a node or a pod by its name.

use crate::scenario::Entry;
use crate::scenario::link::Selection;
use crate::web::app::{Action, Control, use_editing};
use crate::web::widgets::{focus, input_value};
use std::rc::Rc;
use yew::prelude::*;

const MOST_FOUND: usize = 6;

/// Each row, after the id of its first copy.
fn numbered<E: Entry>(rows: &[Rc<E>]) -> impl Iterator<Item = (u32, &E)> {
    rows.iter().scan(0, |next, row| Some((std::mem::replace(next, *next + row.count()), &**row)))
}

/// The row of the copy with this id, and the copy's name.
pub(super) fn copy_of<E: Entry>(rows: &[Rc<E>], id: u32) -> Option<(&E, String)> {
    let (first, row) = numbered(rows).find(|(first, row)| id < first + row.count())?;
    Some((row, row.copy_name(id - first + 1)))
}

#[derive(PartialEq)]
struct Found {
    id: u32,
    name: String,
    is_exact: bool,
    is_node: bool,
}

/// The first copy of each row whose name holds the text, or the copy that the text numbers. An exact name comes first.
fn matches<E: Entry>(rows: &[Rc<E>], wanted: &str, is_node: bool) -> Vec<Found> {
    let numbered_copy =
        wanted.rsplit_once('-').and_then(|(stem, copy)| Some((stem, copy.parse::<u32>().ok()?)));
    let mut found = Vec::new();
    for (first, row) in numbered(rows).filter(|(_, row)| row.count() > 0) {
        let name = row.name().to_lowercase();
        let copy = match numbered_copy {
            Some((stem, copy))
                if row.count() > 1 && (1..=row.count()).contains(&copy) && name.ends_with(stem) =>
            {
                copy
            }
            _ if name == wanted || (found.len() < MOST_FOUND && name.contains(wanted)) => 1,
            _ => continue,
        };
        let name = row.copy_name(copy);
        let is_exact = name.to_lowercase() == wanted;
        found.insert(
            if is_exact { 0 } else { found.len() },
            Found { id: first + copy - 1, name, is_exact, is_node },
        );
    }
    found.truncate(MOST_FOUND);
    found
}

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub selection: Selection,
}

#[component]
pub(super) fn Find(&Props { selection }: &Props) -> Html {
    let editing = use_editing();
    let text = use_state_eq(String::new);
    let input = use_node_ref();
    let wanted = text.trim().to_lowercase();
    let mut found = Vec::new();
    if !wanted.is_empty() {
        let all = matches(&editing.scenario.machines, &wanted, true).into_iter();
        let (exact, others): (Vec<_>, Vec<_>) =
            all.chain(matches(&editing.scenario.tasks, &wanted, false)).partition(|found| found.is_exact);
        found.extend(exact.into_iter().chain(others));
    }
    let choose = {
        let setter = text.setter();
        let input = input.clone();
        editing.act.reform(move |(id, is_node): (u32, bool)| {
            setter.set(String::new());
            focus(&input);
            let picked =
                Selection { machine: is_node.then_some(id), task: (!is_node).then_some(id), ..selection };
            Action::Control(Control::Select(picked))
        })
    };
    let first = found.first().map(|found| (found.id, found.is_node));
    let choose_first = choose.clone();
    let onsubmit = move |event: SubmitEvent| {
        event.prevent_default();
        first.into_iter().for_each(|first| choose_first.emit(first));
    };
    let setter = text.setter();
    let oninput = move |event: InputEvent| setter.set(input_value(&event));
    let result = |&Found { id, ref name, is_node, .. }: &Found| {
        html! {
            <button type="button" class="quiet" onclick={choose.reform(move |_| (id, is_node))}>
                <span>{name}</span>{" "}<small>{if is_node { say!("node") } else { say!("pod") }}</small>
            </button>
        }
    };
    html! {
        <form class="place-find" role="search" {onsubmit}>
            <input ref={input} type="search" aria-label={say!("Find a node or a pod")} placeholder={say!("Find a node or a pod")}
                autocomplete="off" spellcheck="false" value={(*text).clone()} {oninput} />
            if !wanted.is_empty() {
                <div role="group" aria-label={say!("Found")}>
                    {for found.iter().map(result)}
                    if found.is_empty() {
                        <p class="hint" role="status">{say!("No node or pod has that name.")}</p>
                    }
                </div>
            }
        </form>
    }
}
