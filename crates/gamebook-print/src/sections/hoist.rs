//! Decides, for each conditional choice, when its condition is to be asked.
//!
//! On paper a choice's condition is read at the foot of the section. That is right only if nothing
//! in between can change the answer. Where it is right, a choice comes out of its `@if` and takes the
//! condition along. Where it is not, the choice goes into an `@if`, to be asked in its place.

use gamebook_core::ids::Target;
use gamebook_core::script::{Expr, ExprKind, Op};
use rustc_hash::FxHashMap;

use super::fold::{combined, negated};
use super::line::{self, Choice, walk};

type Line = line::Line<Target>;
type Branch = line::Branch<Target>;

pub(super) fn hoist_choices(lines: Vec<Line>) -> Vec<Line> {
    let (mut last_changes, mut last_prose) = (FxHashMap::default(), 0);
    for (line, position) in walk(&lines).into_iter().zip(1..) {
        if let Line::Effect(effect) = line {
            last_changes.insert(effect.variable.text.clone(), position);
        } else if let Line::Prose(_) = line {
            last_prose = position;
        }
    }
    Hoister { last_changes, last_prose, position: 0 }.block(lines)
}

struct Hoister {
    /// By the position of lines on the page, counted from 1.
    last_changes: FxHashMap<String, usize>,
    last_prose: usize,
    position: usize,
}

impl Hoister {
    /// Whether a condition at the current line has the same answer at the foot of the page.
    fn is_stable(&self, condition: &Expr) -> bool {
        condition.parts().all(|part| match &part.kind {
            ExprKind::Name(name) => {
                self.last_changes.get(name).is_none_or(|&changed| changed < self.position)
            }
            kind => !matches!(kind, ExprKind::Dice { .. }),
        })
    }

    fn block(&mut self, lines: Vec<Line>) -> Vec<Line> {
        let mut hoisted = Vec::new();
        for line in lines {
            self.position += 1;
            match line {
                Line::Choice(mut choice)
                    if choice.condition.as_ref().is_some_and(|condition| !self.is_stable(condition)) =>
                {
                    let (condition, span) = (choice.condition.take(), choice.span);
                    let mut lines = Vec::from_iter(hoisted.pop_if(|line| matches!(line, Line::Paper(..))));
                    lines.push(Line::Choice(choice));
                    hoisted.push(Line::If(vec![Branch { condition, lines, span }]));
                }
                Line::If(branches) => self.branches(branches, &mut hoisted),
                line => hoisted.push(line),
            }
        }
        hoisted
    }

    fn branches(&mut self, mut branches: Vec<Branch>, hoisted: &mut Vec<Line>) {
        let is_stable = branches
            .iter()
            .filter_map(|branch| branch.condition.as_ref())
            .all(|condition| self.is_stable(condition));
        let first_position = self.position;
        branches.iter_mut().for_each(|branch| branch.lines = self.block(std::mem::take(&mut branch.lines)));
        // Where the branches' own prose is the page's last, each becomes a section that ends in its own choices.
        let ends_the_prose = (first_position..=self.position).contains(&self.last_prose);
        let mut choices = Vec::new();
        if is_stable && !ends_the_prose && !matches!(hoisted.last(), Some(Line::Paper(..))) {
            let mut none_before = Expr::of(ExprKind::Truth(true));
            for branch in &mut branches {
                let own = branch.condition.clone().unwrap_or(Expr::of(ExprKind::Truth(true)));
                take_choices(
                    &mut branch.lines,
                    &combined(Op::And, none_before.clone(), own.clone()),
                    &mut choices,
                );
                none_before = combined(Op::And, none_before, negated(own));
            }
        }
        if branches.iter().any(|branch| branch.lines.iter().any(|line| *line != Line::Break)) {
            hoisted.push(Line::If(branches));
        } else {
            hoisted.pop_if(|line| matches!(line, Line::Paper(..)));
        }
        hoisted.append(&mut choices);
    }
}

/// Moves the choices out of `lines`, each now offered only under `condition` as well.
fn take_choices(lines: &mut Vec<Line>, condition: &Expr, taken: &mut Vec<Line>) {
    for line in std::mem::take(lines) {
        let Line::Choice(choice) = line else {
            lines.push(line);
            continue;
        };
        taken.extend(lines.pop_if(|line| matches!(line, Line::Paper(..))));
        let both = match choice.condition {
            Some(own) => combined(Op::And, condition.clone(), own),
            None => condition.clone(),
        };
        taken.push(Line::Choice(Choice { condition: Some(Expr { span: choice.span, ..both }), ..choice }));
    }
}
