//! Which endings win: as the book marks them, as the caller names them, or as their words suggest.

use gamebook_core::compiled::EndingCode;
use gamebook_core::{Book, Outcome, Page};

use crate::error::AnalysisError;
use crate::guess::guess;

pub(crate) struct Outcomes<'a> {
    book: &'a Book,
    basis: Basis<'a>,
}

enum Basis<'a> {
    Marked,
    Named(&'a [String]),
    Guessed,
}

impl<'a> Outcomes<'a> {
    pub(crate) fn new(book: &'a Book, wins: Option<&'a [String]>) -> Result<Self, AnalysisError> {
        let can_end = |id: &str| {
            let page = book.position(id);
            book.program().endings.iter().any(|ending| Some(ending.page.index()) == page)
        };
        let basis = match (book.marks_outcomes(), wins) {
            (true, None) => Basis::Marked,
            (true, Some(_)) => return Err(AnalysisError::OutcomesAreMarked),
            (false, None) => Basis::Guessed,
            (false, Some(wins)) => match wins.iter().find(|id| !can_end(id)) {
                Some(id) => return Err(AnalysisError::NoSuchEnding(id.clone())),
                None => Basis::Named(wins),
            },
        };
        Ok(Self { book, basis })
    }

    pub(crate) fn are_guessed(&self) -> bool {
        matches!(self.basis, Basis::Guessed)
    }

    pub(crate) fn of(&self, ending: &EndingCode) -> Outcome {
        if ending.is_marked { ending.outcome } else { self.of_unmarked(&self.book.pages()[ending.page]) }
    }

    pub(crate) fn of_unmarked(&self, page: &Page) -> Outcome {
        match self.basis {
            Basis::Marked => Outcome::End,
            Basis::Named(wins) if wins.iter().any(|id| id == page.id()) => Outcome::Win,
            Basis::Named(_) => Outcome::Lose,
            Basis::Guessed => guess(&words_of(page)).outcome,
        }
    }

    /// Whether the outcome of this unmarked ending is more than an uncertain guess.
    pub(crate) fn is_firm(&self, page: &Page) -> bool {
        !self.are_guessed() || guess(&words_of(page)).is_firm
    }
}

fn words_of(page: &Page) -> String {
    format!("{}\n{}", page.title().unwrap_or_default(), page.text())
}
