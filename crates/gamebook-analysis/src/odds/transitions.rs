//! The sparse transition matrix of a Markov chain: a row for each state.

/// A step that stays put is left out, since it changes only how long the reader takes.
#[derive(Default)]
pub(super) struct Transitions {
    /// Where each state's row ends in `steps`.
    ends: Vec<u32>,
    /// Each another state of the chain, and the chance of going to it.
    pub(super) steps: Vec<(u32, f64)>,
    /// For each state, its chance of leaving the chain.
    pub(super) exits: Vec<f64>,
    /// For each state, its chance of doing anything but stay put.
    pub(super) moves: Vec<f64>,
}

impl Transitions {
    /// Adds a state, with each of its steps: to a state, or out of the chain.
    pub(super) fn add_row(&mut self, steps: impl Iterator<Item = (Option<usize>, f64)>) {
        let (own, mut exit, mut moves) = (self.len(), 0.0, 0.0);
        for (target, chance) in steps.filter(|(target, _)| *target != Some(own)) {
            moves += chance;
            match target {
                Some(target) => self.steps.push((target as u32, chance)),
                None => exit += chance,
            }
        }
        self.ends.push(self.steps.len() as u32);
        self.exits.push(exit);
        self.moves.push(moves);
    }

    /// The number of states.
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(super) fn row(&self, state: usize) -> &[(u32, f64)] {
        let start = if state == 0 { 0 } else { self.ends[state - 1] };
        &self.steps[start as usize..self.ends[state] as usize]
    }
}
