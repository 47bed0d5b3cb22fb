//! `hint`: each choice's chance of winning from here, with best play after it.

use anstyle::Style;
use gamebook_analysis::Analysis;
use gamebook_core::{Game, GameError, Status};
use serde_json::json;

use super::output::Reply;
use super::screen;
use crate::failure::{Failure, Result};
use crate::terminal::{DIM, GOOD, paint, wrap};
use crate::{figures, progress};

pub(super) fn ask(game: &Game) -> Result<Reply> {
    if !game.allows_hints() {
        return Err(Failure::Call(
            "hints are off in this game; the GUIDED scenario, or `--set hints=t`, turns them on".into(),
        ));
    }
    if game.status() != Status::Choosing {
        return Err(GameError::Over.into());
    }
    let bounds = progress::show(Analysis::new(game.book()), "states", |analysis| analysis.hint(game))?;
    let best = bounds.iter().map(|[low, _]| *low).fold(0.0, f64::max);
    let lines = game.choices().into_iter().zip(&bounds).map(|(label, &[low, high])| {
        let style = if low > 0.0 && best - low < 1e-9 { GOOD } else { Style::new() };
        format!(
            "{}  {}",
            paint(style, format!("{:>5}", figures::percent_between([low, high]))),
            paint(Style::new(), label)
        )
    });
    let text = format!(
        "\n{}{}\n",
        wrap(&paint(DIM, "Your chance of winning, if you choose perfectly afterwards:"), "", ""),
        screen::numbered(lines)
    );
    let chances: Vec<_> = bounds.iter().map(|[low, high]| (low == high).then_some(low)).collect();
    Ok(Reply::Info(text, json!({ "hint": chances, "bounds": bounds })))
}
