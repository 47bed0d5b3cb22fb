//! A phrase with its references resolved, and the one way in which it is filled in.
//!
//! Outputs need more than a string. Paper sets a section's number as a link, Twee escapes the text but not
//! the values, and the web player fills a phrase in as the game goes. So a phrase is kept in parts.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use unic_langid::LanguageIdentifier;

/// By id.
pub(super) type Phrases = FxHashMap<String, Vec<Part>>;

#[derive(Debug)]
pub(super) enum Part {
    /// Never next to another text.
    Text(String),
    Variable(String),
    /// The first variant whose key fits the variable's value, or else the one at `default`.
    Select {
        variable: String,
        variants: Vec<(String, Vec<Part>)>,
        default: usize,
    },
}

/// The names of the variables that these parts show or select on.
pub(super) fn variables(parts: &[Part]) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for part in parts {
        match part {
            Part::Text(_) => {}
            Part::Variable(name) => _ = names.insert(name.as_str()),
            Part::Select { variable, variants, .. } => {
                names.insert(variable.as_str());
                names.extend(variants.iter().flat_map(|(_, parts)| variables(parts)));
            }
        }
    }
    names
}

/// One phrase in one language. It is plain text on one line, which each output must escape.
#[derive(Clone, Copy, Debug)]
pub struct Phrase<'a> {
    parts: &'a [Part],
    language: &'a str,
}

/// A piece of a phrase that has been filled in.
#[derive(Debug)]
pub enum Piece<'a, Value> {
    Text(&'a str),
    Value(Value),
}

impl<'a> Phrase<'a> {
    pub(super) fn new(parts: &'a [Part], language: &'a str) -> Self {
        Self { parts, language }
    }

    /// The tag of the language that it is in, which is `en` if it fell back to English.
    pub fn language(self) -> &'a str {
        self.language
    }

    /// All of a phrase that has no variables.
    pub fn text(self) -> &'a str {
        debug_assert!(variables(self.parts).is_empty(), "{self:?} needs values");
        if let [Part::Text(text)] = self.parts { text } else { "" }
    }

    /// The phrase as text, with each value in place of its variable.
    pub fn fill(self, values: &[(&str, &dyn Display)]) -> String {
        let mut filled = String::new();
        for piece in self.pieces(values, |value| value.to_string()) {
            match piece {
                Piece::Text(text) => filled += text,
                Piece::Value(value) => filled += &value.to_string(),
            }
        }
        filled
    }

    /// The phrase's text and values in order. A variant is picked by what `as_text` makes of a value.
    pub fn pieces<Value: Copy>(
        self,
        values: &[(&str, Value)],
        as_text: impl Fn(Value) -> String + Copy,
    ) -> Vec<Piece<'a, Value>> {
        let value_of = |name: &str| {
            let value = values.iter().find(|(known, _)| *known == name).map(|&(_, value)| value);
            debug_assert!(value.is_some(), "no value for `{name}` in {self:?}");
            value
        };
        let mut pieces = Vec::with_capacity(self.parts.len());
        for part in self.parts {
            match part {
                Part::Text(text) => pieces.push(Piece::Text(text)),
                Part::Variable(name) => pieces.extend(value_of(name).map(Piece::Value)),
                Part::Select { variable, variants, default } => {
                    let keys = self.keys_for(value_of(variable).map(as_text).unwrap_or_default());
                    let fitting = variants.iter().find(|(key, _)| keys.contains(key));
                    let (_, parts) = fitting.unwrap_or(&variants[*default]);
                    pieces.extend(Self { parts, ..self }.pieces(values, as_text));
                }
            }
        }
        pieces
    }

    /// The keys that fit a value. A whole number is also known by its plural category.
    fn keys_for(self, value: String) -> Vec<String> {
        let Ok(number) = value.replace('−', "-").parse::<i64>() else { return vec![value] };
        let category = match self.plural_rules().map(|rules| rules.select(number.unsigned_abs())) {
            Some(Ok(PluralCategory::ZERO)) => "zero",
            Some(Ok(PluralCategory::ONE)) => "one",
            Some(Ok(PluralCategory::TWO)) => "two",
            Some(Ok(PluralCategory::FEW)) => "few",
            Some(Ok(PluralCategory::MANY)) => "many",
            Some(Ok(PluralCategory::OTHER) | Err(_)) | None => "other",
        };
        vec![number.to_string(), category.to_owned()]
    }

    fn plural_rules(self) -> Option<PluralRules> {
        super::tag::broadening(self.language).find_map(|tag| {
            PluralRules::create(tag.parse::<LanguageIdentifier>().ok()?, PluralRuleType::CARDINAL).ok()
        })
    }
}

/// Shows a phrase that has no variables.
impl Display for Phrase<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

/// What a web page is given: a string if that is all, or else the parts that `player/engine/types.js` describes.
impl Serialize for Phrase<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Shipped<'a> {
            Text(&'a str),
            Variable([&'a str; 1]),
            Select {
                variable: &'a str,
                variants: Vec<(&'a str, Phrase<'a>)>,
                fallback: usize,
                language: Option<String>,
            },
        }

        if variables(self.parts).is_empty() {
            return serializer.serialize_str(self.text());
        }
        serializer.collect_seq(self.parts.iter().map(|part| match part {
            Part::Text(text) => Shipped::Text(text),
            Part::Variable(name) => Shipped::Variable([name]),
            Part::Select { variable, variants, default } => Shipped::Select {
                variable,
                variants:
                    variants.iter().map(|(key, parts)| (key.as_str(), Self { parts, ..*self })).collect(),
                fallback: *default,
                language: self.plural_rules().map(|rules| rules.get_locale().to_string()),
            },
        }))
    }
}
