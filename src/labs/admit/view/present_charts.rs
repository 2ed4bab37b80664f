//! The queues and the pool, as they are now.

use super::phrases::{STREAMS, mode, number, paint, stream};
use crate::base::words::counted;
use crate::labs::admit::model::{JobId, sum};
use crate::labs::admit::policies::Rules;
use crate::labs::admit::state::State;
use crate::picture::chart::{Bar, Body, Chart, Key, Look, Paint, Stack, Stacks, Texture, merge};
use crate::scenario::Stream;
use crate::scenario::link::Selection;

/// More parts than this in a chart are drawn as one for each stream.
const MOST_PARTS: usize = 120;

/// The stream's jobs among these, each as large as `size` says.
fn parts(
    state: &State,
    selection: &Selection,
    (jobs, of): (&[JobId], Stream),
    is_merged: bool,
    size: impl Fn(JobId) -> f64,
) -> Vec<(f64, Look)> {
    let model = &state.model;
    let jobs: Vec<JobId> =
        jobs.iter().copied().filter(|&job| state.stream_of(job) == of && size(job) > 0.0).collect();
    if is_merged && jobs.len() > 1 {
        let (total, label) = (sum(jobs.iter().map(|&job| size(job))), counted(jobs.len(), "job"));
        let detail = format!("{label} of the {} stream: {} in all.", stream(of), number(total));
        return vec![(
            total,
            Look { paint: paint(of), texture: texture(of), label, detail, ..Look::default() },
        )];
    }
    let part = |job: JobId| {
        let tag = model.tag(job);
        let look = Look {
            paint: paint(of),
            texture: texture(of),
            label: tag.name.clone(),
            detail: format!("{}: {}.", tag.name, model.about(job)),
            is_current: selection.task == Some(tag.id),
            task: Some(tag),
        };
        (size(job), look)
    };
    jobs.into_iter().map(part).collect()
}

pub fn queues(state: &State, rules: &Rules, selection: &Selection) -> Chart {
    let (model, backlog) = (&state.model, state.backlog());
    let waiting: Vec<JobId> = state.waiting.keys().copied().collect();
    let row = |of: Stream| Stack {
        name: stream(of).into(),
        parts: parts(
            state,
            selection,
            (&waiting, of),
            waiting.len() > merge::most(selection, MOST_PARTS / 4),
            |job| model.jobs[job].value,
        ),
        total: format!("worth {}", number(backlog[of as usize])),
        ..Stack::default()
    };
    let (start, delta) = (backlog[0].min(backlog[1]), number(model.delta));
    let detail = format!(
        "From the lower total to delta ({delta}) above it. A stream that passes this band leads. Now: {}.",
        mode(state.leader).to_lowercase()
    );
    let look = Look { paint: Paint::Accent, label: format!("delta {delta}"), detail, ..Look::default() };
    let band = rules.has_two_queues.then(|| Bar { start, finish: start + model.delta, look });
    let stacks =
        Stacks { rows: STREAMS.map(row).into(), bands: band.into_iter().collect(), ..Stacks::default() };
    Chart::new("queues", "Queues", "", Body::Stacks(stacks))
}

pub fn pool(state: &State, selection: &Selection) -> Chart {
    let model = &state.model;
    let running: Vec<JobId> = state.running.keys().copied().collect();
    let (held, is_merged) = (
        model.needs_of(running.iter().copied()),
        running.len() * state.pool.len() > merge::most(selection, MOST_PARTS),
    );
    let row = |index: usize| {
        let (resource, up) = (&model.resources[index], state.pool[index]);
        let need = |job| model.needs(job)[index];
        let mut parts = STREAMS.map(|of| parts(state, selection, (&running, of), is_merged, need)).concat();
        // Unlimited memory that is down has no size to draw.
        let all = if model.whole[index].is_finite() { model.whole[index] } else { up };
        if up < all {
            let detail = format!("{} down.", resource.with_unit(&number(all - up)));
            let down = Look {
                paint: Paint::Bad,
                texture: Texture::Hatched,
                label: "down".into(),
                detail,
                ..Look::default()
            };
            let free = Look { texture: Texture::Faint, detail: "Free.".into(), ..Look::default() };
            // Until jobs are stopped, they still hold what has gone.
            parts.extend([((up - held[index]).max(0.0), free), ((all - up.max(held[index])).max(0.0), down)]);
        }
        let total = format!("{} of {}", number(held[index]), number(up));
        Stack { name: resource.name(), parts, capacity: Some(all), total, ..Stack::default() }
    };
    let rows = (0..state.pool.len()).filter(|&index| state.pool[index].is_finite()).map(row).collect();
    let stacks = Stacks { is_relative: true, rows, ..Stacks::default() };
    let mut chart = Chart::new("pool", "Pool", "", Body::Stacks(stacks));
    chart.legend.extend(STREAMS.map(|of| Key::Area(paint(of), texture(of), stream(of).into())));
    chart
        .legend
        .extend((state.pool != model.whole).then(|| Key::Area(Paint::Bad, Texture::Hatched, "down".into())));
    chart.notes.extend(chart.is_empty().then(|| "No job asks for anything that could run short.".into()));
    chart
}

fn texture(of: Stream) -> Texture {
    if of == Stream::Grid { Texture::Dotted } else { Texture::Solid }
}
