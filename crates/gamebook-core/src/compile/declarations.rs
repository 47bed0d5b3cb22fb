//! What stands before the first page: variables, options, `@when` and where to start.

use super::caption::Purpose;
use super::expressions::Context;
use super::{Binding, Compiler, Interval, NameKind, Type};
use crate::Code;
use crate::compiled::{Instr, NOWHERE, PageId, Target, VariableCode, WatchCode};
use crate::script::{Name, VariableKind};
use crate::source::Span;

impl<'a> Compiler<'a> {
    pub(super) fn declare_names(&mut self) {
        let header = self.book.header();
        for variable in &header.variables {
            let (ty, range) = match variable.kind {
                VariableKind::Stat { low, high, .. } => (Type::Number, Interval::new(low, high)),
                VariableKind::Item | VariableKind::Flag => (Type::Truth, Interval::TRUTH),
            };
            self.declare(&variable.name, NameKind::Variable, ty, range);
        }
        for option in &header.options {
            let ty = if option.default.is_truth() { Type::Truth } else { Type::Number };
            self.declare(
                &option.name,
                NameKind::Option,
                ty,
                Interval::new(*option.range.start(), *option.range.end()),
            );
        }
    }

    fn declare(&mut self, name: &'a Name, kind: NameKind, ty: Type, range: Interval) {
        let slot = self.new_slot(range);
        if self.names.contains_key(name.text.as_str()) {
            let message = format!("`{}` is declared twice", name.text);
            return self.error(
                Code::Syntax,
                name.span,
                message,
                "remove one of the two, or give it another name",
            );
        }
        self.names.insert(&name.text, Binding { slot, kind, ty, range });
    }

    pub(super) fn start_values(&mut self) {
        for (variable, slot) in self.book.header().variables.iter().zip(0..) {
            let is_truth = !matches!(variable.kind, VariableKind::Stat { .. });
            let start = match &variable.start {
                Some(start) => {
                    let ty = if is_truth { Type::Truth } else { Type::Number };
                    let formula = self.formula(start, ty, Context::StartOf(slot));
                    self.caption(formula, start, Purpose::Variable(slot), ty);
                    formula
                }
                None => self.constant_formula(0),
            };
            self.emit(Instr::Set { slot, value: start });
            let cap = match variable.kind {
                VariableKind::Stat { low, high, capped: true } => {
                    let range = Interval::new(low, high);
                    let cap = self.new_slot(range);
                    let value = self.build(variable.name.span, |compiler| compiler.slot(slot));
                    self.emit(Instr::Set { slot: cap, value });
                    Some(cap)
                }
                _ => None,
            };
            self.program.variables.push(VariableCode { start, cap, is_truth });
        }
    }

    pub(super) fn watches(&mut self) {
        for (watch, index) in self.book.header().watches.iter().zip(0..) {
            let test = self.formula(&watch.condition, Type::Truth, Context::Watch);
            for slot in self.program.reads(test) {
                let watchers = self.watchers.entry(slot).or_default();
                if watchers.last() != Some(&index) {
                    watchers.push(index);
                }
            }
            let (armed, target) = (self.new_slot(Interval::TRUTH), self.target(&watch.target));
            self.program.watches.push(WatchCode { test, armed, target });
            // A condition that holds for the start values starts the game on its page.
            let skip = self.emit(Instr::Unless { test, to: 0 });
            self.emit(Instr::Goto(target));
            self.land(skip);
        }
    }

    /// An old name must lead a saved game to one page only.
    pub(super) fn check_old_names(&mut self) {
        for (old, rename) in &self.book.header().renames {
            if self.book.position(old).is_some() {
                let message =
                    format!("page `{}` was called `{old}`, and so is another page now", rename.page);
                let help = "a saved game could not tell them apart: give the other page a new name, or remove this `@was`";
                self.error(Code::DuplicatePage, rename.span, message, help);
            }
        }
    }

    pub(super) fn first_page(&mut self) {
        let start = self.book.start().and_then(|page| self.book.position(page.id()));
        self.program.start_page = start.map_or(NOWHERE, |page| page as PageId);
        self.emit(Instr::Goto(Target::Page(self.program.start_page)));
        if start.is_some() {
            return;
        }
        match &self.book.header().start {
            Some(name) if !self.book.is_empty() => {
                let help =
                    self.suggest_page(&name.text).unwrap_or_else(|| format!("add a page `{}`", name.text));
                self.error(
                    Code::NoStart,
                    name.span,
                    format!("the story starts on page `{}`, which doesn't exist", name.text),
                    help,
                );
            }
            _ => self.error(
                Code::NoStart,
                Span::new(0, 0..0),
                "the book has no pages",
                "write a first page, such as page 1",
            ),
        }
    }
}
