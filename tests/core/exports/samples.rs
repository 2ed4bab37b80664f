//! Charts of every kind, from calm to crowded.

use beamlab::base::measure::Measure;
use beamlab::base::random::Random;
use beamlab::picture::Tag;
use beamlab::picture::chart::*;

pub fn tag(id: usize, name: &str) -> Tag {
    Tag { id: id as u32, row: id, name: name.into() }
}

pub fn look(paint: Paint, texture: Texture, label: &str) -> Look {
    Look { paint, texture, label: label.into(), ..Look::default() }
}

pub fn task(id: usize, name: &str, texture: Texture) -> Look {
    Look { task: Some(tag(id, name)), ..look(Paint::Task(id), texture, name) }
}

pub fn scale(title: &str, measure: Measure) -> Scale {
    Scale { title: title.into(), measure, ..Scale::default() }
}

fn events(end: f64) -> (Vec<Mark>, Vec<Bar>) {
    let mark = |share: f64, symbol, label| Mark {
        at: share * end,
        lane: None,
        symbol,
        look: look(Paint::Accent, Texture::Solid, label),
    };
    let outage =
        Bar { start: 0.6 * end, finish: 0.8 * end, look: look(Paint::Bad, Texture::Hatched, "outage") };
    (
        vec![
            mark(0.2, Symbol::Rule, "two queues"),
            mark(0.22, Symbol::Diamond, "one queue"),
            mark(1.0, Symbol::Rule, "the very end"),
        ],
        vec![outage],
    )
}

fn timeline(lanes: usize, end: f64, random: &mut Random) -> Chart {
    let textures =
        [Texture::Solid, Texture::Hatched, Texture::Solid, Texture::Alarm, Texture::Dotted, Texture::Faint];
    let lane = |index: usize| {
        let (mut bars, mut start) = (Vec::new(), 0.0);
        while start < 0.8 * end {
            let (id, finish) = (random.below(30), start + end * random.between(0.0, 0.2));
            bars.push(Bar { start: start * 0.9, finish: start, look: task(id, "", Texture::Thin) });
            bars.push(Bar { start, finish, look: task(id, &format!("align-{id}"), textures[id % 6]) });
            start = finish + end * random.between(-0.03, 0.03).max(-start / end);
        }
        let machine = tag(index / 2, &format!("n1-highmem-{}", index / 2));
        Lane {
            name: format!("{} core {}", machine.name, index % 2 + 1),
            machine: Some(machine),
            bars,
            total: format!("${index}.25"),
            is_part: false,
        }
    };
    let (mut marks, bands) = events(end);
    marks.extend([Symbol::Down, Symbol::Up, Symbol::Cross].map(|symbol| Mark {
        at: end / 3.0,
        lane: Some(0),
        symbol,
        look: look(Paint::Bad, Texture::Solid, ""),
    }));
    let arrows = vec![Arrow { from: (0, 0.4 * end), to: (lanes - 1, 0.45 * end), look: Look::default() }];
    let body = Lanes {
        start: 0.0,
        lanes: (0..lanes).map(lane).collect(),
        end,
        window: None,
        now: Some(0.9 * end),
        marks,
        bands,
        arrows,
        ..Lanes::default()
    };
    let mut chart = Chart::new("timeline", "Timeline", "$", Body::Lanes(body));
    chart.legend =
        textures.iter().map(|&texture| Key::Area(Paint::Neutral, texture, format!("{texture:?}"))).collect();
    chart.legend.extend([
        Key::Mark(Paint::Bad, Symbol::Up, "deadline".into()),
        Key::Arrow(Paint::Neutral, "migration".into()),
    ]);
    chart.notes.push("Bars that would be too narrow to see are merged.".into());
    chart
}

fn lines(x: Scale, y: Scale, (width, height): (f64, f64), stroke: Stroke, random: &mut Random) -> Chart {
    let series = |index: usize| {
        let points = (1..=20)
            .map(|x| (width * f64::from(x) / 20.0, height * random.between(0.2, 0.3) * (index + 1) as f64))
            .collect();
        Series { name: format!("policy-{index}"), paint: Paint::Series(index), stroke, points }
    };
    let (marks, bands) = if stroke == Stroke::Steps { events(width) } else { Default::default() };
    Chart::new(
        "lines",
        "Lines",
        "EUR",
        Body::Lines(Lines { x, y, series: (0..3).map(series).collect(), marks, bands }),
    )
}

fn boxes(groups: Vec<String>, series: usize, random: &mut Random) -> Chart {
    let mut five = |_| {
        let least = random.between(100.0, 3000.0);
        Some([1.0, 1.2, 1.3, 1.5, 2.0].map(|factor| factor * least))
    };
    let series = (0..series)
        .map(|index| (format!("policy-{index}"), (0..groups.len()).map(&mut five).collect()))
        .collect();
    let body = Boxes {
        x_title: "Tasks".into(),
        y: scale("Finish time (makespan)", Measure::Seconds),
        groups,
        series,
    };
    Chart::new("boxes", "Boxes", "$", Body::Boxes(body))
}

fn stacks(rows: usize, panes: &[&str], is_relative: bool, random: &mut Random) -> Chart {
    let row = |index: usize| {
        let parts = vec![
            (random.below(9) as f64, look(Paint::Series(0), Texture::Solid, "local")),
            (random.below(7) as f64, look(Paint::Series(1), Texture::Hatched, "grid")),
        ];
        let total = format!("{} of 16", parts[0].0 + parts[1].0);
        Stack { name: format!("node-{index}"), machine: None, parts, capacity: Some(16.0), total }
    };
    let (x, panes) = (scale("Pods", Measure::Count), panes.iter().map(|&pane| pane.into()).collect());
    let body = Stacks { x, is_relative, rows: (0..rows).map(row).collect(), panes, ..Stacks::default() };
    Chart::new("stacks", "Stacks", "$", Body::Stacks(body))
}

fn grid(random: &mut Random) -> Chart {
    let kinds: Vec<String> = ["cpu", "memory", "disk", "network-bound"].map(String::from).into();
    let mut cell = |_| {
        let share = random.uniform();
        (
            share,
            look(
                Paint::Neutral,
                if share > 0.8 { Texture::Alarm } else { Texture::Solid },
                &format!("{share:.2}"),
            ),
        )
    };
    let cells = (0..4).map(|_| (0..4).map(&mut cell).collect()).collect();
    let body = Grid {
        row_title: "Task".into(),
        column_title: "Neighbour".into(),
        rows: kinds.clone(),
        columns: kinds,
        cells,
    };
    Chart::new("grid", "Grid", "$", Body::Grid(body))
}

fn tiles(count: usize, groups: usize, random: &mut Random) -> Chart {
    let mut tile = |index: usize| {
        let texture =
            [Texture::Faint, Texture::Hatched, Texture::Alarm].get(index % 11).copied().unwrap_or_default();
        let contents: Vec<(u32, Look)> =
            (0..3).map(|id| (random.below(4 + index % 30) as u32, task(id, "web", Texture::Solid))).collect();
        let label = contents.iter().map(|part| part.0).sum::<u32>().to_string();
        Tile {
            machine: tag(index, &format!("worker-{index}")),
            look: Look { is_current: index == 3, ..look(Paint::Neutral, texture, &label) },
            gauges: vec![
                Some(random.uniform()),
                Some(random.uniform()),
                Some(random.uniform()).filter(|_| index > 4),
            ],
            contents,
        }
    };
    let groups = (0..groups)
        .map(|group| {
            (format!("zone = eu-west-{group}"), (group..count).step_by(groups).map(&mut tile).collect())
        })
        .collect();
    Chart::new(
        "map",
        "Map",
        "$",
        Body::Tiles(Tiles { gauges: ["Cores", "Memory", "Slots"].map(String::from).into(), groups }),
    )
}

pub fn all() -> Vec<Chart> {
    let random = &mut Random::new(1, 0);
    let (time, cost) =
        (scale("Time", Measure::Seconds), scale("Cost of the cheapest schedule", Measure::Money));
    let logarithmic = |scale: Scale| Scale { is_logarithmic: true, ..scale };
    let names =
        ["label-affinity", "kubernetes", "round-robin", "least-allocated", "random"].map(String::from);
    let mut zoomed = timeline(2, 3e7, random);
    if let Body::Lanes(lanes) = &mut zoomed.body {
        lanes.window = Some((2.0e7, 2.0e7 + 900.0));
    }
    vec![
        timeline(4, 120.0, random),
        timeline(40, 9000.0, random),
        zoomed,
        lines(time.clone(), scale("Power", Measure::Share), (600.0, 1.0), Stroke::Steps, random),
        lines(time.clone(), cost, (40_000.0, 0.004), Stroke::StepsWithDots, random),
        lines(
            logarithmic(scale("Nodes visited", Measure::Count)),
            logarithmic(time),
            (4e7, 50.0),
            Stroke::LineWithDots,
            random,
        ),
        lines(
            scale("", Measure::Count),
            scale("Lateness", Measure::Number),
            (3.0, -1e12),
            Stroke::Line,
            random,
        ),
        boxes((1..=20).map(|index| (index * 500).to_string()).collect(), 7, random),
        boxes((1..=4).map(|index| (index * 5).to_string()).collect(), 3, random),
        boxes(names.into(), 1, random),
        stacks(4, &[], true, random),
        stacks(52, &["label-affinity", "kubernetes"], false, random),
        grid(random),
        tiles(4, 1, random),
        tiles(26, 3, random),
        tiles(200, 40, random),
        tiles(1500, 3, random),
    ]
}
