//! The Export dialog.

use crate::scenario::link::View;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: View,
}

#[component]
pub fn Export(_: &Props) -> Html {
    Html::default()
}
