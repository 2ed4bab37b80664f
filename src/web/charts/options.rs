//! Lets a chart in a lab change how it is drawn. The choice is part of the selection, so links and exports have it.

use crate::scenario::chart_options::ChartOptions;
use crate::scenario::link::Selection;
use crate::web::app::{Action, Control, use_editing};
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Options {
    pub selection: Selection,
    pub select: Callback<Selection>,
}

/// `None` outside a lab, as in a comparison.
#[hook]
pub(super) fn use_options() -> Option<Options> {
    let select = use_editing().act.reform(|selection| Action::Control(Control::Select(selection)));
    use_context::<Selection>().map(|selection| Options { selection, select })
}

impl Options {
    pub(super) fn changing<T: 'static>(
        &self,
        change: impl Fn(&mut ChartOptions, T) + 'static,
    ) -> Callback<T> {
        let before = self.selection;
        self.select.reform(move |input| {
            let mut selection = before;
            change(&mut selection.charts, input);
            // The whole tree numbers its nodes in another way.
            selection.node =
                selection.node.filter(|_| selection.charts.is_tree_whole == before.charts.is_tree_whole);
            selection
        })
    }
}
