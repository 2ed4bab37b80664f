//! The policy's pseudocode, with the line of the latest step lit.

use crate::labs::Pseudocode;
use crate::scenario::arrangement::CODE;
use crate::web::stage::{Panel, PanelButtons};
use crate::web::widgets::reveal;
use yew::prelude::*;

/// The pixels of the panel's title, and of a line with its share of those that wrap.
const TITLE_HEIGHT: u32 = 44;
const LINE_HEIGHT: u32 = 23;

pub fn code(pseudocode: &Pseudocode) -> Panel {
    let body = html! { <Code pseudocode={pseudocode.clone()} /> };
    Panel::new(CODE, say!(const "Algorithm"), "app#code", body)
        .height(TITLE_HEIGHT + LINE_HEIGHT * pseudocode.lines.len() as u32)
}

#[derive(PartialEq, Properties)]
struct Props {
    pseudocode: Pseudocode,
}

#[component]
fn Code(Props { pseudocode }: &Props) -> Html {
    let scroller = use_node_ref();
    use_effect_with((scroller.clone(), pseudocode.current), |(scroller, _)| {
        reveal(scroller, "[aria-current]")
    });
    let line = |(index, line): (usize, &String)| {
        let text = line.trim_start();
        let depth = ((line.len() - text.len()) / 2).min(4).to_string();
        html! { <li data-depth={depth} aria-current={(pseudocode.current == Some(index)).then_some("step")}>{text}</li> }
    };
    html! {
        <section class="panel code" aria-label={say!("Pseudocode")}>
            <h2>{say!("The algorithm")}</h2>
            <PanelButtons />
            <ol class="scroller" ref={scroller} tabindex="0">{for pseudocode.lines.iter().enumerate().map(line)}</ol>
        </section>
    }
}
