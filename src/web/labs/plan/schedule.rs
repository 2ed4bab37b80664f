//! The timeline of the schedule on show, and its bill if it has one.

use crate::labs::Picture;
use crate::labs::plan::ScheduleCharts;
use crate::web::charts::ChartPanel;
use crate::web::labs::common::{Selecting, unscheduled};
use crate::web::stage::Panel;
use yew::prelude::*;

pub(super) fn timeline(
    charts: &ScheduleCharts,
    picture: &Picture,
    caption: Html,
    selecting: &Selecting,
) -> Panel {
    let tools = html! { <p class="caption">{caption}</p> };
    let body = html! {
        <ChartPanel class="timeline-panel" chart={charts.timeline.clone()} {tools}
            select_task={selecting.select_task.clone()} zoom={selecting.zoom.clone()}>
            <div class="about-schedule">
                if !picture.notes.is_empty() {
                    <p class="hint">{picture.notes.join(" ")}</p>
                }
                {unscheduled(&picture.unscheduled, false)}
            </div>
        </ChartPanel>
    };
    let has_notes = !picture.notes.is_empty() || picture.unscheduled.total > 0;
    Panel::new("timeline", say!(const "Timeline"), "plan#the-timeline-and-the-bill", body)
        .height(if has_notes { 210 } else { 150 })
}

pub(super) fn bill(charts: &ScheduleCharts) -> Option<Panel> {
    let chart = charts.bill.clone().filter(|_| charts.point.cost > 0.0)?;
    let body = html! { <ChartPanel class="bill-panel" {chart} /> };
    Some(Panel::new("bill", say!(const "Bill"), "plan#the-timeline-and-the-bill", body).height(170))
}
