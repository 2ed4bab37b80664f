//! Two streams. Each function is one decision of a round, and names the next.

use super::{Rules, priority};
use crate::base::number::less;
use crate::labs::Policy;
use crate::labs::admit::model::{JobId, padded};
use crate::labs::admit::round::{Deed, Next, Pick, Refusal};
use crate::labs::admit::run;
use crate::labs::admit::search::{fits, take_from};
use crate::labs::admit::state::State;
use crate::scenario::Stream;
use crate::schedule::Outcome;
use std::rc::Rc;

/// So that every run ends.
pub const MOST_EVICTIONS: u32 = 3;

pub const POLICY: Policy = Policy {
    name: "two-stream",
    summary: say!(const "The most valuable set that fits; a stream that is far ahead may evict the other."),
    start: |cluster| run::start(cluster, &RULES),
};

static RULES: Rules = Rules {
    title: "Two-stream",
    manner: "The best set",
    pseudocode: &[
        "if one stream's waiting value leads by more than delta:",
        "  claim its best set worth up to the lead",
        "  evict just enough of the other stream, if that gains value",
        "  start the leader's best set in the claimed part",
        "  start the other stream's best set in the rest",
        "otherwise, or if the claim fails: start the best set of all",
        "compare the totals again; within delta, return to one queue",
    ],
    has_two_queues: true,
    round: weigh,
};
const WEIGH: usize = 0;
const CLAIM: usize = 1;
const EVICT: usize = 2;
const LEADER: usize = 3;
const OTHER: usize = 4;
const TOGETHER: usize = 5;
const WEIGH_AGAIN: usize = 6;

pub fn other(stream: Stream) -> Stream {
    if stream == Stream::Local { Stream::Grid } else { Stream::Local }
}

/// The stream whose waiting value is ahead by more than delta.
fn ahead(state: &State) -> Option<Stream> {
    let backlog = state.backlog();
    let leads = |&stream: &Stream| {
        less(backlog[other(stream) as usize] + state.model.delta, backlog[stream as usize])
    };
    [Stream::Local, Stream::Grid].into_iter().find(leads)
}

fn leader(state: &State) -> Stream {
    state.leader.expect("there are two queues")
}

fn lead(state: &State) -> f64 {
    let [local, grid] = state.backlog();
    (local - grid).abs()
}

fn claimed(state: &State) -> &[JobId] {
    &state.round.claim.as_ref().expect("the leader has claimed a set").chosen
}

fn weigh(state: &mut State) -> Next {
    let leader = ahead(state);
    if leader != state.leader {
        state.switch(leader, WEIGH);
    }
    Next::Do(if leader.is_some() { seek_claim } else { one_queue })
}

fn one_queue(state: &mut State) -> Next {
    Next::Search(state.best_set(None, state.free(), f64::INFINITY), TOGETHER, |state, pick| {
        state.admit(pick, TOGETHER);
        end(state)
    })
}

fn seek_claim(state: &mut State) -> Next {
    let own = state.running.keys().copied().filter(|&job| state.stream_of(job) == leader(state));
    let room = state.pool_less(own).into_iter().map(|room| room.max(0.0)).collect();
    Next::Search(state.best_set(state.leader, room, padded(lead(state))), CLAIM, claim)
}

fn claim(state: &mut State, mut pick: Rc<Pick>) -> Next {
    let is_single = pick.chosen.is_empty();
    if is_single {
        let by_value = priority::choose(&state.model, &pick.among, &pick.room);
        let Some(&job) = by_value.first() else { return refuse(state, Refusal::NothingFits, CLAIM) };
        Rc::make_mut(&mut pick).chosen.push(job);
    }
    state.round.claim = Some(pick);
    state.tell(Deed::Claimed { lead: lead(state), is_single }, CLAIM);
    Next::Do(evict)
}

fn evict(state: &mut State) -> Next {
    let (model, free) = (state.model.clone(), state.free());
    let needs = model.needs_of(claimed(state).iter().copied());
    if fits(&needs, &free) {
        return Next::Do(serve_leader);
    }
    let may_go = |job: &JobId| {
        state.stream_of(*job) != leader(state)
            && state.evictions.get(job).is_none_or(|&times| times < MOST_EVICTIONS)
    };
    let Some(victims) = state.victims(state.running.keys().copied().filter(may_go).collect(), &needs) else {
        return refuse(state, Refusal::Protected, EVICT);
    };
    // Claimed jobs that fit as things are owe nothing to the eviction.
    let anyway = priority::choose(&model, claimed(state), &free);
    let (gain, loss) = (model.value_of(claimed(state)) - model.value_of(&anyway), model.value_of(&victims));
    if !less(loss, gain) {
        return refuse(state, Refusal::NoGain { gain, loss }, EVICT);
    }
    state.requeue(&victims, Outcome::Evicted);
    state.round.evicted = victims;
    state.tell(Deed::Evicted { gain }, EVICT);
    Next::Do(serve_leader)
}

fn refuse(state: &mut State, why: Refusal, line: usize) -> Next {
    state.round.claim = None;
    state.tell(Deed::Refused(why), line);
    Next::Do(one_queue)
}

fn serve_leader(state: &mut State) -> Next {
    let needs = state.model.needs_of(claimed(state).iter().copied());
    // What is unlimited is not shared out.
    let part = needs
        .into_iter()
        .zip(&state.pool)
        .map(|(need, &all)| if all.is_finite() { padded(need) } else { all });
    Next::Search(state.best_set(state.leader, part.collect(), f64::INFINITY), LEADER, |state, mut pick| {
        // A search that ran out of budget may have missed the set for which jobs were evicted.
        if less(state.model.value_of(&pick.chosen), state.model.value_of(claimed(state))) {
            Rc::make_mut(&mut pick).chosen = claimed(state).to_vec();
        }
        state.admit(pick, LEADER);
        let has_others = state.waiting.keys().any(|&job| state.stream_of(job) != leader(state));
        if has_others { Next::Do(serve_other) } else { end(state) }
    })
}

fn serve_other(state: &mut State) -> Next {
    let started = &state.round.started;
    let mut rest =
        state.pool_less(state.running.keys().copied().filter(|job| started.binary_search(job).is_err()));
    take_from(&mut rest, &state.model.needs_of(claimed(state).iter().copied()));
    let rest = rest.into_iter().map(|room| room.max(0.0)).collect();
    Next::Search(state.best_set(Some(other(leader(state))), rest, f64::INFINITY), OTHER, |state, pick| {
        state.admit(pick, OTHER);
        end(state)
    })
}

/// The round has changed the totals, and perhaps the mode with them.
fn end(state: &State) -> Next {
    if ahead(state) == state.leader {
        return Next::Round;
    }
    Next::Do(|state| {
        state.switch(ahead(state), WEIGH_AGAIN);
        Next::Round
    })
}
