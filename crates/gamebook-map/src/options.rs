//! The choices that a caller has about a map.

use std::collections::BTreeMap;

use gamebook_core::Diagnostic;

/// What a [`Map`](crate::Map) shows. By default it is the whole book, with no findings and no shading.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MapOptions {
    pub(crate) findings: Vec<Diagnostic>,
    pub(crate) reach: BTreeMap<String, f64>,
    pub(crate) around: Option<(String, usize)>,
    pub(crate) most_boxes: Option<usize>,
    pub(crate) wins: Vec<String>,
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
