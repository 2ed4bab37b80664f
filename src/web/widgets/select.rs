//! A drop-down list.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: AttrValue,
    pub options: Vec<String>,
    /// For each option the heading that it stands under, if the list has any.
    #[prop_or_default]
    pub groups: Vec<String>,
    pub chosen: usize,
    pub choose: Callback<usize>,
}

#[component]
pub fn Select(props: &Props) -> Html {
    let node = use_node_ref();
    // The `selected` attribute stops counting once the user has chosen, so set the property.
    use_effect_with((node.clone(), props.chosen, props.options.clone()), |(node, chosen, _)| {
        node.cast::<HtmlSelectElement>().inspect(|select| select.set_selected_index(*chosen as i32));
    });
    let index =
        |event: Event| event.target_unchecked_into::<HtmlSelectElement>().selected_index().max(0) as usize;
    let mut options = props.options.iter().map(|option| html! { <option>{option}</option> });
    let group = |same: &[String]| html! { <optgroup label={same[0].clone()}>{for options.by_ref().take(same.len())}</optgroup> };
    let groups: Html = props.groups.chunk_by(PartialEq::eq).map(group).collect();
    html! {
        <select ref={node} aria-label={&props.label} onchange={props.choose.reform(index)}>
            {groups}{for options}
        </select>
    }
}
