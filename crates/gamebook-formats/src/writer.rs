//! Writing a book in any format.

use gamebook_core::Book;

use crate::format::Format;
use crate::written::Written;
use crate::{book, classic, maze, twee};

/// Writes a book down. Unless the result lists losses or notes, reading it gives the same book.
pub fn write(book: &Book, format: Format) -> Written {
    let mut written = Written::new();
    match format {
        Format::Classic => classic::write(book, &mut written),
        Format::Maze => maze::write(book, &mut written),
        Format::Book => book::write(book, &mut written),
        Format::Twee => twee::write(book, &mut written),
    }
    written
}
