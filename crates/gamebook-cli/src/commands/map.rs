//! `gamebook map`

use std::path::PathBuf;

use clap::Args;
use gamebook_analysis::{Analysis, AnalysisError};
use gamebook_core::{Book, Code, Diagnostic, GameError, spelling};
use gamebook_formats::Reading;
use gamebook_html::{Map, MapError, MapOptions};

use crate::args::{BookArg, BudgetArg, GameArgs};
use crate::failure::{Failure, Result};
use crate::terminal::{self, count};
use crate::{backup, open, progress};

const RANDOM_READERS: u64 = 10_000;

/// Draw the story's pages and links
#[derive(Args)]
#[command(after_help = "Examples:
  gamebook map story.book -o map.html             pan, zoom and search in a browser
  gamebook map story.book -o map.svg --odds
  gamebook map story.book -o cave.svg --around cave --depth 3")]
pub(crate) struct DrawMap {
    #[command(flatten)]
    book: BookArg,
    /// The file to write: .svg, .html or .dot
    #[arg(short, long = "output", value_name = "FILE")]
    out: PathBuf,
    /// Shade each page by how many random readers reach it
    #[arg(long)]
    odds: bool,
    /// Draw only the pages near this one
    #[arg(long, value_name = "PAGE")]
    around: Option<String>,
    /// How many links away from that page to go, in either direction
    #[arg(long, value_name = "N", default_value_t = 2, requires = "around")]
    depth: usize,
    /// The winning endings of a book that marks none; its other endings are then losses
    #[arg(long, value_name = "ID,ID", value_delimiter = ',')]
    win: Option<Vec<String>>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    budget: BudgetArg,
}

type Draw = fn(&Book, &MapOptions) -> std::result::Result<String, MapError>;

impl DrawMap {
    pub(crate) fn run(self) -> Result {
        let reading = open::read(&self.book.path, &self.book.reading.reader()?)?;
        let book = reading.book();
        open::refuse_own_file(&self.book.path, book, &self.out)?;
        let (draw, comment) = self.format()?;
        let findings = self.findings(&reading)?;
        if book.is_empty() {
            open::refuse_errors(&self.book.path, &findings, ", and no page to draw")?;
        }
        let found = findings.len();
        let mut options = MapOptions::default().findings(findings).wins(self.win.iter().flatten());
        if let Some(page) = &self.around {
            options = options.around(page, self.depth);
        }
        if self.odds {
            options = options.reach(self.reach(book)?);
        }
        let map = draw(book, &options).map_err(|error| self.explain(book, &error))?;
        backup::write(&self.out, backup::sealed(map, comment).as_bytes())?;
        terminal::print(&format!("Drew {}\n", terminal::paint(terminal::BOLD, self.out.display())))?;
        if found > 0 {
            terminal::note(&format!("the book has {}; `gamebook check` says more", count(found, "finding")));
        }
        Ok(())
    }

    /// How to draw the file, and the marks around a comment in it.
    fn format(&self) -> Result<(Draw, [&str; 2])> {
        let out = self.out.display();
        match self.out.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "svg" => Ok((|book, options| Ok(Map::new(book, options)?.svg()), ["<!--", "-->"])),
            "html" | "htm" => Ok((|book, options| Ok(Map::new(book, options)?.html()), ["<!--", "-->"])),
            "dot" | "gv" => Ok((Map::dot_of, ["/*", "*/"])),
            _ => Err(Failure::Call(format!(
                "can't tell how to draw {out}; end its name with .svg, .html or .dot"
            ))),
        }
    }

    fn analysis<'a>(&self, book: &'a Book) -> Analysis<'a> {
        self.budget.apply(self.game.analysis(book, self.win.as_deref()))
    }

    fn findings(&self, reading: &Reading) -> Result<Vec<Diagnostic>> {
        let mut findings = reading.diagnostics().to_vec();
        if !findings.iter().any(|finding| finding.code() == Code::Limit) {
            findings.extend(progress::show(self.analysis(reading.book()), "states", |analysis| {
                analysis.check()
            })?);
        }
        Diagnostic::sort(&mut findings);
        Ok(findings)
    }

    /// A draft that can't be played yet has no readers, but still has a map.
    fn reach(&self, book: &Book) -> Result<Vec<(String, f64)>> {
        match progress::show(self.analysis(book), "games", |analysis| analysis.simulate(RANDOM_READERS, 0)) {
            Err(AnalysisError::Game(GameError::Unplayable(_))) => {
                terminal::note("the book can't be played yet, so its map shows no odds");
                Ok(Vec::new())
            }
            simulation => Ok((simulation?.details().reached.iter())
                .map(|(page, readers)| (page.clone(), *readers as f64 / RANDOM_READERS as f64))
                .collect()),
        }
    }

    fn explain(&self, book: &Book, error: &MapError) -> Failure {
        match error {
            MapError::NoSuchPage(page) => {
                let near = spelling::nearest(page, book.pages().iter().map(|page| page.id()));
                let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
                Failure::Call(format!("{error}{hint}"))
            }
            _ => {
                let part =
                    if self.around.is_some() { "a smaller `--depth`" } else { "`--around PAGE --depth N`" };
                Failure::Book(format!("{error}; draw a part with {part}, or all of it as a .dot file"))
            }
        }
    }
}
