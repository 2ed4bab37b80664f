//! The matrix as a chart, for exports.

use super::{Scene, share};
use crate::picture::chart::{Body, Chart, Grid, Key, Look, Paint, Texture};

impl Scene<'_> {
    pub(super) fn heat_map(&self) -> Chart {
        let matrix = &self.world.model.matrix;
        let cell = |own, neighbour| {
            let (entry, is_conflict) =
                (matrix.entry(own, neighbour), matrix.is_conflict(matrix.affinity(own, neighbour)));
            let (paint, texture) =
                if is_conflict { (Paint::Bad, Texture::Alarm) } else { (Paint::Accent, Texture::Solid) };
            let detail =
                format!("Beside {}, {} runs at ×{}.", self.kind(neighbour), self.kind(own), share(entry));
            (1.0 - entry, Look { paint, texture, label: share(entry), detail, ..Look::default() })
        };
        let grid = Grid {
            row_title: "Task".into(),
            column_title: "Neighbour".into(),
            rows: matrix.names.clone(),
            columns: matrix.names.clone(),
            cells: matrix
                .kinds()
                .map(|own| matrix.kinds().map(|neighbour| cell(own, neighbour)).collect())
                .collect(),
        };
        let mut chart = Chart::new("matrix", "Speed beside a neighbour", self.currency(), Body::Grid(grid));
        chart.legend.push(Key::Area(
            Paint::Bad,
            Texture::Alarm,
            format!("conflict: affinity below {}", share(matrix.threshold)),
        ));
        chart
    }
}
