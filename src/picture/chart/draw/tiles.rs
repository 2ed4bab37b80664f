//! A map of machines. Tiles are as large as lets them all be in sight, and show what their size allows.

use super::drawing::{Drawing, Layer, MARGIN, Room, Spot, Words};
use super::looks;
use super::palette::{self, BAD, BARE_DOTS, BARE_HATCH, Colour, LINE, LINE_STRONG, MUTED, RAISED};
use super::shape::{Anchor, Area, FONT, SMALL_FONT, Shape};
use crate::base::units::rounded;
use crate::picture::chart::{Look, Paint, Texture, Tile, Tiles};
use crate::picture::label;

/// The least width and the height of a tile with its gap, from the largest down.
const SIZES: [(f64, f64); 13] = [
    (170.0, 112.0),
    (140.0, 92.0),
    (116.0, 72.0),
    (100.0, 60.0),
    (86.0, 52.0),
    (78.0, 46.0),
    (70.0, 42.0),
    (44.0, 26.0),
    (30.0, 20.0),
    (22.0, 16.0),
    (16.0, 13.0),
    (12.0, 12.0),
    (9.0, 9.0),
];
/// For a few tiles in a large box on the page.
const SPACIOUS: (f64, f64) = (220.0, 180.0);
/// How many of the sizes have room for a name.
const NAMED_SIZES: usize = 7;
/// So few tiles scroll rather than lose their names.
const FEW_TILES: usize = 60;
/// A lower tile shows only its fullest gauge.
const GAUGED: f64 = 14.0;
/// The height of a gauge that has its name and amount beside it.
const GAUGE_LINE: f64 = 14.0;
const HEADING: f64 = 17.0;
const BETWEEN_GROUPS: f64 = 8.0;

/// A group's corner, and how many tiles it has in a row.
type Block = (f64, f64, usize);

pub(super) fn draw(drawing: &mut Drawing, body: &Tiles, room: Room) {
    let count: usize = body.groups.iter().map(|(_, tiles)| tiles.len()).sum();
    let sizes = &SIZES[..if count <= FEW_TILES { NAMED_SIZES } else { SIZES.len() }];
    let width = room.width - 2.0 * MARGIN + 3.0;
    let stretched = |(least, height): (f64, f64)| (width / (width / least).floor().max(1.0), height);
    // Small groups stand side by side, and may need the slack that stretching would use up.
    let spacious = room.is_fixed.then_some(&SPACIOUS);
    let mut choices = spacious.into_iter().chain(sizes).flat_map(|&size| [stretched(size), size]);
    let fitting = choices.find(|&size| arrange(body, size, width).1 <= room.height);
    let size = fitting.unwrap_or(stretched(sizes[sizes.len() - 2]));
    let (blocks, height) = arrange(body, size, width);
    drawing.height = if room.is_fixed { room.height.max(height) } else { height + 2.0 };

    if is_tiny(size) {
        let words = say!("Each tile shows its fullest gauge.");
        drawing.add(Shape::fitted((MARGIN, 8.0), &words, width, SMALL_FONT, Anchor::Start).fill(MUTED));
    }
    let gap = if size.1 >= 40.0 {
        4.0
    } else if size.1 >= 16.0 {
        2.0
    } else {
        1.0
    };
    for ((name, tiles), (x, y, columns)) in body.groups.iter().zip(blocks) {
        let top = y + heading_height(name);
        let room = block_width(name, tiles.len(), size, width) - 2.0;
        drawing.add(
            Shape::fitted((MARGIN + x, y + 8.0), name, room, SMALL_FONT, Anchor::Start).fill(MUTED).bold(),
        );
        for (index, tile) in tiles.iter().enumerate() {
            let left = MARGIN + x + (index % columns) as f64 * size.0;
            let top = top + (index / columns) as f64 * size.1;
            let area =
                Area::new(left.round(), top, (left + size.0).round() - left.round() - gap, size.1 - gap);
            draw_tile(drawing, area, tile, &body.gauges);
        }
    }
}

fn is_tiny(size: (f64, f64)) -> bool {
    size.1 <= GAUGED
}

fn heading_height(name: &str) -> f64 {
    if name.is_empty() { 0.0 } else { HEADING }
}

fn block_width(name: &str, tiles: usize, size: (f64, f64), width: f64) -> f64 {
    (tiles as f64 * size.0).max(label::width(name, SMALL_FONT).min(130.0) + 4.0).min(width)
}

/// Puts the groups on shelves. Returns their places, and the height of it all.
fn arrange(body: &Tiles, size: (f64, f64), width: f64) -> (Vec<Block>, f64) {
    let columns = ((width + 0.01) / size.0).floor().max(1.0) as usize;
    let top = if is_tiny(size) { HEADING } else { 2.0 };
    let mut x = 0.0;
    let mut y = top;
    let mut bottom = top;
    let place = |(name, tiles): &(String, Vec<Tile>)| {
        let own_width = block_width(name, tiles.len(), size, width);
        if x > 0.0 && x + own_width > width + 0.01 {
            (x, y) = (0.0, bottom);
        }
        let block = (x, y, columns);
        bottom = bottom.max(y + heading_height(name) + tiles.len().div_ceil(columns) as f64 * size.1);
        x += own_width + BETWEEN_GROUPS;
        block
    };
    (body.groups.iter().map(place).collect(), bottom)
}

fn gauge_colour(index: usize) -> Colour {
    palette::strong([Paint::Accent, Paint::Series(2), Paint::Series(4), Paint::Series(3)][index % 4])
}

/// Shows a gauge's place among the others, so that it is not known by colour alone.
pub(super) fn gauge_key(index: usize, gauges: usize) -> Vec<Shape> {
    let pitch = 12.0 / gauges as f64;
    let bar = |nth: usize| {
        let area = Area::new(1.0, 1.5 + nth as f64 * pitch, 16.0, pitch - 1.0);
        Shape::rect(area, 1.0).fill(if nth == index { gauge_colour(index) } else { LINE })
    };
    (0..gauges).map(bar).collect()
}

fn draw_tile(drawing: &mut Drawing, area: Area, tile: &Tile, gauge_names: &[String]) {
    let look = &tile.look;
    let is_named = area.height >= 36.0;
    let rect = || Shape::rect(area, if is_named { 5.0 } else { 1.5 });
    let is_faint = look.texture == Texture::Faint;
    drawing.add(match look.paint {
        _ if is_faint && is_named => rect().stroke(LINE_STRONG, 1.0).dashed(),
        _ if is_faint => rect().stroke(LINE, 0.8),
        Paint::Neutral if is_named => rect().fill(RAISED).stroke(LINE_STRONG, 0.7),
        Paint::Neutral => rect().fill(LINE),
        paint => rect().fill(palette::soft(paint)).faded(0.25).stroke(palette::soft(paint), 1.0),
    });
    // It must not drown the text of a large tile.
    let weight = if is_named { 0.45 } else { 1.0 };
    match look.texture {
        Texture::Hatched => drawing.add(rect().fill(BARE_HATCH).faded(weight)),
        Texture::Dotted => drawing.add(rect().fill(BARE_DOTS).faded(weight)),
        _ => {}
    }
    let machine = &tile.machine;
    let heading = if look.detail.is_empty() { &machine.name } else { "" };
    let words = Words::Given(heading.into(), look.detail.clone());
    drawing.spots.push(Spot {
        area,
        layer: Layer::Ground,
        words,
        task: None,
        machine: Some(machine.clone()),
    });
    let strength = if is_faint { 0.35 } else { 1.0 };
    if is_named {
        draw_inside(drawing, area, tile, gauge_names, strength);
    } else if area.height >= GAUGED {
        draw_gauges(drawing, area.inset(2.0), tile, strength, false);
    } else if let Some((index, fullest)) = fullest(tile) {
        let height = (area.height * fullest.min(1.0)).max(1.0);
        let level = Area { y: area.bottom() - height, height, ..area };
        drawing.add(Shape::rect(level, 0.0).fill(gauge_colour(index)).faded(0.7 * strength));
    }
    if look.texture == Texture::Alarm {
        drawing.add(rect().stroke(BAD, if is_named { 2.0 } else { 1.5 }));
    }
    drawing.ring(area.inset(-0.6), look);
}

/// The index and share of a tile's fullest gauge, unless all are empty.
fn fullest(tile: &Tile) -> Option<(usize, f64)> {
    let used = tile
        .gauges
        .iter()
        .enumerate()
        .filter_map(|(index, share)| Some((index, share.filter(|&share| share > 0.0)?)));
    used.rev().max_by(|a, b| a.1.total_cmp(&b.1))
}

fn draw_inside(drawing: &mut Drawing, area: Area, tile: &Tile, gauge_names: &[String], strength: f64) {
    let is_large = area.height >= 84.0;
    let inner = area.inset(if area.height >= 56.0 { 5.0 } else { 3.0 });
    let font = if is_large { FONT } else { SMALL_FONT };
    let y = inner.y + font / 2.0;
    let label_width = label::width(&tile.look.label, font);
    let name_width = label::width(&tile.machine.name, font);
    let has_label = label_width > 0.0 && name_width.min(64.0) + label_width + 3.0 <= inner.width;
    let room = inner.width + 2.0 - if has_label { label_width + 3.0 } else { 0.0 };
    let name =
        Shape::text((inner.x, y), &label::fit_words(&tile.machine.name, room, font), font, Anchor::Start);
    drawing.add(if strength < 1.0 { name.fill(MUTED) } else { name });
    if has_label {
        drawing.add(Shape::text((inner.right(), y), &tile.look.label, font, Anchor::End).fill(MUTED));
    }

    let pitch = if is_large {
        GAUGE_LINE
    } else if area.height >= 56.0 {
        4.0
    } else {
        3.0
    };
    let height = (pitch * tile.gauges.len() as f64).min(inner.height / 2.0);
    let mut gauges = Area { y: inner.bottom() - height + 1.0, height, ..inner };
    if is_large && height >= GAUGE_LINE * tile.gauges.len() as f64 {
        for (index, (name, share)) in gauge_names.iter().zip(&tile.gauges).enumerate() {
            let y = gauges.y + (index as f64 + 0.5) * height / tile.gauges.len() as f64;
            let amount = share.map_or("–".into(), |share| rounded(100.0 * share, 0) + "%");
            drawing.add(Shape::fitted((inner.x, y), name, 52.0, SMALL_FONT, Anchor::Start).fill(MUTED));
            drawing
                .add(Shape::fitted((inner.right(), y), &amount, 36.0, SMALL_FONT, Anchor::End).fill(MUTED));
        }
        gauges = Area::new(gauges.x + 54.0, gauges.y, gauges.width - 91.0, height);
    }
    draw_gauges(drawing, gauges, tile, strength, true);
    let top = inner.y + font + 3.0;
    draw_contents(drawing, Area::new(inner.x, top, inner.width, gauges.y - top - 1.0), tile);
}

fn draw_gauges(drawing: &mut Drawing, area: Area, tile: &Tile, strength: f64, has_tracks: bool) {
    let pitch = area.height / tile.gauges.len() as f64;
    let thickness = (pitch - 1.0).clamp(1.0, 5.0);
    for (index, share) in tile.gauges.iter().enumerate() {
        let Some(share) = *share else { continue };
        let track = Area {
            y: area.y + index as f64 * pitch + ((pitch - thickness) / 2.0).floor(),
            height: thickness,
            ..area
        };
        drawing.shapes.extend(has_tracks.then(|| Shape::rect(track, 2.0).fill(LINE_STRONG).faded(0.4)));
        if share > 0.0 {
            let used = Area { width: (track.width * share.min(1.0)).max(1.0), ..track };
            let colour = if share > 1.0 + 1e-9 { BAD } else { gauge_colour(index) };
            drawing.add(Shape::rect(used, 2.0).fill(colour).faded(strength));
        }
    }
}

/// A square for each copy while they fit, and otherwise a strip in proportion.
fn draw_contents(drawing: &mut Drawing, area: Area, tile: &Tile) {
    let total: f64 = tile.contents.iter().map(|(copies, _)| f64::from(*copies)).sum();
    let holds = |&pitch: &f64| (area.width / pitch).floor() * (area.height / pitch).floor() >= total;
    let pitch = [16.0, 13.0, 11.0, 9.0, 7.0, 6.0].into_iter().find(holds);
    let mut put = |area: Area, copies: u32, look: &Look| {
        looks::block(&mut drawing.shapes, area, look);
        drawing.ring(area, look);
        drawing.spot(area, Layer::Shape, look, Some(&tile.machine), &|| {
            say!("× {copies} on {machine}.", copies, machine = tile.machine.name)
        });
    };
    let mut before = 0.0;
    for &(copies, ref look) in tile.contents.iter().filter(|(copies, _)| *copies > 0) {
        if let Some(pitch) = pitch {
            let columns = (area.width / pitch).floor();
            for nth in (0..copies).map(|copy| before + f64::from(copy)) {
                let (x, y) = (area.x + nth % columns * pitch, area.y + (nth / columns).floor() * pitch);
                put(Area::new(x, y, pitch - 0.6, pitch - 1.4), copies, look);
            }
        } else {
            let x = area.x + area.width * before / total;
            let width = area.width * f64::from(copies) / total;
            put(Area::new(x, area.y, width.max(0.8), (area.height - 1.0).min(18.0)), copies, look);
        }
        before += f64::from(copies);
    }
}
