//! Expressions of Harlowe and of JavaScript, as far as a book has a use for them.

mod calls;
mod parser;
pub(super) mod tokens;

use gamebook_core::script::Op;

use self::tokens::{Token, Tokens};
use super::story::Dialect;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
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

pub(super) struct Assignment {
    pub(super) variable: String,
    pub(super) value: Term,
}

impl Term {
    pub(super) fn parse(text: &str, dialect: Dialect) -> Self {
        parser::parse(&Tokens::new(text, dialect).collect::<Vec<_>>(), dialect, None)
    }

    /// The terms between the commas.
    pub(super) fn list(text: &str, dialect: Dialect) -> Vec<Self> {
        split(text, dialect).into_iter().map(|part| Self::parse(part, dialect)).collect()
    }

    pub(super) fn text(text: &str) -> Self {
        Self::Text(text.to_owned())
    }

    pub(super) fn binary(op: Op, left: Self, right: Self) -> Self {
        Self::Binary(op, Box::new(left), Box::new(right))
    }

    pub(super) fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    /// This term and all its parts.
    pub(super) fn parts(&self) -> impl Iterator<Item = &Self> {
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

    pub(super) fn is_random(&self) -> bool {
        self.parts().any(|part| matches!(part, Self::Random { .. } | Self::Either(_)))
    }
}

impl Assignment {
    /// Reads `$a to 1`, `$a += 1`, `$a++` and `1 into $a`. Changing a part of a variable is unreadable.
    pub(super) fn parse(text: &str, dialect: Dialect) -> Option<Self> {
        let tokens: Vec<_> = Tokens::new(text, dialect).collect();
        let (variable, sign, value) = match tokens.as_slice() {
            [value @ .., Token::Word("into"), Token::Word(variable)] => (variable, "=", value),
            [Token::Sign(sign @ ("++" | "--")), Token::Word(variable)] => (variable, *sign, &[][..]),
            // Harlowe may say what the variable holds, as in `num-type $gold`.
            [
                Token::Word(_),
                Token::Sign("-"),
                Token::Word("type"),
                Token::Word(variable),
                Token::Word(sign),
                value @ ..,
            ]
            | [Token::Word(variable), Token::Word(sign) | Token::Sign(sign), value @ ..] => {
                (variable, *sign, value)
            }
            _ => return None,
        };
        let Term::Variable(variable) = calls::name(variable, dialect) else { return None };
        let old = Term::Variable(variable.clone());
        let operand = match sign {
            "++" | "--" if value.is_empty() => Term::Number(1),
            _ => parser::parse(value, dialect, Some(old.clone())),
        };
        let value = match sign {
            "=" | "to" => operand,
            "+=" | "++" => Term::binary(Op::Add, old, operand),
            "-=" | "--" => Term::binary(Op::Subtract, old, operand),
            "*=" => Term::binary(Op::Multiply, old, operand),
            "%=" => Term::binary(Op::Remainder, old, operand),
            _ => Term::Unreadable,
        };
        // In `$a = $b = 1`, the second variable changes too.
        let changes_more =
            |token: &Token| matches!(token, Token::Word("to") | Token::Sign("=" | "+=" | "-=" | "++" | "--"));
        (tokens.iter().filter(|token| changes_more(token)).count() < 2).then_some(Self { variable, value })
    }
}

/// The parts between the commas and semicolons that stand in no brackets.
pub(super) fn split(text: &str, dialect: Dialect) -> Vec<&str> {
    let (mut tokens, mut parts, mut start, mut depth) = (Tokens::new(text, dialect), Vec::new(), 0, 0);
    while let Some(token) = tokens.next() {
        depth += token.nesting();
        if depth == 0 && matches!(token, Token::Sign("," | ";")) {
            parts.push(text[start..tokens.offset() - 1].trim());
            start = tokens.offset();
        }
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    parts
}

/// The strings in quotes.
pub(super) fn strings(text: &str, dialect: Dialect) -> impl Iterator<Item = String> {
    Tokens::new(text, dialect).filter_map(|token| match token {
        Token::Text(text) => Some(text),
        _ => None,
    })
}
