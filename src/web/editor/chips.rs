//! Labels as chips.

use super::Row;
use crate::scenario::grid::GridRow;
use crate::scenario::{Labels, parse_labels};
use crate::web::widgets::{icon_button, input_value, own_undo};
use yew::prelude::*;

/// Real nodes have dozens of labels, which would bury the table.
const MOST_WHILE_CLOSED: usize = 2;

pub(crate) fn chip(
    class: Classes,
    content: Html,
    remove_label: String,
    remove: Callback<MouseEvent>,
) -> Html {
    html! { <span class={classes!("chip", class)}>{content}{icon_button("close", remove_label, remove)}</span> }
}

pub fn labels<T: GridRow>(row: &Row<T>, labels: &Labels, is_open: bool) -> Html {
    let shown = if is_open { labels.len() } else { labels.len().min(MOST_WHILE_CLOSED) };
    let label = |(key, value): (&String, &String)| {
        let text = format!("{key}={value}");
        let key = key.clone();
        let remove = row.on_click(move |row| drop(row.labels_mut().remove(&key)));
        chip(
            classes!(),
            html! { <span title={text.clone()}>{&text}</span> },
            say!("Remove label {text}", text),
            remove,
        )
    };
    let editing = row.editing.clone();
    let index = row.index;
    let add = Callback::from(move |added: Labels| {
        editing.apply(None, |scenario| scenario.row_mut::<T>(index).labels_mut().extend(added))
    });
    html! {
        <>
            <>{for labels.iter().take(shown).map(label)}</>
            if shown < labels.len() {
                <span class="hint">{say!("+{count} more", count = labels.len() - shown)}</span>
            }
            if is_open {
                <NewLabel owner={row.value.name().to_owned()} {add} />
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    owner: String,
    add: Callback<Labels, Result<(), String>>,
}

#[component]
fn NewLabel(props: &Props) -> Html {
    let text = use_state(String::new);
    let error = use_state_eq(|| None::<String>);
    let setter = text.setter();
    let oninput = move |event: InputEvent| setter.set(input_value(&event));
    let onkeydown = {
        let text = text.setter();
        let error = error.setter();
        own_undo(Callback::from(move |()| {
            text.set(String::new());
            error.set(None);
        }))
    };
    let onsubmit = {
        let text = text.clone();
        let error = error.setter();
        let add = props.add.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            let labels = parse_labels(&text).map_err(|problem| problem.advice());
            let outcome = labels.and_then(|labels| add.emit(labels));
            if outcome.is_ok() {
                text.set(String::new());
            }
            error.set(outcome.err());
        }
    };
    html! {
        <form class="new-label" {onsubmit}>
            <input aria-label={say!("New label for {row}", row = props.owner)} placeholder={say!("key=value")} autocomplete="off"
                aria-invalid={error.is_some().to_string()} value={(*text).clone()} {oninput} {onkeydown} />
            <button class="small">{say!("Add label")}</button>
            if let Some(error) = &*error {
                <p class="error" role="alert">{error}</p>
            }
        </form>
    }
}
