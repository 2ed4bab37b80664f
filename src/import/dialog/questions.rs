//! What the dialog asks about a log and about a table.

use super::form::{Asker, ColumnRow, Kind};
use crate::base::number;
use crate::base::problem::Problem;
use crate::base::spelling::{Dimension, Mark, Spelling};
use crate::import::excerpt::{Jobs, LogOptions};
use crate::import::log::Log;
use crate::import::table::{Column, ColumnChoice, Holds, Table, TableOptions};

pub(super) fn skip_bad_rows() -> String {
    say!("Skip the rows that cannot be read")
}

/// Of a log from the archive, Plan searches a handful of single-core tasks, and the other labs replay a stretch
/// as it was. A person's own log comes whole.
pub(super) fn log(
    asker: &mut Asker,
    archived: Option<&Log>,
    is_for_plan: bool,
) -> Result<LogOptions, Problem> {
    #[derive(Clone, Copy, PartialEq)]
    enum Extent {
        Batch,
        First,
        All,
    }
    let extents = [
        (say!("One batch"), Extent::Batch),
        (say!("The first jobs"), Extent::First),
        (say!("All jobs"), Extent::All),
    ];
    let usual = match archived {
        Some(_) if is_for_plan => Extent::Batch,
        Some(_) => Extent::First,
        None => Extent::All,
    };
    let extent = asker.choose(&say!("Jobs to take"), Kind::Buttons, &extents, usual);
    let mut amount = |label: &str, default: &str, dimension| {
        let text = asker.text(label, default);
        let spelling = Spelling { dimension, unit: None, decimal: Some(Mark::Point) };
        let value = (!text.trim().is_empty()).then(|| spelling.read(&text).map(|amount| amount.value));
        value.transpose().map_err(|problem| Problem { place: label.into(), ..problem })
    };
    let whole = |label: &str, value: f64| {
        number::whole(value).map_err(|problem| Problem { place: label.into(), ..problem })
    };
    // Every question is put before any failure returns, so that no box vanishes while another is wrong.
    let jobs = match extent {
        Extent::All => Ok(Jobs::All),
        Extent::First => amount(&say!("Jobs"), if is_for_plan { "6" } else { "1000" }, Dimension::Plain)
            .and_then(|count| whole(&say!("Jobs"), count.unwrap_or(0.0)).map(Jobs::First)),
        Extent::Batch => {
            let window =
                amount(&say!("Window, seconds"), &Jobs::SUGGESTED_WINDOW.to_string(), Dimension::Time);
            let window = window.map(|window| window.unwrap_or(0.0));
            let suggested =
                window.as_ref().ok().and_then(|&window| archived?.suggested_batch(window)).unwrap_or(1);
            let number = amount(&say!("Batch"), &suggested.to_string(), Dimension::Plain);
            window.and_then(|window| {
                Ok(Jobs::Batch {
                    window,
                    number: number?.map(|number| whole(&say!("Batch"), number)).transpose()?,
                })
            })
        }
    };
    let deadline_factor = amount(&say!("Deadline, in run times (optional)"), "", Dimension::Plain);
    let single_core = asker.tick(&say!("Treat every job as single-core"), usual == Extent::Batch);
    Ok(LogOptions { jobs: jobs?, single_core, deadline_factor: deadline_factor? })
}

pub(super) fn table(asker: &mut Asker, table: &Table) -> (TableOptions, Vec<ColumnRow>) {
    let mut options = TableOptions {
        skips_bad_rows: asker.answer(&skip_bad_rows()).is_some_and(|answer| !answer.is_empty()),
        is_in_dialog: true,
        ..TableOptions::default()
    };
    let kinds = [
        (say!("Machines"), Some(Holds::Machines)),
        (say!("Tasks"), Some(Holds::Tasks)),
        (say!("Leave out"), Some(Holds::Nothing)),
    ];
    let offered = &kinds[..if table.sheet.is_some() { 3 } else { 2 }];
    options.holds = asker.choose(&say!("The rows are"), Kind::Buttons, offered, table.holds(&options));
    let Some(holds) = options.holds.filter(|&holds| holds != Holds::Nothing) else {
        return (options, Vec::new());
    };

    // Machines and tasks have different fields, so each has answers of its own.
    let columns_asker = asker.within(holds.key());
    options.columns = choices(&columns_asker, table, holds);
    let mut columns = table.columns(holds, &options).unwrap_or_default();
    if columns.iter().any(|column| column.doubtful.is_some()) {
        let marks = [("1,234.5", Some(Mark::Point)), ("1.234,5", Some(Mark::Comma))];
        let guess = columns.iter().find(|column| column.doubtful.is_some()).and_then(|column| column.decimal);
        options.decimal = asker.choose(&say!("Numbers look like"), Kind::Buttons, &marks, guess);
        columns = table.columns(holds, &options).unwrap_or_default();
    }
    if Table::lacks_work(holds, &columns) {
        options.are_services = asker.tick(&say!("They are services, which never finish"), false);
    }
    let origin = table.origin(holds, &columns);
    let row = |column: &Column| column_row(&columns_asker, holds, column, table.first_cells(column, origin));
    let rows = columns.iter().map(row).collect();
    (options, rows)
}

fn field_label(heading: &str) -> String {
    say!("Read {heading} as", heading)
}

fn unit_label(heading: &str) -> String {
    say!("Unit of {heading}", heading)
}

/// Giving a field to one column takes it from any that had it before.
fn choices(asker: &Asker, table: &Table, holds: Holds) -> Vec<ColumnChoice> {
    let mut answered: Vec<(usize, &String, &str)> = table
        .headings()
        .iter()
        .filter_map(|heading| {
            let label = field_label(heading);
            Some((asker.recency(&label)?, heading, asker.answer(&label)?))
        })
        .collect();
    answered.sort_unstable();
    let mut choices: Vec<ColumnChoice> = Vec::new();
    for (_, heading, name) in answered {
        let Some(field) = holds.fields().find(|field| field.name == name) else { continue };
        let is_rival = choices.iter().any(|choice| choice.field == name) && !field.is_shared();
        choices.push(ColumnChoice {
            heading: heading.clone(),
            field: if is_rival { "label" } else { name }.into(),
            unit: None,
        });
    }
    let options = TableOptions { columns: choices.clone(), ..TableOptions::default() };
    for column in table.columns(holds, &options).unwrap_or_default() {
        let unit = asker.within(column.field.name).answer(&unit_label(&column.heading));
        if let Some(unit) = unit
            .filter(|unit| column.field.dimension().is_some_and(|dimension| dimension.unit(unit).is_some()))
        {
            choices.push(ColumnChoice {
                heading: column.heading,
                field: column.field.name.into(),
                unit: Some(unit.into()),
            });
        }
    }
    choices
}

fn column_row(asker: &Asker, holds: Holds, column: &Column, cells: Vec<String>) -> ColumnRow {
    let names = holds.fields().map(|field| field.name);
    let mut controls = vec![asker.settled(&field_label(&column.heading), column.field.name, names)];
    let units = column.field.dimension().map_or(&[][..], Dimension::units);
    if let Some(unit) = column.meaning.unit.or(units.first()) {
        let names = units.iter().map(|unit| unit.name);
        controls.push(asker.within(column.field.name).settled(
            &unit_label(&column.heading),
            unit.name,
            names,
        ));
    }
    ColumnRow { heading: column.heading.clone(), cells, controls }
}
