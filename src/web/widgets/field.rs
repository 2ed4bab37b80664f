//! A text box that applies each keystroke, and shows why when it cannot.

use super::{input_value, own_undo};
use crate::web::app::use_editing;
use std::cell::Cell;
use yew::prelude::*;

/// A refusal gives the cause and the remedy.
type Apply = Callback<String, Result<(), String>>;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    pub value: AttrValue,
    #[prop_or_default]
    pub placeholder: Option<AttrValue>,
    #[prop_or(true)]
    pub is_number: bool,
    /// Undo in a box that does not edit the scenario takes back only its own typing.
    #[prop_or(true)]
    pub edits_scenario: bool,
    /// It is keyed by its row and its field, so refused text can stay while other rows come and go.
    #[prop_or_default]
    pub keeps_refused: bool,
    pub apply: Apply,
}

/// What the user has typed, while it differs from the value: `2.`, or something wrong.
#[derive(Clone, PartialEq)]
struct Typed {
    text: String,
    error: Option<String>,
    /// The value from before the typing.
    original: AttrValue,
    /// Applies text to the scenario from before the typing, so that what a keystroke changed on the way to
    /// the whole text leaves no trace. It lasts while the box has the focus.
    apply_to_original: Option<Apply>,
    epoch: u32,
}

#[component]
pub fn Field(props: &Props) -> Html {
    thread_local! { static FIELDS: Cell<u32> = const { Cell::new(0) } }
    let error_id = use_memo((), |()| format!("field-error-{}", FIELDS.replace(FIELDS.get() + 1)));
    let epoch = use_editing().epoch;
    let state = use_state(|| None::<Typed>);
    let typed = state.as_ref().filter(|typed| {
        let is_kept = props.keeps_refused && typed.error.is_some() && typed.original == props.value;
        typed.epoch == epoch || is_kept
    });
    let error = typed.and_then(|typed| typed.error.clone());
    let is_wrong = error.is_some();

    let in_progress = typed.filter(|typed| typed.epoch == epoch && typed.apply_to_original.is_some());
    let original = in_progress.map_or(&props.value, |typed| &typed.original).clone();
    let apply = in_progress
        .and_then(|typed| typed.apply_to_original.clone())
        .filter(|_| props.edits_scenario)
        .unwrap_or_else(|| props.apply.clone());
    let restore = {
        let apply = apply.clone();
        let original = original.clone();
        let has_applied = in_progress.is_some();
        Callback::from(move |()| {
            if has_applied {
                // It was valid a moment ago.
                let _ = apply.emit(original.to_string());
            }
        })
    };
    let oninput = {
        let setter = state.setter();
        let restore = restore.clone();
        move |event: InputEvent| {
            let text = input_value(&event);
            // The keystrokes before a wrong one have been applied: `12x` must not leave 12 behind.
            let error = apply.emit(text.clone()).inspect_err(|_| restore.emit(())).err();
            let apply_to_original = Some(apply.clone());
            setter.set(Some(Typed { text, error, original: original.clone(), apply_to_original, epoch }));
        }
    };
    let onblur = {
        let setter = state.setter();
        let refused =
            typed.filter(|_| is_wrong).map(|typed| Typed { apply_to_original: None, ..typed.clone() });
        move |_| setter.set(refused.clone())
    };
    let onkeydown = {
        let setter = state.setter();
        let take_back = Callback::from(move |()| {
            restore.emit(());
            setter.set(None);
        });
        let undo = (is_wrong || !props.edits_scenario).then(|| own_undo(take_back.clone()));
        let has_typed = typed.is_some();
        move |event: KeyboardEvent| {
            if event.key() == verbatim!("Escape") && has_typed {
                // It must not also close what the box is in.
                event.prevent_default();
                take_back.emit(());
            } else if let Some(undo) = &undo {
                undo.emit(event);
            }
        }
    };
    html! {
        <>
            <input
                class={classes!("field", props.is_number.then_some("number"))}
                aria-label={&props.label}
                aria-invalid={is_wrong.to_string()}
                aria-describedby={is_wrong.then(|| (*error_id).clone())}
                autocomplete="off"
                spellcheck="false"
                placeholder={&props.placeholder}
                title={&props.value}
                value={typed.map_or(props.value.clone(), |typed| typed.text.clone().into())}
                {oninput} {onblur} {onkeydown}
            />
            if let Some(error) = error {
                <p class="error" id={(*error_id).clone()} role="alert">{error}</p>
            }
        </>
    }
}
