//! Finds a real route to a page, or says why there is none.

use gamebook_core::compiled::{DiceSource, FormulaId, Host, Machine, PageId, Program, Rolled};
use gamebook_core::{Book, Route};

use crate::graph::{Explorer, Searched, search};
use crate::{Analysis, AnalysisError};

/// Whether a reader can get to a page.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Reach {
    /// Its last choice arrives at the page. Rolls from there on are left to chance.
    By(Route),
    /// The book has no such page.
    NoSuchPage,
    /// No chain of links leads there from the start.
    NoLink,
    /// Links lead there, but the rules let no reader of this game through.
    ShutOff,
    /// The budget ran out first.
    Unknown,
}

pub(crate) fn reach(analysis: &Analysis, page: &str) -> Result<Reach, AnalysisError> {
    let (book, options) = (analysis.book, analysis.settings()?.options);
    let Some(goal) = book.position(page) else { return Ok(Reach::NoSuchPage) };
    if !is_linked(book, goal) {
        return Ok(Reach::NoLink);
    }
    let Some(explorer) = Explorer::new(book.program(), &options) else { return Ok(Reach::Unknown) };
    let searched = search(book, explorer, PageId::new(goal), analysis.budget);
    analysis.go_on()?;
    Ok(match searched {
        Searched::Found(route) => {
            Reach::By(until_arrival(book.program(), &options, &route, PageId::new(goal)))
        }
        Searched::Exhausted => Reach::ShutOff,
        Searched::OutOfBudget => Reach::Unknown,
    })
}

fn is_linked(book: &Book, goal: usize) -> bool {
    let watched = book.header().watches.iter().filter_map(|watch| book.position(&watch.target.text));
    let mut waiting: Vec<usize> = watched.chain([book.program().start_page.index()]).collect();
    let mut is_met = vec![false; book.pages().len()];
    while let Some(page) = waiting.pop() {
        if !std::mem::replace(&mut is_met[page], true) {
            waiting.extend(book.pages()[page].links().filter_map(|link| book.position(&link.text)));
        }
    }
    is_met[goal]
}

/// The route without the dice that are rolled after it has arrived.
fn until_arrival(program: &Program, options: &[i32], route: &Route, goal: PageId) -> Route {
    let mut replay = Replay { program, goal, faces: route.dice(), rolled: 0 };
    let mut machine = Machine::new(program, options);
    machine.run(program, Program::START, &mut replay);
    for &number in route.choices() {
        machine.choose(program, machine.offered[number - 1], &mut replay);
    }
    Route::new(route.choices().to_vec(), route.dice()[..replay.rolled].to_vec())
}

/// Rolls a route's dice, and stops the machine at the top of the goal.
struct Replay<'a> {
    program: &'a Program,
    goal: PageId,
    faces: &'a [u32],
    rolled: usize,
}

impl DiceSource for Replay<'_> {
    fn face(&mut self, _: u32) -> u32 {
        self.rolled += 1;
        self.faces[self.rolled - 1]
    }
}

impl Host for Replay<'_> {
    fn roll(&mut self, formula: FormulaId, machine: &Machine) -> Rolled {
        self.program.roll(formula, &machine.slots, self).map_or(Rolled::Fault, Rolled::Value)
    }

    fn arrived(&mut self, _: PageId, machine: &Machine) -> bool {
        machine.page != self.goal
    }
}
