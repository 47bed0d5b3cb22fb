//! What the code alone tells about getting to one page: how far it is from each instruction, and what
//! a reader must already hold there. This steers the search for a route, and cuts off its dead ends.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use gamebook_core::compiled::{FormulaId, Instr, Node, NodeId, PageId, Pc, Program, Slot, Target};
use gamebook_core::script::Op;

/// A slot, and whether it is other than zero.
type Fact = (Slot, bool);

/// Forgetting a need only makes the search try more, so a long list of them is cut short.
const MOST_NEEDS: usize = 32;
/// For the same reason, needs may be dropped at a choice with this many instructions still to come on its page.
const MOST_LOOKAHEAD: usize = 500;
/// A `@when` seldom fires at the first change, so it counts as this many choices.
const WATCH_DISTANCE: u32 = 20;

pub(super) struct Guide {
    /// For each instruction; None if no reader gets from it to the page.
    prospects: Vec<Option<Prospect>>,
    /// For each slot, what it is worth as a key: the more, the nearer to the page a gate asks for it.
    pub(super) key_values: Vec<u64>,
}

#[derive(Clone, Default)]
pub(super) struct Prospect {
    /// The fewest choices that may be left to take.
    pub(super) distance: u32,
    /// What every way from here asks for, and gives no chance to get.
    needs: BTreeSet<Fact>,
}

/// How the machine gets from one instruction to another.
#[derive(Clone, Copy)]
enum Flow {
    Next,
    /// The instruction's test fails.
    Skip,
    /// The reader takes the choice that the instruction offers.
    Choose,
    /// The reader leaves this page, by a link or by a `@when`.
    Leave(PageId),
}

impl Guide {
    /// Works backwards from the page until nothing changes.
    pub(super) fn to(program: &Program, goal: PageId) -> Self {
        let sources = sources(program);
        let entry = program.pages[goal].code.start;
        let mut prospects = vec![None; program.code.len()];
        prospects[entry] = Some(Prospect::default());
        let mut changed = BinaryHeap::from([(Reverse(0), entry)]);
        while let Some((_, pc)) = changed.pop() {
            for &(source, flow) in &sources[pc] {
                let after: Option<&Prospect> = prospects[pc].as_ref();
                let Some(found) = after.and_then(|after| after.before(program, source, flow)) else {
                    continue;
                };
                let known = &mut prospects[source];
                let is_news = known.as_mut().is_none_or(|known| known.merge(&found));
                if is_news {
                    changed.push((Reverse(known.get_or_insert(found).distance), source));
                }
            }
        }
        let mut guide = Self { prospects, key_values: vec![0; program.slots.len()] };
        guide.value_keys(program);
        guide
    }

    /// A gate is a test that shortens the way to the page if it holds.
    fn value_keys(&mut self, program: &Program) {
        for (pc, &instr) in program.code.iter_enumerated() {
            if let Instr::Unless { test, to, .. } = instr
                && let Some(distance) = self.at(pc + 1).map(|passed| passed.distance)
                && self.at(to).is_none_or(|failed| failed.distance > distance)
            {
                let root = program.formulas[test].root;
                self.value_keys_in(program, root, 1 << 32u32.saturating_sub(distance));
            }
        }
    }

    fn value_keys_in(&mut self, program: &Program, node: NodeId, value: u64) {
        match program.nodes[node] {
            Node::Slot(slot) => self.key_values[slot] = self.key_values[slot].max(value),
            Node::Binary(Op::Equal, _, right) if program.nodes[right] == Node::Constant(0) => {}
            Node::Binary(_, left, right) => {
                self.value_keys_in(program, left, value);
                self.value_keys_in(program, right, value);
            }
            Node::Constant(_) | Node::Dice { .. } => {}
        }
    }

    pub(super) fn at(&self, pc: Pc) -> Option<&Prospect> {
        self.prospects[pc].as_ref()
    }
}

impl Prospect {
    pub(super) fn is_open_to(&self, values: &[(Slot, i32)]) -> bool {
        self.needs.is_empty() || values.iter().all(|&(slot, value)| !self.needs.contains(&(slot, value == 0)))
    }

    /// Takes in another way to the page. True if that changes anything.
    fn merge(&mut self, other: &Self) -> bool {
        let before = (self.distance, self.needs.len());
        self.distance = self.distance.min(other.distance);
        self.needs.retain(|need| other.needs.contains(need));
        before != (self.distance, self.needs.len())
    }

    /// The prospect one instruction earlier. None if that instruction rules out what is needed after it.
    fn before(&self, program: &Program, pc: Pc, flow: Flow) -> Option<Self> {
        let mut earlier = self.clone();
        let root = |formula: FormulaId| program.formulas[formula].root;
        match (flow, program.code[pc]) {
            (Flow::Leave(page), instr) => {
                if let Some(mark) = program.pages.get(page).and_then(|page| page.visited) {
                    earlier.assign(mark, Some(true))?;
                }
                if let Instr::Divert(_) = instr {
                    earlier.distance += WATCH_DISTANCE;
                }
            }
            (Flow::Choose, _) => {
                earlier.distance += 1;
                // The rest of the page runs between the offer and the choice.
                let rest = program.code[pc..].iter().take_while(|&&instr| instr != Instr::Stop);
                for (index, instr) in rest.enumerate() {
                    if index == MOST_LOOKAHEAD || earlier.needs.is_empty() {
                        earlier.needs.clear();
                        break;
                    }
                    if let Instr::Set { slot, .. } = *instr {
                        earlier.assign(slot, None)?;
                    }
                }
            }
            (Flow::Skip, Instr::Unless { test, .. }) => earlier.require(program, root(test), false)?,
            (Flow::Next, Instr::Unless { test, .. }) => earlier.require(program, root(test), true)?,
            (Flow::Next, Instr::Set { slot, value, .. }) => {
                let ((low, high), info) = (program.formulas[value].range, &program.slots[slot]);
                earlier.assign(slot, (low == high).then(|| info.clamp(low) != 0))?;
            }
            (Flow::Next | Flow::Skip, _) => {}
        }
        Some(earlier)
    }

    /// A slot is given a value, which may be unknown. None if it is known to be the wrong one.
    fn assign(&mut self, slot: Slot, truth: Option<bool>) -> Option<()> {
        for needed in [false, true] {
            if self.needs.remove(&(slot, needed)) && truth == Some(!needed) {
                return None;
            }
        }
        Some(())
    }

    /// Adds what it takes for a test to come out as `truth`. None if it can't.
    fn require(&mut self, program: &Program, node: NodeId, truth: bool) -> Option<()> {
        match program.nodes[node] {
            Node::Constant(value) if (value != 0) != truth => return None,
            Node::Slot(slot) if self.needs.contains(&(slot, !truth)) => return None,
            Node::Slot(slot) if self.needs.len() < MOST_NEEDS => _ = self.needs.insert((slot, truth)),
            Node::Binary(op, left, right) if op == if truth { Op::And } else { Op::Or } => {
                self.require(program, left, truth)?;
                self.require(program, right, truth)?;
            }
            // This is how `not` is compiled.
            Node::Binary(Op::Equal, left, right) if program.nodes[right] == Node::Constant(0) => {
                self.require(program, left, !truth)?
            }
            Node::Constant(_) | Node::Slot(_) | Node::Dice { .. } | Node::Binary(..) => {}
        }
        Some(())
    }
}

/// For each instruction, those that lead to it.
fn sources(program: &Program) -> Vec<Vec<(Pc, Flow)>> {
    let mut sources = vec![Vec::new(); program.code.len() + 1];
    for (pc, &instr) in program.code.iter_enumerated() {
        let mut link = |to: Pc, flow| sources[to].push((pc, flow));
        let mut leave_for = |target| {
            if let Target::Page(to) = target {
                // Before the first page this wraps round to `NOWHERE`.
                let page = program.pages.raw.partition_point(|page| page.code.start <= pc) as u32;
                link(program.pages[to].code.start, Flow::Leave(PageId::from_raw(page.wrapping_sub(1))));
            }
        };
        match instr {
            Instr::Stop | Instr::End(_) => continue,
            Instr::Goto(target) | Instr::Divert(target) => {
                leave_for(target);
                continue;
            }
            Instr::Jump(to) => {
                link(to, Flow::Next);
                continue;
            }
            Instr::Unless { to, .. } => link(to, Flow::Skip),
            Instr::Offer(choice) => link(program.choices[choice].entry, Flow::Choose),
            Instr::Say { .. } | Instr::Break | Instr::Set { .. } | Instr::Foe(_) | Instr::Round(_) => {}
        }
        link(pc + 1, Flow::Next);
    }
    sources
}
