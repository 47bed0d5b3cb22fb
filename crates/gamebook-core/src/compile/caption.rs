//! How a roll is put to the reader: `2d6 <= luck` becomes `2d6 ≤ Luck 9`.

use super::{Compiler, NameKind, Type};
use crate::compiled::{FormulaId, PhraseCode, PhraseId, RollCaption, RollResult, Slot};
use crate::script::{Expr, ExprKind, Op, Token};
use crate::source::Span;
use crate::text::{Run, push_run};

/// What dice are rolled for.
#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    Variable(Slot),
    Roll(&'a str),
    Test,
}

impl Compiler<'_> {
    /// Gives the formula a caption if `expr` rolls dice. A result of unknown type is not shown.
    pub(super) fn caption(&mut self, formula: FormulaId, expr: &Expr, purpose: Purpose, result: Type) {
        if !expr.has_dice() {
            return;
        }
        let variables = &self.book.header().variables;
        let shown_caption = |slot: Slot| {
            variables
                .get(slot as usize)
                .filter(|variable| variable.is_shown())
                .map(|variable| variable.caption())
        };
        let (mut runs, mut values) = (Vec::new(), Vec::new());
        let shown = self.without_secret_gates(expr);
        shown.spell(&mut |token| {
            let (words, number) = match token {
                Token::Literal(text) => (text.into_owned(), None),
                Token::Operator(op) => (format!(" {} ", op.sign()), None),
                // The names of flags and pages would give the story away.
                Token::Visited(_) => ("…".into(), None),
                Token::Name(name) if self.is_secret(name) => ("…".into(), None),
                Token::Name(name) => match self.lookup(name) {
                    Some(binding) => {
                        let caption =
                            shown_caption(binding.slot).filter(|_| binding.kind == NameKind::Variable);
                        match binding.ty {
                            Type::Number => {
                                (caption.map(|caption| caption + " ").unwrap_or_default(), Some(binding.slot))
                            }
                            _ => (caption.unwrap_or_else(|| "…".into()), None),
                        }
                    }
                    None => return,
                },
            };
            push_run(&mut runs, Run::plain(words));
            if let Some(slot) = number {
                runs.push(Run { value: Some(values.len() as u32), ..Run::default() });
                values.push(slot);
            }
        });
        let first = self.program.formulas.len() as FormulaId;
        for &slot in &values {
            self.build(Span::default(), |compiler| compiler.slot(slot));
        }
        self.program
            .phrases
            .push(PhraseCode { runs: runs.into(), values: first..first + values.len() as FormulaId });
        let (purpose, subject) = match purpose {
            Purpose::Variable(slot) => (variables[slot as usize].name.text.clone(), shown_caption(slot)),
            Purpose::Roll(name) => (name.to_owned(), None),
            Purpose::Test => (expr.to_string(), None),
        };
        // A total would tell the reader what was added to the dice.
        let result = if result == Type::Number && self.reads_secret(&shown) { Type::Unknown } else { result };
        self.program.formulas[formula as usize].caption = Some(Box::new(RollCaption {
            phrase: self.program.phrases.len() as PhraseId - 1,
            purpose,
            subject,
            result: match result {
                Type::Number => RollResult::Number,
                Type::Truth => RollResult::Truth,
                Type::Unknown => RollResult::Unshown,
            },
        }));
    }

    /// Leaves out each hidden condition that stands before the dice, since it is settled once they roll.
    fn without_secret_gates(&self, expr: &Expr) -> Expr {
        let ExprKind::Binary(op @ (Op::And | Op::Or), left, right) = &expr.kind else { return expr.clone() };
        let right = self.without_secret_gates(right);
        if !left.has_dice() && self.reads_secret(left) {
            right
        } else {
            Expr::binary(*op, self.without_secret_gates(left), right)
        }
    }

    fn reads_secret(&self, expr: &Expr) -> bool {
        expr.parts().any(|part| match &part.kind {
            ExprKind::Name(name) => self.is_secret(name),
            kind => matches!(kind, ExprKind::Visited(_)),
        })
    }

    /// Whether this is a flag or a hidden stat.
    fn is_secret(&self, name: &str) -> bool {
        let variable = self.lookup(name).filter(|binding| binding.kind == NameKind::Variable);
        variable.is_some_and(|binding| !self.book.header().variables[binding.slot as usize].is_shown())
    }
}
