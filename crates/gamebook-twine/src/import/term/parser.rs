//! Reads the operators of an expression, which bind alike in Harlowe and in JavaScript.

use gamebook_core::script::Op;

use super::calls;
use super::syntax::Term;
use super::tokens::Token;
use crate::import::story::Dialect;

/// These keep a term's translation within a book's own limits.
const MOST_TOKENS: usize = 400;
const DEEPEST: usize = 20;

/// `it` is what Harlowe's word `it` stands for, until a comparison gives it a new meaning.
pub(super) fn parse(tokens: &[Token], dialect: Dialect, it: Option<Term>) -> Term {
    let mut parser = Parser { tokens, dialect, depth: 0, it, last_comparison: None };
    let term = (tokens.len() <= MOST_TOKENS).then(|| parser.whole()).flatten();
    term.filter(|_| parser.tokens.is_empty()).unwrap_or(Term::Unreadable)
}

struct Parser<'t> {
    tokens: &'t [Token<'t>],
    dialect: Dialect,
    depth: usize,
    it: Option<Term>,
    last_comparison: Option<Op>,
}

#[derive(Clone, Copy)]
enum Infix {
    Plain(Op),
    Contains { holds: bool },
    IsIn { holds: bool },
}

impl Parser<'_> {
    fn eat(&mut self, words: &[&str]) -> bool {
        let matches = |(token, word): (&Token, &&str)| matches!(token, Token::Word(own) | Token::Sign(own) if own == word);
        let is_next = words.len() <= self.tokens.len() && self.tokens.iter().zip(words).all(matches);
        self.tokens = &self.tokens[if is_next { words.len() } else { 0 }..];
        is_next
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth += 1;
        let found = (self.depth <= DEEPEST).then(|| read(self))?;
        self.depth -= 1;
        found
    }

    fn whole(&mut self) -> Option<Term> {
        self.nested(|parser| {
            let condition = parser.binary(0)?;
            if !parser.eat(&["?"]) {
                return Some(condition);
            }
            let (yes, _, no) = (parser.whole()?, parser.eat(&[":"]).then_some(())?, parser.whole()?);
            Some(Term::Choose(Box::new([condition, yes, no])))
        })
    }

    /// Takes the next operator if it binds at least this tightly.
    fn infix(&mut self, tightness: u8) -> Option<(Infix, u8)> {
        const OPERATORS: [(&str, Infix); 38] = {
            use Infix::{Contains, IsIn, Plain};
            [
                ("is not in", IsIn { holds: false }),
                ("is in", IsIn { holds: true }),
                ("does not contain", Contains { holds: false }),
                ("contains", Contains { holds: true }),
                ("or", Plain(Op::Or)),
                ("||", Plain(Op::Or)),
                ("and", Plain(Op::And)),
                ("&&", Plain(Op::And)),
                ("is not <", Plain(Op::AtLeast)),
                ("is not <=", Plain(Op::Greater)),
                ("is not >", Plain(Op::AtMost)),
                ("is not >=", Plain(Op::Less)),
                ("is not", Plain(Op::Unequal)),
                ("isnot", Plain(Op::Unequal)),
                ("neq", Plain(Op::Unequal)),
                ("!=", Plain(Op::Unequal)),
                ("!==", Plain(Op::Unequal)),
                ("is <", Plain(Op::Less)),
                ("is <=", Plain(Op::AtMost)),
                ("is >", Plain(Op::Greater)),
                ("is >=", Plain(Op::AtLeast)),
                ("is", Plain(Op::Equal)),
                ("eq", Plain(Op::Equal)),
                ("==", Plain(Op::Equal)),
                ("===", Plain(Op::Equal)),
                ("lt", Plain(Op::Less)),
                ("lte", Plain(Op::AtMost)),
                ("gt", Plain(Op::Greater)),
                ("gte", Plain(Op::AtLeast)),
                ("<", Plain(Op::Less)),
                ("<=", Plain(Op::AtMost)),
                (">", Plain(Op::Greater)),
                (">=", Plain(Op::AtLeast)),
                ("+", Plain(Op::Add)),
                ("-", Plain(Op::Subtract)),
                ("*", Plain(Op::Multiply)),
                ("/", Plain(Op::Divide)),
                ("%", Plain(Op::Remainder)),
            ]
        };
        let before = self.tokens;
        let (Token::Word(first) | Token::Sign(first)) = before.first()? else { return None };
        let (_, infix) = OPERATORS
            .into_iter()
            .find(|(words, _)| words.starts_with(first) && self.eat(&words.split(' ').collect::<Vec<_>>()))?;
        let precedence = match infix {
            Infix::Plain(Op::Or) if self.dialect == Dialect::Harlowe => Op::And.precedence(),
            Infix::Plain(op) => op.precedence(),
            _ => Op::COMPARISON,
        };
        if precedence < tightness {
            self.tokens = before;
        }
        (precedence >= tightness).then_some((infix, precedence))
    }

    fn binary(&mut self, tightness: u8) -> Option<Term> {
        // Harlowe lets `$a > 1 and < 5` leave out the second `$a`.
        let before = self.tokens;
        let is_elided = self.dialect == Dialect::Harlowe
            && self.infix(0).is_some_and(|(_, precedence)| precedence == Op::COMPARISON);
        self.tokens = before;
        let mut left = if is_elided { self.it.clone()? } else { self.unary()? };
        while let Some((infix, precedence)) = self.infix(tightness) {
            if precedence == Op::COMPARISON {
                self.it = (left.parts().count() <= 2 && !left.is_random()).then(|| left.clone());
            }
            let right = self.binary(precedence + 1)?;
            left = self.combine(infix, left, right)?;
        }
        Some(left)
    }

    fn combine(&mut self, infix: Infix, left: Term, right: Term) -> Option<Term> {
        let unless = |holds, term: Term| if holds { term } else { term.negated() };
        Some(match infix {
            Infix::Contains { holds } => unless(holds, calls::contains(&left, right)?),
            Infix::IsIn { holds } => unless(holds, calls::contains(&right, left)?),
            Infix::Plain(Op::Divide) => Term::Fraction(Box::new(left), Box::new(right)),
            // And it lets `$a is 1 or 2` leave out the second `$a is`.
            Infix::Plain(op @ (Op::And | Op::Or))
                if self.dialect == Dialect::Harlowe && matches!(right, Term::Number(_) | Term::Text(_)) =>
            {
                Term::binary(op, left, Term::binary(self.last_comparison?, self.it.clone()?, right))
            }
            Infix::Plain(op) => {
                self.last_comparison = op.is_comparison().then_some(op).or(self.last_comparison);
                Term::binary(op, left, right)
            }
        })
    }

    fn unary(&mut self) -> Option<Term> {
        if self.eat(&["not"]) || self.eat(&["!"]) {
            return self.nested(Self::unary).map(Term::negated);
        }
        if self.eat(&["-"]) {
            return self.nested(Self::unary).map(calls::negative);
        }
        let mut term = self.atom()?;
        loop {
            term = if self.eat(&["."]) || self.eat(&["'s"]) {
                let (Token::Word(member), rest) = self.tokens.split_first()? else { return None };
                self.tokens = rest;
                calls::member(term, member, self.dialect)?
            } else if self.eat(&["("]) {
                let Term::Other(name) = term else { return None };
                calls::call(&name, self.arguments()?)?
            } else {
                return Some(term);
            };
        }
    }

    fn atom(&mut self) -> Option<Term> {
        let (token, rest) = self.tokens.split_first()?;
        self.tokens = rest;
        match token {
            Token::Text(text) => Some(Term::Text(text.clone())),
            Token::Word("it") if self.dialect == Dialect::Harlowe => self.it.clone(),
            Token::Word(word) => Some(calls::name(word, self.dialect)),
            Token::Macro(name) => calls::call(&format!("({name}:)"), self.arguments()?),
            Token::Sign("(") => self.whole().filter(|_| self.eat(&[")"])),
            Token::Sign(_) => None,
        }
    }

    fn arguments(&mut self) -> Option<Vec<Term>> {
        let mut arguments = Vec::new();
        while !self.eat(&[")"]) {
            arguments.push(self.whole()?);
            self.eat(&[","]);
        }
        Some(arguments)
    }
}
