//! The paper edition as a typesetter sees it: finished sentences, with nothing left to work out.

use gamebook_core::Outcome;
use gamebook_core::text::{Block, Run};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct Layout {
    /// The name and the about text of the scenario, if it is not the default game.
    pub scenario: Option<(String, Option<String>)>,
    pub how_to_play_heading: String,
    pub how_to_play: Vec<Topic>,
    /// None if the reader has nothing to keep track of.
    pub sheet: Option<Sheet>,
    /// By number. The first is section 1, where the story starts. There may be gaps.
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Topic {
    pub heading: Option<String>,
    pub paragraphs: Vec<Sentence>,
}

/// The adventure sheet, to be filled in by hand.
#[derive(Clone, Debug, Serialize)]
pub struct Sheet {
    pub heading: String,
    pub stats: Vec<SheetStat>,
    /// The headings of spaces to write in: equipment, codewords.
    pub lists: Vec<String>,
    /// A heading, and how many boxes to tick there are, numbered from 1.
    pub boxes: Option<(String, u32)>,
    /// A heading, and the labels for each foe's numbers.
    pub foes: Option<(String, [String; 2])>,
}

#[derive(Clone, Debug, Serialize)]
pub struct SheetStat {
    pub label: String,
    /// For a capped stat, the label of the space for its start value.
    pub initial: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Section {
    pub number: u32,
    /// Only the first section made from a page has its title.
    pub title: Option<String>,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", content = "value", rename_all = "lowercase")]
pub enum Part {
    Prose(Block),
    /// A paragraph of rules to follow.
    Rule(Sentence),
    /// One of the reader's options. Those in a row make a list.
    Choice(Sentence),
    /// A stat block: each of its numbers with its label.
    Foe {
        name: String,
        numbers: [(String, i32); 2],
    },
    /// `words` are such as "You win".
    Ending {
        outcome: Outcome,
        words: String,
        name: Option<String>,
    },
}

pub type Sentence = Vec<Piece>;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", content = "value", rename_all = "lowercase")]
pub enum Piece {
    Words(Run),
    /// A stat's name or a codeword, in capitals, which look best set a little small.
    Keyword(String),
    /// The number of a section that exists, to be set in bold as a link to it.
    Section(u32),
}

/// The sentence's words alone.
pub fn plain(sentence: &Sentence) -> String {
    let words = |piece: &Piece| match piece {
        Piece::Words(run) => run.text.clone(),
        Piece::Keyword(word) => word.clone(),
        Piece::Section(number) => number.to_string(),
    };
    sentence.iter().map(words).collect()
}
