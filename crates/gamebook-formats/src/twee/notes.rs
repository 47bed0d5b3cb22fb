//! An account of what a Twine story has no place for. None of it changes the game.

use super::translator::Translator;
use crate::writer::some_of;
use crate::{Written, plain};

pub(super) fn account(story: &Translator, written: &mut Written) {
    let (book, header) = (story.story.book, story.story.book.header());
    for (what, names) in [("pages", &story.passage_names), ("variables", &story.variable_names)] {
        if !names.changes.is_empty() {
            written.note(format!("{what} are renamed for SugarCube: {}", some_of(names.changes.clone())));
        }
    }
    if !header.scenarios.is_empty() {
        written.note("scenarios have no place in .twee; the options are set in StoryInit, to their defaults");
    }
    let details = [
        header.language.as_ref().map(|_| "language"),
        header.cover.as_ref().map(|_| "cover"),
        header.edition.map(|_| "edition"),
    ];
    let dropped: Vec<_> = details.into_iter().flatten().collect();
    if !dropped.is_empty() {
        written.note(format!(".twee has no place for the book's {}", dropped.join(", ")));
    }
    let with = |test| plain::pages_with(book, test);
    written.note_pages(
        "pictures become their descriptions",
        with(|line| plain::has_run(line, |run| run.picture.is_some())),
    );
    written.note_pages(
        "links to the web become text",
        with(|line| plain::has_run(line, |run| run.link.is_some())),
    );
    plain::note_paper_and_ending_names(book, ".twee", written);
    let pages = book.pages().iter().zip(&story.story.pages);
    let cut_short = pages.filter(|(_, lowered)| !lowered.dead_stretches().is_empty());
    written.note_pages("lines that can never run are left out", cut_short.map(|(page, _)| page.id()));
}
