//! Finds a table's decimal mark.

use super::Table;
use super::column::Column;
use super::date::Date;
use super::field::Shape;
use crate::base::spelling::{self, Evidence, Mark};

impl Table {
    /// `1,234` is settled by the user, or by the other numbers of its column, or by those of the table, or by
    /// the habit that goes with the delimiter. Otherwise it stays open, and its row is refused.
    pub(super) fn settle_decimals(&self, columns: &mut [Column], chosen: Option<Mark>) {
        let mut numeric: Vec<&mut Column> = columns
            .iter_mut()
            .filter(|column| column.field.dimension().is_some() && column.reader.is_none())
            .collect();
        let mut sure = vec![[false; 2]; numeric.len()];
        let mut either = [false; 2];
        for row in self.data() {
            for (column, sure) in numeric.iter_mut().zip(&mut sure) {
                let cell = row.cell(column.index);
                match if cell.is_number
                    || !cell.text.contains(['.', ','])
                    || (column.field.shape == Shape::Moment && Date::new(cell.text).is_some())
                {
                    Evidence::None
                } else {
                    spelling::evidence(cell.text)
                } {
                    Evidence::Sure(mark) => sure[mark as usize] = true,
                    Evidence::Either(mark) => {
                        either[mark as usize] = true;
                        column.doubtful.get_or_insert_with(|| cell.text.to_owned());
                    }
                    Evidence::None => {}
                }
            }
        }
        let only = |seen: [bool; 2]| match seen {
            [true, false] => Some(Mark::Point),
            [false, true] => Some(Mark::Comma),
            _ => None,
        };
        let in_table = [0, 1].map(|mark| sure.iter().any(|seen| seen[mark]));
        let habit = match (self.delimiter, only(either)) {
            _ if in_table == [true; 2] => None,
            (Some(b','), _) => Some(Mark::Point),
            (Some(b';'), mark) => mark.filter(|&mark| mark == Mark::Comma),
            (_, mark) => mark.filter(|&mark| mark == Mark::Point),
        };
        for (column, sure) in numeric.into_iter().zip(sure) {
            let shown = only(sure).or(only(in_table));
            column.decimal = chosen.or(shown).or(habit);
            // Nobody wonders about 1.234 between commas.
            if shown.is_some() || (self.delimiter == Some(b',') && !either[Mark::Comma as usize]) {
                column.doubtful = None;
            }
        }
    }
}
