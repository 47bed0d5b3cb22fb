//! The numbers that an edition gave its sections, as they are kept beside the book.

use std::collections::BTreeMap;

use gamebook_core::Book;
use serde::Deserialize;

use crate::PaperError;

const FORMAT: &str = "gamebook-numbers";
const VERSION: u64 = 1;

/// The section numbers of each page. Given to the next edition, they keep an edit from renumbering anything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Numbers(BTreeMap<String, Vec<u32>>);

impl Numbers {
    /// Reads numbers written by this or any earlier release.
    ///
    /// # Errors
    /// If the text is damaged, is in a newer version of the format, or uses a number twice.
    pub fn from_json(json: &str) -> Result<Self, PaperError> {
        #[derive(Deserialize)]
        struct File {
            format: String,
            version: u64,
            #[serde(default)]
            pages: serde_json::Value,
        }
        let damaged = |cause: &dyn std::fmt::Display| {
            PaperError::BadNumbers(format!("it is damaged, or is not a file of section numbers: {cause}"))
        };
        let file: File =
            serde_json::from_str(json.trim_start_matches('\u{FEFF}')).map_err(|error| damaged(&error))?;
        if file.format != FORMAT {
            return Err(damaged(&format!("its format is `{}`", file.format)));
        }
        if file.version > VERSION {
            return Err(PaperError::BadNumbers(format!(
                "it is in version {} of its format, and needs a newer gamebook",
                file.version
            )));
        }
        let pages = BTreeMap::<String, Vec<u32>>::deserialize(file.pages).map_err(|error| damaged(&error))?;
        let mut seen = rustc_hash::FxHashSet::default();
        match pages.iter().find_map(|(page, numbers)| {
            Some((page, numbers.iter().find(|&&number| number == 0 || !seen.insert(number))?))
        }) {
            Some((page, number)) => {
                Err(damaged(&format!("page `{page}` has the number {number}, which is 0 or is used twice")))
            }
            None => Ok(Self(pages)),
        }
    }

    /// The numbers as versioned JSON, with a line for each page.
    pub fn to_json(&self) -> String {
        let lines: Vec<_> = self
            .0
            .iter()
            .map(|(page, numbers)| format!("    {}: {numbers:?}", serde_json::Value::from(page.as_str())))
            .collect();
        format!(
            "{{\n  \"format\": \"{FORMAT}\",\n  \"version\": {VERSION},\n  \"pages\": {{\n{}\n  }}\n}}\n",
            lines.join(",\n")
        )
    }

    pub(super) fn new(pages: BTreeMap<String, Vec<u32>>) -> Self {
        Self(pages)
    }

    /// Each page's id as its number, if they all are numbers.
    pub(super) fn of_ids<'a>(ids: impl Iterator<Item = &'a str>) -> Option<Self> {
        let number =
            |id: &str| id.parse::<u32>().ok().filter(|number| *number > 0 && number.to_string() == id);
        ids.map(|id| Some((id.to_owned(), vec![number(id)?]))).collect::<Option<_>>().map(Self)
    }

    /// Whether each page is one section whose number is its id, so that there is nothing to keep.
    #[doc(hidden)]
    pub fn are_the_ids(&self) -> bool {
        Self::of_ids(self.0.keys().map(String::as_str)).as_ref() == Some(self)
    }

    /// The same numbers, with those of a renamed page under its present name.
    pub(super) fn under_present_names(mut self, book: &Book) -> Self {
        for (old, rename) in &book.header().renames {
            if let Some(numbers) = self.0.remove(old) {
                self.0.entry(rename.page.clone()).or_insert(numbers);
            }
        }
        self
    }

    pub(super) fn of(&self, page: &str) -> &[u32] {
        self.0.get(page).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn first_of(&self, page: &str) -> Option<u32> {
        self.of(page).first().copied()
    }
}
