//! The way to any state in the fewest choices, with dice that lead along it.

use std::collections::VecDeque;

use gamebook_core::Route;

use super::explorer::Explorer;
use super::node::Node;
use super::rolls::find_faces;
use super::state_graph::Graph;

pub(crate) struct Routes {
    /// For each node, the one before it on its shortest route, and the choices taken to reach it.
    previous: Vec<Node>,
    lengths: Vec<u32>,
}

impl Routes {
    pub(crate) fn of(graph: &Graph) -> Self {
        let mut routes = Self { previous: vec![0; graph.len()], lengths: vec![u32::MAX; graph.len()] };
        routes.lengths[0] = 0;
        let mut queue = VecDeque::from([0]);
        // A roll takes no choice, so what follows it is met in the same round.
        let mut next_round = VecDeque::new();
        loop {
            if queue.is_empty() {
                std::mem::swap(&mut queue, &mut next_round);
            }
            let Some(node) = queue.pop_front() else { break };
            let is_stop = graph.explorer.states.is_stop(node);
            let length = routes.lengths[node as usize] + u32::from(is_stop);
            for edge in graph.edges(node) {
                if length < routes.lengths[edge.target as usize] {
                    routes.lengths[edge.target as usize] = length;
                    routes.previous[edge.target as usize] = node;
                    if is_stop { &mut next_round } else { &mut queue }.push_back(edge.target);
                }
            }
        }
        routes
    }

    /// The number of choices on the node's shortest route; `u32::MAX` if the search stopped before linking it.
    pub(crate) fn length(&self, node: Node) -> u32 {
        self.lengths[node as usize]
    }

    pub(crate) fn to(&self, goal: Node, graph: &mut Graph) -> Route {
        let path: Vec<Node> =
            std::iter::successors(Some(goal), |&node| (node != 0).then(|| self.previous[node as usize]))
                .collect();
        let mut directions = Directions::default();
        for pair in path.windows(2).rev() {
            directions.follow(&mut graph.explorer, pair[1], |_, target| target == pair[0]);
        }
        directions.into_route()
    }
}

/// A route, as it is written down edge by edge.
#[derive(Default)]
pub(super) struct Directions {
    choices: Vec<usize>,
    dice: Vec<u32>,
}

impl Directions {
    /// Adds the first of the node's edges that is wanted, given its index and its target.
    pub(super) fn follow(
        &mut self,
        explorer: &mut Explorer,
        node: Node,
        is_wanted: impl Fn(usize, Node) -> bool,
    ) {
        let program = explorer.program;
        let (mut index, mut number, mut is_found) = (0, 0, false);
        explorer.retrace(node, |step| {
            if is_found {
                return;
            }
            number += usize::from(step.starts_action);
            is_found = is_wanted(index, step.target);
            index += 1;
            if is_found && let Some((formula, value, slots)) = step.roll {
                find_faces(program, program.formulas[formula].root, slots, value, &mut self.dice);
            }
        });
        if explorer.states.is_stop(node) {
            self.choices.push(number);
        }
    }

    pub(super) fn into_route(self) -> Route {
        Route::new(self.choices, self.dice)
    }
}
