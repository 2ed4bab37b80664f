//! What a paint, a texture and a symbol come to, in any chart and in its legend.

use super::palette::{self, BAD, BARE_DOTS, BARE_HATCH, DOTS, HATCH, INK, ON_SOFT, SURFACE};
use super::shape::{Anchor, Area, FONT, SMALL_FONT, Shape, Xy};
use crate::picture::chart::{Look, Paint, Symbol, Texture};
use crate::picture::label;

/// The outlines of the series' markers.
const MARKERS: [&str; 7] = [
    "m-3.6 0a3.6 3.6 0 1 0 7.2 0a3.6 3.6 0 1 0-7.2 0",
    "m-3.3-3.3h6.6v6.6h-6.6z",
    "m0-4.6l4.4 7.8h-8.8z",
    "m0-4.8l4.8 4.8-4.8 4.8-4.8-4.8z",
    "m0 4.6l4.4-7.8h-8.8z",
    "m-1.6-4.6h3.2v3h3v3.2h-3v3h-3.2v-3h-3v-3.2h3z",
    "m-3.2-4.4l7.8 4.4-7.8 4.4z",
];

/// Whether what lies beneath shows through it.
pub(super) fn is_bare(look: &Look) -> bool {
    let is_pattern = matches!(look.texture, Texture::Hatched | Texture::Dotted);
    (look.paint == Paint::Neutral && is_pattern) || matches!(look.texture, Texture::Outline | Texture::Band)
}

pub(super) fn block(shapes: &mut Vec<Shape>, area: Area, look: &Look) {
    let is_narrow = area.width < 4.0;
    // A gap tells neighbours of one colour apart.
    let area = if is_narrow { area } else { Area { x: area.x + 0.4, width: area.width - 0.8, ..area } };
    let rect = || Shape::rect(area, 3.5);
    let colour = palette::soft(look.paint);
    match look.texture {
        Texture::Hatched if is_bare(look) => shapes.push(rect().fill(BARE_HATCH)),
        Texture::Dotted if is_bare(look) => shapes.push(rect().fill(BARE_DOTS)),
        Texture::Solid => shapes.push(rect().fill(colour)),
        Texture::Thin => shapes.push(rect().fill(palette::strong(look.paint))),
        Texture::Hatched => shapes.extend([rect().fill(colour), rect().fill(HATCH)]),
        Texture::Dotted => shapes.extend([rect().fill(colour), rect().fill(DOTS)]),
        Texture::Faint if is_narrow => shapes.push(rect().fill(colour).faded(0.3)),
        Texture::Faint => {
            shapes.push(Shape::rect(area.inset(0.5), 3.0).fill(colour).faded(0.28).stroke(colour, 1.0))
        }
        Texture::Outline => {
            shapes.push(Shape::rect(area.inset(0.8), 3.0).stroke(palette::strong(look.paint), 1.6).dashed())
        }
        Texture::Band => shapes.push(rect().fill(colour).faded(0.3)),
        Texture::Alarm if is_narrow => shapes.push(rect().fill(BAD)),
        Texture::Alarm => {
            shapes.push(Shape::rect(area.inset(1.0), 3.0).fill(colour).stroke(BAD, 2.2));
            if area.width >= 20.0 && area.height >= 12.0 {
                shapes.push(Shape::stamp((area.right() - 1.0, area.y + 1.0), "m-7 0h7v7z").fill(BAD));
            }
        }
    }
}

/// Writes a look's label in the middle of an area, if enough of it fits.
pub(super) fn caption(shapes: &mut Vec<Shape>, area: Area, look: &Look) {
    if area.height < 11.0 || area.width < 11.0 || look.texture == Texture::Thin {
        return;
    }
    let size = if area.height < 17.0 { SMALL_FONT } else { FONT };
    let room = area.width - 4.0;
    // Only a task's name is known to mean something when it is cut.
    let text = match look.task {
        Some(ref task) if task.name == look.label => label::fit_or_abbreviate(&look.label, room, size),
        _ if label::width(&look.label, size) <= room => look.label.clone(),
        _ if room > 70.0 => label::fit(&look.label, room, size),
        _ => String::new(),
    };
    if text.is_empty() {
        return;
    }
    let (x, y) = area.centre();
    if matches!(look.texture, Texture::Hatched | Texture::Dotted) {
        let (width, height) = (label::width(&text, size) + 3.0, (size + 3.0).min(area.height));
        let plate = Shape::rect(Area::new(x - width / 2.0, y - height / 2.0, width, height), 3.0);
        shapes.push(plate.fill(if is_bare(look) { SURFACE } else { palette::soft(look.paint) }));
    }
    let ink = if is_bare(look) || look.texture == Texture::Faint { INK } else { ON_SOFT };
    shapes.push(Shape::text((x, y), &text, size, Anchor::Middle).fill(ink));
}

pub(super) fn symbol(at: (f64, f64), symbol: Symbol, paint: Paint) -> Shape {
    let colour = palette::strong(paint);
    // A task's colour is too pale to stand alone.
    let edge = if matches!(paint, Paint::Task(_)) { INK } else { SURFACE };
    let solid = |outline| Shape::stamp(at, outline).fill(colour).stroke(edge, 0.8);
    match symbol {
        Symbol::Rule => Shape::line((at.0, at.1 - 6.5), (at.0, at.1 + 6.5), colour, 1.5).dashed(),
        Symbol::Down | Symbol::Pin => solid("m-4.5-4h9l-4.5 8z"),
        Symbol::Up => solid("m-4.5 4h9l-4.5-8z"),
        Symbol::Diamond => solid("m0-5l5 5-5 5-5-5z"),
        Symbol::Cross => solid("m-3-5l3 3 3-3 2 2-3 3 3 3-2 2-3-3-3 3-2-2 3-3-3-3z"),
    }
}

/// The marker of the nth series, at each of these places.
pub(super) fn markers(index: usize, paint: Paint, places: &[(f64, f64)], is_small: bool) -> Shape {
    let outline =
        if is_small { "m-1.6 0a1.6 1.6 0 1 0 3.2 0a1.6 1.6 0 1 0-3.2 0" } else { marker(index, paint) };
    let shape = Shape::stamps(places.iter().copied(), outline).fill(palette::strong(paint));
    if is_small { shape } else { shape.stroke(SURFACE, 0.7) }
}

/// A policy keeps its marker from chart to chart, as it keeps its colour.
fn marker(index: usize, paint: Paint) -> &'static str {
    match paint {
        Paint::Series(own) => MARKERS[own % MARKERS.len()],
        // It stands beside the first few series, as their total.
        Paint::Neutral => MARKERS[5],
        _ => MARKERS[index % MARKERS.len()],
    }
}

pub(super) fn arrow(shapes: &mut Vec<Shape>, from: (f64, f64), to: (f64, f64), look: &Look) {
    let colour = if look.paint == Paint::Neutral { INK } else { palette::strong(look.paint) };
    let length = libm::hypot(to.0 - from.0, to.1 - from.1);
    let (dx, dy) =
        if length > 0.0 { ((to.0 - from.0) / length, (to.1 - from.1) / length) } else { (1.0, 0.0) };
    let is_faint = matches!(look.texture, Texture::Faint | Texture::Thin);
    let (width, head) = if look.is_current {
        (2.4, 8.0)
    } else if is_faint {
        (0.8, 5.0)
    } else {
        (1.5, 7.0)
    };
    let neck = (to.0 - head * dx, to.1 - head * dy);
    let [left, right] = [0.5, -0.5].map(|side| Xy((neck.0 + side * head * dy, neck.1 - side * head * dx)));
    if length > head {
        let shaft = Shape::line(from, neck, colour, width);
        shapes.push(if matches!(look.texture, Texture::Dotted | Texture::Hatched) {
            shaft.dashed()
        } else {
            shaft
        });
    }
    shapes.push(Shape::path(format!("M{}L{left}L{right}z", Xy(to))).fill(colour));
}
