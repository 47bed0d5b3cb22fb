//! Notices when a run of `@goto`s with no dice has come back to where it was, and so will never end.
//!
//! Such a run never comes to a stop or a roll, so it makes no states, and no search of the state graph could see it.

use gamebook_core::compiled::{Machine, PageId};

/// Brent's algorithm: each arrival at a page is compared with an earlier one, which is retaken at each power of two.
///
/// Watching starts at arrival number `FIRST_WATCHED`, a power of two. The default lets ordinary runs cost next to nothing.
#[derive(Default)]
pub(crate) struct CycleDetector<const FIRST_WATCHED: u32 = 32> {
    arrivals: u32,
    snapshot: (PageId, Vec<i32>),
    /// The first in the book of the pages met since the snapshot.
    first_page: PageId,
    is_endless: bool,
    /// How many arrivals have been watched in all.
    pub(crate) work: usize,
}

impl<const FIRST_WATCHED: u32> CycleDetector<FIRST_WATCHED> {
    /// Starts afresh, after a choice or a roll.
    #[inline(always)]
    pub(crate) fn reset(&mut self) {
        (self.arrivals, self.is_endless) = (0, false);
    }

    /// Notes an arrival at a page. False if the run is endless.
    #[inline(always)]
    pub(crate) fn arrived(&mut self, machine: &Machine) -> bool {
        self.arrivals += 1;
        self.arrivals < FIRST_WATCHED || self.compare(machine)
    }

    /// A page of the loop, if the run is endless.
    #[inline(always)]
    pub(crate) fn endless(&self) -> Option<PageId> {
        self.is_endless.then_some(self.first_page)
    }

    #[cold]
    fn compare(&mut self, machine: &Machine) -> bool {
        self.work += 1;
        self.is_endless = self.arrivals > FIRST_WATCHED
            && self.snapshot.0 == machine.page
            && self.snapshot.1 == machine.slots;
        self.first_page = self.first_page.min(machine.page);
        if !self.is_endless && self.arrivals.is_power_of_two() {
            (self.snapshot.0, self.first_page) = (machine.page, machine.page);
            self.snapshot.1.clone_from(&machine.slots);
        }
        !self.is_endless
    }
}
