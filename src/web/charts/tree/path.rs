//! The tree around the search's path. It follows the search until the user pans, and again from the next step.

use super::nodes::{Gesture, Nodes};
use super::shown::Shown;
use super::wording::whereabouts;
use crate::picture::chart::draw::tree::{Camera, HEADINGS, TreeDrawing};
use crate::picture::tree_layout::{Folds, Key};
use crate::web::charts::svg::{elements, moved, px, rect, view_box};
use crate::web::charts::{pointer_in, use_letting_go, use_size};
use crate::web::highlight::use_highlighter;
use crate::web::widgets::icon_button;
use web_sys::Element;
use yew::prelude::*;

/// A press that moves less than this, in pixels, is a click.
const SHORTEST_DRAG: f64 = 4.0;
/// The pixels that a key pans by.
const PAN: f64 = 80.0;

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
pub(super) fn PathTree(shown: &Shown) -> Html {
    let Shown { tree, step, .. } = shown;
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
    let (drawing, viewport) = TreeDrawing::fitting(
        tree,
        shown.wording().decides(),
        &handling.folds,
        size,
        handling.layout_zoom,
        *step,
    );
    let scale = drawing.geometry.scale;
    let pointer = {
        let node = node.clone();
        move |event: &MouseEvent| {
            let (x, y) = pointer_in(&node, event);
            (x / scale, y / scale)
        }
    };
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
        let toggle = shown.toggling();
        Callback::from(move |gesture| {
            let mut handling = handling.clone();
            match gesture {
                Gesture::PointAt(key) => return pointed.set(key),
                Gesture::Pick(number) => return toggle.emit(number),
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
        let pointer = pointer.clone();
        move |event: PointerEvent| *grip.borrow_mut() = Some((pointer(&event), camera))
    };
    let onpointermove = {
        let node = node.clone();
        let look = look.clone();
        let pointer = pointer.clone();
        move |event: PointerEvent| {
            // The button may have been let go anywhere.
            grip.replace_with(|grip| grip.filter(|_| event.buttons() == 1));
            let Some(((from_x, from_y), held)) = *grip.borrow() else { return };
            let (x, y) = pointer(&event);
            if (x - from_x).hypot(y - from_y) >= SHORTEST_DRAG {
                node.cast::<Element>().inspect(|plot| drop(plot.set_pointer_capture(event.pointer_id())));
                look.emit(Camera { x: held.x + x - from_x, y: held.y + y - from_y, ..held });
            }
        }
    };
    let onwheel = look.reform(move |event: WheelEvent| {
        event.prevent_default();
        let (x, y) = pointer(&event);
        camera.zoomed(libm::exp(-event.delta_y().clamp(-100.0, 100.0) / 500.0), (x, y - HEADINGS))
    });
    let onkeydown = {
        let (look, pick, has_picked) = (look.clone(), shown.pick.clone(), shown.picked.is_some());
        move |event: KeyboardEvent| {
            let pan =
                |x: f64, y: f64| look.emit(Camera { x: camera.x + x * PAN, y: camera.y + y * PAN, ..camera });
            match (event.key().as_str(), event.shift_key()) {
                (verbatim!("Escape"), _) if has_picked => pick.emit(None),
                ("ArrowLeft", true) => pan(1.0, 0.0),
                ("ArrowRight", true) => pan(-1.0, 0.0),
                ("ArrowUp", true) => pan(0.0, 1.0),
                ("ArrowDown", true) => pan(0.0, -1.0),
                _ => return,
            }
            event.prevent_default();
        }
    };
    let zoom =
        |factor| look.reform(move |_| camera.zoomed(factor, (viewport.width / 2.0, viewport.height / 2.0)));

    let nodes = Nodes { shown, numbered: tree.nodes(), drawing: &drawing, highlighter: &highlighter, on };
    let in_sight = viewport.columns_in_sight(camera);
    let is_handled = handling.camera.is_some() || camera.zoom != 1.0;
    let columns = if is_handled { viewport.columns_touched(camera) } else { in_sight.clone() };
    let items = || drawing.layout.items.iter().filter(|placed| columns.contains(&placed.column));
    // Left to itself, the camera shows no node in part. An edge that leaves the box says that there are more.
    let whole_items = || items().filter(|placed| is_handled || viewport.holds_rows_of(placed, camera));
    let levels = tree.levels.iter().enumerate().filter(|(column, _)| columns.contains(column));
    let view = format!("{}scale({:.3})", moved(camera.x, camera.y + HEADINGS), camera.zoom);
    let class = classes!("plot", "tree", handling.camera.map(|_| "handled"));
    html! {
        <>
            <div class="panel-tools">
                <span class="hint">{whereabouts(tree, in_sight)}</span>
                if handling.camera.is_some() || handling.layout_zoom != 1.0 {
                    <button class="small quiet" onclick={reset}>{say!("Reset view")}</button>
                }
                <div class="zoom-tools">
                    {icon_button("minus", say!("Zoom out"), zoom(0.8))}
                    {icon_button("add", say!("Zoom in"), zoom(1.25))}
                    if !viewport.holds_all(camera) || handling.camera.is_some() {
                        {icon_button("fit", say!("Fit all that is drawn"), look.reform(move |_| viewport.showing_all()))}
                    }
                </div>
                {shown.tools(Some((handling.folds.clone(), drawing.rows)))}
            </div>
            <div {class} ref={node} {onpointerdown} {onpointermove} {onwheel} {onkeydown} onpointerleave={let_go}>
                if size.0 > 0.0 {
                    <svg width={px(size.0)} height={px(size.1)} viewBox={view_box(size, scale)}
                        role="group" aria-label={say!("Nodes, with a column for each task")}>
                        <g class="world" style={view}>
                            <g aria-hidden="true">{for whole_items().filter_map(|placed| nodes.beam(placed))}</g>
                            <g class="edges">{for items().map(|placed| nodes.edge(placed))}</g>
                            {elements((columns.start == 0).then(|| drawing.root(0.0)).as_slice())}
                            <g>{for whole_items().map(|placed| nodes.item(placed))}</g>
                        </g>
                        {rect("headings", 0.0, 0.0, size.0, HEADINGS)}
                        <g>{for levels.map(|(column, task)| nodes.heading(task, column, camera))}</g>
                    </svg>
                }
            </div>
            {shown.footer(pointed.as_ref().and_then(|key| nodes.describe(key)), false)}
        </>
    }
}
