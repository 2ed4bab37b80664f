//! The candidates of the latest step, and the search's counters.

use crate::base::units::{exact_seconds, percent};
use crate::base::words::grouped;
use crate::labs::plan::{Candidate, Counters, Decision, PlanPicture};
use crate::picture::label;
use crate::picture::tree::State;
use crate::web::charts::FONT;
use crate::web::charts::tree::{glyph, state_class};
use crate::web::highlight::{Highlight, Highlighter, Subject, lit, task_colour, use_highlighter};
use crate::web::widgets::{reveal, segments};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub plan: Rc<PlanPicture>,
}

#[component]
pub fn Numbers(Props { plan }: &Props) -> Html {
    let (highlighter, scroller) = (use_highlighter(), use_node_ref());
    let shows_counters = use_state_eq(|| false);
    use_effect_with((scroller.clone(), plan.counters.steps, *shows_counters), |(scroller, ..)| {
        reveal(scroller, ".chosen")
    });
    let setter = shows_counters.setter();
    let tabs = segments(
        "Numbers",
        &[("Candidates", false), ("Counters", true)],
        *shows_counters,
        Callback::from(move |tab| setter.set(tab)),
    );
    let (title, content) = match &plan.decision {
        _ if *shows_counters => ("The search so far".into(), counters(&plan.counters)),
        Some(decision) => {
            let task = &decision.task;
            (
                html! { <><span class="optional">{"Choices for "}</span><span class={classes!("tag", task_colour(task.row))}>{&task.name}</span></> },
                candidates(decision, &highlighter),
            )
        }
        None => ("Choices".into(), html! { <p class="empty">{"There is nothing to choose yet."}</p> }),
    };
    html! {
        <section class="panel numbers-panel" aria-label="Numbers">
            <h2>{title}</h2>
            <div class="panel-tools">{tabs}</div>
            <div class="scroller" ref={scroller} tabindex="0">{content}</div>
        </section>
    }
}

fn candidates(decision: &Decision, highlighter: &Highlighter) -> Html {
    let units = &decision.units;
    let row = |candidate: &Candidate| {
        let Candidate { rank, machine, seconds, point, layer, state } = candidate;
        let own = Highlight {
            machine: Subject::of(machine),
            task: Subject::of(&decision.task),
            point: Some(*point),
        };
        let class = classes!(
            state_class(*state),
            (decision.chosen == Some(*rank)).then_some("chosen"),
            lit(highlighter.machine, own.machine)
        );
        html! {
            <tr {class} onpointerenter={highlighter.on(own)} onpointerleave={highlighter.off()}>
                <td class="rank" title={state.words()}>
                    <svg class="key" viewBox="-7 -7 14 14" role="img" aria-label={state.words()}>{glyph(*state)}</svg>{rank + 1}
                </td>
                <th scope="row" title={machine.name.clone()}>{label::fit(&machine.name, 110.0, FONT)}</th>
                <td class="number optional" title={exact_seconds(*seconds)}>{units.time(*seconds)}</td>
                <td class="number" title={exact_seconds(point.makespan)}>{units.time(point.makespan)}</td>
                <td class="number" title={units.exact_money(point.cost)}>{units.money(point.cost)}</td>
                <td class="number">{layer + 1}</td>
            </tr>
        }
    };
    let opened = decision.candidates.iter().filter(|candidate| candidate.state != State::Outside).count();
    let mut footnote = if decision.candidates.len() < decision.total {
        format!("{} of the {} choices are listed.", decision.candidates.len(), grouped(decision.total))
    } else {
        format!("This stage opens {opened} of {}. Layer 1 is undominated.", decision.total)
    };
    if decision.skipped > 0 {
        footnote += &format!(" Skipped as interchangeable: {}.", grouped(decision.skipped));
    }
    html! {
        <>
            <table aria-label="Candidates">
                <thead><tr>
                    <th title="Its place in the order of search">{"#"}</th>
                    <th>{"Machine"}</th>
                    <th class="number optional" title="How long the task runs there">{"Runs for"}</th>
                    <th class="number" title="When the tasks placed so far are all done">{"Makespan"}</th>
                    <th class="number" title="What the tasks placed so far cost">{"Cost"}</th>
                    <th class="number" title="Its Pareto layer: nothing in layer 1 is beaten by another choice">{"Layer"}</th>
                </tr></thead>
                <tbody>{for decision.candidates.iter().map(row)}</tbody>
            </table>
            <p class="hint">{footnote}</p>
        </>
    }
}

fn counters(counters: &Counters) -> Html {
    let items = [
        ("Nodes visited", grouped(counters.visited), "Counted again in each stage that opens them"),
        ("Schedules reported", grouped(counters.schedules), "No schedule is reported twice"),
        (
            "Prunable (outside layer 1)",
            grouped(counters.prunable),
            "Inner nodes that the published rule may drop; the sound rule may drop others too",
        ),
        ("Pruned nodes", grouped(counters.pruned), "Counted again in each beam that drops them"),
        (
            "Share of leaves pruned away",
            percent(counters.removed_share),
            "The share of all possible schedules under the nodes that one beam pruned, for the beam with the most",
        ),
        ("Points on the front", grouped(counters.front_size), "The undominated schedules so far"),
        ("Width reached", grouped(counters.final_width), "Greedy and LDS count as 1"),
        ("Width of last point", grouped(counters.last_point_width), "The beam that last added to the front"),
    ];
    let item = |(name, value, title): (&'static str, String, &'static str)| html! { <div {title}><dt>{name}</dt><dd>{value}</dd></div> };
    html! { <dl class="counters">{for items.map(item)}</dl> }
}
