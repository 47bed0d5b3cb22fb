//! The one error of this crate.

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
    /// [`MapOptions::around`](crate::MapOptions::around) named a page that the book neither has nor links to.
    #[error("there is no page `{0}` to draw the map around")]
    NoSuchPage(String),
    /// The layout engine could not be started, or gave up.
    #[error("the map could not be laid out")]
    Layout,
}
