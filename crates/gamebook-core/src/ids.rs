//! The kinds of index that a story and its program use, each a type of its own.

use index_vec::define_index_type;

/// An index into a book's pages.
pub type PageId = u32;

/// Where the reader is while the start values are worked out.
pub const NOWHERE: PageId = PageId::MAX;

define_index_type! {
    /// A variable of a story.
    pub struct VarId = u32;
}

define_index_type! {
    /// A segment of a story's page.
    pub struct SegmentId = u32;
}

define_index_type! {
    /// A fight of a story.
    pub struct FightId = u32;
}

/// Where a link leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Page(PageId),
    /// An index into the missing links.
    Missing(u32),
}
