//! `gamebook-formats`.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

use gamebook_core::{Book, Diagnostic};
use gamebook_formats::{Folder, Format, LoadError, Reader, Reading, Written};

implements!(Format: [Copy + Eq]);
implements!(LoadError: [Error]);
implements!(Reader: [Clone + Default]);
implements!(Reading, Written: [Clone]);

signatures! {
    [Format::Classic, Format::Maze, Format::Book, Format::Twee] => [Format; 4];

    LoadError::Invalid => fn(Vec<Diagnostic>) -> LoadError;
    LoadError::UnknownEncoding => fn(String) -> LoadError;

    Reader::new => fn() -> Reader;
    Reader::encoding => fn(Reader, &str) -> Result<Reader, LoadError>;
    Reader::read_from => fn(&Reader, &dyn Folder, &str) -> Result<Reading, LoadError>;

    Reading::book => fn(&Reading) -> &Book;
    Reading::diagnostics => fn(&Reading) -> &[Diagnostic];
    Reading::into_book => fn(Reading) -> Result<Book, LoadError>;

    gamebook_formats::write => fn(&Book, Format) -> Written;
    Written::text => fn(&Written) -> &str;
    Written::losses => fn(&Written) -> &[String];
    Written::notes => fn(&Written) -> &[String];
}

fields! {
    LoadError::Io { path: PathBuf, source: io::Error }
}

/// A folder from another crate, which has the one released method and no other trait.
struct OwnFolder(std::rc::Rc<[u8]>);

impl Folder for OwnFolder {
    fn read(&self, _path: &str) -> io::Result<Vec<u8>> {
        Ok(self.0.to_vec())
    }
}

fn files_are_a_folder<'a>(files: &'a &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> &'a dyn Folder {
    files
}

fn load(path: impl AsRef<Path>) -> Result<Book, LoadError> {
    gamebook_formats::load(path)
}

fn format_of_path(path: impl AsRef<Path>) -> Option<Format> {
    Format::of_path(path)
}

fn reader_story(reader: Reader, title: impl Into<String>) -> Reader {
    reader.story(title)
}

fn reader_read_file(reader: &Reader, path: impl AsRef<Path>) -> Result<Reading, LoadError> {
    reader.read_file(path)
}

fn reader_read_bytes(reader: &Reader, name: &str, bytes: impl Into<Vec<u8>>) -> Reading {
    reader.read_bytes(name, bytes)
}

fn written_pictures(written: &Written) -> impl Iterator<Item = (&str, &[u8])> {
    written.pictures()
}
