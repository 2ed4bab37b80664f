//! A real cluster as it stands: how full it is, what is pending and why, and what each namespace requests.

use super::why::pending;
use crate::labs::UnscheduledList;
use crate::labs::place::Standing;
use crate::web::stage::PanelButtons;
use crate::web::step_table::StepTableView;
use yew::prelude::*;

pub(super) fn standing(Standing { summary, namespaces }: &Standing, unscheduled: &UnscheduledList) -> Html {
    html! {
        <section class="panel place-facts" aria-label={say!("As it stands")}>
            <h2>{say!("As it stands")}</h2>
            <PanelButtons />
            <div class="scroller" tabindex="0" role="group" aria-label={say!("Requests and pending pods")}>
                <p>{summary}</p>
                {pending(unscheduled, true)}
                <StepTableView table={namespaces.clone()} is_plain=true />
            </div>
        </section>
    }
}
