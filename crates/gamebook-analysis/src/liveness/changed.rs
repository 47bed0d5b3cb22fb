//! The slots that may have left their first values, found by working forwards from the start.

use gamebook_core::compiled::{FormulaId, Instr, NOWHERE, Node, PageId, Program, Slot};

use super::slot_sets::{PageSets, SlotSet, grow, no_slots};
use super::worklist::Worklist;
use crate::flow::PageFlow;

pub(super) struct Changed<'a> {
    program: &'a Program,
    /// For each page.
    on_arrival: Vec<SlotSet>,
    within: PageSets,
}

impl<'a> Changed<'a> {
    /// Carries the sets from page to page until none grows. Also gives the pages met, in the order of meeting.
    pub(super) fn new(program: &'a Program) -> (Self, Vec<PageId>) {
        let pages = program.pages.len();
        let mut changed =
            Self { program, on_arrival: vec![no_slots(program); pages], within: PageSets::default() };
        let (mut reached, mut is_reached) = (Vec::new(), vec![false; pages]);
        let mut worklist = Worklist::new(pages);
        let mut next = Some(NOWHERE);
        while let Some(page) = next {
            changed.within(page);
            let flow = PageFlow::of(program, page);
            for pc in flow.code.iter() {
                let Some(target) = flow.exit(pc) else { continue };
                let on_leaving = &mut changed.within[pc];
                if let Some(mark) = flow.visited {
                    on_leaving.insert(mark.index());
                }
                if grow(&mut changed.on_arrival[target], on_leaving) || !is_reached[target] {
                    worklist.push(target);
                }
                if !is_reached[target] {
                    is_reached[target] = true;
                    reached.push(target);
                }
            }
            next = worklist.pop();
        }
        (changed, reached)
    }

    /// The slots that may have changed before each instruction of the page.
    pub(super) fn within(&mut self, page: PageId) -> &PageSets {
        let (program, flow) = (self.program, PageFlow::of(self.program, page));
        self.within.reset(program, flow.code);
        if page != NOWHERE {
            self.within[flow.code.start].union_with(&self.on_arrival[page]);
        }
        let mut after = no_slots(program);
        // A pass carries each set all the way down the page, so only a change that went back up calls for another.
        let mut grew_backwards = true;
        while grew_backwards {
            grew_backwards = false;
            for pc in flow.code.iter() {
                after.clone_from(&self.within[pc]);
                if let Instr::Set { slot, value, .. } = program.code[pc] {
                    after.set(slot.index(), !is_first_value(program, slot, value));
                }
                for next in flow.successors(pc) {
                    grew_backwards |= grow(&mut self.within[next], &after) && next <= pc;
                }
            }
        }
        &self.within
    }
}

/// Whether the formula is a constant that puts the slot back as `Machine::new` left it.
fn is_first_value(program: &Program, slot: Slot, value: FormulaId) -> bool {
    let info = &program.slots[slot];
    let root = program.nodes[program.formulas[value].root];
    matches!(root, Node::Constant(value) if info.clamp(value) == info.clamp(0))
}
