//! One row of the grid.

use super::dom::{self, ROW_HEIGHT};
use crate::web::editor::kind::RowKind;
use crate::web::editor::{Layout, Row};
use crate::web::highlight::{Highlight, Subject, lit, use_highlighter};
use crate::web::widgets::{icon, icon_button, single_click};
use std::ops::RangeInclusive;
use std::rc::Rc;
use yew::prelude::*;

/// All that the cells depend on, so that scrolling and pointing draw none of them again.
#[derive(PartialEq, Properties)]
pub(super) struct Content<T: RowKind> {
    pub row: Row<T>,
    pub layout: Rc<Layout<T>>,
    pub is_full: bool,
    pub is_open: bool,
    pub shows_chips: bool,
    pub is_selected: bool,
    /// Its columns that lie in the selected range.
    pub range: Option<RangeInclusive<usize>>,
}

#[derive(PartialEq, Properties)]
pub(super) struct Props<T: RowKind> {
    pub content: Rc<Content<T>>,
    pub position: usize,
    /// How many rows before it are not drawn.
    pub skipped: usize,
    /// Takes the position.
    pub toggle: Callback<usize>,
}

#[component]
pub(super) fn RowView<T: RowKind>(props: &Props<T>) -> Html {
    let Props { content, position, skipped, toggle } = props;
    let highlighter = use_highlighter();
    let node = use_node_ref();
    let has_toggled = use_mut_ref(|| false);
    use_effect_with((node.clone(), content.is_open), {
        let has_toggled = has_toggled.clone();
        move |(node, is_open)| {
            drop(node.cast().filter(|_| has_toggled.take() && *is_open).inspect(dom::bring_into_sight))
        }
    });
    let position = *position;
    let toggle = use_callback((toggle.clone(), position), move |(), (toggle, position)| {
        has_toggled.replace(true);
        toggle.emit(*position);
    });

    let subject = Subject::row(content.row.index);
    let mut own = Highlight::default();
    *T::subject(&mut own) = subject;
    let mut current = *highlighter;
    let class =
        classes!("row", "cells", content.is_open.then_some("open"), lit(*T::subject(&mut current), subject));
    html! {
        <div ref={node} {class} role="row" aria-label={content.row.value.name().to_owned()}
            aria-rowindex={(position + 2).to_string()} aria-selected={content.is_selected.to_string()}
            data-row={position.to_string()} style={format!("margin-top:{}px", skipped * ROW_HEIGHT)}
            onpointerenter={highlighter.on(own)} onpointerleave={highlighter.off()}>
            <Cells<T> content={content.clone()} {toggle} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct CellsProps<T: RowKind> {
    content: Rc<Content<T>>,
    toggle: Callback<()>,
}

#[component]
fn Cells<T: RowKind>(props: &CellsProps<T>) -> Html {
    let Content { row, layout, is_full, is_open, shows_chips, is_selected, range } = &*props.content;
    let index = row.index;
    let name = row.value.name();
    let number = html! {
        <>
            <input type="checkbox" aria-label={say!("Select {name}", name)} checked={*is_selected} />
            <span class={classes!(T::colour(index))}>{index + 1}</span>
        </>
    };
    let name_box =
        row.text_box(T::NAME).with_placeholder(String::new()).named((T::WORDS.name_box)(index + 1));
    let duplicate = single_click(row.editing.on(move |scenario| scenario.duplicate::<T>(index)));
    let delete = single_click(row.editing.on(move |scenario| scenario.remove::<T>(index)));
    let buttons = [
        icon_button("copy", say!("Duplicate {name}", name), duplicate),
        icon_button("delete", say!("Delete {name}", name), delete),
        html! {
            <button class="icon-button more" aria-label={say!("More about {name}", name)} title={say!("Labels, rules and more fields")}
                aria-expanded={is_open.to_string()} onclick={single_click(props.toggle.clone())}>{icon("more")}</button>
        },
    ];
    let controls = [number, name_box].into_iter().chain(layout.cells(row, *is_full)).chain(buttons);
    let cell = |(column, control)| {
        cell(column, control, range.as_ref().is_some_and(|range| range.contains(&column)))
    };
    html! {
        <>
            <>{for controls.enumerate().map(cell)}</>
            if *is_open || *shows_chips {
                <div role="gridcell" class="below">
                    {T::chips(row, *is_open)}
                    if *is_open {
                        <div class="details">{layout.details(row, *is_full)}</div>
                    }
                </div>
            }
        </>
    }
}

fn cell(column: usize, control: Html, is_in_range: bool) -> Html {
    html! {
        <div role="gridcell" class={classes!((column == 0).then_some("tick-box"))} tabindex="-1"
            data-column={column.to_string()} aria-selected={is_in_range.then_some("true")}>{control}</div>
    }
}
