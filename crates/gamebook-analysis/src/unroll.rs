//! Finds every state in which a reader can come to a page of a book with no dice, so that each can be a fixed page.
//!
//! The state graph would not do for this. Its states stand at stops and differ only in how the game can go, while
//! these stand at the tops of pages and differ in any word that the reader sees. No text is made, so a refusal is cheap.

use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use gamebook_core::compiled::{
    FormulaId, Halt, Host, LinkId, Machine, NOWHERE, PageId, Program, Rolled, Slot,
};
use rustc_hash::FxHashMap;

use crate::cycles::CycleDetector;
use crate::liveness::{Concern, Liveness};

/// The most states that a book may unroll into.
pub const MOST_STATES: usize = 100_000;
/// The most work on a book, which few states can reach if they have many links or long loops.
/// A unit is the reading of one slot.
const MOST_WORK: usize = 300_000_000;
const WORK_PER_LINK: usize = 60;
const WORK_PER_GOTO: usize = 10;
/// How often a draft may run all the way to the engine's limit, which is slow.
const MOST_RUNS_TO_LIMIT: usize = 100;

/// What becomes of a place where a game breaks off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Breakdowns {
    Refuse,
    /// It is a state like any other, as a draft needs.
    Keep,
}

/// Why a book was not unrolled.
#[derive(Debug)]
pub enum Refusal {
    TooManyStates,
    TooMuchWork,
    Cancelled,
    /// A reader who takes these choices, each counted from 1, meets this problem on this page.
    Breakdown {
        page: PageId,
        problem: Problem,
        choices: Vec<usize>,
    },
}

/// A way for a game to break off.
#[derive(Clone, Copy, Debug)]
pub enum Problem {
    Missing(LinkId),
    Stuck,
    Arithmetic,
    Endless,
}

/// Where a choice leads.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum State {
    /// The top of a page, with those slots that can still be read and have left their start values.
    Arrival { page: PageId, moved: Box<[(Slot, i32)]> },
    /// The id of a page that the book lacks.
    Unwritten(String),
    /// The sums of a choice on this page failed, or those of the start values.
    Miscalculated(PageId),
}

pub struct Node {
    pub state: Rc<State>,
    /// A node for each choice on offer.
    pub targets: Vec<usize>,
    pub is_endless: bool,
    /// The node and the choice, counted from 1, by which it is soonest reached.
    source: Option<(usize, usize)>,
}

pub struct States<'a> {
    program: &'a Program,
    breakdowns: Breakdowns,
    /// For each page, the slots that matter on arrival.
    read: Vec<Vec<Slot>>,
    /// The machine before the start values are worked out, and the slots after.
    blank: Machine,
    start: Vec<i32>,
    index: FxHashMap<Rc<State>, usize>,
    work: usize,
    /// The first is the start.
    pub nodes: Vec<Node>,
}

impl<'a> States<'a> {
    /// `options` are the values of the book's options.
    pub fn explore(
        program: &'a Program,
        options: &[i32],
        breakdowns: Breakdowns,
        is_cancelled: &AtomicBool,
    ) -> Result<Self, Refusal> {
        let mut liveness = Liveness::new(program, Concern::Text).ok_or(Refusal::TooManyStates)?;
        let read = program
            .pages
            .iter_enumerated()
            .map(|(id, page)| liveness.remembered(id)(page.code.start))
            .collect();
        let blank = Machine::new(program, options);
        let mut machine = blank.clone();
        let halt = machine.run(program, Program::START, &mut UntilArrival);
        let (start, index, nodes) = (machine.slots.clone(), FxHashMap::default(), Vec::new());
        let mut states = Self { program, breakdowns, read, blank, start, index, work: 0, nodes };
        states.reach(&machine, halt, None)?;

        let (mut next, mut runs_to_limit) = (0, 0);
        while next < states.nodes.len() {
            if is_cancelled.load(Ordering::Relaxed) {
                return Err(Refusal::Cancelled);
            }
            states.follow(next, &mut runs_to_limit)?;
            if states.work > MOST_WORK {
                return Err(Refusal::TooMuchWork);
            }
            next += 1;
        }
        Ok(states)
    }

    /// A machine at the top of a page, which plays as any reader's in this state would.
    pub fn machine(&self, page: PageId, moved: &[(Slot, i32)]) -> Machine {
        let mut machine = Machine { page, ..self.blank.clone() };
        for &slot in &self.read[page] {
            machine.slots[slot] = self.start[slot];
        }
        for &(slot, value) in moved {
            machine.slots[slot] = value;
        }
        machine
    }

    /// Runs from a node to its stop, and takes each choice there.
    fn follow(&mut self, node: usize, runs_to_limit: &mut usize) -> Result<(), Refusal> {
        let State::Arrival { page, moved } = &*self.nodes[node].state else { return Ok(()) };
        let (program, source) = (self.program, self.nodes[node].source);
        let mut machine = self.machine(*page, moved);
        let entry = program.pages[*page].code.start;
        let mut host = UntilRepeat::default();
        let halt = machine.run(program, entry, &mut host);
        // Runs to the limit have a count of their own, whose error names the page.
        if halt != Halt::Limit {
            self.work += host.0.work * WORK_PER_GOTO;
        }
        let problem = match halt {
            Halt::Choose(_) => {
                for (number, &choice) in (1..).zip(&machine.offered) {
                    let mut chosen = Machine { slots: machine.slots.clone(), offered: Vec::new(), ..machine };
                    let halt = chosen.choose(program, choice, &mut UntilArrival);
                    let target = self.reach(&chosen, halt, Some((node, number)))?;
                    self.nodes[node].targets.push(target);
                }
                return Ok(());
            }
            Halt::Ended(_) => return Ok(()),
            Halt::Missing(link) => Problem::Missing(link),
            Halt::Stuck => Problem::Stuck,
            Halt::Arithmetic(_) => Problem::Arithmetic,
            Halt::Limit | Halt::Paused(_) => Problem::Endless,
        };
        self.nodes[node].is_endless = matches!(problem, Problem::Endless);
        *runs_to_limit += usize::from(halt == Halt::Limit);
        if self.breakdowns == Breakdowns::Refuse || *runs_to_limit > MOST_RUNS_TO_LIMIT {
            return Err(self.breakdown(machine.page, problem, source));
        }
        Ok(())
    }

    /// The node for a machine that was run [`UntilArrival`].
    fn reach(
        &mut self,
        machine: &Machine,
        halt: Halt,
        source: Option<(usize, usize)>,
    ) -> Result<usize, Refusal> {
        let page = machine.page;
        let broken = |problem, state| match self.breakdowns {
            Breakdowns::Refuse => Err(self.breakdown(page, problem, source)),
            Breakdowns::Keep => Ok(state),
        };
        let state = match halt {
            Halt::Paused(_) => {
                self.work += WORK_PER_LINK + self.read[page].len();
                let values = self.read[page].iter().map(|&slot| (slot, machine.slots[slot]));
                let moved = values.filter(|&(slot, value)| value != self.start[slot]).collect();
                State::Arrival { page, moved }
            }
            Halt::Missing(link) => broken(
                Problem::Missing(link),
                State::Unwritten(self.program.missing[link].target.text.clone()),
            )?,
            Halt::Arithmetic(_) => broken(Problem::Arithmetic, State::Miscalculated(self.or_start(page)))?,
            Halt::Limit => broken(Problem::Endless, State::Miscalculated(self.or_start(page)))?,
            Halt::Choose(_) | Halt::Ended(_) | Halt::Stuck => {
                unreachable!("without dice, every choice leads to the top of a page")
            }
        };
        if let Some(&known) = self.index.get(&state) {
            return Ok(known);
        }
        if self.nodes.len() == MOST_STATES {
            return Err(Refusal::TooManyStates);
        }
        let state = Rc::new(state);
        self.index.insert(Rc::clone(&state), self.nodes.len());
        self.nodes.push(Node { state, targets: Vec::new(), is_endless: false, source });
        Ok(self.nodes.len() - 1)
    }

    fn or_start(&self, page: PageId) -> PageId {
        if page == NOWHERE { self.program.start_page } else { page }
    }

    fn breakdown(&self, page: PageId, problem: Problem, source: Option<(usize, usize)>) -> Refusal {
        let steps = std::iter::successors(source, |&(node, _)| self.nodes[node].source);
        let mut choices: Vec<_> = steps.map(|(_, number)| number).collect();
        choices.reverse();
        Refusal::Breakdown { page: self.or_start(page), problem, choices }
    }
}

/// Pauses at the top of the next page.
struct UntilArrival;

impl Host for UntilArrival {
    fn roll(&mut self, _: FormulaId, _: &Machine) -> Rolled {
        Rolled::Fault
    }

    fn arrived(&mut self, _: PageId, _: &Machine) -> bool {
        false
    }
}

/// Pauses once the machine is as it was before, which without dice means for ever.
/// It watches from the first arrival, so that its work is a count of them all.
#[derive(Default)]
struct UntilRepeat(CycleDetector<1>);

impl Host for UntilRepeat {
    fn roll(&mut self, _: FormulaId, _: &Machine) -> Rolled {
        Rolled::Fault
    }

    fn arrived(&mut self, _: PageId, machine: &Machine) -> bool {
        self.0.arrived(machine)
    }
}
