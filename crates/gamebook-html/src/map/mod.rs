//! The story map: a book's pages as boxes, and its links as arrows.

mod card;
mod curves;
mod dot;
mod graph;
mod layers;
mod layout;
mod lettering;
mod passage;
mod tighten;
mod views;
mod ways;

use std::collections::BTreeMap;

use gamebook_core::{Book, Diagnostic};

use graph::Graph;
use layout::Layout;

/// A book's map, laid out. The same book and options give the same bytes.
///
/// A draft can be drawn too: its missing and unreachable pages are marked as such.
///
/// ```
/// use gamebook_core::{Book, Choice, Page};
/// use gamebook_html::{Map, MapOptions};
///
/// let mut book = Book::new();
/// book.add_page(Page::new("1", "The kettle is whistling.").with_choice(Choice::new("Pour", "cup")))?;
///
/// let map = Map::new(&book, &MapOptions::default())?;
/// assert!(map.svg().contains("MISSING"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    graph: Graph,
    layout: Layout,
}

impl Map {
    /// Lays a book out, which takes up to a few seconds.
    ///
    /// # Errors
    /// If the map is too large to lay out in that time, or [`MapOptions::around`] names no page.
    pub fn new(book: &Book, options: &MapOptions) -> Result<Self, MapError> {
        let graph = Graph::new(book, options)?;
        Ok(Self { layout: Layout::new(&graph)?, graph })
    }

    /// The map's graph in Graphviz's language, for a book of any size, since nothing is laid out.
    ///
    /// # Errors
    /// If [`MapOptions::around`] names no page.
    pub fn dot_of(book: &Book, options: &MapOptions) -> Result<String, MapError> {
        Ok(dot::Dot(&Graph::new(book, options)?).to_string())
    }

    /// A picture with a title and a legend.
    pub fn svg(&self) -> String {
        views::Picture::new(&self.graph, &self.layout).to_string()
    }

    /// One web page with pan, zoom, search and each page's text. It makes no request.
    pub fn html(&self) -> String {
        views::Explorer::new(&self.graph, &self.layout).to_string()
    }
}

/// What a [`Map`] shows. By default it is the whole book, with no findings and no shading.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MapOptions {
    findings: Vec<Diagnostic>,
    reach: BTreeMap<String, f64>,
    around: Option<(String, usize)>,
    most_boxes: Option<usize>,
    wins: Vec<String>,
}

impl MapOptions {
    /// Marks these findings on their pages.
    pub fn findings(mut self, findings: impl IntoIterator<Item = Diagnostic>) -> Self {
        self.findings = findings.into_iter().collect();
        self
    }

    /// Shades each of these pages by the share of readers who reach it, from 0 to 1.
    pub fn reach(mut self, shares: impl IntoIterator<Item = (impl Into<String>, f64)>) -> Self {
        let shares = shares.into_iter().filter(|(_, share)| !share.is_nan());
        self.reach = shares.map(|(page, share)| (page.into(), share.clamp(0.0, 1.0))).collect();
        self
    }

    /// Draws only the pages within `depth` links of this one, in either direction.
    pub fn around(mut self, page: impl Into<String>, depth: usize) -> Self {
        self.around = Some((page.into(), depth));
        self
    }

    /// Draws this page and those nearest to it, up to so many boxes in all.
    #[doc(hidden)]
    pub fn nearest(mut self, page: impl Into<String>, boxes: usize) -> Self {
        self.most_boxes = Some(boxes);
        self.around(page, usize::MAX)
    }

    /// Names the winning endings of a book that marks no outcomes. Its other endings are then losses.
    pub fn wins(mut self, pages: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.wins = pages.into_iter().map(Into::into).collect();
        self
    }
}

/// Why a map could not be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// Laying it out would take more than seconds. A part of it can be drawn, and so can its DOT.
    #[error("a map of {pages} pages and {links} links is too large or too tangled to lay out in seconds")]
    #[non_exhaustive]
    TooLarge {
        /// How many pages it would show.
        pages: usize,
        /// How many arrows it would show.
        links: usize,
    },
    /// [`MapOptions::around`] named a page that the book neither has nor links to.
    #[error("there is no page `{0}` to draw the map around")]
    NoSuchPage(String),
    /// The layout engine could not be started, or gave up.
    #[error("the map could not be laid out")]
    Layout,
}
