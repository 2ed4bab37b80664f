//! Fits text into a width without measuring it, since SVG text does not shorten itself.

/// In ems. It errs on the wide side, to suit every system font.
fn advance(character: char) -> f64 {
    match character {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ' ' | '\'' => 0.32,
        'f' | 'r' | 't' | '-' | '(' | ')' => 0.43,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' => 0.98,
        'A'..='Z' | '<' | '>' | '=' | '+' | '#' | '&' => 0.78,
        '\u{1100}'.. => 1.2,
        '\u{80}'.. => 0.75,
        _ => 0.64,
    }
}

pub fn width(text: &str, font_size: f64) -> f64 {
    text.chars().map(advance).sum::<f64>() * font_size
}

/// Cuts out the middle, because names such as `n1-highmem-16` differ at the end. Empty if nothing fits.
pub fn fit(text: &str, room: f64, font_size: f64) -> String {
    if width(text, font_size) <= room {
        return text.to_owned();
    }
    let characters: Vec<char> = text.chars().collect();
    let mut left = room / font_size - advance('…');
    let mut head = 0;
    let mut tail = characters.len();
    while head < tail {
        let from_head = head <= characters.len() - tail;
        left -= advance(characters[if from_head { head } else { tail - 1 }]);
        match (left < 0.0, from_head) {
            (true, _) => break,
            (false, true) => head += 1,
            (false, false) => tail -= 1,
        }
    }
    if head < 2 {
        String::new()
    } else {
        characters[..head].iter().chain(&['…']).chain(&characters[tail..]).collect()
    }
}

/// For a tight spot: the name's number if it ends in one, or else as much of its start as fits.
pub fn fit_or_abbreviate(text: &str, room: f64, font_size: f64) -> String {
    let fitted = fit(text, room, font_size);
    if fitted == text || fitted.chars().count() > 6 {
        return fitted;
    }
    let number = &text[text.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
    let starts = text.char_indices().skip(1).take(6).map(|(end, _)| format!("{}…", &text[..end]));
    let forms: Vec<String> = if number.is_empty() { starts.collect() } else { vec![format!("…{number}")] };
    forms.into_iter().rfind(|form| width(form, font_size) <= room).unwrap_or_default()
}

/// Shortens every word alike, which tells `east-master-01` from `east-worker-01` where a cut would not.
pub(super) fn fit_words(text: &str, room: f64, font_size: f64) -> String {
    let clipped = |letters: usize| {
        let mut run = 0;
        let stays = |character: &char| {
            run = if character.is_alphabetic() { run + 1 } else { 0 };
            run <= letters
        };
        text.chars().filter(stays).collect::<String>()
    };
    let has_words = text.split('-').filter(|part| part.starts_with(char::is_alphabetic)).count() > 1;
    let fits = |text: &String| width(text, font_size) <= room;
    let short = (has_words && width(text, font_size) > room).then(|| (2..=6).rev().map(clipped).find(fits));
    short.flatten().unwrap_or_else(|| fit_or_abbreviate(text, room, font_size))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tight_spot_keeps_what_tells_names_apart() {
        assert_eq!(
            ["report", "job-20", "job-12345"].map(|name| fit_or_abbreviate(name, 28.0, 12.0)),
            ["re…", "…20", ""]
        );
    }

    #[test]
    fn names_that_differ_in_the_middle_stay_different() {
        let names =
            ["oracle-master-01", "oracle-worker-01", "aws-web-1"].map(|name| fit_words(name, 66.0, 10.5));
        assert_eq!(names, ["ora-mas-01", "ora-wor-01", "aws-web-1"]);
    }

    #[test]
    fn a_long_name_keeps_both_ends() {
        assert_eq!(fit("n1-highmem-16", 200.0, 12.0), "n1-highmem-16");
        assert_eq!(fit("n1-highmem-16", 56.0, 12.0), "n1-…-16");
        assert_eq!(fit("n1-highmem-16", 20.0, 12.0), "");
    }
}
