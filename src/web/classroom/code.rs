//! The policy's pseudocode, with the line of the latest step lit.

use crate::labs::Pseudocode;
use yew::prelude::*;

pub fn code(pseudocode: &Pseudocode) -> Html {
    let line = |(index, line): (usize, &String)| {
        let text = line.trim_start();
        let depth = ((line.len() - text.len()) / 2).min(4).to_string();
        html! { <li data-depth={depth} aria-current={(pseudocode.current == Some(index)).then_some("step")}>{text}</li> }
    };
    html! {
        <section class="code scroller" aria-label={say!("Pseudocode")} tabindex="0">
            <h2>{say!("The algorithm")}</h2>
            <ol>{for pseudocode.lines.iter().enumerate().map(line)}</ol>
        </section>
    }
}
