//! A page whose lines may still change.

use gamebook_core::script::{Line, Name};

pub(super) struct DraftPage {
    pub(super) id: Name,
    pub(super) title: Option<String>,
    pub(super) lines: Vec<Line>,
    /// The name of the passage that it is all or part of.
    pub(super) passage: String,
}
