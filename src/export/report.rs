//! One page of HTML that needs no other file: figures, metrics, and the link that reproduces them.

use super::Exports;
use crate::base::limits::SAFE_LINK_CHARACTERS;
use crate::base::words::{counted, grouped, shortened};
use crate::labs::{LabPicture, Picture};
use crate::picture::chart::draw::escaped;
use crate::picture::chart::{Body, Chart, svg_within};
use crate::picture::qr;
use crate::scenario::link::{self, View};

const MOST_CHARTS: usize = 5;
const MOST_ROWS: usize = 16;
const MOST_METRICS: usize = 24;
const MOST_NOTES: usize = 4;
/// A longer link is neither typed nor scanned from paper, but can still be clicked.
const LONGEST_PRINTED_LINK: usize = 1600;
/// In the charts' pixels.
const WIDTH: f64 = 860.0;

pub fn report(exports: &Exports) -> String {
    let Exports { run, cluster, item, .. } = exports;
    let (scenario, status) = (cluster.scenario(), run.status());
    let title =
        escaped(&shortened(if scenario.name.is_empty() { "Untitled scenario" } else { &scenario.name }, 100));
    let progress = if status.is_finished { "finished at" } else { "stopped at" };
    let about = format!(
        "{} with the policy {}, {progress} step {}. {} and {}.",
        item.lab_title,
        item.policy,
        grouped(status.step),
        counted(scenario.machine_count(), "machine"),
        counted(scenario.task_count(), "task"),
    );
    let picture = run.picture(&exports.source.selection);
    let mut headline = shortened(&run.summary().headline, 300);
    if let LabPicture::Plan(plan) = &picture.lab {
        headline = format!("{headline} {}", plan.which_schedule(&exports.source.selection));
    }
    let headline = escaped(&headline);
    let all_metrics = run.metrics();
    let metrics = all_metrics.iter().take(MOST_METRICS).map(|metric| {
        format!(
            "<div><dt>{}</dt><dd>{}</dd></div>",
            escaped(&shortened(&metric.title, 60)),
            escaped(&metric.written(&scenario.currency))
        )
    });
    let metrics: String = metrics.collect();
    let mut notes = notes(picture);
    if all_metrics.len() > MOST_METRICS {
        notes.push(format!(
            "Left out: {}, which metrics.csv lists.",
            counted(all_metrics.len() - MOST_METRICS, "metric")
        ));
    }
    let notes: String =
        notes.iter().map(|note| format!("<li>{}</li>", escaped(&shortened(note, 260)))).collect();
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<title>{title}: {}</title>\n<style>\n{}</style>\n</head>\n\
         <body>\n<main>\n<header><h1>{title}</h1><p>{about}</p><p class=\"headline\">{headline}</p></header>\n\
         <dl>{metrics}</dl>\n{}<ul>{notes}</ul>\n<footer>{}</footer>\n</main>\n</body>\n</html>\n",
        item.lab_title,
        include_str!("report.css"),
        figures(&exports.charts, 800.0 - 55.0 * all_metrics.len().min(MOST_METRICS).div_ceil(6) as f64),
        reproduction(exports),
    )
}

fn notes(picture: Picture) -> Vec<String> {
    let left_out = picture.unscheduled.first.first().map(|(task, reason)| {
        format!(
            "{} cannot run, and runs.csv lists why. {task}: {reason}.",
            counted(picture.unscheduled.total, "task")
        )
    });
    let mut notes: Vec<String> = left_out.into_iter().chain(picture.notes).collect();
    if notes.len() > MOST_NOTES {
        let rest = notes.split_off(MOST_NOTES - 1);
        notes.push(format!("The app shows {}.", counted(rest.len(), "more note")));
    }
    notes
}

/// Timelines and maps take a whole row, and other charts half of one. A tree needs a page to itself.
fn figures(charts: &[Chart], room: f64) -> String {
    let printable = charts
        .iter()
        .filter(|chart| !chart.is_empty() && !matches!(chart.body, Body::Tree(_) | Body::Sets(_)));
    let (mut wide, mut narrow): (Vec<&Chart>, Vec<&Chart>) =
        printable.partition(|chart| matches!(chart.body, Body::Lanes(_) | Body::Tiles(_)));
    wide.truncate(2);
    narrow.truncate((MOST_CHARTS - wide.len()) / 2 * 2);
    let rows: Vec<&[&Chart]> = narrow.chunks(2).chain(wide.chunks(1)).collect();
    let height = (room / rows.len().max(2) as f64 - 80.0).max(150.0);
    let row = |charts: &&[&Chart]| {
        let figure = |chart: &&Chart| svg_within(&abridged(chart), WIDTH / charts.len() as f64, height);
        format!("<div class=\"figures\">{}</div>\n", charts.iter().map(figure).collect::<String>())
    };
    rows.iter().map(row).collect()
}

/// The first rows of a chart that has more than a page can show.
fn abridged(chart: &Chart) -> Chart {
    let mut chart = chart.clone();
    let rows = match &mut chart.body {
        Body::Lanes(body) => {
            let rows = body.lanes.len();
            body.lanes.truncate(MOST_ROWS);
            rows
        }
        Body::Stacks(body) => {
            let panes = body.panes.len().max(1);
            let rows = body.rows.len() / panes;
            body.rows.truncate(MOST_ROWS * panes);
            rows
        }
        _ => 0,
    };
    if rows > MOST_ROWS {
        chart.notes.push(format!(
            "The first {MOST_ROWS} of {} rows; {}.svg has all.",
            grouped(rows),
            chart.name
        ));
    }
    chart
}

fn reproduction(exports: &Exports) -> String {
    let Exports { run, cluster, item, source, .. } = exports;
    let (lab, policy) = (Some(item.lab.into()), Some(item.policy.into()));
    let view = View { lab, policy, step: Some(run.status().step), selection: source.selection };
    let Ok(fragment) = link::encode(cluster.scenario(), &view, &crate::labs::menu::rivals()) else {
        return "<p>Made with Beamlab. The scenario is too large for a link, so keep its file with this report.</p>".into();
    };
    let address = source.address.split('#').next().unwrap_or_default();
    let link = format!("{address}{fragment}");
    let (text, is_printed) = (escaped(&link), link.len() <= LONGEST_PRINTED_LINK);
    if address.is_empty() {
        let code = if is_printed { format!("<code>{text}</code>") } else { String::new() };
        let which = if is_printed { "this" } else { "the target of this link" };
        return format!(
            "<p>Made with Beamlab. To reproduce it, add <a href=\"{text}\">{which}</a> to the app's address.{code}</p>"
        );
    }
    let invitation = format!("Made with Beamlab. <a href=\"{text}\">Open this run</a>, at the same step.");
    match qr::draw(&link).ok().filter(|_| is_printed) {
        Some((side, path)) => format!(
            "<svg viewBox=\"0 0 {side} {side}\" role=\"img\" aria-label=\"The link as a QR code\" shape-rendering=\"crispEdges\">\
             <path d=\"{path}\"/></svg><p>{invitation}<code>{text}</code></p>"
        ),
        None => {
            let advice =
                if link.len() > SAFE_LINK_CHARACTERS { "the scenario's file" } else { "this as HTML or PDF" };
            format!(
                "<p>{invitation} The link has {} characters, too many to print, so keep {advice}.</p>",
                grouped(link.len())
            )
        }
    }
}
