//! What some reader meets in some scenario.

use gamebook_core::Book;

use crate::graph::{Graph, Terminal};

/// Each list follows the one of its name in the book's program.
pub(crate) struct Coverage {
    pub(crate) pages: Vec<bool>,
    pub(crate) choices: Vec<bool>,
    pub(crate) endings: Vec<bool>,
    /// If not, what is unmarked here may still be met.
    pub(crate) is_complete: bool,
}

impl Coverage {
    pub(super) fn of_nothing(book: &Book) -> Self {
        let program = book.program();
        Self {
            pages: vec![false; program.pages.len()],
            choices: vec![false; program.choices.len()],
            endings: vec![false; program.endings.len()],
            is_complete: true,
        }
    }

    pub(super) fn add(&mut self, graph: &Graph) {
        unite(&mut self.pages, graph.explorer.is_reached());
        unite(&mut self.choices, &graph.explorer.is_offered);
        for (terminal, _) in graph.terminals() {
            if let Terminal::Ended { ending, .. } = terminal {
                self.endings[ending] = true;
            }
        }
    }
}

fn unite(all: &mut [bool], more: &[bool]) {
    for (all, more) in all.iter_mut().zip(more) {
        *all |= more;
    }
}
