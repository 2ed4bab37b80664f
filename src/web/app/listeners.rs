//! Events of the whole window: keyboard shortcuts, dropped and pasted files, Back and Forward, and other tabs.

use super::bookmark::Entry;
use super::{Action, Classroom, Control};
use crate::engine::Target;
use crate::scenario::arrangement::Change;
use crate::web::dialogs::pasted_files;
use gloo::events::{EventListener, EventListenerOptions};
use gloo::file::FileList;
use gloo::utils::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{DragEvent, Element, Event, InputEvent, KeyboardEvent};
use yew::Callback;

pub(super) fn attach(act: &Callback<Action>) -> Vec<EventListener> {
    let listen = |name: &'static str, interpret: fn(&Event) -> Option<Action>| {
        let act = act.clone();
        EventListener::new_with_options(
            &window(),
            name,
            EventListenerOptions::enable_prevent_default(),
            move |event| {
                interpret(event).into_iter().for_each(|action| act.emit(action));
            },
        )
    };
    vec![
        listen("keydown", |event| shortcut(event.dyn_ref()?).inspect(|_| event.prevent_default())),
        listen("paste", |event| {
            pasted_files(event.dyn_ref()?).map(Action::OpenFiles).inspect(|_| event.prevent_default())
        }),
        listen("beforeinput", |event| {
            keep_undo_in_its_box(event);
            None
        }),
        listen("focusout", |_| Some(Action::EndTyping)),
        // A link to this page that is followed while it is open comes this way too.
        listen("popstate", |_| Some(Action::Navigate(Entry::current()))),
        listen("storage", |_| Some(Action::CheckDraft)),
        listen("pageshow", |_| Some(Action::CheckDraft)),
        listen("dragover", |event| dragged_files(event).map(|_| Action::Dragging(true))),
        listen("dragleave", |event| {
            event.dyn_ref::<DragEvent>()?.related_target().is_none().then_some(Action::Dragging(false))
        }),
        listen("drop", |event| {
            dragged_files(event).map(|data| {
                Action::OpenFiles(data.files().map_or_else(Vec::new, |files| FileList::from(files).to_vec()))
            })
        }),
    ]
}

/// Claims a drag of files, which the browser would otherwise open in place of the page.
fn dragged_files(event: &Event) -> Option<web_sys::DataTransfer> {
    let data = event.dyn_ref::<DragEvent>()?.data_transfer()?;
    data.types().includes(&verbatim!("Files").into(), 0).then_some(data).inspect(|_| event.prevent_default())
}

/// Once a box has nothing left to undo, the browser goes on to the one that was typed in before.
fn keep_undo_in_its_box(event: &Event) {
    let is_undo =
        event.dyn_ref::<InputEvent>().is_some_and(|event| event.input_type().starts_with("history"));
    if is_undo && event.target() != document().active_element().map(Into::into) {
        event.prevent_default();
    }
}

fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok()?
}

/// The one that the keyboard is in, or else the pointer, or else the one on the stage.
fn panel_at_hand() -> Option<String> {
    let places = [".slot:focus-within", ".slot:hover", ".slot.staged"];
    places.into_iter().find_map(find)?.get_attribute("data-panel")
}

fn shortcut(event: &KeyboardEvent) -> Option<Action> {
    let is_in = |selector| {
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        target.is_some_and(|target| target.closest(selector).is_ok_and(|found| found.is_some()))
    };
    let has_dialog = find("dialog[open],:popover-open").is_some();
    if event.default_prevented() || event.alt_key() || has_dialog || is_in("textarea") {
        return None;
    }
    let key = event.key().to_lowercase();
    if event.ctrl_key() || event.meta_key() {
        // A plain text box holds no part of the scenario, so the browser's own undo serves it.
        let is_plain_box =
            is_in(verbatim!("input:not(.field):is(:not([type]), [type=text], [type=number], [type=search])"));
        return match (key.as_str(), event.shift_key()) {
            // A `Field` has had its say. Any other text box has the browser's own undo.
            _ if is_in(verbatim!("input:not([type], .field)")) => None,
            _ if is_plain_box => None,
            ("z", false) => Some(Action::Undo),
            ("z", true) | ("y", _) => Some(Action::Redo),
            _ => None,
        };
    }
    let is_presenting = find(".presenting").is_some();
    let is_maximised = find(".maximised").is_some();
    let control = match key.as_str() {
        // These are the keys that a clicker sends.
        "pagedown" if is_presenting => Control::Go(Target::Forward(1)),
        "pageup" if is_presenting => Control::Go(Target::Back),
        "escape" if is_maximised && !is_in("input.field") => {
            return Some(Action::Arrange(Change::Maximise(None)));
        }
        "escape" if is_presenting => return Some(Action::Classroom(Classroom::Present(false))),
        _ if is_in(verbatim!("input:not(.scrubber), select, .experiment, .lesson")) => return None,
        " " if is_in(verbatim!("button, summary, [role=button]")) => return None,
        "m" if is_maximised => return Some(Action::Arrange(Change::Maximise(None))),
        "m" => return Some(Action::Arrange(Change::Maximise(panel_at_hand()))),
        "t" => return Some(Action::Arrange(Change::Stage(panel_at_hand()?))),
        " " | "p" => Control::PlayOrPause,
        "arrowleft" => Control::Go(Target::Back),
        "arrowright" => Control::Go(Target::Forward(1)),
        "n" => Control::Go(Target::NextMilestone),
        "s" => Control::Go(Target::NextStageEnd),
        "home" => Control::Go(Target::Step(0)),
        "end" => Control::Go(Target::End),
        _ => return None,
    };
    Some(Action::Control(control))
}
