//! The strongly connected components: the sets of states that a reader can go round and round in.

use super::node::Node;
use super::state_graph::Graph;

pub(crate) struct Components {
    /// The nodes, component by component, each component after all those that it leads to.
    order: Vec<Node>,
    /// For each node, a number that it shares with the rest of its component.
    ids: Vec<u32>,
}

impl Components {
    /// Pearce's form of Tarjan's algorithm, with a stack of its own, since a long book is a deep graph.
    pub(crate) fn of(graph: &Graph) -> Self {
        const UNSEEN: u32 = 0;
        // While a node is open this is the earliest node that it is known to reach. Ids count down
        // from the top, so a closed node never looks earlier than an open one.
        let mut ids = vec![UNSEEN; graph.len()];
        let mut order = Vec::with_capacity(graph.len());
        let (mut seen, mut id) = (0, u32::MAX);
        let mut open: Vec<Node> = Vec::new();
        // Each a node, the time it was seen, and its next edge.
        let mut path: Vec<(Node, u32, u32)> = Vec::new();
        // Edges mostly lead to nodes explored later. Starting from the last keeps each search short, and gives an
        // order close to that in memory, which every later pass follows.
        for root in graph.explored().iter().rev().copied().chain([0]) {
            if ids[root as usize] != UNSEEN {
                continue;
            }
            seen += 1;
            ids[root as usize] = seen;
            path.push((root, seen, 0));
            'path: while let Some((node, time, next)) = path.pop() {
                for (index, edge) in graph.edges(node).iter().enumerate().skip(next as usize) {
                    let reached = ids[edge.target as usize];
                    if reached == UNSEEN {
                        seen += 1;
                        ids[edge.target as usize] = seen;
                        path.extend([(node, time, index as u32), (edge.target, seen, 0)]);
                        continue 'path;
                    }
                    ids[node as usize] = ids[node as usize].min(reached);
                }
                if ids[node as usize] < time {
                    open.push(node);
                    continue;
                }
                while let Some(member) = open.pop_if(|member| ids[*member as usize] >= time) {
                    ids[member as usize] = id;
                    order.push(member);
                }
                ids[node as usize] = id;
                order.push(node);
                id -= 1;
            }
        }
        Self { order, ids }
    }

    /// Each component, after all those that it leads to.
    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &[Node]> {
        self.order.chunk_by(|&a, &b| self.are_together(a, b))
    }

    #[inline]
    pub(crate) fn are_together(&self, a: Node, b: Node) -> bool {
        self.ids[a as usize] == self.ids[b as usize]
    }
}
