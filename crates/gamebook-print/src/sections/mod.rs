//! Makes a story into sections that hold only what a printed sentence can carry.
//!
//! The result is still the same game. It has no option, `@roll`, `@once` or `visited`, and its `@if`s
//! hold only effects and turns. The passes are `marks`, `hoist` and `split`, in that order.

mod as_book;
mod fold;
mod hoist;
pub(crate) mod line;
mod marks;
mod split;

use gamebook_core::script::{Expr, Variable};
use gamebook_core::story::Story;
use gamebook_core::{Code, Diagnostic, Settings, limits};

pub(crate) use fold::negated;
use line::Line;
pub(crate) use marks::{BOX, NOTE};

use crate::PaperError;

#[derive(Debug)]
pub(crate) struct Sections {
    /// The first are the story's pages, in order.
    pub(crate) sections: Vec<Section>,
    pub(crate) start: usize,
    /// The boxes, the noted rolls, and then the book's own.
    pub(crate) variables: Vec<Variable>,
    /// Each `@when`'s condition and section.
    pub(crate) watches: Vec<(Expr, usize)>,
    pub(crate) boxes: u32,
}

#[derive(Debug)]
pub(crate) struct Section {
    /// The id of the page that it was made from.
    pub(crate) origin: String,
    pub(crate) title: Option<String>,
    pub(crate) lines: Vec<Line>,
}

impl Sections {
    pub(crate) fn of(story: &Story, settings: &Settings) -> Result<Self, PaperError> {
        let mut marks = marks::Marks::new(story, settings);
        let mut cut = split::Cut::new(story);
        for page in 0..story.pages.len() {
            cut.add_page(page, &hoist::hoist_choices(marks.page(page)?))?;
        }
        let watches = story
            .watches
            .iter()
            .map(|watch| (marks.rewrite(&watch.condition), cut.link(watch.target)))
            .collect();
        let mut sections = Vec::new();
        for (index, (origin, lines)) in cut.into_sections().into_iter().enumerate() {
            let title = story.book.pages().get(index).and_then(|page| page.title()).map(str::to_owned);
            sections.push(Section { origin, title, lines });
        }
        if sections.len() > limits::PAGES {
            let message = "on paper, a book can have at most 1,000,000 pages";
            return Err(PaperError::Book(Diagnostic::new(Code::Limit, message)));
        }
        let (boxes, start) = (marks.boxes(), story.start_page.index());
        Ok(Self { sections, start, variables: marks.into_variables(), watches, boxes })
    }
}

impl Section {
    /// The sections that it turns to, in order.
    pub(crate) fn links(&self) -> impl Iterator<Item = usize> {
        line::walk(&self.lines).into_iter().filter_map(Line::link)
    }

    pub(crate) fn is_ending(&self) -> bool {
        self.lines.iter().any(|line| matches!(line, Line::End(_))) || self.links().next().is_none()
    }
}
