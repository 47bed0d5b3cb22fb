//! Adds up amounts by ending, as both exact shares and counts of games are reported.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use gamebook_core::compiled::EndingId;
use gamebook_core::{Book, Outcome};
use serde::Serialize;

use crate::outcomes::Outcomes;

#[derive(Clone, Debug, Serialize)]
#[doc(hidden)]
pub struct Ending {
    pub page: String,
    pub outcome: Outcome,
    /// Given if all of the page's endings with this outcome agree on it.
    pub name: Option<String>,
}

/// The total for each page and outcome, in the book's order. `amounts` are by index into the program's endings.
pub(crate) fn by_ending<T: AddAssign + Default>(
    book: &Book,
    outcomes: &Outcomes,
    amounts: impl Iterator<Item = (EndingId, T)>,
) -> impl Iterator<Item = (Ending, T)> {
    let mut totals = BTreeMap::new();
    for (ending, amount) in amounts {
        let code = &book.program().endings[ending];
        let (name, total) = totals
            .entry((code.page, outcomes.of(code)))
            .or_insert_with(|| (code.name.as_ref(), T::default()));
        name.take_if(|name| Some(*name) != code.name.as_ref());
        *total += amount;
    }
    totals.into_iter().map(|((page, outcome), (name, total))| {
        (Ending { page: book.pages()[page].id().to_owned(), outcome, name: name.cloned() }, total)
    })
}
