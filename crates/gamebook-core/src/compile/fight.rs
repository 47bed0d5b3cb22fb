//! `@fight`, spelled out in plain instructions.

use super::expressions::{Context, Term};
use super::{Compiler, Interval, Type};
use crate::compiled::{ChoiceCode, FightCode, Instr, Pc, Slot};
use crate::script::{Expr, Fight, Op, Phrase};
use crate::words::Words;
use crate::{Code, Outcome};

const DEFAULT_DAMAGE: i32 = 2;

impl Compiler<'_> {
    /// Returns where the fight goes on after a round, which is just before the page's own choices.
    pub(super) fn fight(&mut self, fight: &Fight) -> Option<Pc> {
        let (Some(skill), Some(stamina)) = (self.is_stat("skill"), self.is_stat("stamina")) else {
            self.report_missing_stats(fight);
            return None;
        };
        for slot in [skill, stamina] {
            self.program.slots[slot as usize].is_read = true;
        }
        let errors_before = self.program.errors.len();
        let [foe, lead] = self
            .fight_slots
            .unwrap_or_else(|| [self.new_slot(Interval::TRUTH), self.new_slot(Interval::new(-1, 1))]);
        self.fight_slots = Some([foe, lead]);
        let code = FightCode {
            foe: fight.foe.clone(),
            skill: self.formula(&fight.skill, Type::Number, Context::Foe),
            stamina: self.build(fight.stamina.span, |compiler| {
                let term = compiler.at_least_one(&fight.stamina);
                compiler.widen(foe, term.range);
                term
            }),
            damage: self.build(fight.span, |compiler| compiler.damage(fight)),
            strength: self.build(fight.span, |compiler| compiler.strength(skill, fight)),
            slot: foe,
            resume: 0,
        };
        // A round compiles these expressions again, which would repeat their errors.
        if self.program.errors.len() > errors_before {
            return None;
        }
        let id = self.program.fights.len() as u32;
        self.emit(Instr::Set { slot: foe, value: code.stamina });
        self.emit(Instr::Foe(id));
        self.program.fights.push(code);
        self.program.pages[self.page as usize].fight = Some(id);
        let target = self.target(&fight.target);

        let past_the_round = self.emit(Instr::Jump(0));
        let entry = self.here();
        self.roll_round(lead, skill, fight);
        self.when(lead, Op::Greater, |compiler| compiler.wound(foe, fight));
        self.emit(Instr::Round(id));
        self.when(foe, Op::AtMost, |compiler| _ = compiler.emit(Instr::Goto(target)));
        self.when(lead, Op::Less, |compiler| {
            compiler.watched(&[stamina], |compiler| compiler.wound(stamina, fight))
        });
        self.land(past_the_round);

        let next_round = self.here();
        self.program.fights[id as usize].resume = next_round;
        self.when(stamina, Op::AtMost, |compiler| compiler.end(Some(Outcome::Lose), None));
        let label = self.phrase(&Phrase::plain(Words::of(self.book.language()).attack));
        self.offer(ChoiceCode {
            page: self.page,
            entry,
            label,
            target,
            once: None,
            is_attack: true,
            span: fight.span,
        });
        Some(next_round)
    }

    fn report_missing_stats(&mut self, fight: &Fight) {
        let missing =
            [("skill", "`@stat skill 0..12 = 1d6 + 6`"), ("stamina", "`@stat stamina 0..24 = 2d6 + 12`")];
        let lines: Vec<_> =
            missing.iter().filter(|(name, _)| self.is_stat(name).is_none()).map(|(_, line)| *line).collect();
        let help = format!("before the first page, add {}", lines.join(" and "));
        self.error(Code::UnknownName, fight.span, "a fight needs stats called `skill` and `stamina`", help);
    }

    /// Emits `then`, to run when `slot op 0` holds.
    fn when(&mut self, slot: Slot, op: Op, then: impl FnOnce(&mut Self)) {
        let test = self.compare(slot, op, 0);
        let skip = self.emit(Instr::Unless { test, to: 0 });
        then(self);
        self.land(skip);
    }

    fn roll_round(&mut self, lead: Slot, skill: Slot, fight: &Fight) {
        let value = self.build(fight.span, |compiler| {
            let (dice, strength) = (compiler.dice(2, 6), compiler.strength(skill, fight));
            let reader = compiler.binary(Op::Add, dice, strength);
            let (dice, strength) =
                (compiler.dice(2, 6), compiler.typed(&fight.skill, Type::Number, Context::Foe));
            let foe = compiler.binary(Op::Add, dice, strength);
            compiler.binary(Op::Compare, reader, foe)
        });
        self.emit(Instr::Set { slot: lead, value });
    }

    fn wound(&mut self, slot: Slot, fight: &Fight) {
        self.program.slots[slot as usize].is_changed = true;
        let value = self.build(fight.span, |compiler| {
            let (stamina, damage) = (compiler.slot(slot), compiler.damage(fight));
            compiler.binary(Op::Subtract, stamina, damage)
        });
        self.emit(Instr::Set { slot, value });
    }

    fn strength(&mut self, skill: Slot, fight: &Fight) -> Term {
        let skill = self.slot(skill);
        let Some(bonus) = &fight.bonus else { return skill };
        let bonus = self.typed(bonus, Type::Number, Context::Bonus);
        self.binary(Op::Add, skill, bonus)
    }

    fn damage(&mut self, fight: &Fight) -> Term {
        match &fight.damage {
            Some(damage) => self.at_least_one(damage),
            None => self.constant(DEFAULT_DAMAGE),
        }
    }

    fn at_least_one(&mut self, number: &Expr) -> Term {
        let (number, one) = (self.typed(number, Type::Number, Context::Foe), self.constant(1));
        self.binary(Op::Max, number, one)
    }
}
