//! Sets of slots, one for each instruction of a page.

use std::ops::{Index, IndexMut};

use fixedbitset::FixedBitSet;
use gamebook_core::compiled::{IdRange, Pc, Program};

/// Each bit stands for the slot with its number.
pub(super) type SlotSet = FixedBitSet;

pub(super) fn no_slots(program: &Program) -> SlotSet {
    SlotSet::with_capacity(program.slots.len())
}

/// Adds to a set, and says whether it grew.
pub(super) fn grow(set: &mut SlotSet, more: &SlotSet) -> bool {
    let grows = !more.is_subset(set);
    if grows {
        set.union_with(more);
    }
    grows
}

/// The sets serve one page after another, so that few are ever allocated.
#[derive(Default)]
pub(super) struct PageSets {
    first: Pc,
    sets: Vec<SlotSet>,
}

impl PageSets {
    /// Makes an empty set ready for each of these instructions.
    pub(super) fn reset(&mut self, program: &Program, code: IdRange<Pc>) {
        let length = code.len();
        if self.sets.len() < length {
            self.sets.resize(length, no_slots(program));
        }
        for set in &mut self.sets[..length] {
            set.clear();
        }
        self.first = code.start;
    }
}

impl Index<Pc> for PageSets {
    type Output = SlotSet;

    fn index(&self, pc: Pc) -> &SlotSet {
        &self.sets[(pc - self.first).index()]
    }
}

impl IndexMut<Pc> for PageSets {
    fn index_mut(&mut self, pc: Pc) -> &mut SlotSet {
        &mut self.sets[(pc - self.first).index()]
    }
}
