//! Under the grid: what the view hides or reorders, the selected rows' bar, and the latest change.

use super::bulk::{Bulk, BulkBar};
use super::controller::{Controller, Report};
use crate::base::problem::{Problem, Problems};
use crate::base::words::grouped;
use crate::scenario::grid::GridRow;
use crate::web::app::Action;
use crate::web::dialogs::as_file;
use crate::web::widgets::single_click;
use std::rc::Rc;
use yew::prelude::*;

const MOST_PROBLEMS: usize = 4;

/// `settable` are the fields that can be set in many rows.
pub(super) fn footer<T: GridRow>(table: &Controller<T>, settable: Vec<T::Field>) -> Html {
    let state = table.state.borrow();
    let grid = &state.grid;
    let [shown, all] = [grid.order().len(), T::all(&table.editing.scenario).len()];
    let show_all = table.on(|table, _| table.rearrange(|state| state.set_filter("")));
    let dismiss = table.on(|table, _| {
        table.update(|state| state.report = None);
        table.focus_cursor();
    });
    let report = state.report.as_ref().filter(|(_, scenario)| *scenario == table.editing.scenario);
    let done = match report {
        Some((Report::Done(sentence), _)) => sentence.as_str(),
        _ => "",
    };
    html! {
        <div class="grid-foot" tabindex="-1">
            if let Some(error) = state.filter_error() {
                <p class="error" role="alert">{error}</p>
            } else if grid.is_filtered() {
                <p class="note">
                    <span aria-live="polite">{say!("The filter shows {shown} of {all}.", shown = grouped(shown), all = grouped(all))}</span>
                    <button class="small quiet" onclick={show_all}>{say!("Show all")}</button>
                </p>
            }
            if let Some(sort) = grid.sort() {
                <p class="note">
                    {say!("Only the view is sorted by {field}.", field = T::spec(sort.field).label)}
                    <button class="small quiet" title={say!("Policies go by the scenario's order, which the row numbers show")}
                        onclick={single_click(table.on(|table, ()| reorder(table)))}>{say!("Reorder the scenario")}</button>
                </p>
            }
            if grid.selection.row_count() > 0 {
                {bulk_bar(table, grid.selection.row_count(), settable)}
            }
            if let Some((Report::Refused { problems, pasted }, _)) = report {
                {refusal(problems, pasted.clone(), &table.editing.act, dismiss)}
            }
            <p class="note" aria-live="polite">{done}</p>
        </div>
    }
}

fn reorder<T: GridRow>(table: &Controller<T>) {
    let changed = table.state().grid.reordered();
    table.state().grid.set_sort(None);
    table.commit(Ok(changed), |_| say!("The scenario now has this order."), None);
}

fn bulk_bar<T: GridRow>(table: &Controller<T>, count: usize, settable: Vec<T::Field>) -> Html {
    let words = |&field: &T::Field| {
        let spec = T::spec(field);
        (spec.caption.to_string(), if spec.example.is_empty() { say!("value") } else { spec.example.into() })
    };
    let fields = Vec::from_iter(settable.iter().map(words));
    let act = table.on(move |table, bulk| match bulk {
        Bulk::Set(at, text) => table.change_cells(|grid, mark| grid.set_field(settable[at], &text, mark)),
        Bulk::AddLabels(text) => table.change_cells(|grid, _| grid.add_labels(&text)),
        Bulk::Delete => table.delete_selected(),
        Bulk::Deselect => {
            table.update(|state| state.grid.selection.clear());
            table.focus_cursor();
        }
    });
    html! { <BulkBar {count} {fields} {act} /> }
}

fn refusal(
    problems: &Problems,
    pasted: Option<Rc<str>>,
    act: &Callback<Action>,
    dismiss: Callback<MouseEvent>,
) -> Html {
    let mut listed: Vec<&Problem> = problems.listed().iter().collect();
    // One wrong value for many rows is one mistake.
    listed.dedup_by(|a, b| pasted.is_none() && a.cause == b.cause);
    let line = |problem: &&Problem| html! { <li>{problem.to_string()}</li> };
    html! {
        <div class="error refusal" role="alert">
            <strong>{if pasted.is_some() { say!("Nothing was pasted.") } else { say!("Nothing was changed.") }}</strong>
            <ul>
                <>{for listed.iter().take(MOST_PROBLEMS).map(line)}</>
                if listed.len() > MOST_PROBLEMS {
                    <li>{say!("More cells are wrong after these.")}</li>
                }
            </ul>
            if let Some(text) = pasted {
                <button class="small" title={say!("There you say what each column is, and in which unit")}
                    onclick={act.reform(move |_| Action::OpenFiles(as_file(&text)))}>{say!("Import the cells instead")}</button>
            }
            <button class="small" onclick={dismiss}>{say!("Dismiss")}</button>
        </div>
    }
}
