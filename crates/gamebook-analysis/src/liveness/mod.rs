//! Which slots a state must remember at each point in the code.
//!
//! A slot is remembered only where it is *live* (some later line may act on its value) and may
//! have *changed* (some earlier line may have moved it off its first value). Forgetting the rest is
//! what keeps a book with sixty items from having 2⁶⁰ states.
//!
//! Each is a data-flow analysis. Only the sets at the top of each page are kept, and those within a
//! page are worked out again when they are wanted.

mod changed;
mod live;
mod slot_sets;
mod worklist;

use gamebook_core::compiled::{NOWHERE, PageId, Pc, Program, Slot};

use changed::Changed;
pub(crate) use live::Concern;
use live::Live;

/// The most bits that the sets may hold in all, in words of 64.
const MOST_WORDS: usize = 32 << 20;

pub(crate) struct Liveness<'a> {
    /// None for a book with no slots, where there is nothing to work out.
    analyses: Option<(Live<'a>, Changed<'a>)>,
}

impl<'a> Liveness<'a> {
    /// None if the book has so many pages and slots that the sets would not fit in memory.
    pub(crate) fn new(program: &'a Program, concern: Concern) -> Option<Self> {
        let longest_page = program.pages.iter().map(|page| page.code.len()).max()?;
        let longest = longest_page.max(program.code_of(NOWHERE).len());
        if 2 * (program.pages.len() + longest) * program.slots.len().div_ceil(64) > MOST_WORDS {
            return None;
        }
        if program.slots.is_empty() {
            return Some(Self { analyses: None });
        }
        let (changed, reached) = Changed::new(program);
        Some(Self { analyses: Some((Live::new(program, concern, &reached), changed)) })
    }

    /// For each instruction of the page, or of the start values, the slots to remember before it runs, in order.
    /// Any other slot is either never read or as `Machine::new` left it.
    pub(crate) fn remembered(&mut self, page: PageId) -> impl Fn(Pc) -> Vec<Slot> {
        let sets = self.analyses.as_mut().map(|(live, changed)| (live.within(page), changed.within(page)));
        move |pc| match sets {
            Some((live, changed)) => live[pc].intersection(&changed[pc]).map(Slot::from_usize).collect(),
            None => Vec::new(),
        }
    }
}
