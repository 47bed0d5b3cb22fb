//! Changes to the sheet, and the `@when`s that watch them.

use super::caption::Purpose;
use super::expressions::Context;
use super::{Compiler, NameKind, Type};
use crate::compiled::{Instr, Slot};
use crate::script::{Change, Effect, Expr, ExprKind, Op};
use crate::{Code, limits};

impl Compiler<'_> {
    /// Compiles effects that count as one change.
    pub(super) fn effects(&mut self, effects: &[Effect]) {
        let slots: Vec<Slot> =
            effects.iter().filter_map(|effect| Some(self.lookup(&effect.variable.text)?.slot)).collect();
        self.watched(&slots, |compiler| effects.iter().for_each(|effect| compiler.effect(effect)));
    }

    /// Surrounds a change to these slots with the tests of the `@when`s that read them.
    pub(super) fn watched(&mut self, slots: &[Slot], change: impl FnOnce(&mut Self)) {
        let mut watches: Vec<u32> = Vec::new();
        if self.watch_tests <= limits::WATCH_TESTS {
            watches.extend(slots.iter().filter_map(|slot| self.watchers.get(slot)).flatten());
            self.watch_tests += watches.len();
            if self.watch_tests > limits::WATCH_TESTS {
                let span = self.book.header().watches[watches[0] as usize].condition.span;
                let message =
                    "the `@when`s would be tested in more than 5,000,000 places, which is the limit";
                self.error(Code::Limit, span, message, "use fewer `@when`s that read the same stat");
            }
        }
        watches.sort_unstable();
        watches.dedup();
        self.program.code.extend(watches.iter().map(|&watch| Instr::Arm(watch)));
        change(self);
        self.program.code.extend(watches.iter().map(|&watch| Instr::Fire(watch)));
    }

    fn effect(&mut self, effect: &Effect) {
        let (name, span) = (&effect.variable.text, effect.variable.span);
        let needed = match effect.change {
            Change::Set(_) => Type::Unknown,
            Change::Add(_) | Change::Subtract(_) => Type::Number,
            Change::Gain | Change::Drop => Type::Truth,
        };
        let Some(binding) = self.resolve(name, span, needed) else { return };
        let slot = binding.slot;
        self.program.slots[slot as usize].is_changed = true;
        let (code, message, help) = match (binding.kind, binding.ty, needed) {
            (NameKind::Option, ..) => (
                Code::Syntax,
                "is an option, which is fixed when a game starts",
                format!("copy it into a stat, as in `@stat my_{name} = {name}`, and change that"),
            ),
            (NameKind::Roll, ..) => (
                Code::Syntax,
                "names a roll, which can't be changed",
                "roll again with `@roll`, or use a stat".into(),
            ),
            (_, Type::Number, Type::Truth) => (
                Code::Type,
                "is a stat, so it can't be gained or dropped",
                format!("write `@set {name} += 1` or `@set {name} -= 1`"),
            ),
            (_, Type::Truth, Type::Number) => (
                Code::Type,
                "is true or false, so it can't go up or down",
                format!("write `@gain {name}` or `@drop {name}`"),
            ),
            (_, Type::Truth, _) if sets_a_plain_number(effect) => (
                Code::Type,
                "is true or false, so it can't hold a number",
                format!("write `@gain {name}` or `@drop {name}`; to count things, use a `@stat`"),
            ),
            _ => return self.assign(slot, binding.ty, effect),
        };
        self.error(code, span, format!("`{name}` {message}"), help);
    }

    fn assign(&mut self, slot: Slot, ty: Type, effect: &Effect) {
        let cap = self.program.variables[slot as usize].cap;
        let value = self.build(effect.span, |compiler| {
            let value = match &effect.change {
                Change::Gain => compiler.constant(1),
                Change::Drop => compiler.constant(0),
                Change::Set(value) => compiler.typed(value, ty, Context::Rolling),
                Change::Add(amount) | Change::Subtract(amount) => {
                    let op = if matches!(effect.change, Change::Add(_)) { Op::Add } else { Op::Subtract };
                    let (old, amount) = (compiler.slot(slot), compiler.typed(amount, ty, Context::Rolling));
                    compiler.binary(op, old, amount)
                }
            };
            let Some(cap) = cap else { return value };
            let cap = compiler.slot(cap);
            compiler.binary(Op::Min, value, cap)
        });
        if let Some(expr) = effect.change.operand() {
            self.caption(
                value,
                expr,
                Purpose::Variable(slot),
                if ty == Type::Truth { ty } else { Type::Unknown },
            );
        }
        self.emit(Instr::Set { slot, value });
    }
}

fn sets_a_plain_number(effect: &Effect) -> bool {
    matches!(effect.change, Change::Set(Expr { kind: ExprKind::Number(_), .. }))
}
