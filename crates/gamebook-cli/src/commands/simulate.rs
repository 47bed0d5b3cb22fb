//! `gamebook simulate`

use clap::Args;
use gamebook_analysis::Simulation;
use gamebook_core::Book;

use crate::args::{AnalysisArgs, BookArg};
use crate::failure::Result;
use crate::figures::{self, bar, heading, page, percent, top};
use crate::progress;
use crate::terminal::{self, ACCENT, BOLD, DIM, count, paint, thousands};

/// Play a book many times at random
#[derive(Args)]
#[command(after_help = "Examples:
  gamebook simulate story.book
  gamebook simulate story.book --runs 1000000 --seed 7 --json")]
pub(crate) struct Simulate {
    #[command(flatten)]
    book: BookArg,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..1 << 48))]
    runs: u64,
    /// The same seed gives the same result, on any number of cores
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Cut a game off after this many choices [default: 10 a page, and at least 10000]
    #[arg(long, value_name = "N")]
    max_choices: Option<u64>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    analysis: AnalysisArgs,
}

impl Simulate {
    pub(crate) fn run(self) -> Result {
        let book = self.book.open()?;
        let mut analysis = self.analysis.analysis(&book);
        if let Some(choices) = self.max_choices {
            analysis = analysis.max_choices(choices);
        }
        let simulation =
            progress::show(analysis, "games", |analysis| analysis.simulate(self.runs, self.seed))?;
        if self.json {
            terminal::print_json(&simulation)?;
        } else {
            terminal::print(&report(&book, &simulation))?;
        }
        figures::note_if_inexact(&book);
        if simulation.guessed() {
            terminal::note(figures::GUESSED);
        }
        Ok(())
    }
}

fn report(book: &Book, simulation: &Simulation) -> String {
    let (details, share) = (simulation.details(), |games: u64| games as f64 / simulation.runs() as f64);
    let (games, wins) = (count(simulation.runs(), "random game"), simulation.wins());
    let mut text = format!(
        "{}: {games}, {} won ({})\n",
        paint(BOLD, book.display_title()),
        thousands(wins),
        percent(share(wins))
    );
    text += &heading("Endings");
    text += &figures::endings(
        details.endings.iter().map(|counted| (&counted.ending, share(counted.count))),
        share(simulation.unfinished()),
    );
    if let Some(length) = &details.length {
        text += &heading("Choices in a game that came to an ending");
        text += &format!(
            "  shortest {}, median {}, mean {:.1}, longest {}\n",
            length.shortest, length.median, length.mean, length.longest
        );
    }
    let mut pages: Vec<_> = details
        .reached
        .iter()
        .zip(&details.visits)
        .map(|((id, readers), (_, visits))| (id, *readers, *visits))
        .collect();
    pages.sort_by_key(|&(_, readers, _)| std::cmp::Reverse(readers));
    let row = |&(id, readers, visits): &(&String, u64, u64)| {
        vec![page(id), bar(share(readers), ACCENT), paint(DIM, count(visits, "visit"))]
    };
    let (most, least) = pages.split_at(if pages.len() > 16 { 8 } else { pages.len() });
    text += &(heading(if least.is_empty() {
        "Readers who reach each page"
    } else {
        "Pages that most readers reach"
    }) + &top(most.iter().map(row).collect(), 16));
    if !least.is_empty() {
        text += &(heading("Pages that fewest reach") + &top(least.iter().rev().map(row).collect(), 8));
    }
    text
}
