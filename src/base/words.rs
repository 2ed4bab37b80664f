//! Pieces of English sentences.

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl ToString) -> String {
    let text = number.to_string();
    let digits = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
    let mut out = String::new();
    for (index, character) in text.char_indices() {
        if index > 0 && index < digits && (digits - index) % 3 == 0 {
            out.push(',');
        }
        out.push(character);
    }
    out
}

/// `1 task`, `2 tasks`.
pub fn counted(count: impl ToString, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Picks the form of a verb that goes with a count.
pub fn agreeing<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}

/// `a, b and c`, with the given last word.
pub fn joined<S: AsRef<str>>(items: &[S], last_word: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `a, b and c`
pub fn all_of<S: AsRef<str>>(items: &[S]) -> String {
    listed(items, |others, last| say!("{others} and {last}", others, last))
}

/// `a, b or c`
pub fn any_of<S: AsRef<str>>(items: &[S]) -> String {
    listed(items, |others, last| say!("{others} or {last}", others, last))
}

fn listed<S: AsRef<str>>(items: &[S], end: fn(String, &str) -> String) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => end(others.join(", "), last),
        _ => items.concat(),
    }
}

/// The sentences that there are, one after another.
pub fn paragraph(sentences: impl IntoIterator<Item = Option<String>>) -> String {
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// At most `most` characters, with an ellipsis where the text was cut.
pub fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some(_) => text.chars().take(most.saturating_sub(1)).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// A user's text inside a message.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text, 60))
}

/// The candidate that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = shortened(typed, 60).to_lowercase();
    let most_edits = (typed.chars().count() / 3).max(2);
    candidates
        .into_iter()
        .take(10_000)
        .map(|candidate| (strsim::osa_distance(&typed, &shortened(candidate, 60).to_lowercase()), candidate))
        .filter(|&(edits, _)| edits <= most_edits)
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, candidate)| candidate)
}

/// The remedy for a word that is none of `known`.
pub fn choose_from(typed: &str, known: &[&str]) -> String {
    match nearest(typed, known.iter().copied()) {
        Some(name) => say!("Write \"{name}\" if that is what you meant", name),
        None => say!("Use {choices}", choices = any_of(known)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped_before_the_point_only() {
        assert_eq!(grouped(113_613), "113,613");
        assert_eq!(grouped("4571.42857"), "4,571.42857");
        assert_eq!(grouped(999), "999");
    }

    #[test]
    fn a_slip_is_matched_and_a_stranger_is_not() {
        assert_eq!(nearest("Sepeed", ["price", "speed"]), Some("speed"));
        assert_eq!(nearest("colour", ["price", "speed"]), None);
    }

    #[test]
    fn text_is_cut_between_characters() {
        assert_eq!(shortened("调度调度", 3), "调度…");
        assert_eq!(shortened("abc", 3), "abc");
    }
}
