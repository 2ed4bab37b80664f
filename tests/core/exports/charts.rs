//! The geometry of charts, and their SVG files.

use super::{exports, samples};
use crate::support::seeded;
use beamlab::base::measure::Measure;
use beamlab::picture::chart::draw::{Anchor, Area, Drawing, Form, Room, Shape, draw, legend, palette};
use beamlab::picture::chart::table::Table;
use beamlab::picture::chart::*;
use beamlab::picture::label;
use beamlab::picture::tree::Decides;
use beamlab::scenario::examples::{BY_LAB, FIRST_VISIT};
use beamlab::scenario::link::Selection;
use proptest::prelude::*;

const SIZES: [(f64, f64); 5] =
    [(330.0, 100.0), (370.0, 240.0), (560.0, 290.0), (1300.0, 520.0), (300.0, 150.0)];

fn drawn(chart: &Chart, (width, height): (f64, f64)) -> Drawing {
    draw(chart, Room { width, height, is_fixed: true, window: None })
}

pub fn texts(shapes: &[Shape]) -> Vec<(&str, Area)> {
    fn boxed(shape: &Shape) -> Option<(&str, Area)> {
        let Form::Text { at: (x, y), ref text, size, anchor, .. } = shape.form else { return None };
        let (width, height) = (label::width(text, size), 0.9 * size);
        let area = match anchor {
            Anchor::Start => Area::new(x, y - height / 2.0, width, height),
            Anchor::Middle => Area::new(x - width / 2.0, y - height / 2.0, width, height),
            Anchor::End => Area::new(x - width, y - height / 2.0, width, height),
            Anchor::Upright => Area::new(x - height / 2.0, y - width / 2.0, height, width),
        };
        (!text.is_empty()).then_some((text, area))
    }
    shapes.iter().filter_map(boxed).collect()
}

/// Texts that are cut off, or lie on one another.
pub fn faults(drawing: &Drawing) -> Vec<String> {
    let mut faults = Vec::new();
    for (shapes, height) in [(&drawing.shapes, drawing.height), (&drawing.axis, drawing.axis_height)] {
        let texts = texts(shapes);
        for (index, &(text, a)) in texts.iter().enumerate() {
            if !(a.x >= -0.5 && a.y >= -0.5 && a.right() <= drawing.width + 0.5 && a.bottom() <= height + 0.5)
            {
                faults.push(format!("{text:?} is cut off"));
            }
            if a.width.min(a.height) < 0.9 * 12.0 && text.chars().count() > 3 {
                faults.push(format!("{text:?} is too small for a projector"));
            }
            let meets = |b: Area| {
                a.x + 0.5 < b.right() && b.x + 0.5 < a.right() && a.y < b.bottom() && b.y < a.bottom()
            };
            faults.extend(
                texts[..index]
                    .iter()
                    .filter(|other| meets(other.1))
                    .map(|(other, _)| format!("{text:?} lies on {other:?}")),
            );
        }
    }
    faults
}

fn assert_legible(charts: &[Chart], source: &str) {
    let at = |(index, chart): (usize, &Chart), size| {
        let faults = faults(&drawn(chart, size));
        faults.first().map(|fault| format!("{source} {index}, {} at {size:?}: {fault}", chart.name))
    };
    let all: Vec<String> =
        charts.iter().enumerate().flat_map(|chart| SIZES.map(|size| at(chart, size))).flatten().collect();
    assert!(all.is_empty(), "{all:#?}");
}

#[test]
fn no_text_is_cut_off_or_lies_on_another_at_any_size() {
    assert_legible(&samples::all(), "sample");
}

#[test]
fn every_example_has_a_timeline_and_legible_charts() {
    for (lab, examples) in BY_LAB {
        for example in examples {
            let charts =
                exports(example.scenario(), lab, example.policy, Some(150)).run.charts(&Selection::default());
            assert!(charts.iter().any(|chart| chart.name == "timeline"), "{}", example.title);
            assert_legible(&charts, &example.title.to_string());
            charts.iter().for_each(|chart| assert!(!Table::new(chart).columns.is_empty()));
        }
    }
}

fn one_lane(bars: Vec<Bar>, end: f64, window: Option<(f64, f64)>) -> Chart {
    let lanes = vec![Lane { name: "m".into(), machine: Some(samples::tag(7, "m")), bars, ..Lane::default() }];
    Chart::new("timeline", "Timeline", "$", Body::Lanes(Lanes { lanes, end, window, ..Lanes::default() }))
}

fn bar(id: usize, name: &str, start: f64, finish: f64) -> Bar {
    Bar { start, finish, look: samples::task(id, name, Texture::Solid) }
}

#[test]
fn a_bar_lies_between_its_ticks_and_is_what_the_pointer_finds_there() {
    let chart =
        one_lane(vec![bar(0, "a", 0.0, 20.0), bar(1, "b", 40.0, 80.0), bar(2, "c", 90.0, 90.0)], 100.0, None);
    let drawing = drawn(&chart, (600.0, 60.0));
    let tick =
        |wanted: &str| texts(&drawing.axis).iter().find(|(text, _)| *text == wanted).unwrap().1.centre().0;
    let at = |x: f64| &drawing.spots[drawing.spot_at(x, 30.0).unwrap()];
    let b = at(tick("60 s"));
    assert!((b.area.x - tick("40 s")).abs() < 0.01 && (b.area.right() - tick("80 s")).abs() < 0.01);
    assert_eq!(b.describe(&chart), ("b".into(), "from 40 s to 80 s.".into()));
    assert_eq!(at(tick("90 s") - 1.0).task, Some(samples::tag(2, "c")), "a task of no length can be found");
    let idle = at(tick("30 s"));
    assert_eq!((&idle.task, &idle.machine), (&None, &Some(samples::tag(7, "m"))));
}

#[test]
fn tasks_stand_side_by_side_over_their_lease_with_their_times_below() {
    let in_rows = |mut bar: Bar, first, count| {
        bar.look.sub_rows = Some(SubRows { first, count, of: 3 });
        bar
    };
    let lease = Bar { start: 0.0, finish: 30.0, look: Look { texture: Texture::Band, ..Look::default() } };
    let bars = vec![in_rows(bar(0, "a", 0.0, 24.0), 0, 2), in_rows(bar(1, "b", 3.0, 7.5), 2, 1), lease];
    let mut chart = one_lane(bars, 30.0, None);
    let Body::Lanes(lanes) = &mut chart.body else { unreachable!() };
    lanes.writes_times = true;
    let drawing = drawn(&chart, (600.0, 100.0));
    let [lease, a, b] = [1, 2, 3].map(|spot| drawing.spots[spot].area);
    assert!(lease.y < a.y && a.bottom() < b.y && b.bottom() < lease.bottom());
    assert!((a.height - 2.0 * b.height).abs() <= 1.01);
    assert_eq!(drawing.spot_at(b.centre().0, b.centre().1), Some(3));
    let written: Vec<&str> = texts(&drawing.shapes).iter().map(|text| text.0).collect();
    assert_eq!(written, ["m", "a", "b", "0", "3", "7.5", "24"]);
    assert_legible(&[chart], "strip");
}

#[test]
fn ticks_are_round_and_carry_their_units() {
    let ticks = |end, window| {
        let drawing = drawn(&one_lane(Vec::new(), end, window), (420.0, 60.0));
        texts(&drawing.axis).iter().map(|(text, _)| *text).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(ticks(250.0, None), "0 s, 50 s, 100 s, 150 s, 200 s, 250 s");
    assert_eq!(ticks(7300.0, None), "0, 30 min, 1 h, 1 h 30 min, 2 h");
    assert_eq!(ticks(3e7, None), "0, 50 d, 100 d, 150 d, 200 d, 250 d, 300 d");
    assert_eq!(ticks(3e7, Some((863_000.0, 872_000.0))), "10 d, 10 d 1 h, 10 d 2 h");
}

fn line_chart(series: Vec<Series>, x: Scale, y: Scale) -> Chart {
    Chart::new("lines", "Lines", "$", Body::Lines(Lines { x, y, series, ..Lines::default() }))
}

#[test]
fn a_line_gives_only_values_that_it_has() {
    let series = |name: &str, stroke, points: &[(f64, f64)]| Series {
        name: name.into(),
        stroke,
        points: points.into(),
        ..Series::default()
    };
    let all = vec![
        series("held", Stroke::Steps, &[(0.0, 0.25), (9.0, 1.0)]),
        series("sampled", Stroke::Line, &[(0.0, 0.0), (9.0, 1.0)]),
        series("exact", Stroke::Dots, &[(4.0, -1.0 / 3.0)]),
    ];
    let chart =
        line_chart(all, samples::scale("Time", Measure::Seconds), samples::scale("Use", Measure::Share));
    let described = drawn(&chart, SIZES[2]).spots[1].describe(&chart);
    assert_eq!(described, ("Time 4 s:".into(), "held 25%; exact −33.3%".into()));
    assert_eq!(Table::new(&chart).rows[4], ["exact", "4 s", "−33.3%"]);
}

#[test]
fn a_map_of_1500_machines_is_all_in_sight() {
    let drawing = drawn(samples::all().last().unwrap(), (560.0, 330.0));
    assert_eq!(drawing.height, 330.0);
    for (index, spot) in drawing.spots.iter().enumerate().step_by(7) {
        assert_eq!(drawing.spot_at(spot.area.centre().0, spot.area.centre().1), Some(index));
    }
    assert_eq!(drawing.spots.len(), 1500);
}

#[test]
fn a_file_has_its_title_legend_and_notes_and_needs_nothing_else() {
    for chart in samples::all() {
        let file = svg(&chart);
        let words = legend(&chart).into_iter().map(|entry| entry.words);
        for text in words.chain([chart.title.clone()]).chain(chart.notes) {
            assert!(file.contains(&format!(">{text}</text>")), "{text}");
        }
        assert!(!file.contains("var(") && !file.contains("class=") && !file.contains("href"));
    }
}

#[test]
fn a_name_stays_text_in_a_file() {
    let mut chart = one_lane(vec![bar(0, "<b>&\"\u{1}", 0.0, 1.0)], 1.0, None);
    chart.title = "</title><i>".into();
    let file = svg(&chart);
    assert!(file.contains(">&lt;b&gt;&amp;&quot; </text>") && !file.contains("<b>") && !file.contains("<i>"));
}

#[test]
fn files_have_the_colours_of_the_light_theme() {
    use palette::*;
    let theme = include_str!("../../../www/styles/theme.css");
    let series = (0..8).map(|index| strong(Paint::Series(index)));
    for colour in
        [SURFACE, RAISED, LINE, LINE_STRONG, INK, MUTED, ACCENT, GOOD, BAD, CAUTION, GREEDY, LDS, ON_ACCENT]
            .into_iter()
            .chain([ACCENT_SOFT, GOOD_SOFT, BAD_SOFT])
            .chain(series)
    {
        let variable = &colour.on_page[4..colour.on_page.len() - 1];
        assert!(theme.contains(&format!("{variable}: light-dark({},", colour.in_file)), "{variable}");
    }
    for index in 0..8 {
        for (class, paint) in [("task", Paint::Task(index)), ("series", Paint::Series(index))] {
            assert!(theme.contains(&format!(".{class}-{index} {{\n  --task: {};", soft(paint).in_file)));
        }
    }
}

fn any_number() -> impl Strategy<Value = f64> {
    let wide = (-1.0..1.0, -300..300).prop_map(|(size, power): (f64, i32)| size * libm::exp10(power.into()));
    prop_oneof![Just(0.0), Just(1.0), -10.0..1e4, (0.0..1e-6).prop_map(|nudge: f64| 1e9 + nudge), wide]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_finite_numbers_give_a_file_without_stray_ones(
        mut points in prop::collection::vec((any_number(), any_number()), 0..4),
        measure in prop::sample::select(&[Measure::Number, Measure::Count, Measure::Seconds, Measure::Money, Measure::Share][..]),
        is_logarithmic: bool,
    ) {
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        let bars = points.iter().map(|&(a, b)| bar(0, "a", a.min(b), a.max(b))).collect();
        let timeline = one_lane(bars, points.last().map_or(0.0, |last| last.0), points.first().copied());
        let scale = Scale { measure, is_logarithmic, ..Scale::default() };
        for chart in [timeline, line_chart(vec![Series { points, ..Series::default() }], scale.clone(), scale)] {
            let file = svg(&chart);
            prop_assert!(!file.contains("NaN") && !file.contains("inf") && file.len() < 30_000, "{file}");
        }
    }
}

#[test]
fn a_timeline_far_from_0_begins_at_the_first_arrival() {
    assert_eq!([merge::start(40.0, 100.0), merge::start(60.0, 100.0)], [0.0, 60.0]);
    let mut chart = one_lane(vec![bar(0, "a", 1.7e9, 1.7e9 + 80.0)], 1.7e9 + 160.0, Some((0.0, 50.0)));
    let Body::Lanes(lanes) = &mut chart.body else { unreachable!() };
    lanes.start = 1.7e9;
    let drawing = drawn(&chart, (600.0, 60.0));
    let (left, right) = drawing.time_span;
    assert_eq!((drawing.spots[1].area.x, drawing.spots[1].area.right()), (left, left.midpoint(right)));
    assert_eq!(texts(&drawing.axis)[0].0, "1,700,000,000 s");
}

#[test]
fn a_file_has_the_shapes_that_the_page_draws_of_the_front_and_the_tree() {
    let charts = exports(FIRST_VISIT.scenario(), "plan", None, Some(13)).run.charts(&Selection::default());
    let named = |name: &str| charts.iter().find(|chart| chart.name == name).unwrap();

    let Body::Front(front) = &named("front").body else { panic!("the front is drawn as something else") };
    let on_page = draw::front::FrontDrawing::new(front, SIZES[2]);
    assert_eq!(on_page.signs.len(), front.marks.len());
    for (index, mark) in front.marks.iter().enumerate() {
        assert_eq!(on_page.mark_at(on_page.plane.at(mark.point)), Some(index));
    }
    assert_eq!(on_page.into_shapes(), drawn(named("front"), SIZES[2]).shapes);

    let Body::Tree(tree) = &named("tree").body else { panic!("the tree is drawn as something else") };
    let (on_page, _) = draw::tree::TreeDrawing::fitting(
        tree,
        Decides::Machine,
        &Default::default(),
        (1000.0, 2000.0),
        1.0,
        13,
    );
    let items = on_page.layout.items.iter().flat_map(|placed| on_page.item(placed, (0.0, 0.0)));
    let paints = |shapes: Vec<Shape>| {
        let of_nodes = shapes.into_iter().filter(|shape| matches!(shape.class, Some("name" | "numbers")));
        of_nodes
            .map(|shape| (texts(std::slice::from_ref(&shape))[0].0.to_owned(), shape.fill))
            .collect::<Vec<_>>()
    };
    let in_file = paints(drawn(named("tree"), SIZES[2]).shapes);
    assert!(in_file.len() > 20);
    assert_eq!(paints(items.collect()), in_file);
}
