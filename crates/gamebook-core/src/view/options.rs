//! The settings that are fixed for a whole game.

use std::ops::RangeInclusive;

use crate::game::Settings;
use crate::{Book, Game, GameError, Setup, Value};

/// One of the book's options, or the engine's `undo` or `hints`, with its value in a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameOption<'a> {
    name: &'a str,
    label: &'a str,
    range: Option<RangeInclusive<i32>>,
    value: Value,
}

impl Game {
    /// The options that this game is played with: the book's in the order declared, then the engine's.
    pub fn options(&self) -> Vec<GameOption<'_>> {
        options(self.book(), self.settings())
    }
}

impl Setup {
    /// The [options](Game::options) that a game would start with. A new setup gives their defaults.
    ///
    /// # Errors
    /// If the book cannot be played, or the setup does not fit it.
    pub fn options<'a>(&self, book: &'a Book) -> Result<Vec<GameOption<'a>>, GameError> {
        Ok(options(book, &self.settings(book)?))
    }
}

fn options<'a>(book: &'a Book, settings: &Settings) -> Vec<GameOption<'a>> {
    let mut declared = book.header().options.iter();
    let option = |(name, value): (&'a str, Value)| {
        // The engine's options come last, and have no declaration.
        let declaration = declared.next();
        GameOption {
            name,
            label: declaration.and_then(|option| option.label.as_deref()).unwrap_or(name),
            range: declaration.filter(|_| !value.is_truth()).map(|option| option.range.clone()),
            value,
        }
    };
    settings.values(book).map(option).collect()
}

impl<'a> GameOption<'a> {
    /// The name that [`Setup::set`] knows it by.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// What the reader sees it called: the label that the book gives it, or else its name.
    pub fn label(&self) -> &'a str {
        self.label
    }

    /// The numbers that it can be set to. An option that is on or off has none.
    pub fn range(&self) -> Option<RangeInclusive<i32>> {
        self.range.clone()
    }

    /// What it is set to.
    pub fn value(&self) -> Value {
        self.value
    }
}
