//! A panel that stands outside any stage, and can still fill the window.

use super::buttons::Seat;
use crate::scenario::arrangement::Change;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub manual: &'static str,
    pub children: Html,
}

#[component]
pub fn LonePanel(Props { manual, children }: &Props) -> Html {
    let is_maximised = use_state_eq(|| false);
    let setter = is_maximised.setter();
    let arrange = use_callback((), move |change, ()| setter.set(matches!(change, Change::Maximise(Some(_)))));
    let setter = is_maximised.setter();
    let is_maximised = *is_maximised;
    let onkeydown = move |event: KeyboardEvent| match event.key().to_lowercase().as_str() {
        _ if event.ctrl_key() || event.meta_key() || event.alt_key() => {}
        "m" => setter.set(!is_maximised),
        "escape" => setter.set(false),
        _ => {}
    };
    let seat = Seat { name: "", title: say!(const "Chart"), manual, has_stage: true, is_maximised, arrange };
    html! {
        <div class={classes!("lone-panel", is_maximised.then_some("filling"))} {onkeydown}>
            <ContextProvider<Seat> context={seat}>{children.clone()}</ContextProvider<Seat>>
        </div>
    }
}
