//! Decides how each column is read: the user's choices first, then the dialect's, then the headings.

use super::column::{Column, Decided, find, gives_work};
use super::date::{Date, usual_order};
use super::dialect::Preset;
use super::field::{Field, Holds, IGNORED, LABEL, Shape};
use super::header::is_amount;
use super::heading::{Heading, LABEL_PREFIX, Meaning};
use super::{ColumnChoice, Table, TableOptions};
use crate::base::problem::Problem;
use crate::base::spelling::{Dimension, Mark, Spelling};
use crate::base::words::{choose_from, quoted};

impl Table {
    pub(in crate::import) fn columns(
        &self,
        holds: Holds,
        options: &TableOptions,
    ) -> Result<Vec<Column>, Problem> {
        let dialect = self.dialect_for(holds);
        let headings = &self.headings[..if dialect.is_some() { self.headings.len() } else { self.width }];
        let undecided = |(index, heading): (usize, &String)| {
            let is_unnamed = self.header().is_some_and(|header| header.text(index).is_empty());
            Column::new(
                index,
                heading.clone(),
                if is_unnamed { &IGNORED } else { &LABEL },
                options.is_in_dialog,
            )
        };
        let mut columns: Vec<Column> = headings.iter().enumerate().map(undecided).collect();
        take_choices(self, holds, &options.columns, &mut columns)?;
        for preset in dialect.iter().flat_map(|dialect| &dialect.presets) {
            take_preset(preset, &mut columns);
        }
        self.read_headings(holds, &mut columns);
        self.settle_work(holds, &mut columns);
        self.guess_by_content(holds, &mut columns);
        self.settle_decimals(&mut columns, options.decimal);
        let moments = columns.iter().filter(|column| column.field.shape == Shape::Moment);
        let date_order =
            usual_order(moments.flat_map(|column| self.data().map(|row| row.text(column.index))));
        columns.iter_mut().for_each(|column| column.date_order = date_order);
        self.settle_currency(&mut columns)?;
        if !self.is_export() {
            self.settle_scales(holds, &mut columns);
        }
        Ok(columns)
    }

    /// The surest matches of a heading and a field go first.
    fn read_headings(&self, holds: Holds, columns: &mut [Column]) {
        let has_own_work =
            ["start", "end"].iter().all(|name| find(columns, name).is_some_and(Column::is_chosen));
        let mut matches = Vec::new();
        for (at, column) in columns.iter().enumerate().filter(|(_, column)| column.decided == Decided::Not) {
            let heading = Heading::new(&column.heading);
            let fields = holds.fields().filter(|field| !(field.name == "work" && has_own_work));
            let named = fields.filter_map(|field| Some((at, field, heading.meaning(field)?)));
            matches.extend(named.filter(|(_, field, meaning)| self.suits(column.index, field, meaning)));
        }
        matches.sort_by_key(|(_, _, meaning)| meaning.doubt);
        for (at, field, meaning) in matches {
            let is_taken = find(columns, field.name).is_some();
            match &mut columns[at] {
                column if column.decided != Decided::Not => {}
                column if is_taken => column.rival_for = column.rival_for.or(Some(field.name)),
                column => column.read_as(field, meaning, Decided::ByHeading),
            }
        }
    }

    /// A column headed `CPU` may well hold `Xeon`. Only a field's own name is believed over the cells.
    fn suits(&self, column: usize, field: &Field, meaning: &Meaning) -> bool {
        let mut cells = self.samples(column).peekable();
        let Some(dimension) = field.dimension() else {
            return !["inputs", "kubernetes"].contains(&field.name)
                || cells.all(|text| text.starts_with('{') || text.contains('='));
        };
        let spelling = Spelling { dimension, unit: None, decimal: Some(Mark::Point) };
        let is_time = matches!(dimension, Dimension::Time | Dimension::Work);
        let reads = |text: &str| match Date::new(text) {
            Some(_) if is_time && spelling.read(text).is_err() => field.shape == Shape::Moment,
            _ => is_time && text.contains(':') || spelling.read(text).is_ok(),
        };
        if meaning.is_loose() || ["estimate", "due-at"].contains(&field.name) {
            let count = cells.clone().count();
            return cells.filter(|text| reads(text)).count() * 4 >= count * 3;
        }
        meaning.is_own_name()
            || field.shape == Shape::Moment && cells.clone().any(|text| text.contains(char::is_numeric))
            || cells.peek().is_none()
            || cells.any(reads)
    }

    /// Start and end serve to give the work, and a log's start its wait. Failing all else an estimate is the work,
    /// but never a limit.
    fn settle_work(&self, holds: Holds, columns: &mut [Column]) {
        let is_log = self.dialect_for(holds).is_some_and(|dialect| dialect.is_log);
        let has = |name: &str| find(columns, name).is_some();
        if has("work") || !has("start") || !has("end") {
            let is_spare =
                |column: &&mut Column| column.field.name == "end" || column.field.name == "start" && !is_log;
            for column in columns.iter_mut().filter(is_spare) {
                column.read_as(if is_log { &IGNORED } else { &LABEL }, Meaning::default(), column.decided);
            }
        }
        let is_guess = |column: &Column| {
            let stem = Heading::new(&column.heading).stem;
            column.decided == Decided::ByHeading
                && !["limit", "req", "max"].iter().any(|word| stem.contains(word))
        };
        if !gives_work(columns)
            && let Some(work) = holds.field("work")
            && let Some(column) =
                columns.iter_mut().find(|column| column.field.name == "estimate" && is_guess(column))
        {
            column.field = work;
        }
    }

    /// A first column of text is the name. With no header at all, the numbers after it are what the editor has there,
    /// if there are no more of them.
    fn guess_by_content(&self, holds: Holds, columns: &mut [Column]) {
        let [name, numbers @ ..] =
            &holds.own_fields()[..if holds == Holds::Machines { 3 } else { 2 }.min(holds.own_fields().len())]
        else {
            return;
        };
        let is_open =
            |column: &Column| column.decided == Decided::Not && !column.heading.starts_with(LABEL_PREFIX);
        let holds_amounts = |column: &Column| self.samples(column.index).next().map(is_amount);
        let candidates = if self.knows_headings { columns.len().min(1) } else { columns.len() };
        if find(columns, "name").is_none()
            && let Some(column) = columns[..candidates]
                .iter_mut()
                .find(|column| is_open(column) && holds_amounts(column) == Some(false))
        {
            column.read_as(name, Meaning::default(), Decided::ByContent);
        }
        let wanted: Vec<&'static Field> =
            numbers.iter().filter(|field| find(columns, field.name).is_none()).collect();
        let is_served = holds == Holds::Tasks && gives_work(columns);
        let open: Vec<&mut Column> = columns
            .iter_mut()
            .filter(|column| is_open(column) && holds_amounts(column) == Some(true))
            .collect();
        if self.header_row.is_none() && !is_served && open.len() <= wanted.len() {
            open.into_iter()
                .zip(wanted)
                .for_each(|(column, field)| column.read_as(field, Meaning::default(), Decided::ByContent));
        }
    }

    /// A workbook keeps the currency in the cells' format.
    fn settle_currency(&self, columns: &mut [Column]) -> Result<(), Problem> {
        let Some(price) = columns.iter_mut().find(|column| column.field.name == "price") else {
            return Ok(());
        };
        let mut shown = self
            .grid
            .currencies
            .iter()
            .filter(|(column, _)| *column == price.index)
            .map(|(_, currency)| currency);
        match (shown.next(), shown.next()) {
            (Some(one), Some(other)) => {
                let cause = say!("some prices are formatted as {one}, and others as {other}", one, other);
                let place = say!("column {column}", column = quoted(&price.heading));
                Err(Problem::new(place, cause, say!("Convert them to one currency")))
            }
            (only, _) => {
                price.meaning.currency = price.meaning.currency.take().or(only.cloned());
                Ok(())
            }
        }
    }
}

fn take_choices(
    table: &Table,
    holds: Holds,
    choices: &[ColumnChoice],
    columns: &mut [Column],
) -> Result<(), Problem> {
    for choice in choices {
        let Some(column) = table.column_named(&choice.heading).and_then(|at| columns.get_mut(at)) else {
            continue;
        };
        let (field, meaning) = chosen(holds, choice, &Heading::new(&column.heading))?;
        column.read_as(field, meaning, Decided::ByUser);
    }
    for column in columns.iter().filter(|column| !column.field.is_shared()) {
        if let Some(first) = find(columns, column.field.name).filter(|first| first.heading != column.heading)
        {
            let [first, second] = [first, column].map(|column| quoted(&column.heading));
            let cause = say!(
                "both {first} and {second} are read as {field}",
                first,
                second,
                field = column.field.name
            );
            return Err(Problem::new(say!("the columns"), cause, say!("Read one of them as something else")));
        }
    }
    Ok(())
}

fn take_preset(preset: &Preset, columns: &mut [Column]) {
    let field = Holds::Tasks.field(preset.field).expect("a dialect names real fields");
    let is_chosen = |name: &str| find(columns, name).is_some_and(Column::is_chosen);
    let is_overruled = match field.name {
        "work" => is_chosen("work") || is_chosen("start") && is_chosen("end"),
        "time-on" => is_chosen("work"),
        name => !field.is_shared() && is_chosen(name),
    };
    let column = &mut columns[preset.column];
    column.index = preset.source;
    let has_unit_for_choice = column.is_chosen() && field.is_shared() && preset.unit(column.field).is_some();
    let field = if has_unit_for_choice { column.field } else { field };
    if column.is_chosen() {
        // Whatever a time is read as, the program wrote it in its own way.
        let as_time = |field: &Field| {
            field.dimension().map(|own| if own == Dimension::Work { Dimension::Time } else { own })
        };
        let is_alike = as_time(column.field) == as_time(field)
            && (field.dimension() != Some(Dimension::Plain) || column.field == field);
        if !is_alike || column.meaning.unit.is_some_and(|unit| Some(unit) != preset.unit(field)) {
            return;
        }
    } else if is_overruled {
        return column.read_as(
            if field.is_shared() { &LABEL } else { &IGNORED },
            Meaning::default(),
            Decided::ByDialect,
        );
    } else {
        let meaning = if field.shape == Shape::TimeOn {
            Heading::new(&column.heading).bracket_as(field)
        } else {
            Meaning::default()
        };
        column.read_as(field, Meaning { unread: None, ..meaning }, Decided::ByDialect);
    }
    column.meaning.unit = preset.unit(field).or(column.meaning.unit);
    column.reader = preset.reader.clone();
}

fn chosen(
    holds: Holds,
    choice: &ColumnChoice,
    heading: &Heading,
) -> Result<(&'static Field, Meaning), Problem> {
    let place = say!("column {column}", column = quoted(&choice.heading));
    let field = holds.field(&choice.field).ok_or_else(|| {
        let names: Vec<&str> = holds.fields().map(|field| field.name).collect();
        let field = quoted(&choice.field);
        let cause = match holds {
            Holds::Machines => say!("a machine has no field {field}", field),
            _ => say!("a task has no field {field}", field),
        };
        Problem::new(&place, cause, choose_from(&choice.field, &names))
    })?;
    let mut meaning = heading.meaning(field).unwrap_or_else(|| heading.bracket_as(field));
    if let Some(written) = &choice.unit {
        let unit = field.dimension().and_then(|dimension| dimension.unit(written)).ok_or_else(|| {
            let units = field.dimension().map_or(&[][..], |dimension| dimension.units());
            let names: Vec<&str> = units.iter().map(|unit| unit.name).collect();
            let remedy = if names.is_empty() {
                say!("Leave the unit out")
            } else {
                say!("Use {units}", units = crate::base::words::any_of(&names))
            };
            Problem::new(
                &place,
                say!("{unit} is no unit of {field}", unit = quoted(written), field = field.name),
                remedy,
            )
        })?;
        meaning.unit = Some(unit);
        meaning.unread = None;
    }
    Ok((field, meaning))
}
