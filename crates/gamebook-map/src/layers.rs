//! Turns every loop of the story into a flow down the map, and tells how much work its layout is.

use std::cmp::Reverse;

use crate::graph::Graph;

/// The nodes in an order that most edges follow. The rest are drawn pointing up.
pub(crate) struct Flow {
    /// For each node, its place in the order.
    pub places: Vec<usize>,
}

impl Flow {
    /// A depth-first search from the start, so that only an edge that closes a loop points up.
    pub fn new(graph: &Graph) -> Self {
        let count = graph.nodes.len();
        let mut next = vec![Vec::new(); count];
        for edge in graph.edges.iter().rev() {
            next[edge.from].push(edge.to);
        }
        let (mut places, mut is_seen, mut left) = (vec![0; count], vec![false; count], count);
        for root in graph.nodes.iter().position(|node| node.is_start).into_iter().chain(0..count) {
            let mut trail = Vec::from_iter((!is_seen[root]).then_some(root));
            while let Some(&node) = trail.last() {
                is_seen[node] = true;
                match next[node].pop() {
                    Some(to) => trail.extend((!is_seen[to]).then_some(to)),
                    None => {
                        left -= 1;
                        places[node] = left;
                        trail.pop();
                    }
                }
            }
        }
        Self { places }
    }

    /// The two ends of an edge, the upper one first.
    pub fn downward(&self, from: usize, to: usize) -> (usize, usize) {
        if self.places[from] <= self.places[to] { (from, to) } else { (to, from) }
    }

    /// At most how many rows the edges cross in all. The layout puts a point at each crossing.
    pub fn crossings(&self, graph: &Graph) -> usize {
        let links = graph.edges.iter().filter(|edge| edge.from != edge.to);
        let mut links: Vec<_> = links.map(|edge| self.downward(edge.from, edge.to)).collect();
        links.sort_by_key(|&(upper, _)| Reverse(self.places[upper]));
        let (mut rows, mut ways_in) = (vec![0; self.places.len()], vec![0; self.places.len()]);
        for &(upper, lower) in links.iter().rev() {
            rows[lower] = rows[lower].max(rows[upper] + 1);
            ways_in[lower] += 1;
        }
        // A page with no fewer edges below it than above shortens them by sinking.
        for below in links.chunk_by(|a, b| a.0 == b.0) {
            let upper = below[0].0;
            if below.len() >= ways_in[upper] {
                rows[upper] = below.iter().map(|&(_, lower)| rows[lower] - 1).min().unwrap_or(rows[upper]);
            }
        }
        links.iter().map(|&(upper, lower)| rows[lower] - rows[upper]).sum()
    }
}
