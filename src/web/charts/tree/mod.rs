//! The search tree. It follows the search until the user pans, and again from the next step.

mod nodes;
mod wording;

pub use nodes::{glyph, state_class};

use super::svg::{elements, legend, px, rect, translate};
use super::{ChartTools, pointer_in, readout, use_letting_go, use_size};
use crate::base::units::Units;
use crate::picture::chart::draw::tree::{self, Camera, HEADINGS, TreeDrawing};
use crate::picture::chart::{Body, Chart};
use crate::picture::tree::Tree;
use crate::picture::tree_layout::{Folds, Key};
use crate::web::highlight::use_highlighter;
use crate::web::widgets::icon_button;
use nodes::{Gesture, Nodes};
use std::rc::Rc;
use web_sys::Element;
use wording::{Wording, whereabouts};
use yew::prelude::*;

/// The side of a legend's picture, in the drawing's pixels.
const KEY_SIDE: f64 = 14.0;
/// A press that moves less than this, in pixels, is a click.
const SHORTEST_DRAG: f64 = 4.0;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub tree: Tree,
    /// For a tree of schedules. Without them it is a tree of sets, whose nodes take or leave a task.
    #[prop_or_default]
    pub units: Option<Units>,
    pub step: u64,
    /// Selects the point that a step found.
    pub select: Callback<Option<u64>>,
}

/// What the user has done to the view. Only the zoom outlasts the step.
#[derive(Clone, PartialEq)]
struct Handling {
    step: u64,
    folds: Folds,
    camera: Option<Camera>,
    /// The zoom for which the tree is unfolded. Zooming by hand leaves it alone, so nothing jumps.
    layout_zoom: f64,
}

#[component]
pub(crate) fn TreeChart(props: &Props) -> Html {
    let Props { tree, units, step, select } = props;
    let node = use_node_ref();
    let highlighter = use_highlighter();
    let size = use_size(&node);
    let pointed = use_state_eq(|| None::<Key>);
    let let_go = use_letting_go(&pointed, *step);
    let state =
        use_state(|| Handling { step: *step, folds: Folds::default(), camera: None, layout_zoom: 1.0 });
    let handling = if state.step == *step {
        (*state).clone()
    } else {
        let layout_zoom = state.camera.map_or(state.layout_zoom, |camera| camera.zoom);
        Handling { step: *step, folds: Folds::default(), camera: None, layout_zoom }
    };
    let (drawing, viewport) = TreeDrawing::fitting(tree, &handling.folds, size, handling.layout_zoom, *step);
    let camera = handling
        .camera
        .map_or_else(|| viewport.following(handling.layout_zoom), |camera| viewport.confine(camera));

    let look = {
        let setter = state.setter();
        let handling = handling.clone();
        Callback::from(move |camera| setter.set(Handling { camera: Some(camera), ..handling.clone() }))
    };
    let on = {
        let setter = state.setter();
        let handling = handling.clone();
        let pointed = pointed.setter();
        let select = select.clone();
        Callback::from(move |gesture| {
            let mut handling = handling.clone();
            match gesture {
                Gesture::PointAt(key) => return pointed.set(key),
                Gesture::Choose(step) => return select.emit(Some(step)),
                Gesture::Fold { key, is_open } => handling.folds.subtrees.insert(key, is_open),
                Gesture::Unbundle(key) => handling.folds.bundles.insert(key, true),
            };
            setter.set(Handling { camera: Some(camera), ..handling });
        })
    };
    let reset = {
        let setter = state.setter();
        let step = *step;
        Callback::from(move |_| {
            setter.set(Handling { step, folds: Folds::default(), camera: None, layout_zoom: 1.0 })
        })
    };

    let grip = use_mut_ref(|| None::<((f64, f64), Camera)>);
    let onpointerdown = {
        let grip = grip.clone();
        let node = node.clone();
        move |event: PointerEvent| *grip.borrow_mut() = Some((pointer_in(&node, &event), camera))
    };
    let onpointermove = {
        let node = node.clone();
        let look = look.clone();
        move |event: PointerEvent| {
            // The button may have been let go anywhere.
            grip.replace_with(|grip| grip.filter(|_| event.buttons() == 1));
            let Some(((from_x, from_y), held)) = *grip.borrow() else { return };
            let (x, y) = pointer_in(&node, &event);
            if (x - from_x).hypot(y - from_y) >= SHORTEST_DRAG {
                node.cast::<Element>().inspect(|plot| drop(plot.set_pointer_capture(event.pointer_id())));
                look.emit(Camera { x: held.x + x - from_x, y: held.y + y - from_y, ..held });
            }
        }
    };
    let onwheel = {
        let node = node.clone();
        look.reform(move |event: WheelEvent| {
            event.prevent_default();
            let (x, y) = pointer_in(&node, &event);
            camera.zoomed(libm::exp(-event.delta_y().clamp(-100.0, 100.0) / 500.0), (x, y - HEADINGS))
        })
    };
    let zoom =
        |factor| look.reform(move |_| camera.zoomed(factor, (viewport.width / 2.0, viewport.height / 2.0)));

    let wording = units.as_ref().map_or(Wording::Sets, Wording::Schedules);
    let nodes = Nodes { tree, drawing: &drawing, wording, highlighter: &highlighter, on };
    let in_sight = viewport.columns_in_sight(camera);
    // One more on each side may show in part. The rest would only cost time.
    let columns = in_sight.start.saturating_sub(1)..in_sight.end + 1;
    let view = format!("{} scale({:.3})", translate(camera.x, camera.y + HEADINGS), camera.zoom);
    let body = if units.is_some() { Body::Tree(tree.clone()) } else { Body::Sets(tree.clone()) };
    let chart = Rc::new(Chart::new("tree", &say!("Search tree"), "", body));
    let chart = Callback::from(move |()| chart.clone());
    html! {
        <>
            <div class="panel-tools">
                <span class="hint">{whereabouts(tree, in_sight)}</span>
                if handling.camera.is_some() || handling.layout_zoom != 1.0 {
                    <button class="small quiet" onclick={reset}>{say!("Reset view")}</button>
                }
                {icon_button("minus", say!("Zoom out"), zoom(0.8))}
                {icon_button("add", say!("Zoom in"), zoom(1.25))}
                {icon_button("fit", say!("Fit the whole tree"), look.reform(move |_| viewport.showing_all()))}
                <ChartTools {chart} />
            </div>
            <div class="plot tree" ref={node} {onpointerdown} {onpointermove} {onwheel} onpointerleave={let_go}>
                <svg width={px(size.0)} height={px(size.1)} role="group" aria-label={say!("Nodes, with a column for each task")}>
                    <g class="world" transform={view}>
                        <g>{elements(&drawing.edges(&columns, 0.0))}</g>
                        {for drawing.layout.items.iter().filter(|placed| columns.contains(&placed.column)).map(|placed| nodes.item(placed))}
                    </g>
                    if camera.x < 0.0 {
                        {rect("headings", 0.0, 0.0, 8.0, size.1)}
                    }
                    {rect("headings", 0.0, 0.0, size.0, HEADINGS)}
                    {for tree.levels.iter().enumerate().map(|(column, task)| nodes.heading(task, column, camera))}
                </svg>
            </div>
            <footer>{legend(&tree::legend(wording.decides()), KEY_SIDE, &[])}{readout(pointed.as_ref().and_then(|key| nodes.describe(key)))}</footer>
        </>
    }
}
