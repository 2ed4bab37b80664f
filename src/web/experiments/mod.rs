//! Compare and Sweep, for every lab.

use yew::prelude::*;

#[component]
pub fn Compare() -> Html {
    Html::default()
}

#[component]
pub fn Sweep() -> Html {
    Html::default()
}
