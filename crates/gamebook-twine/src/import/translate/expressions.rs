//! Terms as a book's expressions. None stands for a term that a book can't say.

use gamebook_core::limits::{OPERATORS, SIDES};
use gamebook_core::script::{Expr, ExprKind, Line, Name, Op, Roll};

use super::pieces::Piece;
use super::translator::Translator;
use super::variables::Holds;
use crate::import::story::Dialect;
use crate::import::term::Term;

/// Where visits are counted to, when a rule uses the count itself.
const MOST_VISITS: i32 = 999;

pub(super) enum Value {
    Number(Expr),
    Truth(Expr),
    /// A string, by the number that stands for it.
    String(Expr),
    /// A variable that is never set, which passes for 0, false or an empty string.
    Unset(Expr),
}

/// `and` or `or`, without a side that is plainly true or false.
pub(super) fn logical(op: Op, left: Expr, right: Expr) -> Expr {
    match (&left.kind, &right.kind) {
        (ExprKind::Truth(truth), _) => {
            if op.stops_at((*truth).into()) {
                left
            } else {
                right
            }
        }
        (_, ExprKind::Truth(truth)) => {
            if op.stops_at((*truth).into()) {
                right
            } else {
                left
            }
        }
        _ => Expr::binary(op, left, right),
    }
}

impl Translator<'_> {
    pub(super) fn expr(&self, kind: ExprKind) -> Expr {
        Expr { kind, span: self.span }
    }

    /// As the `.book` reader would give it, with no negative number.
    pub(super) fn constant(&self, number: i32) -> Expr {
        let size = self.expr(ExprKind::Number(number.saturating_abs()));
        if number < 0 { self.expr(ExprKind::Negate(Box::new(size))) } else { size }
    }

    pub(super) fn is_sure(&self, term: &Term) -> bool {
        term.parts()
            .all(|part| !matches!(part, Term::Variable(variable) if !self.variables.is_sure(variable)))
    }

    pub(super) fn condition(&mut self, term: &Term) -> Option<Expr> {
        self.is_sure(term).then(|| self.truth(term)).flatten()
    }

    pub(super) fn truth(&mut self, term: &Term) -> Option<Expr> {
        match term {
            Term::Visits(passage) => return self.has_visits(passage, 1),
            Term::Binary(op @ (Op::And | Op::Or), left, right) => return self.both(*op, left, right),
            _ => {}
        }
        Some(match self.value(term)? {
            Value::Truth(truth) => truth,
            Value::Number(number) | Value::String(number) | Value::Unset(number) => {
                Expr::binary(Op::Unequal, number, self.constant(0))
            }
        })
    }

    pub(super) fn number(&mut self, term: &Term) -> Option<Expr> {
        match self.value(term)? {
            Value::Number(number) | Value::Unset(number) => Some(number),
            Value::Truth(Expr { kind: ExprKind::Truth(truth), .. }) => Some(self.constant(truth.into())),
            Value::Truth(truth) => Some(self.expr(ExprKind::Count(vec![truth]))),
            Value::String(_) => None,
        }
    }

    pub(super) fn value(&mut self, term: &Term) -> Option<Value> {
        let value = match term {
            Term::Number(number) => Value::Number(self.constant(*number)),
            Term::Truth(truth) => Value::Truth(self.expr(ExprKind::Truth(*truth))),
            Term::Text(text) => {
                let number = self.sheet.string(text);
                Value::String(self.constant(number))
            }
            Term::Here => return self.value(&Term::text(&self.here().name.text)),
            Term::HasTag(tag) => Value::Truth(self.expr(ExprKind::Truth(self.here().has_tag(tag)))),
            Term::Variable(variable) => self.variable(variable)?,
            Term::Not(inner) => Value::Truth(self.truth(inner)?.opposite()),
            Term::Binary(op @ (Op::And | Op::Or), left, right) => match self.variables.value_of(term) {
                Holds::Truth => Value::Truth(self.both(*op, left, right)?),
                Holds::Number => Value::Number(self.deciding_side(*op, left, right)?),
                _ => return None,
            },
            Term::Binary(op, left, right) if op.is_comparison() => {
                Value::Truth(self.comparison(*op, left, right)?)
            }
            Term::Binary(Op::Subtract, zero, inner) if **zero == Term::Number(0) => {
                let inner = self.number(inner)?;
                Value::Number(self.expr(ExprKind::Negate(Box::new(inner))))
            }
            Term::Binary(op, left, right) => {
                Value::Number(Expr::binary(*op, self.number(left)?, self.number(right)?))
            }
            Term::Random { low, high } => Value::Number(self.die(*low, *high)?),
            Term::Either(_) | Term::Choose(_) => self.selection(term)?,
            Term::Visits(passage) => {
                let page = self.page_of(passage)?;
                Value::Number(self.sheet.visit_counter(&page, MOST_VISITS, self.span))
            }
            Term::InHistory(passage) => {
                let is_here = self.source.id(passage) == self.here().name.text;
                Value::Truth(self.has_visits(&Term::text(passage), 1 + i32::from(is_here))?)
            }
            Term::Fraction(..) | Term::Previous | Term::Restart | Term::Other(_) | Term::Unreadable => {
                return None;
            }
        };
        let (Value::Number(expr) | Value::Truth(expr) | Value::String(expr) | Value::Unset(expr)) = &value;
        (expr.parts().count() < OPERATORS).then_some(value)
    }

    /// `and` or `or`, as a truth.
    fn both(&mut self, op: Op, left: &Term, right: &Term) -> Option<Expr> {
        // To Harlowe, a side that is no truth is short for a comparison, as in `$a is $b or $c`.
        let is_short = |side| matches!(self.variables.value_of(side), Holds::Number | Holds::Strings(_));
        if self.source.grammar.dialect == Dialect::Harlowe && (is_short(left) || is_short(right)) {
            return None;
        }
        let truth = logical(op, self.truth(left)?, self.truth(right)?);
        (truth.parts().count() < OPERATORS).then_some(truth)
    }

    /// `&&` or `||` as a number, as in `$gold || 10`.
    fn deciding_side(&mut self, op: Op, left: &Term, right: &Term) -> Option<Expr> {
        if self.source.grammar.dialect == Dialect::Harlowe {
            return None;
        }
        let (left, right) = (self.number(left).filter(|left| !left.has_dice())?, self.number(right)?);
        let goes_on =
            Expr::binary(if op == Op::Or { Op::Equal } else { Op::Unequal }, left.clone(), self.constant(0));
        let share = Expr::binary(Op::Multiply, self.expr(ExprKind::Count(vec![goes_on])), right);
        Some(if op == Op::Or { Expr::binary(Op::Add, left, share) } else { share })
    }

    fn variable(&mut self, variable: &str) -> Option<Value> {
        let wrap = match self.variables.holds(variable) {
            Holds::Truth => Value::Truth,
            Holds::Number => Value::Number,
            Holds::Strings(_) => Value::String,
            Holds::Nothing if self.variables.is_sure(variable) => Value::Unset,
            Holds::Nothing | Holds::Mixed => return None,
        };
        let name = self.sheet.name(variable, self.span);
        Some(wrap(self.expr(ExprKind::Name(name))))
    }

    fn comparison(&mut self, op: Op, left: &Term, right: &Term) -> Option<Expr> {
        let is_equality = matches!(op, Op::Equal | Op::Unequal);
        let unless_unequal = |truth: Expr| if op == Op::Unequal { truth.opposite() } else { truth };
        let holds = [left, right].map(|side| self.variables.value_of(side));
        match (left, right) {
            (Term::Visits(passage), &Term::Number(count)) => {
                let (reached, passed) = (
                    self.has_visits_if(op != Op::Greater && op != Op::AtMost, passage, count)?,
                    self.has_visits_if(op != Op::Less && op != Op::AtLeast, passage, count.checked_add(1)?)?,
                );
                return Some(match op {
                    Op::AtLeast => reached,
                    Op::Less => reached.opposite(),
                    Op::Greater => passed,
                    Op::AtMost => passed.opposite(),
                    _ => unless_unequal(logical(Op::And, reached, passed.opposite())),
                });
            }
            (Term::Here, Term::Text(name)) | (Term::Text(name), Term::Here) if is_equality => {
                return Some(unless_unequal(
                    self.expr(ExprKind::Truth(self.source.id(name) == self.here().name.text)),
                ));
            }
            (other, &Term::Truth(wanted))
                if is_equality && matches!(holds[0], Holds::Truth | Holds::Nothing) =>
            {
                let truth = self.truth(other)?;
                return Some(unless_unequal(if wanted { truth } else { truth.opposite() }));
            }
            _ => {}
        }
        let [left, right] = if holds.iter().any(|holds| matches!(holds, Holds::Strings(_))) {
            [left, right].map(|side| match self.value(side)? {
                Value::String(number) | Value::Unset(number) if is_equality => Some(number),
                _ => None,
            })
        } else if is_equality && holds == [Holds::Truth, Holds::Truth] {
            [left, right].map(|side| self.truth(side))
        } else {
            [left, right].map(|side| self.number(side))
        };
        Some(Expr::binary(op, left?, right?))
    }

    fn page_of(&self, passage: &Term) -> Option<String> {
        let index = match passage {
            Term::Here => self.here,
            Term::Text(name) => self.source.grammar.names.find(name)?,
            _ => return None,
        };
        self.source.is_page(index).then(|| self.source.passage(index).name.text.clone())
    }

    /// Asking about more visits than are needed would add a counter for nothing.
    fn has_visits_if(&mut self, is_needed: bool, passage: &Term, count: i32) -> Option<Expr> {
        self.has_visits(passage, if is_needed { count } else { 0 })
    }

    /// Twine counts a visit as it begins, and a book's `visited` once it is over.
    fn has_visits(&mut self, passage: &Term, count: i32) -> Option<Expr> {
        let page = self.page_of(passage)?;
        let is_here = page == self.here().name.text;
        Some(match count.saturating_sub(is_here.into()) {
            ..=0 => self.expr(ExprKind::Truth(true)),
            1 if !(is_here && self.setting.is_after_click) => self.expr(ExprKind::Visited(page)),
            _ => Expr::binary(
                Op::AtLeast,
                self.sheet.visit_counter(&page, count, self.span),
                self.constant(count),
            ),
        })
    }

    pub(super) fn die(&self, low: i32, high: i32) -> Option<Expr> {
        let sides = u32::try_from(i64::from(high) - i64::from(low) + 1)
            .ok()
            .filter(|sides| (1..=SIDES).contains(sides))?;
        let die = self.expr(ExprKind::Dice { count: 1, sides });
        Some(match low.checked_sub(1)? {
            _ if sides == 1 => self.constant(low),
            0 => die,
            offset @ 1.. => Expr::binary(Op::Add, die, self.constant(offset)),
            offset => Expr::binary(Op::Subtract, die, self.constant(offset.checked_neg()?)),
        })
    }

    /// The expression, or if it has dice, the name of a roll of it. Some places in a book allow no dice.
    pub(super) fn settled(&mut self, value: Expr) -> Expr {
        if !value.has_dice() {
            return value;
        }
        let name = Name::new(self.sheet.roll_name(), self.span);
        let named = self.expr(ExprKind::Name(name.text.clone()));
        self.rolls.push(Piece::Line(Line::Roll(Box::new(Roll { name, value }))));
        named
    }
}
