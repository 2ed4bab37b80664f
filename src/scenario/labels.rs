//! Labels as a person types them.

use super::Labels;
use crate::base::problem::Problem;
use crate::base::words::quoted;

/// Reads `rack=a, tier=gold`. A comma that no `key=` follows belongs to the value, as in `price=0,15`.
pub fn parse_labels(text: &str) -> Result<Labels, Problem> {
    let refuse = |cause: String, remedy: &str| Err(Problem::new("the label", cause, remedy));
    let mut pairs: Vec<String> = Vec::new();
    for piece in text.trim().trim_end_matches([',', ';']).split_inclusive([',', ';']) {
        match pairs.last_mut() {
            Some(last) if !piece.contains('=') => last.push_str(piece),
            _ => pairs.push(piece.into()),
        }
    }
    if pairs.is_empty() {
        pairs.push(String::new());
    }
    let mut labels = Labels::new();
    for pair in pairs.iter().map(|pair| pair.trim_end_matches([',', ';']).trim()) {
        let Some((key, value)) = pair.split_once('=') else {
            return refuse("a label needs an equals sign".into(), "Write key=value, such as zone=eu");
        };
        if value.contains('=') {
            return refuse(
                format!("{} has more than one equals sign", quoted(pair)),
                "Put a comma between labels, or write this one in the Text view",
            );
        }
        if labels.insert(key.trim().into(), value.trim().into()).is_some() {
            return refuse(format!("{} is given twice", quoted(key.trim())), "Keep one");
        }
    }
    Ok(labels)
}
