//! What can be done to the selected rows.

use crate::web::widgets::{Select, icon_button, input_value, single_click};
use yew::prelude::*;

pub(super) enum Bulk {
    /// By its index among the bar's fields.
    Set(usize, String),
    AddLabels(String),
    Delete,
    Deselect,
}

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub count: usize,
    /// Each field's caption, and an example of its value.
    pub fields: Vec<(String, String)>,
    pub act: Callback<Bulk>,
}

#[component]
pub(super) fn BulkBar(Props { count, fields, act }: &Props) -> Html {
    // The first is the count, and the second is what the lab reads most.
    let wanted = use_state_eq(|| 1);
    let value = use_state_eq(String::new);
    let labels = use_state_eq(String::new);
    let chosen = (*wanted).min(fields.len() - 1);
    let submit = |text: &UseStateHandle<String>, bulk: fn(usize, String) -> Bulk| {
        let text = (**text).clone();
        act.reform(move |event: SubmitEvent| {
            event.prevent_default();
            bulk(chosen, text.clone())
        })
    };
    let text_box = |label: String, placeholder: String, text: &UseStateHandle<String>| {
        let setter = text.setter();
        let oninput = move |event: InputEvent| setter.set(input_value(&event));
        html! { <input aria-label={label} {placeholder} value={(**text).clone()} autocomplete="off" spellcheck="false" {oninput} /> }
    };
    let options = Vec::from_iter(fields.iter().map(|(caption, _)| caption.clone()));
    let set_wanted = wanted.setter();
    html! {
        <div class="bulk" role="group" aria-label={say!("Selected rows")}>
            <b aria-live="polite">{say!("{count} selected" | "{count} selected", count)}</b>
            <form onsubmit={submit(&value, Bulk::Set)}>
                <Select label={say!("Field to set")} {options} {chosen} choose={move |index| set_wanted.set(index)} />
                {text_box(say!("Value to set"), fields[chosen].1.clone(), &value)}
                <button class="small">{say!("Set")}</button>
            </form>
            <form onsubmit={submit(&labels, |_, text| Bulk::AddLabels(text))}>
                {text_box(say!("Label to add"), say!("key=value"), &labels)}
                <button class="small">{say!("Add label")}</button>
            </form>
            <button class="small danger" onclick={single_click(act.reform(|()| Bulk::Delete))}>
                {say!("Delete {count} row" | "Delete {count} rows", count)}
            </button>
            {icon_button("close", say!("Deselect"), act.reform(|_| Bulk::Deselect))}
        </div>
    }
}
