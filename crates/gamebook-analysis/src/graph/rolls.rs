//! The outcomes of a roll and their chances: two for `2d6 <= luck`, rather than 36 pairs of faces.

use std::collections::BTreeMap;
use std::ops::Range;

use gamebook_core::compiled::{FormulaId, Node, NodeId, Program, SlotInfo};
use rustc_hash::FxHashMap;

/// The most pairs of values that one operator may combine.
const MOST_PAIRS: usize = 1 << 23;

/// Each value, or None for an arithmetic fault, with its chance.
type Spread = Vec<(Option<i32>, f64)>;

pub(crate) struct Rolls {
    /// The first is the certain outcome of an action that rolls nothing.
    pub(super) values: Vec<Option<i32>>,
    pub(super) chances: Vec<f64>,
    /// By the formula and the values of the slots that it reads.
    known: FxHashMap<Box<[i32]>, Range<u32>>,
    key: Vec<i32>,
    /// The pairs of values combined so far.
    pub(super) work: usize,
}

impl Rolls {
    pub(super) fn new() -> Self {
        Self { values: vec![None], chances: vec![1.0], known: FxHashMap::default(), key: Vec::new(), work: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        self.values.len() * 16 + self.known.len() * 80
    }

    /// Values that `stored_in` clamps to the same are one outcome. None if the roll is too large to work out.
    #[inline]
    pub(super) fn outcomes(
        &mut self,
        program: &Program,
        formula: FormulaId,
        slots: &[i32],
        stored_in: Option<&SlotInfo>,
    ) -> Option<Range<u32>> {
        self.key.clear();
        self.key.push(formula.raw() as i32);
        self.key.extend(program.reads(formula).map(|slot| slots[slot]));
        if let Some(known) = self.known.get(self.key.as_slice()) {
            return Some(known.clone());
        }
        let spread = spread(program, program.formulas[formula].root, slots, &mut self.work)?;
        let stored =
            |value: Option<i32>| value.map(|value| stored_in.map_or(value, |slot| slot.clamp(value)));
        let first = self.values.len() as u32;
        for alike in spread.chunk_by(|a, b| stored(a.0) == stored(b.0)) {
            self.values.push(alike[alike.len() / 2].0);
            self.chances.push(alike.iter().map(|(_, chance)| chance).sum());
        }
        self.known.insert(self.key.as_slice().into(), first..self.values.len() as u32);
        Some(first..self.values.len() as u32)
    }
}

fn spread(program: &Program, node: NodeId, slots: &[i32], work: &mut usize) -> Option<Spread> {
    let (op, left, right) = match program.nodes[node] {
        Node::Constant(value) => return Some(vec![(Some(value), 1.0)]),
        Node::Slot(slot) => return Some(vec![(Some(slots[slot]), 1.0)]),
        Node::Dice { count, sides } => {
            *work += (count * count * sides) as usize;
            return Some((count as i32..).map(Some).zip(totals(count, sides as usize)).collect());
        }
        Node::Binary(op, left, right) => {
            (op, spread(program, left, slots, work)?, spread(program, right, slots, work)?)
        }
    };
    let pairs = left.len().checked_mul(right.len()).filter(|&pairs| pairs <= MOST_PAIRS)?;
    *work += pairs;
    let mut combined = BTreeMap::new();
    for &(a, chance) in &left {
        match a.filter(|&a| !op.stops_at(a)) {
            None => *combined.entry(a).or_default() += chance,
            Some(a) => right.iter().for_each(|&(b, also)| {
                *combined.entry(b.and_then(|b| op.apply(a, b))).or_default() += chance * also
            }),
        }
    }
    Some(combined.into_iter().collect())
}

/// The chance of each total, from the lowest up.
fn totals(count: u32, sides: usize) -> Vec<f64> {
    let mut chances = vec![1.0];
    for _ in 0..count {
        let length = chances.len() + sides - 1;
        // A running sum loses the tiny chances where it falls, so the rising half is mirrored.
        let mut window = 0.0;
        let mut next: Vec<f64> = (0..length.div_ceil(2))
            .map(|total| {
                window += chances.get(total).unwrap_or(&0.0)
                    - total.checked_sub(sides).map_or(0.0, |gone| chances[gone]);
                window / sides as f64
            })
            .collect();
        (0..length / 2).rev().for_each(|total| next.push(next[total]));
        chances = next;
    }
    chances
}

/// Adds faces that make `node` come out as `wanted`, which must be one of its outcomes.
pub(super) fn find_faces(
    program: &Program,
    node: NodeId,
    slots: &[i32],
    wanted: Option<i32>,
    faces: &mut Vec<u32>,
) {
    match program.nodes[node] {
        Node::Constant(_) | Node::Slot(_) => {}
        Node::Dice { count, .. } => {
            let total = wanted.unwrap_or_default() as u32;
            faces.extend((0..count).map(|die| total / count + u32::from(die < total % count)));
        }
        Node::Binary(op, left, right) => {
            let [lefts, rights] =
                [left, right].map(|side| spread(program, side, slots, &mut 0).unwrap_or_default());
            // The likeliest way, so that a route's dice look like real ones.
            let mut likeliest = (-1.0, None, None);
            for &(a, chance) in &lefts {
                let mut consider = |result, chance, b| {
                    if result == wanted && chance > likeliest.0 {
                        likeliest = (chance, a, b);
                    }
                };
                match a.filter(|&a| !op.stops_at(a)) {
                    None => consider(a, chance, None),
                    Some(a) => rights.iter().for_each(|&(b, also)| {
                        consider(b.and_then(|b| op.apply(a, b)), chance * also, Some(b))
                    }),
                }
            }
            find_faces(program, left, slots, likeliest.1, faces);
            likeliest.2.into_iter().for_each(|b| find_faces(program, right, slots, b, faces));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::totals;

    #[test]
    fn totals_match_the_count_of_ways() {
        let ways: Vec<_> = totals(3, 6).iter().map(|chance| (chance * 216.0).round() as u32).collect();
        assert_eq!(ways, [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1]);
        let many = totals(30, 1000);
        assert!((many.iter().sum::<f64>() - 1.0).abs() < 1e-12 && many.iter().all(|&chance| chance > 0.0));
    }
}
