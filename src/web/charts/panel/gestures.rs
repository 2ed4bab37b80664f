//! What the pointer, the wheel and the keys do to a chart.

use super::zoom::{STEP, Zoom};
use crate::picture::chart::draw::{Drawing, Layer, Spot};
use crate::web::charts::is_finger;
use gloo::utils::document_element;
use std::cell::RefCell;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// A press that moves less than this, in pixels, is a click.
const SHORTEST_DRAG: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Pointed {
    /// A place, so that it means whatever the next step draws there.
    At(f64, f64),
    Nth(usize),
}

impl Pointed {
    pub(crate) fn index(self, drawing: &Drawing) -> Option<usize> {
        match self {
            Self::At(x, y) => drawing.spot_at(x, y),
            Self::Nth(index) => (index < drawing.spots.len()).then_some(index),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Press {
    x: f64,
    is_drag: bool,
}

pub struct Gestures {
    pub node: NodeRef,
    pub drawing: Rc<Drawing>,
    pub zoom: Option<Zoom>,
    pub press: Rc<RefCell<Option<Press>>>,
    pub pointed: UseStateSetter<Option<Pointed>>,
    /// The spot that is pointed at.
    pub index: Option<usize>,
    pub select_task: Option<Callback<u32>>,
    pub select_machine: Option<Callback<u32>>,
}

impl Gestures {
    pub(crate) fn on<E: 'static>(self: &Rc<Self>, handle: fn(&Self, E)) -> Callback<E> {
        let gestures = self.clone();
        Callback::from(move |event| handle(&gestures, event))
    }

    pub(super) fn help(&self) -> String {
        let mut sentences = vec![say!("Chart. The up and down arrows read its values.")];
        sentences.extend(
            self.select_task.as_ref().or(self.select_machine.as_ref()).map(|_| say!("Enter selects.")),
        );
        sentences
            .extend(self.zoom.as_ref().map(|_| say!("Plus and minus zoom; Shift with left or right pans.")));
        sentences.join(" ")
    }

    /// What a click on the spot would call, and with which id.
    pub(crate) fn choice(&self, spot: &Spot) -> Option<(&Callback<u32>, u32)> {
        let task = self.select_task.as_ref().zip(spot.task.as_ref());
        task.or(self.select_machine.as_ref().zip(spot.machine.as_ref())).map(|(select, tag)| (select, tag.id))
    }

    fn choose(&self, index: Option<usize>) {
        if let Some((select, id)) = index.and_then(|index| self.choice(&self.drawing.spots[index])) {
            select.emit(id);
        }
    }

    fn plot(&self) -> Element {
        self.node.cast().expect("the box is always rendered")
    }

    /// Where the pointer is in the drawing, which may be scrolled, and zoomed with the page.
    fn place(&self, event: &MouseEvent) -> (f64, f64) {
        let plot = self.plot();
        let bounds = plot.first_element_child().unwrap_or(plot).get_bounding_client_rect();
        let scale = self.drawing.width / bounds.width().max(1.0);
        (
            (f64::from(event.client_x()) - bounds.left()) * scale,
            (f64::from(event.client_y()) - bounds.top()) * scale,
        )
    }

    /// Pixels as a share of the timeline's window.
    fn share(&self, pixels: f64) -> f64 {
        pixels / (self.drawing.time_span.1 - self.drawing.time_span.0).max(1.0)
    }

    pub(crate) fn press(&self, event: PointerEvent) {
        let (x, y) = self.place(&event);
        *self.press.borrow_mut() = (event.button() == 0).then_some(Press { x, is_drag: false });
        self.pointed.set(Some(Pointed::At(x, y)));
    }

    pub(super) fn glide(&self, event: PointerEvent) {
        let (x, y) = self.place(&event);
        // The button may have been let go anywhere.
        let press = self.press.take().filter(|_| event.buttons() == 1);
        match press.zip(self.zoom.as_ref()) {
            Some((press, zoom)) if press.is_drag || (x - press.x).abs() >= SHORTEST_DRAG => {
                *self.press.borrow_mut() = Some(Press { x, is_drag: true });
                let _ = self.plot().set_pointer_capture(event.pointer_id());
                self.pointed.set(None);
                zoom.pan(self.share(press.x - x));
            }
            _ => {
                *self.press.borrow_mut() = press;
                self.pointed.set(Some(Pointed::At(x, y)));
            }
        }
    }

    pub(super) fn release(&self, event: PointerEvent) {
        if self.press.take().is_some_and(|press| !press.is_drag) {
            let (x, y) = self.place(&event);
            self.choose(self.drawing.spot_at(x, y));
        }
    }

    pub(crate) fn leave(&self, event: PointerEvent) {
        if !is_finger(&event) {
            self.pointed.set(None);
        }
    }

    pub(super) fn wheel(&self, event: WheelEvent) {
        let Some(zoom) = &self.zoom else { return };
        let across = event.delta_x();
        let down = event.delta_y();
        if event.shift_key() || across.abs() > down.abs() {
            zoom.pan(self.share(across + down));
        } else if event.ctrl_key() || event.meta_key() || !self.can_scroll() {
            let centre = self.share(self.place(&event).0 - self.drawing.time_span.0);
            // A pinch comes as many small turns with Control held.
            let turn = if event.ctrl_key() { 4.0 * down } else { down };
            zoom.scale(libm::exp(turn.clamp(-100.0, 100.0) / 300.0), centre.clamp(0.0, 1.0));
        } else {
            return;
        }
        event.prevent_default();
    }

    /// Whether the wheel has lanes, a dialog or the page to scroll.
    fn can_scroll(&self) -> bool {
        let boxes = std::iter::successors(Some(self.plot()), |element| element.parent_element());
        boxes.chain([document_element()]).any(|element| element.scroll_height() > element.client_height() + 2)
    }

    pub(crate) fn key(&self, event: KeyboardEvent) {
        let spots = &self.drawing.spots;
        if spots.is_empty() || event.ctrl_key() || event.meta_key() || event.alt_key() {
            return;
        }
        let last = spots.len() - 1;
        // A page is a lane or a tile, or else ten values.
        let is_stop = |&index: &usize| spots[index].layer == Layer::Ground;
        let at = self.index.unwrap_or(0);
        match (event.key().as_str(), &self.zoom) {
            ("ArrowDown", _) => self.walk_to(self.index.map_or(0, |at| last.min(at + 1))),
            ("ArrowUp", _) => self.walk_to(at.saturating_sub(1)),
            ("PageDown", _) => self.walk_to((at + 1..=last).find(is_stop).unwrap_or(last.min(at + 10))),
            ("PageUp", _) => self.walk_to((0..at).rfind(is_stop).unwrap_or(at.saturating_sub(10))),
            (verbatim!("Enter"), _) => self.choose(self.index),
            (verbatim!("Escape"), _) if self.index.is_some() => self.pointed.set(None),
            ("+" | "=", Some(zoom)) => zoom.scale(1.0 / STEP, self.focus()),
            ("-", Some(zoom)) => zoom.scale(STEP, self.focus()),
            ("0", Some(zoom)) => zoom.reset(),
            ("ArrowLeft", Some(zoom)) if event.shift_key() => zoom.pan(-0.2),
            ("ArrowRight", Some(zoom)) if event.shift_key() => zoom.pan(0.2),
            _ => return,
        }
        event.prevent_default();
    }

    /// The share of the window that zooming keeps still.
    fn focus(&self) -> f64 {
        let centre =
            |index: usize| self.share(self.drawing.spots[index].area.centre().0 - self.drawing.time_span.0);
        self.index.map_or(0.5, centre).clamp(0.0, 1.0)
    }

    fn walk_to(&self, index: usize) {
        let area = self.drawing.spots[index].area;
        self.reveal(area.y, area.bottom());
        self.pointed.set(Some(Pointed::Nth(index)));
    }

    /// Scrolls no further than it takes to show this stretch of the drawing.
    pub(crate) fn reveal(&self, top: f64, bottom: f64) {
        let plot = self.plot();
        let least = bottom.ceil() as i32 - plot.client_height();
        plot.set_scroll_top(plot.scroll_top().max(least).min(top as i32));
    }
}
