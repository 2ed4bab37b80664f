//! Bands and marks that cross a whole chart, with their captions in a strip above it.

use super::drawing::{Drawing, Layer};
use super::looks;
use super::palette::{self, BARE_DOTS, BARE_HATCH, MUTED};
use super::ruler::Ruler;
use super::shape::{Anchor, Area, SMALL_FONT, Shape, sharp};
use crate::picture::chart::{Bar, Look, Mark, Symbol, Texture};
use crate::picture::label;

const STRIP: f64 = 16.0;

/// A bar's ends, in words.
pub(super) fn stretch(bar: &Bar, write: &dyn Fn(f64) -> String) -> String {
    if bar.finish.is_finite() {
        say!("from {start} to {finish}.", start = write(bar.start), finish = write(bar.finish))
    } else {
        say!("from {start} on.", start = write(bar.start))
    }
}

pub(super) struct Overlay<'a> {
    pub bands: &'a [Bar],
    pub marks: &'a [Mark],
    /// Writes a value of the axis.
    pub write: &'a dyn Fn(f64) -> String,
}

impl Overlay<'_> {
    fn crossing(&self) -> impl Iterator<Item = &Mark> {
        self.marks.iter().filter(|mark| mark.lane.is_none())
    }

    /// The height to leave free above the plot.
    pub(super) fn strip(&self) -> f64 {
        let has_captions = self.bands.iter().any(|band| !band.look.label.is_empty())
            || self.crossing().any(|mark| !mark.look.label.is_empty() || mark.symbol != Symbol::Rule);
        if has_captions { STRIP } else { 0.0 }
    }

    fn shaded(&self, ruler: &Ruler, top: f64, bottom: f64) -> Vec<(Area, &Bar)> {
        let area = |band: &Bar| {
            let (left, right) = (ruler.at(band.start), ruler.at(band.finish));
            Area::new(left, top, (right - left).max(1.0), bottom - top)
        };
        let shown = self.bands.iter().filter(|band| ruler.meets(band.start, band.finish));
        shown.map(|band| (area(band), band)).collect()
    }

    pub(super) fn behind(&self, drawing: &mut Drawing, ruler: &Ruler, top: f64, bottom: f64) {
        for (area, band) in self.shaded(ruler, top - self.strip(), bottom) {
            drawing.add(Shape::rect(area, 0.0).fill(palette::soft(band.look.paint)).faded(0.2));
            let below = Shape::rect(Area::new(area.x, top, area.width, bottom - top), 0.0).faded(0.5);
            match band.look.texture {
                Texture::Hatched => drawing.add(below.fill(BARE_HATCH)),
                Texture::Dotted => drawing.add(below.fill(BARE_DOTS)),
                _ => {}
            }
        }
    }

    pub(super) fn in_front(&self, drawing: &mut Drawing, ruler: &Ruler, top: f64, bottom: f64) {
        let y = top - STRIP / 2.0;
        let right_edge = drawing.width - 2.0;
        let marks: Vec<(f64, &Mark)> = self
            .crossing()
            .filter(|mark| ruler.holds(mark.at))
            .map(|mark| (sharp(ruler.at(mark.at)), mark))
            .collect();
        let signs = marks.iter().filter(|(_, mark)| mark.symbol != Symbol::Rule);
        let mut taken: Vec<(f64, f64)> = signs.map(|(x, _)| (x - 4.0, x + 4.0)).collect();
        // Writes a caption at the first of these starts where it touches nothing.
        let mut caption = |drawing: &mut Drawing, look: &Look, starts: &dyn Fn(f64) -> [f64; 3]| {
            let width = label::width(&look.label, SMALL_FONT);
            let is_free = |&start: &f64| {
                let is_clear = taken.iter().all(|&(from, to)| start + width < from - 2.0 || start > to + 2.0);
                start >= ruler.span.0 - 8.0 && start + width <= right_edge && is_clear
            };
            if let Some(start) = starts(width).into_iter().find(is_free).filter(|_| width > 0.0) {
                taken.push((start, start + width));
                drawing.add(
                    Shape::text((start + width / 2.0, y), &look.label, SMALL_FONT, Anchor::Middle)
                        .fill(MUTED),
                );
            }
        };
        for (area, band) in self.shaded(ruler, top - self.strip(), top) {
            let fits = |width: f64| width <= area.width + 16.0;
            let starts =
                |width: f64| [area.centre().0 - width / 2.0, area.x + 2.0, area.right() - width - 2.0];
            caption(drawing, &band.look, &|width| if fits(width) { starts(width) } else { [f64::MIN; 3] });
            let values = || stretch(band, self.write);
            drawing.spot(
                Area { height: area.height.max(6.0), ..area },
                Layer::Shape,
                &band.look,
                None,
                &values,
            );
        }
        for &(x, mark) in &marks {
            let colour = palette::strong(mark.look.paint);
            let width = if mark.look.is_current { 2.0 } else { 1.2 };
            drawing.add(Shape::line((x, top), (x, bottom), colour, width).dashed());
            if mark.symbol == Symbol::Rule {
                caption(drawing, &mark.look, &|width| [x - width / 2.0, x, x - width]);
            } else {
                drawing.add(looks::symbol((x, y), mark.symbol, mark.look.paint));
                caption(drawing, &mark.look, &|width| [x + 7.0, x - 7.0 - width, f64::MIN]);
            }
            let area = Area::new(x - 1.0, top - self.strip(), 2.0, bottom - top + self.strip());
            drawing
                .spot(area, Layer::Mark, &mark.look, None, &|| say!("at {at}.", at = (self.write)(mark.at)));
        }
    }
}
