//! Runs Typst on the edition's source, in a world that holds only the book and its fonts.

use std::collections::BTreeSet;

use gamebook_core::script::Picture;
use gamebook_core::text::printable;
use typst::diag::{FileError, FileResult, SourceDiagnostic};
use typst::foundations::{Bytes, Datetime, Duration, Smart};
use typst::layout::{Frame, FrameItem};
use typst::syntax::{FileId, Source};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::{Library, LibraryExt, World};
use typst_layout::PagedDocument;
use typst_pdf::PdfOptions;

use super::fonts::Fonts;
use super::{TypesetError, TypesetOptions, source};
use crate::PaperEdition;
use crate::mark::EXPORT_MARK;

/// A finished PDF.
#[derive(Clone, Debug)]
pub struct Pdf {
    bytes: Vec<u8>,
    missing_characters: Vec<char>,
}

impl Pdf {
    /// The file's contents.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The characters that no font has, in order. Each is printed as a box.
    pub fn missing_characters(&self) -> &[char] {
        &self.missing_characters
    }
}

impl PaperEdition {
    /// The book as a PDF. Needs the `pdf` feature.
    ///
    /// # Errors
    /// If a font or one of the book's pictures cannot be read.
    pub fn pdf(&self, options: &TypesetOptions) -> Result<Pdf, TypesetError> {
        // Typst would take far longer to parse a photograph written out as numbers.
        let write = |typefaces: &[String]| {
            source::write(self, options.paper, typefaces, |index, _| format!("\"{}\"", picture_path(index)))
        };
        let fonts = Fonts::for_text(&write(&[]), &options.fonts)?;
        let pictures = &self.book().header().pictures;
        let mut world = BookWorld {
            library: LazyHash::new(Library::default()),
            font_book: LazyHash::new(FontBook::from_fonts(&fonts.faces)),
            source: Source::detached(write(&fonts.more_typefaces)),
            faces: fonts.faces,
            pictures: pictures.values().collect(),
        };
        world.typeset().map_err(|reason| {
            // Typst doesn't say which picture it failed on, so try each alone.
            let damaged = pictures.keys().enumerate().find_map(|(index, name)| {
                world.source = Source::detached(format!("#image(\"{}\")", picture_path(index)));
                let reason = world.typeset().err()?;
                Some(TypesetError::Picture { name: printable(name).into_owned(), reason })
            });
            damaged.unwrap_or(TypesetError::Typst(reason))
        })
    }
}

fn picture_path(index: usize) -> String {
    format!("/picture-{index}")
}

struct BookWorld<'a> {
    library: LazyHash<Library>,
    font_book: LazyHash<FontBook>,
    faces: Vec<Font>,
    source: Source,
    pictures: Vec<&'a Picture>,
}

impl BookWorld<'_> {
    fn typeset(&self) -> Result<Pdf, String> {
        let document: PagedDocument = typst::compile(self).output.map_err(|errors| first_reason(&errors))?;
        let options =
            PdfOptions { creator: Smart::Custom(Some(EXPORT_MARK.to_owned())), ..Default::default() };
        let bytes = typst_pdf::pdf(&document, &options).map_err(|errors| first_reason(&errors))?;
        let mut missing = BTreeSet::new();
        document.pages().iter().for_each(|page| find_missing(&page.frame, &mut missing));
        Ok(Pdf { bytes, missing_characters: missing.into_iter().collect() })
    }
}

fn first_reason(errors: &[SourceDiagnostic]) -> String {
    errors.first().map(|error| printable(&error.message).into_owned()).unwrap_or_default()
}

/// Every font's glyph 0 is the box that stands for a character it lacks.
fn find_missing(frame: &Frame, missing: &mut BTreeSet<char>) {
    for (_, item) in frame.items() {
        match item {
            FrameItem::Group(group) => find_missing(&group.frame, missing),
            FrameItem::Text(text) => {
                let boxes = text.glyphs.iter().filter(|glyph| glyph.id == 0);
                missing.extend(boxes.filter_map(|glyph| text.text.get(glyph.range())).flat_map(str::chars));
            }
            _ => {}
        }
    }
}

impl World for BookWorld<'_> {
    fn library(&self) -> &LazyHash<Library> {
        &self.library
    }

    fn book(&self) -> &LazyHash<FontBook> {
        &self.font_book
    }

    fn main(&self) -> FileId {
        self.source.id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        if id == self.main() { Ok(self.source.clone()) } else { Err(FileError::AccessDenied) }
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        let index =
            (0..self.pictures.len()).find(|&index| picture_path(index) == id.vpath().get_with_slash());
        index.map(|index| Bytes::new(self.pictures[index].bytes.clone())).ok_or(FileError::AccessDenied)
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.faces.get(index).cloned()
    }

    fn today(&self, _offset: Option<Duration>) -> Option<Datetime> {
        None
    }
}
