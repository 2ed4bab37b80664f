//! The queues and the pool, as they are now.

use super::phrases::{mode_in_a_list, number, paint, stream};
use crate::base::words::{job_count, shortened};
use crate::labs::admit::model::{JobId, STREAMS, sum};

use crate::labs::admit::run::{Rules, State};
use crate::picture::chart::{Bar, Body, Chart, Key, Look, Paint, Stack, Stacks, Texture, merge};
use crate::scenario::Stream;
use crate::scenario::link::Selection;

/// More parts than this in a chart are drawn as one for each stream.
const MOST_PARTS: usize = 120;
/// In characters.
const LONGEST_NEEDS: usize = 80;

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
        let total = sum(jobs.iter().map(|&job| size(job)));
        let label = job_count(jobs.len());
        let detail = say!(
            "{jobs} of the {stream} stream: {total} in all.",
            jobs = label,
            stream = stream(of),
            total = number(total)
        );
        let look = Look { paint: paint(of), texture: texture(of), label, detail, ..Look::default() };
        return vec![(total, look)];
    }
    let part = |job: JobId| {
        let tag = model.tag(job);
        let look = Look {
            paint: paint(of),
            texture: texture(of),
            label: tag.name.clone(),
            detail: say!(
                "{job}: {stream}, value {value}, needs {needs}.",
                job = tag.name,
                stream = stream(of),
                value = number(model.jobs[job].value),
                needs = shortened(&model.amounts(model.needs(job)), LONGEST_NEEDS)
            ),
            is_current: selection.task == Some(tag.id),
            task: Some(tag),
            ..Look::default()
        };
        (size(job), look)
    };
    jobs.into_iter().map(part).collect()
}

pub(super) fn queues(state: &State, rules: &Rules, selection: &Selection) -> Chart {
    let model = &state.model;
    let backlog = state.backlog();
    let waiting: Vec<JobId> = state.waiting.keys().copied().collect();
    let is_merged = waiting.len() > merge::most(selection, MOST_PARTS / 4);
    let row = |of: Stream| Stack {
        name: stream(of),
        parts: parts(state, selection, (&waiting, of), is_merged, |job| model.jobs[job].value),
        total: say!("worth {value}", value = number(backlog[of as usize])),
        ..Stack::default()
    };
    let start = backlog[0].min(backlog[1]);
    let delta = number(model.delta);
    let detail = say!(
        "From the lower total to delta ({delta}) above it. A stream that passes this band leads. Now: {mode}.",
        delta,
        mode = mode_in_a_list(state.leader)
    );
    let look = Look { paint: Paint::Accent, label: say!("delta {delta}", delta), detail, ..Look::default() };
    let band = rules.has_two_queues.then(|| Bar { start, finish: start + model.delta, look });
    let stacks =
        Stacks { rows: STREAMS.map(row).into(), bands: band.into_iter().collect(), ..Stacks::default() };
    Chart::new("queues", &say!("Queues"), "", Body::Stacks(stacks))
}

pub(super) fn pool(state: &State, selection: &Selection) -> Chart {
    let model = &state.model;
    let running: Vec<JobId> = state.running.keys().copied().collect();
    let held = model.needs_of(running.iter().copied());
    let is_merged = running.len() * state.pool.len() > merge::most(selection, MOST_PARTS);
    let row = |index: usize| {
        let resource = &model.resources[index];
        let up = state.pool[index];
        let need = |job| model.needs(job)[index];
        let mut parts = STREAMS.map(|of| parts(state, selection, (&running, of), is_merged, need)).concat();
        // Unlimited memory that is down has no size to draw.
        let all = if model.whole[index].is_finite() { model.whole[index] } else { up };
        if up < all {
            let detail = say!("{amount} down.", amount = resource.quantity(all - up));
            let down = Look {
                paint: Paint::Bad,
                texture: Texture::Hatched,
                label: say!("down"),
                detail,
                ..Look::default()
            };
            let free = Look { texture: Texture::Faint, detail: say!("Free."), ..Look::default() };
            // Until jobs are stopped, they still hold what has gone.
            parts.extend([((up - held[index]).max(0.0), free), ((all - up.max(held[index])).max(0.0), down)]);
        }
        let total = say!("{held} of {up}", held = number(held[index]), up = number(up));
        Stack { name: resource.name(), parts, capacity: Some(all), total, ..Stack::default() }
    };
    let rows = (0..state.pool.len()).filter(|&index| state.pool[index].is_finite()).map(row).collect();
    let stacks = Stacks { is_relative: true, rows, ..Stacks::default() };
    let mut chart = Chart::new("pool", &say!("Pool"), "", Body::Stacks(stacks));
    chart.legend.extend(STREAMS.map(|of| Key::Area(paint(of), texture(of), stream(of))));
    chart
        .legend
        .extend((state.pool != model.whole).then(|| Key::Area(Paint::Bad, Texture::Hatched, say!("down"))));
    chart.notes.extend(chart.is_empty().then(|| say!("No job asks for anything that could run short.")));
    chart
}

fn texture(of: Stream) -> Texture {
    if of == Stream::Grid { Texture::Dotted } else { Texture::Solid }
}
