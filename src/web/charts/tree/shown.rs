//! What both views of a tree are given, and the parts that they share.

use super::wording::Wording;
use crate::base::units::Units;
use crate::picture::chart::draw::tree;
use crate::picture::chart::{Body, Chart};
use crate::picture::tree::{Folds, Tree};
use crate::web::charts::svg::legend;
use crate::web::charts::{ChartTools, readout};
use std::rc::Rc;
use yew::prelude::*;

/// The side of a legend's picture, in the drawing's pixels.
const KEY_SIDE: f64 = 14.0;

#[derive(PartialEq, Properties)]
pub struct Shown {
    pub tree: Rc<Tree>,
    pub units: Option<Units>,
    pub step: u64,
    /// The number of the node whose schedule is on show.
    pub picked: Option<u32>,
    pub pick: Callback<Option<u32>>,
    /// The button that changes to the other view.
    pub switch: Html,
}

impl Shown {
    pub(super) fn wording(&self) -> Wording<'_> {
        self.units.as_ref().map_or(Wording::Sets, Wording::Schedules)
    }

    /// Picking the picked node again lets go of it.
    pub(super) fn toggling(&self) -> Callback<u32> {
        let picked = self.picked;
        self.pick.reform(move |number| Some(number).filter(|_| picked != Some(number)))
    }

    pub(super) fn tools(&self, on_screen: Option<(Folds, f64)>) -> Html {
        let body = if self.units.is_some() { Body::Tree } else { Body::Sets };
        let tree = self.tree.clone();
        let chart = Callback::from(move |()| {
            let tree = Tree { on_screen: on_screen.clone(), ..Tree::clone(&tree) };
            Rc::new(Chart::new("tree", &say!("Search tree"), "", body(tree)))
        });
        html! { <>{self.switch.clone()}<ChartTools {chart} /></> }
    }

    pub(super) fn footer(&self, words: Option<(String, String)>, is_spoken: bool) -> Html {
        html! {
            <footer>
                {legend(&tree::legend(&self.tree, self.wording().decides()), KEY_SIDE, &[])}
                <div aria-live={if is_spoken { "polite" } else { "off" }}>{readout(words)}</div>
            </footer>
        }
    }
}
