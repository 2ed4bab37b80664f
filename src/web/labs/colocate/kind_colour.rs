//! The colours of the kinds of work.

/// The class that gives a kind the colour that it has in the charts.
pub(super) fn kind_colour(kinds: &[&str], kind: &str) -> String {
    kinds
        .iter()
        .position(|&known| known == kind)
        .map_or("task-many".into(), |index| format!("series-{}", index % 8))
}
