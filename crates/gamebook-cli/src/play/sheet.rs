//! The adventure sheet.

use anstyle::Style;
use gamebook_core::view::{Entry, Word};
use gamebook_core::{Game, Value};

use crate::terminal::{BOLD, DIM, paint, table, wrap};

/// Each stat's label, with its value and any cap.
fn stats<'a>(sheet: &'a [Entry]) -> impl Iterator<Item = (&'a str, String)> {
    sheet.iter().filter_map(|entry| match (entry.value(), entry.cap()) {
        (Value::Number(number), Some(cap)) => Some((entry.label(), format!("{number}/{cap}"))),
        (Value::Number(number), None) => Some((entry.label(), number.to_string())),
        (Value::Truth(_), _) => None,
    })
}

/// The stats on one line, to stand above the choices. None if there are no stats.
pub(super) fn summary(game: &Game) -> Option<String> {
    // No-break spaces keep each stat on one line with its value.
    let stats: Vec<_> = stats(&game.sheet()).map(|(label, value)| format!("{label}\u{A0}{value}")).collect();
    (!stats.is_empty()).then(|| stats.join(" · "))
}

pub(super) fn whole(game: &Game) -> String {
    let (book, sheet) = (game.book(), game.sheet());
    let rows: Vec<_> = stats(&sheet)
        .map(|(label, value)| vec![paint(Style::new(), format!("  {label}")), paint(BOLD, value)])
        .collect();
    let mut text = format!("\n{}\n{}", paint(BOLD, book.word(Word::Sheet)), table(&rows));
    let has_items = sheet.iter().any(|entry| matches!(entry.value(), Value::Truth(_)));
    if has_items || rows.is_empty() {
        let carried: Vec<_> =
            sheet.iter().filter(|entry| entry.value() == Value::Truth(true)).map(Entry::label).collect();
        let carried = if carried.is_empty() {
            paint(DIM, book.word(Word::Nothing))
        } else {
            paint(Style::new(), carried.join(", "))
        };
        text +=
            &wrap(&format!("{}: {carried}", paint(Style::new(), book.word(Word::Carrying))), "  ", "    ");
    }
    for foe in game.foes() {
        text += &wrap(&paint(Style::new(), foe.summary()), "  ", "    ");
    }
    text + "\n"
}
