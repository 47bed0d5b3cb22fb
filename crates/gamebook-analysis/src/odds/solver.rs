//! Goes through the graph one component at a time: backwards for values, and forwards for visits.

use gamebook_core::Outcome;

use super::component::Component;
use super::policy::optimal_values;
use crate::graph::{Components, Graph, Node};
use crate::outcomes::Outcomes;

/// A chance that is not nil stays at least this, so that "can win" survives underflow.
const LEAST_CHANCE: f64 = 1e-200;

/// The chance of winning from one state.
#[derive(Clone, Copy, Default)]
pub(crate) struct StateValue {
    /// For a reader who always takes the best action.
    pub(crate) best: f64,
    /// For a reader who picks evenly among the actions.
    pub(crate) random: f64,
}

pub(crate) struct Solver<'a> {
    graph: &'a Graph<'a>,
    pub(crate) components: Components,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(graph: &'a Graph<'a>) -> Self {
        Self { graph, components: Components::of(graph) }
    }

    /// The value of every node, taking that of an unexplored one as given. None if a component is too large to solve.
    pub(crate) fn values(&self, outcomes: &Outcomes, unexplored: f64) -> Option<Vec<StateValue>> {
        let (graph, mut positions) = (self.graph, Vec::new());
        let mut values = vec![StateValue { best: unexplored, random: unexplored }; graph.len()];
        for (terminal, node) in graph.terminals() {
            let wins = terminal.outcome(graph.program(), outcomes) == Some(Outcome::Win);
            values[node as usize] = StateValue { best: wins.into(), random: wins.into() };
        }
        for nodes in self.components.iter() {
            match *nodes {
                [node] if graph.edges(node).is_empty() => {}
                [node] => values[node as usize] = lone_value(graph, node, &values),
                _ => {
                    let component = Component::new(graph, &self.components, nodes, &mut positions)?;
                    solve_component(&component, &mut values)?;
                }
            }
        }
        Some(values)
    }

    /// How often, on average, a random reader is in each state. None if a component is too large to solve.
    pub(crate) fn visits(&self) -> Option<Vec<f64>> {
        let (graph, mut positions) = (self.graph, Vec::new());
        // Until a node's turn comes, this holds what has flowed into it.
        let mut visits = vec![0.0; graph.len()];
        visits[0] = 1.0;
        for nodes in self.components.iter().rev() {
            if nodes.iter().all(|&node| visits[node as usize] < LEAST_CHANCE || graph.edges(node).is_empty())
            {
                continue;
            }
            if let [node] = *nodes {
                let edges = graph.edges(node);
                if edges.iter().any(|edge| edge.target == node) {
                    let leaves: f64 =
                        edges.iter().filter(|edge| edge.target != node).map(|edge| graph.chance(edge)).sum();
                    visits[node as usize] *=
                        if leaves > 0.0 { graph.action_count(node) as f64 / leaves } else { 0.0 };
                }
            } else {
                let inflow = nodes.iter().map(|&node| visits[node as usize]).collect();
                let component = Component::new(graph, &self.components, nodes, &mut positions)?;
                for (&node, solved) in nodes.iter().zip(component.random_chain().visits(inflow)?) {
                    visits[node as usize] = solved;
                }
            }
            // The readers who leave the component flow on into later ones.
            for &node in nodes {
                let per_action = visits[node as usize] / graph.action_count(node) as f64;
                for edge in graph.edges(node) {
                    // A lone node is told apart without a look-up, which would miss the cache.
                    let stays = if nodes.len() == 1 {
                        edge.target == node
                    } else {
                        self.components.are_together(node, edge.target)
                    };
                    if !stays {
                        visits[edge.target as usize] += per_action * graph.chance(edge);
                    }
                }
            }
        }
        Some(visits)
    }
}

/// The value of a node whose only loop, if any, is straight back to itself, as a tie in a fight is.
///
/// An outcome that comes straight back only makes the reader try again, so it is left out, and the
/// chances of the others are scaled up to make 1.
#[inline]
fn lone_value(graph: &Graph, node: Node, values: &[StateValue]) -> StateValue {
    let (mut best, mut random, mut any_leaves) = (0.0_f64, 0.0, 0.0);
    for action in graph.actions(node) {
        let (mut expected, mut leaves) = (StateValue::default(), 0.0);
        for edge in action.iter().filter(|edge| edge.target != node) {
            let (chance, value) = (graph.chance(edge), values[edge.target as usize]);
            expected.best += chance * value.best;
            expected.random += chance * value.random;
            leaves += chance;
        }
        if expected.best > 0.0 {
            best = best.max(expected.best / leaves).max(LEAST_CHANCE);
        }
        random += expected.random;
        any_leaves += leaves;
    }
    let random = if random > LEAST_CHANCE { random / any_leaves } else { 0.0 };
    StateValue { best: best.min(1.0), random: random.min(1.0) }
}

/// Fills in the values of a component's nodes, given those of all that it leads to. None if it is too large.
fn solve_component(component: &Component, values: &mut [StateValue]) -> Option<()> {
    let Component { graph, nodes, .. } = *component;
    for &node in nodes {
        values[node as usize] = StateValue::default();
    }
    let leads_to_a_win =
        |&node: &Node| graph.edges(node).iter().any(|edge| values[edge.target as usize].best > 0.0);
    if !nodes.iter().any(leads_to_a_win) {
        return Some(());
    }
    let best = optimal_values(component, &|node| values[node as usize].best)?;
    let rewards = (0..nodes.len()).map(|position| {
        let (edges, scale) = component.random_edges(position);
        scale * component.reward(edges, |node| values[node as usize].random)
    });
    let random = component.random_chain().values(rewards.collect())?;
    for ((&node, best), random) in nodes.iter().zip(best).zip(random) {
        values[node as usize] =
            StateValue { best: best.clamp(LEAST_CHANCE, 1.0), random: random.clamp(0.0, 1.0) };
    }
    Some(())
}
