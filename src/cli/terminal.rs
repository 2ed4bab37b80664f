//! What is written to the terminal.

use std::io::{self, Write};

/// Writes a line to standard error. If that is closed there is nobody left to tell.
pub(super) fn inform(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Keeps a name from being taken as a command to the terminal.
pub(super) fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}
