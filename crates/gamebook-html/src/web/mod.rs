//! The one-file web game: a page that holds the compiled book, its pictures and the player.

mod data;
mod engine;
mod json;
mod script;

use std::borrow::Cow;
use std::fmt::Display;

use askama::Template;
use gamebook_core::text::{EXPORT_MARK, printable};
use gamebook_core::words::{Words, direction};
use gamebook_core::{Book, GameError};

use crate::ExportError;
use data::Data;
use json::Json;

/// One HTML page that plays the book offline, rules and all, and makes no request to anywhere.
///
/// A link to a missing page tells the reader that the page isn't written yet.
///
/// # Errors
/// If the book has no start, or its rules don't compile.
pub fn web_game(book: &Book) -> Result<String, ExportError> {
    Ok(streamed_web_game(book)?.to_string())
}

/// The same page, made as it is written, so that it is never all in memory.
#[doc(hidden)]
pub fn streamed_web_game(book: &Book) -> Result<impl Display, ExportError> {
    let language = book.language().unwrap_or("en");
    Ok(Page {
        title: printable(book.display_title()),
        language,
        direction: direction(language),
        words: Words::of(Some(language)),
        mark: EXPORT_MARK,
        style: script::style(),
        script: script::script(),
        book: json(book)?,
    })
}

/// The book as the player reads it.
#[doc(hidden)]
pub fn web_book(book: &Book) -> Result<String, ExportError> {
    Ok(json(book)?.to_string())
}

fn json(book: &Book) -> Result<Json<Data<'_>>, ExportError> {
    match book.program().errors.first() {
        Some(error) => Err(GameError::Unplayable(error.clone()).into()),
        None => Ok(Json(Data::of(book))),
    }
}

#[derive(Template)]
#[template(path = "game.html")]
struct Page<'a> {
    title: Cow<'a, str>,
    language: &'a str,
    direction: &'a str,
    words: &'a Words,
    mark: &'a str,
    style: String,
    script: String,
    book: Json<Data<'a>>,
}

#[cfg(test)]
mod tests {
    use gamebook_core::Page;

    use super::*;

    fn book(text: &str) -> Book {
        let mut book = Book::new();
        book.set_title(text);
        book.add_page(Page::new(text, text)).unwrap();
        book
    }

    #[test]
    fn the_whole_page_for_a_tiny_book_is_under_70_kb() {
        let size = web_game(&book("a")).unwrap().len();
        assert!(size < 70_000, "{size} bytes");
    }

    #[test]
    fn a_books_text_adds_no_markup() {
        let tags = |text| web_game(&book(text)).unwrap().matches('<').count();
        assert_eq!(tags("</script><!--</title><img onerror=x>"), tags("a"));
    }
}
