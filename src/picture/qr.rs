//! A link as a QR code, for the back row of a lecture hall.

use crate::base::problem::Problem;
use crate::base::words::grouped;
use qrcode::{Color, EcLevel, QrCode};

/// The standard asks for this many blank modules on each side.
const QUIET_ZONE: usize = 4;

/// The side of the square, and an SVG path of its dark modules.
pub fn draw(link: &str) -> Result<(usize, String), Problem> {
    // A screen is not scratched or stained, so the least error correction gives the largest modules.
    let code = QrCode::with_error_correction_level(link, EcLevel::L).map_err(|_| {
        let cause = say!("its {count} characters are more than a QR code holds", count = grouped(link.len()));
        Problem::new(say!("the link"), cause, say!("Use a smaller scenario, or post the link itself"))
    })?;
    let width = code.width();
    let dark = code.into_colors().into_iter().enumerate().filter(|&(_, colour)| colour == Color::Dark);
    let module =
        |(index, _)| format!("M{} {}h1v1h-1z", index % width + QUIET_ZONE, index / width + QUIET_ZONE);
    Ok((width + 2 * QUIET_ZONE, dark.map(module).collect()))
}
