//! Which slots a state must remember at each point in the code.
//!
//! A slot is remembered only where it is *live* (some later line may act on its value) and may
//! have *changed* (some earlier line may have moved it off its first value). Forgetting the rest is
//! what keeps a book with sixty items from having 2⁶⁰ states.

use std::collections::VecDeque;

use gamebook_core::compiled::{
    FormulaId, IdRange, Instr, NOWHERE, Node, PageId, Pc, PhraseId, Program, Slot, Target,
};

/// The most memory that the sets may take, in words.
const MOST_WORDS: usize = 32 << 20;

/// For each page, the slots whose values on arrival a rule or a `{…}` can still read, in order.
/// Any other slot is either never read or as [`Machine::new`](gamebook_core::compiled::Machine::new)
/// left it. None if the sets would not fit in memory.
pub fn slots_read_from_each_page(program: &Program) -> Option<Vec<Vec<Slot>>> {
    let liveness = Liveness::concerning(program, Concern::Text)?;
    Some(
        program
            .pages
            .iter_enumerated()
            .map(|(page, code)| liveness.remembered(page)(code.code.start))
            .collect(),
    )
}

/// What two states must agree on to be one.
#[derive(Clone, Copy, PartialEq)]
enum Concern {
    /// How the game can go.
    Outcome,
    /// That, and every word that the reader sees.
    Text,
}

pub(super) struct Liveness<'a> {
    program: &'a Program,
    concern: Concern,
    /// On arrival at each page.
    live: Sets,
    changed: Sets,
}

/// Rows of bits, each a set of slots.
struct Sets {
    words: usize,
    bits: Vec<u64>,
}

impl Sets {
    fn new(rows: usize, words: usize) -> Self {
        Self { words, bits: vec![0; rows * words] }
    }

    fn row(&self, row: usize) -> &[u64] {
        &self.bits[row * self.words..][..self.words]
    }

    /// Adds to a row, and says whether it grew.
    fn add(&mut self, row: usize, set: &[u64]) -> bool {
        unite(&mut self.bits[row * self.words..][..self.words], set)
    }
}

fn unite(set: &mut [u64], more: &[u64]) -> bool {
    set.iter_mut()
        .zip(more)
        .fold(false, |grew, (word, more)| grew | (std::mem::replace(word, *word | more) != *word))
}

fn put(set: &mut [u64], slot: Slot, is_member: bool) -> bool {
    let (word, bit) = (&mut set[slot.index() / 64], 1 << (slot.index() % 64));
    std::mem::replace(word, if is_member { *word | bit } else { *word & !bit }) & bit != 0
}

impl<'a> Liveness<'a> {
    /// None if the book has so many pages and slots that the sets would not fit in memory.
    pub(super) fn of(program: &'a Program) -> Option<Self> {
        Self::concerning(program, Concern::Outcome)
    }

    fn concerning(program: &'a Program, concern: Concern) -> Option<Self> {
        let (pages, words) = (program.pages.len(), program.slots.len().div_ceil(64));
        let longest = program
            .pages
            .iter()
            .map(|page| page.code.len())
            .chain([program.pages.first()?.code.start.index()])
            .max()?;
        if 2 * (pages + longest) * words > MOST_WORDS {
            return None;
        }
        let mut liveness =
            Self { program, concern, live: Sets::new(pages, words), changed: Sets::new(pages, words) };
        if words > 0 {
            liveness.settle();
        }
        Some(liveness)
    }

    /// For each instruction of the page, or of the start values, the slots to remember before it runs.
    pub(super) fn remembered(&self, page: PageId) -> impl Fn(Pc) -> Vec<Slot> + use<> {
        let (first, words) = (self.program.code_of(page).start, self.live.words);
        let sets = (words > 0).then(|| (self.live_within(page), self.changed_within(page, |_, _| {})));
        move |pc| {
            let Some((live, changed)) = &sets else { return Vec::new() };
            let row = (pc - first).index();
            let both = live.row(row).iter().zip(changed.row(row)).map(|(live, changed)| live & changed);
            let members = |(word, bits): (u32, u64)| {
                (0..64)
                    .filter(move |bit| bits >> bit & 1 == 1)
                    .map(move |bit| Slot::from_raw(word * 64 + bit))
            };
            (0..).zip(both).filter(|(_, bits)| *bits != 0).flat_map(members).collect()
        }
    }

    /// Spreads both kinds of set from page to page until neither grows.
    fn settle(&mut self) {
        let pages = self.program.pages.len();
        let mut sources = vec![Vec::new(); pages];
        let mut found = Vec::new();
        let mut is_found = vec![false; pages];
        let mut work = Work::new(pages);
        let mut next = Some(NOWHERE);
        while let Some(page) = next {
            let mut exits = Vec::new();
            self.changed_within(page, |target, set| exits.push((target, set.to_vec())));
            for (target, set) in exits {
                let is_new = !std::mem::replace(&mut is_found[target], true);
                found.extend(is_new.then_some(target));
                if self.changed.add(target.index(), &set) | is_new {
                    work.push(target);
                }
            }
            next = work.pop();
        }
        for &page in found.iter().rev() {
            self.program
                .code_of(page)
                .iter()
                .filter_map(|pc| self.exit(pc))
                .for_each(|target| sources[target].push(page));
            work.push(page);
        }
        while let Some(page) = work.pop() {
            let within = self.live_within(page);
            if self.live.add(page.index(), within.row(0)) {
                sources[page].iter().for_each(|&source| work.push(source));
            }
        }
    }

    /// The page that this instruction may leave for.
    fn exit(&self, pc: Pc) -> Option<PageId> {
        let (Instr::Goto(target) | Instr::Divert(target)) = self.program.code[pc] else {
            return None;
        };
        if let Target::Page(page) = target { Some(page) } else { None }
    }

    /// The instructions of the same page that may run next.
    fn successors(&self, page: PageId, pc: Pc) -> impl Iterator<Item = Pc> {
        let (next, jump, choices) = match self.program.code[pc] {
            Instr::Jump(to) => (None, Some(to), IdRange::default()),
            Instr::Unless { to, .. } => (Some(pc + 1), Some(to), IdRange::default()),
            Instr::Stop => (None, None, self.program.pages[page].choices),
            Instr::Goto(_) | Instr::Divert(_) | Instr::End(_) => (None, None, IdRange::default()),
            _ => (Some(pc + 1), None, IdRange::default()),
        };
        next.into_iter().chain(jump).chain(choices.iter().map(|choice| self.program.choices[choice].entry))
    }

    fn visited_mark(&self, page: PageId) -> Option<Slot> {
        self.program.pages.get(page)?.visited
    }

    /// Only a fight jumps backwards, so any other page is settled by one pass.
    fn has_loop(&self, page: PageId) -> bool {
        self.program.pages.get(page).is_some_and(|page| page.fight.is_some())
    }

    fn changed_within(&self, page: PageId, mut leave: impl FnMut(PageId, &[u64])) -> Sets {
        let code = self.program.code_of(page);
        let mut sets = Sets::new(code.len(), self.changed.words);
        if page != NOWHERE {
            sets.add(0, self.changed.row(page.index()));
        }
        let mut set = vec![0; sets.words];
        loop {
            let mut grew = false;
            for pc in code.iter() {
                set.copy_from_slice(sets.row((pc - code.start).index()));
                if let Instr::Set { slot, value, .. } = self.program.code[pc] {
                    put(&mut set, slot, !self.is_first_value(slot, value));
                }
                self.successors(page, pc)
                    .for_each(|next| grew |= sets.add((next - code.start).index(), &set));
                if let Some(target) = self.exit(pc) {
                    self.visited_mark(page).into_iter().for_each(|mark| _ = put(&mut set, mark, true));
                    leave(target, &set);
                }
            }
            if !grew || !self.has_loop(page) {
                return sets;
            }
        }
    }

    fn is_first_value(&self, slot: Slot, value: FormulaId) -> bool {
        let info = &self.program.slots[slot];
        let root = self.program.nodes[self.program.formulas[value].root];
        matches!(root, Node::Constant(value) if info.clamp(value) == info.clamp(0))
    }

    fn live_within(&self, page: PageId) -> Sets {
        let code = self.program.code_of(page);
        let row = |pc: Pc| (pc - code.start).index();
        let mut sets = Sets::new(code.len(), self.live.words);
        let mut set = vec![0; sets.words];
        // For each instruction, the first from there on that can make a difference to the game.
        let mut telling: Vec<Pc> = code.iter().collect();
        loop {
            let mut grew = false;
            for pc in code.iter().rev() {
                set.fill(0);
                if let Some(target) = self.exit(pc) {
                    set.copy_from_slice(self.live.row(target.index()));
                    self.visited_mark(page).into_iter().for_each(|mark| _ = put(&mut set, mark, false));
                }
                self.successors(page, pc).for_each(|next| _ = unite(&mut set, sets.row(row(next))));
                telling[row(pc)] = self.step_back(pc, &mut set, |next| telling[row(next)]).unwrap_or(pc);
                grew |= sets.add(row(pc), &set);
            }
            if !grew || !self.has_loop(page) {
                return sets;
            }
        }
    }

    /// Turns the slots live after an instruction into those live before it. If the instruction makes
    /// no difference to the game, returns the next one that does.
    fn step_back(&self, pc: Pc, set: &mut [u64], telling: impl Fn(Pc) -> Pc) -> Option<Pc> {
        let program = self.program;
        let read =
            |set: &mut [u64], formula| program.reads(formula).for_each(|slot| _ = put(set, slot, true));
        // A route must give the right number of dice, and a fault ends the game.
        let always_tells =
            |formula: FormulaId| program.formulas[formula].has_dice || program.formulas[formula].may_fault;
        let text_tells = self.concern == Concern::Text;
        let read_phrase = |set: &mut [u64], phrase: PhraseId| {
            program.phrases[phrase]
                .values
                .iter()
                .filter(|&value| text_tells || always_tells(value))
                .map(|value| read(set, value))
                .count()
        };
        match program.code[pc] {
            Instr::Say { phrase, .. } if text_tells => _ = read_phrase(set, phrase),
            Instr::Break if text_tells => {}
            Instr::Say { phrase, .. } => return (read_phrase(set, phrase) == 0).then(|| telling(pc + 1)),
            Instr::Break | Instr::Foe(_) | Instr::Round(_) => return Some(telling(pc + 1)),
            Instr::Jump(to) if to > pc => return Some(telling(to)),
            Instr::Set { slot, value, .. } => {
                if !put(set, slot, false) && !always_tells(value) {
                    return Some(telling(pc + 1));
                }
                read(set, value);
            }
            // An `@if` that only picks prose comes to the same place either way.
            Instr::Unless { test, to, .. } if telling(to) == telling(pc + 1) && !always_tells(test) => {
                return Some(telling(to));
            }
            Instr::Unless { test, .. } => read(set, test),
            Instr::Offer(choice) => _ = read_phrase(set, program.choices[choice].label),
            Instr::Jump(_) | Instr::Stop | Instr::Goto(_) | Instr::Divert(_) | Instr::End(_) => {}
        }
        None
    }
}

/// A queue of pages that holds none twice.
struct Work {
    queue: VecDeque<PageId>,
    is_queued: Vec<bool>,
}

impl Work {
    fn new(pages: usize) -> Self {
        Self { queue: VecDeque::new(), is_queued: vec![false; pages] }
    }

    fn push(&mut self, page: PageId) {
        if !std::mem::replace(&mut self.is_queued[page], true) {
            self.queue.push_back(page);
        }
    }

    fn pop(&mut self) -> Option<PageId> {
        self.queue.pop_front().inspect(|&page| self.is_queued[page] = false)
    }
}
