//! What each colour and shape stands for.

use super::drawing::{Entry, SWATCH_MIDDLE};
use super::palette::{self, ACCENT};
use super::shape::{Area, Shape};
use super::{front, lines, looks, tiles, tree};
use crate::picture::chart::{Body, Chart, Key, Look, Paint, Stroke, Texture};

pub fn legend(chart: &Chart) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut add = |shapes: Vec<Shape>, words: &str| {
        if !words.is_empty() && !entries.iter().any(|entry: &Entry| entry.words == words) {
            entries.push(Entry { shapes, words: words.into() });
        }
    };
    match &chart.body {
        Body::Lines(body) => {
            for (index, series) in
                body.series.iter().enumerate().filter(|(_, series)| !series.points.is_empty())
            {
                let line = lines::pen(Shape::path("M0 7h18".into()), series);
                let is_small = lines::has_small_dots(series);
                let marker = looks::markers(index, series.paint, &[SWATCH_MIDDLE], is_small);
                let parts =
                    [(series.stroke != Stroke::Dots, line), (lines::has_markers(body, series), marker)];
                add(
                    parts.into_iter().filter_map(|(is_drawn, shape)| is_drawn.then_some(shape)).collect(),
                    &series.name,
                );
            }
        }
        Body::Boxes(body) => {
            for (index, (name, _)) in body.series.iter().enumerate() {
                add(vec![looks::markers(index, Paint::Series(index), &[SWATCH_MIDDLE], false)], name);
            }
        }
        Body::Tiles(body) => {
            for (index, name) in body.gauges.iter().enumerate() {
                add(tiles::gauge_key(index, body.gauges.len()), name);
            }
        }
        Body::Front(body) => {
            add(vec![Shape::path("M1 2v5h8v5h8".into()).stroke(ACCENT, 1.5)], &body.name);
            front::legend(body).into_iter().for_each(|entry| add(entry.shapes, &entry.words));
        }
        Body::Tree(body) | Body::Sets(body) => {
            tree::legend(body, chart.body.decides())
                .into_iter()
                .for_each(|entry| add(entry.shapes, &entry.words));
        }
        Body::Lanes(body) => {
            if let Some(curve) = &body.utilisation {
                add(vec![Shape::path("M1 11h4v-8h7v5h5".into()).stroke(ACCENT, 1.6)], &curve.name);
            }
        }
        Body::Stacks(_) | Body::Grid(_) => {}
    }
    for key in &chart.legend {
        let mut shapes = Vec::new();
        let look = |paint, texture| Look { paint, texture, ..Look::default() };
        let words = match *key {
            Key::Area(paint, texture, ref words) => {
                let area = if texture == Texture::Thin {
                    Area::new(1.0, 5.5, 16.0, 3.0)
                } else {
                    Area::new(1.0, 1.0, 16.0, 12.0)
                };
                if matches!(chart.body, Body::Grid(_)) && texture == Texture::Solid {
                    shapes.push(
                        Shape::rect(area, 3.0).fill(palette::strong(super::grid::hue(paint))).faded(0.45),
                    );
                } else if matches!(chart.body, Body::Tiles(_))
                    && (paint, texture) == (Paint::Neutral, Texture::Faint)
                {
                    shapes.push(Shape::rect(area, 3.0).stroke(palette::LINE_STRONG, 1.0).dashed());
                } else {
                    looks::block(&mut shapes, area, &look(paint, texture));
                }
                words
            }
            Key::Mark(paint, symbol, ref words) => {
                shapes.push(looks::symbol(SWATCH_MIDDLE, symbol, paint));
                words
            }
            Key::DashedArrow(paint, ref words) => {
                looks::arrow(&mut shapes, (0.0, 7.0), (18.0, 7.0), &look(paint, Texture::Dotted));
                words
            }
            Key::Arrow(paint, ref words) => {
                looks::arrow(&mut shapes, (1.0, 7.0), (17.0, 7.0), &look(paint, Texture::Solid));
                words
            }
        };
        add(shapes, words);
    }
    entries
}
