//! The title of each page, which a screen reader speaks and an e-reader lists among its bookmarks.

use gamebook_core::text::{Block, plain_runs};
use gamebook_print::layout::Part;

use crate::addresses::Site;
use crate::edition::{ByHand, Leaf};

const MOST_OPENING_CHARACTERS: usize = 48;

/// The page's number and heading. A page with neither goes by its opening words, as an untitled poem does.
pub(super) fn of(site: &Site, leaf: &Leaf) -> String {
    match (site.number(leaf), site.heading(leaf)) {
        (Some(number), Some(heading)) => format!("{number} · {heading}"),
        (Some(number), None) => number.to_string(),
        (None, Some(heading)) => heading.to_owned(),
        (None, None) => opening_words(leaf).unwrap_or_else(|| site.edition.title.to_owned()),
    }
}

fn opening_words(leaf: &Leaf) -> Option<String> {
    let words_of = |block: &Block| Some(plain_runs(&block.runs)).filter(|text| !text.trim().is_empty());
    let text = match leaf.by_hand() {
        Some(ByHand::Section { parts, .. }) => parts.iter().find_map(|part| match part {
            Part::Prose(block) => words_of(block),
            _ => None,
        }),
        _ => leaf.blocks().iter().find_map(words_of),
    }?;
    let text = text.trim();
    let Some((limit, _)) = text.char_indices().nth(MOST_OPENING_CHARACTERS) else {
        return Some(text.to_owned());
    };
    // Chinese and Japanese have no spaces to stop at.
    let end = text[..limit].rfind(char::is_whitespace).unwrap_or(limit);
    Some(format!("{}…", text[..end].trim_end()))
}
