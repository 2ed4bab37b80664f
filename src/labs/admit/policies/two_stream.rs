//! Two streams: one that is far ahead gets a part of the pool, and may evict the other for it.

use super::{knapsack, priority};
use crate::base::number::less;
use crate::base::wording::Wording;
use crate::labs::Policy;
use crate::labs::admit::model::{JobId, STREAMS, other, padded};
use crate::labs::admit::run::{self, Acted, Action, Limits, Line, Refusal, Rival, Rules, State, Step};
use crate::labs::admit::search::{fits, take_from};
use crate::scenario::Stream;
use crate::schedule::Outcome;
use std::rc::Rc;

/// So that every run ends.
const MOST_EVICTIONS: u32 = 3;

pub(super) const POLICY: Policy = Policy {
    name: "two-stream",
    summary: say!(const "The most valuable set that fits; a stream that is far ahead may evict the other."),
    start: |cluster| run::start(cluster, &RULES),
};

const RULES: Rules = Rules {
    title: say!(const "Two-stream"),
    pseudocode: PSEUDOCODE,
    next_action,
    explain: |count, jobs, value| {
        say!(
            "The best set: {jobs} starts, worth {value}." | "The best set: {jobs} start, worth {value}.",
            count,
            jobs,
            value
        )
    },
    has_two_queues: true,
    rival: Rival::Greedy,
};

const PSEUDOCODE: &[(Line, Wording)] = &[
    (Line::Weigh, say!(const "  if one stream's waiting value leads by more than delta:")),
    (Line::Claim, say!(const "    claim its best set worth up to the lead")),
    (Line::Evict, say!(const "    evict just enough of the other stream, if that gains value")),
    (Line::StartLeader, say!(const "    start the leader's best set in the claimed part")),
    (Line::StartOther, say!(const "    start the other stream's best set in the rest")),
    (Line::Start, say!(const "  otherwise, or if the claim fails: start the best set of all")),
    (Line::WeighAgain, say!(const "  compare the totals again; within delta, return to one queue")),
];

fn next_action(state: &State) -> Option<Action> {
    let is_due = |line| state.round.is_before(line);
    let has_claim = state.round.claim.is_some();
    if is_due(Line::Weigh) && ahead(state) != state.leader {
        Some((Line::Weigh, switch))
    } else if is_due(Line::Claim) && state.leader.is_some() {
        Some((Line::Claim, claim))
    } else if is_due(Line::Evict) && has_claim && !fits(&claimed_needs(state), &state.free()) {
        Some((Line::Evict, evict))
    } else if is_due(Line::StartLeader) && has_claim {
        Some((Line::StartLeader, start_leader))
    } else if is_due(Line::StartOther) && has_claim && others_wait(state) {
        Some((Line::StartOther, start_other))
    } else if is_due(Line::Start) && !has_claim {
        Some((Line::Start, knapsack::start_best_set))
    } else if is_due(Line::WeighAgain) && ahead(state) != state.leader {
        Some((Line::WeighAgain, switch))
    } else {
        None
    }
}

fn switch(state: &mut State) -> Acted {
    Ok(state.switch(ahead(state)))
}

fn claim(state: &mut State) -> Acted {
    let [local, grid] = state.backlog();
    let lead = (local - grid).abs();
    let room = state.room_beside(state.running.keys().copied().filter(|&job| leads(state, job)));
    let mut best = state.best_set(Limits { room, stream: state.leader, most_value: padded(lead) })?;
    let is_single = best.chosen.is_empty();
    if is_single {
        let by_value = priority::choose(&state.model, &best.among, &best.room);
        let Some(&job) = by_value.first() else { return refuse(state, Refusal::NothingFits) };
        Rc::make_mut(&mut best).chosen.push(job);
    }
    state.round.claim = Some(best);
    Ok(Step::Claimed { lead, is_single })
}

fn evict(state: &mut State) -> Acted {
    let may_go = |job: &JobId| {
        !leads(state, *job) && state.evictions.get(job).is_none_or(|&times| times < MOST_EVICTIONS)
    };
    let candidates = state.running.keys().copied().filter(may_go).collect();
    let Some(victims) = state.victims(candidates, &claimed_needs(state)) else {
        return refuse(state, Refusal::Protected { evictions: MOST_EVICTIONS });
    };
    // Claimed jobs that fit as things are owe nothing to the eviction.
    let anyway = priority::choose(&state.model, claimed(state), &state.free());
    let gain = state.model.value_of(claimed(state)) - state.model.value_of(&anyway);
    let loss = state.model.value_of(&victims);
    if !less(loss, gain) {
        return refuse(state, Refusal::NoGain { gain, loss });
    }
    state.requeue(&victims, Outcome::Evicted);
    state.round.evicted = victims;
    Ok(Step::Evicted { gain })
}

fn refuse(state: &mut State, why: Refusal) -> Acted {
    state.round.claim = None;
    Ok(Step::Refused(why))
}

fn start_leader(state: &mut State) -> Acted {
    // What is unlimited is not shared out.
    let share = |(need, &all): (f64, &f64)| if all.is_finite() { padded(need) } else { all };
    let part = claimed_needs(state).into_iter().zip(&state.pool).map(share).collect();
    let mut best = state.best_set(Limits { stream: state.leader, ..Limits::room(part) })?;
    // A search that ran out of budget may have missed the set for which jobs were evicted.
    if less(state.model.value_of(&best.chosen), state.model.value_of(claimed(state))) {
        Rc::make_mut(&mut best).chosen = claimed(state).to_vec();
    }
    Ok(state.start(best))
}

fn start_other(state: &mut State) -> Acted {
    let is_older = |job: &JobId| state.round.started.binary_search(job).is_err();
    let mut rest = state.pool_less(state.running.keys().copied().filter(is_older));
    take_from(&mut rest, &claimed_needs(state));
    let rest = rest.into_iter().map(|room| room.max(0.0)).collect();
    let best = state.best_set(Limits { stream: state.leader.map(other), ..Limits::room(rest) })?;
    Ok(state.start(best))
}

/// The stream whose waiting value is ahead by more than delta.
fn ahead(state: &State) -> Option<Stream> {
    let backlog = state.backlog();
    let waiting = |stream: Stream| backlog[stream as usize];
    STREAMS.into_iter().find(|&stream| less(waiting(other(stream)) + state.model.delta, waiting(stream)))
}

fn leads(state: &State, job: JobId) -> bool {
    state.leader == Some(state.stream_of(job))
}

fn others_wait(state: &State) -> bool {
    state.waiting.keys().any(|&job| !leads(state, job))
}

fn claimed(state: &State) -> &[JobId] {
    &state.round.claim.as_ref().expect("the leader has claimed a set").chosen
}

fn claimed_needs(state: &State) -> Vec<f64> {
    state.model.needs_of(claimed(state).iter().copied())
}
