//! The round's waiting jobs: those that the policy chose, beside those that greedy would have.

use super::phrases::{number, stream, time};
use crate::base::units::{percent, significant};
use crate::base::words::{counted, grouped, shortened};
use crate::labs::admit::model::JobId;
use crate::labs::admit::policies::{Rules, greedy};
use crate::labs::admit::round::Pick;
use crate::labs::admit::state::State;
use crate::picture::Tag;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const MOST_ROWS: usize = 60;
/// Greedy is set beside the knapsack, if that can be solved while a picture is made.
const LARGEST_RIVAL: usize = 400;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RoundTable {
    pub title: String,
    /// The policy, then its rival.
    pub columns: [String; 2],
    pub rows: Vec<JobRow>,
    /// The power that each adds. Empty until the round is decided.
    pub totals: [String; 2],
    pub note: String,
    /// That the round ran out of budget.
    pub warning: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JobRow {
    pub job: Tag,
    pub stream: String,
    pub value: String,
    pub needs: String,
    /// Greedy's key: its value for its shares of the pool.
    pub density: String,
    pub fates: [String; 2],
}

pub fn round(state: &State, rules: &Rules) -> RoundTable {
    let (model, round) = (&*state.model, &state.round);
    if round.number == 0 {
        return RoundTable {
            title: "Round".into(),
            note: "No job has arrived yet.".into(),
            ..RoundTable::default()
        };
    }
    let (rival_name, rival) = rival(state, rules);
    let set = |jobs: &[JobId]| jobs.iter().copied().collect::<BTreeSet<JobId>>();
    let (started, evicted, rivals) =
        (set(&round.started), set(&round.evicted), set(rival.as_deref().unwrap_or(&[])));
    let claimed = round.claim.as_ref().map(|pick| set(&pick.chosen)).unwrap_or_default();
    let row = |job: JobId| {
        let own = match job {
            _ if started.contains(&job) => "✓ starts",
            _ if evicted.contains(&job) => "✕ evicted",
            _ if round.is_decided => "waits",
            _ if claimed.contains(&job) => "claimed",
            _ => "",
        };
        let other = match job {
            _ if rival.is_none() => "",
            _ if rivals.contains(&job) => "✓ starts",
            _ if evicted.contains(&job) => "runs on",
            _ => "waits",
        };
        let (of, density) = (&model.jobs[job], model.densities[model.jobs[job].kind]);
        JobRow {
            job: model.tag(job),
            stream: stream(of.stream).into(),
            value: number(of.value),
            needs: shortened(&model.amounts(model.needs(job)), 200),
            density: if density.is_finite() { significant(density, 3) } else { "∞".into() },
            fates: [own.into(), other.into()],
        }
    };

    // Where the two differ matters most, then where both act.
    let mut jobs: Vec<JobId> = round.waiting.iter().chain(&round.evicted).copied().collect();
    let all = jobs.len();
    if all > MOST_ROWS {
        let is_same = |job: &JobId| started.contains(job) == rivals.contains(job) && !evicted.contains(job);
        jobs.sort_by_cached_key(|job| (is_same(job), !started.contains(job)));
        jobs.truncate(MOST_ROWS);
        jobs.sort_by_key(|job| (evicted.contains(job), *job));
    }
    let own_total = match model.value_of(&round.evicted) {
        _ if !round.is_decided => String::new(),
        0.0 => number(model.value_of(&round.started)),
        lost => format!("{} − {}", number(model.value_of(&round.started)), number(lost)),
    };
    let free = format!("Free when the round began: {}.", shortened(&model.amounts(&round.room), 200));
    let claimant = round.claim.as_ref().and_then(|pick| pick.stream);
    let claimant = claimant.map(|of| format!(", led by {}", stream(of))).unwrap_or_default();
    RoundTable {
        title: format!("Round {} at {}{claimant}", grouped(round.number), time(state.now)),
        columns: [rules.title.into(), rival_name.into()],
        rows: jobs.into_iter().map(row).collect(),
        totals: [own_total, rival.as_ref().map(|jobs| number(model.value_of(jobs))).unwrap_or_default()],
        note: match all {
            0 => "No job is waiting, so there is nothing to choose.".into(),
            1..=MOST_ROWS => free,
            _ => format!("{MOST_ROWS} of {} are listed. {free}", counted(all, "job")),
        },
        warning: round.gap.map(|gap| {
            let meaning = if gap > 0.0 { "a better set may exist" } else { "only a tie is not settled" };
            format!("Out of budget, gap {}: {meaning}.", percent(gap))
        }),
    }
}

/// Its set is held back until the round is decided, so that it gives nothing away.
fn rival(state: &State, rules: &Rules) -> (&'static str, Option<Vec<JobId>>) {
    let (model, round) = (&*state.model, &state.round);
    if !std::ptr::eq(rules, &greedy::RULES) {
        return ("Greedy", round.is_decided.then(|| greedy::choose(model, &round.waiting, &round.room)));
    }
    let best = (round.is_decided && round.waiting.len() <= LARGEST_RIVAL).then(|| {
        let mut pick = Pick::searching(model, round.waiting.clone(), round.room.clone(), f64::INFINITY, None);
        pick.advance().then_some(pick.chosen)
    });
    ("Knapsack", best.flatten())
}
