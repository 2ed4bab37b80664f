//! Clicks and keys that mean less than they seem to.

use yew::prelude::*;

pub fn is_repeated_click(event: &MouseEvent) -> bool {
    event.detail() > 1
}

/// Passes over the second click of a double click, which may land on whatever the first one moved there.
pub fn single_click(press: Callback<()>) -> Callback<MouseEvent> {
    Callback::from(move |event: MouseEvent| {
        if !is_repeated_click(&event) {
            press.emit(());
        }
    })
}

/// For a box whose text is no part of the scenario. Undo and redo there would change something out of
/// sight, so undo calls `take_back` and redo does nothing.
pub fn own_undo(take_back: Callback<()>) -> Callback<KeyboardEvent> {
    Callback::from(move |event: KeyboardEvent| {
        let key = event.key().to_lowercase();
        if (event.ctrl_key() || event.meta_key()) && !event.alt_key() && (key == "z" || key == "y") {
            event.prevent_default();
            if key == "z" && !event.shift_key() {
                take_back.emit(());
            }
        }
    })
}
