//! Saved games. A save names things and never counts positions, so that it outlives edits to its book.

mod capture;
mod format;
mod matching;
mod names;
mod notes;
mod restore;
mod retrace;

use serde::Deserialize;

use format::{Contents, FORMAT, VERSION};
pub use names::{ChoiceName, choice_names, roll_names};

use crate::GameError;

/// A game in progress with its history, as a value. Its JSON is the same in the terminal and the browser.
#[derive(Clone, Debug, PartialEq)]
pub struct Save(Contents);

/// Why a save cannot be loaded.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It is not a saved game, or not a whole one.
    #[error("it is damaged, or is not a saved game: {0}")]
    Damaged(String),
    /// It was written in this later version of the format.
    #[error("it is in version {0} of the save format, and needs a newer gamebook")]
    Newer(u64),
    /// It belongs to another book.
    #[error("it belongs to the book “{saved}”, and this is “{book}”")]
    #[non_exhaustive]
    OtherBook {
        /// The id in the save.
        saved: String,
        /// The id of the book in hand.
        book: String,
    },
    /// The book cannot be played.
    #[error(transparent)]
    Game(#[from] GameError),
}

impl Save {
    /// Reads a save written by this or any earlier release.
    ///
    /// # Errors
    /// If the text is not a whole save, or is in a newer version of the format.
    pub fn from_json(json: &str) -> Result<Self, SaveError> {
        #[derive(Deserialize)]
        struct Envelope {
            format: String,
            version: u64,
        }
        let (json, damaged) = (json.trim_start_matches('\u{FEFF}'), |error: serde_json::Error| {
            SaveError::Damaged(error.to_string())
        });
        match serde_json::from_str(json).map_err(damaged)? {
            Envelope { format, version } if format != FORMAT || version == 0 => {
                Err(SaveError::Damaged(format!("its format is `{format}` {version}")))
            }
            Envelope { version, .. } if version > VERSION => Err(SaveError::Newer(version)),
            _ => {
                let contents: Contents = serde_json::from_str(json).map_err(damaged)?;
                if contents.stops.is_empty() {
                    Err(SaveError::Damaged("it has no stops".into()))
                } else {
                    Ok(Self(contents))
                }
            }
        }
    }

    /// The save as versioned JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.0).expect("a save has only strings for keys")
    }

    /// The id of the page where the reader stood.
    pub fn page(&self) -> &str {
        &self.0.stops[self.0.stops.len() - 1].page
    }

    /// How many choices the reader had taken.
    pub fn choices_taken(&self) -> usize {
        self.0.stops.len() - 1
    }
}
