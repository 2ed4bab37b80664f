//! What the latest step did, and why.

use super::phrases::{listed, number, shortfall, stream, time};
use crate::base::number::less;
use crate::base::units::percent;
use crate::base::words::{agreeing, counted, grouped, shortened};
use crate::labs::admit::model::{JobId, sum};
use crate::labs::admit::policies::two_stream::{MOST_EVICTIONS, other};
use crate::labs::admit::policies::{Rules, greedy};
use crate::labs::admit::round::{Deed, News, Pick, Refusal};
use crate::labs::admit::search::fits;
use crate::labs::admit::state::State;

pub fn of_step(state: &State, rules: &Rules) -> String {
    let (model, round) = (&*state.model, &state.round);
    let Some((deed, _)) = &state.told else { return opening(state) };
    let (leader, trailer) = state.leader.map_or(("", ""), |leader| (stream(leader), stream(other(leader))));
    let mut sentence = match deed {
        Deed::Began(news) => began(state, news),
        Deed::Stopped(jobs) => format!(
            "The smaller pool cannot hold every job. {}, worth {}, {} back to the queue, and power falls to {}.",
            model.names(jobs),
            number(model.value_of(jobs)),
            agreeing(jobs.len(), "goes", "go"),
            number(sum(state.power().into_iter())),
        ),
        Deed::Switched => switched(state),
        Deed::Searching { nodes, value, bound } => format!(
            "Still searching after {}: the best set so far is worth {}, and none can be worth more than {}.",
            counted(nodes, "node"),
            number(*value),
            number(*bound),
        ),
        Deed::Claimed { lead, is_single } => claimed(state, leader, *lead, *is_single),
        Deed::Evicted { gain } => format!(
            "To make room, {} {} evicted, and will start over. That loses {} of {trailer} value and gains {}.",
            model.names(&round.evicted),
            agreeing(round.evicted.len(), "is", "are"),
            number(model.value_of(&round.evicted)),
            number(*gain),
        ),
        Deed::Refused(why) => {
            let cause = match why {
                Refusal::NothingFits => {
                    format!(
                        "The {leader} stream leads, but none of its jobs fits beside those that it is running"
                    )
                }
                Refusal::Protected => format!(
                    "Making room would take a {trailer} job that has been evicted {MOST_EVICTIONS} times already"
                ),
                Refusal::NoGain { gain, loss } => {
                    format!(
                        "Evicting would lose {} of {trailer} value to gain only {}",
                        number(*loss),
                        number(*gain)
                    )
                }
            };
            format!("{cause}. So this is an ordinary round, with one queue.")
        }
        Deed::Started(pick) => started(state, rules, pick),
    };
    if let Some((retention, before)) =
        state.retention().zip(round.power_before_loss).filter(|_| round.is_decided)
    {
        let after = number(sum(state.power().into_iter()));
        sentence += &format!(
            " Power is {after}, from {} before the loss: a retention of {}.",
            number(before),
            percent(retention)
        );
    }
    sentence
}

fn opening(state: &State) -> String {
    let model = &state.model;
    match model.jobs.len() {
        0 => "There is nothing to admit until a job can run on the pool.".into(),
        jobs => format!(
            "Nothing has arrived yet. {} will share a pool with a mean speed of {}.",
            counted(jobs, "job"),
            number(model.mean_speed)
        ),
    }
}

fn began(state: &State, news: &News) -> String {
    let model = &state.model;
    let jobs = |jobs: &[JobId], one, many| {
        (!jobs.is_empty()).then(|| format!("{} {}", model.names(jobs), agreeing(jobs.len(), one, many)))
    };
    let machines = |rows: &[usize], one, many| {
        let all = &model.cluster.scenario().machines;
        let name = |index: usize| match &*all[rows[index]] {
            row if row.count > 1 => format!("{} × {}", grouped(row.count), row.name),
            row => row.name.clone(),
        };
        let count = rows.iter().map(|&row| all[row].count as usize).sum();
        (count > 0).then(|| format!("{} {}", listed(rows.len(), 3, name), agreeing(count, one, many)))
    };
    let parts = [
        jobs(&news.finished, "finishes", "finish"),
        jobs(&news.released, "is released", "are released"),
        machines(&news.back_up, "comes back up", "come back up"),
        machines(&news.gone_down, "goes down", "go down"),
        jobs(&news.arrived, "arrives", "arrive"),
        jobs(
            &news.held,
            "arrives before its predecessors are done",
            "arrive before their predecessors are done",
        ),
    ];
    let ending = match state.waiting.len() {
        _ if state.is_finished() && model.unscheduled.is_empty() => " Every job is done.",
        _ if state.is_finished() => " Every job that can run is done.",
        0 if state.round.is_decided => " No job is waiting.",
        _ => "",
    };
    let events = parts.into_iter().flatten().collect::<Vec<_>>().join("; ");
    format!("At {}, {events}.{ending}", time(state.now))
}

fn switched(state: &State) -> String {
    let ([local, grid], delta) = (state.backlog(), number(state.model.delta));
    let now = if state.round.is_decided { "now " } else { "" };
    let totals = format!("Waiting value is {now}{} local and {} grid", number(local), number(grid));
    match state.leader {
        None => format!("{totals}, which is within delta ({delta}). There is one queue again."),
        Some(leader) => format!(
            "{totals}: {} leads by {}, more than delta ({delta}). There are two queues.",
            stream(leader),
            number((local - grid).abs())
        ),
    }
}

fn claimed(state: &State, leader: &str, lead: f64, is_single: bool) -> String {
    let (model, lead) = (&state.model, number(lead));
    let Some(pick) = &state.round.claim else { return String::new() };
    let why = if is_single {
        format!("No job that fits is within its lead of {lead}, so it takes the most valuable one.")
    } else {
        format!("That is its best set within its lead of {lead}.")
    };
    let needs = shortened(&model.amounts(&model.needs_of(pick.chosen.iter().copied())), 50);
    let (names, value) = (model.names(&pick.chosen), number(model.value_of(&pick.chosen)));
    let shortfall = pick.search.as_ref().map(shortfall).unwrap_or_default();
    format!("The {leader} stream claims {needs} for {names}, worth {value}. {why}{shortfall}")
}

fn started(state: &State, rules: &Rules, pick: &Pick) -> String {
    let model = &*state.model;
    let room = shortened(&model.amounts(&pick.room), 50);
    if pick.chosen.is_empty() {
        let could_start = pick.among.iter().any(|&job| fits(model.needs(job), &pick.room));
        return match pick.stream {
            _ if could_start => {
                format!(
                    "{} is first in the queue and does not fit, so all the others wait.",
                    model.name(pick.among[0])
                )
            }
            Some(of) => format!("No {} job fits the rest of the pool, which has {room} free.", stream(of)),
            None => format!("No waiting job fits: the pool has {room} free."),
        };
    }
    let (value, count) = (model.value_of(&pick.chosen), pick.chosen.len());
    let starts = format!(
        "{} {}, worth {}",
        model.names(&pick.chosen),
        agreeing(count, "starts", "start"),
        number(value)
    );
    let shortfall = pick.search.as_ref().map(shortfall).unwrap_or_default();
    let by_greedy = model.value_of(&greedy::choose(model, &pick.among, &pick.room));
    let lead_in = match pick.stream {
        Some(of) if pick.stream == state.leader => format!("In the {} stream's part of the pool", stream(of)),
        Some(_) => "In the rest of the pool".into(),
        None if count == pick.among.len() => "There is room for all".into(),
        None if !shortfall.is_empty() => "The best set found".into(),
        None => rules.manner.into(),
    };
    let rival = if less(by_greedy, value) {
        format!(" Greedy would reach only {}.", number(by_greedy))
    } else {
        String::new()
    };
    format!("{lead_in}: {starts}.{rival}{shortfall}")
}
