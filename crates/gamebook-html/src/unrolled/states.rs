//! Finds every state in which a reader can come to a page. It makes no text, so a refusal is cheap.

use std::rc::Rc;

use gamebook_core::Book;
use gamebook_core::compiled::{FormulaId, Halt, Host, Machine, NOWHERE, PageId, Program, Rolled, Slot};
use rustc_hash::FxHashMap;

use crate::error::ExportError;
use crate::options::{MissingPages, SiteOptions};

/// The most pages that an unrolled edition may have.
const MOST_PAGES: usize = 100_000;
/// The most work on an edition, which few pages can reach if they have many links or long loops.
/// A unit is the reading of one slot.
const MOST_WORK: usize = 300_000_000;
const WORK_PER_LINK: usize = 60;
const WORK_PER_GOTO: usize = 10;
/// How often a draft may run all the way to the engine's limit, which is slow.
const MOST_RUNS_TO_LIMIT: usize = 100;

/// Where a choice leads.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum State {
    /// The top of a page, with those slots that can still be read and have left their start values.
    Arrival { page: PageId, moved: Box<[(Slot, i32)]> },
    /// The id of a page that the book lacks.
    Unwritten(String),
    /// The sums of a choice on this page failed, or those of the start values.
    Miscalculated(PageId),
}

pub(super) struct Node {
    pub state: Rc<State>,
    /// A node for each choice on offer.
    pub targets: Vec<usize>,
    pub is_endless: bool,
    /// The node and the choice, counted from 1, by which it is soonest reached.
    source: Option<(usize, usize)>,
}

pub(super) struct States<'a> {
    book: &'a Book,
    program: &'a Program,
    missing: MissingPages,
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
    pub fn explore(book: &'a Book, options: &SiteOptions) -> Result<Self, ExportError> {
        let (settings, missing) = (options.setup.settings(book)?, options.missing);
        let program = book.program();
        let read = gamebook_analysis::slots_read_from_each_page(program)
            .ok_or(ExportError::TooManyPages { most: MOST_PAGES })?;
        let blank = Machine::new(program, &settings.options);
        let mut machine = blank.clone();
        let halt = machine.run(program, Program::START, &mut UntilArrival);
        let (start, index, nodes) = (machine.slots.clone(), FxHashMap::default(), Vec::new());
        let mut states = Self { book, program, missing, read, blank, start, index, work: 0, nodes };
        states.reach(&machine, halt, None)?;

        let (mut next, mut runs_to_limit) = (0, 0);
        while next < states.nodes.len() {
            options.go_on()?;
            states.follow(next, &mut runs_to_limit)?;
            if states.work > MOST_WORK {
                return Err(ExportError::TooMuchWork);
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
    fn follow(&mut self, node: usize, runs_to_limit: &mut usize) -> Result<(), ExportError> {
        let State::Arrival { page, moved } = &*self.nodes[node].state else { return Ok(()) };
        let (program, source) = (self.program, self.nodes[node].source);
        let mut machine = self.machine(*page, moved);
        let entry = program.pages[*page].code.start;
        let mut host = UntilRepeat::default();
        let halt = machine.run(program, entry, &mut host);
        // Runs to the limit have a count of their own, whose error names the page.
        if halt != Halt::Limit {
            self.work += host.arrivals as usize * WORK_PER_GOTO;
        }
        match halt {
            Halt::Choose(_) => {
                for (number, &choice) in (1..).zip(&machine.offered) {
                    let mut chosen = Machine { slots: machine.slots.clone(), offered: Vec::new(), ..machine };
                    let halt = chosen.choose(program, choice, &mut UntilArrival);
                    let target = self.reach(&chosen, halt, Some((node, number)))?;
                    self.nodes[node].targets.push(target);
                }
                Ok(())
            }
            Halt::Ended(_) => Ok(()),
            halt => {
                self.nodes[node].is_endless = matches!(halt, Halt::Limit | Halt::Paused(_));
                *runs_to_limit += usize::from(halt == Halt::Limit);
                if self.missing == MissingPages::Refuse || *runs_to_limit > MOST_RUNS_TO_LIMIT {
                    return Err(self.breakdown(machine.page, halt, source));
                }
                Ok(())
            }
        }
    }

    /// The node for a machine that was run [`UntilArrival`].
    fn reach(
        &mut self,
        machine: &Machine,
        halt: Halt,
        source: Option<(usize, usize)>,
    ) -> Result<usize, ExportError> {
        let page = machine.page;
        let state = match halt {
            Halt::Paused(_) => {
                self.work += WORK_PER_LINK + self.read[page].len();
                let values = self.read[page].iter().map(|&slot| (slot, machine.slots[slot]));
                let moved = values.filter(|&(slot, value)| value != self.start[slot]).collect();
                State::Arrival { page, moved }
            }
            _ if self.missing == MissingPages::Refuse => return Err(self.breakdown(page, halt, source)),
            Halt::Missing(link) => State::Unwritten(self.program.missing[link].target.text.clone()),
            _ => State::Miscalculated(self.or_start(page)),
        };
        if let Some(&known) = self.index.get(&state) {
            return Ok(known);
        }
        if self.nodes.len() == MOST_PAGES {
            return Err(ExportError::TooManyPages { most: MOST_PAGES });
        }
        let state = Rc::new(state);
        self.index.insert(Rc::clone(&state), self.nodes.len());
        self.nodes.push(Node { state, targets: Vec::new(), is_endless: false, source });
        Ok(self.nodes.len() - 1)
    }

    fn or_start(&self, page: PageId) -> PageId {
        if page == NOWHERE { self.program.start_page } else { page }
    }

    fn breakdown(&self, page: PageId, halt: Halt, source: Option<(usize, usize)>) -> ExportError {
        let page = self.book.pages()[self.or_start(page)].id().to_owned();
        let problem = match halt {
            Halt::Missing(link) => {
                let target = self.program.missing[link].target.text.clone();
                return ExportError::MissingPage { page, target };
            }
            Halt::Stuck => "offers the reader no choice",
            Halt::Arithmetic(_) => "divides by zero or overflows",
            _ => "is in a loop that never comes to a choice",
        };
        let steps = std::iter::successors(source, |&(node, _)| self.nodes[node].source);
        let mut choices: Vec<_> = steps.map(|(_, number)| number).collect();
        choices.reverse();
        ExportError::Breakdown { page, problem, choices }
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

/// Pauses once the machine is as it was before, which without dice means for ever (Brent's method).
#[derive(Default)]
struct UntilRepeat {
    arrivals: u32,
    seen: Option<Machine>,
}

impl Host for UntilRepeat {
    fn roll(&mut self, _: FormulaId, _: &Machine) -> Rolled {
        Rolled::Fault
    }

    fn arrived(&mut self, _: PageId, machine: &Machine) -> bool {
        let is_new = self.seen.as_ref() != Some(machine);
        self.arrivals += 1;
        if self.arrivals.is_power_of_two() {
            self.seen = Some(machine.clone());
        }
        is_new
    }
}
