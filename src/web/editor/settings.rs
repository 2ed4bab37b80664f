//! The section under the tables, which holds a lab's settings.

use crate::web::widgets::fold_heading;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub title: String,
    #[prop_or_default]
    pub class: Classes,
    pub children: Html,
}

#[component]
pub fn SettingsSection(props: &Props) -> Html {
    let is_open = use_state_eq(|| true);
    html! {
        <section class={classes!("settings", props.class.clone(), (!*is_open).then_some("shut"))} aria-label={say!("Settings")}>
            <div class="section-head">{fold_heading(&props.title, None, &is_open)}</div>
            {props.children.clone()}
        </section>
    }
}
