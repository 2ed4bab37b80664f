//! What a policy without a search tree is doing.

use crate::labs::plan::Work;
use crate::web::stage::{Panel, PanelButtons};
use crate::web::step_table::StepTableView;
use yew::prelude::*;

pub(super) fn panel(Work { progress, facts, table }: &Work) -> Panel {
    let done = ((100.0 * progress) as u32).to_string();
    let shows_working = table.rows.iter().flat_map(|row| &row.cells).any(|cell| !cell.working.is_empty());
    let body = html! {
        <section class="panel numbers-panel work-panel" aria-label={say!("Progress")}>
            <h2>{&table.title}</h2>
            <div class="panel-tools">
                <progress aria-label={say!("Share done")} max="100" value={done.clone()} />
                <span class="hint">{done + "%"}</span>
            </div>
            <PanelButtons />
            if table.rows.is_empty() {
                <div class="scroller" tabindex="0">
                    if !facts.is_empty() {
                        <dl class="facts">{for facts.iter().map(|(name, value)| html! { <div><dt>{name}</dt><dd>{value}</dd></div> })}</dl>
                    }
                    <p class="hint">{&table.note}</p>
                </div>
            } else {
                <StepTableView table={table.clone()} label={AttrValue::from(say!("Candidates"))} {shows_working} />
            }
        </section>
    };
    Panel::new("step", say!(const "This step"), "plan#policies", body)
        .height(if shows_working { 110 + 27 * table.rows.len().clamp(3, 10) as u32 } else { 200 })
        .empty_if(table.rows.is_empty() && facts.is_empty())
}
