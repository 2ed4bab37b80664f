//! The round: its chosen set beside greedy's, or its branch and bound.

use crate::labs::admit::AdmitPicture;
use crate::web::charts::tree::TreeChart;
use crate::web::stage::{Panel, PanelButtons};
use crate::web::step_table::StepTableView;
use crate::web::widgets::{icon_button, input_value};
use yew::prelude::*;

/// `show_node` opens the tree after so many nodes, or closes it.
pub(super) fn round(admit: &AdmitPicture, show_node: &Callback<Option<u64>>) -> Panel {
    let is_open = admit.tree.is_some();
    let end = admit.tree_end;
    let why = if end.is_some() {
        say!("The branch and bound that chose this set")
    } else {
        say!("This round has needed no search")
    };
    let toggle = end.map(|end| show_node.reform(move |_| (!is_open).then_some(end)));
    let body = html! {
        <section class="panel admit-round" role="region" aria-label={say!("Round")}>
            <h2>{&admit.round.title}</h2>
            <div class="panel-tools">
                <button class="small" title={why} aria-disabled={end.is_none().to_string()} onclick={toggle}>
                    {if is_open { say!("Close search tree") } else { say!("Open search tree") }}
                </button>
            </div>
            <PanelButtons />
            if let Some(warning) = &admit.warning { <p class="caution">{warning}</p> }
            <StepTableView table={admit.round.clone()} label={say!("Chosen set")} group_label={say!("Jobs of this round")} />
        </section>
    };
    Panel::new("step", say!(const "Round"), "admit#policies", body)
        .height(180)
        .empty_if(admit.round.rows.is_empty())
}

pub(super) fn tree(admit: &AdmitPicture, show_node: &Callback<Option<u64>>) -> Option<Panel> {
    let (search, end) = admit.tree.as_ref().zip(admit.tree_end)?;
    let go = |node: u64| show_node.reform(move |_| Some(node.clamp(1, end)));
    let oninput = show_node.reform(|event: InputEvent| input_value(&event).parse().ok());
    let body = html! {
        <section class="panel admit-tree" role="region" aria-label={say!("Search tree")}>
            <h2>{say!("Search tree")}</h2>
            <PanelButtons />
            <TreeChart tree={search.tree.clone()} step={search.node} select={show_node.clone()} />
            <div class="nodes">
                {icon_button("start", say!("First node"), go(1))}
                {icon_button("back", say!("Previous node"), go(search.node - 1))}
                {icon_button("step", say!("Next node"), go(search.node + 1))}
                <input type="range" aria-label={say!("Node of the search")} aria-valuetext={search.position.clone()}
                    min="1" max={end.to_string()} value={search.node.to_string()} {oninput} />
                <p aria-live="polite"><b>{&search.position}</b>{" "}{&search.sentence}</p>
            </div>
        </section>
    };
    Some(Panel::new("tree", say!(const "Search tree"), "admit#the-search", body).height(300))
}
