//! The times at which a lane's tasks start and finish, written under it as textbooks do.

use super::drawing::Drawing;
use super::palette::MUTED;
use super::ruler::Ruler;
use super::shape::{Anchor, SMALL_FONT, Shape, sharp};
use crate::base::order::Orderable;
use crate::base::units::rounded;
use crate::picture::chart::{Lane, Texture};
use crate::picture::label;

pub(super) const HEIGHT: f64 = 17.0;

/// In seconds, from `top` down. A time that would touch the one before keeps its tick and loses its text.
pub(super) fn write(drawing: &mut Drawing, lane: &Lane, ruler: &Ruler, top: f64) {
    let is_drawn_whole = |texture| !matches!(texture, Texture::Thin | Texture::Band | Texture::Outline);
    let bars = lane.bars.iter().filter(|bar| is_drawn_whole(bar.look.texture));
    let mut times: Vec<f64> =
        bars.flat_map(|bar| [bar.start, bar.finish]).filter(|&time| ruler.holds(time)).collect();
    times.order_by(f64::total_cmp);
    times.dedup_by(|next, last| ruler.at(*next) - ruler.at(*last) < 0.01);
    let mut free_from = 0.0;
    for time in times {
        let tick = sharp(ruler.at(time));
        drawing.add(Shape::line((tick, top - 3.0), (tick, top + 3.0), MUTED, 1.0));
        let text = rounded(time, 2);
        let half = label::width(&text, SMALL_FONT) / 2.0;
        let x = tick.min(drawing.width - half - 1.0);
        if x - half >= free_from {
            free_from = x + half + 3.0;
            drawing.add(Shape::text((x, top + 10.0), &text, SMALL_FONT, Anchor::Middle));
        }
    }
}
