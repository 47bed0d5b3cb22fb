//! A best-first search for one route to one page, in a book whose states may be too many to list.
//!
//! States nearer the page go first, and of those the ones with the better sheet, so the dice are lucky.
//! Going by distance alone, the search would try every sheet in front of a locked door. So states that
//! are *novel*, in bringing some value to a place for the first time, have queues of their own,
//! and one more queue goes by the keys that a state lacks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;

use gamebook_core::compiled::{PageId, Pc, Slot};
use gamebook_core::{Book, Route};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::budget::Budget;
use super::explorer::Explorer;
use super::guide::Guide;
use super::node::Node;
use super::routes::Directions;

/// Edges followed, values looked at, and the explorer's own steps. It comes to a few seconds.
const MOST_WORK: usize = 40_000_000;
/// What following one edge costs, next to looking at one value.
const EDGE_WORK: usize = 8;

/// How a search came out.
pub(crate) enum Searched {
    /// Its dice may run on past the arrival.
    Found(Route),
    /// Every state that might lead to the page has been tried.
    Exhausted,
    OutOfBudget,
}

/// A node, and the index of one of its edges.
type Turn = (Node, usize);
/// Keys still lacking, then distance, then wealth, and then the newest first.
type Rank = (Reverse<u64>, Reverse<u32>, i64, Node);

struct Search<'a> {
    book: &'a Book,
    explorer: Explorer<'a>,
    guide: Guide,
    /// For each node, how it was first come to.
    came_by: Vec<Turn>,
    /// They take turns: all states, those with a new value, and those with a new set of full slots.
    /// Only the first counts keys.
    queues: [BinaryHeap<Rank>; 3],
    expanded: FxHashSet<Node>,
    values_seen: FxHashSet<(Pc, Slot, i32)>,
    sets_seen: FxHashSet<u64>,
    work: usize,
}

pub(crate) fn search(book: &Book, explorer: Explorer, goal: PageId, budget: Budget) -> Searched {
    let mut search = Search {
        book,
        guide: Guide::to(explorer.program, goal),
        explorer,
        came_by: vec![(0, 0)],
        queues: Default::default(),
        expanded: FxHashSet::default(),
        values_seen: FxHashSet::default(),
        sets_seen: FxHashSet::default(),
        work: 0,
    };
    search.enqueue(0);
    while search.queues.iter().any(|queue| !queue.is_empty()) {
        for queue in 0..search.queues.len() {
            let Some((.., node)) = search.queues[queue].pop() else { continue };
            if !search.expanded.insert(node) {
                continue;
            }
            if search.work + search.explorer.turns() > MOST_WORK
                || search.explorer.live_states() > budget.states
                || budget.is_cancelled()
            {
                return Searched::OutOfBudget;
            }
            if let Some(end) = search.expand(node, goal) {
                return end;
            }
        }
    }
    Searched::Exhausted
}

impl Search<'_> {
    /// Queues the states that follow this one, unless that ends the search.
    fn expand(&mut self, node: Node, goal: PageId) -> Option<Searched> {
        let (known, mut edges, mut arrival) = (self.came_by.len(), 0, None);
        let expanded = self.explorer.expand(node, |step| {
            if step.is_reached[goal] {
                arrival.get_or_insert((node, edges));
            }
            if step.target as usize == self.came_by.len() {
                self.came_by.push((node, edges));
            }
            edges += 1;
        });
        self.work += edges * EDGE_WORK;
        if let Some(arrival) = arrival {
            return Some(Searched::Found(self.route(arrival)));
        }
        for new in known..self.came_by.len() {
            self.enqueue(new as Node);
        }
        expanded.is_none().then_some(Searched::OutOfBudget)
    }

    /// Drops a state that can't lead to the page.
    fn enqueue(&mut self, node: Node) {
        let Some((layout, key)) = self.explorer.states.get(node) else { return };
        let (program, pc) = (self.explorer.program, layout.pc);
        let values: Vec<_> = layout.values(key).collect();
        self.work += values.len();

        // Short of its stop, a page may still give what a choice that it has offered will need.
        let is_stop = self.explorer.states.is_stop(node);
        let by_choices = layout
            .offered(key)
            .filter_map(|choice| self.guide.at(program.choices[choice].entry))
            .filter(|prospect| !is_stop || prospect.is_open_to(&values))
            .map(|prospect| prospect.distance);
        let onward = self.guide.at(pc).filter(|prospect| prospect.is_open_to(&values));
        let Some(distance) = by_choices.chain(onward.map(|prospect| prospect.distance)).min() else { return };

        let (mut lacking, mut wealth, mut full, mut has_new_value) = (0, 0, Vec::new(), false);
        for &(slot, value) in &values {
            let info = &program.slots[slot];
            has_new_value |= self.values_seen.insert((pc, slot, value));
            if value == info.high {
                full.push(slot);
            }
            // A key is forgotten once its door is passed, so counting those held would hold the search back.
            if (info.low, info.high, value) == (0, 1, 0) {
                lacking += self.guide.key_values[slot];
            }
            if self.book.header().variables.get(slot.index()).is_some_and(|variable| variable.is_shown()) {
                wealth += i64::from(value);
            }
        }
        let is_new_set = self.sets_seen.insert(FxBuildHasher.hash_one((pc, full)));
        let [all, new_values, new_sets] = &mut self.queues;
        all.push((Reverse(lacking), Reverse(distance), wealth, node));
        if has_new_value {
            new_values.push((Reverse(0), Reverse(distance), wealth, node));
        } else if is_new_set {
            new_sets.push((Reverse(0), Reverse(distance), wealth, node));
        }
    }

    fn route(&mut self, arrival: Turn) -> Route {
        let earlier = |&(node, _): &Turn| (node != 0).then(|| self.came_by[node as usize]);
        let turns: Vec<Turn> = std::iter::successors(Some(arrival), earlier).collect();
        let mut directions = Directions::default();
        for &(node, edge) in turns.iter().rev() {
            directions.follow(&mut self.explorer, node, |index, _| index == edge);
        }
        directions.into_route()
    }
}
