//! What each variable is called on paper. A flag's own name would give the story away.

use gamebook_core::script::VariableKind;
use rustc_hash::FxHashMap;

use super::phrases::PaperWords;
use crate::layout::{Piece, Sentence};
use crate::sections::{BOX, NOTE, Sections};

/// Stars and constellations, which hint at nothing and need no translating.
const CODEWORDS: [&str; 20] = [
    "VEGA",
    "ORION",
    "LYRA",
    "CASTOR",
    "MIRA",
    "RIGEL",
    "HYDRA",
    "ALTAIR",
    "SPICA",
    "DENEB",
    "PAVO",
    "ELECTRA",
    "NORMA",
    "FORNAX",
    "INDUS",
    "TUCANA",
    "GEMMA",
    "BELLATRIX",
    "KOCHAB",
    "URSA",
];

pub(super) type Names<'a> = FxHashMap<&'a str, PaperName>;

#[derive(Clone)]
pub(super) struct PaperName {
    pub(super) kind: Kind,
    pub(super) text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Stat,
    /// A roll, written down for a moment.
    Note,
    Item,
    Codeword,
    Box,
}

impl PaperName {
    pub(super) fn shown(&self) -> Sentence {
        match self.kind {
            Kind::Item | Kind::Box => super::sentence::text(&self.text),
            Kind::Stat | Kind::Note | Kind::Codeword => vec![Piece::Keyword(self.text.clone())],
        }
    }

    /// A stat as the subject of a sentence: "your CUPS OF TEA score is", but "your LUCK is".
    pub(super) fn singular(&self, say: &PaperWords) -> Sentence {
        if self.text.split(' ').any(|word| say.is_plural(word)) {
            super::sentence::fill(say.plural_stat, &[("stat", &self.shown())])
        } else {
            self.shown()
        }
    }
}

pub(super) fn of(paper: &Sections) -> Names<'_> {
    let numbered = |words: &[&str], index: usize| {
        format!(
            "{}{}",
            words[index % words.len()],
            if index < words.len() { String::new() } else { (index / words.len() + 1).to_string() }
        )
    };
    let mut codewords = (0..).map(|index| numbered(&CODEWORDS, index));
    let mut names = Names::default();
    for variable in &paper.variables {
        let name = variable.name.text.as_str();
        let (kind, text) = match (variable.kind, name.strip_prefix(BOX), name.strip_prefix(NOTE)) {
            (_, Some(number), _) => (Kind::Box, number.to_owned()),
            (_, _, Some(index)) => {
                (Kind::Note, numbered(&["X", "Y", "Z"], index.parse().unwrap_or_default()))
            }
            (VariableKind::Item, ..) => (Kind::Item, variable.caption()),
            (VariableKind::Flag, ..) => (Kind::Codeword, codewords.next().unwrap_or_default()),
            _ if variable.is_shown() || variable.label.is_some() => {
                (Kind::Stat, variable.caption().to_uppercase())
            }
            _ => (Kind::Stat, codewords.next().unwrap_or_default()),
        };
        names.insert(name, PaperName { kind, text });
    }
    names
}
