//! What a writer gives: a book's text, and an account of all that its format could not hold.

use std::sync::Arc;

use gamebook_core::text::some_of;

/// A book's text in some format, and how that differs from the book.
#[derive(Clone, Debug)]
pub struct Written {
    pub(crate) text: String,
    pub(crate) pictures: Vec<(String, Arc<[u8]>)>,
    losses: Vec<String>,
    notes: Vec<String>,
}

impl Written {
    pub(crate) fn new() -> Self {
        Self { text: String::new(), pictures: Vec::new(), losses: Vec::new(), notes: Vec::new() }
    }

    /// The contents for the file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The pictures that the text names, and its `@words` file if it has one: each by its path from the
    /// file's folder, with its bytes.
    pub fn pictures(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.pictures.iter().map(|(path, bytes)| (path.as_str(), &**bytes))
    }

    /// The parts of the story that the format cannot hold. With any, the text is a different game.
    pub fn losses(&self) -> &[String] {
        &self.losses
    }

    /// Changes that leave the story whole, such as renumbered pages or a title that has no place.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(crate) fn lose(&mut self, loss: impl Into<String>) {
        self.losses.push(loss.into());
    }

    pub(crate) fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Records one loss for all of these pages, if there are any.
    pub(crate) fn lose_pages<'a>(&mut self, loss: &str, pages: impl IntoIterator<Item = &'a str>) {
        self.losses.extend(on_pages(loss, pages));
    }

    /// Records one note for all of these pages, if there are any.
    pub(crate) fn note_pages<'a>(&mut self, note: &str, pages: impl IntoIterator<Item = &'a str>) {
        self.notes.extend(on_pages(note, pages));
    }
}

fn on_pages<'a>(message: &str, pages: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let pages: Vec<_> = pages.into_iter().map(|id| format!("`{id}`")).collect();
    let noun = if pages.len() == 1 { "page" } else { "pages" };
    (!pages.is_empty()).then(|| format!("{message} ({noun} {})", some_of(pages)))
}
