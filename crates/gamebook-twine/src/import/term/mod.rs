//! Expressions of Harlowe and of JavaScript, as far as a book has a use for them.

mod calls;
mod parser;
mod syntax;
pub(super) mod tokens;

use gamebook_core::script::Op;

pub(super) use self::syntax::Term;
use self::tokens::{Token, Tokens};
use super::story::Dialect;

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

/// Where a line of JavaScript leads, if that is all it does.
pub(super) fn jump(code: &str) -> Option<Term> {
    let (function, rest) = code.trim().trim_end_matches(';').split_once('(')?;
    match (function, rest.strip_suffix(')')?) {
        ("Engine.restart" | "UI.restart" | "state.restart", "") => Some(Term::Restart),
        ("Engine.play" | "state.display", passage) => {
            Some(Term::parse(passage, Dialect::SugarCube)).filter(|term| *term != Term::Unreadable)
        }
        _ => None,
    }
}
