//! An expression of a story, as a tree.

use gamebook_core::script::Op;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::import) enum Term {
    Number(i32),
    Truth(bool),
    Text(String),
    /// With its `$` or `_`.
    Variable(String),
    Not(Box<Term>),
    /// `Op::Divide` rounds down here, as in a book.
    Binary(Op, Box<Term>, Box<Term>),
    /// A division that keeps its fraction.
    Fraction(Box<Term>, Box<Term>),
    Random {
        low: i32,
        high: i32,
    },
    Either(Vec<Term>),
    /// A condition, its value if it holds, and its value if not.
    Choose(Box<[Term; 3]>),
    /// How often the reader has come to a passage, this time included.
    Visits(Box<Term>),
    /// Whether the reader has been to a passage before this move.
    InHistory(String),
    HasTag(String),
    /// The name of the passage being shown.
    Here,
    /// The name of the passage before it.
    Previous,
    /// Where a link leads that starts the story over.
    Restart,
    /// Some other name or call, in its shortest spelling, such as `history()`.
    Other(String),
    Unreadable,
}

impl Term {
    pub(in crate::import) fn text(text: &str) -> Self {
        Self::Text(text.to_owned())
    }

    pub(in crate::import) fn binary(op: Op, left: Self, right: Self) -> Self {
        Self::Binary(op, Box::new(left), Box::new(right))
    }

    pub(in crate::import) fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// This term and all its parts.
    pub(in crate::import) fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let part = waiting.pop()?;
            match part {
                Self::Not(inner) | Self::Visits(inner) => waiting.push(inner),
                Self::Binary(_, left, right) | Self::Fraction(left, right) => {
                    waiting.extend([&**left, &**right])
                }
                Self::Either(options) => waiting.extend(options),
                Self::Choose(parts) => waiting.extend(parts.iter()),
                _ => {}
            }
            Some(part)
        })
    }

    pub(in crate::import) fn is_random(&self) -> bool {
        self.parts().any(|part| matches!(part, Self::Random { .. } | Self::Either(_)))
    }
}
