//! Colours. On the page they follow the theme; a file has those of the light one.

use crate::picture::chart::Paint;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour {
    pub on_page: &'static str,
    pub in_file: &'static str,
}

const fn themed(on_page: &'static str, in_file: &'static str) -> Colour {
    Colour { on_page, in_file }
}

const fn fixed(value: &'static str) -> Colour {
    themed(value, value)
}

pub const SURFACE: Colour = themed("var(--surface)", "#ffffff");
pub const RAISED: Colour = themed("var(--raised)", "#f4f5f9");
pub const LINE: Colour = themed("var(--line)", "#e2e4ec");
pub const LINE_STRONG: Colour = themed("var(--line-strong)", "#b9becd");
pub const INK: Colour = themed("var(--ink)", "#1b1f2e");
pub const MUTED: Colour = themed("var(--muted)", "#596076");
pub const ACCENT: Colour = themed("var(--accent)", "#4353d9");
pub const GOOD: Colour = themed("var(--good)", "#0b6f55");
pub const BAD: Colour = themed("var(--bad)", "#b72e22");
pub const CAUTION: Colour = themed("var(--caution)", "#8a5200");
pub const ACCENT_SOFT: Colour = themed("var(--accent-soft)", "#eaedff");
pub const GOOD_SOFT: Colour = themed("var(--good-soft)", "#dff5ed");
pub const BAD_SOFT: Colour = themed("var(--bad-soft)", "#fdecea");
pub const GREEDY: Colour = themed("var(--greedy)", "#d97a00");
pub const LDS: Colour = themed("var(--lds)", "#00917a");
pub const ON_ACCENT: Colour = themed("var(--on-accent)", "#ffffff");
/// Text on a `soft` colour.
pub(super) const ON_SOFT: Colour = fixed("#161a26");

/// Patterns, for on top of a `soft` colour and for on the bare surface.
pub(super) const HATCH: Colour = fixed("url(#chart-hatch)");
pub(super) const DOTS: Colour = fixed("url(#chart-dots)");
pub(super) const BARE_HATCH: Colour = fixed("url(#chart-bare-hatch)");
pub(super) const BARE_DOTS: Colour = fixed("url(#chart-bare-dots)");

const TASKS: [&str; 8] =
    ["#77aadd", "#ee8866", "#eedd88", "#44bb99", "#ffaabb", "#99ddff", "#bbcc33", "#aaaa00"];
const SOFT_SERIES: [&str; 8] =
    ["#77aadd", "#f2a26b", "#44bb99", "#c5a3e0", "#eedd88", "#ffaabb", "#99ddff", "#bbcc33"];
const STRONG_SERIES: [Colour; 8] = [
    themed("var(--series-0)", "#2a6fbb"),
    themed("var(--series-1)", "#d2601a"),
    themed("var(--series-2)", "#00866f"),
    themed("var(--series-3)", "#8a4fb8"),
    themed("var(--series-4)", "#9a7b00"),
    themed("var(--series-5)", "#cc4778"),
    themed("var(--series-6)", "#1595bd"),
    themed("var(--series-7)", "#667a00"),
];

/// For areas. It carries dark text, in both themes.
pub fn soft(paint: Paint) -> Colour {
    fixed(match paint {
        Paint::Neutral => "#aab0c0",
        Paint::Task(row) => TASKS[row % TASKS.len()],
        Paint::Series(index) => SOFT_SERIES[index % SOFT_SERIES.len()],
        Paint::Accent => "#a3aeff",
        Paint::Good => "#74d3b4",
        Paint::Bad => "#ff9a8e",
    })
}

/// For lines and small marks. It stands out from the surface.
pub fn strong(paint: Paint) -> Colour {
    match paint {
        Paint::Neutral => MUTED,
        Paint::Task(_) => soft(paint),
        Paint::Series(index) => STRONG_SERIES[index % STRONG_SERIES.len()],
        Paint::Accent => ACCENT,
        Paint::Good => GOOD,
        Paint::Bad => BAD,
    }
}
