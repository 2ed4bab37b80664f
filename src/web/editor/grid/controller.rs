//! What a table keeps between drawings, and the handle through which its events change that.

use super::dom;
use crate::base::problem::Problems;
use crate::base::spelling::Mark;
use crate::scenario::Scenario;
use crate::scenario::grid::{Cell, Changed, Grid, GridRow};
use crate::web::app::{Action, Editing};
use crate::web::widgets::decimal_mark;
use std::cell::{RefCell, RefMut};
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

#[derive(Default)]
pub(super) struct State<T: GridRow> {
    pub grid: Grid<T>,
    filter_error: Option<String>,
    /// It holds while this scenario does.
    pub report: Option<(Report, Rc<Scenario>)>,
    /// The position that is scrolled to.
    pub top: usize,
    /// The cursor's cell takes the focus once it is drawn.
    pub wants_focus: bool,
    /// The index of a row that is on its way, to which the cursor goes.
    pub awaited_row: Option<usize>,
    pub is_dragging: bool,
    /// After Escape, Tab leaves the grid.
    pub tab_leaves: bool,
}

/// What became of the latest change to many cells.
pub(super) enum Report {
    Done(String),
    Refused { problems: Problems, pasted: Option<Rc<str>> },
}

#[derive(Clone)]
pub(super) struct Controller<T: GridRow> {
    pub state: Rc<RefCell<State<T>>>,
    pub editing: Editing,
    pub section: NodeRef,
    /// The grid, which an empty table lacks.
    pub node: NodeRef,
    pub redraw: UseForceUpdateHandle,
    pub fields: Rc<[T::Field]>,
    pub is_full: bool,
}

impl<T: GridRow> Controller<T> {
    pub fn on<E: 'static>(&self, handle: impl Fn(&Self, E) + 'static) -> Callback<E> {
        let controller = self.clone();
        Callback::from(move |event| handle(&controller, event))
    }

    /// Moving the focus fires events, so this must be let go before that.
    pub fn state(&self) -> RefMut<'_, State<T>> {
        let mut state = self.state.borrow_mut();
        state.grid.follow(&self.editing.latest());
        state
    }

    pub fn update<R>(&self, change: impl FnOnce(&mut State<T>) -> R) -> R {
        let result = change(&mut self.state());
        self.redraw.force_update();
        result
    }

    pub fn is_field(&self, cell: Cell) -> bool {
        (1..=self.fields.len()).contains(&cell.column)
    }

    pub fn place(&self, cell: Cell, stretches: bool) {
        self.update(|state| state.grid.selection.place(cell, stretches));
        self.focus_cursor();
    }

    /// At once if its row is drawn, since the next key may come before the next drawing.
    pub fn focus_cursor(&self) {
        let cursor = self.state.borrow().grid.selection.cursor();
        let control = cursor.and_then(|cell| dom::control(&self.node.cast()?, cell));
        self.state.borrow_mut().wants_focus = cursor.is_some() && control.is_none();
        control.inspect(dom::enter);
    }

    pub fn focus_part(&self, selector: &str) {
        self.section.cast().and_then(|section| dom::find(&section, selector)).inspect(dom::focus_in_place);
    }

    pub fn follow_scrolling(&self) {
        let Some(top) = self.node.cast().and_then(|grid| dom::top_row(&grid)) else { return };
        if std::mem::replace(&mut self.state.borrow_mut().top, top) != top {
            self.redraw.force_update();
        }
    }

    /// Changes the view, and scrolls to its top.
    pub fn rearrange(&self, change: impl FnOnce(&mut State<T>)) {
        self.update(|state| {
            change(state);
            state.top = 0;
        });
        self.node.cast::<Element>().inspect(|grid| grid.set_scroll_top(0));
    }

    pub fn add_row(&self) {
        let index = T::all(&self.editing.latest()).len();
        match self.editing.apply(None, |scenario| scenario.add(T::fresh())) {
            Ok(()) => self.update(|state| {
                state.show_all();
                state.awaited_row = Some(index);
            }),
            Err(error) => self.editing.act.emit(Action::Refuse(error)),
        }
    }

    /// Makes a change to many cells one undo step, or says why it cannot be made.
    pub fn commit(
        &self,
        outcome: Result<Changed, Problems>,
        done: fn(&Changed) -> String,
        pasted: Option<Rc<str>>,
    ) {
        let changed = match outcome {
            Ok(changed) => changed,
            Err(problems) => {
                let report = (Report::Refused { problems, pasted }, self.editing.latest());
                return self.update(|state| state.report = Some(report));
            }
        };
        let sentence = done(&changed);
        let scenario = Rc::new(changed.scenario);
        self.update(|state| {
            if changed.added > 0 {
                state.show_all();
            }
            state.report = Some((Report::Done(sentence), scenario.clone()));
            state.wants_focus = true;
        });
        self.editing.act.emit(Action::Edit { scenario, field: None });
    }

    pub fn change_cells(&self, change: impl FnOnce(&Grid<T>, Mark) -> Result<Changed, Problems>) {
        let outcome = change(&self.state().grid, decimal_mark());
        self.commit(
            outcome,
            |changed| say!("{count} row was changed." | "{count} rows were changed.", count = changed.rows),
            None,
        )
    }

    pub fn delete_selected(&self) {
        let outcome = self.state().grid.delete_selected();
        self.commit(
            outcome,
            |changed| say!("{count} row was deleted." | "{count} rows were deleted.", count = changed.rows),
            None,
        );
    }
}

impl<T: GridRow> State<T> {
    pub fn set_filter(&mut self, text: &str) {
        self.filter_error = self.grid.set_filter(text, decimal_mark()).err().map(|problem| problem.advice());
    }

    pub fn filter_error(&self) -> Option<&str> {
        self.filter_error.as_deref().filter(|_| !self.grid.filter_text().is_empty())
    }

    /// A filter could hide the rows that are about to be added.
    fn show_all(&mut self) {
        if !self.grid.filter_text().is_empty() {
            self.set_filter("");
        }
    }
}
