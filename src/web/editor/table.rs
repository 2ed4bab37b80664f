//! A table of machines or of tasks: add, duplicate, delete and count, a page at a time.

use super::lab::Column;
use crate::base::number::exact;
use crate::base::words::grouped;
use crate::scenario::edit::Table;
use crate::scenario::{RowId, Scenario, total_copies};
use crate::web::app::{Editing, use_editing};
use crate::web::highlight::{Highlight, Subject, lit, use_highlighter};
use crate::web::widgets::{
    Field, fold_heading, icon, icon_button, parse_amount, parse_whole, reveal, single_click,
};
use std::collections::BTreeSet;
use std::rc::Rc;
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

const PAGE: usize = 50;

/// What differs between the two tables.
pub trait Kind: Table + PartialEq + 'static {
    const TITLE: &str;
    const NOUN: &str;
    /// The scenario's field.
    const LIST: &str;

    fn all(scenario: &Scenario) -> &[Rc<Self>];
    fn fresh() -> Self;
    fn count_mut(&mut self) -> &mut u32;
    /// Why the count cannot be typed, if it follows from something else.
    fn why_count_is_fixed(&self) -> Option<&'static str>;
    fn subject(highlight: &mut Highlight) -> &mut Option<Subject>;

    /// The headings after name and count, each with its explanation.
    fn columns(editing: &Editing) -> Vec<Column>;
    fn colour(index: usize) -> Option<String>;
    fn cells(row: &Row<Self>) -> Html;
    /// Always in sight under the row.
    fn chips(row: &Row<Self>, is_open: bool) -> Html;
    fn details(row: &Row<Self>) -> Html;
    fn hint(editing: &Editing) -> Option<&'static str>;
}

/// One row, and the means to change it.
#[derive(PartialEq)]
pub struct Row<T> {
    pub editing: Editing,
    pub index: usize,
    pub value: Rc<T>,
}

impl<T: Kind> Row<T> {
    /// A field whose text `parse` reads and `set` stores.
    pub fn field<V: 'static>(
        &self,
        name: &'static str,
        value: Option<f64>,
        parse: impl Fn(&str) -> Result<V, String> + 'static,
        set: fn(&mut T, V),
    ) -> Html {
        let index = self.index;
        let value = value.map(exact).unwrap_or_default();
        // What is shown may stand for a default or a sum, so typing it back must store nothing.
        let shown = value.clone();
        let parse = move |text: &str| (text != shown).then(|| parse(text)).transpose();
        let apply = self.editing.on_text(self.place(name), parse, move |scenario, value| {
            value.into_iter().for_each(|value| set(scenario.row_mut(index), value))
        });
        let placeholder = match name {
            "memory" | "slots" | "bandwidth" => "∞",
            _ => "none",
        };
        html! { <Field key={name} label={self.label(name)} {value} {placeholder} keeps_refused=true {apply} /> }
    }

    pub fn amount(&self, name: &'static str, value: f64, set: fn(&mut T, f64)) -> Html {
        self.field(name, Some(value), parse_amount, set)
    }

    pub fn on_click(&self, change: impl Fn(&mut T) + 'static) -> Callback<MouseEvent> {
        single_click(self.on(change))
    }

    pub fn on<E>(&self, change: impl Fn(&mut T) + 'static) -> Callback<E> {
        let index = self.index;
        self.editing.on(move |scenario| change(scenario.row_mut(index)))
    }

    fn place(&self, field: &str) -> String {
        format!("{}[{}].{field}", T::LIST, self.index)
    }

    /// `Speed of small`
    fn label(&self, field: &str) -> String {
        format!("{}{} of {}", field[..1].to_uppercase(), &field[1..], self.value.name())
    }
}

#[component]
pub fn RowTable<T: Kind>() -> Html {
    let editing = use_editing();
    let rows = T::all(&editing.scenario);
    let total = total_copies(rows);
    let is_open = use_state_eq(|| true);
    let wanted_page = use_state_eq(|| 0);
    let last_page = rows.len().saturating_sub(1) / PAGE;
    let page = last_page.min(*wanted_page);
    let shown = page * PAGE..rows.len().min((page + 1) * PAGE);
    let turn = |page: usize| {
        let setter = wanted_page.setter();
        Callback::from(move |_: MouseEvent| setter.set(page))
    };

    let (scroller, has_added) = (use_node_ref(), use_mut_ref(|| false));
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
        html! { <RowView<T> key={u64::from(id)} {row} {is_open} {toggle} /> }
    };

    let columns = T::columns(&editing);
    let heading =
        |(text, title): (String, &'static str)| html! { <span class="number" {title}>{text}</span> };
    html! {
        <section class={classes!("rows", T::LIST, (!*is_open).then_some("shut"))} aria-label={T::TITLE} data-columns={columns.len().to_string()}>
            <div class="section-head">
                {fold_heading(T::TITLE, Some(grouped(total)), &is_open)}
                <button class="small quiet" onclick={add}>{icon("add")}{format!("Add {}", T::NOUN)}</button>
            </div>
            if rows.is_empty() {
                <p class="hint">{format!("There are no {} yet.", T::LIST)}</p>
            } else {
                <div class="scroller" ref={scroller}>
                    if let Some(hint) = T::hint(&editing) {
                        <p class="hint">{hint}</p>
                    }
                    <div class="cells headings" aria-hidden="true">
                        <span>{"Name"}</span>
                        {heading(("Count".into(), "How many copies"))}
                        {for columns.into_iter().map(heading)}
                    </div>
                    // Keys count only in a list in which everything has one.
                    <>{for shown.clone().map(row)}</>
                </div>
            }
            if last_page > 0 {
                <div class="pager">
                    {icon_button("start", format!("First {}", T::LIST), turn(0))}
                    {icon_button("back", format!("Earlier {}", T::LIST), turn(page.saturating_sub(1)))}
                    <span>{format!("{}–{} of {}", grouped(shown.start + 1), grouped(shown.end), grouped(rows.len()))}</span>
                    {icon_button("step", format!("Later {}", T::LIST), turn(last_page.min(page + 1)))}
                    {icon_button("end", format!("Last {}", T::LIST), turn(last_page))}
                </div>
            }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct RowProps<T: Kind> {
    row: Row<T>,
    is_open: bool,
    toggle: Callback<()>,
}

#[component]
fn RowView<T: Kind>(props: &RowProps<T>) -> Html {
    let RowProps { row, is_open, toggle } = props;
    let editing = &row.editing;
    let index = row.index;
    let highlighter = use_highlighter();
    let node = use_node_ref();
    use_effect_with((node.clone(), *is_open), |(node, is_open)| {
        if let Some(row) = node.cast::<Element>().filter(|_| *is_open) {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Nearest);
            row.scroll_into_view_with_scroll_into_view_options(&options);
        }
    });
    let name = row.value.name();

    let (mut own, mut current) = (Highlight::default(), *highlighter);
    *T::subject(&mut own) = Subject::row(index);
    let class =
        classes!("row", is_open.then_some("open"), lit(*T::subject(&mut current), Subject::row(index)));
    let trimmed = |text: &str| Ok(text.trim().to_owned());
    let rename = editing.on_text(row.place("name"), trimmed, move |scenario, name| {
        scenario.rename_all::<T>(&[(index, name)])
    });
    let why_fixed = row.value.why_count_is_fixed();
    let parse_count = move |text: &str| why_fixed.map_or_else(|| parse_whole(text), |why| Err(why.into()));
    html! {
        <div ref={node} {class} role="group" aria-label={name.to_owned()} onpointerenter={highlighter.on(own)} onpointerleave={highlighter.off()}>
            <div class="cells">
                {T::colour(index).map(|colour| html! { <span class={classes!("swatch", colour)} /> })}
                <Field label={format!("Name of {} {}", T::NOUN, index + 1)} value={name.to_owned()} is_number=false keeps_refused=true apply={rename} />
                {row.field("count", Some(row.value.count().into()), parse_count, |row, count| *row.count_mut() = count)}
                {T::cells(row)}
                <div class="row-tools">
                    {icon_button("copy", format!("Duplicate {name}"), single_click(editing.on(move |scenario| scenario.duplicate::<T>(index))))}
                    {icon_button("delete", format!("Delete {name}"), single_click(editing.on(move |scenario| scenario.remove::<T>(index))))}
                    <button class="icon-button more" aria-label={format!("More about {name}")} title="Labels, rules and more fields"
                        aria-expanded={is_open.to_string()} onclick={single_click(toggle.clone())}>{icon("more")}</button>
                </div>
            </div>
            {T::chips(row, *is_open)}
            if *is_open {
                <div class="details">{T::details(row)}</div>
            }
        </div>
    }
}
