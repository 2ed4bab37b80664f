//! Has the browser turn an SVG file into a PNG.

use crate::web::browser::download_blob;
use gloo::file::{Blob, ObjectUrl};
use gloo::utils::document;
use js_sys::Promise;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

/// Sharp on a projector and in print.
const SCALE: f64 = 2.0;
/// What every browser's canvas can hold.
const MOST_PIXELS: f64 = 16e6;
const LONGEST_SIDE: f64 = 16_000.0;

/// An error is a sentence for the user.
pub async fn save_png(file_name: &str, svg: &str) -> Result<(), String> {
    let png =
        png(svg).await.map_err(|_| say!("This browser could not make a PNG. Download the SVG instead."))?;
    download_blob(file_name, png.into());
    Ok(())
}

async fn png(svg: &str) -> Result<web_sys::Blob, JsValue> {
    let url = ObjectUrl::from(Blob::new_with_options(svg, Some("image/svg+xml")));
    let image = HtmlImageElement::new()?;
    image.set_src(&url);
    JsFuture::from(image.decode()).await?;
    let (width, height) = (f64::from(image.natural_width()), f64::from(image.natural_height()));
    let scale = SCALE.min((MOST_PIXELS / (width * height)).sqrt()).min(LONGEST_SIDE / width.max(height));
    let (width, height) = ((width * scale).floor(), (height * scale).floor());
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
    let encoded = Promise::new(&mut |resolve, reject| {
        let _ = canvas.to_blob(&resolve).map_err(|error| reject.call1(&JsValue::NULL, &error));
    });
    JsFuture::from(encoded).await?.dyn_into()
}
