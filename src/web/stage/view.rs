//! The grid of panels. They are all children of one element, so a panel that moves keeps its state and the focus.

use super::buttons::Seat;
use super::divider::Divider;
use super::panel::Panel;
use super::seating::{GAP, Room, Seating};
use crate::scenario::arrangement::{Arrangement, CODE, Change};
use crate::web::widgets::{focus, use_size};
use gloo::utils::{document, window};
use yew::prelude::*;

/// The stage's share in percent, which gives its picture over 35% of a window of 1280 by 720.
const USUAL_SPLIT: u32 = 59;
/// In fewer pixels than this, two columns are too narrow to read.
const LEAST_FOR_COLUMNS: f64 = 700.0;

/// What the page tells whichever lab is open.
#[derive(Clone, PartialEq)]
pub struct Staging {
    pub arrangement: Arrangement,
    /// While it is switched on.
    pub code: Option<Panel>,
    pub arrange: Callback<Change>,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub class: Classes,
    /// The most important first. The first has the stage until the user chooses another.
    pub panels: Vec<Panel>,
    /// The run's figures, which head the panels beside the stage.
    #[prop_or_default]
    pub figures: Option<Html>,
}

#[component]
pub fn Stage(props: &Props) -> Html {
    let Staging { arrangement, code, arrange } = use_context().expect("the page provides it");
    let whole = use_node_ref();
    let column = use_node_ref();
    let (width, _) = use_size(&whole);
    let column_size = use_size(&column);
    let tab_row = use_node_ref();
    let room = match () {
        () if is_phone() => Room::Stacked,
        () if 0.0 < width && width < LEAST_FOR_COLUMNS => Room::Below,
        () => Room::Beside { width: column_size.0 as u32, height: column_size.1 as u32 },
    };
    let had_code = use_mut_ref(|| code.is_some());
    use_effect_with(code.is_some(), move |&has_code| {
        if !had_code.replace(has_code) && has_code && room == Room::Stacked {
            scroll_to_code();
        }
    });

    let panels: Vec<&Panel> = props.panels.iter().chain(&code).collect();
    let seating = Seating::new(&panels, &arrangement, room).expect("a lab lists a panel");
    let figures = props.figures.clone().filter(|_| !seating.is_maximised);
    let slot = |panel: &Panel| {
        let Panel { name, title, manual, height, .. } = *panel;
        let has_stage = name == seating.staged.name;
        let index = seating.in_sight.iter().position(|other| other.name == name);
        let is_maximised = has_stage && seating.is_maximised;
        let seat = Seat { name, title, manual, has_stage, is_maximised, arrange: arrange.clone() };
        let style = format!("--row:{};--height:{height}px", 2 + 2 * index.unwrap_or(0));
        if !has_stage && index.is_none() {
            // A stand-in keeps the list as it is, since a button that is moved loses the focus.
            return html! { <div key={name} hidden=true /> };
        }
        html! {
            <div key={name} class={classes!("slot", has_stage.then_some("staged"))} data-panel={name} {style}>
                <ContextProvider<Seat> context={seat}>{panel.body.clone()}</ContextProvider<Seat>>
            </div>
        }
    };
    let layout = match room {
        Room::Stacked => "stacked",
        _ if seating.in_sight.is_empty() => "alone",
        Room::Below => "below",
        Room::Beside { .. } => "beside",
    };
    let split = arrangement.split.unwrap_or(USUAL_SPLIT);
    let rows: Vec<_> =
        seating.in_sight.iter().map(|panel| format!("minmax(0,{}fr)", weight(panel, &arrangement))).collect();
    let style =
        format!("--stage:{split}fr;--rest:{}fr;--rows:{}", 100 - split, rows.join(&format!(" {GAP}px ")));
    html! {
        <div class={classes!("panels", layout, seating.is_maximised.then_some("maximised"), props.class.clone())} ref={whole} {style}>
            if let Some(figures) = figures { {figures} }
            <>{for panels.iter().copied().map(slot)}</>
            {dividers(&seating, &arrangement, room, &arrange)}
            if seating.has_tabs() { {tabs(&seating, &tab_row, &arrange)} }
            <div class="column-gauge" ref={column} />
        </div>
    }
}

/// The same query as in `page.css`.
fn is_phone() -> bool {
    window()
        .match_media("(width < 760px), (height < 480px)")
        .ok()
        .flatten()
        .is_some_and(|query| query.matches())
}

/// Puts the code just above the player, with the stage above it. `scrollIntoView` would move an embedding page too.
fn scroll_to_code() {
    let bounds = |selector: &str| Some(document().query_selector(selector).ok()??.get_bounding_client_rect());
    let Some((code, player)) = bounds(&selector(CODE)).zip(bounds(".player")) else { return };
    let floor = if player.left() < code.right() { player.top() } else { player.bottom() };
    window().scroll_by_with_x_and_y(0.0, (code.bottom() - floor + f64::from(GAP)).min(code.top()));
}

fn selector(name: &str) -> String {
    format!("[data-panel={name}]")
}

fn weight(panel: &Panel, arrangement: &Arrangement) -> u32 {
    arrangement.heights.get(panel.name).copied().unwrap_or(panel.height)
}

fn dividers(seating: &Seating, arrangement: &Arrangement, room: Room, arrange: &Callback<Change>) -> Html {
    let Some(first) = seating.in_sight.first().filter(|_| room != Room::Stacked) else {
        return Html::default();
    };
    let between_rows = |(index, pair): (usize, &[&Panel])| {
        let between = [pair[0].name, pair[1].name];
        let upper = weight(pair[0], arrangement);
        let both = upper + weight(pair[1], arrangement);
        let change = arrange.reform(move |share: u32| {
            let upper = (both * share + 50) / 100;
            Change::Heights([(between[0].into(), upper), (between[1].into(), both - upper)])
        });
        html! {
            <Divider label={say!("Divider under {title}", title = pair[0].title)} between={between.map(selector)} is_upright=false
                share={(100 * upper + both / 2) / both} style={format!("--row:{}", 3 + 2 * index)} {change} />
        }
    };
    html! {
        <>
            <Divider label={say!("Divider of the stage")} between={[seating.staged.name, first.name].map(selector)} is_upright={room != Room::Below}
                share={arrangement.split.unwrap_or(USUAL_SPLIT)} change={arrange.reform(Change::Split)} />
            {for seating.in_sight.windows(2).enumerate().map(between_rows)}
        </>
    }
}

/// Names every panel. One that is out of sight is a button.
fn tabs(seating: &Seating, row: &NodeRef, arrange: &Callback<Change>) -> Html {
    let tab = |panel: &&Panel| {
        let name = panel.name;
        let title = panel.title.to_string();
        if seating.in_sight.iter().any(|other| other.name == name) {
            return html! { <span>{title}</span> };
        }
        let row = row.clone();
        let onclick = arrange.reform(move |_| {
            focus(&row);
            Change::Show(name.into())
        });
        html! { <button title={say!("Show {title} here", title)} {onclick}>{title}</button> }
    };
    html! {
        <div class="panel-tabs" ref={row} tabindex="-1" role="group" aria-label={say!("Panels in sight")}>
            {for seating.others.iter().map(tab)}
        </div>
    }
}
