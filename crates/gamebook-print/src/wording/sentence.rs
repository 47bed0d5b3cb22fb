//! Building sentences from phrases.

use gamebook_core::text::{Run, capitalized, push_run};
use gamebook_core::words::{self, Phrase};

use super::phrases::PaperWords;
use crate::layout::{Piece, Sentence, plain};

pub(super) fn text(words: impl ToString) -> Sentence {
    vec![Piece::Words(Run::plain(words.to_string()))]
}

/// Adds pieces, merging words of one style.
pub(super) fn append(sentence: &mut Sentence, more: impl IntoIterator<Item = Piece>) {
    for piece in more {
        let Piece::Words(run) = piece else {
            sentence.push(piece);
            continue;
        };
        let mut runs = Vec::from_iter(
            sentence
                .pop_if(|last| matches!(last, Piece::Words(_)))
                .and_then(|last| if let Piece::Words(last) = last { Some(last) } else { None }),
        );
        push_run(&mut runs, run);
        sentence.extend(runs.into_iter().map(Piece::Words));
    }
}

/// The phrase, with each value in place of its variable.
pub(super) fn fill(phrase: Phrase, values: &[(&str, &Sentence)]) -> Sentence {
    let mut sentence = Vec::new();
    for piece in phrase.pieces(values, plain) {
        match piece {
            words::Piece::Text(words) => append(&mut sentence, text(words)),
            words::Piece::Value(value) => append(&mut sentence, value.iter().cloned()),
        }
    }
    sentence
}

pub(super) fn joined(parts: impl IntoIterator<Item = Sentence>, between: &str) -> Sentence {
    let mut whole = Vec::new();
    for part in parts.into_iter().filter(|part| !part.is_empty()) {
        let separator = text(if whole.is_empty() { "" } else { between });
        append(&mut whole, separator.into_iter().chain(part));
    }
    whole
}

/// `a, b and c`, where `last` is the phrase that joins the last two.
pub(super) fn listed(mut items: Vec<Sentence>, last: Phrase) -> Sentence {
    match items.pop() {
        Some(final_item) if !items.is_empty() => {
            fill(last, &[("a", &joined(items, ", ")), ("b", &final_item)])
        }
        only => only.unwrap_or_default(),
    }
}

impl PaperWords<'_> {
    /// A clause with its capital and its full stop.
    pub(super) fn finished(&self, mut clause: Sentence) -> Sentence {
        if let Some(Piece::Words(first)) = clause.first_mut() {
            first.text = capitalized(&first.text);
        }
        fill(self.sentence, &[("clause", &clause)])
    }

    /// Clauses as one paragraph of sentences.
    pub(super) fn paragraph(&self, clauses: impl IntoIterator<Item = Sentence>) -> Sentence {
        joined(
            clauses.into_iter().filter(|clause| !clause.is_empty()).map(|clause| self.finished(clause)),
            " ",
        )
    }
}
