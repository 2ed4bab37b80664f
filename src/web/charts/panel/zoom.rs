//! A timeline's window. It moves at once, and the worker is asked for the detail a few times a second.

use crate::picture::chart::{Lanes, merge};
use crate::web::widgets::icon;
use gloo::timers::callback::Timeout;
use js_sys::Date;
use std::cell::RefCell;
use std::rc::Rc;
use yew::prelude::*;

/// What one press of a button or key does to the window's width.
pub(super) const STEP: f64 = 2.0;
const ASKING_MS: u32 = 120;
/// After this long without a gesture, a new window is not an answer to one.
const SETTLING_MS: f64 = 1500.0;

type Window = (f64, f64);

#[derive(Default)]
struct Held {
    /// The user's window, until the chart has it.
    window: Option<Window>,
    /// The chart's own, when last drawn.
    given: Window,
    whole: Window,
    tell: Option<Callback<Option<Window>>>,
    touched: f64,
    is_about_to_ask: bool,
}

#[derive(Clone)]
pub struct Zoom {
    held: Rc<RefCell<Held>>,
    redraw: UseForceUpdateHandle,
}

#[hook]
pub(super) fn use_zoom(lanes: Option<&Lanes>, tell: Option<Callback<Option<Window>>>) -> Option<Zoom> {
    let zoom = Zoom { held: use_mut_ref(Held::default), redraw: use_force_update() };
    let lanes = lanes?;
    let mut held = zoom.held.borrow_mut();
    let given = lanes.shown();
    let is_overruled = given != held.given && Date::now() - held.touched > SETTLING_MS;
    if !held.is_about_to_ask && (held.window == Some(given) || is_overruled) {
        held.window = None;
    }
    held.given = given;
    held.whole = merge::window_from(lanes.start, None, lanes.end);
    held.tell = tell;
    drop(held);
    Some(zoom)
}

impl Zoom {
    pub fn window(&self) -> Window {
        let held = self.held.borrow();
        merge::window_from(held.whole.0, held.window.or(Some(held.given)), held.whole.1)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.window() == self.held.borrow().whole
    }

    /// Widens the window by a factor, keeping the time at this share of it still.
    pub(crate) fn scale(&self, factor: f64, centre: f64) {
        let (from, to) = self.window();
        let (start, end) = self.held.borrow().whole;
        let width = ((to - from) * factor).max((end - start) * 1e-8).max(end * 1e-13);
        self.show(from + centre * (to - from - width), width);
    }

    /// By a share of the window.
    pub(super) fn pan(&self, share: f64) {
        let (from, to) = self.window();
        self.show(from + share * (to - from), to - from);
    }

    pub(crate) fn reset(&self) {
        self.show(0.0, f64::MAX);
    }

    fn show(&self, from: f64, width: f64) {
        let before = self.window();
        let (start, end) = self.held.borrow().whole;
        // Few digits keep links short.
        let scale = libm::exp10((4.0 - libm::log10(width).floor()).max(0.0));
        let round = |seconds: f64| (seconds * scale).round() / scale;
        let from = from.min(end - width).max(start);
        let window =
            if width >= 0.999 * (end - start) { (start, end) } else { (round(from), round(from + width)) };
        if window == before {
            return;
        }
        let mut held = self.held.borrow_mut();
        held.window = Some(window);
        held.touched = Date::now();
        if !std::mem::replace(&mut held.is_about_to_ask, true) {
            let zoom = self.clone();
            Timeout::new(ASKING_MS, move || zoom.ask()).forget();
        }
        drop(held);
        self.redraw.force_update();
    }

    fn ask(&self) {
        self.held.borrow_mut().is_about_to_ask = false;
        let tell = self.held.borrow().tell.clone();
        tell.inspect(|tell| tell.emit((!self.is_whole()).then(|| self.window())));
    }

    pub(crate) fn buttons(&self) -> Html {
        let button = |name: &str, label: String, is_idle: bool, act: fn(&Self)| {
            let zoom = self.clone();
            html! {
                <button type="button" class="icon-button" aria-label={label.clone()} title={label} aria-disabled={is_idle.then_some("true")}
                    onclick={move |_| act(&zoom)}>{icon(name)}</button>
            }
        };
        html! {
            <div class="zoom-tools">
                {button("minus", say!("Zoom out in time"), self.is_whole(), |zoom| zoom.scale(STEP, 0.5))}
                {button("add", say!("Zoom in on time"), false, |zoom| zoom.scale(1.0 / STEP, 0.5))}
                {button("fit", say!("Show the whole time"), self.is_whole(), Self::reset)}
            </div>
        }
    }
}
