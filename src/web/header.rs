//! The bar at the top.

use super::app::{Action, Classroom, use_editing};
use super::browser;
use super::dialogs::Dialog;
use super::widgets::{Field, icon, icon_button};
use crate::labs::menu::{self, Item};
use crate::lesson::format::Access;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub can_undo: bool,
    pub can_redo: bool,
    pub shows_sidebar: bool,
    pub labs: Access,
}

#[component]
pub(super) fn Header(props: &Props) -> Html {
    let editing = use_editing();
    let act = &editing.act;
    let name = editing.scenario.name.clone();
    use_effect_with(name.clone(), |name| {
        gloo::utils::document().set_title(&if name.is_empty() {
            say!("Beamlab")
        } else {
            say!("{name} · Beamlab", name)
        });
    });
    let rename =
        editing.on_text("name".into(), |text| Ok(text.to_owned()), |scenario, name| scenario.name = name);
    let show = |dialog: Dialog| act.reform(move |_| Action::Show(Some(dialog.clone())));
    let tab = |item: Item| {
        let is_open = item.lab == editing.item.lab;
        let onclick = (!is_open).then(|| act.reform(move |_| Action::OpenLab(item.lab)));
        html! { <button title={item.question} disabled={props.labs != Access::Free && !is_open} aria-current={is_open.then_some("page")} {onclick}>{item.lab_title}</button> }
    };
    html! {
        <header>
            <button
                class="icon-button sidebar-toggle"
                aria-label={say!("Editor")}
                title={say!("Show or hide the editor")}
                aria-expanded={props.shows_sidebar.to_string()}
                onclick={act.reform(|_| Action::ToggleSidebar)}
            >{icon("sidebar")}</button>
            {brand()}
            if props.labs != Access::Hidden {
                <nav class="labs" aria-label={say!("Labs")}>{for menu::labs().map(tab)}</nav>
            }
            <div class="title">
                <Field label={say!("Scenario name")} value={name} placeholder={say!("Untitled scenario")} is_number=false apply={rename} />
            </div>
            <div class="tools">
                <button class="icon-button" aria-label={say!("Undo")} title={say!("Undo (Ctrl+Z)")} disabled={!props.can_undo}
                    onclick={act.reform(|_| Action::Undo)}>{icon("undo")}</button>
                <button class="icon-button" aria-label={say!("Redo")} title={say!("Redo (Ctrl+Shift+Z)")} disabled={!props.can_redo}
                    onclick={act.reform(|_| Action::Redo)}>{icon("redo")}</button>
                {icon_button("theme", say!("Switch between light and dark"), Callback::from(|_| browser::toggle_theme()))}
            </div>
            <nav aria-label={say!("Scenarios")}>
                <button class="quiet" onclick={show(Dialog::Examples)}>{say!("Examples")}</button>
                <button class="quiet" onclick={show(Dialog::Lessons)}>{say!("Lessons")}</button>
                <button class="quiet" title={say!("Work that was autosaved in this browser")} onclick={show(Dialog::Recent(None))}>{say!("Recent")}</button>
                <button class="quiet" aria-label={say!("Import or open a file")} title={say!("Open a scenario, or import tables, logs and more")}
                    onclick={act.reform(|_| Action::OpenFiles(Vec::new()))}>{say!("Import")}</button>
                <button class="quiet" title={say!("Save the scenario as a file")} onclick={act.reform(|_| Action::Save)}>{say!("Save")}</button>
                <button class="quiet" title={say!("Charts, tables, a trace or a report")} onclick={act.reform(|_| Action::Export)}>{say!("Export")}</button>
                <button class="primary" onclick={act.reform(|_| Action::Share)}>{say!("Share")}</button>
            </nav>
        </header>
    }
}

fn brand() -> Html {
    html! { <h1><img src="icon.svg" alt="" width="22" height="22" />{say!("Beamlab")}</h1> }
}

#[derive(PartialEq, Properties)]
pub struct PlainProps {
    pub is_embedded: bool,
}

/// For a projector or a course page: the scenario's name, and the way out.
#[component]
pub(super) fn PlainHeader(props: &PlainProps) -> Html {
    let editing = use_editing();
    let lab = editing.item.lab_title;
    let name = editing.scenario.name.trim_end();
    let title = if name.is_empty() { lab.into() } else { say!("{lab} · {name}", lab, name) };
    html! {
        <header>
            {brand()}
            <span class="name">{title}</span>
            if props.is_embedded {
                <a href={browser::address_with(&browser::fragment().replace("&embed=1", ""))} target="_blank" rel="noopener">{say!("Open in Beamlab")}</a>
            } else {
                <button class="small" title={say!("Escape")} onclick={editing.act.reform(|_| Action::Classroom(Classroom::Present(false)))}>{say!("Stop presenting")}</button>
            }
        </header>
    }
}
