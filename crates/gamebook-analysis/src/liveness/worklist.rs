//! The pages whose sets must be worked out again.

use std::collections::VecDeque;

use gamebook_core::compiled::PageId;

/// A queue that holds no page twice.
pub(super) struct Worklist {
    queue: VecDeque<PageId>,
    is_queued: Vec<bool>,
}

impl Worklist {
    pub(super) fn new(pages: usize) -> Self {
        Self { queue: VecDeque::new(), is_queued: vec![false; pages] }
    }

    pub(super) fn push(&mut self, page: PageId) {
        if !self.is_queued[page] {
            self.is_queued[page] = true;
            self.queue.push_back(page);
        }
    }

    pub(super) fn pop(&mut self) -> Option<PageId> {
        let page = self.queue.pop_front()?;
        self.is_queued[page] = false;
        Some(page)
    }
}
