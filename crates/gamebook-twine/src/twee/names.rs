//! Names for passages and variables that SugarCube accepts, each used once.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::markup::one_line;

/// The passages that SugarCube or a Twee compiler gives a meaning of its own.
const SPECIAL_PASSAGES: [&str; 18] = [
    "PassageDone",
    "PassageFooter",
    "PassageHeader",
    "PassageReady",
    "StoryAuthor",
    "StoryBanner",
    "StoryCaption",
    "StoryData",
    "StoryDisplayTitle",
    "StoryIncludes",
    "StoryInit",
    "StoryInterface",
    "StoryMenu",
    "StorySettings",
    "StoryShare",
    "StorySubtitle",
    "StoryTitle",
    PROTOTYPE,
];

/// JavaScript cannot store a value under this key.
const PROTOTYPE: &str = "__proto__";

pub(super) struct Names {
    /// Gives the nearest spelling that is allowed.
    mend: fn(&str) -> String,
    /// Stands before the number that tells two like names apart.
    separator: char,
    taken: FxHashSet<String>,
    last_numbers: FxHashMap<String, u32>,
    changed: FxHashMap<String, String>,
    /// Each changed name and its new form, in the order met.
    pub(super) changes: Vec<(String, String)>,
}

/// For variables.
impl Default for Names {
    fn default() -> Self {
        Self::new(mend_variable, '_', &[PROTOTYPE])
    }
}

impl Names {
    pub(super) fn of_passages<'a>(ids: impl Iterator<Item = &'a str>) -> Self {
        Self::new(mend_passage, ' ', &SPECIAL_PASSAGES).with(ids)
    }

    pub(super) fn of_variables<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        Self::default().with(names)
    }

    /// What the story calls something that the book calls `name`.
    pub(super) fn get(&self, name: &str) -> String {
        self.changed.get(name).cloned().unwrap_or_else(|| (self.mend)(name))
    }

    /// An unused name, as like `wish` as can be.
    pub(super) fn fresh(&mut self, wish: &str) -> String {
        let stem = (self.mend)(wish);
        let mut name = stem.clone();
        while !self.taken.insert(name.clone()) {
            let number = self.last_numbers.entry(stem.clone()).or_insert(1);
            *number += 1;
            name = format!("{stem}{}{number}", self.separator);
        }
        name
    }

    fn new(mend: fn(&str) -> String, separator: char, reserved: &[&str]) -> Self {
        Self {
            mend,
            separator,
            taken: reserved.iter().map(|&name| name.to_owned()).collect(),
            last_numbers: FxHashMap::default(),
            changed: FxHashMap::default(),
            changes: Vec::new(),
        }
    }

    /// The names that can stay are taken first, so that no new name displaces one.
    fn with<'a>(mut self, names: impl Iterator<Item = &'a str>) -> Self {
        let mut seen = FxHashSet::default();
        let unfit: Vec<_> = names
            .filter(|&name| seen.insert(name))
            .filter(|&name| (self.mend)(name) != name || !self.taken.insert(name.to_owned()))
            .collect();
        for name in unfit {
            let new = self.fresh(name);
            self.changes.push((name.to_string(), new.clone()));
            self.changed.insert(name.to_owned(), new);
        }
        self
    }
}

/// A link has no way to escape the signs in its target.
fn mend_passage(id: &str) -> String {
    let name = one_line(&id.replace(['[', ']', '{', '}', '|', '<', '>', '"', '`', '\\', '&', '$', '~'], " "));
    if name.is_empty() { "page".to_owned() } else { name }
}

fn mend_variable(name: &str) -> String {
    let letters = name.nfd().filter(|&c| !is_combining_mark(c));
    let name: String = letters.map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    if name.contains(|c| c != '_') { name } else { "value".to_owned() }
}
