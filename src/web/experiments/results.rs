//! What an experiment found: its table, notes, charts and files.

use crate::experiment::request::{FileFormat, View};
use crate::experiment::{Cell, ResultTable, Tab};
use crate::picture::chart::{Body, Chart};
use crate::web::charts::ChartPanel;
use crate::web::stage::LonePanel;
use crate::web::widgets::{Select, icon, single_click};
use std::rc::Rc;
use yew::prelude::*;

/// Results that are out of date say so. Those of an experiment that is gone also fade, and cannot be used.
pub(super) fn frame(staleness: Option<String>, is_gone: bool, results: Html) -> Html {
    html! {
        <div class="experiment-outcome">
            <div role="status">
                {staleness.as_ref().map(|cause| html! { <p class="caution">{cause}</p> })}
            </div>
            <div class={classes!("experiment-results", is_gone.then_some("stale"))} inert={is_gone}>{results}</div>
        </div>
    }
}

pub(super) fn table(result_table: &ResultTable, label: String) -> Html {
    let class = |index| (index >= result_table.heads).then_some("number");
    let cell = |(index, cell): (usize, &Cell)| match index {
        0 => html! { <th scope="row">{&cell.text}</th> },
        _ if cell.is_best => html! {
            <td class="number best" title={cell.exact.clone()}><span role="img" aria-label={say!("best")}>{"★ "}</span>{&cell.text}</td>
        },
        _ => html! { <td class={class(index)} title={cell.exact.clone()}>{&cell.text}</td> },
    };
    let title = |(index, title): (usize, &String)| html! { <th scope="col" class={classes!(class(index), (title.len() > 22).then_some("long"))}>{title}</th> };
    html! {
        <div class="panel scroller experiment-table" role="region" aria-label={label} tabindex="0">
            <table>
                <thead><tr>{for result_table.columns.iter().enumerate().map(title)}</tr></thead>
                <tbody>{for result_table.rows.iter().map(|row| html! { <tr>{for row.iter().enumerate().map(cell)}</tr> })}</tbody>
            </table>
        </div>
    }
}

pub(super) fn notes(notes: impl IntoIterator<Item = String>) -> Html {
    let items: Vec<Html> = notes.into_iter().map(|note| html! { <li>{note}</li> }).collect();
    html! {
        if !items.is_empty() {
            <ul class="caution experiment-notes" aria-label={say!("Notes")} tabindex="0">{items}</ul>
        }
    }
}

/// The tab with this title, or else the first. It is known by its title because tabs come and go as runs end.
pub(super) fn tab<'a>(view: &'a View, title: &str) -> Option<(usize, &'a Tab<Rc<Chart>>)> {
    view.tabs
        .iter()
        .enumerate()
        .find(|(_, tab)| tab.title == title)
        .or(view.tabs.first().map(|first| (0, first)))
}

pub(super) fn tab_menu(label: String, view: &Rc<View>, title: &str, choose: Callback<String>) -> Html {
    let Some((chosen, _)) = tab(view, title) else { return Html::default() };
    let options: Vec<String> = view.tabs.iter().map(|tab| tab.title.clone()).collect();
    let view = view.clone();
    let choose = choose.reform(move |index: usize| view.tabs[index].title.clone());
    html! { <label>{label.clone()}<Select {label} {options} {chosen} {choose} /></label> }
}

pub(super) fn charts(view: &View, title: &str) -> Html {
    let Some((_, tab)) = tab(view, title) else {
        return html! { <div class="panel empty"><p>{say!("There is nothing to draw.")}</p></div> };
    };
    let panel = |chart: &Rc<Chart>| {
        html! {
            <LonePanel key={chart.name.clone()} manual="experiments#flags-of-both"><ChartPanel chart={chart.clone()} /></LonePanel>
        }
    };
    let lanes =
        |chart: &Rc<Chart>| if let Body::Lanes(timeline) = &chart.body { timeline.lanes.len() } else { 0 };
    let is_tall = tab.charts.iter().any(|chart| lanes(chart) > 8);
    html! { <div class={classes!("experiment-charts", is_tall.then_some("tall"))}>{for tab.charts.iter().map(panel)}</div> }
}

pub(super) fn files(save: Callback<FileFormat>) -> Html {
    let button = |text: &'static str, format| {
        let label = say!("Download {text}", text);
        let onclick = single_click(save.reform(move |()| format));
        html! { <button type="button" class="small" aria-label={label} {onclick}>{icon("download")}{text}</button> }
    };
    html! { <>{button("CSV", FileFormat::Csv)}{button("JSON", FileFormat::Json)}</> }
}
