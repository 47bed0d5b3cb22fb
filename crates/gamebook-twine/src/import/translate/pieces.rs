//! A page on its way from nodes to lines: its rules are translated, and its words not yet in paragraphs.

use gamebook_core::script::{Expr, Line, Phrase};
use gamebook_core::source::Span;
use gamebook_core::text::{BlockKind, Run, push_run};

#[derive(Clone)]
pub(super) enum Piece {
    Words(Words),
    LineEnd,
    ParagraphEnd,
    Block(BlockKind),
    /// A choice, or the comment that keeps one, with the words that stay if it stands inside a sentence.
    Link(Line, Vec<Words>),
    If(Vec<Case>),
    /// Any line but prose and `@if`.
    Line(Line),
}

#[derive(Clone)]
pub(super) struct Words {
    pub(super) run: Run,
    /// The number that the run stands for.
    pub(super) value: Option<Expr>,
    pub(super) span: Span,
}

#[derive(Clone)]
pub(super) struct Case {
    /// None for `@else`.
    pub(super) condition: Option<Expr>,
    pub(super) pieces: Vec<Piece>,
    pub(super) span: Span,
}

impl Words {
    /// Whether its text is what the reader sees, and so may be cut.
    pub(super) fn is_text(&self) -> bool {
        self.value.is_none() && self.run.picture.is_none()
    }

    pub(super) fn with_text(&self, text: &str) -> Self {
        Self { run: Run { text: text.to_owned(), ..self.run.clone() }, value: None, span: self.span }
    }
}

impl Piece {
    pub(super) fn is_choice(&self) -> bool {
        matches!(self, Self::Link(Line::Choice(_), _) | Self::Line(Line::Choice(_)))
    }

    pub(super) fn leads_on(&self) -> bool {
        self.is_choice() || matches!(self, Self::Line(Line::Goto(_)))
    }

    /// Whether it is white space, or a comment.
    pub(super) fn is_idle(&self) -> bool {
        match self {
            Self::Words(words) => words.is_text() && words.run.text.trim_matches(' ').is_empty(),
            Self::Line(line) => matches!(line, Line::Comment(_)),
            Self::Link(..) | Self::If(_) => false,
            _ => true,
        }
    }
}

/// Whether any piece passes the test, those inside an `@if` too.
pub(super) fn any(pieces: &[Piece], test: &impl Fn(&Piece) -> bool) -> bool {
    pieces.iter().any(|piece| match piece {
        Piece::If(cases) => cases.iter().any(|case| any(&case.pieces, test)),
        _ => test(piece),
    })
}

/// Whether no reader gets to the end of these pieces.
pub(super) fn always_jumps(pieces: &[Piece]) -> bool {
    pieces.iter().any(|piece| match piece {
        Piece::If(cases) => {
            cases.last().is_some_and(|last| last.condition.is_none())
                && cases.iter().all(|case| always_jumps(&case.pieces))
        }
        _ => matches!(piece, Piece::Line(Line::Goto(_) | Line::End(_))),
    })
}

/// Builds a phrase, in which a space has only the styles that both its neighbours have.
#[derive(Default)]
pub(super) struct PhraseBuilder {
    runs: Vec<Run>,
    values: Vec<Expr>,
}

impl PhraseBuilder {
    /// `gap` is what stands before the words, unless they are the first.
    pub(super) fn add(&mut self, gap: &str, Words { mut run, value, .. }: Words) {
        if let Some(last) = self.runs.last() {
            let between = Run {
                emphasis: last.emphasis && run.emphasis,
                strong: last.strong && run.strong,
                code: last.code && run.code && gap == " ",
                link: last.link.clone().filter(|_| last.link == run.link),
                ..Run::plain(gap)
            };
            push_run(&mut self.runs, between);
        }
        run.value = value.is_some().then_some(self.values.len() as u32);
        self.values.extend(value);
        push_run(&mut self.runs, run);
    }

    pub(super) fn has_values(&self) -> bool {
        !self.values.is_empty()
    }

    pub(super) fn finish(self) -> Phrase {
        Phrase { runs: self.runs.into(), values: self.values.into() }
    }
}

/// The words without the spaces around them, if any are left, and whether a space stood before and after.
pub(super) fn trimmed(words: Words) -> (bool, Option<Words>, bool) {
    if !words.is_text() {
        return (false, Some(words), false);
    }
    let text = &words.run.text;
    let core = Some(text.trim_matches(' ')).filter(|core| !core.is_empty());
    (text.starts_with(' '), core.map(|core| words.with_text(core)), text.ends_with(' '))
}

/// The words as a choice's label.
pub(super) fn label(words: &[Words]) -> Phrase {
    let (mut phrase, mut is_after_space) = (PhraseBuilder::default(), false);
    for (has_space_before, core, has_space_after) in words.iter().cloned().map(trimmed) {
        is_after_space |= has_space_before;
        if let Some(core) = core {
            phrase.add(if is_after_space { " " } else { "" }, core);
            is_after_space = has_space_after;
        }
    }
    phrase.finish()
}
