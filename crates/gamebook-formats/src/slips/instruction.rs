//! Finds "turn to 12" and "go to page 12" in prose, in English, French, German, Italian and Spanish.

use super::shape::{Lookalike, PAGE_WORDS, Shape, split_number};

/// What printed gamebooks say, which is plain enough without the word "page".
const TURNS: [&str; 14] = [
    "turn to",
    "turn back to",
    "goto",
    "rendez-vous au",
    "rends-toi au",
    "weiter bei",
    "weiter mit",
    "vai al",
    "andate al",
    "torna al",
    "pasa al",
    "pase al",
    "pasad al",
    "vuelve al",
];
const GOES: [&str; 42] = [
    "go to",
    "go back to",
    "go on to",
    "go too",
    "skip to",
    "jump to",
    "flip to",
    "return to",
    "continue to",
    "continue on",
    "continue at",
    "va au",
    "va à la",
    "va en",
    "allez au",
    "allez à la",
    "allez en",
    "aller au",
    "aller à la",
    "rendez-vous à la",
    "rends-toi à la",
    "retourne au",
    "retourne à la",
    "gehe zu",
    "geh zu",
    "gehe auf",
    "geh auf",
    "weiter auf",
    "weiter zu",
    "zurück zu",
    "blättere zu",
    "vai a",
    "vai alla",
    "torna a",
    "torna alla",
    "ve al",
    "ve a la",
    "vaya al",
    "vaya a la",
    "pasa a la",
    "vuelve a la",
    "ir a la",
];
/// Every phrase ends in one of these, which clears most numbers in prose at once.
const LAST_WORDS: [&str; 15] =
    ["to", "too", "goto", "on", "at", "au", "la", "en", "bei", "mit", "zu", "auf", "al", "a", "alla"];
/// Words that carry a sentence on after a page's number. Any other is what the number counts.
const JOINING_WORDS: [&str; 24] = [
    "if",
    "to",
    "or",
    "and",
    "for",
    "otherwise",
    "now",
    "instead",
    "but",
    "si",
    "ou",
    "pour",
    "sinon",
    "wenn",
    "oder",
    "um",
    "sonst",
    "se",
    "o",
    "per",
    "oppure",
    "altrimenti",
    "para",
    "y",
];
/// The most words that a phrase and its word for "page" can have.
const LONGEST_PHRASE: usize = 4;
/// Looking no further keeps the time in step with the length of the line.
const REACH_BYTES: usize = 48;

/// Each instruction in the line.
pub(super) fn all_in(line: &str) -> impl Iterator<Item = Lookalike<'_>> {
    let bytes = line.as_bytes();
    let starts_number = move |&at: &usize| bytes[at].is_ascii_digit() && !bytes[at - 1].is_ascii_digit();
    (1..bytes.len()).filter(starts_number).filter_map(|at| {
        let (page, rest) = split_number(&line[at..]);
        let (start, shape) = phrase_ending(&line[..at])?;
        ends_instruction(rest).then(|| Lookalike { shape, typed: &line[start..at + page.len()], page })
    })
}

/// Where the "turn to" or "go to page" that ends this text starts.
pub(super) fn phrase_ending(text: &str) -> Option<(usize, Shape)> {
    let near = &text[text.ceil_char_boundary(text.len().saturating_sub(REACH_BYTES))..];
    let near = near.trim_end_matches([' ', '\u{A0}', '*', '_', '#', '.', '§']);
    let is_gap = |c: char| !c.is_alphabetic() && c != '-';
    let mut words = near.rsplit(is_gap).filter(|word| !word.is_empty()).take(LONGEST_PHRASE).peekable();
    let names_page = words.next_if(|word| PAGE_WORDS.iter().any(|known| is_same(known, word))).is_some();
    let last = words.peek()?;
    if near.ends_with(is_gap) || !LAST_WORDS.iter().any(|known| known.eq_ignore_ascii_case(last)) {
        return None;
    }
    let mut phrase = String::new();
    for word in words {
        phrase = format!("{} {phrase}", word.to_lowercase());
        let shape = match (TURNS.contains(&phrase.trim_end()), GOES.contains(&phrase.trim_end())) {
            (false, false) => continue,
            (false, true) if !names_page => Shape::FaintInstruction,
            _ => Shape::Instruction,
        };
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        let before = text[..start].trim_end();
        // "You turn to page 394" tells the story, and so does a teacher who says it in quotes.
        let is_told = before.rsplit(is_gap).next().is_some_and(|last| last.eq_ignore_ascii_case("you"))
            || text[..start].ends_with(['"', '“', '‘', '\'', '„', '«']);
        return Some((start, if is_told { Shape::FaintInstruction } else { shape }));
    }
    None
}

fn is_same(known: &str, word: &str) -> bool {
    known.len() == word.len() && known.chars().eq(word.chars().flat_map(char::to_lowercase))
}

fn ends_instruction(rest: &str) -> bool {
    let rest = rest.trim_start_matches(['*', '_']);
    let mut characters = rest.chars();
    match characters.next() {
        None => true,
        Some('.' | ',' | ':') => !characters.next().is_some_and(|c| c.is_ascii_digit()),
        Some(';' | '!' | ')' | ']') => true,
        Some(gap) if gap.is_whitespace() => {
            let ends_word = |c: char| !c.is_alphabetic() && !matches!(c, '\'' | '’');
            let next = rest.trim_start().split(ends_word).next().unwrap_or_default();
            let is_joined = JOINING_WORDS.iter().any(|known| is_same(known, next));
            is_joined || rest.trim_start().starts_with(['(', '\\', '!', ';', '-', '–', '—'])
        }
        Some(_) => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_short_cut_hides_a_phrase() {
        for phrase in TURNS.iter().chain(&GOES) {
            assert_eq!(all_in(&format!("Then {phrase} page 12.")).count(), 1, "{phrase}");
        }
    }
}
