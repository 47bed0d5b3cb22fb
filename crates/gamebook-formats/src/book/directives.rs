//! Tells which directive a line holds, and whether it may stand where it does.

use gamebook_core::script::is_name_character;
use gamebook_core::spelling::nearest;

use super::cursor::{Cursor, Mistake, Parsed};
use super::parser::Parser;

const IN_HEADER: [&str; 14] = [
    "title", "author", "lang", "words", "cover", "edition", "id", "start", "stat", "item", "flag", "option",
    "when", "scenario",
];
const ON_PAGE: [&str; 15] = [
    "set", "gain", "drop", "roll", "if", "elif", "else", "end", "goto", "win", "lose", "finish", "fight",
    "number", "paper",
];

/// What writers try, from plain English and from other tools.
const OTHER_WORDS: [(&str, &str); 17] = [
    ("endif", "end"),
    ("fi", "end"),
    ("elseif", "elif"),
    ("elsif", "elif"),
    ("otherwise", "else"),
    ("go", "goto"),
    ("jump", "goto"),
    ("get", "gain"),
    ("give", "gain"),
    ("take", "gain"),
    ("remove", "drop"),
    ("var", "stat"),
    ("die", "lose"),
    ("ending", "finish"),
    ("language", "lang"),
    ("import", "include"),
    ("combat", "fight"),
];

fn all() -> impl Iterator<Item = &'static str> {
    ON_PAGE.into_iter().chain(IN_HEADER).chain(["include", "once", "was"])
}

pub(super) fn is_directive(word: &str) -> bool {
    all().any(|known| known == word)
}

/// Takes `@word`. An unknown word comes back as the directive that it seems to mean, with its error.
pub(super) fn take_word(cursor: &mut Cursor) -> Parsed<(&'static str, Option<Mistake>)> {
    let rest = cursor.rest();
    let word = Cursor::new(cursor.file(), &rest[1..]).peek_while(is_name_character);
    let typed = cursor.take(if word.is_empty() { 1 } else { rest.find(word).unwrap_or(0) + word.len() });
    if let Some(known) = all().find(|&known| known == &typed[1..]) {
        return Ok((known, None));
    }
    let other = OTHER_WORDS.iter().find(|(other, _)| other.eq_ignore_ascii_case(word)).map(|(_, ours)| *ours);
    let mistake =
        |help: String| Mistake::syntax(cursor.last_span(), format!("there is no directive `{typed}`"), help);
    match other.or_else(|| nearest(word, all())) {
        Some(meant) => Ok((meant, Some(mistake(format!("did you mean `@{meant}`?"))))),
        None => Err(mistake(r"to show an `@` to the reader, write `\@`".into())),
    }
}

impl Parser<'_> {
    pub(super) fn directive(&mut self, line: Cursor) -> Parsed {
        let mut cursor = line;
        let (word, slip) = take_word(&mut cursor)?;
        if word == "end" && self.scenario.is_some() {
            self.scenarios.extend(self.scenario.take());
            return slip.map_or_else(|| cursor.finish("@end"), Err);
        }
        self.abandon_scenario();
        let done = match word {
            "include" => self.include(cursor),
            "was" => self.old_name(line, cursor),
            "once" => {
                Err(line.mistake("`@once` belongs on a choice", "put it at the end of the choice's own line"))
            }
            _ if ON_PAGE.contains(&word) => {
                self.open_page(&line, &format!("`@{word}`")).and_then(|page| page.directive(word, cursor))
            }
            _ => {
                // It is obeyed even out of place, so that the names it declares cause no further errors.
                let done = self.header_directive(word, cursor);
                let misplaced = || {
                    line.mistake(
                        format!("`@{word}` belongs before the first page"),
                        "move it to the top of the book",
                    )
                };
                if self.page.is_some() { Err(misplaced()) } else { done }
            }
        };
        slip.map_or(done, Err)
    }
}
