//! Chooses what a timeline's colours stand for, and shows its curve of utilisation.

use crate::base::words::shortened;
use crate::scenario::chart_options::Colouring;
use crate::web::app::use_editing;
use crate::web::charts::dropdown::use_dropdown;
use crate::web::charts::options::use_options;
use crate::web::widgets::checkbox;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

/// Some clusters label each machine in hundreds of ways.
const MOST_KEYS: usize = 200;
const LONGEST_KEY: usize = 48;

#[component]
pub(super) fn TimelineMenu() -> Html {
    let dropdown = use_dropdown();
    let editing = use_editing();
    let Some(options) = use_options() else { return Html::default() };
    let chosen = options.selection.charts;
    dropdown.view("colours", say!("Colour and utilisation"), || {
        let keys = Colouring::keys(&editing.scenario).into_iter().take(MOST_KEYS);
        let labels = (0..).zip(keys).map(|(place, key)| {
            (Colouring::Label(place), say!("Label {key}", key = shortened(key, LONGEST_KEY)))
        });
        let plain = [(Colouring::Usual, say!("Default")), (Colouring::Stem, say!("Stem of the name"))];
        let (colourings, names): (Vec<Colouring>, Vec<String>) = plain.into_iter().chain(labels).unzip();
        let option = |(&colouring, name): (&Colouring, String)| {
            html! { <option selected={colouring == chosen.colouring}>{name}</option> }
        };
        let list: Html = colourings.iter().zip(names).map(option).collect();
        let onchange = options.changing(move |charts, event: Event| {
            let index = event.target_unchecked_into::<HtmlSelectElement>().selected_index();
            charts.colouring = colourings.get(index as usize).copied().unwrap_or_default();
        });
        let show = options.changing(|charts, shows| charts.shows_utilisation = shows);
        html! {
            <div class="timeline-menu">
                <label>{say!("Colour by")}<select {onchange}>{list}</select></label>
                {checkbox(say!("Curve of utilisation"), chosen.shows_utilisation, show)}
            </div>
        }
    })
}
