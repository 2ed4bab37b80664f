//! The arithmetic in a lesson: `max(a, b) / 2 <= all.front.0.makespan`. True is 1 and false is 0.

use crate::base::number::{self, equal, less, no_more};
use crate::base::problem::Problem;
use crate::base::words::quoted;

/// This bounds the nesting too.
const MOST_TOKENS: usize = 200;

/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 4] = [&["and"], &["<", "<=", "=", ">=", ">"], &["+", "-"], &["*", "/"]];

pub type Lookup<'a> = &'a mut dyn FnMut(&str) -> Result<f64, Problem>;

pub fn evaluate(formula: &str, lookup: Lookup) -> Result<f64, Problem> {
    // Names may hold a dash, so operators need spaces around them.
    let spaced = formula.replace('(', " ( ").replace(')', " ) ").replace(',', " , ");
    let mut tokens: Vec<&str> = spaced.split_whitespace().take(MOST_TOKENS + 1).collect();
    tokens.reverse();
    let mut parser = Parser { formula, tokens, lookup };
    if parser.tokens.len() > MOST_TOKENS {
        return Err(parser.refuse(say!("it has more than the limit of {most} parts", most = MOST_TOKENS)));
    }
    let value = parser.operation(0)?;
    match parser.tokens.pop() {
        Some(extra) => Err(parser.refuse(say!("{part} is out of place", part = quoted(extra)))),
        None if !value.is_finite() => Err(parser.refuse(say!("it gives no finite number"))),
        None => Ok(value),
    }
}

struct Parser<'a> {
    formula: &'a str,
    /// The next one is last.
    tokens: Vec<&'a str>,
    lookup: Lookup<'a>,
}

impl Parser<'_> {
    fn refuse(&self, cause: String) -> Problem {
        let remedy = say!("Write numbers, names, brackets and + - * / with spaces around them");
        Problem::new(say!("the formula {formula}", formula = quoted(self.formula)), cause, remedy)
    }

    fn takes(&mut self, token: &str) -> bool {
        self.tokens.pop_if(|next| *next == token).is_some()
    }

    fn operation(&mut self, level: usize) -> Result<f64, Problem> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        let mut left = self.operation(level + 1)?;
        while let Some(operator) = self.tokens.pop_if(|next| operators.contains(next)) {
            let right = self.operation(level + 1)?;
            left = match operator {
                "and" => f64::from(left != 0.0 && right != 0.0),
                "<" => f64::from(less(left, right)),
                "<=" => f64::from(no_more(left, right)),
                "=" => f64::from(equal(left, right)),
                ">=" => f64::from(no_more(right, left)),
                ">" => f64::from(less(right, left)),
                "+" => left + right,
                "-" => left - right,
                "*" => left * right,
                _ => left / right,
            };
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<f64, Problem> {
        let token = self.tokens.pop().ok_or_else(|| self.refuse(say!("it ends too soon")))?;
        if token != "(" && !self.takes("(") {
            return number::parse(token).map_or_else(|| (self.lookup)(token), Ok);
        }
        let mut values = vec![self.operation(0)?];
        while self.takes(",") {
            values.push(self.operation(0)?);
        }
        if !self.takes(")") {
            return Err(self.refuse(say!("a bracket is not closed")));
        }
        match (token, values.as_slice()) {
            ("(", &[value]) => Ok(value),
            ("ceil", &[value]) => Ok(value.ceil()),
            ("floor", &[value]) => Ok(value.floor()),
            ("power", &[base, exponent]) => Ok(libm::pow(base, exponent)),
            ("min", _) => Ok(values.into_iter().fold(f64::INFINITY, f64::min)),
            ("max", _) => Ok(values.into_iter().fold(f64::NEG_INFINITY, f64::max)),
            _ => Err(self.refuse(say!("the functions are min, max, ceil(x), floor(x) and power(x, y)"))),
        }
    }
}
