//! Solves a Markov chain: a component in which every state's action is fixed.
//!
//! Iteration is tried first, and stops only on a proven bound on its error, never because the
//! numbers have stopped moving: in a loop that is left once in a million turns, they barely move.
//! Where it would be slow, elimination gives the answer outright.

use super::elimination::Factors;
use super::transitions::Transitions;

const TOLERANCE: f64 = 1e-13;
/// Up to this size, elimination is quicker than finding out whether iteration would be.
const SMALL: usize = 48;
/// Iteration gives way to elimination if it would take more passes over the states than this.
const QUICK_SWEEPS: f64 = 1_500.0;
/// Where elimination would not fit in memory, iteration is tried again, for up to this many steps.
const MOST_STEPS: f64 = 5e9;

pub(super) struct Chain {
    transitions: Transitions,
    /// Kept once they are made, since they answer any later question cheaply.
    factors: Option<Factors>,
    /// The memory that elimination may use.
    spare_bytes: usize,
}

impl Chain {
    pub(super) fn new(transitions: Transitions, spare_bytes: usize) -> Self {
        Self { transitions, factors: None, spare_bytes }
    }

    /// Whether answers come by elimination, and so are good to the last few digits.
    pub(super) fn is_eliminated(&self) -> bool {
        self.factors.is_some()
    }

    /// The value of each state, given its reward: the chance of leaving the chain at its next step, and winning.
    pub(super) fn values(&mut self, rewards: Vec<f64>) -> Option<Vec<f64>> {
        self.solve(rewards, iterate_values, Factors::values)
    }

    /// How often each state is visited, given what flows into each from outside.
    pub(super) fn visits(&mut self, inflow: Vec<f64>) -> Option<Vec<f64>> {
        // Readers who never leave have no finite count of visits, and add to no ending's share.
        if self.transitions.exits.iter().all(|&exit| exit == 0.0) {
            return Some(vec![0.0; self.transitions.len()]);
        }
        self.solve(inflow, iterate_visits, Factors::visits)
    }

    fn solve(
        &mut self,
        given: Vec<f64>,
        iterate: fn(&Transitions, &[f64], f64) -> Option<Vec<f64>>,
        substitute: fn(&Factors, Vec<f64>) -> Vec<f64>,
    ) -> Option<Vec<f64>> {
        let chain = &self.transitions;
        if self.factors.is_none() {
            if chain.len() > SMALL
                && let Some(solved) = iterate(chain, &given, QUICK_SWEEPS)
            {
                return Some(solved);
            }
            self.factors = Factors::of(chain, self.spare_bytes);
        }
        match &self.factors {
            Some(factors) => Some(substitute(factors, given)),
            None => iterate(chain, &given, MOST_STEPS / (chain.steps.len() + chain.len()) as f64),
        }
    }
}

/// Sound value iteration, after Quatmann and Katoen.
///
/// For each state it tracks the chance of having left the chain so far, and of having left it and won. Every state's
/// value lies between the least and the greatest ratio of the two, which bounds what the readers still inside can add.
fn iterate_values(chain: &Transitions, rewards: &[f64], most_sweeps: f64) -> Option<Vec<f64>> {
    let mut known = vec![(0.0, 0.0); chain.len()];
    let mut value_inside = 0.0;
    converge(most_sweeps, || {
        let (mut least, mut greatest, mut inside) = (f64::INFINITY, f64::NEG_INFINITY, 0.0_f64);
        for state in 0..chain.len() {
            let (mut won, mut left) = (rewards[state], chain.exits[state]);
            for &(target, chance) in chain.row(state) {
                let (then_won, then_left) = known[target as usize];
                won += chance * then_won;
                left += chance * then_left;
            }
            known[state] = (won / chain.moves[state], left / chain.moves[state]);
            let (low, high) = if left > 0.0 { (won / left, won / left) } else { (0.0, 1.0) };
            least = least.min(low);
            greatest = greatest.max(high);
            inside = inside.max(1.0 - known[state].1);
        }
        value_inside = least.midpoint(greatest);
        inside * (greatest - least)
    })?;
    Some(known.iter().map(|(won, left)| won + (1.0 - left) * value_inside).collect())
}

/// Pushes the readers round the chain until next to none are left in it.
fn iterate_visits(chain: &Transitions, inflow: &[f64], most_sweeps: f64) -> Option<Vec<f64>> {
    let (mut waiting, mut visits) = (inflow.to_vec(), vec![0.0; chain.len()]);
    let total: f64 = inflow.iter().sum();
    converge(most_sweeps, || {
        for state in (0..chain.len()).rev() {
            let arrivals = std::mem::take(&mut waiting[state]) / chain.moves[state];
            visits[state] += arrivals;
            for &(target, chance) in chain.row(state) {
                waiting[target as usize] += arrivals * chance;
            }
        }
        waiting.iter().sum::<f64>() / total
    })?;
    Some(visits)
}

/// Sweeps until the error that a sweep returns is within the tolerance. None if, at the rate
/// that the error is shrinking, that would take more than `most_sweeps`.
fn converge(most_sweeps: f64, mut sweep: impl FnMut() -> f64) -> Option<()> {
    let mut earlier_error = 1.0;
    for sweeps in 1_u64.. {
        let error = sweep();
        if error <= TOLERANCE {
            break;
        }
        if sweeps.is_power_of_two() {
            let gain_per_sweep = (earlier_error / error).ln() / (sweeps as f64 / 2.0);
            let is_hopeful = gain_per_sweep * (most_sweeps - sweeps as f64) > (error / TOLERANCE).ln();
            // The first few sweeps say little about the rate.
            if sweeps as f64 > most_sweeps / 50.0 && !is_hopeful {
                return None;
            }
            earlier_error = error;
        }
    }
    Some(())
}
