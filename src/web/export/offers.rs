//! The buttons by which an Export dialog offers a file or a chart.

use crate::export::Figure;
use crate::web::browser::download;
use crate::web::charts::save_png;
use crate::web::widgets::single_click;
use yew::prelude::*;

pub fn format_button(title: &str, format: &str, save: Callback<()>) -> Html {
    let onclick = single_click(save);
    let format = format.to_uppercase();
    html! { <button type="button" class="small" aria-label={say!("{title} as {format}", title, format)} {onclick}>{format}</button> }
}

/// `saved` is told why a picture could not be saved, or `None` if it was.
pub fn figure(figure: &Figure, saved: &Callback<Option<String>>) -> Html {
    let vector = figure.clone();
    let raster = figure.clone();
    let saved = saved.clone();
    let save_svg = Callback::from(move |_| download(&format!("{}.svg", vector.name), &vector.svg));
    let save_picture = Callback::from(move |_| {
        let Figure { name, svg, .. } = raster.clone();
        let saved = saved.clone();
        wasm_bindgen_futures::spawn_local(async move {
            saved.emit(save_png(&format!("{name}.png"), &svg).await.err());
        });
    });
    html! {
        <li>
            <img alt="" src={format!("data:image/svg+xml,{}", js_sys::encode_uri_component(&figure.svg))} />
            <b title={figure.title.clone()}>{&figure.title}</b>
            {format_button(&figure.title, "svg", save_svg)}
            {format_button(&figure.title, "png", save_picture)}
        </li>
    }
}
