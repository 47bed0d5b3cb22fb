//! What a teacher asks of each book in a class.

use std::str::FromStr;

/// The least that a book needs of each thing that a [`Rubric`](crate::Rubric) counts.
///
/// The default is 8 pages, a good ending, two bad ones, and a page each with one, two and three choices.
/// Text such as `pages=12,good=2` changes those that it names, and 0 drops one. The names are `pages`,
/// `good`, `bad`, `1-way`, `2-way`, `3-way`, `endings` and `words`.
///
/// ```
/// use gamebook_analysis::{Analysis, Requirements};
/// use gamebook_core::{Book, Page};
///
/// let mut book = Book::new();
/// book.add_page(Page::new("1", "You win!"))?;
/// let easy: Requirements = "pages=1,bad=0,1-way=0,2-way=0,3-way=0".parse()?;
/// assert!(Analysis::new(&book).rubric_for(&easy)?.passed());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirements(Vec<(Measure, usize)>);

/// Why some text does not give [`Requirements`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct RequirementsError(String);

/// Something that is counted in a book.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Pages,
    GoodEndings,
    BadEndings,
    /// The pages that have exactly this many choices.
    Ways(u8),
    Endings,
    Words,
}

impl Measure {
    /// Its short name, which heads a column, and its key in JSON.
    pub fn names(self) -> [&'static str; 2] {
        match self {
            Self::Pages => ["pages", "pages"],
            Self::GoodEndings => ["good", "good-endings"],
            Self::BadEndings => ["bad", "bad-endings"],
            Self::Ways(1) => ["1-way", "one-choice"],
            Self::Ways(2) => ["2-way", "two-choices"],
            Self::Ways(_) => ["3-way", "three-choices"],
            Self::Endings => ["endings", "endings"],
            Self::Words => ["words", "words"],
        }
    }

    /// Such as `two bad endings`.
    pub(crate) fn describe(self, needed: usize) -> String {
        let (amount, s) = match needed {
            1 => ("a".to_owned(), ""),
            2 => ("two".to_owned(), "s"),
            3 => ("three".to_owned(), "s"),
            _ => (needed.to_string(), "s"),
        };
        match self {
            Self::Pages => format!("at least {needed} page{s}"),
            Self::GoodEndings => format!("{amount} good ending{s}"),
            Self::BadEndings => format!("{amount} bad ending{s}"),
            Self::Ways(1) => format!("{amount} page{s} with exactly one choice"),
            Self::Ways(2) => format!("{amount} page{s} with exactly two choices"),
            Self::Ways(_) => format!("{amount} page{s} with exactly three choices"),
            Self::Endings => format!("at least {needed} ending{s}"),
            Self::Words => format!("at least {needed} word{s}"),
        }
    }
}

impl Requirements {
    /// Each thing that is asked for, and how many.
    pub(crate) fn asked(&self) -> impl Iterator<Item = (Measure, usize)> {
        self.0.iter().copied().filter(|&(_, needed)| needed > 0)
    }
}

impl Default for Requirements {
    fn default() -> Self {
        use Measure::{BadEndings, Endings, GoodEndings, Pages, Ways, Words};
        let ways = [1, 2, 3].map(|choices| (Ways(choices), 1));
        Self(
            [&[(Pages, 8), (GoodEndings, 1), (BadEndings, 2)][..], &ways, &[(Endings, 0), (Words, 0)]]
                .concat(),
        )
    }
}

impl FromStr for Requirements {
    type Err = RequirementsError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut requirements = Self::default();
        for part in text.split(',').map(str::trim).filter(|part| !part.is_empty()) {
            let parsed =
                part.split_once('=').and_then(|(name, needed)| Some((name, needed.trim().parse().ok()?)));
            let Some((name, needed)) = parsed else {
                return Err(RequirementsError(format!(
                    "`{part}` is not a name and a whole number, as in `pages=12`"
                )));
            };
            let name = name.trim().to_lowercase();
            let Some(known) =
                requirements.0.iter_mut().find(|(measure, _)| measure.names().contains(&name.as_str()))
            else {
                let names: Vec<_> = requirements.0.iter().map(|(measure, _)| measure.names()[0]).collect();
                return Err(RequirementsError(format!(
                    "the rubric has no `{name}`; it has {}",
                    names.join(", ")
                )));
            };
            known.1 = needed;
        }
        Ok(requirements)
    }
}
