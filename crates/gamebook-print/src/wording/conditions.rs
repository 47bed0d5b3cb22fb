//! Conditions and amounts in words, or as a formula where words would be worse.

use gamebook_core::script::{Expr, ExprKind, Op, Token};
use gamebook_core::words::Phrase;

use super::Writer;
use super::names::Kind;
use super::sentence::{append, fill, listed, text};
use crate::layout::Sentence;
use crate::sections::negated;

/// More than this many clauses, or operators in an amount, can't be followed by ear.
const MOST_CLAUSES: usize = 4;
const MOST_OPERATORS: usize = 2;

/// An expression in words, and the roll to be made first if it speaks of "the total".
pub(super) struct Worded {
    pub(super) roll: Sentence,
    pub(super) words: Sentence,
}

fn dice_in(expr: &Expr) -> impl Iterator<Item = (u32, u32)> {
    expr.parts().filter_map(|part| {
        if let ExprKind::Dice { count, sides } = part.kind { Some((count, sides)) } else { None }
    })
}

impl Writer<'_> {
    pub(super) fn condition(&mut self, condition: &Expr) -> Worded {
        let words = self.clauses(condition);
        self.or_formula(condition, words, Some(self.say.holds))
    }

    pub(super) fn amount(&mut self, amount: &Expr) -> Worded {
        let words = self.number(amount);
        self.or_formula(amount, words, None)
    }

    /// `around` is the phrase that a formula stands in, if it needs one.
    fn or_formula(&mut self, expr: &Expr, words: Option<Sentence>, around: Option<Phrase>) -> Worded {
        match (words, dice_in(expr).collect::<Vec<_>>().as_slice()) {
            (Some(words), []) => Worded { roll: Vec::new(), words },
            (Some(words), &[(count, sides)]) => Worded { roll: self.roll(count, sides), words },
            _ => {
                self.warn(expr.span, "this is too tangled to say well, so on paper it is a formula");
                self.has_formulas = true;
                let formula = self.formula(expr);
                let words = match around {
                    Some(phrase) => fill(phrase, &[("formula", &formula)]),
                    None => formula,
                };
                Worded { roll: Vec::new(), words }
            }
        }
    }

    fn roll(&self, count: u32, sides: u32) -> Sentence {
        let phrase = match (count, sides) {
            (1..=3, 6) => self.say.roll_d6[count as usize - 1],
            (1, 3) => self.say.roll_d3,
            (1, 2) => self.say.roll_d2,
            (1, _) => self.say.roll_one,
            _ => self.say.roll_many,
        };
        fill(phrase, &[("count", &text(count)), ("sides", &text(sides))])
    }

    /// Clauses joined all by "and" or all by "or". A mixture would need brackets.
    fn clauses(&self, condition: &Expr) -> Option<Sentence> {
        let ExprKind::Binary(joint @ (Op::And | Op::Or), ..) = condition.kind else {
            return self.clause(condition);
        };
        let (mut waiting, mut clauses) = (vec![condition], Vec::new());
        while let Some(part) = waiting.pop() {
            match &part.kind {
                ExprKind::Binary(op, left, right) if *op == joint => waiting.extend([&**right, &**left]),
                _ => clauses.push(self.clause(part)?),
            }
        }
        (clauses.len() <= MOST_CLAUSES)
            .then(|| listed(clauses, if joint == Op::And { self.say.and } else { self.say.or }))
    }

    fn clause(&self, condition: &Expr) -> Option<Sentence> {
        const COMPARISONS: [Op; 6] = [Op::Equal, Op::Unequal, Op::Less, Op::AtMost, Op::Greater, Op::AtLeast];
        match &condition.kind {
            ExprKind::Name(name) => self.mark(name, 0),
            ExprKind::Not(inner) if let ExprKind::Name(name) = &inner.kind => self.mark(name, 1),
            ExprKind::Not(inner) if !matches!(inner.kind, ExprKind::Not(_)) => {
                self.clauses(&negated((**inner).clone()))
            }
            ExprKind::Binary(op, left, right) => {
                let phrase = self.say.compare[COMPARISONS.iter().position(|known| known == op)?];
                Some(fill(phrase, &[("a", &self.number(left)?), ("b", &self.number(right)?)]))
            }
            _ => None,
        }
    }

    /// `denied` is 0 to say that the reader has it, and 1 that they don't.
    fn mark(&self, name: &str, denied: usize) -> Option<Sentence> {
        let name = self.names.get(name)?;
        let phrases = match name.kind {
            Kind::Item => self.say.has,
            Kind::Codeword => self.say.has_codeword,
            Kind::Box => self.say.is_ticked,
            Kind::Stat | Kind::Note => return None,
        };
        Some(fill(phrases[denied], &[("x", &name.shown())]))
    }

    pub(super) fn number(&self, amount: &Expr) -> Option<Sentence> {
        const ARITHMETIC: [Op; 4] = [Op::Add, Op::Subtract, Op::Multiply, Op::Divide];
        let precedence =
            |side: &Expr| if let ExprKind::Binary(op, ..) = side.kind { op.precedence() } else { Op::ATOM };
        Some(match &amount.kind {
            ExprKind::Number(number) => text(number.to_string().replace('-', "−")),
            ExprKind::Dice { count, .. } => text(if *count == 1 { self.say.result } else { self.say.total }),
            ExprKind::Name(name) => match self.names.get(name.as_str())? {
                name if name.kind == Kind::Stat => fill(self.say.your, &[("stat", &name.singular(self.say))]),
                name => (name.kind == Kind::Note).then(|| name.shown())?,
            },
            // Words have no brackets, so they must come out right when read from left to right.
            ExprKind::Binary(op, left, right)
                if precedence(left) >= op.precedence()
                    && precedence(right) == Op::ATOM
                    && amount.parts().count() <= 2 * MOST_OPERATORS + 1 =>
            {
                let phrase = self.say.arithmetic[ARITHMETIC.iter().position(|known| known == op)?];
                match (op, &left.kind) {
                    (Op::Multiply, ExprKind::Number(2)) => {
                        fill(self.say.twice, &[("a", &self.number(right)?)])
                    }
                    _ => fill(phrase, &[("a", &self.number(left)?), ("b", &self.number(right)?)]),
                }
            }
            _ => return None,
        })
    }

    fn formula(&self, expr: &Expr) -> Sentence {
        let mut formula = Vec::new();
        expr.spell(&mut |token| {
            let piece = match token {
                Token::Literal(literal) => text(literal.replace("not ", "¬")),
                Token::Operator(Op::And) => fill(self.say.and, &[("a", &Vec::new()), ("b", &Vec::new())]),
                Token::Operator(Op::Or) => fill(self.say.or, &[("a", &Vec::new()), ("b", &Vec::new())]),
                Token::Operator(op) => text(format!(" {} ", op.sign())),
                Token::Name(name) | Token::Visited(name) => match self.mark(name, 0) {
                    Some(clause) => [text("("), clause, text(")")].concat(),
                    None => self.names.get(name).map(|name| name.shown()).unwrap_or_default(),
                },
            };
            append(&mut formula, piece);
        });
        formula
    }
}
