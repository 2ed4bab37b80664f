//! The amounts of work that subsets of the remaining tasks add up to. A machine's room is worth no more than
//! the largest of them that fits, which makes the fluid bound far tighter.

/// Sums this close, relatively, differ only in the order of adding.
const SAME: f64 = 1e-13;

/// From the last level up, for as many levels as memory allows.
pub(super) struct Sums(Vec<Table>);

pub(super) struct Table {
    /// Rising, from 0.
    sums: Vec<f64>,
    /// The range is cut into equal buckets: this many to a unit of work, each beginning at this index.
    scale: f64,
    starts: Vec<u32>,
}

impl Sums {
    pub(super) fn new(works: &[f64], most_sums: usize) -> Self {
        let mut tables = vec![Table::new(vec![0.0])];
        let mut total = 0;
        for &work in works.iter().rev() {
            let without = &tables[tables.len() - 1].sums;
            if total + 2 * without.len() > most_sums {
                break;
            }
            let mut sums: Vec<f64> =
                without.iter().copied().chain(without.iter().map(|sum| sum + work)).collect();
            sums.sort_by(f64::total_cmp);
            sums.dedup_by(|next, kept| *next - *kept <= SAME * *next);
            total += sums.len();
            tables.push(Table::new(sums));
        }
        Self(tables)
    }

    pub(super) fn of_last(&self, tasks: usize) -> Option<&Table> {
        self.0.get(tasks)
    }
}

impl Table {
    fn new(sums: Vec<f64>) -> Self {
        let buckets = 2 * sums.len();
        let largest = sums[sums.len() - 1];
        let scale = (buckets as f64 / largest).min(f64::MAX);
        let mut starts = vec![0; buckets + 2];
        sums.iter().for_each(|sum| starts[(sum * scale) as usize + 1] += 1);
        (1..starts.len()).for_each(|bucket| starts[bucket] += starts[bucket - 1]);
        Self { sums, scale, starts }
    }

    /// The largest sum that fits a room of 0 or more.
    #[inline]
    pub(super) fn within(&self, room: f64) -> f64 {
        if room >= self.sums[self.sums.len() - 1] {
            return room;
        }
        let bucket = (room * self.scale) as u32 as usize;
        let first = self.starts[bucket] as usize;
        let end = self.starts[bucket + 1] as usize;
        self.sums[first + self.sums[first..end].partition_point(|&sum| sum <= room) - 1]
    }
}
