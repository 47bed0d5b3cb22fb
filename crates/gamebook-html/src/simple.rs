//! The edition of a book without rules, whose pages are published as they stand.

use gamebook_core::{Book, Outcome, Page};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::edition::{Edition, Exit, Leaf, Link, Text, has_words};
use crate::error::ExportError;
use crate::options::MissingPages;

/// A leaf for each page of a book without rules, then one for each missing page.
pub(crate) fn edition(book: &Book, missing: MissingPages) -> Result<Edition<'_>, ExportError> {
    let start = book.start().and_then(|page| book.position(page.id())).ok_or(ExportError::NoStart)?;
    let mut unwritten = Vec::new();
    let mut stand_ins = FxHashMap::default();
    for page in book.pages() {
        for target in page.choices().map(|choice| choice.target()).filter(|id| book.page(id).is_none()) {
            if missing == MissingPages::Refuse {
                return Err(ExportError::MissingPage { page: page.id().into(), target: target.into() });
            }
            stand_ins.entry(target).or_insert_with(|| {
                unwritten.push(Leaf::bare(target.to_owned(), Exit::Unwritten));
                book.len() + unwritten.len() - 1
            });
        }
    }
    let position = |id: &str| book.position(id).unwrap_or_else(|| stand_ins[id]);
    let mut leaves: Vec<_> = book.pages().par_iter().map(|page| leaf(page, position)).collect();
    leaves.append(&mut unwritten);

    Ok(Edition::new(book, start, leaves))
}

fn leaf(page: &Page, position: impl Fn(&str) -> usize) -> Leaf<'_> {
    let exit = match page.endings().next() {
        Some(ending) => Exit::Ending { outcome: ending.outcome, name: ending.name.clone() },
        None if page.is_ending() => Exit::Ending { outcome: Outcome::End, name: None },
        None => Exit::Links(
            page.choices()
                .map(|choice| Link { label: choice.phrase().runs.clone(), target: position(choice.target()) })
                .collect(),
        ),
    };
    let title = page.title().filter(|title| has_words(title)).map(str::to_owned);
    Leaf { title, text: Text::Of(page), ..Leaf::bare(page.id().to_owned(), exit) }
}
