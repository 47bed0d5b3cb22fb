//! The parts of a page, as templates. The site and the Jekyll export put them together differently.

use std::borrow::Cow;
use std::ops::Range;

use askama::Template;
use gamebook_core::Outcome;
use gamebook_core::text::Block;
use gamebook_core::words::{Words, fill};

use crate::by_hand::{ByHand, HandPage};
use crate::edition::{Edition, Exit, Leaf, Link};
use crate::folder::Folder;
use crate::pictures::Pictures;
use crate::prose::{Label, Plain, Prose};
use crate::{ExportError, names};

const STYLE: &str = include_str!("../templates/gamebook.css");
pub(crate) const BY_HAND_STYLE: &str = include_str!("../templates/by_hand/style.css");

/// Where the pages will be read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Medium {
    Web,
    #[cfg(feature = "epub")]
    Ebook,
}

/// An edition with an address for each of its pages and pictures.
pub(crate) struct Site<'a> {
    pub edition: &'a Edition<'a>,
    /// Each leaf's file name, less its extension.
    pub stems: Vec<String>,
    pub is_secret: bool,
    pub words: &'static Words,
    medium: Medium,
    pub pictures: Pictures<'a>,
}

impl<'a> Site<'a> {
    pub fn new(edition: &'a Edition<'a>, secret: Option<&str>) -> Result<Self, ExportError> {
        if secret == Some("") {
            return Err(ExportError::EmptySecret);
        }
        let keys: Vec<_> = edition.leaves.iter().map(|leaf| leaf.key.as_str()).collect();
        Ok(Self {
            edition,
            stems: names::stems(&keys, secret),
            is_secret: secret.is_some(),
            words: edition.words(),
            medium: Medium::Web,
            pictures: Pictures::of(edition.pictures),
        })
    }

    #[cfg(feature = "epub")]
    pub fn on(self, medium: Medium) -> Self {
        Self { medium, ..self }
    }

    /// The cover's words without its picture, which has a page of its own in an e-book.
    #[cfg(feature = "epub")]
    pub fn title_page(&self) -> Cover<'_> {
        Cover { picture: None, ..self.cover() }
    }

    pub fn extension(&self) -> &'static str {
        if self.medium == Medium::Web { "html" } else { "xhtml" }
    }

    /// The stem and heading of how to play and of the adventure sheet, if the edition has them.
    pub fn guides(&self) -> impl Iterator<Item = (&str, &str)> {
        let guides = self.edition.leaves.iter().take_while(|leaf| leaf.is_guide());
        guides.zip(&self.stems).map(|(leaf, stem)| (stem.as_str(), leaf.title.as_deref().unwrap_or_default()))
    }

    fn by_hand<'s>(&'s self, content: &'s ByHand) -> HandPage<'s> {
        HandPage { site: self, content }
    }

    pub fn number(&self, leaf: &Leaf) -> Option<u32> {
        leaf.number().filter(|_| !self.is_secret)
    }

    /// Writes the files that the pages share.
    pub fn write_assets(&self, folder: &Folder) -> Result<(), ExportError> {
        folder.write("gamebook.css", [STYLE, BY_HAND_STYLE].concat())?;
        self.pictures.files().try_for_each(|(name, bytes)| folder.write(name, bytes))
    }

    pub fn head<'s>(&'s self, leaf: Option<&'s Leaf>) -> Head<'s> {
        Head {
            site: self,
            number: leaf.and_then(|leaf| self.number(leaf)),
            heading: leaf.and_then(|leaf| self.heading(leaf)),
        }
    }

    pub fn cover(&self) -> Cover<'_> {
        let byline = self.edition.author.map(|author| fill(self.words.by_author, &[("author", &author)]));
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

    pub fn direction(&self) -> &'static str {
        gamebook_core::words::direction(self.edition.language)
    }

    /// A title that only repeats the id would give that id away.
    pub fn heading<'s>(&self, leaf: &'s Leaf) -> Option<&'s str> {
        leaf.title.as_deref().filter(|title| !(self.is_secret && *title == names::id_in(&leaf.key)))
    }

    pub fn start(&self) -> &str {
        &self.stems[self.edition.start]
    }

    /// A reader with a sheet to fill in must learn how before the story starts.
    fn opening(&self) -> &str {
        let has_sheet =
            self.edition.leaves.iter().any(|leaf| matches!(leaf.by_hand(), Some(ByHand::Sheet(_))));
        if has_sheet { &self.stems[0] } else { self.start() }
    }

    fn target(&self, link: &Link) -> &str {
        &self.stems[link.target]
    }

    fn label<'s>(&'s self, link: &'s Link) -> Option<Label<'s>> {
        let has_words = link.label.iter().any(|run| !run.text.trim().is_empty());
        has_words.then_some(Label { runs: &link.label, pictures: &self.pictures })
    }

    fn announcement(&self, outcome: &Outcome) -> &'static str {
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
