//! What an import leaves out, summed up as one warning for each kind.

use std::collections::BTreeMap;

use gamebook_core::Code;
use gamebook_core::source::Span;
use gamebook_core::text::printable;

use crate::imported::{Imported, Problem};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Omitted {
    Styling,
    Media,
    Timing,
    Reveal,
    Sidebar,
    Notes,
    Restart,
    // From here on, the game itself may differ.
    Undo,
    Stay,
    Print,
    Condition,
    Change,
    Link,
    Input,
    Macro,
    Script,
}

impl Omitted {
    /// Whether the book may play otherwise than the story does.
    pub(super) fn changes_the_game(self) -> bool {
        self >= Self::Undo && self != Self::Print
    }

    /// Whether it may change the variables that it names.
    pub(super) fn may_write(self) -> bool {
        self >= Self::Input
    }

    /// What was left out, and what became of it.
    fn wording(self) -> (&'static str, &'static str) {
        match self {
            Self::Styling => ("styling is left out", "its text stays"),
            Self::Media => {
                ("sound, video or a picture is left out", "a book shows only the pictures in its own folder")
            }
            Self::Timing => {
                ("timing is left out", "its text shows at once, and a jump on a timer is a choice")
            }
            Self::Reveal => ("clicking to show text is left out", "the text shows at once"),
            Self::Sidebar => ("the sidebar is left out", "the pages that it links to are kept"),
            Self::Notes => {
                ("text that is no part of the story is left out", "a converted book keeps it as a comment")
            }
            Self::Restart => (
                "a link that starts the story over is left out",
                "a passage with no other link is an ending, unless it has the tag `onward`",
            ),
            Self::Undo => ("a link that undoes a move only goes back a page", "changes to variables stay"),
            Self::Stay => (
                "a link that may stay on its passage comes to it again",
                "the page's lines then run a second time",
            ),
            Self::Print => (
                "a printed value is left out",
                "a book prints whole numbers, and strings that are known in advance",
            ),
            Self::Condition => (
                "a condition is left out",
                "it can't be worked out, so all its text shows and its links stay on offer",
            ),
            Self::Change => {
                ("a change to a variable is left out", "conditions that read the variable are left out too")
            }
            Self::Link => ("a computed link is left out", "the passages that it names are on offer"),
            Self::Input => ("the reader's input is left out", "a book offers only choices"),
            Self::Macro => ("a macro is left out", "it has no match in a book; its text and links stay"),
            Self::Script => ("a script is left out", "no script is ever run"),
        }
    }
}

/// Each with its page. By file and offset, since a passage that is included twice is still written once.
type Places = BTreeMap<(u32, u32), (Span, Option<String>)>;

#[derive(Clone, Default)]
pub(super) struct Omissions {
    places: BTreeMap<Omitted, Places>,
    /// For what stands outside any page.
    pub(super) comments: Vec<String>,
}

impl Omissions {
    /// Returns the comment that keeps its source.
    pub(super) fn add(&mut self, kind: Omitted, span: Span, page: Option<&str>, source: &str) -> String {
        let places = self.places.entry(kind).or_default();
        places.entry((span.file, span.start)).or_insert_with(|| (span, page.map(str::to_owned)));
        format!("not imported: {}", printable(source.trim()))
    }

    pub(super) fn add_to_header(&mut self, kind: Omitted, span: Span, source: &str) {
        let comment = self.add(kind, span, None, source);
        self.comments.push(comment);
    }

    pub(super) fn report(self, imported: &mut Imported) {
        imported.comments.extend(self.comments);
        for (kind, places) in self.places {
            let Some((first, page)) = places.values().next() else { continue };
            let (what, consequence) = kind.wording();
            let message = match places.len() {
                1 => what.to_owned(),
                count => format!("{what}, in {count} places"),
            };
            imported.problems.push(Problem {
                code: Code::NotImported,
                span: *first,
                message,
                help: consequence.to_owned(),
                page: page.clone(),
                also_at: places.values().skip(1).map(|(span, _)| *span).collect(),
            });
        }
    }
}
