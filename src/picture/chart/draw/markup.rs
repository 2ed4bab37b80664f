//! Shapes as SVG, for the page and for files. All of the users' text passes through `escaped`.

use super::palette::{Colour, MUTED, ON_SOFT};
use super::shape::{Anchor, Form, Px, Shape, Xy};
use std::fmt::{Display, Write};

#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    Page,
    File,
}

impl Medium {
    fn value(self, colour: Colour) -> &'static str {
        if self == Self::Page { colour.on_page } else { colour.in_file }
    }
}

/// Text for inside an XML or HTML element or attribute. What XML cannot hold becomes a space.
pub fn escaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            ..' ' | '\u{fffe}' | '\u{ffff}' => out.push(' '),
            _ => out.push(character),
        }
    }
    out
}

/// Elements with plain attributes and no style sheet, which slide and drawing programs read alike.
pub fn markup<'a>(shapes: impl IntoIterator<Item = &'a Shape>, medium: Medium) -> String {
    let mut out = String::new();
    for shape in shapes {
        element(&mut out, shape, medium);
    }
    out
}

fn element(out: &mut String, shape: &Shape, medium: Medium) {
    if matches!(&shape.form, Form::Text { text, .. } | Form::Path(text) if text.is_empty()) {
        return;
    }
    out.extend(["<", shape.form.tag()]);
    attributes(shape, medium, &mut |name, value| {
        write!(out, r#" {name}="{value}""#).expect("a string takes any text");
    });
    match &shape.form {
        Form::Text { text, .. } => out.extend([">", &escaped(text), "</text>"]),
        _ => out.push_str("/>"),
    }
}

/// Calls `set` with each attribute of a shape's element. None holds a user's text.
pub fn attributes(shape: &Shape, medium: Medium, set: &mut dyn FnMut(&'static str, &dyn Display)) {
    match &shape.form {
        Form::Path(outline) => {
            set("d", outline);
            set("stroke-linejoin", &"round");
        }
        Form::Rect(area, radius) => {
            for (name, value) in
                [("x", area.x), ("y", area.y), ("width", area.width), ("height", area.height)]
            {
                set(name, &Px(value));
            }
            if *radius >= 1.0 {
                set("rx", &Px(*radius));
            }
        }
        Form::Text { at, size, anchor, weight, .. } => {
            set("x", &Px(at.0));
            // Many programs ignore `dominant-baseline`.
            set("y", &Px(at.1 + 0.35 * size));
            set("font-size", &Px(*size));
            match anchor {
                Anchor::Start => {}
                Anchor::Middle | Anchor::Upright => set("text-anchor", &"middle"),
                Anchor::End => set("text-anchor", &"end"),
            }
            if *anchor == Anchor::Upright {
                set("transform", &format_args!("rotate(-90 {})", Xy(*at)));
            }
            weight.inspect(|weight| set("font-weight", weight));
            if shape.stroke.is_some() {
                set("paint-order", &"stroke");
                set("stroke-linejoin", &"round");
            }
        }
    }
    set("fill", &shape.fill.map_or("none", |colour| medium.value(colour)));
    if shape.opacity < 1.0 {
        let name = if shape.fill.is_some() { "fill-opacity" } else { "stroke-opacity" };
        set(name, &format_args!("0.{:02}", (shape.opacity * 100.0) as u32));
    }
    if let Some((colour, width)) = shape.stroke {
        set("stroke", &medium.value(colour));
        set("stroke-width", &Px(width));
    }
    shape.dashes.inspect(|lengths| set("stroke-dasharray", lengths));
    if shape.has_round_ends {
        set("stroke-linecap", &"round");
    }
    shape.class.filter(|_| medium == Medium::Page).inspect(|class| set("class", class));
}

/// The definitions of the textures, which a document needs once.
pub fn patterns(medium: Medium) -> String {
    let mut out = String::from("<defs>");
    for (prefix, colour, opacity) in [("chart", ON_SOFT, "0.38"), ("chart-bare", MUTED, "0.55")] {
        let tile = r#"width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)""#;
        let paint = format!(r#"fill="{}" fill-opacity="{opacity}""#, medium.value(colour));
        out += &format!(
            r#"<pattern id="{prefix}-hatch" {tile}><rect x="2" width="1.3" height="6" {paint}/></pattern>"#
        );
        out += &format!(
            r#"<pattern id="{prefix}-dots" {tile}><circle cx="3" cy="3" r="1.3" {paint}/></pattern>"#
        );
    }
    out + "</defs>"
}
