//! The adventure sheet.

use crate::{Game, Value};

/// A stat or an item on the reader's sheet, or one of a foe's numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry<'a> {
    pub(super) name: &'a str,
    pub(super) label: String,
    pub(super) value: Value,
    pub(super) cap: Option<i32>,
}

impl Game {
    /// The stats and items in the order declared, without the flags and stats that the book hides.
    ///
    /// An item that the reader doesn't hold is here too, and showing it could give the story away.
    pub fn sheet(&self) -> Vec<Entry<'_>> {
        let (book, slots) = (self.book(), &self.stop().machine.slots);
        let declared = book.header().variables.iter().zip(&book.program().variables);
        let mut sheet = Vec::new();
        for ((variable, code), (name, value)) in declared.zip(self.variables()) {
            if variable.is_shown() {
                let cap = code.cap.map(|cap| slots[cap]);
                sheet.push(Entry { name, label: variable.caption(), value, cap });
            }
        }
        sheet
    }
}

impl<'a> Entry<'a> {
    /// Its name in the book's rules.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// What the reader sees it called.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// A stat's number, or whether an item is held.
    pub fn value(&self) -> Value {
        self.value
    }

    /// For a capped stat, the most that it can now be.
    pub fn cap(&self) -> Option<i32> {
        self.cap
    }
}
