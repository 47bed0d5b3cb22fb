//! The parts of a page, as templates. The site and the Jekyll export put them together differently.

mod by_hand;

use std::borrow::Cow;
use std::ops::Range;

use askama::Template;
use gamebook_core::Outcome;
use gamebook_core::text::Block;

use crate::addresses::{Medium, Site};
use crate::edition::{ByHand, Exit, Leaf, Link};
use crate::file::File;
use crate::plain::Plain;
use crate::prose::{Label, Prose};
use by_hand::HandPage;

const STYLE: &str = include_str!("../../templates/gamebook.css");
pub(crate) const BY_HAND_STYLE: &str = include_str!("../../templates/by_hand/style.css");

impl Site<'_> {
    /// The cover's words without its picture, which has a page of its own in an e-book.
    #[cfg(feature = "epub")]
    pub fn title_page(&self) -> Cover<'_> {
        Cover { picture: None, ..self.cover() }
    }

    fn by_hand<'s>(&'s self, content: &'s ByHand) -> HandPage<'s> {
        HandPage { site: self, content }
    }

    /// The files that the pages share.
    pub fn assets(&self) -> Vec<File> {
        let style = File::new("gamebook.css", [STYLE, BY_HAND_STYLE].concat());
        [style].into_iter().chain(self.pictures.files()).collect()
    }

    pub fn head<'s>(&'s self, leaf: Option<&'s Leaf>) -> Head<'s> {
        Head {
            site: self,
            number: leaf.and_then(|leaf| self.number(leaf)),
            heading: leaf.and_then(|leaf| self.heading(leaf)),
        }
    }

    pub fn cover(&self) -> Cover<'_> {
        let byline = self.edition.author.map(|author| self.words.fill("by_author", &[("author", &author)]));
        let picture = self.edition.cover.and_then(|key| self.pictures.address(key));
        Cover { site: self, byline, picture }
    }

    pub fn story<'s>(&'s self, leaf: &'s Leaf) -> Story<'s> {
        let blocks = leaf.blocks();
        let (mut passages, mut from) = (Vec::new(), 0);
        for subheading in leaf.subheadings.iter().filter(|subheading| !(self.is_secret && subheading.is_id)) {
            passages.push((from..subheading.before, subheading.title.as_str()));
            from = subheading.before;
        }
        Story {
            site: self,
            number: self.number(leaf),
            heading: self.heading(leaf),
            passages,
            rest: from..blocks.len(),
            blocks,
        }
    }

    pub fn buttons<'s>(&'s self, leaf: &'s Leaf) -> Buttons<'s> {
        Buttons { site: self, exit: &leaf.exit }
    }

    fn label<'s>(&'s self, link: &'s Link) -> Option<Label<'s>> {
        let has_words = link.label.iter().any(|run| !run.text.trim().is_empty());
        has_words.then_some(Label { runs: &link.label, pictures: &self.pictures })
    }

    fn announcement(&self, outcome: &Outcome) -> &str {
        self.words.outcome(*outcome)
    }
}

/// A document up to the start of its body.
#[derive(Template)]
#[template(path = "head.html")]
pub(crate) struct Head<'a> {
    site: &'a Site<'a>,
    number: Option<u32>,
    heading: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "cover.html")]
pub(crate) struct Cover<'a> {
    site: &'a Site<'a>,
    byline: Option<String>,
    picture: Option<&'a str>,
}

/// A page's headings and prose.
#[derive(Template)]
#[template(path = "story.html")]
pub(crate) struct Story<'a> {
    site: &'a Site<'a>,
    number: Option<u32>,
    heading: Option<&'a str>,
    blocks: Cow<'a, [Block]>,
    /// Each stretch of blocks that a subheading follows, and that subheading.
    passages: Vec<(Range<usize>, &'a str)>,
    rest: Range<usize>,
}

impl Story<'_> {
    fn prose(&self, stretch: &Range<usize>) -> Prose<'_> {
        Prose { blocks: &self.blocks[stretch.clone()], pictures: &self.site.pictures }
    }
}

/// A page's choices, or its ending and the way back to the start.
#[derive(Template)]
#[template(path = "buttons.html")]
pub(crate) struct Buttons<'a> {
    site: &'a Site<'a>,
    exit: &'a Exit,
}
