//! A question with numbered answers, asked before a game starts.

use super::input::Input;
use super::{command, screen};
use crate::failure::Result;
use crate::terminal::{self, BOLD, DIM, paint};

/// The index of the entry picked, each a name and a line about it. None if the reader leaves instead.
pub(crate) fn pick(question: &str, entries: &[(String, String)], input: &mut Input) -> Result<Option<usize>> {
    let entry = |(name, about): &(String, String)| {
        if about.is_empty() {
            paint(BOLD, name)
        } else {
            format!("{}\n{}", paint(BOLD, name), paint(DIM, about))
        }
    };
    let list = screen::numbered(entries.iter().map(entry));
    terminal::print(&format!("\n{}\n{list}\n", terminal::wrap(question, "", "")))?;
    let names: Vec<String> = entries.iter().map(|(name, _)| name.clone()).collect();
    while let Some(line) = input.read(&names)? {
        match command::pick(if line.is_empty() { "1" } else { &line }, &names) {
            Ok(number) => return Ok(Some(number - 1)),
            Err(_) if matches!(line.as_str(), "quit" | "q" | "exit") => break,
            Err(_) => terminal::print(&screen::refusal(&format!(
                "type a number from 1 to {}, or quit",
                names.len()
            )))?,
        }
    }
    Ok(None)
}
