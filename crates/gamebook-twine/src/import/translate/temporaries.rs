//! Twine forgets a `_temporary` variable at each move, where a book keeps every variable.

use std::collections::BTreeSet;

use gamebook_core::script::{Change, Effect, ExprKind, Line, Name};
use rustc_hash::FxHashSet;

use super::draft_page::DraftPage;
use super::translator::Translator;
use super::variables::Holds;

impl Translator<'_> {
    /// Starts the page by clearing each that it, or one of its `parts`, may read before setting it.
    pub(super) fn clear_temporaries(&self, lines: &mut Vec<Line>, parts: &[DraftPage]) {
        // An inclusion that is read as `@goto` brings its passage's variables along.
        if self.source.included.contains(&self.here) {
            return;
        }
        let mut reads = Reads::default();
        reads.go_through(lines);
        parts.iter().for_each(|part| reads.branch(&part.lines));
        let span = self.here().name.span;
        let clear = |name: &str| {
            let variable = Some(self.sheet.story_name(name)).filter(|variable| variable.starts_with('_'))?;
            let change = match self.variables.holds(variable) {
                Holds::Nothing => return None,
                Holds::Truth => Change::Drop,
                _ => Change::Set(self.constant(0)),
            };
            Some(Line::Effect(Box::new(Effect { variable: Name::new(name, span), change, span })))
        };
        let clearings: Vec<Line> = reads.before_set.into_iter().filter_map(clear).collect();
        lines.splice(..0, clearings);
    }
}

#[derive(Default)]
struct Reads<'a> {
    surely_set: FxHashSet<&'a str>,
    before_set: BTreeSet<&'a str>,
}

impl<'a> Reads<'a> {
    /// Gives the variables that these lines are the first to set.
    fn go_through(&mut self, lines: &'a [Line]) -> Vec<&'a str> {
        let mut newly_set = Vec::new();
        for line in lines {
            for part in line.expressions().flat_map(|expression| expression.parts()) {
                if let ExprKind::Name(name) = &part.kind {
                    self.read(name);
                }
            }
            match line {
                Line::If(branches) => branches.iter().for_each(|branch| self.branch(&branch.lines)),
                Line::Effect(effect) => {
                    let name = effect.variable.text.as_str();
                    if matches!(effect.change, Change::Add(_) | Change::Subtract(_)) {
                        self.read(name);
                    }
                    newly_set.extend(self.surely_set.insert(name).then_some(name));
                }
                _ => {}
            }
        }
        newly_set
    }

    fn branch(&mut self, lines: &'a [Line]) {
        for name in self.go_through(lines) {
            self.surely_set.remove(name);
        }
    }

    fn read(&mut self, name: &'a str) {
        if !self.surely_set.contains(name) {
            self.before_set.insert(name);
        }
    }
}
