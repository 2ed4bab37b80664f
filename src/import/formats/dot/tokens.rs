//! The tokens of DOT. The library's lexer reads strings and punctuation. It ends a comment at a tab, and
//! knows only some of the names and numerals, so those are read here.

use layout::gv::parser::{Lexer, Token};

pub(super) struct Tokens {
    lexer: Lexer,
    /// Where the latest token begins, in characters.
    pub start: usize,
}

impl Tokens {
    pub(super) fn new(text: &str) -> Self {
        Self { lexer: Lexer::from_string(text), start: 0 }
    }

    pub(super) fn next(&mut self) -> Token {
        if !self.skip_blanks() {
            return Token::Error(self.start);
        }
        match self.lexer.ch {
            '"' => self.joined_strings(),
            '<' => self.html(),
            '-' => self.arrow_or_negative(),
            first if is_of_word(first) => keyword_or_name(self.take_while(is_of_word)),
            _ => self.lexer.next_token(),
        }
    }

    fn take_while(&mut self, mut goes_on: impl FnMut(char) -> bool) -> String {
        let mut text = String::new();
        while self.lexer.ch != '\0' && goes_on(self.lexer.ch) {
            text.push(self.lexer.ch);
            self.lexer.read_char();
        }
        text
    }

    fn eat(&mut self, letter: char) -> bool {
        let is_next = self.lexer.ch == letter;
        if is_next {
            self.lexer.read_char();
        }
        is_next
    }

    /// `false` at a slash that begins no comment, or a comment that never ends.
    fn skip_blanks(&mut self) -> bool {
        loop {
            self.take_while(char::is_whitespace);
            self.start = self.lexer.pos.saturating_sub(1);
            let has_slash = self.eat('/');
            if self.eat(if has_slash { '/' } else { '#' }) {
                self.take_while(|letter| letter != '\n');
            } else if has_slash && self.eat('*') {
                let mut before = ' ';
                self.take_while(|letter| (std::mem::replace(&mut before, letter), letter) != ('*', '/'));
                if !self.eat('/') {
                    return false;
                }
            } else {
                return !has_slash;
            }
        }
    }

    /// `"a" + "b"` is one string.
    fn joined_strings(&mut self) -> Token {
        let start = self.start;
        let mut whole = String::new();
        loop {
            let Token::Identifier(part) = self.lexer.next_token() else { return Token::Error(start) };
            whole += &part;
            self.take_while(char::is_whitespace);
            if !self.eat('+') {
                return Token::Identifier(whole);
            }
            self.take_while(char::is_whitespace);
        }
    }

    /// The text of `<…>` without its tags.
    fn html(&mut self) -> Token {
        let mut depth = 0_usize;
        let mut text = String::new();
        self.take_while(|letter| {
            match letter {
                '<' => depth += 1,
                '>' => depth -= 1,
                _ if depth == 1 => text.push(letter),
                _ => {}
            }
            depth > 0
        });
        if self.eat('>') { Token::Identifier(text) } else { Token::Error(self.start) }
    }

    fn arrow_or_negative(&mut self) -> Token {
        self.eat('-');
        let next = self.lexer.ch;
        match next {
            '>' if self.eat('>') => Token::ArrowRight,
            '-' if self.eat('-') => Token::ArrowLine,
            '0'..='9' | '.' => Token::Identifier(format!("-{}", self.take_while(is_of_word))),
            _ => Token::Error(self.start),
        }
    }
}

fn is_of_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "_.".contains(letter) || !(letter.is_ascii() || letter.is_whitespace())
}

fn keyword_or_name(word: String) -> Token {
    match word.to_ascii_lowercase().as_str() {
        "strict" => Token::StrictKW,
        "graph" => Token::GraphKW,
        "digraph" => Token::DigraphKW,
        "subgraph" => Token::SubgraphKW,
        "node" => Token::NodeKW,
        "edge" => Token::EdgeKW,
        _ => Token::Identifier(word),
    }
}
