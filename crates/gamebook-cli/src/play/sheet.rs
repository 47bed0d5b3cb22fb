//! The adventure sheet.

use anstyle::Style;
use gamebook_core::script::VariableKind;
use gamebook_core::{Game, Value};

use super::screen::wrap;
use crate::terminal::{BOLD, DIM, paint, table};

/// Each stat that the reader may see, with its value, and for a capped one its cap.
fn stats(game: &Game) -> impl Iterator<Item = (String, String)> {
    let (book, slots) = (game.book(), &game.stop().machine.slots);
    let variables = book.header().variables.iter().zip(&book.program().variables).zip(slots);
    variables.filter(|((variable, code), _)| variable.is_shown() && !code.is_truth).map(
        |((variable, code), value)| {
            (
                variable.caption(),
                code.cap.map_or_else(|| value.to_string(), |cap| format!("{value}/{}", slots[cap])),
            )
        },
    )
}

/// The stats on one line, to stand above the choices. Empty if there are none.
pub(super) fn summary(game: &Game) -> String {
    // No-break spaces keep each stat on one line with its value.
    stats(game).map(|(label, value)| format!("{label}\u{A0}{value}")).collect::<Vec<_>>().join(" · ")
}

pub(super) fn whole(game: &Game) -> String {
    let words = game.book().words();
    let rows: Vec<_> = stats(game)
        .map(|(label, value)| vec![paint(Style::new(), format!("  {label}")), paint(BOLD, value)])
        .collect();
    let items: Vec<_> = game
        .book()
        .header()
        .variables
        .iter()
        .zip(game.variables())
        .filter(|(variable, _)| variable.kind == VariableKind::Item)
        .collect();
    let carried: Vec<_> = items
        .iter()
        .filter(|(_, (_, value))| *value == Value::Truth(true))
        .map(|(item, _)| item.caption())
        .collect();
    let mut text = format!("\n{}\n{}", paint(BOLD, words.get("sheet")), table(&rows));
    if !items.is_empty() || rows.is_empty() {
        let carried = if carried.is_empty() {
            paint(DIM, words.get("nothing"))
        } else {
            paint(Style::new(), carried.join(", "))
        };
        text += &wrap(&format!("{}: {carried}", words.get("carrying")), "  ", "    ");
    }
    text.extend(game.foe().map(|foe| wrap(&paint(Style::new(), foe.describe(words)), "  ", "    ")));
    text + "\n"
}
