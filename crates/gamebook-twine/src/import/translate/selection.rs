//! Terms that pick among values: `either(…)`, `a ? b : c`, and a variable that holds one of some strings.

use gamebook_core::script::{Expr, ExprKind, Op};

use super::expressions::{Value, logical};
use super::translator::Translator;
use super::variables::Holds;
use crate::import::term::Term;

/// The values that a term may have, each with when it does. The last needs no condition.
pub(super) type Outcomes = Vec<(Option<Expr>, Term)>;

impl Translator<'_> {
    /// `either(…)` or `a ? b : c` inside a larger expression: each value times whether it is the one.
    pub(super) fn selection(&mut self, term: &Term) -> Option<Value> {
        if let Some(plain) = plain_selection(term) {
            return self.value(&plain);
        }
        let (holds, mut any_earlier, mut sum) =
            (self.variables.value_of(term), self.expr(ExprKind::Truth(false)), None);
        for (condition, outcome) in self.outcomes(term)? {
            let is_chosen = condition.clone().unwrap_or_else(|| any_earlier.clone().opposite());
            any_earlier = logical(Op::Or, any_earlier, is_chosen.clone());
            let value = match self.value(&outcome)? {
                Value::Truth(truth) => self.expr(ExprKind::Count(vec![truth])),
                Value::Number(number) | Value::String(number) | Value::Unset(number) => number,
            };
            let share = Expr::binary(Op::Multiply, self.expr(ExprKind::Count(vec![is_chosen])), value);
            sum = Some(sum.into_iter().fold(share, |share, sum| Expr::binary(Op::Add, sum, share)));
        }
        match holds {
            Holds::Number => sum.map(Value::Number),
            Holds::Strings(_) => sum.map(Value::String),
            Holds::Truth => Some(Value::Truth(Expr::binary(Op::Equal, sum?, self.constant(1)))),
            _ => None,
        }
    }

    /// The ways that a term which picks among values can go. No two conditions hold at once.
    pub(super) fn outcomes(&mut self, term: &Term) -> Option<Outcomes> {
        let (subject, mut cases): (Expr, Vec<(i32, Term)>) = match term {
            Term::Choose(parts) => {
                let condition = self.condition(&parts[0])?;
                return Some(vec![
                    (Some(self.settled(condition)), parts[1].clone()),
                    (None, parts[2].clone()),
                ]);
            }
            Term::Either(options) => {
                let die = self.die(1, options.len() as i32)?;
                (self.settled(die), (1..).zip(options.iter().cloned()).collect())
            }
            Term::Variable(variable) if self.variables.is_sure(variable) => {
                let Holds::Strings(strings) = self.variables.holds(variable) else { return None };
                let cases = strings.iter().map(|text| (self.sheet.string(text), Term::text(text))).collect();
                let name = self.sheet.name(variable, self.span);
                (self.expr(ExprKind::Name(name)), cases)
            }
            _ => return None,
        };
        let last = cases.pop()?.1;
        let test = |(number, outcome)| {
            (Some(Expr::binary(Op::Equal, subject.clone(), self.constant(number))), outcome)
        };
        Some(cases.into_iter().map(test).chain([(None, last)]).collect())
    }
}

/// A simpler term that means the same: a die for `either(1, 2, 3)`, or a count for `a ? 1 : 0`.
pub(super) fn plain_selection(term: &Term) -> Option<Term> {
    match term {
        Term::Either(options) => match options[..] {
            [Term::Truth(first), Term::Truth(second)] if first != second => Some(Term::binary(
                Op::Equal,
                Term::Random { low: 1, high: 2 },
                Term::Number(2 - i32::from(first)),
            )),
            [Term::Number(low), .., Term::Number(high)]
                if options.iter().cloned().eq((low..=high).map(Term::Number)) =>
            {
                Some(Term::Random { low, high })
            }
            _ => None,
        },
        Term::Choose(parts) if parts[1..] == [Term::Number(1), Term::Number(0)] => {
            Some(Term::binary(Op::Min, parts[0].clone().negated().negated(), Term::Number(1)))
        }
        _ => None,
    }
}
