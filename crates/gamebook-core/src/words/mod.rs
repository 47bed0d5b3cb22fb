//! The words that we put before a reader. They are data: a Fluent file in `locales` for each language,
//! and perhaps one of the author's own beside the book. Every output asks for a phrase by its id.

mod fluent;
mod phrase;
mod tag;

use std::fmt::Display;
use std::sync::{Arc, OnceLock};

pub use fluent::Mistake;
pub use phrase::{Phrase, Piece};
pub(crate) use tag::broadening;
pub use tag::{direction, language_tag};

use crate::Outcome;
use phrase::Phrases;

/// A language that comes with the program. Its file is parsed when a phrase of it is first needed.
#[derive(Debug)]
struct Language {
    tag: &'static str,
    source: &'static str,
    phrases: OnceLock<Phrases>,
}

include!(concat!(env!("OUT_DIR"), "/languages.rs"));

impl Language {
    const fn new(tag: &'static str, source: &'static str) -> Self {
        Self { tag, source, phrases: OnceLock::new() }
    }

    /// The language for a tag, falling back from `fr-CA` to `fr`.
    fn of(tag: &str) -> Option<&'static Self> {
        broadening(tag).find_map(|tag| LANGUAGES.iter().find(|language| tag::is_same(language.tag, tag)))
    }

    fn english() -> &'static Self {
        Self::of("en").expect("`locales` holds en.ftl")
    }

    fn phrases(&self) -> &Phrases {
        // A test holds these files to having no mistakes.
        self.phrases.get_or_init(|| fluent::read(self.source, None).0)
    }

    fn phrase(&self, id: &str) -> Option<Phrase<'_>> {
        Some(Phrase::new(self.phrases().get(id)?, self.tag))
    }
}

/// The file that a book names with `@words`.
#[derive(Debug)]
pub struct WordsFile {
    /// From the book's folder, with `/` between the parts.
    pub path: String,
    /// As they were read, for a copy of the book to take along.
    pub bytes: Arc<[u8]>,
    phrases: Phrases,
}

impl WordsFile {
    /// Reads `text`, which is `bytes` decoded. A phrase with a mistake in it is left out.
    pub fn read(path: String, bytes: Arc<[u8]>, text: &str) -> (Self, Vec<Mistake>) {
        let (phrases, mistakes) = fluent::read(text, Some(Language::english().phrases()));
        (Self { path, bytes, phrases }, mistakes)
    }
}

/// Where a book's phrases come from: its own file, else its language, else English.
#[derive(Clone, Copy, Debug)]
pub struct Words<'a> {
    own: Option<&'a WordsFile>,
    tag: &'a str,
    language: Option<&'static Language>,
}

impl<'a> Words<'a> {
    pub(crate) fn new(tag: Option<&'a str>, own: Option<&'a WordsFile>) -> Self {
        let tag = tag.unwrap_or("en");
        Self { own, tag, language: Language::of(tag) }
    }

    /// The phrase with this id.
    ///
    /// # Panics
    /// If `locales/en.ftl` has no such id. Ids come from our own code, never from a book.
    pub fn phrase(self, id: &str) -> Phrase<'a> {
        self.own_phrase(id)
            .or_else(|| self.language?.phrase(id))
            .or_else(|| Language::english().phrase(id))
            .unwrap_or_else(|| panic!("there is no phrase `{id}`"))
    }

    pub(crate) fn own_phrase(self, id: &str) -> Option<Phrase<'a>> {
        Some(Phrase::new(self.own?.phrases.get(id)?, self.tag))
    }

    /// The text of a phrase that has no variables.
    pub fn get(self, id: &str) -> &'a str {
        self.phrase(id).text()
    }

    /// The text of a phrase, with a value for each of its variables.
    pub fn fill(self, id: &str, values: &[(&str, &dyn Display)]) -> String {
        self.phrase(id).fill(values)
    }

    pub fn outcome(self, outcome: Outcome) -> &'a str {
        self.get(match outcome {
            Outcome::Win => "you_win",
            Outcome::Lose => "you_lose",
            Outcome::End => "the_end",
        })
    }
}

/// The text of a phrase that has no variables, if this language comes with the program and has it.
pub(crate) fn built_in(tag: &str, id: &str) -> Option<&'static str> {
    Some(Language::of(tag)?.phrase(id)?.text())
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    #[test]
    fn every_language_has_the_ids_and_the_variables_of_english() {
        fn outline(phrases: &Phrases) -> BTreeMap<&str, BTreeSet<&str>> {
            phrases.iter().map(|(id, parts)| (id.as_str(), phrase::variables(parts))).collect()
        }
        let english = Language::english().phrases();
        for language in &LANGUAGES {
            let tag = language.tag;
            assert_eq!(language_tag(tag).as_deref(), Some(tag), "a file is named by its language's tag");
            let (phrases, mistakes) = fluent::read(language.source, Some(english));
            assert!(mistakes.is_empty(), "{tag}.ftl: {mistakes:#?}");
            let outlined = outline(&phrases);
            for (id, variables) in outline(english) {
                assert_eq!(outlined.get(id), Some(&variables), "the variables of `{id}` in {tag}.ftl");
            }
        }
    }

    #[test]
    fn a_region_gets_its_language_and_an_unknown_language_gets_english() {
        let ends = ["FR-ca", "fr_CA", "qaa"].map(|tag| Words::new(Some(tag), None).get("the_end"));
        assert_eq!(ends, ["Fin", "Fin", "The end"]);
    }
}
