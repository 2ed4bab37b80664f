//! The matrix as a chart, for exports.

use super::context::{View, share};
use crate::picture::chart::{Body, Chart, Grid, Key, Look, Paint, Texture};

impl View<'_> {
    pub(super) fn heat_map(&self) -> Chart {
        let matrix = &self.state.model.matrix;
        let cell = |own, neighbour| {
            let entry = matrix.entry(own, neighbour);
            let is_conflict = matrix.is_conflict(matrix.affinity(own, neighbour));
            let (paint, texture) =
                if is_conflict { (Paint::Bad, Texture::Alarm) } else { (Paint::Accent, Texture::Solid) };
            let [kind, other] = [own, neighbour].map(|kind| self.kind(kind));
            let rate = share(entry);
            let detail = say!("Beside {other}, {kind} runs at ×{rate}.", other, kind, rate);
            (1.0 - entry, Look { paint, texture, label: rate, detail, ..Look::default() })
        };
        let row = |own| matrix.kinds().map(|neighbour| cell(own, neighbour)).collect();
        let grid = Grid {
            row_title: say!("Task"),
            column_title: say!("Neighbour"),
            rows: matrix.names.clone(),
            columns: matrix.names.clone(),
            cells: matrix.kinds().map(row).collect(),
        };
        let conflict = say!("conflict: affinity below {threshold}", threshold = share(matrix.threshold));
        let legend = vec![Key::Area(Paint::Bad, Texture::Alarm, conflict)];
        Chart { legend, ..self.chart("matrix", &say!("Speed beside a neighbour"), Body::Grid(grid)) }
    }
}
