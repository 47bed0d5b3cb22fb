//! Compiles a book's story to its [`Program`]: variables become slots, terms formulas, and steps instructions.

mod caption;
mod formulas;
mod steps;

use index_vec::IndexVec;

use crate::Book;
use crate::compiled::{PageCode, Program, Slot, SlotInfo, VariableCode, WatchCode};
use crate::ids::{FormulaId, IdRange, NOWHERE, PageId, VarId};
use crate::interval::Interval;
use crate::lower::Lowering;
use crate::story::{Page, Role, Story, Type};

pub(crate) fn compile(book: &Book) -> Program {
    let mut lowering = Lowering::new(book);
    let mut compiler = Compiler::new(book);
    compiler.start(&lowering.story);
    for id in (0..book.len()).map(PageId::new) {
        let page = lowering.page(id);
        compiler.page(&lowering.story, id, &page);
    }
    compiler.finish(lowering.story)
}

struct Compiler {
    program: Program,
    slots: IndexVec<VarId, Slot>,
    /// The slot of any page's first `@roll`, of its second, and so on.
    roll_slots: Vec<Slot>,
}

impl Compiler {
    fn new(book: &Book) -> Self {
        // Room that is never used costs nothing, while a list that outgrows its room is copied.
        let lines: usize = book.pages().iter().map(|page| page.lines().len()).sum();
        let program = Program {
            code: IndexVec::with_capacity(2 * lines + book.len()),
            phrases: IndexVec::with_capacity(lines),
            choices: IndexVec::with_capacity(lines),
            pages: book.pages().iter().map(|_| PageCode::default()).collect(),
            ..Program::default()
        };
        Self { program, slots: IndexVec::new(), roll_slots: Vec::new() }
    }

    fn start(&mut self, story: &Story) {
        self.add_slots(story);
        for (var, _) in story.declared() {
            let var = &story.vars[var];
            let cap = var.cap.map(|cap| self.slots[cap]);
            self.program.variables.push(VariableCode {
                start: FormulaId::default(),
                cap,
                is_truth: var.ty == Type::Truth,
            });
        }
        for watch in &story.watches {
            let test = self.formula(&watch.condition);
            self.program.watches.push(WatchCode { test, target: watch.target });
        }
        self.segments(story, NOWHERE, std::slice::from_ref(&story.start));
    }

    fn page(&mut self, story: &Story, id: PageId, page: &Page) {
        self.add_slots(story);
        let (first_pc, first_choice) = (self.here(), self.program.choices.next_idx());
        self.segments(story, id, page.segments.as_raw_slice());
        let (code, choices) = (
            IdRange::new(first_pc, self.here()),
            IdRange::new(first_choice, self.program.choices.next_idx()),
        );
        let compiled = &mut self.program.pages[id];
        (compiled.code, compiled.choices) = (code, choices);
        for &var in &page.rolls {
            if let Role::Roll(name) = story.vars[var].role {
                compiled.rolls.push((name.text.clone(), self.slots[var]));
            }
        }
        self.note_dead_steps(id, page);
    }

    /// Gives a slot to each variable that lowering has added since the last call, which is once a page.
    fn add_slots(&mut self, story: &Story) {
        let mut rolls = 0;
        for var in &story.vars.raw[self.slots.len()..] {
            let is_roll = matches!(var.role, Role::Roll(_));
            // No roll outlives its page, so pages share their slots.
            let shared = self.roll_slots.get(rolls).copied().filter(|_| is_roll);
            let slot = shared.unwrap_or_else(|| {
                let Interval { low, high } = var.range;
                self.program.slots.push(SlotInfo { low, high, is_read: false, is_changed: false })
            });
            if is_roll && shared.is_none() {
                self.roll_slots.push(slot);
            }
            rolls += usize::from(is_roll);
            if let Role::Visited(page) = var.role {
                self.program.pages[page].visited = Some(slot);
            }
            self.slots.push(slot);
        }
    }

    /// Only now is all that the story does with each variable known.
    fn finish(mut self, story: Story) -> Program {
        for (var, &slot) in story.vars.iter().zip(&self.slots) {
            let info = &mut self.program.slots[slot];
            (info.low, info.high) = (info.low.min(var.range.low), info.high.max(var.range.high));
            info.is_read |= var.is_read;
            info.is_changed |= var.is_changed;
            if let (Role::Roll(name), false) = (var.role, var.is_read) {
                self.program.unused_rolls.push(name.clone());
            }
        }
        Program { start_page: story.start_page, missing: story.missing, errors: story.errors, ..self.program }
    }
}
