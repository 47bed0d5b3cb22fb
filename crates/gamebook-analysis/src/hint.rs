//! Each choice's chance of winning, from where a reader stands.

use gamebook_core::{Game, Outcome, Status};

use crate::graph::Explorer;
use crate::odds::{Solver, StateValue};
use crate::{Analysis, AnalysisError};

pub(crate) fn hint(analysis: &Analysis, game: &Game) -> Result<Vec<[f64; 2]>, AnalysisError> {
    let (program, outcomes) = (analysis.book.program(), analysis.outcomes()?);
    if !std::ptr::eq(program, game.book().program()) {
        return Err(AnalysisError::OtherBook);
    }
    if outcomes.are_guessed() || !program.endings.iter().any(|ending| outcomes.of(ending) == Outcome::Win) {
        return Err(AnalysisError::NoMarkedWin);
    }
    let machine = &game.stop().machine;
    let explorer = (game.status() == Status::Choosing)
        .then(|| Explorer::from_stop(program, &game.settings().options, machine))
        .flatten();
    let Some(graph) = analysis.explore(explorer)? else {
        return Ok(vec![[0.0, 1.0]; machine.offered.len()]);
    };
    let solver = Solver::new(&graph);
    let chances = |values: Option<&[StateValue]>, unknown: f64| -> Vec<f64> {
        let chance = |choice| {
            let (action, _) = graph
                .actions(0)
                .zip(graph.explorer.states.offered(0))
                .find(|(_, offered)| offered == choice)?;
            let values = values?;
            Some(
                action
                    .iter()
                    .map(|edge| graph.chance(edge) * values[edge.target as usize].best)
                    .sum::<f64>()
                    .min(1.0),
            )
        };
        machine.offered.iter().map(|choice| chance(choice).unwrap_or(unknown)).collect()
    };
    let least = solver.values(&outcomes, 0.0);
    let low = chances(least.as_deref(), 0.0);
    let high =
        chances(if graph.is_complete() { least } else { solver.values(&outcomes, 1.0) }.as_deref(), 1.0);
    Ok(low.into_iter().zip(high).map(|(low, high)| [low, high]).collect())
}
