//! The part of a tall chart that is scrolled into sight. A browser takes long over thousands of shapes, so
//! a dense chart gives it only that part.

use crate::picture::chart::draw::Drawing;
use web_sys::Element;
use yew::prelude::*;

const FEW_SHAPES: usize = 400;
/// The pixels drawn beyond each edge, at the least. The part changes in steps of as many.
const MARGIN: f64 = 48.0;

pub struct VisiblePart {
    /// The heights to draw between.
    pub rows: (f64, f64),
    pub onscroll: Callback<Event>,
}

/// Also scrolls to the drawing's current shape whenever that moves.
#[hook]
pub(super) fn use_visible_part(node: &NodeRef, drawing: &Drawing, height: f64) -> VisiblePart {
    let scrolled = use_mut_ref(|| 0.0);
    let band = use_state_eq(|| 0.0);
    let note = {
        let node = node.clone();
        let scrolled = scrolled.clone();
        let band = band.setter();
        Callback::from(move |()| {
            let top = node.cast::<Element>().map_or(0.0, |plot| plot.scroll_top().into());
            scrolled.replace(top);
            band.set((top / MARGIN).floor() * MARGIN);
        })
    };
    let onscroll = note.reform(|_| ());
    let node = node.clone();
    let current = drawing.current.filter(|_| 0.0 < height && height < drawing.height);
    use_effect_with(current.map(|area| (area.y - 4.0, area.bottom() + 4.0)), move |&current| {
        let (Some((top, bottom)), Some(plot)) = (current, node.cast::<Element>()) else { return };
        let was = *scrolled.borrow();
        let wanted = was.max(bottom.ceil() - height).min(top).max(0.0);
        if (wanted - was).abs() >= 1.0 {
            plot.set_scroll_top(wanted as i32);
            note.emit(());
        }
    });
    let is_dense = drawing.shapes.len() > FEW_SHAPES;
    let top = band.min(drawing.height - height);
    let rows = if is_dense { (top - MARGIN, top + height + 2.0 * MARGIN) } else { (f64::MIN, f64::MAX) };
    VisiblePart { rows, onscroll }
}
