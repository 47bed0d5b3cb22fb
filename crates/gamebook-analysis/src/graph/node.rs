//! The nodes of the graph: numbered states, and the ways to end.

use gamebook_core::Outcome;
use gamebook_core::compiled::{EndingId, FormulaId, LinkId, PageId, Program};

use crate::outcomes::Outcomes;

/// Nodes are numbered in the order that they are found, so the root is 0.
pub(crate) type Node = u32;

/// A way for a game to be over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Terminal {
    /// `cause` is the page on which a `@when` sent the reader here, or else the ending's own.
    Ended {
        ending: EndingId,
        cause: PageId,
    },
    Stuck(PageId),
    Missing(LinkId),
    Arithmetic(FormulaId, PageId),
    /// A loop of `@goto`s through this page that nothing can break.
    Endless(PageId),
    Limit(PageId),
}

impl Terminal {
    /// How the story came out, if it came to an ending.
    pub(crate) fn outcome(self, program: &Program, outcomes: &Outcomes) -> Option<Outcome> {
        if let Self::Ended { ending, .. } = self { Some(outcomes.of(&program.endings[ending])) } else { None }
    }
}
