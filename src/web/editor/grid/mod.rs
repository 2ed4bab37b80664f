//! Draws a `scenario::grid::Grid` as an ARIA grid of text boxes, and tells it of keys, clicks and the clipboard.

mod bulk;
mod clipboard;
mod controller;
mod dom;
mod footer;
mod headings;
mod keys;
mod pointer;
mod row_view;
mod table;

pub(super) use table::RowTable;
