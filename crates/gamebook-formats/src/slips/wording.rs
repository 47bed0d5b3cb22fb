//! What an author is told of each slip.

use super::shape::{Lookalike, Shape};
use crate::format::Format;
use crate::quoting::spell_page;

/// What a lookalike turned out to be meant as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meant {
    Choice,
    Page,
    /// The first item of a list that stands in for a page's choices.
    Menu,
}

/// The message and the help.
pub(super) fn of(found: &Lookalike, meant: Meant, page_exists: bool, format: Format) -> (String, String) {
    let typed: String = found.typed.chars().take(60).collect();
    let (page, is_book) = (spell_page(found.page), format == Format::Book);
    let example = if is_book { ".cellar Go down" } else { ".4 Go down" };
    let own_line = match format {
        Format::Maze => format!(r#"add ["{page}", "What the reader does"] to this page's `next`"#),
        _ => format!("put the choice on a line of its own, as in `.{page} Open the door`"),
    };
    let (message, help) = match (meant, found.shape) {
        (Meant::Page, _) => (
            format!("`{typed}` is read as text, so page `{}` never starts", found.page),
            format!("start a new line with `#{page}` instead"),
        ),
        (Meant::Menu, _) => (
            "this list is read as text, so the page has no choices and the story stops here".into(),
            format!("start each choice with a dot and the page that it leads to, as in `{example}`"),
        ),
        (_, Shape::NoNumber) => (
            "this choice has no page number after its dot, so it is read as text".into(),
            format!("put the number of the page that it leads to after the dot, as in `{example}`"),
        ),
        (_, Shape::Computed) => (
            format!("`{typed}` is read as text, since a choice's target can't be computed"),
            match is_book {
                true => {
                    "write a choice for each page, with a condition, as in `.12 Go on @if total == 12`".into()
                }
                false => format!("write a choice for each page, as in `{example}`"),
            },
        ),
        (_, Shape::PageForChoice) => (
            format!("`{typed}` starts a page, but looks like a choice"),
            format!("write `.{page}`: a choice starts with a dot, and only a page with `#`"),
        ),
        (_, Shape::SecondChoice) => (
            format!("`{typed}` is read as part of the first choice's label"),
            "start a new line with it; each choice needs a line of its own".into(),
        ),
        (_, Shape::Instruction | Shape::FaintInstruction) => {
            (format!("“{typed}” is only text, so the reader is offered no such choice"), own_line)
        }
        (_, Shape::TwineLink) => (format!("`{typed}` is a link in Twine, but only text here"), own_line),
        (_, Shape::WrongSign | Shape::Numbered) => (
            format!("`{typed}` is read as text, but looks like a choice"),
            format!("write `.{page}`: a dot first, and then the page that the choice leads to"),
        ),
        _ => (format!("`{typed}` is read as text, but looks like a choice"), own_line),
    };
    if meant == Meant::Choice && !page_exists && !found.page.is_empty() {
        (message, format!("{help}; then write page `{}`, which the book lacks", found.page))
    } else {
        (message, help)
    }
}
