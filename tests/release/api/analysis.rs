//! `gamebook-analysis`.

use std::error::Error;
use std::sync::atomic::AtomicBool;

use gamebook_analysis::{Analysis, AnalysisError, Rubric, RubricItem, Simulation, Solution, Verdict};
use gamebook_core::{Book, Diagnostic, Game, GameError, Outcome, Route, Setup};
use serde::Serialize;

implements!(Analysis<'static>: [Clone]);
implements!(AnalysisError: [Clone + Error + From<GameError>]);
implements!(Rubric, RubricItem, Simulation, Solution: [Clone + Serialize]);
implements!(Verdict: [Copy + Eq + Serialize]);

signatures! {
    AnalysisError::Game => fn(GameError) -> AnalysisError;
    AnalysisError::NoSuchEnding => fn(String) -> AnalysisError;
    [
        AnalysisError::OutcomesAreMarked, AnalysisError::NoMarkedWin, AnalysisError::OtherBook,
        AnalysisError::Cancelled,
    ] => [AnalysisError; 4];

    Rubric::passed => fn(&Rubric) -> bool;
    Rubric::guessed => fn(&Rubric) -> bool;
    Rubric::items => fn(&Rubric) -> &[RubricItem];
    RubricItem::description => fn(&RubricItem) -> &str;
    RubricItem::found => fn(&RubricItem) -> usize;
    RubricItem::verdict => fn(&RubricItem) -> Verdict;
    [Verdict::Passed, Verdict::Failed, Verdict::Unverified] => [Verdict; 3];

    Simulation::runs => fn(&Simulation) -> u64;
    Simulation::choices => fn(&Simulation) -> u64;
    Simulation::wins => fn(&Simulation) -> u64;
    Simulation::unfinished => fn(&Simulation) -> u64;
    Simulation::guessed => fn(&Simulation) -> bool;

    Solution::best => fn(&Solution) -> Option<f64>;
    Solution::bounds => fn(&Solution) -> [f64; 2];
    Solution::random => fn(&Solution) -> f64;
    Solution::route => fn(&Solution) -> Option<&Route>;
    Solution::states => fn(&Solution) -> usize;
    Solution::guessed => fn(&Solution) -> bool;
}

/// These are named inside a function, since they must hold for a borrow of any length.
fn analysis_methods<'a>(_: &'a Book) {
    let _: fn(&'a Book) -> Analysis<'a> = Analysis::new;
    let _: fn(Analysis<'a>, Setup) -> Analysis<'a> = Analysis::setup;
    let _: fn(Analysis<'a>, usize) -> Analysis<'a> = Analysis::max_states;
    let _: fn(Analysis<'a>, u64) -> Analysis<'a> = Analysis::max_choices;
    let _: fn(Analysis<'a>, &'a (dyn Fn(usize) + Sync)) -> Analysis<'a> = Analysis::on_progress;
    let _: fn(Analysis<'a>, &'a AtomicBool) -> Analysis<'a> = Analysis::cancelled_by;
    let _: fn(&Analysis<'a>) -> Result<Vec<Diagnostic>, AnalysisError> = Analysis::check;
    let _: fn(&Analysis<'a>) -> Result<Rubric, AnalysisError> = Analysis::rubric;
    let _: fn(&Analysis<'a>) -> Result<Solution, AnalysisError> = Analysis::solve;
    let _: fn(&Analysis<'a>, u64, u64) -> Result<Simulation, AnalysisError> = Analysis::simulate;
    let _: fn(&Analysis<'a>, &Game) -> Result<Vec<[f64; 2]>, AnalysisError> = Analysis::hint;
}

fn analysis_wins(analysis: Analysis<'_>, pages: impl IntoIterator<Item = impl Into<String>>) -> Analysis<'_> {
    analysis.wins(pages)
}

fn simulation_endings(simulation: &Simulation) -> impl Iterator<Item = (&str, Outcome, u64)> {
    simulation.endings()
}

fn simulation_visits(simulation: &Simulation) -> impl Iterator<Item = (&str, u64)> {
    simulation.visits()
}

fn solution_endings(solution: &Solution) -> impl Iterator<Item = (&str, Outcome, f64)> {
    solution.endings()
}
