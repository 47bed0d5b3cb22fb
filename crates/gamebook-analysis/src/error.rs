//! The one error of this crate.

use gamebook_core::GameError;

/// Why an analysis could not be made.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// The book cannot be played, or the setup does not fit it.
    #[error(transparent)]
    Game(#[from] GameError),
    /// [`Analysis::wins`](crate::Analysis::wins) was given for a book that says itself which endings win.
    #[error("the book marks its own outcomes, so its winning endings can't be named for it")]
    OutcomesAreMarked,
    /// [`Analysis::wins`](crate::Analysis::wins) named a page that is missing or does not end the story.
    #[error("the book has no ending `{0}` to count as a win")]
    NoSuchEnding(String),
    /// A hint needs a winning ending that is marked or named, since a guess is never shown to a reader.
    #[error("this book marks no winning ending, so there are no odds to give")]
    NoMarkedWin,
    /// A hint was asked for a game of some other book than the one being analysed.
    #[error("the game is not one of this book")]
    OtherBook,
    /// The flag given to [`Analysis::cancelled_by`](crate::Analysis::cancelled_by) was set.
    #[error("the analysis was cancelled")]
    Cancelled,
}
