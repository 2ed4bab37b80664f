//! A table of machines or of tasks: add, duplicate, delete and count, a page at a time.

use super::kind::RowKind;
use super::{Layout, Row};
use crate::base::words::grouped;
use crate::scenario::{RowId, total_copies};
use crate::web::app::use_editing;
use crate::web::highlight::{Highlight, Subject, lit, use_highlighter};
use crate::web::widgets::{fold_heading, icon, icon_button, reveal, single_click};
use std::collections::BTreeSet;
use std::rc::Rc;
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

const PAGE: usize = 50;

#[derive(PartialEq, Properties)]
pub struct Props<T: RowKind> {
    pub layout: Rc<Layout<T>>,
}

#[component]
pub(super) fn RowTable<T: RowKind>(props: &Props<T>) -> Html {
    let layout = &props.layout;
    let editing = use_editing();
    let rows = T::all(&editing.scenario);
    let is_open = use_state_eq(|| true);
    let wanted_page = use_state_eq(|| 0);
    let last_page = rows.len().saturating_sub(1) / PAGE;
    let page = last_page.min(*wanted_page);
    let shown = page * PAGE..rows.len().min((page + 1) * PAGE);
    let turn = |page: usize| {
        let setter = wanted_page.setter();
        Callback::from(move |_: MouseEvent| setter.set(page))
    };

    let scroller = use_node_ref();
    let has_added = use_mut_ref(|| false);
    let add = {
        let add = editing.on(|scenario| scenario.add(T::fresh()));
        let page_of_new_row = rows.len() / PAGE;
        let wanted_page = wanted_page.setter();
        let has_added = has_added.clone();
        let is_open = is_open.setter();
        single_click(Callback::from(move |()| {
            is_open.set(true);
            has_added.replace(true);
            add.emit(());
            wanted_page.set(page_of_new_row);
        }))
    };
    let revealed = scroller.clone();
    use_effect_with(rows.len(), move |_| {
        if has_added.take() {
            reveal(&revealed, ".row:last-of-type");
        }
    });

    // Kept here, so that a row is still open when an undo or a turn of the page brings it back.
    let open_rows = use_state_eq(BTreeSet::<RowId>::new);
    let row = |index: usize| {
        let id = rows[index].id();
        let is_open = open_rows.contains(&id);
        let open_rows = open_rows.clone();
        let toggle = Callback::from(move |()| open_rows.set(&*open_rows ^ &BTreeSet::from([id])));
        let row = Row { editing: editing.clone(), index, value: rows[index].clone() };
        html! { <RowView<T> key={u64::from(id)} {row} layout={layout.clone()} {is_open} {toggle} /> }
    };

    let heading =
        |text: &str, title: &str| html! { <span class="number" title={title.to_owned()}>{text}</span> };
    let [first, earlier, later, last] = T::WORDS.pages.map(String::from);
    let [from, to, all] = [shown.start + 1, shown.end, rows.len()].map(grouped);
    html! {
        <section class={classes!("rows", T::LIST, (!*is_open).then_some("shut"))} aria-label={T::WORDS.title.to_string()}
            data-columns={layout.columns.len().to_string()}>
            <div class="section-head">
                {fold_heading(T::WORDS.title, Some(grouped(total_copies(rows))), &is_open)}
                <button class="small quiet" onclick={add}>{icon("add")}{T::WORDS.add.to_string()}</button>
            </div>
            if rows.is_empty() {
                <p class="hint">{T::WORDS.empty.to_string()}</p>
            } else {
                <div class="scroller" ref={scroller}>
                    if let Some(hint) = &layout.hint {
                        <p class="hint">{hint}</p>
                    }
                    <div class="cells headings" aria-hidden="true">
                        <span>{say!("Name")}</span>
                        {heading(&say!("Count"), &say!("How many copies"))}
                        {for layout.columns.iter().map(|column| heading(&column.heading, &column.explanation))}
                    </div>
                    // Keys count only in a list in which everything has one.
                    <>{for shown.map(row)}</>
                </div>
            }
            if last_page > 0 {
                <div class="pager">
                    {icon_button("start", first, turn(0))}
                    {icon_button("back", earlier, turn(page.saturating_sub(1)))}
                    <span>{say!("{from}–{to} of {all}", from, to, all)}</span>
                    {icon_button("step", later, turn(last_page.min(page + 1)))}
                    {icon_button("end", last, turn(last_page))}
                </div>
            }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct RowProps<T: RowKind> {
    row: Row<T>,
    layout: Rc<Layout<T>>,
    is_open: bool,
    toggle: Callback<()>,
}

#[component]
fn RowView<T: RowKind>(props: &RowProps<T>) -> Html {
    let RowProps { row, layout, is_open, toggle } = props;
    let index = row.index;
    let name = row.value.name();
    let highlighter = use_highlighter();
    let node = use_node_ref();
    use_effect_with((node.clone(), *is_open), |(node, is_open)| {
        if let Some(row) = node.cast::<Element>().filter(|_| *is_open) {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            row.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });

    let mut own = Highlight::default();
    *T::subject(&mut own) = Subject::row(index);
    let mut current = *highlighter;
    let class =
        classes!("row", is_open.then_some("open"), lit(*T::subject(&mut current), Subject::row(index)));
    let duplicate = single_click(row.editing.on(move |scenario| scenario.duplicate::<T>(index)));
    let delete = single_click(row.editing.on(move |scenario| scenario.remove::<T>(index)));
    html! {
        <div ref={node} {class} role="group" aria-label={name.to_owned()} onpointerenter={highlighter.on(own)} onpointerleave={highlighter.off()}>
            <div class="cells">
                if let Some(colour) = T::colour(index) {
                    <span class={classes!("swatch", colour)} />
                }
                {row.text_box(T::NAME).with_placeholder(String::new()).named((T::WORDS.name_box)(index + 1))}
                {row.text_box(T::COUNT).bare()}
                {layout.cells(row)}
                <div class="row-tools">
                    {icon_button("copy", say!("Duplicate {name}", name), duplicate)}
                    {icon_button("delete", say!("Delete {name}", name), delete)}
                    <button class="icon-button more" aria-label={say!("More about {name}", name)} title={say!("Labels, rules and more fields")}
                        aria-expanded={is_open.to_string()} onclick={single_click(toggle.clone())}>{icon("more")}</button>
                </div>
            </div>
            {T::chips(row, *is_open)}
            if *is_open {
                <div class="details">{layout.details(row)}</div>
            }
        </div>
    }
}
