//! A deadline and a budget, which pick the best point within them.

use crate::base::units::significant;
use crate::labs::plan::PlanPicture;
use crate::picture::axis::Axis;
use crate::scenario::link::Selection;
use crate::web::charts::front::bounds;
use crate::web::widgets::{Field, parse_optional};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub plan: Rc<PlanPicture>,
    pub selection: Selection,
    pub change: Callback<Selection>,
}

#[component]
pub fn Limits(props: &Props) -> Html {
    let (plan, selection) = (&props.plan, props.selection);
    // The deadline is typed in the unit of the chart's axis, and keeps that unit when the axis changes.
    let kept_unit = use_mut_ref(|| None);
    let Axis { unit, unit_name, .. } = Axis::time(0.0, bounds(&plan.front).1.makespan, 2);
    let (unit, unit_name) =
        kept_unit.borrow().filter(|_| selection.deadline.is_some()).unwrap_or((unit, unit_name));
    kept_unit.replace(Some((unit, unit_name)));
    let field = |label: String,
                 value: Option<f64>,
                 unit: f64,
                 limit: fn(&mut Selection) -> &mut Option<f64>| {
        let change = props.change.clone();
        let apply = Callback::from(move |text: String| {
            let mut selection = Selection { point: None, follows_search: false, ..selection };
            *limit(&mut selection) = parse_optional(&text)?.map(|amount| (amount * unit).min(f64::MAX));
            change.emit(selection);
            Ok(())
        });
        let value = value.map(|value| significant(value / unit, 10).replace(',', "")).unwrap_or_default();
        html! { <><span aria-hidden="true">{&label}</span><Field {label} {value} placeholder="none" edits_scenario=false {apply} /></> }
    };
    html! {
        <div class="limits">
            {field(format!("Deadline, {unit_name}"), selection.deadline, unit, |selection| &mut selection.deadline)}
            {field(format!("Budget, {}", plan.units.currency()), selection.budget, 1.0, |selection| &mut selection.budget)}
            if plan.front.misses_limits {
                <span class="badge warning" role="status">{"No point fits"}</span>
            }
        </div>
    }
}
