//! The order in which states are explored: round and round the book, a point in the code at a time.
//!
//! States at one point run the same instructions and lead to the same few places, so taking them
//! together suits the processor far better than going breadth first. Each point gets one turn in a
//! round, so no loop can use up the budget while the pages after it wait.

use std::collections::BTreeMap;

use gamebook_core::compiled::Pc;

use super::node::Node;
use super::states::States;

#[derive(Default)]
pub(super) struct Frontier {
    waiting: BTreeMap<Pc, Vec<Node>>,
    /// How many nodes have been queued.
    seen: usize,
    /// Where the round has got to.
    next: Pc,
}

impl Frontier {
    /// The next states to explore, after queueing all that have been found since the last call.
    pub(super) fn take(&mut self, states: &States) -> Option<Vec<Node>> {
        for node in self.seen as Node..states.len() as Node {
            if let Some((pc, _)) = states.place(node) {
                self.waiting.entry(pc).or_default().push(node);
            }
        }
        self.seen = states.len();
        let (&pc, _) = self.waiting.range(self.next..).next().or(self.waiting.first_key_value())?;
        self.next = pc + 1;
        self.waiting.remove(&pc)
    }
}
