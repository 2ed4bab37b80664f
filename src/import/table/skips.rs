//! The rows of a table that stand for no machine or task.

use super::Table;
use super::cells::is_missing;
use super::column::{Column, find};
use super::grid::Row;
use super::tally::Cause;
use crate::base::number::equal;

pub(super) struct Skips<'a> {
    table: &'a Table,
    columns: &'a [Column],
    header: Option<Row<'a>>,
    /// The rows above the footnotes.
    body: usize,
    /// Its column, if some row has one.
    price: Option<usize>,
}

impl<'a> Skips<'a> {
    pub(super) fn new(table: &'a Table, columns: &'a [Column]) -> Self {
        let is_footnote =
            |row: &Row| is_remark(table, *row) && row.filled().all(|text| text.contains([' ', ':']));
        let body = table.data().len() - table.data().rev().take_while(is_footnote).count();
        let price = find(columns, "price").map(|column| column.index);
        let price = price.filter(|&price| table.data().any(|row| !row.text(price).is_empty()));
        Self { table, columns, header: table.header(), body, price }
    }

    /// `index` counts from the first row of data.
    pub(super) fn cause(&self, index: usize, row: Row) -> Option<Cause> {
        if index >= self.body || (row.text(0).starts_with('#') && is_remark(self.table, row)) {
            Some(Cause::OnlyRemark)
        } else if self.header.is_some_and(|header| header.texts().eq(row.texts())) {
            Some(Cause::RepeatedHeader)
        } else if index + 1 == self.body && self.is_total(row) {
            Some(Cause::Totals)
        } else if row.width <= self.table.width && self.price.is_some_and(|price| is_missing(row.text(price)))
        {
            // Reading these as 0 would make them the bargain of every plan.
            Some(Cause::NoPrice)
        } else {
            None
        }
    }

    /// A task may be named "total", so the numbers have to agree too.
    fn is_total(&self, last: Row) -> bool {
        let body = self.body;
        let says_total = last.filled().any(|text| {
            ["total", "totals", verbatim!("grand total"), "sum"]
                .contains(&text.trim_end_matches(':').to_lowercase().as_str())
        });
        let is_sum = |column: &Column| {
            let value = |row: Row| column.number(row);
            value(last).map(|total| equal(total, self.table.data().take(body - 1).filter_map(value).sum()))
        };
        let mut sums = self.columns.iter().filter(|column| column.spelling().is_some()).filter_map(is_sum);
        // An exported table has a count in every row, which a total would not leave at 1.
        let is_one_row = find(self.columns, "count").is_some_and(|count| last.cell(count.index).text == "1");
        // No program writes one, and its sums would include the rows that were left out.
        let is_added = self.table.is_log()
            && find(self.columns, "name").is_some_and(|name| last.text(name.index).is_empty());
        says_total && is_added
            || says_total
                && body > 1
                && !is_one_row
                && sums.clone().next().is_none_or(|_| sums.any(|is_sum| is_sum))
    }
}

fn is_remark(table: &Table, row: Row) -> bool {
    table.width > 1 && row.filled().count() == 1
}
