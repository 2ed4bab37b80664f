//! A chart in its box, with its title, legend, exact values, table and downloads.

use crate::picture::chart::Chart;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub chart: Rc<Chart>,
    /// For its place in the lab's grid.
    #[prop_or_default]
    pub class: Classes,
    /// Controls beside the title.
    #[prop_or_default]
    pub tools: Html,
    /// Shown between the title and the chart, such as the unscheduled tasks.
    #[prop_or_default]
    pub children: Html,
    /// Given the id of what was clicked.
    #[prop_or_default]
    pub select_task: Option<Callback<u32>>,
    #[prop_or_default]
    pub select_machine: Option<Callback<u32>>,
    /// Lets a timeline be zoomed and panned. Given the new window, or `None` for the whole.
    #[prop_or_default]
    pub zoom: Option<Callback<Option<(f64, f64)>>>,
}

#[component]
pub fn ChartPanel(props: &Props) -> Html {
    html! {
        <section class={classes!("panel", props.class.clone())} role="region" aria-label={props.chart.title.clone()}>
            <h2>{&props.chart.title}</h2>
            <div class="panel-tools">{props.tools.clone()}</div>
            {props.children.clone()}
        </section>
    }
}
