//! Gives each section its number: the start is 1, pins hold, earlier numbers stay, and the rest are shuffled.

mod file;
mod shuffle;

use std::collections::BTreeMap;

use gamebook_core::Code;
use gamebook_core::story::Story;
use rustc_hash::{FxHashMap, FxHashSet};

pub use file::Numbers;

use crate::sections::Sections;
use crate::{PaperError, PaperOptions};

/// Each section's number, and all that is to be kept for next time.
pub(crate) fn number(
    story: &Story,
    paper: &Sections,
    options: &PaperOptions,
) -> Result<(Vec<u32>, Numbers), PaperError> {
    let (book, mut numbers) = (story.book, pins(story)?);
    numbers.resize(paper.sections.len(), None);
    let mut taken: FxHashSet<u32> = numbers.iter().flatten().copied().collect();
    let mut by_page: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (index, section) in paper.sections.iter().enumerate() {
        by_page.entry(&section.origin).or_default().push(index);
    }

    let own_numbers = || {
        // A book whose pages were all numbers has no file of them, so a renamed page's old name counts.
        let mut numeric_names = FxHashMap::default();
        for (old, rename) in &book.header().renames {
            if old.parse::<u32>().is_ok() {
                numeric_names.insert(rename.page.as_str(), old.as_str());
            }
        }
        let name = |id| numeric_names.get(id).copied().unwrap_or(id);
        Numbers::of_ids(by_page.keys().copied().map(name))
            .filter(|_| book.start().is_some_and(|start| name(start.id()) == "1"))
    };
    let earlier =
        options.earlier.clone().or_else(own_numbers).filter(|_| !options.renumber).unwrap_or_default();
    let earlier = earlier.under_present_names(book);
    // Another scenario may cut a page into more sections, whose numbers stay reserved for it.
    let mut reserved: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
    for (page, sections) in &by_page {
        for (index, &number) in earlier.of(page).iter().enumerate() {
            match sections.get(index) {
                Some(&section) if numbers[section].is_none() && taken.insert(number) => {
                    numbers[section] = Some(number)
                }
                None if taken.insert(number) => reserved.entry(page).or_default().push(number),
                _ => {}
            }
        }
    }
    let numbers = shuffle::fill(&paper.sections, numbers, &taken, options.seed);
    let kept = by_page.iter().map(|(page, sections)| {
        (
            page.to_string(),
            sections
                .iter()
                .map(|&section| numbers[section])
                .chain(reserved.remove(page).unwrap_or_default())
                .collect(),
        )
    });
    let kept = Numbers::new(kept.collect());
    Ok((numbers, kept))
}

/// For each page, the number that it must have.
fn pins(story: &Story) -> Result<Vec<Option<u32>>, PaperError> {
    let (book, start) = (story.book, story.start_page.index());
    let mut pins = vec![None; book.len()];
    pins[start] = Some(1);
    let mut holders = FxHashMap::from_iter([(1, start)]);
    for (index, page) in book.pages().iter().enumerate() {
        if let Some((number, span)) = story.pages[index].number {
            let holder = *holders.entry(number).or_insert(index);
            let message = if index == start && number != 1 {
                format!("the story starts on page `{}`, which is always section 1", page.id())
            } else if holder != index {
                format!("section {number} is taken by page `{}`", book.pages()[holder].id())
            } else {
                pins[index] = Some(number);
                continue;
            };
            return Err(PaperError::Book(
                book.diagnostic(Code::DuplicatePage, span, message)
                    .with_help("change this `@number`, or remove it")
                    .on_page(page.id()),
            ));
        }
    }
    Ok(pins)
}
