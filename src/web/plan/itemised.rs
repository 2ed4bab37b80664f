//! The timeline and the bill of a schedule with boots, transfers, billing steps or dependencies.

use crate::labs::Picture;
use crate::labs::plan::Itemised;
use crate::scenario::link::Selection;
use crate::web::charts::ChartPanel;
use crate::web::lab::{unscheduled, use_selecting};
use crate::web::widgets::segments;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub charts: Itemised,
    pub picture: Rc<Picture>,
    pub selection: Selection,
    pub caption: Html,
    /// Whether both can be in sight. Otherwise they take turns.
    pub has_room: bool,
}

#[component]
pub fn ItemisedPanels(props: &Props) -> Html {
    let Props { charts, picture, caption, .. } = props;
    let (change, selection, wants_bill) = (use_selecting(), props.selection, use_state_eq(|| false));
    let select_task = change
        .reform(move |id| Selection { task: Some(id).filter(|&id| Some(id) != selection.task), ..selection });
    let zoom = change.reform(move |window| Selection { window, ..selection });
    let setter = wants_bill.setter();
    let tools = (!props.has_room).then(|| {
        segments(
            "Schedule",
            &[("Timeline", false), ("Bill", true)],
            *wants_bill,
            Callback::from(move |it| setter.set(it)),
        )
    });
    let chart = if *wants_bill && !props.has_room { &charts.bill } else { &charts.timeline };
    html! {
        <>
            <ChartPanel class="timeline-panel" chart={chart.clone()} tools={tools.unwrap_or_default()} {select_task} {zoom}>
                <div class="about-schedule">
                    <p class="caption">{caption.clone()}{for picture.notes.iter().map(|note| format!(" · {note}"))}</p>
                    {unscheduled(&picture.unscheduled, false)}
                </div>
            </ChartPanel>
            if props.has_room {
                <ChartPanel class="bill-panel" chart={charts.bill.clone()} />
            }
        </>
    }
}
