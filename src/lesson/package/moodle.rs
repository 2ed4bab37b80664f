//! A bank of questions in Moodle XML, with a category for each question's variants.

use super::figure::Figure;
use super::html::{self, element, paragraphs};
use super::item::{Answer, Item, Offer};
use super::order::{Secret, Subject};
use super::variants::{PATIENCE, Variants, numbers};
use crate::base::problem::Problem;
use crate::base::random::fingerprint;
use crate::base::words::shortened;
use crate::lesson::answers::{Source, tolerance};
use crate::picture::chart::draw::escaped;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use std::collections::{BTreeMap, BTreeSet};

/// The file, and the notes on it.
pub(super) fn bank(
    subject: &Subject,
    wanted: usize,
    secret: Secret,
) -> Result<(Vec<u8>, Vec<String>), Problem> {
    let mut xml = String::from(verbatim!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n"));
    let mut notes = Vec::new();
    for mut variants in Variants::of(subject, secret)? {
        let pools = fill_pools(&mut variants, wanted)?;
        let title = title(&variants);
        let mut short: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (pool, &index) in pools.iter().zip(&variants.kept) {
            let number = index + 1;
            xml += &category(&title, &say!("Question {number}", number = format!("{number:02}")));
            for (count, item) in pool.iter().enumerate() {
                xml += &question(
                    &say!(
                        "{title}: question {number}, variant {variant}",
                        title,
                        number,
                        variant = count + 1
                    ),
                    item,
                );
            }
            if pool.len() < wanted {
                short.entry(pool.len()).or_default().push(index);
            }
        }
        let shortfall = |(found, indices): (usize, Vec<usize>)| {
            say!(
                "Different variants found of question {list}: only {found}."
                    | "Different variants found of questions {list}: only {found}.",
                count = indices.len(),
                list = numbers(&indices),
                found
            )
        };
        notes.extend(variants.note(short.into_iter().map(shortfall)));
    }
    Ok(((xml + "</quiz>\n").into_bytes(), notes))
}

/// For each question that is kept, variants that all differ.
fn fill_pools(variants: &mut Variants, wanted: usize) -> Result<Vec<Vec<Item>>, Problem> {
    #[derive(Default)]
    struct Pool {
        items: Vec<Item>,
        seen: BTreeSet<String>,
        misses: usize,
    }
    let wanted = if variants.is_varied() { wanted } else { 1 };
    let is_open = |pool: &Pool| pool.items.len() < wanted && pool.misses < PATIENCE;
    let mut pools: Vec<Pool> = variants.kept.iter().map(|_| Pool::default()).collect();
    while pools.iter().any(is_open) {
        let sets = variants.draw()?;
        for (pool, &index) in pools.iter_mut().zip(&variants.kept).filter(|(pool, _)| is_open(pool)) {
            let item = variants.item(&sets, index)?;
            pool.misses += 1;
            if pool.seen.insert(html::substance(&item)) {
                pool.items.push(item);
                pool.misses = 0;
            }
        }
    }
    Ok(pools.into_iter().map(|pool| pool.items).collect())
}

/// Two exercises of one title must not share their categories.
fn title(variants: &Variants) -> String {
    let title = shortened(&variants.lesson.title, 100);
    match variants.source {
        Source::Lesson(_) => title,
        Source::Exercise(json) => format!("{title} ({:04x})", fingerprint(json) & 0xffff),
    }
}

fn category(lesson: &str, question: &str) -> String {
    // A slash would begin a category inside it.
    let path = verbatim!(format!("$course$/top/Beamlab/{}/{question}", lesson.replace('/', "\u{2215}")));
    verbatim!(format!(
        "<question type=\"category\"><category>{}</category></question>\n",
        element("text", &path)
    ))
}

fn rich(tag: &str, html: &str, files: &str) -> String {
    verbatim!(format!("<{tag} format=\"html\">{}{files}</{tag}>\n", element("text", html)))
}

/// The image, and the file that it shows.
fn embedded(name: &str, figure: &Figure) -> (String, String) {
    verbatim!((
        format!(
            "<p><img src=\"@@PLUGINFILE@@/{name}.svg\" alt=\"{}\" style=\"max-width:100%;height:auto\"></p>",
            escaped(&figure.title)
        ),
        format!(
            "<file name=\"{name}.svg\" path=\"/\" encoding=\"base64\">{}</file>",
            STANDARD.encode(&figure.svg)
        ),
    ))
}

fn question(name: &str, item: &Item) -> String {
    let (figure, figure_file) = embedded("givens", &item.figure);
    let (so_far, so_far_file) =
        item.so_far.as_ref().map(|figure| embedded("run", figure)).unwrap_or_default();
    let (kind, advice, answers) = match &item.answer {
        Answer::Number { right, unit, mistakes } => {
            ("numerical", element("p", &advice(unit)), numerical(*right, mistakes))
        }
        Answer::Options(offers) => ("multichoice", String::new(), multiple_choice(offers)),
    };
    let statement = [
        paragraphs(&item.background),
        paragraphs(&item.text),
        html::terms(&item.terms),
        html::givens(item),
        figure,
        item.policy.as_ref().map(html::policy).unwrap_or_default(),
        so_far,
        html::prompt(item),
        advice,
    ];
    let solution = element("p", &say!("The answer is {answer}.", answer = item.right_answer))
        + &paragraphs(&item.explanation);
    verbatim!(format!(
        "<question type=\"{kind}\">\n<name>{}</name>\n{}{}<defaultgrade>1</defaultgrade>\n<penalty>0</penalty>\n{answers}{}</question>\n",
        element("text", name),
        rich("questiontext", &statement.concat(), &(figure_file + &so_far_file)),
        rich("generalfeedback", &solution, ""),
        rich("hint", &paragraphs(&item.hint), ""),
    ))
}

fn advice(unit: &str) -> String {
    match unit {
        "" => say!("If you round, keep three significant digits."),
        _ => say!(
            "Answer in {unit}, with the number alone. If you round, keep three significant digits.",
            unit
        ),
    }
}

/// Moodle takes the first answer that matches, so the right one comes before the mistakes.
fn numerical(right: f64, mistakes: &[(f64, Vec<String>)]) -> String {
    let answer = |fraction: u32, value: f64, feedback: &[String]| {
        verbatim!(format!(
            "<answer fraction=\"{fraction}\"><text>{value}</text><tolerance>{}</tolerance>{}</answer>\n",
            tolerance(value),
            rich("feedback", &paragraphs(feedback), "")
        ))
    };
    let wrong: String = mistakes.iter().map(|(value, feedback)| answer(0, *value, feedback)).collect();
    answer(100, right, &[]) + &wrong
}

fn multiple_choice(offers: &[Offer]) -> String {
    let answer = |offer: &Offer| {
        verbatim!(format!(
            "<answer fraction=\"{}\" format=\"html\">{}{}</answer>\n",
            if offer.is_right { 100 } else { 0 },
            element("text", &element("p", &offer.text)),
            rich("feedback", &paragraphs(&offer.mistake), "")
        ))
    };
    let answers: String = offers.iter().map(answer).collect();
    format!(
        "<single>true</single>\n<shuffleanswers>true</shuffleanswers>\n<answernumbering>abc</answernumbering>\n{answers}"
    )
}
