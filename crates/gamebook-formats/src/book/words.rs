//! `@words`: the author's own phrases, from a Fluent file in the book's folder.

use std::sync::Arc;

use gamebook_core::source::Span;
use gamebook_core::words::WordsFile;

use super::cursor::{Cursor, Parsed};
use super::files::path_argument;
use super::parser::Parser;

impl Parser<'_> {
    /// Reads the file that the directive names. True if the book had one already.
    pub(super) fn words(&mut self, cursor: &mut Cursor) -> Parsed<bool> {
        let written = path_argument(cursor, "@words words.ftl")?;
        if self.draft.book.header().words.is_some() {
            return Ok(true);
        }
        let (path, bytes) = self.find(&written.text, written.span, |_, _| false)?;
        let bytes: Arc<[u8]> = bytes.unwrap_or_default().into();
        if let Some(file) = self.draft.add_file(&format!("{}{path}", self.shown_folder), bytes.to_vec()) {
            let (words, mistakes) = WordsFile::read(path, bytes, &file.source.text);
            for mistake in mistakes {
                self.draft.report(
                    mistake.code,
                    Span::new(file.index, mistake.range),
                    mistake.message,
                    mistake.help,
                );
            }
            self.draft.book.header_mut().words = Some(Arc::new(words));
        }
        Ok(false)
    }
}
