//! The timeline of the schedule on show, and its bill if it has one.

use crate::labs::Picture;
use crate::labs::plan::ScheduleCharts;
use crate::scenario::link::Selection;
use crate::web::charts::ChartPanel;
use crate::web::labs::common::{Selecting, unscheduled, use_selecting};
use crate::web::widgets::segments;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub charts: ScheduleCharts,
    pub picture: Rc<Picture>,
    pub selection: Selection,
    pub caption: Html,
    /// Whether both can be in sight. Otherwise they take turns.
    pub has_room: bool,
}

#[component]
pub(super) fn SchedulePanels(props: &Props) -> Html {
    let Props { charts, picture, has_room, .. } = props;
    let Selecting { select_task, zoom, .. } = use_selecting(props.selection);
    let wants_bill = use_state_eq(|| false);
    let caption = html! { <p class="caption">{props.caption.clone()}</p> };
    let hidden_bill = charts.bill.as_ref().filter(|_| !has_room);
    let setter = wants_bill.setter();
    let turns = hidden_bill.map(|_| {
        let choose = Callback::from(move |it| setter.set(it));
        segments(say!("Schedule"), &[(say!("Timeline"), false), (say!("Bill"), true)], *wants_bill, choose)
    });
    // The caption stands beside the title, unless the switch needs that place.
    let (tools, below) = match turns {
        Some(turns) => (turns, Some(caption)),
        None => (caption, None),
    };
    let chart = hidden_bill.filter(|_| *wants_bill).unwrap_or(&charts.timeline).clone();
    html! {
        <>
            <ChartPanel class="timeline-panel" {chart} {tools} {select_task} {zoom}>
                <div class="about-schedule">
                    {below}
                    if !picture.notes.is_empty() {
                        <p class="hint">{picture.notes.join(" ")}</p>
                    }
                    {unscheduled(&picture.unscheduled, false)}
                </div>
            </ChartPanel>
            {charts.bill.clone().filter(|_| *has_room).map(|chart| html! { <ChartPanel class="bill-panel" {chart} /> })}
        </>
    }
}
