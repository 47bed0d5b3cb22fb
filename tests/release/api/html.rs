//! `gamebook-html`, with its default features.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gamebook_core::{Book, Diagnostic, GameError, Setup};
use gamebook_html::{ExportError, JekyllOptions, Map, MapError, MapOptions, Report, SiteOptions};
use gamebook_print::{PaperEdition, PaperError};

implements!(ExportError: [Error + From<GameError> + From<PaperError>]);
implements!(JekyllOptions, Map, Report: [Clone]);
implements!(MapError: [Clone + Eq + Error]);
implements!(MapOptions, SiteOptions: [Clone + Default]);

signatures! {
    gamebook_html::epub => fn(&Book, &SiteOptions) -> Result<Vec<u8>, ExportError>;
    gamebook_html::web_game => fn(&Book) -> Result<String, ExportError>;

    [ExportError::NoStart, ExportError::EmptySecret, ExportError::Cancelled] => [ExportError; 3];
    ExportError::Game => fn(GameError) -> ExportError;
    ExportError::Paper => fn(PaperError) -> ExportError;
    ExportError::BadName => fn(String) -> ExportError;
    ExportError::InTheWay => fn(PathBuf) -> ExportError;
    ExportError::Busy => fn(PathBuf) -> ExportError;

    SiteOptions::setup => fn(SiteOptions, Setup) -> SiteOptions;
    SiteOptions::by_hand => fn(SiteOptions, PaperEdition) -> SiteOptions;
    SiteOptions::cancelled_by => fn(SiteOptions, Arc<AtomicBool>) -> SiteOptions;
    SiteOptions::draft => fn(SiteOptions) -> SiteOptions;
    JekyllOptions::site => fn(JekyllOptions, SiteOptions) -> JekyllOptions;
    Report::pages => fn(&Report) -> usize;
    Report::cover => fn(&Report) -> &Path;

    Map::new => fn(&Book, &MapOptions) -> Result<Map, MapError>;
    Map::dot_of => fn(&Book, &MapOptions) -> Result<String, MapError>;
    Map::svg => fn(&Map) -> String;
    Map::html => fn(&Map) -> String;
    MapError::NoSuchPage => fn(String) -> MapError;
    MapError::Layout => MapError;
}

fields! {
    ExportError::MissingPage { page: String, target: String }
    ExportError::Breakdown { page: String, problem: &'static str, choices: Vec<usize> }
    ExportError::TooManyPages { most: usize }
    ExportError::BadFrontMatter { line: usize, problem: &'static str }
    ExportError::Io { path: PathBuf, source: io::Error }
    MapError::TooLarge { pages: usize, links: usize }
}

fn write_site(book: &Book, dir: impl AsRef<Path>, options: &SiteOptions) -> Result<Report, ExportError> {
    gamebook_html::write_site(book, dir, options)
}

fn write_jekyll(book: &Book, dir: impl AsRef<Path>, options: &JekyllOptions) -> Result<Report, ExportError> {
    gamebook_html::write_jekyll(book, dir, options)
}

fn site_secret(options: SiteOptions, secret: impl Into<String>) -> SiteOptions {
    options.secret(secret)
}

fn jekyll_new(name: impl Into<String>) -> JekyllOptions {
    JekyllOptions::new(name)
}

fn jekyll_front_matter(options: JekyllOptions, text: impl Into<String>) -> JekyllOptions {
    options.front_matter(text)
}

fn map_findings(options: MapOptions, findings: impl IntoIterator<Item = Diagnostic>) -> MapOptions {
    options.findings(findings)
}

fn map_reach(options: MapOptions, shares: impl IntoIterator<Item = (impl Into<String>, f64)>) -> MapOptions {
    options.reach(shares)
}

fn map_around(options: MapOptions, page: impl Into<String>, depth: usize) -> MapOptions {
    options.around(page, depth)
}

fn map_wins(options: MapOptions, pages: impl IntoIterator<Item = impl Into<String>>) -> MapOptions {
    options.wins(pages)
}
