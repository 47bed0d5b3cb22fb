//! The words that we put before a reader, in one table that every output shares.

mod english;
mod french;
mod german;
mod italian;
pub mod notes;
mod paper;
mod spanish;

use serde::Serialize;

pub use paper::PaperWords;

use crate::Outcome;

/// One language's words. A `{name}` in them is filled in by [`fill`].
#[derive(Debug, Serialize)]
pub struct Words {
    /// The web player has no need of it.
    #[serde(skip)]
    pub paper: &'static PaperWords,
    #[serde(flatten)]
    pub notes: &'static notes::SaveNotes,
    pub begin: &'static str,
    pub start_again: &'static str,
    /// `{author}`
    pub by_author: &'static str,
    /// Names the list of choices for a screen reader.
    pub choices: &'static str,
    /// Stands in for a choice with no label.
    pub go_on: &'static str,
    pub the_end: &'static str,
    pub you_win: &'static str,
    pub you_lose: &'static str,
    pub not_written: &'static str,
    pub attack: &'static str,
    pub yes: &'static str,
    pub no: &'static str,
    /// `{formula}`, `{dice}`
    pub roll: &'static str,
    /// `{subject}`, `{formula}`, `{dice}`
    pub roll_for: &'static str,
    /// `{item}`
    pub gained: &'static str,
    /// `{item}`
    pub lost: &'static str,
    /// `{stat}`, `{change}`, `{value}`
    pub changed: &'static str,
    /// `{foe}`
    pub fight: &'static str,
    /// `{foe}`, `{skill}`, `{stamina}`
    pub foe: &'static str,
    /// `{yours}`, `{foe}`, `{theirs}`
    pub round: &'static str,
    /// `{damage}`
    pub you_hit: &'static str,
    /// `{foe}`
    pub foe_falls: &'static str,
    /// `{foe}`, `{damage}`
    pub foe_hits: &'static str,
    pub tie: &'static str,
    pub stuck: &'static str,
    pub arithmetic_fault: &'static str,
    pub limit_fault: &'static str,
    pub sheet: &'static str,
    pub carrying: &'static str,
    pub nothing: &'static str,
    pub pick_scenario: &'static str,
    pub standard_game: &'static str,
    /// `{name}`
    pub scenario: &'static str,
    /// The built-in scenarios' names and about texts.
    pub ironman: [&'static str; 2],
    pub guided: [&'static str; 2],
    /// Why a save was refused. The first has `{name}`.
    pub save_other_book: &'static str,
    pub save_newer: &'static str,
    pub save_damaged: &'static str,
    pub undo: &'static str,
    pub download_save: &'static str,
    pub load_save: &'static str,
    pub storage_blocked: &'static str,
    pub restart_confirm: &'static str,
    pub load_confirm: &'static str,
    pub story_so_far: &'static str,
    pub close: &'static str,
    pub other_tab: &'static str,
    pub games_aside: &'static str,
    /// `{count}`
    pub choices_made: &'static str,
    pub resume: &'static str,
    pub delete: &'static str,
    pub delete_confirm: &'static str,
    pub keep: &'static str,
    pub cancel: &'static str,
    pub no_script: &'static str,
    pub you: &'static str,
    /// At the prompt, whose commands stay in English. The second has `{commands}`.
    pub how_to_choose: &'static str,
    pub ways_on: &'static str,
}

pub(crate) static LANGUAGES: &[(&str, &Words)] = &[
    ("en", &english::WORDS),
    ("fr", &french::WORDS),
    ("de", &german::WORDS),
    ("es", &spanish::WORDS),
    ("it", &italian::WORDS),
];

impl Words {
    /// The words for a tag such as `fr-CA`. A language that we lack gets English.
    pub fn of(language: Option<&str>) -> &'static Words {
        let language = language.and_then(|tag| tag.split(['-', '_']).next()).unwrap_or_default();
        LANGUAGES
            .iter()
            .find(|(tag, _)| tag.eq_ignore_ascii_case(language))
            .map_or(&english::WORDS, |(_, words)| words)
    }

    pub fn outcome(&self, outcome: Outcome) -> &'static str {
        match outcome {
            Outcome::Win => self.you_win,
            Outcome::Lose => self.you_lose,
            Outcome::End => self.the_end,
        }
    }
}

/// Puts each value in place of its `{name}`. Braces in a value stay as they are.
pub fn fill(template: &str, values: &[(&str, &dyn std::fmt::Display)]) -> String {
    let mut pieces = template.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, rest) = piece.split_once('}').unwrap_or((piece, ""));
        let value = values.iter().find(|(known, _)| *known == name);
        debug_assert!(value.is_some(), "no value for `{name}` in `{template}`");
        filled.extend(value.map(|(_, value)| value.to_string()));
        filled += rest;
    }
    filled
}

/// `rtl` or `ltr`, by the language's script.
pub fn direction(language: &str) -> &'static str {
    const RIGHT_TO_LEFT: [&str; 12] =
        ["ar", "arab", "ckb", "dv", "fa", "he", "hebr", "ps", "sd", "ug", "ur", "yi"];
    let tag = language.to_ascii_lowercase();
    let mut parts = tag.split('-');
    let language = parts.next().unwrap_or_default();
    let script = parts.next().filter(|part| part.len() == 4);
    if RIGHT_TO_LEFT.contains(&script.unwrap_or(language)) { "rtl" } else { "ltr" }
}

/// The text as a language tag such as `pt-BR`, if it has the shape of one.
pub fn language_tag(text: &str) -> Option<String> {
    let tag = text.replace('_', "-");
    let mut parts = tag.split('-');
    let is_language =
        |part: &str| (2..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_subtag =
        |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (parts.next().is_some_and(is_language) && parts.all(is_subtag)).then_some(tag)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every `{name}` in the table, with the place where it stands.
    fn blanks(value: &serde_json::Value, place: &str) -> Vec<String> {
        let mut found: Vec<String> = match value {
            serde_json::Value::Object(fields) => {
                fields.iter().flat_map(|(key, field)| blanks(field, key)).collect()
            }
            serde_json::Value::Array(items) => items.iter().flat_map(|item| blanks(item, place)).collect(),
            text => text
                .as_str()
                .unwrap_or_default()
                .split('{')
                .skip(1)
                .map(|rest| format!("{place} {}", rest.split('}').next().unwrap()))
                .collect(),
        };
        found.sort();
        found.dedup();
        found
    }

    #[test]
    fn every_language_fills_in_the_same_blanks() {
        let [english, others @ ..] = &LANGUAGES
            .iter()
            .map(|(_, words)| blanks(&serde_json::json!([words, words.paper]), ""))
            .collect::<Vec<_>>()[..]
        else {
            panic!()
        };
        others.iter().for_each(|other| assert_eq!(other, english));
    }

    #[test]
    fn a_region_gets_its_language_and_an_unknown_language_gets_english() {
        assert_eq!([Words::of(Some("FR-ca")).the_end, Words::of(Some("fi")).the_end], ["Fin", "The end"]);
    }
}
