//! The Export dialog of Compare and Sweep: the charts and the table that are on screen, and the runs behind them.

use super::results;
use super::session::{Session, Shared};
use crate::experiment::request::{FileFormat, Kind};
use crate::export::Figure;
use crate::web::app::use_editing;
use crate::web::export::offers::{self, format_button};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub kind: Kind,
}

#[component]
pub fn ExportResults(&Props { kind }: &Props) -> Html {
    let editing = use_editing();
    let failure = use_state_eq(|| None::<String>);
    let shared = Shared::of(editing.item.lab, kind);
    let session = shared.0.borrow();
    let Some(view) = &session.pool.gathered.view else {
        return html! { <p class="empty">{say!("There are no results yet. Run it, and then export it.")}</p> };
    };
    let charts = results::tab(view, &session.tab).map(|(_, tab)| tab.charts.as_slice()).unwrap_or_default();
    let setter = failure.setter();
    let fail = Callback::from(move |failure| setter.set(failure));
    let files = |title: String, holds: String, formats: &[(&str, FileFormat)]| {
        let button = |&(name, format): &(&str, FileFormat)| {
            format_button(&title, name, shared.on(Session::save).reform(move |()| format))
        };
        html! { <li><p><b>{&title}</b><span class="hint">{holds}</span></p>{for formats.iter().map(button)}</li> }
    };
    html! {
        <div class="export">
            <p>{&view.result_table.headline}</p>
            if let Some(cause) = session.staleness(&editing.scenario) {
                <p class="caution">{cause}</p>
            }
            <ul class="export-figures" aria-label={say!("Charts")}>
                {for charts.iter().map(|chart| offers::figure(&Figure::of(chart), &fail))}
            </ul>
            <ul class="export-files" aria-label={say!("Files")}>
                {files(say!("Table"), say!("As on screen, with every digit"), &[("csv", FileFormat::Table)])}
                {files(say!("Runs"), say!("Each run's figures"), &[("csv", FileFormat::Csv), ("json", FileFormat::Json)])}
            </ul>
            if let Some(words) = &*failure {
                <p class="error" role="alert">{words}</p>
            }
        </div>
    }
}
