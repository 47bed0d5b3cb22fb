//! Scenarios: named, versioned presets of a book's options.

mod options;
mod registry;

use std::collections::BTreeMap;

pub use registry::{Mismatch, Scenarios, Update};

use crate::{Book, Value, words};

/// A preset of a book's options that a reader picks when a game starts, such as an easy mode.
///
/// Scenarios are equal when their keys are.
#[derive(Clone, Debug)]
pub struct Scenario {
    key: String,
    definition: Option<Definition>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Definition {
    name: String,
    about: Option<String>,
    since: Option<u32>,
    changed: Option<u32>,
    options: Vec<(String, Value)>,
    /// By language tag, in lower case.
    names: BTreeMap<String, String>,
    abouts: BTreeMap<String, String>,
    /// For a built-in scenario, the ids of its name and its about text. They are looked up on demand,
    /// so that no language's file is parsed unless it is asked for.
    phrases: Option<[&'static str; 2]>,
}

impl Definition {
    fn built_in_name(&self, language: &str) -> Option<&'static str> {
        words::built_in(language, self.phrases?[0])
    }

    fn built_in_about(&self, language: &str) -> Option<&'static str> {
        words::built_in(language, self.phrases?[1])
    }
}

/// What is wrong with a scenario, or with a value for an option.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScenarioError {
    /// The key has the wrong shape.
    #[error("`{0}` is no scenario key; a key is 1 to 8 of A-Z, 0-9 and _, and starts with a letter")]
    BadKey(String),
    /// The name is empty, or holds a character that it may not.
    #[error("a scenario's name is one line, not empty, with no `,` or `|`")]
    BadName,
    /// The about text is empty, or holds a character that it may not.
    #[error("a scenario's about text is one line, not empty, with no `|`")]
    BadAbout,
    /// This is not a language tag.
    #[error("`{0}` is no language tag, such as `fr` or `pt-BR`")]
    BadLanguage(String),
    /// This item of a list of options is not `name=value`.
    #[error("`{0}` is not `name=value`, where the value is a whole number, `t` or `f`")]
    BadOption(String),
    /// The list sets this option twice.
    #[error("the option `{0}` is set twice")]
    RepeatedOption(String),
    /// The editions are out of order.
    #[error("editions start at 1, and `changed` can't be before `since`")]
    BadEdition,
    /// No scenario with this key is known.
    #[error("no scenario `{0}` is known")]
    Unknown(String),
}

impl Scenario {
    /// A scenario that any edition can use. `options` is `name=value` pairs joined by commas, or `-`.
    ///
    /// # Errors
    /// If the key, the name or the options have the wrong shape.
    pub fn new(key: &str, name: &str, options: &str) -> Result<Self, ScenarioError> {
        let key = Self::unknown(key)?.key;
        let (name, options) = (checked_name(name)?, options::parse(options)?);
        let definition = Definition { name, options, ..Definition::default() };
        Ok(Self { key, definition: Some(definition) })
    }

    fn unknown(key: &str) -> Result<Self, ScenarioError> {
        let is_allowed = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b'_';
        if key.len() <= 8 && key.starts_with(|c: char| c.is_ascii_uppercase()) && key.bytes().all(is_allowed)
        {
            Ok(Self { key: key.to_owned(), definition: None })
        } else {
            Err(ScenarioError::BadKey(key.to_owned()))
        }
    }

    /// Adds the reminder that is shown when a game starts.
    ///
    /// # Errors
    /// If it is empty, or holds `|` or a control character.
    pub fn with_about(mut self, about: &str) -> Result<Self, ScenarioError> {
        self.definition()?.about = Some(checked_about(about)?);
        Ok(self)
    }

    /// Sets the oldest edition that can use it, and the edition that last changed it.
    ///
    /// # Errors
    /// If either is 0, or `changed` is before `since`.
    pub fn with_editions(mut self, since: Option<u32>, changed: Option<u32>) -> Result<Self, ScenarioError> {
        let changed = changed.or(since);
        if since == Some(0) || changed == Some(0) || changed < since {
            return Err(ScenarioError::BadEdition);
        }
        let definition = self.definition()?;
        (definition.since, definition.changed) = (since, changed);
        Ok(self)
    }

    /// Adds the name in another language.
    ///
    /// # Errors
    /// If the tag or the name has the wrong shape.
    pub fn with_name_in(mut self, language: &str, name: &str) -> Result<Self, ScenarioError> {
        self.definition()?.names.insert(checked_language(language)?, checked_name(name)?);
        Ok(self)
    }

    /// Adds the about text in another language.
    ///
    /// # Errors
    /// If the tag or the text has the wrong shape.
    pub fn with_about_in(mut self, language: &str, about: &str) -> Result<Self, ScenarioError> {
        self.definition()?.abouts.insert(checked_language(language)?, checked_about(about)?);
        Ok(self)
    }

    fn definition(&mut self) -> Result<&mut Definition, ScenarioError> {
        self.definition.as_mut().ok_or_else(|| ScenarioError::Unknown(self.key.clone()))
    }

    /// What saved games and programs call it. It never changes.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// False for a key that was met in a packed list and nowhere else. No edition can use it.
    pub fn is_known(&self) -> bool {
        self.definition.is_some()
    }

    /// The name in the book's own words. An unknown scenario has only its key.
    pub fn name(&self) -> &str {
        self.definition
            .as_ref()
            .map_or(&self.key, |definition| definition.built_in_name("en").unwrap_or(&definition.name))
    }

    /// The about text in the book's own words.
    pub fn about(&self) -> Option<&str> {
        let definition = self.definition.as_ref()?;
        definition.about.as_deref().or_else(|| definition.built_in_about("en"))
    }

    /// The name in a language, falling back from `fr-CA` to `fr` to the book's own words.
    pub fn name_in(&self, language: &str) -> &str {
        self.definition
            .as_ref()
            .and_then(|definition| {
                translated(&definition.names, language).or_else(|| definition.built_in_name(language))
            })
            .unwrap_or_else(|| self.name())
    }

    /// The about text in a language, falling back as the name does.
    pub fn about_in(&self, language: &str) -> Option<&str> {
        let definition = self.definition.as_ref()?;
        translated(&definition.abouts, language)
            .or_else(|| definition.built_in_about(language))
            .or_else(|| self.about())
    }

    /// The oldest edition that can use it. None means any.
    pub fn since(&self) -> Option<u32> {
        self.definition.as_ref()?.since
    }

    /// The edition that last changed it, if any has.
    pub fn changed(&self) -> Option<u32> {
        self.definition.as_ref()?.changed
    }

    /// Whether this edition of the book can use it.
    pub fn suits(&self, edition: u32) -> bool {
        self.is_known() && self.since().is_none_or(|since| since <= edition)
    }

    /// The options that it sets, in the order written.
    pub fn options(&self) -> impl Iterator<Item = (&str, Value)> {
        self.definition
            .iter()
            .flat_map(|definition| &definition.options)
            .map(|(name, value)| (name.as_str(), *value))
    }

    /// The options as `purse=0,fog=t`, or `-` for none.
    pub fn packed_options(&self) -> String {
        options::pack(self.options())
    }

    /// Each translation as its field (`name` or `about`), its language and its text.
    #[doc(hidden)]
    pub fn translations(&self) -> impl Iterator<Item = (&'static str, &str, &str)> {
        let tables = self
            .definition
            .iter()
            .flat_map(|definition| [("name", &definition.names), ("about", &definition.abouts)]);
        tables.flat_map(|(field, table)| {
            table.iter().map(move |(language, text)| (field, language.as_str(), text.as_str()))
        })
    }
}

impl PartialEq for Scenario {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Scenario {}

impl std::hash::Hash for Scenario {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

fn translated<'a>(table: &'a BTreeMap<String, String>, language: &str) -> Option<&'a str> {
    words::broadening(&table_key(language)).find_map(|tag| table.get(tag)).map(String::as_str)
}

fn table_key(language: &str) -> String {
    language.to_lowercase().replace('_', "-")
}

fn checked_language(language: &str) -> Result<String, ScenarioError> {
    words::language_tag(&language.to_lowercase())
        .ok_or_else(|| ScenarioError::BadLanguage(language.to_owned()))
}

fn checked_about(text: &str) -> Result<String, ScenarioError> {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '|' | '\u{2028}' | '\u{2029}');
    if text.trim().is_empty() || text.contains(is_forbidden) {
        Err(ScenarioError::BadAbout)
    } else {
        Ok(text.to_owned())
    }
}

fn checked_name(name: &str) -> Result<String, ScenarioError> {
    checked_about(name).ok().filter(|name| !name.contains(',')).ok_or(ScenarioError::BadName)
}

/// The scenarios that every book has, unless it redefines them.
pub(crate) fn built_in(book: &Book) -> Scenarios {
    // What the book's own file of words says counts as the translation into the book's language.
    let own = |id| {
        let phrase = book.words().own_phrase(id);
        let language = || table_key(book.language().unwrap_or_default());
        phrase.map(|phrase| (language(), phrase.text().to_owned())).into_iter().collect()
    };
    let make = |key: &str, option: &str, value, [name, about]: [&'static str; 2]| {
        let definition = Definition {
            options: vec![(option.to_owned(), Value::Truth(value))],
            names: own(name),
            abouts: own(about),
            phrases: Some([name, about]),
            ..Definition::default()
        };
        Scenario { key: key.to_owned(), definition: Some(definition) }
    };
    Scenarios::from_iter([
        make("IRONMAN", "undo", false, ["ironman", "ironman_about"]),
        make("GUIDED", "hints", true, ["guided", "guided_about"]),
    ])
}
