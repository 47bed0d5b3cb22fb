//! Why an export fails.

use std::io;
use std::path::{Path, PathBuf};

use gamebook_core::GameError;
use gamebook_core::text::printable;
use gamebook_print::PaperError;

/// Why a book was not exported. Any earlier export is still whole.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The book has no pages, or lacks the one that it names as its start.
    #[error("the book has no page to start on")]
    NoStart,
    /// The book cannot be played, or the setup does not fit it.
    #[error(transparent)]
    Game(#[from] GameError),
    /// A choice leads to a page that the book lacks, and the export is no draft.
    #[error("page `{}` leads to page `{}`, which isn't written yet", printable(.page), printable(.target))]
    #[non_exhaustive]
    MissingPage {
        /// The id of the page with the choice.
        page: String,
        /// The id that it leads to.
        target: String,
    },
    /// The book has no paper edition to follow by hand.
    #[error(transparent)]
    Paper(#[from] PaperError),
    /// A reader can get stuck or make the rules fail, and the export is no draft.
    #[error("page `{}` {problem}{}", printable(.page), route(.choices))]
    #[non_exhaustive]
    Breakdown {
        /// The id of the page where it happens.
        page: String,
        /// What happens there.
        problem: &'static str,
        /// The choices that lead there, each counted from 1.
        choices: Vec<usize>,
    },
    /// Keeping the reader's state would take too many pages.
    #[error(
        "keeping track for the reader would take more than {most} pages; let the reader keep track with \
         `--by-hand`, export with `--format web`, or give the stats narrower ranges"
    )]
    #[non_exhaustive]
    TooManyPages {
        /// The most pages that an export writes for a book with rules.
        most: usize,
    },
    /// Keeping the reader's state would take millions of links, or of turns round a loop.
    #[error(
        "keeping track for the reader would take too many links or too many turns of a `@goto` loop; let the \
         reader keep track with `--by-hand`, export with `--format web`, or give the stats narrower ranges"
    )]
    TooMuchWork,
    /// The secret is the empty string.
    #[error("the secret is empty, so it would hide nothing")]
    EmptySecret,
    /// The name of a Jekyll export is empty or is a path.
    #[error("`{}` cannot name a Jekyll export; give one folder's name, such as `my-book`", printable(.0))]
    BadName(String),
    /// The front matter cannot head a page.
    #[error("line {line} of the front matter {problem}")]
    #[non_exhaustive]
    BadFrontMatter {
        /// Counted from 1.
        line: usize,
        /// What is wrong with that line.
        problem: &'static str,
    },
    /// Something that no export wrote stands where the export must write.
    #[error("{} is in the way, and no export wrote it; move it, or export to another folder", shown(.0))]
    InTheWay(PathBuf),
    /// Another export to this folder is running.
    #[error("another export is writing to {}; try again when it has finished", shown(.0))]
    Busy(PathBuf),
    /// The flag given to [`cancelled_by`](crate::SiteOptions::cancelled_by) was set.
    #[error("the export was cancelled")]
    Cancelled,
    /// The file system refused.
    #[error("can't write {}: {source}", shown(.path))]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
}

impl ExportError {
    /// Whether the fix lies in the book, rather than in the call or the file system.
    #[doc(hidden)]
    pub fn is_book_fault(&self) -> bool {
        matches!(
            self,
            Self::NoStart
                | Self::Game(GameError::Unplayable(_))
                | Self::Breakdown { .. }
                | Self::TooManyPages { .. }
                | Self::TooMuchWork
                | Self::MissingPage { .. }
                | Self::Paper(PaperError::Book(_) | PaperError::Game(GameError::Unplayable(_)))
        )
    }

    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }
}

fn route(choices: &[usize]) -> String {
    let numbers: Vec<_> = choices.iter().map(usize::to_string).collect();
    if numbers.is_empty() { String::new() } else { format!(", after the choices {}", numbers.join(",")) }
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}
