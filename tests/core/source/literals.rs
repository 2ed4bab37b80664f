//! Finds the string literals of a file, and the macro that each stands in.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Their text is for programmers or programs.
const NOT_FOR_USERS: [&str; 15] = [
    "verbatim",
    "classes",
    "expect",
    "panic",
    "unreachable",
    "assert",
    "assert_eq",
    "debug_assert",
    "debug_assert_eq",
    "include_str",
    "query_selector",
    "query_selector_all",
    "closest",
    "reveal",
    "match_media",
];

/// Attributes of HTML and SVG whose values nobody reads.
const MARKUP: [&str; 10] = [
    "class",
    "d",
    "viewBox",
    "style",
    "transform",
    "points",
    "rel",
    "accept",
    "keyshortcuts",
    "preserveAspectRatio",
];

pub struct Literal {
    pub line: usize,
    pub text: String,
    /// It is a text of `say!`, and not a value for one of its gaps.
    pub is_said: bool,
}

pub fn literals(source: &str) -> Vec<Literal> {
    let shipped = source.split("#[cfg(test)]\nmod tests").next().unwrap();
    let mut found = Vec::new();
    collect(shipped.parse().unwrap(), false, &mut found);
    found
}

fn collect(stream: TokenStream, mut is_said: bool, found: &mut Vec<Literal>) {
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    let word = |index: usize, back: usize| match index.checked_sub(back).map(|at| &tokens[at]) {
        Some(TokenTree::Group(_)) | None => String::new(),
        Some(token) => token.to_string(),
    };
    for (index, token) in tokens.iter().enumerate() {
        let (last, before_last) = (word(index, 1), word(index, 2));
        if last == "=" && MARKUP.contains(&before_last.as_str()) {
            continue;
        }
        match token {
            TokenTree::Group(group) => {
                let is_attribute = group.delimiter() == Delimiter::Bracket
                    && (last == "#" || before_last == "#" && last == "!");
                let caller = if last == "!" { before_last } else { last };
                if !is_attribute && !NOT_FOR_USERS.contains(&caller.as_str()) {
                    collect(group.stream(), caller == "say", found);
                }
            }
            TokenTree::Literal(literal) => {
                if let syn::Lit::Str(text) = syn::Lit::new(literal.clone()) {
                    found.push(Literal { line: literal.span().start().line, text: text.value(), is_said });
                }
            }
            TokenTree::Punct(sign) => is_said &= sign.as_char() != ',',
            TokenTree::Ident(_) => {}
        }
    }
}

impl Literal {
    /// The text with each gap made a zero.
    fn without_gaps(&self) -> String {
        let mut parts = self.text.split('{');
        let first = parts.next().unwrap().to_owned();
        parts.fold(first, |text, part| text + "0" + part.split_once('}').map_or(part, |(_, rest)| rest))
    }

    /// It begins with a capitalised word, or has a plain word beside a space. Keys and ids have neither.
    fn looks_like_wording(&self) -> bool {
        let text = self.without_gaps();
        let words: Vec<&str> =
            text.split(' ').map(|word| word.trim_matches(|c| ".,:;?!()…\"".contains(c))).collect();
        let is_lower = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_lowercase());
        let is_capitalised =
            |word: &str| word.strip_prefix(|c: char| c.is_ascii_uppercase()).is_some_and(is_lower);
        words.iter().any(|word| is_capitalised(word))
            || words.len() > 1 && words.iter().any(|word| word.len() > 1 && is_lower(word))
    }

    pub fn fault(&self) -> Option<&'static str> {
        if !self.is_said {
            return self.looks_like_wording().then_some("is outside say!");
        }
        let text = self.text.replace("{{", "");
        let mut gaps = text.split('{').skip(1).filter_map(|part| Some(part.split_once('}')?.0));
        let is_indented = self.text.starts_with("  ");
        if gaps.any(|gap| !gap.starts_with(|c: char| c.is_ascii_lowercase()) || gap.contains(':')) {
            Some("has a gap that is not a plain name")
        } else if self.text.ends_with(' ') || self.text.starts_with([' ', ',', ';', '.']) && !is_indented {
            Some("is a fragment")
        } else {
            None
        }
    }
}
