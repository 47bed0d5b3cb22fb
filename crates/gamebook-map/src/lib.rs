//! Draws a gamebook's story map: its pages as boxes, and its links as arrows.
//!
//! A [`Map`] is laid out once, and then written as a picture or as a web page to explore.

mod card;
mod curves;
mod dot;
mod error;
mod geometry;
mod graph;
mod layers;
mod layout;
mod lettering;
mod options;
mod passage;
mod tighten;
mod views;
mod ways;

use gamebook_core::Book;

pub use error::MapError;
use graph::Graph;
use layout::Layout;
pub use options::MapOptions;

/// A book's map, laid out. The same book and options give the same bytes.
///
/// A draft can be drawn too: its missing and unreachable pages are marked as such.
///
/// ```
/// use gamebook_core::{Book, Choice, Page};
/// use gamebook_map::{Map, MapOptions};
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
